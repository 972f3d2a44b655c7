//! The right to write one run's files.

use std::fs::{self, File};
use std::path::PathBuf;

use super::{RunFiles, disk};
use crate::fault::Fault;

/// A run can be opened in a folder that cannot be written, so a claim may be made good only later.
#[derive(Default)]
pub(super) struct Claim {
    lock: Option<File>,
    /// With no lock, the save as it was when it was opened.
    opened: Option<Vec<u8>>,
    /// A file of the run that could not be read, and so must not be written over.
    pub unreadable: Option<PathBuf>,
}

impl Claim {
    /// Locks a saved run if its folder allows. `None` if another copy of the game has it.
    pub fn on(files: &RunFiles) -> Option<Self> {
        match disk::lock(&files.lock()) {
            Ok(None) => None,
            Ok(lock) => Some(Self { lock, ..Self::default() }),
            Err(_) => Some(Self { opened: fs::read(files.save()).ok(), ..Self::default() }),
        }
    }

    /// Does whatever is left to do before the run's files may be written.
    pub fn secure(&mut self, files: &RunFiles) -> Result<(), Fault> {
        if self.lock.is_none() {
            let lock = disk::lock(&files.lock())?.ok_or_else(|| taken(files))?;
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

pub(super) fn taken(files: &RunFiles) -> Fault {
    Fault::new(files.save(), "open in another copy of the game")
}
