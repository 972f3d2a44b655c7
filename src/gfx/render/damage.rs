//! Finds what changed between two frames, by hashing the commands that touch each screen cell.

use std::ops::Range;

use glam::IVec2;

use super::MAX_BAND_HEIGHT;
use crate::gfx::Rect;
use crate::gfx::list::command::{Area, Command, mix};

/// The side of a cell. A band never crosses from one row of cells to the next.
const CELL: usize = MAX_BAND_HEIGHT;

/// The part of the target that a frame repainted. A window need show only this.
#[derive(Debug, Default)]
pub struct Damage {
    rects: Vec<Rect>,
    /// The same pixels as runs of cells, and where each row of cells has its runs.
    runs: Vec<Area>,
    rows: Vec<Range<usize>>,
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

    /// The damaged runs, left to right, in the row of cells that holds the pixel row `y`.
    #[inline(always)]
    pub(super) fn runs_at(&self, y: usize) -> &[Area] {
        &self.runs[self.rows[y / CELL].clone()]
    }

    /// Becomes the cells of a target of `size` for whose index `changed` holds.
    pub(super) fn collect(&mut self, size: IVec2, changed: impl Fn(usize) -> bool) {
        let (columns, rows) = cell_counts(size);
        self.rects.clear();
        self.runs.clear();
        self.rows.clear();
        self.above.clear();
        self.above.resize(columns, usize::MAX);
        for row in 0..rows {
            let first_run = self.runs.len();
            let mut column = 0;
            while let Some(start) = (column..columns).find(|c| changed(row * columns + c)) {
                column = (start..columns).find(|c| !changed(row * columns + c)).unwrap_or(columns);
                let [x, y, w, h] = [start, row, column - start, 1].map(|n| (n * CELL) as i32);
                self.add(Rect::new(x, y, w, h).intersect(Rect::sized(size)));
            }
            self.rows.push(first_run..self.runs.len());
        }
    }

    /// Adds a run, which extends the rectangle above it if their sides line up.
    fn add(&mut self, run: Rect) {
        self.runs.push(Area::of(run));
        let above = &mut self.above[run.x as usize / CELL];
        match self.rects.get_mut(*above) {
            Some(rect) if rect.w == run.w && rect.bottom() == run.y => rect.h += run.h,
            _ => {
                *above = self.rects.len();
                self.rects.push(run);
            }
        }
    }
}

/// A hash for each cell of this frame and of the one before.
#[derive(Default)]
pub(super) struct History {
    current: Vec<u64>,
    previous: Vec<u64>,
}

impl History {
    /// Starts a new frame. The commands may reach past `size`.
    pub fn record(&mut self, size: IVec2, commands: &[Command]) {
        let (columns, rows) = cell_counts(size);
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
        self.current.resize(columns * rows, 0);
        let whole = Area::of(Rect::sized(size));
        for command in commands {
            let Some(area) = command.area.intersect(whole) else { continue };
            let (left, right) = (usize::from(area.left) / CELL, usize::from(area.right - 1) / CELL);
            for row in usize::from(area.top) / CELL..usize::from(area.bottom - 1) / CELL + 1 {
                for cell in &mut self.current[row * columns + left..row * columns + right + 1] {
                    *cell = mix(*cell, command.hash);
                }
            }
        }
    }

    /// Whether a cell differs from the frame before, which must have had the same size.
    pub fn changed(&self, cell: usize) -> bool {
        self.current[cell] != self.previous[cell]
    }
}

fn cell_counts(size: IVec2) -> (usize, usize) {
    ((size.x as usize).div_ceil(CELL), (size.y as usize).div_ceil(CELL))
}
