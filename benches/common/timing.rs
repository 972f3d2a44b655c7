//! Times rivals in turns, so that a noisy machine slows them all alike.

use std::time::{Duration, Instant};

/// The median milliseconds that `run(index)` takes, for each index below `rivals`. `before` runs
/// ahead of every timed call, off the clock.
pub fn medians(rivals: usize, mut before: impl FnMut(), mut run: impl FnMut(usize)) -> Vec<f64> {
    const ROUNDS: usize = 9;
    const TURN: Duration = Duration::from_millis(25);
    let mut samples = vec![Vec::new(); rivals];
    for _ in 0..ROUNDS {
        for (index, samples) in samples.iter_mut().enumerate() {
            // The first call only undoes what the last rival did to the caches.
            run(index);
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                before();
                let start = Instant::now();
                run(index);
                samples.push(start.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    samples.iter_mut().map(|samples| percentile(samples, 50)).collect()
}

/// The sample that `percent` of them do not exceed.
pub fn percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

/// Whether the command line names no benchmark, or one of its words is `name`.
pub fn selected(name: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| word == name)
}
