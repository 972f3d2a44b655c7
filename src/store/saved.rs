//! Finding the runs that can be continued, and opening one.

use std::cmp::Reverse;
use std::fs;
use std::time::SystemTime;

use super::claim::Claim;
use super::save::Unopened;
use super::{Home, Keeper, RunFiles, Save};
use crate::fault::Fault;
use crate::game::Observation;

/// A living run that no other copy of the game had open when it was found.
#[derive(Clone)]
pub struct Saved {
    files: RunFiles,
    /// Where it had got to.
    pub seen: Observation,
}

/// A run that has been opened to play.
pub struct Resumed {
    /// The run as it was left.
    pub save: Save,
    /// What saves it from now on.
    pub keeper: Keeper,
    /// What was wrong with its files, and what was done about that.
    pub notice: Option<Fault>,
}

impl Home {
    /// Up to `limit` living runs, the last played first, and why any others were passed over.
    /// A run that ended without being recorded is recorded now.
    pub fn saved_runs(&self, limit: usize) -> (Vec<Saved>, Vec<Fault>) {
        let (mut runs, mut faults) = (Vec::new(), Vec::new());
        for files in self.run_files() {
            if runs.len() == limit {
                break;
            }
            let found =
                Claim::on(&files).and_then(|_| files.read()).map(|(save, _)| save.game.observe());
            match found {
                Ok(seen) if seen.ending.is_none() => runs.push(Saved { files, seen }),
                Ok(_) => faults
                    .extend(files.resume().map_or_else(Some, |run| run.keeper.settle().trouble)),
                Err(fault) => faults.push(fault),
            }
        }
        (runs, faults)
    }

    fn run_files(&self) -> impl Iterator<Item = RunFiles> {
        let entries = fs::read_dir(self.saves()).into_iter().flatten().flatten();
        let mut found: Vec<(Reverse<Option<SystemTime>>, String)> = entries
            .filter_map(|entry| {
                let file = entry.file_name().into_string().ok()?;
                let (name, extension) = file.rsplit_once('.')?;
                let alone = || !entry.path().with_extension("save").exists();
                let modified = entry.metadata().and_then(|about| about.modified()).ok();
                (extension == "save" || extension == "backup" && alone())
                    .then(|| (Reverse(modified), name.into()))
            })
            .collect();
        found.sort();
        found.into_iter().map(|(_, name)| RunFiles { home: self.clone(), name })
    }
}

impl Saved {
    /// Opens it as it is now, which another copy of the game may have changed.
    pub fn resume(&self) -> Result<Resumed, Fault> {
        self.files.resume()
    }
}

impl RunFiles {
    /// The save, or else its backup and what is wrong with the save.
    fn read(&self) -> Result<(Save, Option<Fault>), Fault> {
        match Save::open(&self.save()) {
            Ok(save) => Ok((save, None)),
            Err(Unopened::Foreign(fault)) => Err(fault),
            Err(Unopened::Damaged(fault)) => match Save::open(&self.backup()) {
                Ok(backup) => Ok((backup, Some(fault))),
                Err(_) => Err(fault.and("it has no good backup, and is left as it is")),
            },
        }
    }

    fn resume(&self) -> Result<Resumed, Fault> {
        let mut claim = Claim::on(self)?;
        let (save, fault) = self.read()?;
        let unreadable = match fault {
            Some(fault) => Some((self.save(), fault.and("the run goes on from its backup"))),
            None if self.backup().exists() => {
                Save::read(&self.backup()).err().map(|fault| (self.backup(), fault))
            }
            None => None,
        };
        let (path, fault) = unreadable.unzip();
        claim.unreadable = path;
        let notice = fault.map(|fault| fault.and("the file is kept, with `damaged` in its name"));
        let mut keeper = Keeper::resume(self.clone(), claim, &save);
        keeper.keep(&save.game, save.messages.clone());
        Ok(Resumed { save, keeper, notice })
    }
}
