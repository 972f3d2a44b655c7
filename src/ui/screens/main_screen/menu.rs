//! The menus and their rows.

use std::mem::discriminant;

use crate::store::{SavedRuns, Score, WriteFailure};
use crate::ui::input::Command;
use crate::window::Key;

pub enum Menu {
    /// With the run that Continue opens, and the next if there is one.
    Title(SavedRuns),
    Ending,
    Pause,
    Help,
    Situation,
    Character,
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
    /// Whether the two are the same menu, whatever each lists.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Abandon(seed), Self::Abandon(other)) => seed == other,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Whether there is anything under it to go back to.
    pub fn can_close(&self) -> bool {
        !matches!(self, Self::Title(_) | Self::Ending)
    }

    /// Whether it asks about something that cannot be undone.
    pub fn is_irreversible(&self) -> bool {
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
