//! What each part of a bot hands back.

use crate::game::{Action, Lantern, Observation};
use crate::world::{Direction, Pos};

/// An action, and the light to do it by.
pub(super) type Choice = (Action, Lantern);

/// The first step along a path.
pub(super) fn step(seen: &Observation, path: &[Pos]) -> Action {
    Direction::towards(seen.player.pos, path[0]).map_or(Action::Wait, Action::Step)
}
