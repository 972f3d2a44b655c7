//! Deals the set pieces of a run, and makes a blueprint of one.

use std::collections::BTreeSet;

use glam::{BVec2, Vec2Swizzles};

use super::stock;
use crate::content::{Content, Piece, Spot, Trait};
use crate::game::{Awareness, Blueprint, FloorId, Placement};
use crate::world::mapgen::LARGEST_ROOM;
use crate::world::{Grid, Pos, Rng};

/// The stream of random numbers that shuffles a run's pieces. The floors have those from 1 up.
const DECK_STREAM: u64 = 1 << 32;

/// The pieces of one floor. A run has one shuffled deck, so none comes twice. The first floor takes a
/// piece for each lesson. Then each floor, from the deepest up, takes the first that suit it.
pub fn deal(content: &Content, seed: u64, floor: FloorId) -> Vec<&Piece> {
    let mut deck: Vec<&Piece> = content.rows::<Piece>().map(|(_, piece)| &**piece).collect();
    Rng::new(seed, DECK_STREAM).shuffle(&mut deck);
    let mut taught = BTreeSet::new();
    let lessons: Vec<&Piece> = deck
        .extract_if(.., |piece| piece.teaches.as_ref().is_some_and(|lesson| taught.insert(lesson)))
        .collect();
    if floor.depth == 1 && !lessons.is_empty() {
        return lessons;
    }
    let mut hand = Vec::new();
    for id in
        (floor.depth..=content.rules.floors).rev().filter_map(|depth| FloorId::at(content, depth))
    {
        let suiting = deck.extract_if(.., |piece| piece.floors.range().contains(&id.depth));
        hand = suiting.take(content[id.region].pieces as usize).collect();
    }
    hand
}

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
                let Some(kind) = named.or_else(|| {
                    stock::monster(content, floor, |kind| !kind.traits.has(Trait::Aquatic), rng)
                }) else {
                    continue;
                };
                if content[kind].traits.has(Trait::Aquatic) {
                    part.terrain[pos] = content.rules.terrain.water;
                }
                part.monsters.push(Placement::new(kind, pos, Awareness::Asleep));
            }
        }
    }
    part
}

/// A piece's blueprint, flipped at random, and turned too if it then fits.
pub fn turned_at_random(
    content: &Content,
    floor: FloorId,
    piece: &Piece,
    rng: &mut Rng,
) -> Blueprint {
    let mut upright = blueprint(content, floor, &piece.map, rng);
    for monster in upright.monsters.iter_mut().filter(|it| piece.awake.contains(&it.kind)) {
        monster.awareness = Awareness::Wandering;
    }
    let swap = piece.map.size().x <= LARGEST_ROOM.y && rng.chance(50);
    let flip = BVec2::new(rng.chance(50), rng.chance(50));
    if flip.x != flip.y {
        for terrain in upright.terrain.values_mut() {
            *terrain = content[*terrain].turned.unwrap_or(*terrain);
        }
    }
    let turn = |pos: Pos| if swap { pos.yx() } else { pos };
    let size = turn(piece.map.size());
    let mut turned = Blueprint::empty(content, floor, size);
    turned.stamp(&upright, |pos| Pos::select(flip, size - 1 - turn(pos), turn(pos)));
    turned
}
