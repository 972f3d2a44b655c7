//! The rules. [`Game::apply`] is the only way to change a run, and [`Game::observe`] the only way
//! to look at one.

mod action;
mod actor;
mod ai;
mod aim;
mod blueprint;
mod event;
mod figure;
mod fingerprint;
mod floor;
mod generate;
mod hero;
mod lantern;
mod light;
mod observation;
mod preview;
mod recording;
mod rules;
mod sight;
mod snapshot;
mod state;
mod stats;
mod stealth;
#[cfg(test)]
pub(crate) mod tests;
mod threat;
pub(crate) mod travel;
mod work;

use std::sync::Arc;

pub use action::{Action, Refusal};
pub use actor::{ActorId, Awareness};
pub use aim::Area;
pub use blueprint::{Blueprint, FloorId, Placement};
pub use event::{Cause, Creature, Ending, Event};
pub use figure::Figure;
pub use fingerprint::Edition;
pub use hero::{ApparentItem, QUICK_SLOTS, Stack};
pub use lantern::Lantern;
pub use light::LightLevel;
pub use observation::{KnownCell, Observation, Offer};
pub use preview::{Preview, Reaction};
pub use recording::RecordedStep;
pub use rules::odds::Odds;
pub use snapshot::Snapshot;
pub use state::HEARTH_REACH;
use state::State;
pub use stats::Stats;
pub use work::Work;

use crate::content::Content;
use crate::world::Rng;

/// One run, from the first step to the last.
///
/// ```
/// use deepwick::content::Content;
/// use deepwick::game::{Action, Game};
///
/// let mut game = Game::new(&Content::built_in(), 7);
/// game.apply(Action::Wait)?;
/// assert_eq!(game.observe().turn, 1);
/// # Ok::<(), deepwick::game::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    state: State,
    /// Apart from the state, so that a monster can roll dice while it only reads the rest.
    rng: Rng,
}

impl Game {
    /// A new run. The same content, seed and actions always give the same run.
    pub fn new(content: &Arc<Content>, seed: u64) -> Self {
        Self::starting_on(
            content,
            seed,
            Blueprint::generate(content, seed, FloorId::first(content)),
        )
    }

    /// A new run that begins on a floor of any origin.
    pub fn starting_on(content: &Arc<Content>, seed: u64, blueprint: Blueprint) -> Self {
        let mut rng = Rng::new(seed, 0);
        Self { state: State::new(content, seed, blueprint, &mut rng), rng }
    }

    /// Does what the player asks, lets the world answer, and tells what the player noticed.
    /// A refusal changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        rules::play_turn(&mut self.state, &mut self.rng, action)
    }

    /// What the player knows now.
    pub fn observe(&self) -> Observation {
        Observation::of(&self.state)
    }

    /// A digest of the state, which is the same on every system within one [`Edition`].
    pub fn checksum(&self) -> u64 {
        fingerprint::checksum(&self.state, &self.rng)
    }

    /// What the run is made of.
    pub fn content(&self) -> &Arc<Content> {
        &self.state.content
    }

    /// How many turns have passed.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// The floor, from 1.
    pub fn depth(&self) -> i32 {
        self.state.floor.id.depth
    }

    /// Whether the run has ended.
    pub fn is_over(&self) -> bool {
        self.state.ending.is_some()
    }
}
