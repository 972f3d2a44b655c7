//! The game's screens, and the way from one to the next.

mod dialogs;
mod title;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::keymap::Command;
use super::play::Play;
use super::view::Kit;
use super::widgets::Dialog;
use super::{Activity, Art, Clock, Input, Key, Theme, ViewKind, palette};
use crate::fault::Fault;
use crate::gfx::DrawList;
use crate::world::Rng;
use title::Backdrop;

/// The title screen or a run, and any menu over it.
pub(crate) struct Screens {
    play: Option<Play>,
    menu: Option<Menu>,
    view: ViewKind,
    art: Art,
    pack: Option<PathBuf>,
    backdrop: LazyCell<Backdrop>,
    /// Why the pack is not in use, to be told when a run starts.
    pack_fault: Option<Fault>,
    seeds: Rng,
    finished: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Menu {
    Help,
    Pause,
    Abandon,
}

const QUIT: Key = Key::Char('q');

impl Screens {
    /// Starts in the run of `seed`, or on the title screen. Later runs get seeds from `entropy`.
    pub fn new(seed: Option<u64>, entropy: u64, view: ViewKind, pack: Option<&Path>) -> Self {
        let (art, pack_fault) = match pack.map(Art::with_pack).transpose() {
            Ok(art) => (art.unwrap_or_else(Art::built_in), None),
            Err(fault) => (Art::built_in(), Some(fault)),
        };
        let view = if pack_fault.is_some() { ViewKind::Glyph } else { view };
        let seeds = Rng::new(entropy, 0);
        let mut screens = Self {
            play: None,
            menu: None,
            view,
            art,
            pack: pack.map(Path::to_owned),
            backdrop: LazyCell::new(Backdrop::new),
            pack_fault,
            seeds,
            finished: false,
        };
        if let Some(seed) = seed {
            screens.start(seed);
        }
        screens
    }

    pub fn pack_fault(&self) -> Option<&Fault> {
        self.pack_fault.as_ref()
    }

    fn start(&mut self, seed: u64) {
        let play = self.play.insert(Play::new(seed));
        if let Some(fault) = &self.pack_fault {
            play.log.say(fault, palette::DANGER);
        }
        self.menu = None;
    }

    fn start_afresh(&mut self) {
        let seed = self.seeds.bits().into();
        self.start(seed);
    }

    /// Reads the pack again. If that fails, the art stays as it is.
    fn reload(&mut self) {
        let (said, color) = match self.pack.as_deref().map(Art::with_pack) {
            None => ("There is no pack to reload. Start with --tiles DIR.".into(), palette::TEXT),
            Some(Err(fault)) => (fault.to_string(), palette::DANGER),
            Some(Ok(art)) => {
                (self.art, self.pack_fault, self.view) = (art, None, ViewKind::Tile);
                ("The tiles are reloaded.".into(), palette::GOOD)
            }
        };
        if let Some(play) = &mut self.play {
            play.log.say(said, color);
        }
    }

    fn press(&mut self, key: Key, repeat: bool, now: Duration) {
        let command = Command::of(key);
        if repeat && !command.is_some_and(Command::repeats) {
            return;
        }
        if let Some(play) =
            self.play.as_mut().filter(|play| play.is_asking() && self.menu.is_none())
            && !matches!(command, Some(Command::NextView | Command::Help))
        {
            return play.answer(key, now);
        }
        let living = self.play.as_ref().is_some_and(Play::is_living);
        match (self.menu, command) {
            (_, Some(Command::Reload)) => self.reload(),
            (_, Some(Command::NextView)) => self.view = self.view.next(),
            (Some(Menu::Help), Some(Command::Help)) | (Some(_), Some(Command::Cancel)) => {
                self.menu = None
            }
            (_, Some(Command::Help)) => self.menu = Some(Menu::Help),
            (Some(Menu::Abandon), Some(Command::Confirm)) => self.start_afresh(),
            (Some(Menu::Abandon), _) if key == Key::Char('y') => self.start_afresh(),
            (Some(Menu::Abandon), _) if key == Key::Char('n') => self.menu = None,
            (Some(_), Some(Command::Confirm)) => self.menu = None,
            (_, Some(Command::NewRun)) if living => self.menu = Some(Menu::Abandon),
            (_, Some(Command::NewRun)) => self.start_afresh(),
            (Some(Menu::Pause), _) => self.finished |= key == QUIT || key == Key::Char('Q'),
            (Some(_), _) => {}
            (None, Some(Command::Cancel)) if self.play.is_some() => self.menu = Some(Menu::Pause),
            (None, Some(Command::Confirm)) if !living => self.start_afresh(),
            (None, _) if !living => self.finished |= key == QUIT || key == Key::Char('Q'),
            (None, command) => {
                if let Some((play, command)) = self.play.as_mut().zip(command) {
                    play.obey(command, repeat, now);
                }
            }
        }
    }

    fn dialog(&self) -> Option<Dialog> {
        match self.menu {
            Some(Menu::Help) => Some(dialogs::help()),
            Some(Menu::Pause) => Some(dialogs::pause()),
            Some(Menu::Abandon) => Some(dialogs::abandon()),
            None => self
                .play
                .as_ref()
                .and_then(|play| dialogs::ending(&play.seen).or_else(|| play.dialog())),
        }
    }
}

impl Activity for Screens {
    fn handle(&mut self, input: Input, _: &Theme, now: Duration) {
        match input {
            Input::Key(key) => self.press(key, false, now),
            Input::Repeat(key) => self.press(key, true, now),
            _ => {}
        }
    }

    fn draw(&mut self, list: &mut DrawList, theme: &Theme, clock: &Clock) {
        let kit = Kit { theme, art: &self.art, clock };
        match &mut self.play {
            Some(play) => play.draw(list, self.view.view(), kit),
            None => title::draw(list, &self.backdrop, kit),
        }
        if let Some(dialog) = self.dialog() {
            list.fill(list.bounds(), palette::SHADE);
            dialog.draw(list, theme, list.bounds());
        }
    }

    fn title(&self) -> String {
        match self.play.as_ref().map(|play| &play.seen) {
            Some(seen) => format!(
                "Deepwick - floor {}, health {}/{}",
                seen.depth, seen.player.health, seen.player.full_health
            ),
            None => "Deepwick".into(),
        }
    }

    fn text(&self, _: &Theme) -> String {
        let under = self.play.as_ref().map_or_else(title::text, Play::text);
        under + &self.dialog().map(|dialog| format!("\n{dialog}")).unwrap_or_default()
    }

    fn finished(&self) -> bool {
        self.finished
    }
}
