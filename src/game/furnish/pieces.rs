//! Stamps set pieces into a floor.

use glam::{BVec2, Vec2Swizzles, ivec2};

use super::Site;
use crate::game::Awareness;
use crate::game::content::{Kind, Piece, Spot, Trait};
use crate::game::floor::Cell;
use crate::world::mapgen::Ground;
use crate::world::{Pos, cells_in};

/// How many places are tried for each piece.
const TRIES: usize = 40;

impl Site {
    pub(super) fn place_pieces(&mut self) {
        let mut pieces: Vec<Kind<Piece>> = Kind::<Piece>::all()
            .filter(|piece| piece.floors.range().contains(&self.floor.depth))
            .collect();
        self.rng.shuffle(&mut pieces);
        pieces
            .into_iter()
            .take(self.floor.region.pieces)
            .for_each(|piece| self.place_piece(&piece));
    }

    /// Every way through the piece's place can go round by the ring instead, so the floor stays whole.
    fn place_piece(&mut self, piece: &Piece) {
        let (swap, flip) =
            (self.rng.chance(50), BVec2::new(self.rng.chance(50), self.rng.chance(50)));
        let turn = |pos: Pos| if swap { pos.yx() } else { pos };
        let size = turn(piece.map.size());
        let room = self.plan.size() - size - 2;
        let corners: Vec<Pos> = (0..TRIES)
            .map(|_| ivec2(self.rng.range(2..=room.x), self.rng.range(2..=room.y)))
            .collect();
        let plot = |corner: Pos| cells_in(corner - 1, corner + size);
        let openness = |&corner: &Pos| plot(corner).filter(|&pos| self.floor.walkable(pos)).count();
        let free = corners
            .into_iter()
            .filter(|&corner| plot(corner).all(|pos| !self.taken[pos]) && openness(&corner) > 0);
        let Some(corner) = free.max_by_key(openness) else { return };

        for pos in plot(corner) {
            self.floor.set(pos, Cell::new(Kind::named("floor")));
            (self.taken[pos], self.plan[pos]) = (true, Ground::Floor);
        }
        for within in piece.map.positions() {
            let pos = corner + Pos::select(flip, size - 1 - turn(within), turn(within));
            match piece.map[within] {
                Spot::Ground(terrain) => self.floor.set(pos, Cell::new(terrain)),
                Spot::Item(classes) => self.put_item(pos, classes),
                Spot::Monster(named) => {
                    let Some(kind) = named.or_else(|| self.native()) else { continue };
                    if kind.traits.has(Trait::Aquatic) {
                        self.floor.set(pos, Cell::new(Kind::named("water")));
                    }
                    self.monsters.push((kind, pos, Awareness::Asleep));
                }
            }
        }
    }
}
