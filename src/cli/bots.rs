//! `deepwick bot`: many runs on all cores.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::bot::{self, Outcome, PlayStyle, Report};
use crate::content::Content;
use crate::fault::Fault;
use crate::store::Recorder;

/// Runs are played this many at a time, so that lines come in order and memory stays bounded.
const BATCH: u64 = 128;

pub(super) fn run(
    content: &Arc<Content>,
    style: PlayStyle,
    seeds: Range<u64>,
    json: bool,
) -> io::Result<()> {
    let progress = ProgressBar::new(seeds.end - seeds.start);
    let (mut report, mut out) = (Report::new(content), io::stdout());
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch: Vec<u64> = (first..first.saturating_add(BATCH).min(seeds.end)).collect();
        let play = |seed| {
            let outcome = bot::play(content, style, seed, |_, _| {});
            progress.inc(1);
            outcome
        };
        let outcomes: Vec<Outcome> = batch.into_par_iter().with_max_len(1).map(play).collect();
        for outcome in &outcomes {
            report.add(outcome);
            if json {
                let line = serde_json::to_string(outcome)?;
                progress.suspend(|| writeln!(out, "{line}"))?;
            }
        }
    }
    progress.finish_and_clear();
    if json { Ok(()) } else { write!(out, "{report}") }
}

pub(super) fn record(
    content: &Arc<Content>,
    style: PlayStyle,
    seed: u64,
    path: &Path,
) -> Result<(), Fault> {
    let mut recorder = Recorder::new(content, seed);
    bot::play(content, style, seed, |action, game| recorder.record(action, game));
    recorder.write(path)
}
