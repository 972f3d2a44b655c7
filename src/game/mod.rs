//! The rules. [`Game::apply`] is the only way to change a run, and [`Game::observe`] the only way
//! to look at one.

mod action;
mod ai;
pub mod content;
mod floor;
mod observation;
mod rules;
#[cfg(test)]
mod tests;
pub mod travel;

pub use action::{Action, Event, Refusal};
use content::{Kind, Monster};
use floor::Floor;
pub use observation::{Figure, Known, Observation};

use crate::world::{Pos, Rng};

/// One run, from the first step to the last.
#[derive(Clone, Debug)]
pub struct Game {
    seed: u64,
    turn: u32,
    scored: bool,
    rng: Rng,
    floor: Floor,
    /// The player comes first.
    actors: Vec<Actor>,
    killer: Option<Kind<Monster>>,
    events: Vec<Event>,
}

/// The player's index among the actors.
const PLAYER: usize = 0;

#[derive(Clone, Debug)]
struct Actor {
    kind: Kind<Monster>,
    pos: Pos,
    health: i32,
    faces_left: bool,
    /// How many more turns it will hunt without seeing the player.
    hunting: i32,
}

impl Actor {
    fn new(kind: Kind<Monster>, pos: Pos) -> Self {
        Self { kind, pos, health: kind.health, faces_left: false, hunting: 0 }
    }
}

impl Game {
    /// A new run. The same seed and the same actions always give the same run.
    pub fn new(seed: u64) -> Self {
        let (floor, start, monsters) = Floor::generate(seed, 1);
        Self::on(seed, floor, start, monsters)
    }

    fn on(seed: u64, floor: Floor, start: Pos, monsters: Vec<Actor>) -> Self {
        let actors = [vec![Actor::new(Kind::named("player"), start)], monsters].concat();
        let rng = Rng::new(seed, 0);
        let mut game = Self {
            seed,
            turn: 0,
            scored: true,
            rng,
            floor,
            actors,
            killer: None,
            events: Vec::new(),
        };
        game.look();
        game
    }

    /// Does what the player asks, lets the monsters answer, and tells what the player noticed.
    /// A refusal changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        if self.killer.is_some() {
            return Err(Refusal::Over);
        }
        self.perform(PLAYER, action)?;
        self.look();
        if action != Action::Reveal {
            self.turn += 1;
            self.run_monsters();
            self.recover();
        }
        Ok(std::mem::take(&mut self.events))
    }

    fn actor_at(&self, pos: Pos) -> Option<usize> {
        self.actors.iter().position(|actor| actor.pos == pos && actor.health > 0)
    }
}
