//! The game's screens, and the way from one to the next.

mod backdrop;
mod dialogs;
mod menu;
mod options;
mod picture;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::time::Duration;

use super::intent::Intent;
use super::keymap::Command;
use super::messages::clipped;
use super::play::{Play, REACTION};
use super::widgets::{Steer, steer};
use super::{Activity, Input, Painter, Shell, Target};
use crate::sound::Sound;
use crate::store::{Autosaver, Save, SavedRun, SavedRuns, Tone, WriteFailure, WriteStatus};
use crate::world::Rng;
use backdrop::Backdrop;
use menu::Menu;

/// Keys that come this soon after a run has ended were meant for the fight.
const STUNNED: Duration = Duration::from_millis(700);
/// The most notices that wait on the title screen for a run to start.
const NOTICES_KEPT: usize = 30;

/// The title needs the run that Continue opens, and to know whether there is another.
const TITLE_RUNS: usize = 2;

/// Where the game opens.
pub(crate) enum Start {
    Title,
    Seed(u64),
    /// A run that is played on, and not saved.
    Save(Box<Save>),
}

/// The title screen or a run, and any menus over it.
pub(crate) struct Screens {
    play: Option<Play>,
    /// From the bottom up, each with its selected row. The title and an ending are menus too.
    menus: Vec<(Menu, usize)>,
    /// When the run ended.
    ended: Duration,
    /// When Confirm or a click last chose a row. A second one that soon is a slip of the finger.
    chosen: Option<Duration>,
    notices: Vec<(String, Tone)>,
    /// Those of earlier runs that still have something to write.
    autosavers: Vec<Autosaver>,
    backdrop: LazyCell<Backdrop>,
    seeds: Rng,
}

impl Screens {
    /// New runs get their seeds from `entropy`.
    pub fn new(start: Start, entropy: u64, shell: &mut Shell) -> Self {
        let mut screens = Self {
            play: None,
            menus: Vec::new(),
            ended: Duration::ZERO,
            chosen: None,
            notices: Vec::new(),
            autosavers: Vec::new(),
            backdrop: LazyCell::new(Backdrop::new),
            seeds: Rng::new(entropy, 0),
        };
        match start {
            Start::Title => {
                screens.menus.push((Menu::Title(screens.saved_runs(TITLE_RUNS, shell)), 0))
            }
            Start::Seed(seed) => {
                // This finishes any run whose ending is not yet recorded.
                screens.saved_runs(0, shell);
                screens.enter(Play::new(seed, shell));
            }
            Start::Save(save) => screens.enter(Play::from_save(*save, shell)),
        }
        screens
    }

    fn enter(&mut self, mut play: Play) {
        self.notices.drain(..).for_each(|(text, tone)| play.say(text, tone));
        self.autosavers.extend(self.play.replace(play).and_then(|old| old.autosaver));
        self.menus = if self.is_living() { Vec::new() } else { vec![(Menu::Ending, 0)] };
    }

    fn resume(&mut self, saved: &SavedRun, shell: &mut Shell) {
        match saved.resume() {
            Ok(run) => self.enter(Play::resume(run, shell)),
            Err(fault) => shell.tell(fault, Tone::Bad),
        }
    }

    /// The runs that can be continued. Any that cannot are told of.
    fn saved_runs(&self, limit: usize, shell: &mut Shell) -> SavedRuns {
        let found = shell.home.as_ref().map(|home| home.saved_runs(limit)).unwrap_or_default();
        found.faults.iter().for_each(|fault| shell.tell(fault, Tone::Bad));
        found
    }

    fn autosavers(&self) -> impl Iterator<Item = &Autosaver> {
        self.play.iter().flat_map(|play| &play.autosaver).chain(&self.autosavers)
    }

    fn progress(&self) -> WriteStatus {
        self.autosavers().map(Autosaver::status).fold(WriteStatus::default(), WriteStatus::combine)
    }

