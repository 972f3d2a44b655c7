//! Shares a frame out among threads, for as long as that is quicker than painting it alone.
//!
//! Whether it is depends on things that no program can ask about: a woken thread may be put on the
//! caller's own core, or on one that another program or virtual machine is using. So both ways are
//! timed. Sharing can also slow the building of the next list, whose memory is then in another
//! core's cache, so the time since the list was reset counts too.

use std::time::Duration;

use crate::gfx::clock::Stopwatch;

/// Picks the number of threads for each frame.
#[derive(Default)]
pub(super) struct ThreadChooser {
    alone: Way,
    together: Way,
    /// When the last list was reset.
    last_list: Stopwatch,
    /// How many frames have been large enough to share.
    frames: u32,
    /// Whether this frame is shared, if there was a choice.
    shared: Option<bool>,
}

impl ThreadChooser {
    /// Sharing keeps another core busy, so it has to win clearly.
    const GAIN: f64 = 0.85;
    /// Once in this many frames, the slower way is tried again for a few.
    const RETRY_EVERY: u32 = 256;

    /// How many threads to use, where up to `useful` would have enough to do.
    pub fn choose(&mut self, useful: usize) -> usize {
        let most = if useful > 1 { useful.min(rayon::current_num_threads()) } else { 1 };
        self.shared = (most > 1).then(|| self.should_share());
        if self.shared == Some(true) { most } else { 1 }
    }

    /// Takes note of how long the frame took to paint, and of the age of its list. `work` gives its size.
    pub fn record(&mut self, paint: Duration, mut list: Stopwatch, work: impl FnOnce() -> f64) {
        let is_new = std::mem::replace(&mut self.last_list, list) != list;
        if self.shared.is_some() {
            self.note(paint, if is_new { list.lap() } else { paint }, work());
        }
    }

    fn note(&mut self, paint: Duration, whole: Duration, work: f64) {
        let way = if self.shared == Some(true) { &mut self.together } else { &mut self.alone };
        way.paint.push(paint.as_secs_f64() / work);
        way.whole.push(whole.as_secs_f64() / work);
        self.frames = self.frames.wrapping_add(1);
    }

    fn should_share(&self) -> bool {
        // A way that has not been tried costs nothing, so each is tried at the start.
        let Self { alone, together, .. } = self;
        let wins = together.paint.median() <= Self::GAIN * alone.paint.median()
            && together.whole.median() <= alone.whole.median();
        let retrying = !self.frames % Self::RETRY_EVERY < RecentCosts::KEPT as u32;
        wins != retrying
    }
}

/// What painting alone, or together, has cost.
#[derive(Default)]
struct Way {
    paint: RecentCosts,
    /// With the building of the list.
    whole: RecentCosts,
}

/// The seconds for each unit of work in the last few frames.
#[derive(Default)]
struct RecentCosts([f64; Self::KEPT]);

impl RecentCosts {
    const KEPT: usize = 3;

    fn push(&mut self, cost: f64) {
        self.0.rotate_right(1);
        self.0[0] = cost;
    }

    fn median(&self) -> f64 {
        let [a, b, c] = self.0;
        a.max(b).min(a.min(b).max(c))
    }
}

/// Runs `work` on each of `workers`: on the first in this thread, and on the others in rayon's.
pub(super) fn in_parallel<W: Send>(workers: &mut [W], work: &(impl Fn(&mut W) + Sync)) {
    match workers {
        [] => {}
        [only] => work(only),
        // From outside a pool, `join` would send both halves into it and leave this thread asleep.
        [first, others @ ..] if rayon::current_thread_index().is_none() => {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| in_parallel(others, work));
                work(first);
            });
        }
        _ => {
            let (some, others) = workers.split_at_mut(workers.len() / 2);
            rayon::join(|| in_parallel(some, work), || in_parallel(others, work));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean time of 1,000 frames that take 100 alone. Shared, they take `paint` and `later`.
    fn mean_time(chooser: &mut ThreadChooser, paint: u64, later: u64) -> u64 {
        let frame = |_| {
            chooser.shared = Some(chooser.should_share());
            let times =
                if chooser.shared == Some(true) { [paint, paint + later] } else { [100; 2] };
            let [paint, whole] = times.map(Duration::from_micros);
            chooser.note(paint, whole, 1.0);
            times[1]
        };
        (0..1000).map(frame).sum::<u64>() / 1000
    }

    #[test]
    fn the_quicker_way_is_kept_and_a_change_is_noticed() {
        let mut chooser = ThreadChooser::default();
        assert!(mean_time(&mut chooser, 55, 0) <= 56);
        assert!(mean_time(&mut chooser, 195, 0) <= 102);
        assert!(mean_time(&mut chooser, 55, 0) <= 70);
        assert!(mean_time(&mut chooser, 55, 140) <= 102);
    }
}
