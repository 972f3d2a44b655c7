//! Reading a replay's steps, and refusing any that could not be shown.

use std::sync::Arc;

use super::Replay;
use super::packing::{MAX_UNPACKED, PackedStep, SECTION_STEPS, Unpacker, cost};
use crate::content::Content;
use crate::game::{Edition, Event, Observation, RecordedStep};
use crate::store::json_problem;

const MAX_FLOORS: usize = 100;

/// The words of a step's line.
pub(super) struct StepLine<'a> {
    pub action: &'a str,
    pub packed: PackedStep,
    /// The last word, and all that comes before it.
    pub seal: &'a str,
    pub sealed: &'a str,
}

impl<'a> StepLine<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let words = || {
            let (sealed, seal) = line.rsplit_once(' ')?;
            let (action, packed) = sealed.split_once(' ')?.1.rsplit_once(' ')?;
            Some(Self { action, packed: PackedStep::parse(packed)?, seal, sealed })
        };
        words().ok_or_else(|| "expected a turn, an action, what was seen and a checksum".into())
    }
}

/// What was seen after the step that unpacks to `json`, and its events. `before` is what the last
/// step of the same section led to.
pub(super) fn restore_step(
    content: &Arc<Content>,
    json: &[u8],
    before: Option<Observation>,
) -> Result<(Observation, Vec<Event>), String> {
    let step = content.with_names(|| serde_json::from_slice::<RecordedStep>(json));
    step.map_err(|error| json_problem(&error))?.restore(content, before)
}

/// Builds a [`Replay`] from its steps.
pub(super) struct Reader {
    content: Arc<Content>,
    unpacker: Unpacker,
    unpacked: usize,
    steps: Vec<PackedStep>,
    section_start: usize,
    floors: Vec<(usize, i32)>,
    last: Option<Observation>,
}

impl Reader {
    pub fn new(content: &Arc<Content>) -> Self {
        Self {
            content: Arc::clone(content),
            unpacker: Unpacker::new(),
            unpacked: 0,
            steps: Vec::new(),
            section_start: 0,
            floors: Vec::new(),
            last: None,
        }
    }

    /// Adds the next step, and returns what was seen after it and its events.
    pub fn add(&mut self, step: PackedStep) -> Result<(&Observation, Vec<Event>), String> {
        let index = self.steps.len();
        if step.starts_section {
            self.section_start = index;
        } else if index == 0 || index - self.section_start == SECTION_STEPS {
            return Err(format!("expected a section to start, with at most {SECTION_STEPS} steps"));
        }
        let json = self.unpacker.unpack(&step)?;
        let floor_before = self.last.as_ref().map(|last| (last.depth, last.cells.size()));
        let before = self.last.take().filter(|_| !step.starts_section);
        let (seen, events) = restore_step(&self.content, json, before)?;
        self.unpacked += cost(json.len(), &seen);
        if self.unpacked > MAX_UNPACKED {
            return Err(format!("too large; expected at most {} MiB unpacked", MAX_UNPACKED >> 20));
        }
        match floor_before.filter(|&(depth, _)| depth == seen.depth) {
            Some((_, size)) if size == seen.cells.size() => {}
            Some(_) => return Err("no run could have a floor that changes its size".into()),
            None if self.floors.len() < MAX_FLOORS => self.floors.push((index, seen.depth)),
            None => return Err(format!("too many floors; expected at most {MAX_FLOORS}")),
        }
        self.steps.push(step);
        Ok((self.last.insert(seen), events))
    }

    pub fn finish(self, edition: Edition) -> Result<Replay, &'static str> {
        let last = self.last.ok_or("it is empty; expected a line for the start of the run")?;
        Ok(Replay { edition, floors: self.floors, last, steps: self.steps })
    }
}
