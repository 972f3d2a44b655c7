//! A summary of many runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::Outcome;
use crate::content::{Content, Id, Item, Monster, Row};

/// A newcomer should get to this floor.
const EARLY_FLOORS: i32 = 3;

/// Totals over runs. It prints as a few small tables.
#[derive(Debug)]
pub struct Report {
    content: Arc<Content>,
    runs: u64,
    wins: u64,
    winning_turns: u64,
    /// For each number of lantern changes, the wins that had it.
    lantern_changes: BTreeMap<u32, u64>,
    turns: u64,
    busy_turns: u64,
    /// The runs that reached [`EARLY_FLOORS`], and those that ran dry before it.
    settled_in: u64,
    dry_early: u64,
    causes: BTreeMap<String, u64>,
    floors: BTreeMap<i32, u64>,
    met: BTreeSet<Id<Monster>>,
    found: BTreeSet<Id<Item>>,
}

impl Report {
    /// A report of no runs.
    pub fn new(content: &Arc<Content>) -> Self {
        Self {
            content: Arc::clone(content),
            runs: 0,
            wins: 0,
            winning_turns: 0,
            lantern_changes: BTreeMap::new(),
            turns: 0,
            busy_turns: 0,
            settled_in: 0,
            dry_early: 0,
            causes: BTreeMap::new(),
            floors: BTreeMap::new(),
            met: BTreeSet::from([content.rules.hero]),
            found: BTreeSet::new(),
        }
    }

    /// Counts one more run.
    pub fn add(&mut self, outcome: &Outcome) {
        self.runs += 1;
        self.turns += u64::from(outcome.turns);
        self.busy_turns += u64::from(outcome.busy_turns);
        self.settled_in += u64::from(outcome.depth >= EARLY_FLOORS);
        self.dry_early += u64::from(outcome.dry_floor.is_some_and(|floor| floor < EARLY_FLOORS));
        if outcome.won {
            *self.lantern_changes.entry(outcome.lantern_changes).or_default() += 1;
            self.wins += 1;
            self.winning_turns += u64::from(outcome.turns);
        } else {
            *self.causes.entry(outcome.cause.clone()).or_default() += 1;
            *self.floors.entry(outcome.depth).or_default() += 1;
        }
        self.met.extend(&outcome.met);
        self.found.extend(&outcome.found);
    }

    fn median_lantern_changes(&self) -> Option<u32> {
        let mut wins = 0;
        let passes_half = |&(_, &count): &(&u32, &u64)| {
            wins += count;
            2 * wins > self.wins
        };
        self.lantern_changes.iter().find(passes_half).map(|(&changes, _)| changes)
    }

    fn absent<T: Row>(&self, present: &BTreeSet<Id<T>>) -> String {
        let missing = self.content.rows::<T>().filter(|(id, _)| !present.contains(id));
        let ids: Vec<&str> = missing.map(|(_, row)| row.id.as_str()).collect();
        if ids.is_empty() { "none".into() } else { ids.join(" ") }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: u64, whole: u64| part as f64 * 100.0 / whole.max(1) as f64;
        let losses = self.runs - self.wins;
        writeln!(
            f,
            "{} runs, {} won ({:.1}%)",
            self.runs,
            self.wins,
            percent(self.wins, self.runs)
        )?;
        if let Some(turns) = self.winning_turns.checked_div(self.wins) {
            writeln!(f, "a win takes {turns} turns on average")?;
        }
        if let Some(changes) = self.median_lantern_changes() {
            writeln!(f, "the median win has {changes} lantern changes")?;
        }
        writeln!(
            f,
            "{:.1}% of turns begin with an enemy awake and in sight",
            percent(self.busy_turns, self.turns)
        )?;
        let [reached, dry] = [self.settled_in, self.dry_early].map(|runs| percent(runs, self.runs));
        writeln!(f, "{reached:.1}% reach floor {EARLY_FLOORS}, and {dry:.1}% run dry before it")?;
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        writeln!(f, "\nfloor  losses    commonest causes    losses")?;
        for depth in 1..=self.content.rules.floors {
            write!(
                f,
                "{depth:5}  {:5.1}%",
                percent(self.floors.get(&depth).copied().unwrap_or(0), losses)
            )?;
            if let Some(&(cause, &count)) = causes.get(depth as usize - 1) {
                write!(f, "    {cause:18}  {:5.1}%", percent(count, losses))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "\nstalled: {}", self.causes.get("stalled").unwrap_or(&0))?;
        writeln!(f, "monsters never met: {}", self.absent(&self.met))?;
        writeln!(f, "items never found: {}", self.absent(&self.found))
    }
}
