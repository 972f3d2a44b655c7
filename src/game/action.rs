//! What goes into the rules.

use serde::{Deserialize, Serialize};

use super::Lantern;
use crate::world::{Direction, Pos};

/// Something that the player or a monster does. Items are named by their place in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Moves, or deals with what is in the way: a foe, a cold flame, a mirror or a barricade.
    Step(Direction),
    /// Lets a turn pass.
    Wait,
    /// Takes the stairs or the way out.
    Descend,
    /// Sets the lantern. Only hooding it, or turning its beam, takes a turn.
    Shine(Lantern),
    /// Spends oil to dazzle everything near, and to stun the things of the dark.
    Flare,
    /// Leaves the lantern underfoot, alight.
    SetDown,
    /// Throws the lantern over any heads. It lands open.
    ThrowLantern(Pos),
    /// Takes the lantern back, by its cord if it is in sight and within a throw.
    TakeLantern,
    /// Does the [`Work`](super::Work) that the next cell allows. A monster does it to the lantern.
    Work(Direction),
    /// Picks up what is underfoot.
    PickUp,
    /// Wears, drinks, reads or shoots an item. One that is aimed needs a cell.
    Use(usize, Option<Pos>),
    /// Throws one of an item at a cell. A potion breaks over whoever is there.
    Throw(usize, Pos),
    /// Puts down all of an item.
    Drop(usize),
    /// Moves the weapon, the armour or the lens, by its number, into the pack.
    TakeOff(usize),
    /// Exchanges two rows of the pack. Takes no turn.
    SwapRows(usize, usize),
    /// Takes one of the gifts of the shrine underfoot.
    Choose(usize),
    /// Uses one's own power, if one's kind has one, on a cell.
    Invoke(Pos),
    /// Shows the whole floor, and makes the run unscored. Takes no turn.
    Reveal,
    /// Ends the run.
    GiveUp,
}

impl Action {
    /// Whether the world gets to answer it.
    pub fn takes_turn(self) -> bool {
        !matches!(
            self,
            Self::Shine(Lantern::Open | Lantern::Shuttered)
                | Self::SwapRows(..)
                | Self::Reveal
                | Self::GiveUp
        )
    }
}

/// Why an action cannot be done. It costs no turn. Each is told in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("The way is blocked.")]
    Blocked,
    #[error("You cannot step or strike round a corner.")]
    Corner,
    #[error("You cannot cross that.")]
    Gap,
    #[error("There are no stairs here.")]
    NoStairs,
    #[error("You came for the Flame, and will not leave without it.")]
    NoFlame,
    #[error("You have too little oil.")]
    NoOil,
    #[error("Your lantern will not light yet.")]
    Snuffed,
    #[error("The Flame will not be dimmed.")]
    Unquenchable,
    #[error("You are not holding the lantern.")]
    NoLantern,
    #[error("The lantern has to be in sight, and within a throw.")]
    OutOfReach,
    #[error("There is nothing there to kindle, snuff, shut or turn.")]
    NoWork,
    #[error("Something is in the way.")]
    Obstructed,
    #[error("There is nothing here.")]
    NothingHere,
    #[error("You have no room for that.")]
    NoRoom,
    #[error("You have no such thing.")]
    NoItem,
    #[error("That has no use by itself.")]
    NoUse,
    #[error("That is not ready yet.")]
    NotReady,
    #[error("You have nothing to shoot from it.")]
    NoAmmo,
    #[error("Aim it at another cell within its range.")]
    BadAim,
    #[error("It would not get past the next cell.")]
    NoFlight,
    #[error("You are stunned, and cannot work the lantern.")]
    Stunned,
    #[error("You are too afraid to strike, unless you are cornered.")]
    Afraid,
    #[error("No such gift is on offer.")]
    NoGift,
    #[error("You have too little gold.")]
    NoGold,
    #[error("The run is over.")]
    Over,
}
