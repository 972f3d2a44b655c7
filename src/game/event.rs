//! What comes out of the rules.

use super::Seen;
use super::content::{Gift, Item, Kind, Monster, Status, Terrain};
use crate::world::Direction;

/// Something that the player noticed. The player is named by the kind `player`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A creature lost this much health.
    Hurt(Kind<Monster>, i32, Cause),
    /// An attacker missed its target.
    Missed(Kind<Monster>, Kind<Monster>),
    /// The player's next blow took its target unawares.
    Sneaked,
    /// A creature regained this much health.
    Healed(Kind<Monster>, i32),
    /// A creature died.
    Died(Kind<Monster>),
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
    /// The player is stuck, and spent the turn struggling.
    Struggled,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player carried the Flame out.
    Won,
    /// The player died.
    Killed(Cause),
}
