//! The changed part of a frame, in whole screen cells.

use std::ops::Range;

use glam::IVec2;

use super::MAX_BAND_HEIGHT;
use crate::gfx::Rect;
use crate::gfx::list::command::ScreenRect;

/// The side of a cell. A band never crosses from one row of cells to the next.
const CELL: usize = MAX_BAND_HEIGHT;

/// The part of the target that a frame repainted. A window need show only this.
#[derive(Debug, Default)]
pub struct Damage {
    bounds: Rect,
    columns: usize,
    cells: Vec<bool>,
    /// Each unbroken line of marked cells, in reading order.
    strips: Vec<ScreenRect>,
    /// For each row of cells, its part of `strips`.
    rows: Vec<Range<usize>>,
    /// The strips, each joined to one just above it that has the same columns.
    rects: Vec<Rect>,
    /// For each column of cells, the last rectangle that started in it.
    above: Vec<usize>,
}

impl Damage {
    /// Rectangles that do not overlap.
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// Whether no pixel was written.
    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    /// How many pixels the rectangles hold.
    pub fn pixels(&self) -> usize {
        self.rects.iter().map(|rect| rect.w as usize * rect.h as usize).sum()
    }

    /// The damaged strips, left to right, in the row of cells that holds the pixel row `y`.
    #[inline(always)]
    pub(super) fn strips_at(&self, y: usize) -> &[ScreenRect] {
        &self.strips[self.rows[y / CELL].clone()]
    }

    /// Starts on a target of `size`, with every cell marked or none.
    pub(super) fn begin(&mut self, size: IVec2, marked: bool) {
        self.bounds = Rect::sized(size);
        self.columns = (size.x as usize).div_ceil(CELL).max(1);
        self.cells.clear();
        self.cells.resize(self.columns * (size.y as usize).div_ceil(CELL), marked);
    }

    /// Marks the cells under `area`, which may reach past the target.
    #[inline]
    pub(super) fn mark(&mut self, area: ScreenRect) {
        let Some(area) = area.intersect(ScreenRect::of(self.bounds)) else { return };
        let cells = |from: u16, to: u16| usize::from(from) / CELL..usize::from(to).div_ceil(CELL);
        for row in cells(area.top, area.bottom) {
            match &mut self.cells[row * self.columns..][cells(area.left, area.right)] {
                [only] => *only = true,
                [first, last] => (*first, *last) = (true, true),
                many => many.fill(true),
            }
        }
    }

    /// Turns the marks into strips and rectangles.
    pub(super) fn finish(&mut self) {
        let Self { bounds, columns, cells, strips, rows, rects, above } = self;
        strips.clear();
        rows.clear();
        rects.clear();
        above.clear();
        above.resize(*columns, usize::MAX);
        for (row, cells) in cells.chunks(*columns).enumerate() {
            let (first_strip, mut end) = (strips.len(), 0);
            while let Some(gap) = cells[end..].iter().position(|&marked| marked) {
                let start = end + gap;
                end = start + cells[start..].iter().take_while(|&&marked| marked).count();
                let [x, y, w, h] = [start, row, end - start, 1].map(|n| (n * CELL) as i32);
                let strip = Rect::new(x, y, w, h).intersect(*bounds);
                match rects.get_mut(above[start]) {
                    Some(rect) if rect.w == strip.w && rect.bottom() == strip.y => {
                        rect.h += strip.h
                    }
                    _ if strip.is_empty() => continue,
                    _ => {
                        above[start] = rects.len();
                        rects.push(strip);
                    }
                }
                strips.push(ScreenRect::of(strip));
            }
            rows.push(first_strip..strips.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    fn damage(marks: &[Rect]) -> Damage {
        let mut damage = Damage::default();
        damage.begin(ivec2(100, 70), false);
        marks.iter().for_each(|&rect| damage.mark(ScreenRect::of(rect)));
        damage.finish();
        damage
    }

    #[test]
    fn a_mark_grows_to_whole_cells_within_the_target() {
        assert_eq!(damage(&[Rect::new(31, 0, 2, 1)]).rects(), [Rect::new(0, 0, 64, 32)]);
        assert_eq!(damage(&[Rect::new(99, 69, 50, 50)]).rects(), [Rect::new(96, 64, 4, 6)]);
        assert!(damage(&[Rect::new(100, 0, 5, 5)]).is_empty());
    }

    #[test]
    fn strips_over_the_same_columns_join_into_one_rectangle() {
        let damage = damage(&[Rect::new(0, 0, 1, 64), Rect::new(64, 32, 1, 1)]);
        assert_eq!(damage.rects(), [Rect::new(0, 0, 32, 64), Rect::new(64, 32, 32, 32)]);
        assert_eq!([0, 32, 64].map(|y| damage.strips_at(y).len()), [1, 2, 0]);
    }
}
