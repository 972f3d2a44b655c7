//! What goes into the rules, and what comes out.

use super::content::{Kind, Monster};
use crate::world::Direction;

/// Something that the player or a monster does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Moves, or attacks whoever is in the way.
    Step(Direction),
    /// Lets a turn pass.
    Wait,
    /// Takes the stairs underfoot.
    Descend,
    /// Shows the whole floor, and makes the run unscored. Takes no turn.
    Reveal,
}

/// Why an action cannot be done. It costs no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A wall or its corner is in the way.
    #[error("The way is blocked.")]
    Blocked,
    /// There are no stairs underfoot.
    #[error("There are no stairs here.")]
    NoStairs,
    /// The run has ended.
    #[error("The run is over.")]
    Over,
}

/// Something that the player noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// One creature attacked another.
    Attacked {
        /// Who struck.
        attacker: Kind<Monster>,
        /// Who was struck.
        target: Kind<Monster>,
        /// The health lost, or `None` for a miss.
        damage: Option<i32>,
    },
    /// A creature died.
    Died(Kind<Monster>),
    /// The player reached the floor of this depth.
    Descended(i32),
    /// The whole floor was shown.
    Revealed,
}
