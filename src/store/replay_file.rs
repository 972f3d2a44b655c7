//! The replay of a living run on the disk: adding to it, and starting a new part when that fails.

use std::path::PathBuf;

use super::{Recorder, RunFiles, Save, disk};
use crate::fault::Fault;
use crate::game::{Game, Snapshot};

pub(super) struct ReplayFile {
    files: RunFiles,
    pub part: u32,
    pub recorder: Recorder,
}

impl ReplayFile {
    /// Starts on a new run.
    pub fn begin(files: RunFiles, game: &Game) -> Self {
        Self { files, part: 1, recorder: Recorder::starting(game.clone(), None) }
    }

    /// Carries on from `save`. If its replay is gone, damaged, read-only, or of other rules or
    /// another format, that file is left as it is, and a new part starts from the snapshot.
    pub fn resume(files: RunFiles, save: &Save) -> Self {
        let path = files.replay(save.part);
        match &save.bookmark {
            Some(bookmark)
                if bookmark.can_continue(save.game.content(), &path)
                    && disk::open(&path).is_ok() =>
            {
                let recorder = Recorder::continuing(save.game.clone(), bookmark.clone());
                Self { files, part: save.part, recorder }
            }
            _ => Self::new_part(files, &save.game, 1),
        }
    }

    /// Writes all that has been recorded. What cannot be written is kept for the next attempt.
    pub fn write(&mut self) -> Result<(), Fault> {
        if self.is_lost() {
            self.start_next_part();
        }
        disk::write_from(&self.path(), self.recorder.written(), &self.recorder.unwritten())?;
        self.recorder.mark_written();
        if self.recorder.bookmark().is_full() {
            disk::sync(&self.path())?;
            self.start_next_part();
            return self.write();
        }
        Ok(())
    }

    /// Records from `game` on, in the first part from `earliest` that has no file.
    fn new_part(files: RunFiles, game: &Game, earliest: u32) -> Self {
        let free = (earliest..=u32::MAX).find(|&part| !files.replay(part).exists());
        let recorder = Recorder::starting(game.clone(), Some(Snapshot::of(game)));
        Self { files, part: free.unwrap_or(u32::MAX), recorder }
    }

    fn start_next_part(&mut self) {
        let next = self.part.saturating_add(1);
        *self = Self::new_part(self.files.clone(), self.recorder.game(), next);
    }

    fn path(&self) -> PathBuf {
        self.files.replay(self.part)
    }

    /// Whether the file has been cut, deleted or closed to writing.
    fn is_lost(&self) -> bool {
        let (path, written) = (self.path(), self.recorder.written());
        match path.metadata() {
            Ok(about) => about.len() < written || disk::open(&path).is_err(),
            Err(_) => written > 0,
        }
    }
}
