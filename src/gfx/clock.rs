//! Times the stages of a frame, where there is a clock.

use std::time::{Duration, Instant};

/// On the web, asking for the time panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    /// The time since the start or the last lap.
    pub fn lap(&mut self) -> Duration {
        let last = std::mem::replace(self, Self::start());
        self.0.zip(last.0).map_or(Duration::ZERO, |(now, last)| now - last)
    }
}