    fn is_living(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_living)
    }

    /// Opens a menu, or closes it if it is the one that is open.
    fn toggle(&mut self, menu: Menu, selected: usize) {
        if self.menus.pop_if(|open| open.0.is_like(&menu)).is_none() {
            self.menus.retain(|open| !open.0.is_like(&menu));
            self.menus.push((menu, selected));
        }
    }

    /// Does a command that opens a menu or leaves the run, and says whether it was one.
    fn navigate(&mut self, command: Command, shell: &mut Shell) -> bool {
        let (living, seed) = (self.is_living(), self.play.as_ref().map(|play| play.seen().seed));
        match (command, &self.play) {
            (Command::Help, _) => self.toggle(Menu::Help, 0),
            (Command::Options, _) => self.toggle(Menu::Options, 0),
            (Command::Describe, Some(_)) => self.toggle(Menu::Situation, 0),
            (Command::Messages, Some(play)) => {
                let newest = play.stage.log.latest(usize::MAX).len().saturating_sub(1);
                self.toggle(Menu::Messages, newest);
            }
            (Command::SavedRuns, _) => {
                self.toggle(Menu::Runs(self.saved_runs(usize::MAX, shell)), 0)
            }
            (Command::Scores, _) => {
                let (menu, latest) = self.scores(shell);
                self.toggle(menu, latest);
            }
            (Command::Reveal, Some(play)) if living && play.seen().scored => {
                self.toggle(Menu::Reveal, 0)
            }
            (Command::Reveal, Some(_)) if living => self.reveal(shell),
            (Command::NewRun, _) if living => self.toggle(Menu::Abandon(None), 0),
            (Command::SameSeed, _) if living => self.toggle(Menu::Abandon(seed), 0),
            (Command::NewRun, _) => self.start(None, shell),
            (Command::SameSeed, Some(_)) => self.start(seed, shell),
            (Command::Quit, _) if !self.menus.is_empty() => self.quit(shell),
            (Command::Cancel, _) if self.menus.last().is_some_and(|open| open.0.closes()) => {
                _ = self.menus.pop()
            }
            (Command::Cancel, Some(play)) if living && !play.is_asking() => {
                self.toggle(Menu::Pause, 0)
            }
            _ => return shell.obey(command),
        }
        true
    }

    fn reveal(&mut self, shell: &mut Shell) {
        self.menus.clear();
        self.play.iter_mut().for_each(|play| play.reveal(shell));
    }

    /// Waits for the saves, and asks first if any has failed.
    fn quit(&mut self, shell: &mut Shell) {
        let serious = |failure: &WriteFailure| !matches!(failure, WriteFailure::Replay(_));
        match self.unsaved().into_iter().find(serious) {
            Some(failure) => self.toggle(Menu::Unsaved(failure), 0),
            None => shell.finished = true,
        }
    }

    fn start(&mut self, seed: Option<u64>, shell: &mut Shell) {
        if let Some(play) = self.play.as_mut().filter(|play| play.is_living()) {
            play.give_up(shell);
            let (depth, key) = (play.seen().depth, shell.keys().label(Command::Scores));
            shell.tell(
                format!("You gave up the last run on floor {depth}. Press {key} for the scores."),
                Tone::Plain,
            );
        }
        let seed = seed.unwrap_or_else(|| self.seeds.bits().into());
        self.enter(Play::new(seed, shell));
    }

    fn in_menu(&mut self, intent: Intent, shell: &mut Shell) {
        let count = self.dialog(shell).map_or(0, |dialog| dialog.count());
        let Some((menu, selected)) = self.menus.last_mut() else { return };
        if matches!(intent, Intent::Do(Command::Confirm) | Intent::Choose(_)) {
            if menu.is_final() && self.chosen.is_some_and(|chosen| shell.now < chosen + REACTION) {
                return;
            }
            self.chosen = Some(shell.now);
        }
        let (before, steered) = (*selected, steer(selected, count, intent));
        if *selected != before {
            shell.play(Sound::Select);
        }
        match steered {
            Steer::Chosen(row) => self.choose(row, shell),
            Steer::Adjusted(row, way) => self.adjust(row, way, shell),
            Steer::Nothing if intent == Intent::Do(Command::Confirm) => self.choose(0, shell),
            Steer::Nothing => self.follow_hint(intent, shell),
        }
    }

    fn in_play(&mut self, intent: Intent, shell: &mut Shell) {
        let Some(play) = &mut self.play else { return };
        play.handle(intent, shell);
        if !play.is_living() {
            (self.ended, self.menus) = (shell.now, vec![(Menu::Ending, 0)]);
        }
    }
}

impl Activity for Screens {
    fn handle(&mut self, input: Input, target: Option<Target>, shell: &mut Shell) {
        self.autosavers.retain(|autosaver| autosaver.status() != WriteStatus::default());
        match (self.menus.last(), input) {
            (Some((Menu::Ending, _)), _) if shell.now < self.ended + STUNNED => return,
            (Some(&(Menu::Capture(command), _)), Input::Key(key)) => {
                return self.capture(command, key, shell);
            }
            _ => {}
        }
        match Intent::of(input, target, shell.keys()) {
            None => {}
            Some(Intent::Do(command)) if self.navigate(command, shell) => {}
            Some(intent) if self.menus.is_empty() => self.in_play(intent, shell),
            Some(intent) => self.in_menu(intent, shell),
        }
    }

    /// A copy that has just quit keeps its run locked until a slow disk has taken the last save.
    fn advance(&mut self, shell: &mut Shell) {
        if matches!(self.menus.first(), Some((Menu::Title(found), _)) if found.is_out_of_date()) {
            self.menus[0] = (Menu::Title(self.saved_runs(TITLE_RUNS, shell)), 0);
        }
    }

    fn unsaved(&self) -> Vec<WriteFailure> {
        self.autosavers().filter_map(|autosaver| autosaver.flush().failure).collect()
    }

    fn tell(&mut self, text: String, tone: Tone) {
        match &mut self.play {
            Some(play) => play.say(text, tone),
            None => {
                self.notices.retain(|notice| notice.1 == Tone::Bad && notice.0 != text);
                self.notices.truncate(NOTICES_KEPT - 1);
                self.notices.push((clipped(&text), tone));
            }
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.draw_all(painter);
    }

    fn title(&self) -> String {
        match self.play.as_ref().map(Play::seen) {
            Some(seen) => format!(
                "Deepwick - floor {}, health {}/{}",
                seen.depth, seen.player.health, seen.player.full_health
            ),
            None => "Deepwick".into(),
        }
    }

    fn text(&self, shell: &Shell) -> String {
        let under = self.play.as_ref().map_or(picture::NAME.into(), |play| play.text(shell.keys()));
        let over = self.dialog(shell).map(|dialog| format!("\n{dialog}"));
        under + &over.unwrap_or_default() + &self.warning().unwrap_or_default()
    }
}
