//! Times contenders in turns, so that a noisy machine slows them all alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::args::Args;
use crate::bitmap::Bitmap;
use crate::contender::{Contender, Role};
use crate::timing::percentile;
use crate::workloads::scene::Scene;

/// After each of the first rounds, peers' settings this many times slower than the best are dropped.
const CUTS: [f64; 3] = [3.0, 2.0, 1.5];

/// One contender's median.
pub struct Time {
    pub role: Role,
    pub setting: String,
    pub ms: f64,
    /// Whether it was too slow to be timed in every round.
    pub dropped: bool,
}

/// A row's times, from the fastest to the slowest.
pub struct Times(Vec<Time>);

impl Times {
    pub fn of(&self, role: Role) -> Option<f64> {
        self.0.iter().find(|time| time.role == role).map(|time| time.ms)
    }

    pub fn peers(&self) -> impl Iterator<Item = (&'static str, &Time)> {
        self.0.iter().filter_map(|time| match time.role {
            Role::Peer(library) => Some((library, time)),
            _ => None,
        })
    }
}

struct Runner {
    contender: Contender,
    /// Each counts its own frames, so that it sees a moving scene move as a game's would.
    frames: u32,
    samples: Vec<f64>,
    dropped: bool,
}

pub fn run(scene: &mut Scene, all: Vec<Contender>, frame: &mut Bitmap, args: &Args) -> Times {
    let (rounds, turn) = if args.quick { (4, 6) } else { (10, 12) };
    let mut ballast = vec![0_u8; if args.cold { 256 << 20 } else { 0 }];
    let enter = |contender| Runner { contender, frames: 0, samples: Vec::new(), dropped: false };
    let mut runners: Vec<Runner> = all.into_iter().map(enter).collect();
    for round in 0..rounds {
        for runner in runners.iter_mut().filter(|runner| !runner.dropped) {
            // The first look is short, because most of the peers' settings do not outlast it.
            let length = Duration::from_millis(if round == 0 { 2 } else { turn });
            runner.take_turn(scene, frame, length, &mut ballast);
        }
        if let Some(&factor) = CUTS.get(round) {
            drop_slow_peers(&mut runners, factor);
        }
    }
    let mut times: Vec<Time> = runners.into_iter().map(Runner::time).collect();
    times.sort_by(|a, b| a.ms.total_cmp(&b.ms));
    Times(times)
}

/// Judges each by its best frame, so that one disturbed turn does not put it out.
fn drop_slow_peers(runners: &mut [Runner], factor: f64) {
    let is_peer = |runner: &&mut Runner| runner.contender.peer().is_some();
    let best = |runner: &mut Runner| percentile(&mut runner.samples, 0);
    let fastest = runners.iter_mut().filter(is_peer).map(best).fold(f64::INFINITY, f64::min);
    for runner in runners.iter_mut().filter(is_peer) {
        runner.dropped |= best(runner) > factor * fastest;
    }
}

impl Runner {
    fn take_turn(
        &mut self,
        scene: &mut Scene,
        frame: &mut Bitmap,
        length: Duration,
        ballast: &mut [u8],
    ) {
        // The first frame only undoes what the last contender did to the caches.
        self.next_frame(scene, frame, &mut []);
        let start = Instant::now();
        loop {
            let ms = self.next_frame(scene, frame, ballast);
            self.samples.push(ms);
            if start.elapsed() >= length {
                break;
            }
        }
    }

    /// Milliseconds to draw the next frame, after `ballast` has passed through the caches.
    fn next_frame(&mut self, scene: &mut Scene, frame: &mut Bitmap, ballast: &mut [u8]) -> f64 {
        self.frames += 1;
        scene.go_to(self.frames);
        self.contender.paint_video(scene);
        black_box(ballast).iter_mut().for_each(|byte| *byte ^= 1);
        let start = Instant::now();
        self.contender.draw(scene, frame).expect("it drew this scene for the check");
        start.elapsed().as_secs_f64() * 1e3
    }

    fn time(mut self) -> Time {
        let Contender { role, setting, .. } = self.contender;
        Time { role, setting, ms: percentile(&mut self.samples, 50), dropped: self.dropped }
    }
}
