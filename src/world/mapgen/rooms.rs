//! Rooms and corridors, by binary space partition.

use glam::{IVec2, ivec2};

use super::{Ground, SIZE, dig};
use crate::world::{Grid, Pos, Rng, cells_in};

/// The least space for a room with its walls.
const LEAF: IVec2 = ivec2(13, 10);

/// Cuts the floor in two again and again, puts a room in each piece, and joins the halves of every
/// cut. Long cuts are joined twice, which makes loops.
pub(super) fn carve(plan: &mut Grid<Ground>, rng: &mut Rng) {
    divide(plan, rng, Pos::ZERO, SIZE - 1);
}

/// Fills the space from `min` to `max`, and returns a point in each of its rooms.
fn divide(plan: &mut Grid<Ground>, rng: &mut Rng, min: Pos, max: Pos) -> Vec<Pos> {
    let slack = max - min - LEAF * 2;
    if slack.max_element() < 0 {
        return vec![room(plan, rng, min, max)];
    }
    let axis = usize::from(slack.y * LEAF.x > slack.x * LEAF.y);
    let cut = min[axis] + LEAF[axis] + rng.range(0..=slack[axis]);
    let (mut near_max, mut far_min) = (max, min);
    (near_max[axis], far_min[axis]) = (cut, cut);
    let (near, far) = (divide(plan, rng, min, near_max), divide(plan, rng, far_min, max));

    let mut pairs: Vec<(Pos, Pos)> =
        near.iter().flat_map(|&a| far.iter().map(move |&b| (a, b))).collect();
    pairs.sort_by_key(|&(a, b)| a.manhattan_distance(b));
    let first = pairs[0];
    let second = pairs.into_iter().find(|&(a, b)| a != first.0 && b != first.1);
    for (a, b) in std::iter::once(first).chain(second) {
        dig(plan, a, b, rng.chance(50));
    }
    [near, far].concat()
}

/// Room edges and corridors lie on odd cells, so two of them never run side by side.
fn room(plan: &mut Grid<Ground>, rng: &mut Rng, min: Pos, max: Pos) -> Pos {
    let (first, last) = ((min + 1) / 2, (max - 2) / 2);
    let mut span = |axis: usize| {
        let space = last[axis] - first[axis];
        let length = rng.range(space / 2..=space).clamp(2, 5 - axis as i32).min(space);
        let start = first[axis] + rng.range(0..=space - length);
        [start, start + length, start + rng.range(1..=length - 1)].map(|half| half * 2 + 1)
    };
    let ([left, right, x], [top, bottom, y]) = (span(0), span(1));
    cells_in(ivec2(left, top), ivec2(right, bottom)).for_each(|pos| plan[pos] = Ground::Floor);
    ivec2(x, y)
}
