//! What can be done by hand to the next cell.

use serde::{Deserialize, Serialize};

use crate::content::{Id, Terrain};

/// Something that the hero does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Work {
    /// Lights a brazier, a torch or a lamp, for oil.
    Kindle,
    /// Sets fuel alight, for oil.
    Burn,
    /// Puts out a flame or a fire.
    Snuff,
    /// Shuts a door.
    Shut,
    /// Turns a mirror.
    Turn,
    /// Breaks through, loudly. Only a step does this.
    Smash,
}

impl Work {
    /// What `Action::Work` does to a cell.
    pub fn on(terrain: &Terrain, burns: bool) -> Option<Self> {
        let by_hand = [Self::Kindle, Self::Snuff, Self::Shut, Self::Turn];
        let change = by_hand.into_iter().find(|work| work.result(terrain).is_some());
        if burns { Some(Self::Snuff) } else { change.or((terrain.fuel > 0).then_some(Self::Burn)) }
    }

    /// What a step into a solid cell does to it.
    pub fn by_step(terrain: &Terrain) -> Option<Self> {
        [Self::Kindle, Self::Turn, Self::Smash]
            .into_iter()
            .find(|work| work.result(terrain).is_some())
    }

    /// What it makes of a terrain at once.
    pub fn result(self, terrain: &Terrain) -> Option<Id<Terrain>> {
        match self {
            Self::Kindle => terrain.kindled,
            Self::Burn => None,
            Self::Snuff => terrain.doused,
            Self::Shut => terrain.shut,
            Self::Turn => terrain.turned,
            Self::Smash => terrain.smashed,
        }
    }

    /// The oil that it takes.
    pub fn oil(self, terrain: &Terrain) -> i32 {
        if matches!(self, Self::Kindle | Self::Burn) { terrain.oil } else { 0 }
    }
}
