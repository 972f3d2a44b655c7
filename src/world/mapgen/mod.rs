//! The shapes of floors. The rules decide what each kind of ground is, and what lives on it.

mod rooms;

use glam::{IVec2, ivec2};

use super::{Grid, Pos};
pub use rooms::rooms;

/// The size of every floor.
pub const SIZE: IVec2 = ivec2(80, 45);

/// What a generator makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Solid rock. The whole border is rock.
    Rock,
    /// The floor of a room or a cave.
    Floor,
    /// The floor of a corridor.
    Passage,
}

/// Digs from `from` to `to` with one bend, through rock only.
fn dig(plan: &mut Grid<Ground>, from: Pos, to: Pos, across_first: bool) {
    let bend = if across_first { ivec2(to.x, from.y) } else { ivec2(from.x, to.y) };
    for (a, b) in [(from, bend), (bend, to)] {
        for pos in super::cells_in(a.min(b), a.max(b)) {
            if plan[pos] == Ground::Rock {
                plan[pos] = Ground::Passage;
            }
        }
    }
}
