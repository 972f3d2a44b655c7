//! Symmetric shadowcasting: one floor cell sees another exactly when it is seen by it.
//!
//! Each quarter of the view is swept outwards a row at a time, between two slopes. A floor cell is
//! seen when its middle lies between them, and a wall when any of it does.

use glam::IVec2;

use super::{Direction, Pos};

/// Calls `see` for each cell in sight of `origin`, within a circle of `radius`. A cell on a
/// diagonal may be given twice. `opaque` must hold everywhere outside the map.
pub fn cast(origin: Pos, radius: i32, opaque: impl Fn(Pos) -> bool, mut see: impl FnMut(Pos)) {
    see(origin);
    for ahead in Direction::STRAIGHT.map(Direction::offset) {
        let mut quarter = Quarter { origin, ahead, radius, opaque: &opaque, see: &mut see };
        quarter.sweep(1, Slope { across: -1, ahead: 1 }, Slope { across: 1, ahead: 1 });
    }
}

/// Whether `to` is in sight of `from`, at any distance.
pub fn has_line(from: Pos, to: Pos, opaque: impl Fn(Pos) -> bool) -> bool {
    let mut seen = false;
    cast(from, (to - from).abs().element_sum(), opaque, |pos| seen |= pos == to);
    seen
}

/// Whether `offset` lies in a circle of `radius`, with half a cell to spare so that it looks round.
pub fn within(offset: IVec2, radius: i32) -> bool {
    offset.length_squared() <= radius * (radius + 1)
}

/// An exact fraction. `ahead` is positive.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    ahead: i32,
}

struct Quarter<'a, O, S> {
    origin: Pos,
    ahead: IVec2,
    radius: i32,
    opaque: &'a O,
    see: &'a mut S,
}

impl<O: Fn(Pos) -> bool, S: FnMut(Pos)> Quarter<'_, O, S> {
    fn sweep(&mut self, row: i32, mut low: Slope, high: Slope) {
        if row > self.radius {
            return;
        }
        // The cells that the slopes cross on this row. One that is only grazed does not count.
        let first = (2 * row * low.across + low.ahead).div_euclid(2 * low.ahead);
        let last = -(high.ahead - 2 * row * high.across).div_euclid(2 * high.ahead);
        let mut in_gap = false;
        for column in first..=last {
            let offset = self.ahead * row + self.ahead.perp() * column;
            let wall = (self.opaque)(self.origin + offset);
            let centred =
                column * low.ahead >= row * low.across && column * high.ahead <= row * high.across;
            if (wall || centred) && within(offset, self.radius) {
                (self.see)(self.origin + offset);
            }
            let near_edge = Slope { across: 2 * column - 1, ahead: 2 * row };
            if wall && in_gap {
                self.sweep(row + 1, low, near_edge);
            } else if !wall && !in_gap && column > first {
                low = near_edge;
            }
            in_gap = !wall;
        }
        if in_gap {
            self.sweep(row + 1, low, high);
        }
    }
}
