//! A summary of many runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::Outcome;
use crate::game::content::{Item, Kind, Monster, RULES, Row};

/// Totals over runs. It prints as a few small tables.
#[derive(Debug, Default)]
pub struct Report {
    runs: u64,
    wins: u64,
    winning_turns: u64,
    causes: BTreeMap<&'static str, u64>,
    floors: BTreeMap<i32, u64>,
    met: BTreeSet<Kind<Monster>>,
    found: BTreeSet<Kind<Item>>,
}

impl Report {
    /// Counts one more run.
    pub fn add(&mut self, outcome: &Outcome) {
        self.runs += 1;
        if outcome.won {
            self.wins += 1;
            self.winning_turns += u64::from(outcome.turns);
        } else {
            *self.causes.entry(outcome.cause).or_default() += 1;
            *self.floors.entry(outcome.depth).or_default() += 1;
        }
        self.met.extend(&outcome.met);
        self.found.extend(&outcome.found);
    }
}

fn absent<T: Row>(present: &BTreeSet<Kind<T>>) -> String {
    let ids: Vec<&str> = Kind::all()
        .filter(|kind| !present.contains(kind) && kind.id() != "player")
        .map(Kind::id)
        .collect();
    if ids.is_empty() { "none".into() } else { ids.join(" ") }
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
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        writeln!(f, "\nfloor  losses    commonest causes    losses")?;
        for depth in 1..=RULES.floors {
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
        writeln!(f, "monsters never met: {}", absent(&self.met))?;
        writeln!(f, "items never found: {}", absent(&self.found))
    }
}
