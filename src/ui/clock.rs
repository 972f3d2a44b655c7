//! Time, as animations see it, and when the next frame is due.

use std::cell::Cell;
use std::time::Duration;

use crate::gfx::{Animation, Sprite};

/// Idle animation stops this long after the last input, so that the process can sleep.
const AWAKE: Duration = Duration::from_secs(2);

/// The time of one frame. Whatever moves asks it, and so tells it when to wake.
pub(crate) struct Clock {
    now: Duration,
    last_input: Duration,
    wake: Cell<Option<Duration>>,
}

impl Clock {
    /// Every animation has ended by this long after the last input.
    pub const SETTLED: Duration = AWAKE;

    pub fn new(now: Duration, last_input: Duration) -> Self {
        Self { now, last_input, wake: Cell::new(None) }
    }

    /// The sprite of a looping animation. At rest it is the first.
    pub fn frame<'a>(&self, animation: &'a Animation) -> &'a Sprite {
        let rest = self.last_input + AWAKE;
        if self.now >= rest {
            return animation.frame(Duration::ZERO);
        }
        if let Some(change) = animation.next_change(self.now) {
            self.wake_by(change.min(rest));
        }
        animation.frame(self.now)
    }

    /// How far along, from 0 to 1, is a movement that starts with the program.
    pub fn opening(&self) -> f32 {
        const STEP: Duration = Duration::from_millis(16);
        if self.now < AWAKE {
            self.wake_by((self.now + STEP).min(AWAKE));
        }
        self.now.div_duration_f32(AWAKE).min(1.0)
    }

    /// When the picture next changes by itself.
    pub fn wake(&self) -> Option<Duration> {
        self.wake.get()
    }

    fn wake_by(&self, time: Duration) {
        self.wake.set(Some(self.wake.get().map_or(time, |wake| wake.min(time))));
    }
}
