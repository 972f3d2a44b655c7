//! What comes out of the rules.

use serde::{Deserialize, Serialize};

use super::Seen;
use super::content::{Gift, Item, Kind, Monster, Status, Terrain, one};
use crate::world::{Direction, Pos};

/// Something that the player noticed. The player is named by the kind `player`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The creature on a cell lost this much health.
    Hurt(Kind<Monster>, i32, Cause, Pos),
    /// A blow was struck from the first cell at the second. The next events say how it went.
    Swung(Pos, Pos),
    /// Something flew from the first cell to the second, and spread this far from there.
    Flew(Cause, Pos, Pos, i32),
    /// An attacker missed its target, which is on this cell.
    Missed(Kind<Monster>, Kind<Monster>, Pos),
    /// The player's next blow took its target unawares.
    Sneaked,
    /// The creature on a cell regained this much health.
    Healed(Kind<Monster>, i32, Pos),
    /// The creature on a cell died.
    Died(Kind<Monster>, Pos),
    /// A creature gained a status.
    Afflicted(Kind<Monster>, Status),
    /// A monster came into sight.
    Spotted(Kind<Monster>),
    /// A monster in sight began to hunt the player.
    Noticed(Kind<Monster>),
    /// A monster out of sight is about to attack from this direction, and can now be seen.
    Menaced(Kind<Monster>, Direction),
    /// A power was used, or was begun and has marked its cells.
    Invoked(Cause),
    /// A monster's last act.
    Burst(Kind<Monster>),
    /// The player's health fell below a third.
    Faltering,
    /// The player lost the turn to this status.
    Struggled(Status),
    /// Light showed a trap or a secret door.
    Found(Kind<Terrain>),
    /// The player made one terrain into this one.
    Worked(Kind<Terrain>),
    /// The player picked up so many of an item.
    Took(Seen, i32),
    /// The player stands on an item and has not picked it up.
    Underfoot(Seen),
    /// The player used or threw an item, and so knows what it is.
    Used(Kind<Item>),
    /// The player put on an item.
    Wore(Kind<Item>),
    /// The player put down or threw away an item.
    Dropped(Seen),
    /// The player gained a gift.
    Gifted(Kind<Gift>),
    /// A monster took this much oil.
    Drained(i32),
    /// The oil is nearly gone.
    OilLow,
    /// The oil is gone.
    OilOut,
    /// The player has been in the dark too long.
    GloomGathers,
    /// A hunter has been sent after the player.
    Hunted,
    /// The player reached the floor of this depth.
    Descended(i32),
    /// The whole floor was shown.
    Mapped,
    /// The player carried the Flame out.
    Escaped,
}

/// What did harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A creature.
    Monster(Kind<Monster>),
    /// An item of the player's.
    Item(Kind<Item>),
    /// A trap.
    Trap(Kind<Terrain>),
    /// Being on fire.
    Fire,
    /// Being poisoned.
    Poison,
}

impl Cause {
    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Monster(kind) => kind.name(),
            Self::Item(kind) => kind.name(),
            Self::Trap(kind) => kind.name(),
            Self::Fire => "fire",
            Self::Poison => "poison",
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The player carried the Flame out.
    Won,
    /// The player died.
    Killed(Cause),
    /// The player gave up.
    GaveUp,
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Won => f.write_str("Carried the First Flame out"),
            Self::Killed(cause @ (Cause::Fire | Cause::Poison)) => {
                write!(f, "Killed by {}", cause.name())
            }
            Self::Killed(cause) => write!(f, "Killed by {}", one(cause.name())),
            Self::GaveUp => f.write_str("Gave up"),
        }
    }
}
