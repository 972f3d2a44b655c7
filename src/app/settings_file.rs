//! Keeping the settings file in step with the settings in memory.

use std::path::PathBuf;

use crate::fault::Fault;
use crate::store::settings::SettingsWriter;
use crate::store::{Home, WriteFailure};
use crate::ui::context::Settings;

/// The stored settings and their mistakes, or the defaults if there is no file.
pub(super) fn read(home: Option<&Home>) -> (Settings, Vec<Fault>) {
    match home.map(Home::settings) {
        Some(path) if path.exists() => Settings::read(&path),
        _ => (Settings::default(), Vec::new()),
    }
}

pub(super) struct SettingsFile {
    /// With `None`, nothing is written.
    path: Option<PathBuf>,
    /// Started by the first change.
    writer: Option<SettingsWriter>,
    /// The failure that the player was last told of.
    reported: Option<WriteFailure>,
    /// Whether the player has changed a setting, as opposed to the game noting a hint.
    changed_by_player: bool,
}

impl SettingsFile {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            path: home.map(Home::settings),
            writer: None,
            reported: None,
            changed_by_player: false,
        }
    }

    /// Writes the entries that differ, in the background.
    pub fn store_changes(&mut self, old: &Settings, new: &Settings) {
        let Some(path) = &self.path else { return };
        if new == old {
            return;
        }
        let apart_from_hints = Settings { hints_seen: old.hints_seen.clone(), ..new.clone() };
        self.changed_by_player |= apart_from_hints != *old;
        let writer = self.writer.get_or_insert_with(|| {
            SettingsWriter::new(path.clone(), |path, entries| {
                let (_, mistakes) = Settings::from_entries(path, entries);
                mistakes.into_iter().next()
            })
        });
        let changed = new
            .entries()
            .zip(old.entries())
            .filter(|((_, new), (_, old))| new.to_string() != old.to_string());
        writer.set(changed.map(|(new, _)| new));
    }

    pub fn is_busy(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| writer.status().busy)
    }

    /// Why writing is failing, unless the last call already said so.
    pub fn new_failure(&mut self) -> Option<WriteFailure> {
        let failure = self.writer.as_ref()?.status().failure;
        if failure == self.reported {
            return None;
        }
        self.reported.clone_from(&failure);
        failure
    }

    /// Waits for the writing, and says why the player's changes have not been stored.
    pub fn flush(&self) -> Option<WriteFailure> {
        self.writer.as_ref()?.flush().failure.filter(|_| self.changed_by_player)
    }
}
