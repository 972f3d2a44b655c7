//! Time, as animations see it, and when the next frame is due.

use std::cell::Cell;
use std::time::Duration;

use crate::gfx::{Animation, Sprite};

/// Idle animation stops this long after the last input, so that the process can sleep.
const IDLE_AFTER: Duration = Duration::from_secs(2);
/// The time between frames while something moves.
const FRAME: Duration = Duration::from_millis(16);

/// The time of one frame. It notes what each animation asks for, and so knows when to draw next.
pub struct Clock {
    now: Duration,
    /// When idle animation stops.
    rest: Duration,
    /// Whether every movement is over as soon as it begins.
    reduced_motion: bool,
    wake: Cell<Option<Duration>>,
}

impl Clock {
    /// Every animation has ended by this long after the last input.
    pub const SETTLED: Duration = IDLE_AFTER;

    pub fn new(now: Duration, last_input: Duration, reduced_motion: bool) -> Self {
        let rest = if reduced_motion { Duration::ZERO } else { last_input + IDLE_AFTER };
        Self { now, rest, reduced_motion, wake: Cell::new(None) }
    }

    /// The sprite of a looping animation. At rest it is the first.
    pub fn frame<'a>(&self, animation: &'a Animation) -> &'a Sprite {
        if self.now >= self.rest {
            return animation.frame(Duration::ZERO);
        }
        if let Some(change) = animation.next_change(self.now) {
            self.wake_by(change.min(self.rest));
        }
        animation.frame(self.now)
    }

    /// How far along, from 0 to 1, is a movement of `length` that begins at `start`. It is a frame
    /// ahead, so that the first picture after a key already answers it.
    pub fn progress(&self, start: Duration, length: Duration) -> f32 {
        let done = (self.now + FRAME).saturating_sub(start).div_duration_f32(length);
        if self.reduced_motion || done >= 1.0 {
            return 1.0;
        }
        self.wake_in(FRAME);
        done
    }

    /// For what flickers until idle animation stops: the time in seconds, and a strength from
    /// 1 to 0 that fades as rest comes. `None` at rest.
    pub fn flicker(&self) -> Option<(f32, f32)> {
        let left = self.rest.checked_sub(self.now).filter(|left| !left.is_zero())?;
        self.wake_in((2 * FRAME).min(left));
        // Whole hours are dropped, so that the number keeps its precision.
        Some(((self.now.as_secs_f64() % 3600.0) as f32, (left.as_secs_f32() * 2.0).min(1.0)))
    }

    /// Asks for another frame.
    pub fn wake_in(&self, delay: Duration) {
        self.wake_by(self.now + delay);
    }

    /// Asks for a frame soon, to check on a background write, whose thread cannot wake the window.
    pub fn poll_soon(&self) {
        self.wake_in(Duration::from_millis(250));
    }

    /// When the picture next changes by itself.
    pub fn wake(&self) -> Option<Duration> {
        self.wake.get()
    }

    fn wake_by(&self, time: Duration) {
        self.wake.set(Some(self.wake.get().map_or(time, |wake| wake.min(time))));
    }
}

/// Fast at first, and slowing to a stop.
pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress) * (1.0 - progress) * (1.0 - progress)
}
