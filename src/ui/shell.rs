//! What every screen shares: the settings, the theme and the art that follow from them, the time,
//! and the ways out to the speaker and the desktop.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;

use super::keymap::{Command, Keymap};
use super::settings::{Settings, ZOOMS};
use super::{Art, Clock, Theme, ViewKind};
use crate::fault::Fault;
use crate::sound::Sound;
use crate::store::settings::SettingsWriter;
use crate::store::{Home, Tone, WriteFailure};

const ZOOM_STEPS: [i32; 7] = [*ZOOMS.start(), 75, 100, 150, 200, 300, *ZOOMS.end()];

pub(crate) struct Shell {
    pub theme: Theme,
    pub art: Art,
    /// Where things are stored. With `None`, nothing is read or written.
    pub home: Option<Home>,
    pub now: Duration,
    /// What has yet to be played.
    pub sounds: BTreeSet<Sound>,
    pub profiling: bool,
    /// Whether the user has asked to leave.
    pub finished: bool,
    settings: Settings,
    editor: Option<SettingsWriter>,
    pack: Option<PathBuf>,
    /// What has yet to be told to the player.
    notices: Vec<(String, Tone)>,
    /// Why the settings could not be stored, as it was last told.
    failure: Option<WriteFailure>,
    /// Whether the player has changed a setting, as opposed to the game noting a hint.
    chosen: bool,
}

impl Shell {
    /// `view` overrides the one in the settings, and is not stored.
    pub fn new(mut theme: Theme, art: Art, home: Option<Home>, view: Option<ViewKind>) -> Self {
        let file = home.as_ref().map(Home::settings).filter(|path| path.exists());
        let (mut settings, faults) = file.map(|path| Settings::read(&path)).unwrap_or_default();
        settings.view = view.unwrap_or(settings.view);
        theme.fit(theme.size, theme.scale, &settings);
        Self {
            theme,
            art,
            home,
            now: Duration::ZERO,
            notices: faults.iter().map(|fault| (fault.to_string(), Tone::Bad)).collect(),
            sounds: BTreeSet::new(),
            profiling: false,
            finished: false,
            settings,
            editor: None,
            pack: None,
            failure: None,
            chosen: false,
        }
    }

    /// Lays a pack over the art. If it cannot be read, the glyph view stands in until it can.
    pub fn use_pack(&mut self, folder: PathBuf) -> Result<(), Fault> {
        let art = Art::with_pack(self.pack.insert(folder));
        art.map(|art| self.art = art).inspect_err(|_| self.settings.view = ViewKind::Glyph)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn keys(&self) -> &Keymap {
        &self.settings.keys
    }

    /// Changes the settings, and stores whichever then differ.
    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        self.resize(self.theme.size, self.theme.scale);
        let Some(home) = self.home.as_ref().filter(|_| self.settings != before) else { return };
        self.chosen |=
            Settings { hints_seen: before.hints_seen.clone(), ..self.settings.clone() } != before;
        let editor = self.editor.get_or_insert_with(|| {
            SettingsWriter::new(home.settings(), |path, entries| {
                Settings::of(path, entries).1.into_iter().next()
            })
        });
        let pairs = self.settings.entries().zip(before.entries());
        editor.set(
            pairs.filter(|(new, old)| new.1.to_string() != old.1.to_string()).map(|pair| pair.0),
        );
    }

    /// Waits for the settings to be stored, and says why the player's changes have not been.
    pub fn unsaved(&self) -> Option<WriteFailure> {
        self.editor.as_ref()?.flush().failure.filter(|_| self.chosen)
    }

    /// What has to be told to the player, and has not been.
    pub fn take_notices(&mut self) -> Vec<(String, Tone)> {
        let failure = self.editor.as_ref().and_then(|editor| editor.status().failure);
        if let Some(fault) = failure.clone().filter(|_| failure != self.failure) {
            self.tell(fault, Tone::Bad);
        }
        self.failure = failure;
        std::mem::take(&mut self.notices)
    }

    /// The clock for a frame at the present moment.
    pub fn clock(&self, last_input: Duration) -> Clock {
        let clock = Clock::new(self.now, last_input, self.settings.reduced_motion);
        if self.editor.as_ref().is_some_and(|editor| editor.status().busy) {
            clock.look_in();
        }
        clock
    }

    pub fn resize(&mut self, size: IVec2, scale: f32) {
        self.theme.fit(size, scale, &self.settings);
    }

    pub fn tell(&mut self, text: impl ToString, tone: Tone) {
        self.notices.push((text.to_string(), tone));
    }

    pub fn play(&mut self, sound: Sound) {
        self.sounds.extend((!self.settings.mute).then_some(sound));
    }

    /// Does a command that means the same on every screen, and says whether it was one.
    pub fn obey(&mut self, command: Command) -> bool {
        match command {
            Command::NextView => self.change(|settings| settings.view = settings.view.turned(1)),
            Command::ZoomIn => self.zoom(1),
            Command::ZoomOut => self.zoom(-1),
            Command::Profiler => self.profiling = !self.profiling,
            Command::Reload => self.reload(),
            Command::Mute => {
                self.change(|settings| settings.mute = !settings.mute);
                self.tell(
                    if self.settings.mute { "Sound is off." } else { "Sound is on." },
                    Tone::Plain,
                );
            }
            _ => return false,
        }
        true
    }

    /// Goes to the next zoom at which cells have another size: in if `way` is positive, else out.
    pub fn zoom(&mut self, way: i32) {
        let (view, now) = (self.settings.view.view(), self.settings.zoom);
        let side = |zoom| view.cell_side(self.theme.scale * zoom as f32 / 100.0, &self.art);
        let onward = |&zoom: &i32| (side(zoom) - side(now)).signum() == way.signum();
        // Of the steps that give one size, the one nearest to the default names it best.
        let rank = |&zoom: &i32| ((side(zoom) - side(now)).abs(), (zoom - 100).abs());
        if let Some(zoom) = ZOOM_STEPS.into_iter().filter(onward).min_by_key(rank) {
            self.change(|settings| settings.zoom = zoom);
        }
    }

    /// Reads the pack again. If that fails, the art stays as it is.
    fn reload(&mut self) {
        match self.pack.as_deref().map(Art::with_pack) {
            None => self.tell("There is no pack to reload. Start with --tiles DIR.", Tone::Plain),
            Some(Err(fault)) => self.tell(fault, Tone::Bad),
            Some(Ok(art)) => {
                (self.art, self.settings.view) = (art, ViewKind::Tile);
                self.tell("The tiles are reloaded.", Tone::Good);
            }
        }
    }
}
