//! The rules. [`Game::apply`] is the only way to change a run, and [`Game::observe`] the only way
//! to look at one.

mod action;
mod actor;
mod ai;
mod aim;
pub mod content;
mod event;
mod fingerprint;
mod floor;
mod furnish;
mod kit;
mod observation;
mod rules;
mod senses;
mod snapshot;
mod stealth;
#[cfg(test)]
pub(crate) mod tests;
mod threat;
pub(crate) mod travel;

pub use action::{Action, Refusal};
use actor::Actor;
pub use actor::Awareness;
pub use aim::Area;
use content::{Kind, Status, Trait};
pub use event::{Cause, Ending, Event};
pub use fingerprint::Edition;
use floor::Floor;
use furnish::Furnished;
use kit::Kit;
pub use kit::{Lantern, Seen};
pub use observation::{Figure, Known, Observation, Offer};
pub use rules::combat::Odds;
use rules::warnings::Warnings;
pub use senses::Light;
use senses::Senses;
use serde::{Deserialize, Serialize};
use snapshot::Snapshot;

use crate::world::{Pos, Rng};

/// One run, from the first step to the last.
///
/// ```
/// use deepwick::game::{Action, Game, Lantern};
///
/// let mut game = Game::new(7);
/// game.apply(Action::Shine(Lantern::Flaring))?;
/// game.apply(Action::Wait)?;
/// let seen = game.observe();
/// assert_eq!((seen.turn, seen.oil), (1, Game::new(7).observe().oil - 4));
/// # Ok::<(), deepwick::game::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Snapshot", try_from = "Snapshot")]
pub struct Game {
    seed: u64,
    turn: u32,
    scored: bool,
    rng: Rng,
    floor: Floor,
    /// The player comes first. The dead stay until the turn ends, so indices hold within it.
    actors: Vec<Actor>,
    next_id: u32,
    kit: Kit,
    senses: Senses,
    ending: Option<Ending>,
    events: Vec<Event>,
    warnings: Warnings,
}

/// The player's index among the actors.
const PLAYER: usize = 0;

impl Game {
    /// A new run. The same seed and the same actions always give the same run.
    pub fn new(seed: u64) -> Self {
        Self::on(seed, furnish::floor(seed, 1))
    }

    fn on(seed: u64, furnished: Furnished) -> Self {
        let mut rng = Rng::new(seed, 0);
        let Furnished { floor, start, monsters } = furnished;
        let mut game = Self {
            seed,
            turn: 0,
            scored: true,
            kit: Kit::new(&mut rng),
            rng,
            senses: Senses::new(floor.cells.size()),
            floor,
            actors: vec![Actor::new(0, Kind::named("player"), start, Awareness::Hunting)],
            next_id: 1,
            ending: None,
            events: Vec::new(),
            warnings: Warnings::default(),
        };
        monsters.into_iter().for_each(|(kind, pos, awareness)| game.spawn(kind, pos, awareness));
        game.look();
        game.events.clear();
        game
    }

    /// Does what the player asks, lets the world answer, and tells what the player noticed.
    /// A refusal changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::Over);
        }
        self.warnings = self.visible_dangers();
        self.perform(PLAYER, action).inspect_err(|_| self.warnings = Warnings::default())?;
        self.look();
        if action.takes_turn() && self.ending.is_none() {
            self.land_pending();
            self.run_monsters();
            self.upkeep(action);
            self.turn += 1;
            self.look();
        }
        self.warnings = Warnings::default();
        self.actors.retain(|actor| actor.alive() || actor.id == 0);
        Ok(std::mem::take(&mut self.events))
    }

    /// How many turns have passed.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The floor, from 1.
    pub fn depth(&self) -> i32 {
        self.floor.depth
    }

    /// Whether the run has ended.
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn spawn(&mut self, kind: Kind<content::Monster>, pos: Pos, awareness: Awareness) {
        let patience = if awareness == Awareness::Hunting { content::RULES.patience } else { 0 };
        self.actors.push(Actor { patience, ..Actor::new(self.next_id, kind, pos, awareness) });
        self.next_id += 1;
    }

    fn player(&self) -> &Actor {
        &self.actors[PLAYER]
    }

    fn actor_at(&self, pos: Pos) -> Option<usize> {
        self.actors.iter().position(|actor| actor.pos == pos && actor.alive())
    }

    /// The indices of the living monsters.
    fn monsters(&self) -> Vec<usize> {
        (PLAYER + 1..self.actors.len()).filter(|&index| self.actors[index].alive()).collect()
    }

    /// Whether a creature has a trait, by birth, gear, gift or potion.
    fn has(&self, actor: usize, wanted: Trait) -> bool {
        self.actors[actor].born(wanted)
            || actor == PLAYER && self.kit.bonus().traits.has(wanted)
            || wanted == Trait::Fireproof && self.actors[actor].is(Status::FireWarded)
    }

    fn full_health(&self, actor: usize) -> i32 {
        self.actors[actor].kind.health + if actor == PLAYER { self.kit.bonus().health } else { 0 }
    }

    /// Reports something about a creature, if the player can see it.
    fn witness(&mut self, actor: usize, event: Event) {
        if self.shows(actor) {
            self.events.push(event);
        }
    }
}
