//! The renderer: the only code that writes pixels.
//!
//! A list arrives sorted into bands of 32 rows, and goes through three stages:
//!
//! 1. `history` hashes the commands over each cell of the screen, and `damage` collects the cells
//!    whose hash has changed.
//! 2. `cache` finds the texels of each stamp: in its image, in a prepared copy, or nowhere yet.
//! 3. `paint` paints each band while it is in the processor's cache, with `sample` for the stamps
//!    that have no texels yet. `threads` shares the bands out, if that is quicker.

mod cache;
mod damage;
mod history;
mod options;
mod paint;
mod sample;
mod threads;
mod vector;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::clock::Stopwatch;
use super::list::command::{Area, BAND_HEIGHT, Bin};
use super::target::Format;
use super::{Contents, DrawList, Rect, Target};
use cache::{Cache, Source};
pub use damage::Damage;
pub(super) use history::Fingerprint;
use history::History;
pub use options::{Options, SimdLevel};
use paint::{Band, FrameInputs, Rows, Traffic, Worker};
use threads::ThreadChooser;
pub(super) use vector::dispatch_blending;

/// About how many pixels stay in a processor's last-level cache from one frame to the next.
const CACHED_PIXELS: usize = 4_000_000;

/// Turns [`DrawList`]s into pixels. Keep it from frame to frame: it remembers the last few frames,
/// and the sprites that it has prepared.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Frame, Rect, Renderer, ivec2};
///
/// let mut frame = Frame::new(ivec2(640, 480));
/// let mut list = DrawList::new(frame.size());
/// let mut renderer = Renderer::new();
/// renderer.render(&list, frame.target());
///
/// list.fill(Rect::new(40, 40, 8, 8), Color::WHITE);
/// let damage = renderer.render(&list, frame.target());
/// assert_eq!(damage.rects(), [Rect::new(32, 32, 32, 32)]);
/// ```
#[derive(Default)]
pub struct Renderer {
    options: Options,
    history: History,
    damage: Damage,
    cache: Cache,
    /// Empty between frames. It is kept for its memory.
    sources: Vec<Source<'static>>,
    workers: Vec<Worker>,
    threads: ThreadChooser,
    timings: Timings,
}

/// How long each stage of a frame took. On wasm32, which has no clock, all are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timings {
    /// Finding what changed.
    pub damage: Duration,
    /// Preparing sprites.
    pub prepare: Duration,
    /// Giving each band the texels of its sprites. The list has sorted the commands already.
    pub bin: Duration,
    /// Writing pixels.
    pub paint: Duration,
}

impl Renderer {
    /// A renderer with the default [`Options`].
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer with other options.
    pub fn with_options(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Draws `list` into `target`, and says which pixels it wrote.
    pub fn render(&mut self, list: &DrawList, mut target: Target) -> &Damage {
        let Self { options, history, damage, cache, sources, workers, threads, timings } = self;
        let mut stopwatch = Stopwatch::start();
        history.find_damage(list, &mut target, damage);
        *timings = Timings { damage: stopwatch.lap(), ..Timings::default() };
        if damage.is_empty() {
            return damage;
        }
        cache.prepare(list, options);
        timings.prepare = stopwatch.lap();
        let mut found = reuse(std::mem::take(sources));
        found.extend(cache.sources(list));
        timings.bin = stopwatch.lap();

        let useful = (damage.pixels() / options.pixels_per_thread.max(1)).min(options.threads);
        let count = threads.choose(useful);
        if workers.len() < count {
            workers.resize_with(count, Worker::default);
        }
        let inputs = FrameInputs {
            list,
            sources: &found,
            options,
            format: target.format,
            clear: target.contents != Contents::Backdrop,
        };
        paint(inputs, damage, target, &mut workers[..count]);
        timings.paint = stopwatch.lap();
        threads.record(timings.paint, list.age, || work(list, damage));
        *sources = reuse(found);
        damage
    }

    /// What the last frame repainted.
    pub fn damage(&self) -> &Damage {
        &self.damage
    }

    /// How long the last frame took.
    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// The memory that prepared sprites take, which is at most [`Options::cache_bytes`].
    pub fn cache_bytes(&self) -> usize {
        self.cache.bytes()
    }
}

/// Has `workers` take the bands of `target` in turn.
fn paint(inputs: FrameInputs, damage: &Damage, target: Target, workers: &mut [Worker]) {
    let Target { pixels, size, stride, .. } = target;
    let (empty, cached) = (Bin::default(), damage.pixels() <= CACHED_PIXELS);
    let bands = pixels.chunks_mut(stride * BAND_HEIGHT).enumerate().map(|(index, pixels)| {
        let top = (index * BAND_HEIGHT) as i32;
        let area = Area::of(Rect::new(0, 0, size.x, (size.y - top).min(BAND_HEIGHT as i32)));
        let bin = inputs.list.bins.get(index).unwrap_or(&empty);
        let traffic = if cached {
            Traffic::Cached
        } else if bin.pixels == area.pixels() && inputs.format != Format::Argb {
            Traffic::Streamed
        } else {
            Traffic::Prefetched
        };
        Band {
            rows: Rows { pixels, stride, top, traffic },
            area,
            bin,
            strips: damage.strips_in(index),
        }
    });
    let bands = Mutex::new(bands);
    let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
    threads::in_parallel(workers, &|worker| {
        while let Some(band) = next_band() {
            worker.paint(inputs, band);
        }
    });
}

/// About how much painting a frame takes, in pixels.
fn work(list: &DrawList, damage: &Damage) -> f64 {
    let listed: usize = list.bins.iter().map(|bin| bin.pixels + 100 * bin.commands.len()).sum();
    let repainted = damage.pixels() as f64;
    repainted * (1.0 + listed as f64 / f64::from(list.size.element_product().max(1)))
}

/// An empty vector in the memory of another, whose items may borrow for a different time.
fn reuse<A, B>(mut old: Vec<A>) -> Vec<B> {
    old.clear();
    old.into_iter().filter_map(|_| None).collect()
}

impl Clone for Renderer {
    /// A renderer with the same options, which has drawn nothing yet.
    fn clone(&self) -> Self {
        Self::with_options(self.options)
    }
}

impl From<Options> for Renderer {
    fn from(options: Options) -> Self {
        Self::with_options(options)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("options", &self.options).finish_non_exhaustive()
    }
}
