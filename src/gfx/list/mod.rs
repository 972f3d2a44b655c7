//! The draw list: a frame described in order, clipped and sorted into bands, with no pixel written.

pub(super) mod command;
mod ellipse;
mod grid;
mod line;
mod nine_slice;
mod polygon;
mod pose;
mod shape;
mod sprites;
pub(super) mod stamp;
mod transform;

use glam::IVec2;

use super::clock::Stopwatch;
use super::{Color, Rect, Target};
use command::{Area, BAND_HEIGHT, Bin, Command, Gradient, Op};
pub use nine_slice::NineSlice;
pub use pose::Pose;
use shape::Shapes;
use stamp::{Stamp, StampIndex};
use transform::Transform;

/// Everything in one frame, from back to front. Keep one list and [`reset`](Self::reset) it for
/// each frame: it then allocates nothing.
///
/// Any coordinate and any size is allowed. What falls outside is dropped as it is added.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Rect, ivec2};
///
/// let mut list = DrawList::new(ivec2(640, 480));
/// list.clipped(Rect::new(0, 0, 100, 100), |list| {
///     list.fill(Rect::new(50, 50, 100, 100), Color::WHITE);
///     list.fill(Rect::new(200, 0, 100, 100), Color::WHITE);
/// });
/// assert_eq!(list.len(), 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    pub(super) size: IVec2,
    /// In pixels of the target, and within it.
    clip: Rect,
    transform: Option<Transform>,
    len: usize,
    /// Started when the list was reset.
    pub(super) age: Stopwatch,
    /// One for each band, and perhaps more from a taller picture.
    pub(super) bins: Vec<Bin>,
    pub(super) stamps: Vec<Stamp>,
    stamp_index: StampIndex,
    pub(super) gradients: Vec<Gradient>,
    pub(super) shapes: Shapes,
    /// Scratch space for one row of a grid.
    row: Vec<Command>,
}

impl DrawList {
    /// An empty list for a picture of `size`.
    pub fn new(size: IVec2) -> Self {
        let mut list = Self::default();
        list.reset(size);
        list
    }

    /// Empties the list for a new picture of `size`, and keeps its memory.
    pub fn reset(&mut self, size: IVec2) {
        self.size = size.clamp(IVec2::ZERO, IVec2::splat(Target::MAX_SIDE));
        (self.clip, self.transform, self.len) = (Rect::sized(self.size), None, 0);
        let bands = (self.size.y as usize).div_ceil(BAND_HEIGHT).max(self.bins.len());
        self.bins.resize_with(bands, Bin::default);
        for bin in &mut self.bins {
            bin.commands.clear();
            bin.pixels = 0;
        }
        self.age = Stopwatch::start();
        self.stamps.clear();
        self.stamp_index.clear();
        self.gradients.clear();
        self.shapes.clear();
    }

