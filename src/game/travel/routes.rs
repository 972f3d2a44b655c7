//! The shortest ways over the floor as the player knows it.

use super::has_flame;
use crate::game::Observation;
use crate::world::flow::{Flow, Footing};
use crate::world::{Grid, Pos};

/// The cells of the best known way to the nearest other cell that is `wanted`. It crosses known
/// harm only if it is `bold`.
pub fn route(seen: &Observation, bold: bool, wanted: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    shortest_way(known_footing(seen, bold, Footing::Solid), seen.player.pos, wanted)
}

/// The same, safely, and only over the cells that are `allowed`.
pub fn route_through(
    seen: &Observation,
    allowed: impl Fn(Pos) -> bool,
    wanted: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    let mut footing = known_footing(seen, false, Footing::Solid);
    for pos in seen.cells.positions() {
        if matches!(footing[pos], Footing::Open(_)) && !allowed(pos) {
            footing[pos] = Footing::Gap;
        }
    }
    shortest_way(footing, seen.player.pos, wanted)
}

pub(super) fn known_footing(seen: &Observation, bold: bool, unseen: Footing) -> Grid<Footing> {
    seen.cells.map(|cell| {
        let Some(terrain) = cell.terrain.map(|terrain| &seen.content[terrain]) else {
            return unseen;
        };
        match (terrain.footing(), cell.fire || cell.marked) {
            (Footing::Open(1), false) if cell.wanted && has_flame(seen, cell) => {
                Footing::Open(u8::MAX)
            }
            // A room is finished before the door to the next is opened.
            (Footing::Open(1), false) if terrain.is_door() => Footing::Open(6),
            (Footing::Open(1), false) => Footing::Open(if terrain.noise > 0 { 2 } else { 1 }),
            (Footing::Open(_), _) if bold => Footing::Open(12),
            (Footing::Open(_), _) => Footing::Gap,
            (closed, _) => closed,
        }
    })
}

pub(super) fn shortest_way(
    mut footing: Grid<Footing>,
    here: Pos,
    wanted: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    footing[here] = Footing::Open(1);
    let mut found = None;
    let flow = Flow::towards_until(footing, [here], |pos, _| {
        found = Some(pos).filter(|&pos| pos != here && wanted(pos));
        found.is_some()
    });
    let mut path: Vec<Pos> =
        std::iter::once(found?).chain(flow.path(found?)).filter(|&pos| pos != here).collect();
    path.reverse();
    Some(path)
}
