//! The order in which runs were last played. Files' times would not do, as a clock can go back.

use std::path::PathBuf;

use super::{Home, RunFiles, disk};
use crate::fault::Fault;
use crate::files;

impl Home {
    /// The names of runs, the last played first.
    pub(super) fn recent_runs(&self) -> Vec<String> {
        let text = files::read_text(&self.recent()).unwrap_or_default();
        text.lines().map(|name| name.trim().into()).collect()
    }

    fn recent(&self) -> PathBuf {
        self.data.join("last-played.txt")
    }
}

impl RunFiles {
    /// Puts this run first, and forgets those that have no save.
    pub(super) fn note_played(&self) -> Result<(), Fault> {
        let names = self.home.recent_runs();
        if names.first() == Some(&self.name) {
            return Ok(());
        }
        let others = names.into_iter().map(|name| Self { home: self.home.clone(), name });
        let saved = others.filter(|run| run.name != self.name && run.save().exists());
        let text: String =
            [self.clone()].into_iter().chain(saved).map(|run| run.name + "\n").collect();
        disk::replace(&self.home.recent(), &text)
    }
}