    /// The whole picture, in the coordinates that are in use.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.to_caller(Rect::sized(self.size))
    }

    /// The rectangle outside which nothing is drawn at present, in the coordinates that are in use.
    #[inline]
    pub fn clip(&self) -> Rect {
        self.to_caller(self.clip)
    }

    /// How many operations the list holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Runs `draw` with everything that it adds confined to `clip`. Clips nest.
    pub fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = self.visible(self.to_pixels(clip)).unwrap_or_default();
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Fills a rectangle with a colour, which may be translucent.
    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.fill_pixels(self.to_pixels(rect), color);
    }

    /// Draws the border of `rect`, `thickness` pixels deep on the inside.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        let thickness = self.transform.unwrap_or_default().thickness(thickness);
        let parts = nine_slice::slices(self.to_pixels(rect), thickness);
        let row = |left: usize| Rect::between(parts[left].min(), parts[left + 2].max());
        for side in [row(0), parts[3], parts[5], row(6)] {
            self.fill_pixels(side, color);
        }
    }

    /// Multiplies what has been drawn in `rect` by light that varies smoothly between its
    /// `corners`: top left, top right, bottom left and bottom right. What is drawn later is above
    /// the light. A [`LightMap`](super::LightMap) lights a whole grid in this way.
    #[inline]
    pub fn light(&mut self, rect: Rect, corners: [Color; 4]) {
        let rect = self.to_pixels(rect);
        if let Some(area) = self.visible(rect)
            && corners != [Color::WHITE; 4]
        {
            let index = self.gradients.len() as u32;
            self.gradients.push(Gradient { rect, corners });
            self.add(area, area.min(), Command::new(Op::Light, index, Color::CLEAR, 0));
        }
    }

    #[inline]
    fn fill_pixels(&mut self, rect: Rect, color: Color) {
        if let Some((area, command)) = self.visible(rect).zip(Command::fill(color)) {
            self.add(area, area.min(), command);
        }
    }

    /// The part of `rect` that is within the clip. Both are in pixels of the target.
    #[inline(always)]
    fn visible(&self, rect: Rect) -> Option<Rect> {
        let cut = |start: i32, length: i32, clip_start: i32, clip_length: i32| {
            let end = (i64::from(start) + i64::from(length)).min((clip_start + clip_length).into());
            let start = start.max(clip_start);
            (start, end - i64::from(start))
        };
        let (x, w) = cut(rect.x, rect.w, self.clip.x, self.clip.w);
        let (y, h) = cut(rect.y, rect.h, self.clip.y, self.clip.h);
        (w > 0 && h > 0).then_some(Rect::new(x, y, w as i32, h as i32))
    }

    /// Whether all of `rect` is within the clip. That is quicker to find than what part of it is.
    #[inline(always)]
    fn holds(&self, rect: Rect) -> bool {
        // A start before the clip's, or a negative length, wraps round to a huge number.
        let end = |start: i32, length: i32, clip_start: i32| {
            u64::from(start.wrapping_sub(clip_start) as u32) + u64::from(length as u32)
        };
        end(rect.x, rect.w, self.clip.x) <= u64::from(self.clip.w as u32)
            && end(rect.y, rect.h, self.clip.y) <= u64::from(self.clip.h as u32)
    }

    /// Adds a command over `area`, which is visible, for something whose top left corner is on
    /// `origin`. The two must lie within [`Target::MAX_SIDE`] of each other.
    #[inline(always)]
    fn add(&mut self, area: Rect, origin: IVec2, command: Command) {
        const ROWS: u32 = BAND_HEIGHT as u32;
        self.len += 1;
        let (mut band, mut top) = (area.y as usize / BAND_HEIGHT, area.y as u32 % ROWS);
        let (mut end, mut origin_y) = (top + area.h as u32, origin.y - area.y + top as i32);
        let (left, right) = (area.x as u16, (area.x + area.w) as u16);
        loop {
            let bottom = end.min(ROWS);
            let bin = &mut self.bins[band];
            bin.pixels += (area.w as u32 * (bottom - top)) as usize;
            let area = Area { left, right, top: top as u8, bottom: bottom as u8 };
            bin.push(Command { area, origin: [origin.x as i16, origin_y as i16], ..command });
            if end <= ROWS {
                return;
            }
            (band, top, end, origin_y) = (band + 1, 0, end - ROWS, origin_y - ROWS as i32);
        }
    }

    /// Adds one more piece of an operation that has been counted.
    #[inline(always)]
    fn add_piece(&mut self, piece: Rect, origin: IVec2, command: Command) {
        self.add(piece, origin, command);
        self.len -= 1;
    }
}

/// Cuts a visible rectangle where it crosses from one band to the next.
#[inline(always)]
fn bands_of(area: Rect) -> impl Iterator<Item = Rect> {
    let (mut top, end) = (area.y, area.y + area.h);
    std::iter::from_fn(move || {
        let bottom = ((top | (BAND_HEIGHT as i32 - 1)) + 1).min(end);
        let y = std::mem::replace(&mut top, bottom);
        (y < end).then_some(Rect { y, h: bottom - y, ..area })
    })
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn a_bin_holds_in_order_the_pieces_that_lie_in_its_band() {
        let mut list = DrawList::new(ivec2(8, 70));
        for (y, height) in [(0, 32), (30, 3), (40, 99), (-5, 6)] {
            list.fill(Rect::new(0, y, 8, height), Color::WHITE);
        }
        let rows =
            |bin: &Bin| bin.commands.iter().map(|it| (it.area.top, it.area.bottom)).collect();
        let bins: Vec<Vec<(u8, u8)>> = list.bins.iter().map(rows).collect();
        assert_eq!(bins, [vec![(0, 32), (30, 32), (0, 1)], vec![(0, 1), (8, 32)], vec![(0, 6)]]);
        assert_eq!((list.len(), list.bins[2].pixels), (4, 48));
    }
}
