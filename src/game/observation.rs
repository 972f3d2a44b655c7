//! What the player knows. The interface sees nothing else.

use super::content::{Kind, Monster, Terrain};
use super::{Actor, Game, PLAYER};
use crate::world::{Direction, Grid, Pos, distance, fov};

/// Everything that the player knows at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The seed of the run.
    pub seed: u64,
    /// How many turns have passed.
    pub turn: u32,
    /// The floor, from 1.
    pub depth: i32,
    /// False once the map has been revealed.
    pub scored: bool,
    /// The floor as the player remembers it.
    pub cells: Grid<Known>,
    /// The player.
    pub player: Figure,
    /// The monsters in sight, nearest first.
    pub monsters: Vec<Figure>,
    /// What killed the player, once the run is over.
    pub killer: Option<Kind<Monster>>,
}

/// What the player knows of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// What was there when it was last seen.
    pub terrain: Option<Kind<Terrain>>,
    /// Whether it is seen now.
    pub in_sight: bool,
}

/// A creature in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// What it is.
    pub kind: Kind<Monster>,
    /// Where it is.
    pub pos: Pos,
    /// The health that it has left.
    pub health: i32,
    /// Which way it last moved or struck.
    pub faces_left: bool,
}

impl Game {
    /// What the player knows now.
    pub fn observe(&self) -> Observation {
        let figure =
            |&Actor { kind, pos, health, faces_left, .. }| Figure { kind, pos, health, faces_left };
        let player = figure(&self.actors[PLAYER]);
        let seen =
            self.actors[PLAYER + 1..].iter().filter(|actor| self.floor.known[actor.pos].in_sight);
        let mut monsters: Vec<Figure> = seen.map(figure).collect();
        monsters.sort_by_key(|monster| (distance(monster.pos, player.pos), monster.pos.to_array()));
        Observation {
            seed: self.seed,
            turn: self.turn,
            depth: self.floor.depth,
            scored: self.scored,
            cells: self.floor.known.clone(),
            player,
            monsters,
            killer: self.killer,
        }
    }

    /// Updates what is in sight, and remembers it.
    pub(super) fn look(&mut self) {
        let (player, floor) = (&self.actors[PLAYER], &mut self.floor);
        floor.known.values_mut().iter_mut().for_each(|known| known.in_sight = false);
        let opaque = |pos| floor.terrain.get(pos).is_none_or(|terrain| terrain.solid);
        fov::cast(player.pos, player.kind.sight, opaque, |pos| {
            if let Some(&terrain) = floor.terrain.get(pos) {
                floor.known[pos] = Known { terrain: Some(terrain), in_sight: true };
            }
        });
    }

    /// Remembers every open cell, and the walls that touch one.
    pub(super) fn map_floor(&mut self) {
        let floor = &mut self.floor;
        for pos in floor.terrain.positions() {
            if Direction::ALL.into_iter().any(|way| !floor.solid(pos + way)) {
                floor.known[pos].terrain = Some(floor.terrain[pos]);
            }
        }
    }
}
