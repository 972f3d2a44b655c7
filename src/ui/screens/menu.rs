//! The menus, and what choosing a row of each does.

use std::mem::discriminant;

use super::{Screens, options};
use crate::store::{SavedRuns, Score, Tone, WriteFailure, read_scores};
use crate::ui::intent::Intent;
use crate::ui::keymap::Command;
use crate::ui::{Key, Shell};

/// The most scores in the table.
const BEST: usize = 100;

pub enum Menu {
    /// With the run that Continue opens, and the next if there is one.
    Title(SavedRuns),
    Ending,
    Pause,
    Help,
    Situation,
    Messages,
    Scores(Vec<Score>),
    Runs(SavedRuns),
    /// Asks before giving the run up for one of this seed, or of any.
    Abandon(Option<u64>),
    /// Asks before quitting with turns that could not be saved.
    Unsaved(WriteFailure),
    /// Asks before giving up the score to see the whole floor.
    Reveal,
    /// Asks before putting every key back.
    ResetKeys,
    Options,
    Keys,
    /// Waits for a key to give to this command.
    Capture(Command),
    /// Asks before taking a key from another command for this one.
    Conflict(Command, Key),
}

impl Menu {
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Abandon(seed), Self::Abandon(other)) => seed == other,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Whether there is anything under it to go back to.
    pub fn closes(&self) -> bool {
        !matches!(self, Self::Title(_) | Self::Ending)
    }

    /// Whether it asks about something that cannot be undone.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Abandon(_) | Self::Unsaved(_) | Self::Reveal | Self::ResetKeys)
    }

    /// The rows of a menu that is a list of commands.
    pub fn commands(&self) -> Vec<(Command, &'static str)> {
        use Command::*;
        let plain = |command: Command| (command, command.does());
        let mut rows = match self {
            Self::Title(saved) if saved.runs.is_empty() => vec![(Confirm, "go down")],
            Self::Title(saved) if saved.runs.len() == 1 => {
                vec![(Confirm, "continue"), plain(NewRun)]
            }
            Self::Title(_) => vec![(Confirm, "continue"), plain(NewRun), plain(SavedRuns)],
            Self::Ending => {
                return vec![
                    plain(NewRun),
                    plain(SameSeed),
                    plain(Messages),
                    plain(Scores),
                    (Quit, "quit"),
                ];
            }
            Self::Pause => vec![(Cancel, "carry on"), plain(NewRun)],
            _ => return Vec::new(),
        };
        let quit = if matches!(self, Self::Pause) { "Save and quit" } else { "quit" };
        rows.extend([plain(Scores), plain(Options), plain(Help), (Quit, quit)]);
        rows
    }
}

impl Screens {
    pub(super) fn choose(&mut self, row: usize, shell: &mut Shell) {
        let Some((menu, _)) = self.menus.last() else { return };
        match (menu, menu.commands().get(row).map(|row| row.0)) {
            (Menu::Title(saved) | Menu::Runs(saved), None | Some(Command::Confirm))
                if row < saved.runs.len() =>
            {
                self.resume(&saved.runs[row].clone(), shell);
            }
            (_, Some(Command::Confirm)) => self.start(None, shell),
            (_, Some(command)) => _ = self.navigate(command, shell),
            (&Menu::Abandon(seed), _) => self.start(seed, shell),
            (Menu::Unsaved(_), _) => shell.finished = true,
            (Menu::Reveal, _) => self.reveal(shell),
            (Menu::ResetKeys, _) => {
                shell.change(|settings| settings.keys = Default::default());
                self.menus.pop();
            }
            (Menu::Options, _) if row == options::KEYS_ROW => self.toggle(Menu::Keys, 0),
            (Menu::Options, _) if row == options::HINTS_ROW => {
                shell.change(|it| it.hints_seen.clear())
            }
            (Menu::Options, _) => options::adjust(row, 1, shell),
            (Menu::Keys, _) => match Command::all().nth(row) {
                Some(command) => self.toggle(Menu::Capture(command), 0),
                None => self.toggle(Menu::ResetKeys, 0),
            },
            (&Menu::Conflict(command, key), _) => {
                options::rebind(command, key, shell);
                self.menus.pop();
            }
            _ => _ = self.menus.pop(),
        }
    }

    pub(super) fn adjust(&mut self, row: usize, way: i32, shell: &mut Shell) {
        if let Some((Menu::Options, _)) = self.menus.last() {
            options::adjust(row, way, shell);
        }
    }

    /// Any command can be given from the help page, which then closes.
    pub(super) fn follow_hint(&mut self, intent: Intent, shell: &mut Shell) {
        let helping =
            |open: &mut (Menu, usize)| matches!((&open.0, intent), (Menu::Help, Intent::Do(_)));
        if self.menus.pop_if(helping).is_some() && self.is_living() {
            self.menus.clear();
            self.in_play(intent, shell);
        }
    }

    /// Takes the key that was pressed for `command`.
    pub(super) fn capture(&mut self, command: Command, key: Key, shell: &mut Shell) {
        self.menus.pop();
        match shell.keys().owner(key) {
            Some(Command::Cancel) if command != Command::Cancel => {}
            Some(owner) if owner != command => self.toggle(Menu::Conflict(command, key), 0),
            _ => options::rebind(command, key, shell),
        }
    }

    /// The table of scores, and the row of the run that has just ended.
    pub(super) fn scores(&self, shell: &mut Shell) -> (Menu, usize) {
        let ended = self
            .play
            .as_ref()
            .filter(|play| !play.is_living())
            .and_then(|play| play.autosaver.as_ref());
        if let Some(autosaver) = ended {
            autosaver.flush();
        }
        let file = shell.home.as_ref().map(|home| home.scores()).filter(|path| path.exists());
        let read =
            file.map(|path| read_scores(&path).unwrap_or_else(|fault| (Vec::new(), vec![fault])));
        let (mut scores, faults) = read.unwrap_or_default();
        faults.into_iter().for_each(|fault| shell.tell(fault, Tone::Bad));
        scores.truncate(BEST);
        let latest = scores
            .iter()
            .position(|score| ended.is_some_and(|autosaver| autosaver.name() == score.run));
        (Menu::Scores(scores), latest.unwrap_or(0))
    }
}
