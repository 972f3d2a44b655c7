//! A creature as the player sees it.

use super::actor::Actor;
use super::rules::{awareness, odds};
use super::state::State;
use super::{ActorId, Awareness, Odds, Stats};
use crate::content::{Id, Monster, Status, Trait};
use crate::world::Pos;

/// A creature in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Tells it from the others, from one observation to the next.
    pub id: ActorId,
    /// What it is.
    pub kind: Id<Monster>,
    /// Where it is.
    pub pos: Pos,
    /// The health that it has left.
    pub health: i32,
    /// Its numbers.
    pub stats: Stats,
    /// Whether it and the hero are enemies.
    pub hostile: bool,
    /// Which way it last moved or struck.
    pub faces_left: bool,
    /// What it knows of the player.
    pub awareness: Awareness,
    /// Each with the turns that are left of it.
    pub statuses: Vec<(Status, u8)>,
    /// The player's odds of striking it now.
    pub struck: Odds,
    /// Whether that blow would take it by surprise.
    pub unaware: bool,
    /// Whether it would go to a lantern on the ground.
    pub gullible: bool,
    /// Its odds of striking the player now.
    pub strikes: Odds,
}

impl Figure {
    pub(super) fn of(state: &State, actor: &Actor) -> Self {
        Self {
            id: actor.id,
            kind: actor.kind,
            pos: actor.pos,
            health: actor.health,
            stats: actor.stats(&state.content),
            hostile: state.are_enemies(actor.id, ActorId::HERO),
            faces_left: actor.faces_left,
            awareness: actor.awareness,
            statuses: actor.statuses.clone(),
            struck: odds::of_blow(state, state.body(), actor),
            unaware: actor.is_unaware(),
            gullible: awareness::can_be_lured(state, actor),
            strikes: odds::of_blow(state, actor, state.body()),
        }
    }

    /// Whether it has a trait.
    pub fn has(&self, wanted: Trait) -> bool {
        self.stats.traits.has(wanted)
    }

    /// The fewest turns in which its blows could kill `player`, once it is in reach.
    pub fn turns_to_kill(&self, player: &Figure) -> Option<i32> {
        let pace = self.stats.pace(&player.stats);
        // A monster whose pace is not a whole number of actions may have most of one in hand.
        let banked = if pace % 100 == 0 { 0 } else { 99 };
        Some((self.strikes.fewest_blows(player.health)? * 100 - banked + pace - 1) / pace.max(1))
    }

    /// Whether it has a third of its health or less.
    pub fn is_badly_hurt(&self) -> bool {
        self.health <= self.stats.full_health / 3
    }

    /// Whether it has a status.
    pub fn is(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.0 == status)
    }
}
