//! One creature.

use serde::{Deserialize, Serialize};

use super::content::{Kind, Monster, Status, Trait};
use crate::world::Pos;

/// What a monster knows of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Awareness {
    /// It stays where it is until it is woken.
    Asleep,
    /// It has noticed nothing.
    Wandering,
    /// It is going to look at something.
    Suspicious,
    /// It is after the player.
    Hunting,
    /// It is running from the player.
    Fleeing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Actor {
    /// Tells it from every other creature on its floor.
    pub id: u32,
    pub kind: Kind<Monster>,
    pub pos: Pos,
    pub health: i32,
    pub faces_left: bool,
    /// Each with the turns that are left of it.
    pub statuses: Vec<(Status, u8)>,
    pub awareness: Awareness,
    /// The turns for which it can still follow a player whom it does not perceive.
    pub patience: i32,
    /// Where it is going, with the next cell last.
    pub path: Vec<Pos>,
    /// It acts once for each hundred.
    pub energy: i32,
    pub cooldown: i32,
    /// The turns for which it shows even in the dark, having threatened the player from there.
    pub exposed: u8,
    /// The turn on which the player last saw it.
    pub last_seen: Option<u32>,
    /// The oil that it has stolen.
    pub loot: i32,
}

impl Actor {
    pub fn new(id: u32, kind: Kind<Monster>, pos: Pos, awareness: Awareness) -> Self {
        Self {
            id,
            kind,
            pos,
            health: kind.health,
            faces_left: false,
            statuses: Vec::new(),
            awareness,
            patience: 0,
            path: Vec::new(),
            energy: 0,
            cooldown: 0,
            exposed: 0,
            last_seen: None,
            loot: 0,
        }
    }

    pub fn is(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.0 == status)
    }

    pub fn end(&mut self, status: Status) {
        self.statuses.retain(|held| held.0 != status);
    }

    /// Whether its kind has a trait. The player's gear can give more.
    pub fn born(&self, wanted: Trait) -> bool {
        self.kind.traits.has(wanted)
    }

    pub fn alive(&self) -> bool {
        self.health > 0
    }

    /// Whether a blow would take it by surprise.
    pub fn unaware(&self) -> bool {
        matches!(self.awareness, Awareness::Asleep | Awareness::Wandering)
            || self.is(Status::Stunned)
    }
}
