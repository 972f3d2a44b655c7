//! The list of scores: one line of JSON for each finished run.

use std::cmp::Reverse;
use std::fs::TryLockError;
use std::io::{Read, Write};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::ending::RunResult;
use super::{disk, json_problem};
use crate::fault::Fault;
use crate::files;

const VERSION: u32 = 1;

/// One finished run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    format: u32,
    /// The name of its replay and its summary.
    pub run: String,
    /// The day on which it ended, in UTC.
    pub date: String,
    /// Its seed.
    pub seed: u64,
    /// What it scored.
    pub score: i32,
    /// Whether the Flame was brought out.
    pub won: bool,
    /// The last floor.
    pub depth: i32,
    /// How long it took.
    pub turns: u32,
    /// How it ended, in words.
    pub fate: String,
}

/// The scores in a file, best first, and what is wrong with any other lines.
pub fn read_scores(path: &Path) -> Result<(Vec<Score>, Vec<Fault>), Fault> {
    let (mut scores, mut faults) = (Vec::new(), Vec::new());
    for (line, number) in files::read_text(path)?.lines().zip(1..) {
        let mut fault = |problem: String| {
            if faults.len() < Fault::MOST_LISTED {
                faults.push(Fault::at(path, number, problem));
            }
        };
        match serde_json::from_str::<Score>(line) {
            _ if line.trim().is_empty() => {}
            Ok(score) if score.format == VERSION => scores.push(score),
            Ok(Score { format, .. }) => {
                fault(format!("a score of format {format}; expected format {VERSION}"))
            }
            Err(error) => fault(format!("not a score: {}", json_problem(&error))),
        }
    }
    scores.sort_by_key(|score| (Reverse(score.score), score.turns));
    Ok((scores, faults))
}

impl Score {
    /// The score of `run`, dated today.
    pub(super) fn new(run: &str, outcome: &RunResult) -> Self {
        let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
        let RunResult { seed, score, won, depth, turns, ref fate } = *outcome;
        Self {
            format: VERSION,
            run: run.into(),
            date: humantime::format_rfc3339(now).to_string()[.."YYYY-MM-DD".len()].into(),
            seed,
            score: score.unwrap_or(0),
            won,
            depth,
            turns,
            fate: fate.clone(),
        }
    }
}

/// Adds a score unless it is there already. The list is only ever added to, so a line
/// that cannot be read is never lost.
pub(super) fn append(path: &Path, score: &Score) -> Result<(), Fault> {
    disk::writing(path, || {
        let (mut file, mut held) = (disk::open(path)?, Vec::new());
        if let Err(busy @ TryLockError::WouldBlock) = file.try_lock() {
            return Err(busy.into());
        }
        file.read_to_end(&mut held)?;
        let is_this = |line: &[u8]| {
            serde_json::from_slice(line)
                .is_ok_and(|old| Score { date: score.date.clone(), ..old } == *score)
        };
        if !held.split(|&byte| byte == b'\n').any(is_this) {
            let fresh_line = if held.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" };
            file.write_all(format!("{fresh_line}{}\n", serde_json::to_string(score)?).as_bytes())?;
        }
        file.sync_data()
    })
}
