//! Caverns, by a cellular automaton.

use glam::ivec2;

use super::{Ground, SIZE, dig, lay};
use crate::world::{Grid, Pos, Rng, cells_in};

/// Starts from noise and lets each cell side with its neighbours, then adds tunnels for loops.
pub(super) fn carve(plan: &mut Grid<Ground>, rng: &mut Rng) {
    let mut open = Grid::from_fn(SIZE, |_| rng.chance(47));
    for _ in 0..4 {
        let company = |pos: Pos| {
            cells_in(pos - 1, pos + 1).filter(|&near| open.get(near) == Some(&true)).count()
        };
        open = Grid::from_fn(SIZE, |pos| company(pos) >= 5);
    }
    lay(plan, open.find(|&open| open), Ground::Floor);
    let floor: Vec<Pos> = plan.find(|&ground| ground == Ground::Floor).collect();
    for _ in 0..8 {
        let Some(from) = rng.pick(&floor) else { return };
        let wanted = from + ivec2(rng.range(-14..=14), rng.range(-10..=10));
        let to = floor.iter().min_by_key(|pos| pos.distance_squared(wanted));
        dig(plan, from, *to.unwrap_or(&from), rng.chance(50));
    }
}
