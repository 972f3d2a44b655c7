//! A place in a replay. Only the step at that place is held unpacked.

use super::Replay;
use super::packing::Unpacker;
use super::reader::restore_step;
use crate::game::{Event, Observation};

/// Goes through what a replay shows, without the rules.
pub struct Playhead {
    replay: Replay,
    unpacker: Unpacker,
    position: usize,
    /// Empty only while a step is being read, which reuses its grid.
    seen: Option<Observation>,
    events: Vec<Event>,
}

impl Playhead {
    /// At the start of `replay`.
    pub fn new(replay: Replay) -> Self {
        let mut playhead =
            Self { replay, unpacker: Unpacker::new(), position: 0, seen: None, events: Vec::new() };
        playhead.read(0);
        playhead
    }

    /// The replay that it is in.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many actions lie behind it.
    pub fn position(&self) -> usize {
        self.position
    }

    /// What the player knew after those.
    pub fn seen(&self) -> &Observation {
        self.seen.as_ref().expect("a step has been read")
    }

    /// What came of the last of them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Moves on by one action, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        let more = self.position < self.replay.actions();
        if more {
            self.read(self.position + 1);
        }
        more
    }

    /// Moves to `position`, or to the end if that is nearer. It gets there from the start of a
    /// section, and shows `passing` the events of each action on the way.
    pub fn seek(&mut self, position: usize, mut passing: impl FnMut(&[Event])) {
        let position = position.min(self.replay.actions());
        let start = self.replay.steps[..=position].iter().rposition(|step| step.starts_section);
        for index in start.unwrap_or(0)..=position {
            self.read(index);
            passing(&self.events);
        }
    }

    fn read(&mut self, index: usize) {
        let (step, content) = (&self.replay.steps[index], &self.replay.last.content);
        let before = self.seen.take().filter(|_| !step.starts_section);
        let read = self.unpacker.unpack(step).and_then(|json| restore_step(content, json, before));
        let (seen, events) = read.expect("opening a replay has read each of its steps");
        (self.position, self.seen, self.events) = (index, Some(seen), events);
    }
}
