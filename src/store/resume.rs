//! Finding the runs that can be continued, and opening one.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use super::ending::RunResult;
use super::lock::{self, RunLock};
use super::save::OpenError;
use super::{Autosaver, Home, RunFiles, Save};
use crate::content::Content;
use crate::fault::Fault;
use crate::game::Observation;

/// A living run that no other copy of the game had open when it was found.
#[derive(Clone)]
pub struct SavedRun {
    files: RunFiles,
    /// Where it had got to.
    pub seen: Observation,
}

/// A run that has been opened to play.
pub struct ResumedRun {
    /// The run as it was left.
    pub save: Save,
    /// What saves it from now on.
    pub autosaver: Autosaver,
    /// What was wrong with its files, and what was done about that.
    pub notice: Option<Fault>,
}

/// The result of a search of the saves.
#[derive(Clone, Default)]
pub struct SavedRuns {
    /// The runs that can be continued, the last played first.
    pub runs: Vec<SavedRun>,
    /// Why any damaged, newer or unfinished ones were passed over.
    pub faults: Vec<Fault>,
    /// Those of the faults that keep the end of a run from being recorded.
    pub unfinished: Vec<Fault>,
    /// Those that a copy of the game has open, or is still writing.
    locked: Vec<RunFiles>,
}

impl SavedRuns {
    /// How many runs were locked.
    pub fn locked(&self) -> usize {
        self.locked.len()
    }

    /// Whether a run that was locked is free now, so that another search would find more.
    pub fn is_out_of_date(&self) -> bool {
        self.locked.iter().any(|files| !files.lock().exists() || RunLock::acquire(files).is_some())
    }
}

/// The files of one run in the folder of saves.
#[derive(Default)]
struct FoundRun {
    modified: Option<SystemTime>,
    /// What its marker says, if it has ended.
    outcome: Option<RunResult>,
}

impl Home {
    /// Finds up to `limit` living runs. A run that ended without being recorded is recorded now.
    pub fn saved_runs(&self, content: &Arc<Content>, limit: usize) -> SavedRuns {
        let mut list = SavedRuns::default();
        for (files, outcome) in self.run_files() {
            if list.runs.len() == limit && outcome.is_none() {
                continue;
            }
            let Some(_lock) = RunLock::acquire(&files) else {
                list.locked.push(files);
                continue;
            };
            let save = files.read(content).map(|(save, _)| save);
            let seen = save.as_ref().map(|save| save.game.observe());
            match (outcome.or_else(|| RunResult::of(seen.as_ref().ok()?)), seen) {
                (Some(outcome), _) => {
                    if let Err(fault) = files.finish_run(&outcome, save.as_ref().ok()) {
                        list.unfinished.push(fault.clone());
                        list.faults.push(fault);
                    }
                }
                // It ended while nothing could be written in the folder of saves.
                (None, _) if files.summary().is_file() => _ = files.remove_saves(),
                (None, Ok(seen)) => list.runs.push(SavedRun { files, seen }),
                (None, Err(fault)) => list.faults.push(fault.clone()),
            }
        }
        list
    }

    /// Every run in the folder, the last played first.
    fn run_files(&self) -> impl Iterator<Item = (RunFiles, Option<RunResult>)> {
        let mut found: BTreeMap<String, FoundRun> = BTreeMap::new();
        for entry in fs::read_dir(self.saves()).into_iter().flatten().flatten() {
            let file = entry.file_name();
            let Some((name, extension)) = file.to_str().and_then(|file| file.rsplit_once('.'))
            else {
                continue;
            };
            let outcome = RunResult::from_extension(extension);
            if outcome.is_some() || matches!(extension, "save" | "backup") {
                let run = found.entry(name.into()).or_default();
                run.modified = run.modified.max(entry.metadata().and_then(|it| it.modified()).ok());
                run.outcome = run.outcome.take().or(outcome);
            }
        }
        let mut runs = Vec::from_iter(found);
        let recent = self.recent_runs();
        runs.sort_by_cached_key(|(name, run)| {
            let place = recent.iter().position(|played| played == name);
            (place.unwrap_or(usize::MAX), Reverse(run.modified))
        });
        runs.into_iter().map(|(name, run)| (RunFiles { home: self.clone(), name }, run.outcome))
    }
}

impl SavedRun {
    /// Opens it as it is now, which another copy of the game may have changed.
    pub fn resume(&self) -> Result<ResumedRun, Fault> {
        self.files.resume(&self.seen.content)
    }
}

impl RunFiles {
    /// The save, or else its backup and what is wrong with the save.
    fn read(&self, content: &Arc<Content>) -> Result<(Save, Option<Fault>), Fault> {
        match Save::open(content, &self.save()) {
            Ok(save) => Ok((save, None)),
            Err(OpenError::Unsupported(fault)) => Err(fault),
            Err(OpenError::Damaged(fault)) => match Save::open(content, &self.backup()) {
                Ok(backup) => Ok((backup, Some(fault))),
                Err(_) => Err(fault.and("it has no good backup, and is left as it is")),
            },
        }
    }

    fn resume(&self, content: &Arc<Content>) -> Result<ResumedRun, Fault> {
        let mut run_lock = RunLock::acquire(self).ok_or_else(|| lock::already_open(self))?;
        let (save, fault) = self.read(content)?;
        let unreadable = match fault {
            Some(fault) => Some((self.save(), fault.and("the run goes on from its backup"))),
            None if self.backup().exists() => {
                Save::read(content, &self.backup()).err().map(|fault| (self.backup(), fault))
            }
            None => None,
        };
        let (path, fault) = unreadable.unzip();
        run_lock.unreadable = path;
        let notice = fault.map(|fault| fault.and("the file is kept, with `damaged` in its name"));
        let mut autosaver = Autosaver::resume(self.clone(), run_lock, &save);
        autosaver.save(&save.game, save.messages.clone());
        Ok(ResumedRun { save, autosaver, notice })
    }
}
