//! Doors, ground cover, and things that stand alone.

use super::{Site, safe_footing};
use crate::game::content::{Kind, Terrain};
use crate::game::floor::Cell;
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::{Ground, Layout};
use crate::world::{Direction, Pos, cells_in};

const DOOR_PERCENT: i32 = 60;
/// How many doors are tried as secret ones.
const SECRETS: usize = 2;
/// The steps of the random walk that lays a patch.
const PATCH_STEPS: std::ops::RangeInclusive<i32> = 12..=45;

impl Site {
    pub(super) fn place_scenery(&mut self) {
        let region = self.floor.region;
        let spots: Vec<Pos> = self.plan.find(|&ground| ground == Ground::Floor).collect();
        if region.layout != Layout::Caves {
            self.place_doors();
        }
        for (&terrain, &count) in &region.patches {
            for _ in 0..count {
                self.rng.pick(&spots).inspect(|&pos| self.lay_patch(terrain, pos));
            }
        }
        for (&terrain, &count) in &region.fixtures {
            let mut left = count;
            for _ in 0..count * 10 {
                // With a clear way all round it, nothing that stands alone can block a floor.
                let clear = |&pos: &Pos| {
                    !self.taken[pos]
                        && cells_in(pos - 1, pos + 1)
                            .all(|near| self.floor.footing()[near] == Footing::Open(1))
                };
                if let Some(pos) = self.rng.pick(&spots).filter(|pos| left > 0 && clear(pos)) {
                    self.floor.set(pos, Cell::new(terrain));
                    left -= 1;
                }
            }
        }
    }

    fn place_doors(&mut self) {
        let mut doors = Vec::new();
        for pos in self.plan.find(|&ground| ground == Ground::Passage) {
            let framed = |way: &Direction| {
                let side = way.offset().perp();
                self.plan[pos + *way] == Ground::Floor
                    && self.plan[pos + side] == Ground::Rock
                    && self.plan[pos - side] == Ground::Rock
            };
            if let Some(way) = Direction::STRAIGHT
                .into_iter()
                .find(framed)
                .filter(|_| self.rng.chance(DOOR_PERCENT))
            {
                self.floor.set(pos, Cell::new(Kind::named("door")));
                doors.push((pos, way));
            }
        }
        self.rng.shuffle(&mut doors);
        // A door is made secret only if it is a short cut: there must be another way round.
        for &(pos, way) in doors.iter().take(SECRETS) {
            let mut footing = safe_footing(&self.floor);
            footing[pos] = Footing::Solid;
            let behind = pos - way.offset();
            if Flow::towards_until(footing, [pos + way], |cell, _| cell == behind)
                .cost(behind)
                .is_some()
            {
                self.floor.set(pos, Cell::new(Kind::named("secret-door")));
            }
        }
    }

    fn lay_patch(&mut self, terrain: Kind<Terrain>, mut pos: Pos) {
        let plain = Kind::named("floor");
        for _ in 0..self.rng.range(PATCH_STEPS) {
            if !self.taken[pos] && self.floor.terrain(pos) == plain {
                self.floor.set(pos, Cell::new(terrain));
            }
            let next = self.rng.pick(&Direction::STRAIGHT).map(|way| pos + way);
            pos = next.filter(|&next| self.plan[next] == Ground::Floor).unwrap_or(pos);
        }
    }
}
