//! Makes a blueprint of a set piece, and finds it a place in a floor.

use glam::{BVec2, Vec2Swizzles, ivec2};

use super::{Draft, stock};
use crate::content::{Content, Piece, Spot, Trait};
use crate::game::{Awareness, Blueprint, FloorId, Placement};
use crate::world::flow::Footing;
use crate::world::mapgen::Ground;
use crate::world::{Grid, Pos, Rng, cells_in};

/// How many places are tried for each piece.
const TRIES: usize = 40;

/// A drawing as a small floor of its own, with its items and monsters drawn for `floor`.
pub fn blueprint(content: &Content, floor: FloorId, map: &Grid<Spot>, rng: &mut Rng) -> Blueprint {
    let mut part = Blueprint::empty(content, floor, map.size());
    for pos in map.positions() {
        match map[pos] {
            Spot::Ground(terrain) => part.terrain[pos] = terrain,
            Spot::Item(classes) => {
                part.items.extend(
                    stock::items(content, floor, classes, rng)
                        .into_iter()
                        .map(|stack| (pos, stack)),
                );
            }
            Spot::Monster(named) => {
                let Some(kind) = named.or_else(|| stock::monster(content, floor, rng)) else {
                    continue;
                };
                if content[kind].traits.has(Trait::Aquatic) {
                    part.terrain[pos] = content.rules.terrain.water;
                }
                part.monsters.push(Placement { kind, pos, awareness: Awareness::Asleep });
            }
        }
    }
    part
}

impl Draft<'_> {
    pub(super) fn place_pieces(&mut self) {
        let depth = self.blueprint.id.depth;
        let all = self.content.rows::<Piece>().map(|(_, piece)| &**piece);
        let mut pieces: Vec<&Piece> =
            all.filter(|piece| piece.floors.range().contains(&depth)).collect();
        self.rng.shuffle(&mut pieces);
        pieces
            .into_iter()
            .take(self.region.pieces as usize)
            .for_each(|piece| self.place_piece(piece));
    }

    /// A ring of open floor goes round the piece. Every way that led through its place can take the
    /// ring instead, so the floor stays whole.
    fn place_piece(&mut self, piece: &Piece) {
        let swap = self.rng.chance(50);
        let flip = BVec2::new(self.rng.chance(50), self.rng.chance(50));
        let turn = |pos: Pos| if swap { pos.yx() } else { pos };
        let size = turn(piece.map.size());
        let room = self.shape.size() - size - 2;
        let corners: Vec<Pos> = (0..TRIES)
            .map(|_| ivec2(self.rng.range(2..=room.x), self.rng.range(2..=room.y)))
            .collect();
        let plot = |corner: Pos| cells_in(corner - 1, corner + size);
        let openness = |&corner: &Pos| {
            plot(corner).filter(|&pos| matches!(self.footing(pos), Footing::Open(_))).count()
        };
        let free = corners
            .into_iter()
            .filter(|&corner| plot(corner).all(|pos| !self.taken[pos]) && openness(&corner) > 0);
        let Some(corner) = free.max_by_key(openness) else { return };

        for pos in plot(corner) {
            self.blueprint.terrain[pos] = self.content.rules.terrain.floor;
            (self.taken[pos], self.shape[pos]) = (true, Ground::Floor);
        }
        let part = blueprint(self.content, self.blueprint.id, &piece.map, &mut self.rng);
        self.blueprint
            .stamp(&part, |pos| corner + Pos::select(flip, size - 1 - turn(pos), turn(pos)));
    }
}
