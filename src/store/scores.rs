//! What a finished run leaves: a line in the list of scores, and a summary to read.

use std::cmp::Reverse;
use std::fs::TryLockError;
use std::io::{Read, Write};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{RunFiles, Save, disk, json_problem};
use crate::fault::Fault;
use crate::files;
use crate::game::{Ending, Observation};

const VERSION: u32 = 1;
/// How many of the last messages a summary has.
const LAST_WORDS: usize = 20;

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
            faults.extend(
                (faults.len() < Fault::MOST_LISTED).then(|| Fault::at(path, number, problem)),
            )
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

/// Writes the records of a run, if it has ended. Doing so twice changes nothing.
pub(super) fn record_ending(files: &RunFiles, save: &Save) -> Result<(), Fault> {
    let seen = save.game.observe();
    let Some(ending) = seen.ending else { return Ok(()) };
    let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    let score = Score {
        format: VERSION,
        run: files.name.clone(),
        date: now[.."YYYY-MM-DD".len()].into(),
        seed: seen.seed,
        score: seen.score(),
        won: ending == Ending::Won,
        depth: seen.depth,
        turns: seen.turn,
        fate: ending.to_string(),
    };
    disk::replace_durably(&files.summary(), &summary(&score, &seen, save))?;
    if seen.scored { append(&files.home.scores(), &score) } else { Ok(()) }
}

/// The list is only ever added to, so a line that cannot be read is never lost.
fn append(path: &Path, score: &Score) -> Result<(), Fault> {
    disk::writing(path, || {
        let (mut file, mut held) = (disk::open(path)?, Vec::new());
        if let Err(busy @ TryLockError::WouldBlock) = file.try_lock() {
            return Err(busy.into());
        }
        file.read_to_end(&mut held)?;
        let is_this =
            |line: &[u8]| serde_json::from_slice(line).is_ok_and(|old: Score| old.run == score.run);
        if !held.split(|&byte| byte == b'\n').any(is_this) {
            let fresh_line = if held.last().is_some_and(|&byte| byte != b'\n') { "\n" } else { "" };
            file.write_all(format!("{fresh_line}{}\n", serde_json::to_string(score)?).as_bytes())?;
        }
        file.sync_data()
    })
}

fn summary(score: &Score, seen: &Observation, save: &Save) -> String {
    let Score { date, seed, depth, turns, fate, .. } = score;
    let points =
        if seen.scored { score.score.to_string() } else { "none: the map was revealed".into() };
    let list =
        |names: Vec<String>| if names.is_empty() { "nothing".into() } else { names.join(", ") };
    let worn = list(seen.worn.iter().flatten().map(|item| item.name().into()).collect());
    let gifts = list(seen.gifts.iter().map(|gift| gift.name().into()).collect());
    let pack =
        list(seen.pack.iter().map(|(item, count)| format!("{} x{count}", item.name())).collect());
    let last = &save.messages[save.messages.len().saturating_sub(LAST_WORDS)..];
    let messages: String = last.iter().map(|message| format!("  {message}\n")).collect();
    format!(
        "Deepwick, {date}\n\n{fate} on floor {depth}, after {turns} turns.\n\n\
         Seed   {seed}\nScore  {points}\nGold   {}\nOil    {}\n\
         Worn   {worn}\nGifts  {gifts}\nPack   {pack}\n\nLast messages\n{messages}",
        seen.gold, seen.oil
    )
}
