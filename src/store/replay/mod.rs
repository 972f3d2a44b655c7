//! Replays. Format 2 has a step for the start and for each action, and a step holds what was seen,
//! so showing it needs no rules. `docs/files.md` gives the format.

mod lines;
mod packing;
mod playhead;
mod reader;
mod recorder;
mod verify;

use std::path::Path;
use std::sync::Arc;

use serde::de::IgnoredAny;

use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::game::{Edition, Observation};
use lines::{Heading, Lines};
use packing::PackedStep;
pub use playhead::Playhead;
use reader::{Reader, StepLine};
pub(super) use recorder::Bookmark;
pub use recorder::Recorder;

const VERSION: u32 = 2;
/// What the first step has in place of an action.
const START: &str = "start";

/// A recorded run, every step of which has been found fit to show. A [`Playhead`] goes through it.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The rules that it was made under.
    pub edition: Edition,
    /// For each floor, the number of actions that came before it, and its depth.
    pub floors: Vec<(usize, i32)>,
    /// What was seen after the last action.
    pub last: Observation,
    steps: Vec<PackedStep>,
}

/// A replay that has been read.
#[derive(Clone, Debug)]
pub enum OpenedReplay {
    /// It can be watched.
    Playable(Box<Replay>),
    /// It is of format 1.
    Old(OldReplay),
}

/// A replay that holds only actions, which would lead to another run here.
#[derive(Clone, Debug)]
pub struct OldReplay {
    /// The rules that it was made under.
    pub edition: Edition,
    /// The seed of its run.
    pub seed: u64,
    /// Each action's turn and the action, as they were written.
    pub actions: Vec<String>,
}

impl Replay {
    /// The words with which every replay starts.
    pub const SIGNATURE: &str = "deepwick replay ";

    /// Reads one of any rules, whatever an editor has done to its line endings and its spacing.
    pub fn open(content: &Arc<Content>, path: &Path) -> Result<OpenedReplay, Fault> {
        let text = files::read_text(path)?;
        let mut lines = Lines::new(path, &text);
        let format = lines.format()?;
        let Heading::<IgnoredAny> { edition, seed, .. } = lines.heading()?;
        // The closing line shows any damage, before anything is unpacked.
        let mut ahead = lines.clone();
        while ahead.step()?.is_some() {}
        Ok(match format {
            1 => OpenedReplay::Old(OldReplay { edition, seed, actions: old_actions(lines)? }),
            _ => OpenedReplay::Playable(Box::new(Self::read(content, edition, lines)?)),
        })
    }

    /// How many actions it has.
    pub fn actions(&self) -> usize {
        self.steps.len() - 1
    }

    fn read(content: &Arc<Content>, edition: Edition, mut lines: Lines) -> Result<Self, Fault> {
        let mut reader = Reader::new(content);
        while let Some(line) = lines.step()? {
            if let Err(problem) = StepLine::parse(line).and_then(|line| reader.add(line.packed)) {
                let fault = lines.fault(problem);
                return Err(match edition == Edition::of(content) {
                    true => fault,
                    false => fault.and(format!("it was made by {}", edition.release())),
                });
            }
        }
        reader.finish(edition).map_err(|problem| lines.fault(problem))
    }
}

/// The lines of format 1 without their checksums.
fn old_actions(mut lines: Lines) -> Result<Vec<String>, Fault> {
    let mut actions = Vec::new();
    while let Some(line) = lines.step()? {
        let words = line.rsplit_once(' ');
        actions
            .push(words.ok_or_else(|| lines.fault("expected an action and a checksum"))?.0.into());
    }
    Ok(actions)
}
