//! Ground cover, and things that stand alone, in the rooms that are not set pieces.

use super::Draft;
use crate::content::{Id, Terrain};
use crate::world::flow::Footing;
use crate::world::{Direction, Pos, cells_in};

/// The steps of the random walk that lays a patch.
const PATCH_STEPS: std::ops::RangeInclusive<i32> = 10..=24;

impl Draft<'_> {
    pub(super) fn place_scenery(&mut self) {
        let region = self.region;
        let plain = self.plain_rooms();
        for (&terrain, &count) in &region.patches {
            for _ in 0..count {
                let room = self.rng.pick(&plain).expect("a floor has plain rooms");
                self.lay_patch(terrain, room);
            }
        }
        for (&terrain, &count) in &region.fixtures {
            for _ in 0..count {
                let room = self.rng.pick(&plain).expect("a floor has plain rooms");
                self.place_fixture(terrain, room);
            }
        }
    }

    pub(super) fn plain_rooms(&self) -> Vec<usize> {
        (0..self.rooms.len()).filter(|&room| !self.rooms[room].is_piece).collect()
    }

    /// With a clear way all round it, nothing that stands alone can block a floor.
    pub(super) fn place_fixture(&mut self, terrain: Id<Terrain>, room: usize) {
        let is_clear = |pos: Pos| {
            let terrain = &self.content[self.blueprint.terrain[pos]];
            terrain.footing() == Footing::Open(1) && !terrain.opaque
        };
        let mut places = self.free_cells(room);
        places.retain(|&pos| cells_in(pos - 1, pos + 1).all(is_clear));
        if let Some(pos) = self.rng.pick(&places) {
            self.blueprint.terrain[pos] = terrain;
            self.rooms[room].cells.retain(|&cell| cell != pos);
        }
    }

    fn lay_patch(&mut self, terrain: Id<Terrain>, room: usize) {
        let cells = &self.rooms[room].cells;
        let Some(mut pos) = self.rng.pick(cells) else { return };
        for _ in 0..self.rng.range(PATCH_STEPS) {
            if self.blueprint.terrain[pos] == self.content.rules.terrain.floor {
                self.blueprint.terrain[pos] = terrain;
            }
            let next = self.rng.pick(&Direction::STRAIGHT).map(|way| pos + way);
            pos = next.filter(|next| cells.contains(next)).unwrap_or(pos);
        }
    }
}
