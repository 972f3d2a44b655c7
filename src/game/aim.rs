//! Which cells a power touches. The rules ask with the truth, and the interface with what is known.

use serde::{Deserialize, Serialize};

use crate::content::{Aim, Power};
use crate::world::{Direction, Pos, distance, fov};

/// Where a power goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// Where it is used from.
    pub origin: Pos,
    /// The cells that it flies through, ending where it lands.
    pub flight: Vec<Pos>,
    /// The cells that it affects.
    pub cells: Vec<Pos>,
}

impl Area {
    /// The area of `power`, used from `origin` on `target`. It stops short of a cell that
    /// `blocks`, which must hold outside the map, and a bolt stops on one that is `occupied`.
    pub fn of(
        power: &Power,
        origin: Pos,
        target: Pos,
        blocks: impl Fn(Pos) -> bool,
        occupied: impl Fn(Pos) -> bool,
    ) -> Self {
        let spread = |centre: Pos| {
            let mut cells = Vec::new();
            fov::cast(centre, power.radius, &blocks, |pos| cells.push(pos));
            cells.sort_unstable_by_key(|pos| (pos.y, pos.x));
            cells.dedup();
            cells
        };
        let flight = match power.aim {
            Aim::Own | Aim::Around => Vec::new(),
            Aim::Bolt => {
                line(origin, target, distance(origin, target).min(power.range), &blocks, occupied)
            }
            Aim::Beam => line(origin, target, power.range, &blocks, |_| false),
        };
        let cells = match power.aim {
            Aim::Own => vec![origin],
            Aim::Around => spread(origin).into_iter().filter(|&pos| pos != origin).collect(),
            // What cannot leave its thrower's cell strikes nobody, though a blast still spreads.
            Aim::Bolt if flight.is_empty() && target != origin && power.radius == 0 => Vec::new(),
            Aim::Bolt => spread(flight.last().copied().unwrap_or(origin)),
            Aim::Beam => flight.clone(),
        };
        Self { origin, flight, cells }
    }

    /// Whether it would land on its user too, though aimed at another cell, `target`.
    pub fn catches_user(&self, target: Pos) -> bool {
        target != self.origin && self.cells.contains(&self.origin)
    }

    /// Where it lands.
    pub fn centre(&self) -> Pos {
        self.flight.last().copied().unwrap_or(self.origin)
    }
}

/// The cells that a blow from `from` can land on, nearest first: the next, and with `reach`, the
/// one beyond it.
pub(super) fn struck_cells(
    from: Pos,
    way: Direction,
    reach: bool,
    solid: impl Fn(Pos) -> bool,
    opaque: impl Fn(Pos) -> bool,
) -> impl Iterator<Item = Pos> {
    let clear = |from: Pos| !solid(from + way) && !way.cuts_corner(from, &solid);
    let (next, near) = (from + way, clear(from));
    let far = near && reach && !opaque(next) && clear(next);
    near.then_some(next).into_iter().chain(far.then_some(next + way))
}

/// Up to `length` cells from `from` through `to`. Of three ways to round the line, it takes the one
/// that gets farthest, so what can be seen can nearly always be hit.
fn line(
    from: Pos,
    to: Pos,
    length: i32,
    blocks: impl Fn(Pos) -> bool,
    stops: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let (offset, steps) = (to - from, distance(from, to));
    let trace = |eighths: i32| {
        let mut cells = Vec::new();
        for step in (1..=length).take_while(|_| steps > 0) {
            let pos =
                from + (offset.abs() * step * 8 + steps * eighths) / (steps * 8) * offset.signum();
            if blocks(pos) {
                break;
            }
            cells.push(pos);
            if stops(pos) {
                break;
            }
        }
        cells
    };
    [4, 1, 7]
        .map(trace)
        .into_iter()
        .min_by_key(|cells| -(cells.len() as i32).min(steps))
        .unwrap_or_default()
}
