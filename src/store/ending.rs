//! Finishing a run: its score and its summary are written, and only then do its saves go.

use std::path::PathBuf;

use super::{RunFiles, Save, Score, disk, scores};
use crate::fault::Fault;
use crate::game::{Ending, Observation};

/// How many of the last messages a summary has.
const LAST_MESSAGES: usize = 20;

/// How a run came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RunResult {
    pub seed: u64,
    /// `None` if the map was revealed.
    pub score: Option<i32>,
    pub won: bool,
    pub depth: i32,
    pub turns: u32,
    pub fate: String,
}

impl RunResult {
    /// `None` while the run lives.
    pub fn of(seen: &Observation) -> Option<Self> {
        Some(Self {
            fate: seen.ending?.words(&seen.content),
            seed: seen.seed,
            score: seen.scored.then(|| seen.score()),
            won: seen.ending == Some(Ending::Won),
            depth: seen.depth,
            turns: seen.turn,
        })
    }

    /// Reads the extension of a marker file.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let parts: Vec<&str> = extension.splitn(6, '-').collect();
        let [result @ ("won" | "lost"), seed, score, depth, turns, fate] = parts[..] else {
            return None;
        };
        Some(Self {
            seed: seed.parse().ok()?,
            score: if score == "none" { None } else { Some(score.parse().ok()?) },
            won: result == "won",
            depth: depth.parse().ok()?,
            turns: turns.parse().ok()?,
            fate: fate.replace('-', " "),
        })
    }

    fn extension(&self) -> String {
        let Self { seed, depth, turns, .. } = self;
        let result = if self.won { "won" } else { "lost" };
        let score = self.score.map_or("none".into(), |score| score.to_string());
        format!("{result}-{seed}-{score}-{depth}-{turns}-{}", self.fate.replace(' ', "-"))
    }
}

impl RunFiles {
    /// Notes that the run is over, in the name of an empty file. A full disk still has room for that.
    pub(super) fn mark_ended(&self, outcome: &RunResult) -> Result<(), Fault> {
        let marker = self.marker(outcome);
        disk::writing(&marker, || disk::open(&marker).map(drop))
    }

    /// Writes the run's records, and then removes its saves. Doing so twice changes nothing.
    /// `save` is the latest that there is, which may be from before the end.
    pub(super) fn finish_run(&self, outcome: &RunResult, save: Option<&Save>) -> Result<(), Fault> {
        let score = Score::new(&self.name, outcome);
        if outcome.score.is_some() {
            scores::append(&self.home.scores(), &score)?;
        }
        // An earlier attempt may have written a fuller summary.
        if save.is_some_and(|save| save.game.is_over()) || !self.summary().exists() {
            disk::replace_durably(&self.summary(), &summary(&score.date, outcome, save))?;
        }
        [self.backup(), self.save(), self.marker(outcome), self.lock()]
            .iter()
            .try_for_each(|path| disk::remove(path))
    }

    /// Removes the files of a run that has been recorded, and has no marker.
    pub(super) fn remove_saves(&self) -> Result<(), Fault> {
        [self.backup(), self.save(), self.lock()].iter().try_for_each(|path| disk::remove(path))
    }

    fn marker(&self, outcome: &RunResult) -> PathBuf {
        self.beside_save(&outcome.extension())
    }
}

fn summary(date: &str, outcome: &RunResult, save: Option<&Save>) -> String {
    let RunResult { seed, depth, turns, fate, .. } = outcome;
    let score = outcome.score.map_or("none: the map was revealed".into(), |it| it.to_string());
    let details = save.map(details).unwrap_or_default();
    format!(
        "Deepwick, {date}\n\n{fate} on floor {depth}, after {turns} turns.\n\n\
         Seed   {seed}\nScore  {score}\n{details}"
    )
}

fn details(save: &Save) -> String {
    let content = save.game.content();
    let seen = save.game.observe();
    let when = match seen.ending {
        Some(_) => String::new(),
        None => format!("\nAs it was last saved, on turn {}:\n", seen.turn),
    };
    let list =
        |names: Vec<String>| if names.is_empty() { "nothing".into() } else { names.join(", ") };
    let worn = list(seen.worn.iter().flatten().map(|&item| content[item].name.clone()).collect());
    let gifts = list(seen.gifts.iter().map(|&gift| content[gift].name.clone()).collect());
    let pack = list(
        seen.held().map(|(_, item, count)| format!("{} x{count}", item.name(content))).collect(),
    );
    let last = &save.messages[save.messages.len().saturating_sub(LAST_MESSAGES)..];
    let messages: String = last.iter().map(|message| format!("  {message}\n")).collect();
    format!(
        "{when}Gold   {}\nOil    {}\nWorn   {worn}\nGifts  {gifts}\nPack   {pack}\n\n\
         Last messages\n{messages}",
        seen.gold, seen.oil
    )
}
