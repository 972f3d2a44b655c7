//! Doors, ground cover, and things that stand alone.

use super::Draft;
use crate::content::{Id, Terrain};
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::{Generator, Ground};
use crate::world::{Direction, Pos, cells_in};

const DOOR_PERCENT: i32 = 60;
/// How many doors are tried as secret ones.
const SECRETS: usize = 2;
/// The steps of the random walk that lays a patch.
const PATCH_STEPS: std::ops::RangeInclusive<i32> = 12..=45;

impl Draft<'_> {
    pub(super) fn place_scenery(&mut self) {
        let region = self.region;
        let spots: Vec<Pos> = self.shape.find(|&ground| ground == Ground::Floor).collect();
        if region.layout != Generator::Caves {
            self.place_doors();
        }
        for (&terrain, &count) in &region.patches {
            for _ in 0..count {
                if let Some(pos) = self.rng.pick(&spots) {
                    self.lay_patch(terrain, pos);
                }
            }
        }
        for (&terrain, &count) in &region.fixtures {
            let mut left = count;
            for _ in 0..count * 10 {
                // With a clear way all round it, nothing that stands alone can block a floor.
                let picked = self.rng.pick(&spots);
                let clear = |&pos: &Pos| {
                    !self.taken[pos]
                        && cells_in(pos - 1, pos + 1)
                            .all(|near| self.footing(near) == Footing::Open(1))
                };
                if let Some(pos) = picked.filter(|pos| left > 0 && clear(pos)) {
                    self.blueprint.terrain[pos] = terrain;
                    left -= 1;
                }
            }
        }
    }

    fn place_doors(&mut self) {
        let mut doors = Vec::new();
        for pos in self.shape.find(|&ground| ground == Ground::Passage) {
            let framed = |way: &Direction| {
                let side = way.offset().perp();
                self.shape[pos + *way] == Ground::Floor
                    && self.shape[pos + side] == Ground::Rock
                    && self.shape[pos - side] == Ground::Rock
            };
            if let Some(way) = Direction::STRAIGHT
                .into_iter()
                .find(framed)
                .filter(|_| self.rng.chance(DOOR_PERCENT))
            {
                self.blueprint.terrain[pos] = self.content.rules.terrain.door;
                doors.push((pos, way));
            }
        }
        self.rng.shuffle(&mut doors);
        // A door is made secret only if it is a short cut: there must be another way round.
        for &(pos, way) in doors.iter().take(SECRETS) {
            let mut footing = self.safe_footing();
            footing[pos] = Footing::Solid;
            let behind = pos - way.offset();
            if Flow::towards_until(footing, [pos + way], |cell, _| cell == behind)
                .cost(behind)
                .is_some()
            {
                self.blueprint.terrain[pos] = self.content.rules.terrain.secret_door;
            }
        }
    }

    fn lay_patch(&mut self, terrain: Id<Terrain>, mut pos: Pos) {
        let plain = self.content.rules.terrain.floor;
        for _ in 0..self.rng.range(PATCH_STEPS) {
            if !self.taken[pos] && self.blueprint.terrain[pos] == plain {
                self.blueprint.terrain[pos] = terrain;
            }
            let next = self.rng.pick(&Direction::STRAIGHT).map(|way| pos + way);
            pos = next.filter(|&next| self.shape[next] == Ground::Floor).unwrap_or(pos);
        }
    }
}
