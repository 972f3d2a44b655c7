//! The changed part of a frame, in whole screen cells.

use std::ops::Range;

use glam::IVec2;

use crate::gfx::Rect;
use crate::gfx::list::command::BAND_HEIGHT;

/// The side of a cell. Each row of cells is one band.
pub(super) const CELL: usize = BAND_HEIGHT;

/// How many columns and rows of cells cover a target.
pub(super) fn cells_in(size: IVec2) -> (usize, usize) {
    ((size.x as usize).div_ceil(CELL), (size.y as usize).div_ceil(CELL))
}

/// The part of the target that a frame repainted. A window need show only this.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    /// The columns of each unbroken line of changed cells, in reading order.
    strips: Vec<Range<u16>>,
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

    /// The damaged columns of one band, from left to right.
    pub(super) fn strips_in(&self, band: usize) -> &[Range<u16>] {
        &self.strips[self.rows[band].clone()]
    }

    /// Becomes the cells of a target of `size` for whose number, in reading order, `changed` is true.
    pub(super) fn collect(&mut self, size: IVec2, changed: impl Fn(usize) -> bool) {
        let (columns, rows) = cells_in(size);
        self.strips.clear();
        self.rows.clear();
        self.rects.clear();
        self.above.clear();
        self.above.resize(columns, usize::MAX);
        for row in 0..rows {
            let changed = |column: &usize| changed(row * columns + column);
            let (first_strip, mut end) = (self.strips.len(), 0);
            while let Some(start) = (end..columns).find(changed) {
                end = start + (start..columns).take_while(changed).count();
                let cells = [start, row, end - start, 1].map(|n| (n * CELL) as i32);
                self.add_strip(Rect::from(cells).intersect(Rect::sized(size)));
            }
            self.rows.push(first_strip..self.strips.len());
        }
    }

    fn add_strip(&mut self, strip: Rect) {
        self.strips.push(strip.x as u16..strip.right() as u16);
        let above = &mut self.above[strip.x as usize / CELL];
        match self.rects.get_mut(*above) {
            Some(rect) if rect.w == strip.w && rect.bottom() == strip.y => rect.h += strip.h,
            _ => {
                *above = self.rects.len();
                self.rects.push(strip);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    /// The damage to some cells of a target that has four to a row.
    fn damage(cells: &[usize]) -> Damage {
        let mut damage = Damage::default();
        damage.collect(ivec2(100, 70), |cell| cells.contains(&cell));
        damage
    }

    #[test]
    fn damage_is_whole_cells_within_the_target() {
        assert_eq!(damage(&[0, 1]).rects(), [Rect::new(0, 0, 64, 32)]);
        assert_eq!(damage(&[11]).rects(), [Rect::new(96, 64, 4, 6)]);
        assert!(damage(&[]).is_empty());
    }

    #[test]
    fn strips_over_the_same_columns_join_into_one_rectangle() {
        let damage = damage(&[0, 4, 6]);
        assert_eq!(damage.rects(), [Rect::new(0, 0, 32, 64), Rect::new(64, 32, 32, 32)]);
        assert_eq!([0, 1, 2].map(|band| damage.strips_in(band).len()), [1, 2, 0]);
    }
}
