//! Lines, ellipses and polygons all become spans that do not overlap, so translucent ones are even.
//! Only visible rows are visited, however large the shape.

use std::ops::Range;

use glam::IVec2;

use super::command::{Command, Op, Span};
use super::polygon::Edge;
use super::stamp::ByKey;
use super::{DrawList, bands_of};
use crate::gfx::{Color, Rect};

/// The spans of a list's shapes.
#[derive(Clone, Debug, Default)]
pub(in crate::gfx) struct Shapes {
    /// Those of each shape are in order from the top.
    pub spans: Vec<Span>,
    /// The spans of each size of small ellipse, which are worked out once.
    pub(super) ellipses: ByKey<Range<usize>>,
    /// Scratch space for polygons.
    pub(super) edges: Vec<Edge>,
}

impl Shapes {
    pub(super) fn clear(&mut self) {
        self.spans.clear();
        self.ellipses.clear();
    }

    /// Adds what lies in `window` of some `columns` of row `y`, measured from the window's corner.
    #[inline(always)]
    pub(super) fn push(&mut self, window: Rect, y: i32, columns: Range<i32>) {
        let (left, right) = (columns.start.max(window.x), columns.end.min(window.x + window.w));
        if left < right {
            let [y, left, right] =
                [y - window.y, left - window.x, right - window.x].map(|n| n as u16);
            self.spans.push(Span { y, left, right });
        }
    }

    /// The spans that a command fills.
    #[inline(always)]
    pub fn of(&self, command: &Command) -> &[Span] {
        &self.spans[command.index as usize..][..command.extra as usize]
    }
}

impl DrawList {
    /// Fills what lies in the visible `area` of some spans, which are measured from `origin`.
    pub(super) fn add_shape(
        &mut self,
        area: Rect,
        origin: IVec2,
        mut spans: Range<usize>,
        color: Color,
    ) {
        /// A wider shape may leave much of its bounds empty, so each piece gets its own.
        const NARROW: i32 = 64;
        self.len += 1;
        for mut piece in bands_of(area) {
            let rest = &self.shapes.spans[spans.clone()];
            let above = |y: i32| rest.partition_point(|span| origin.y + i32::from(span.y) < y);
            let first = if area.y > origin.y { above(piece.y) } else { 0 };
            let end = above(piece.y + piece.h);
            if piece.w > NARROW {
                let widen = |(left, right): (u16, u16), span: &Span| {
                    (left.min(span.left), right.max(span.right))
                };
                let (left, right) = rest[first..end].iter().fold((u16::MAX, 0), widen);
                let (left, right) = (i32::from(left), i32::from(right));
                piece = piece.intersect(Rect { x: origin.x + left, w: right - left, ..piece });
            }
            if first < end && !piece.is_empty() {
                let (index, count) = ((spans.start + first) as u32, (end - first) as u32);
                self.add_piece(piece, origin, Command::new(Op::Shape, index, color, count));
            }
            spans.start += end;
        }
    }

    /// Draws the spans that `trace` pushes, given the visible part of `bounds` as its window.
    pub(super) fn trace_shape(
        &mut self,
        bounds: Rect,
        color: Color,
        trace: impl FnOnce(&mut Shapes, Rect),
    ) {
        if let Some(window) = self.visible(bounds) {
            let first = self.shapes.spans.len();
            trace(&mut self.shapes, window);
            self.add_shape(window, window.min(), first..self.shapes.spans.len(), color);
        }
    }
}
