//! The renderer: the only code that writes pixels.
//!
//! A frame goes through four stages:
//!
//! 1. `history` finds the commands that changed, and `damage` marks the screen cells under them.
//! 2. `cache` keeps each sprite at its final size, which `resample` makes.
//! 3. The commands are sorted into bins, one for each band of a few rows.
//! 4. `band` paints each band while it is in the processor's cache, on several threads if there is
//!    enough to do. `cover` drops what is hidden, `blit` picks a `kernel` for each fill and sprite,
//!    `span` runs it along the rows, and `gradient` applies light.

mod band;
mod blit;
mod cache;
mod cover;
mod damage;
mod gradient;
mod history;
mod kernel;
mod options;
mod resample;
mod span;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fearless_simd::dispatch;
use glam::IVec2;

use super::list::command::{DrawCommand, ScreenRect};
use super::target::TargetId;
use super::{Contents, DrawList, Rect, Target};
use band::{Band, FrameInputs, Worker};
use cache::Cache;
pub use damage::Damage;
use history::History;
pub use options::{Options, SimdLevel};

/// Sets of a band's rows are kept as the bits of a `u32`.
const MAX_BAND_HEIGHT: usize = 32;

/// About how many pixels stay in a processor's last-level cache from one frame to the next.
const CACHED_PIXELS: usize = 4_000_000;

/// Turns [`DrawList`]s into pixels. Keep one for each target: it remembers the last frame, and
/// the sprites that it has prepared.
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
    /// The target that `history` describes.
    last_target: Option<TargetId>,
    damage: Damage,
    cache: Cache,
    /// For each band, the indices of the commands that touch it.
    bins: Vec<Vec<Range<u32>>>,
    workers: Vec<Worker>,
    timings: Timings,
}

/// How long each stage of a frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    /// Finding what changed.
    pub damage: Duration,
    /// Preparing sprites.
    pub prepare: Duration,
    /// Sorting commands into bands.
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
    pub fn render(&mut self, list: &DrawList, target: Target) -> &Damage {
        let mut clock = Instant::now();
        let mut lap = || std::mem::replace(&mut clock, Instant::now()).elapsed();
        self.find_damage(list, &target);
        self.timings = Timings { damage: lap(), ..Timings::default() };
        if !self.damage.is_empty() {
            self.cache.prepare(&list.sprites, self.options.cache_bytes);
            self.timings.prepare = lap();
            let band_height = self.options.band_height.min(MAX_BAND_HEIGHT).next_power_of_two();
            self.bin(&list.commands, target.size, band_height);
            self.timings.bin = lap();
            self.paint(list, target, band_height);
            self.timings.paint = lap();
        }
        &self.damage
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

    fn find_damage(&mut self, list: &DrawList, target: &Target) {
        let tracked = (target.contents == Contents::LastFrame).then(|| target.id());
        let known = std::mem::replace(&mut self.last_target, tracked)
            .is_some_and(|last| Some(last) == tracked);
        self.damage.begin(target.size, !known);
        if known {
            self.history.compare(&list.commands, |area| self.damage.mark(area));
        }
        self.damage.finish();
        if tracked.is_some() {
            self.history.record(&list.commands);
        }
    }

    fn bin(&mut self, commands: &[DrawCommand], size: IVec2, band_height: usize) {
        self.bins.resize_with((size.y as usize).div_ceil(band_height), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        let shift = band_height.ilog2();
        let bands =
            |command: &DrawCommand| (command.area.top >> shift, (command.area.bottom - 1) >> shift);
        // Grids and text come a row at a time, so neighbours in the list share their bands.
        let mut start = 0;
        for group in commands.chunk_by(|a, b| bands(a) == bands(b)) {
            let ((first, last), end) = (bands(&group[0]), start + group.len() as u32);
            let touched = self.bins.iter_mut().take(usize::from(last) + 1).skip(first.into());
            touched.for_each(|bin| bin.push(start..end));
            start = end;
        }
    }

    fn paint(&mut self, list: &DrawList, target: Target, band_height: usize) {
        let Target { pixels, size, stride, contents, .. } = target;
        let Self { options, damage, cache, bins, workers, .. } = self;
        let inputs = FrameInputs {
            list,
            cache,
            clear: contents != Contents::Backdrop,
            exceeds_cpu_cache: damage.pixels() > CACHED_PIXELS,
        };
        let bands = pixels.chunks_mut(stride * band_height).zip(&*bins).enumerate();
        let bands = Mutex::new(bands.map(|(index, (pixels, commands))| {
            let top = index * band_height;
            let rect = Rect::new(0, top as i32, size.x, band_height as i32);
            let area = ScreenRect::of(rect.intersect(Rect::sized(size)));
            Band { pixels, stride, area, commands, strips: damage.strips_at(top) }
        }));
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();

        let wanted = (damage.pixels() / options.pixels_per_thread.max(1)).min(options.threads);
        let threads = if wanted > 1 { wanted.min(rayon::current_num_threads()) } else { 1 };
        if workers.len() < threads {
            workers.resize_with(threads, Worker::default);
        }
        in_parallel(&mut workers[..threads], &|worker| {
            while let Some(band) = next_band() {
                paint_band(options.simd, worker, inputs, band);
            }
        });
    }
}

/// The one place where the instruction set is chosen.
fn paint_band(level: SimdLevel, worker: &mut Worker, inputs: FrameInputs, band: Band) {
    dispatch!(level.0, simd => worker.paint(simd, inputs, band));
}

fn in_parallel(workers: &mut [Worker], work: &(impl Fn(&mut Worker) + Sync)) {
    if let [worker] = workers {
        work(worker);
    } else {
        let (some, others) = workers.split_at_mut(workers.len() / 2);
        rayon::join(|| in_parallel(some, work), || in_parallel(others, work));
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("options", &self.options).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, ivec2};

    #[test]
    fn a_bin_lists_in_order_the_commands_that_touch_its_band() {
        let mut list = DrawList::new(ivec2(8, 40));
        for (y, height) in [(0, 8), (2, 3), (7, 2), (16, 24), (0, 1)] {
            list.fill(Rect::new(0, y, 8, height), Color::WHITE);
        }
        // The target is shorter than the list.
        let mut renderer = Renderer::new();
        renderer.bin(&list.commands, ivec2(8, 20), 8);
        let indices = |bin: Vec<Range<u32>>| bin.into_iter().flatten().collect();
        let bins: Vec<Vec<u32>> = renderer.bins.into_iter().map(indices).collect();
        assert_eq!(bins, [vec![0, 1, 2, 4], vec![2], vec![3]]);
    }
}
