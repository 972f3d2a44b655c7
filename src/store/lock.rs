//! The lock that stops two copies of the game from writing one run's files.

use std::fs::{self, File};
use std::path::PathBuf;

use super::{RunFiles, disk};
use crate::fault::Fault;

/// If the folder is read-only when a run is opened, locking is tried again before each write.
#[derive(Default)]
pub(super) struct RunLock {
    lock: Option<File>,
    /// The save's bytes when it was opened without a lock. If they differ once the lock is taken,
    /// another copy of the game has played on.
    opened: Option<Vec<u8>>,
    /// A file of the run that could not be read, and so must not be written over.
    pub unreadable: Option<PathBuf>,
}

impl RunLock {
    /// Locks a saved run if its folder allows. `None` if another copy of the game has it.
    pub fn acquire(files: &RunFiles) -> Option<Self> {
        match disk::lock(&files.lock()) {
            Ok(None) => None,
            Ok(lock) => Some(Self { lock, ..Self::default() }),
            Err(_) => Some(Self { opened: fs::read(files.save()).ok(), ..Self::default() }),
        }
    }

    /// Takes the lock if it is not held yet, and moves an unreadable file aside.
    pub fn prepare_to_write(&mut self, files: &RunFiles) -> Result<(), Fault> {
        if self.lock.is_none() {
            let lock = disk::lock(&files.lock())?.ok_or_else(|| already_open(files))?;
            if fs::read(files.save()).ok() != self.opened {
                return Err(Fault::new(
                    files.save(),
                    "another copy of the game has played on from here",
                ));
            }
            self.lock = Some(lock);
        }
        if let Some(path) = self.unreadable.as_ref().filter(|path| path.exists()) {
            let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}")));
            let aside = names.find(|name| !name.exists()).expect("numbers never run out");
            disk::writing(path, || fs::rename(path, aside))?;
        }
        self.unreadable = None;
        Ok(())
    }
}

pub(super) fn already_open(files: &RunFiles) -> Fault {
    Fault::new(files.save(), "open in another copy of the game")
}
