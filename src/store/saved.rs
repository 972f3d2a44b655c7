//! Finding the runs that can be continued, and opening one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use super::claim::{self, Claim};
use super::ending::Outcome;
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

/// What a look at the saves found.
#[derive(Clone, Default)]
pub struct SavedRuns {
    /// The runs that can be continued, the last played first.
    pub runs: Vec<Saved>,
    /// Why any damaged, newer or unfinished ones were passed over.
    pub faults: Vec<Fault>,
    /// Those that a copy of the game has open, or is still writing.
    locked: Vec<RunFiles>,
}

impl SavedRuns {
    /// How many runs were locked.
    pub fn locked(&self) -> usize {
        self.locked.len()
    }

    /// Whether a run that was locked is free now, so that another look would find more.
    pub fn is_out_of_date(&self) -> bool {
        self.locked.iter().any(|files| !files.lock().exists() || Claim::on(files).is_some())
    }
}

/// The files of one run in the folder of saves.
#[derive(Default)]
struct Found {
    modified: Option<SystemTime>,
    /// What its marker says, if it has ended.
    outcome: Option<Outcome>,
}

impl Home {
    /// Finds up to `limit` living runs. A run that ended without being recorded is recorded now.
    pub fn saved_runs(&self, limit: usize) -> SavedRuns {
        let mut list = SavedRuns::default();
        for (files, outcome) in self.run_files() {
            if list.runs.len() == limit && outcome.is_none() {
                continue;
            }
            let Some(_claim) = Claim::on(&files) else {
                list.locked.push(files);
                continue;
            };
            let save = files.read().map(|(save, _)| save);
            let seen = save.as_ref().map(|save| save.game.observe());
            match (outcome.or_else(|| Outcome::of(seen.as_ref().ok()?)), seen) {
                (Some(outcome), _) => {
                    list.faults.extend(files.finish(&outcome, save.as_ref().ok()).err())
                }
                (None, Ok(seen)) => list.runs.push(Saved { files, seen }),
                (None, Err(fault)) => list.faults.push(fault.clone()),
            }
        }
        list
    }

    /// Every run in the folder, the last played first.
    fn run_files(&self) -> impl Iterator<Item = (RunFiles, Option<Outcome>)> {
        let mut found: BTreeMap<String, Found> = BTreeMap::new();
        for entry in fs::read_dir(self.saves()).into_iter().flatten().flatten() {
            let file = entry.file_name();
            let Some((name, extension)) = file.to_str().and_then(|file| file.rsplit_once('.'))
            else {
                continue;
            };
            let outcome = Outcome::from_extension(extension);
            if outcome.is_some() || matches!(extension, "save" | "backup") {
                let run = found.entry(name.into()).or_default();
                run.modified = run.modified.max(entry.metadata().and_then(|it| it.modified()).ok());
                run.outcome = run.outcome.take().or(outcome);
            }
        }
        let (mut runs, recent) = (Vec::from_iter(found), self.recent_runs());
        runs.sort_by_cached_key(|(name, run)| {
            let place = recent.iter().position(|played| played == name);
            (place.unwrap_or(usize::MAX), Reverse(run.modified))
        });
        runs.into_iter().map(|(name, run)| (RunFiles { home: self.clone(), name }, run.outcome))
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
        let mut claim = Claim::on(self).ok_or_else(|| claim::taken(self))?;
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
