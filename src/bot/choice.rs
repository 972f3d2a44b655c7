//! What each part of a bot hands back, and what its style lets it choose from.

use super::PlayStyle;
use crate::content::Status;
use crate::game::{Action, Lantern, Observation};
use crate::world::{Direction, Pos};

/// An action, and the light to do it by.
pub(super) type Choice = (Action, Lantern);

/// The first step along a path.
pub(super) fn step(seen: &Observation, path: &[Pos]) -> Action {
    Direction::towards(seen.player.pos, path[0]).map_or(Action::Wait, Action::Step)
}

/// Whether the lantern is in hand, and would light.
pub(super) fn has_light(seen: &Observation) -> bool {
    seen.lantern_at.is_none() && (seen.flame || seen.oil > 0 && !seen.player.is(Status::Snuffed))
}

impl PlayStyle {
    /// Whether it kindles and snuffs flames, shuts doors and turns mirrors.
    pub(super) fn uses_hands(self) -> bool {
        !matches!(self, Self::Plain | Self::Bump | Self::Novice)
    }

    /// Whether it flares the lantern, sets it down and throws it.
    pub(super) fn spends_light(self) -> bool {
        self.uses_hands() && self != Self::Dark
    }

    /// Whether it hoods the lantern.
    pub(super) fn uses_beam(self) -> bool {
        self.spends_light() && self != Self::Bright
    }

    /// The setting that it has when it would like `wanted`.
    pub(super) fn allowed(self, wanted: Lantern) -> Lantern {
        match self {
            Self::Bump | Self::Bright => Lantern::Open,
            Self::Dark => Lantern::Shuttered,
            _ => wanted,
        }
    }
}
