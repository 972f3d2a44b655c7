//! What comes out of the rules.

use serde::{Deserialize, Serialize};

use super::{ActorId, ApparentItem, FloorId, Work};
use crate::content::{Content, Gift, Id, Item, Monster, Power, Status, Terrain, with_article};
use crate::world::{Direction, Pos};

/// One creature, as it was when something happened to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    /// Which one it is.
    pub id: ActorId,
    /// What it is.
    pub kind: Id<Monster>,
    /// Where it was.
    pub pos: Pos,
}

/// Something that the player noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant's own line explains its fields")]
pub enum Event {
    /// The victim lost health. The `attacker` is whoever struck, threw or burst, if anyone did.
    Hurt { victim: Creature, damage: i32, cause: Cause, attacker: Option<ActorId> },
    /// A blow was struck. The next events say how it went.
    Swung { attacker: Creature, target: Creature },
    /// Something flew between two cells, and spread `radius` from where it landed.
    Flew { cause: Cause, from: Pos, to: Pos, radius: i32 },
    /// A blow did not land.
    Missed { attacker: Creature, target: Creature },
    /// The hero's next blow took its target unawares.
    Sneaked,
    /// A creature regained health.
    Healed { creature: Creature, amount: i32 },
    /// A creature died.
    Died { creature: Creature },
    /// A creature gained a status.
    Afflicted { creature: Creature, status: Status },
    /// A monster came into sight.
    Spotted { monster: Creature },
    /// A monster in sight began to hunt.
    Noticed { monster: Creature, target: Creature },
    /// A monster out of sight is about to attack from this direction, and can now be seen.
    Menaced { monster: Creature, from: Direction },
    /// A power was used, or was begun and has marked its cells.
    Invoked { cause: Cause, user: Option<ActorId> },
    /// A monster's last act.
    Burst { monster: Creature },
    /// The hero's health fell to a third.
    BadlyHurt,
    /// The hero lost the turn to this status.
    Struggled(Status),
    /// Light showed a trap or a secret door.
    Found(Id<Terrain>),
    /// The hero did some work on this terrain, and paid `oil` for it.
    Worked { work: Work, terrain: Id<Terrain>, oil: i32 },
    /// A lock or a lamp opened its gate.
    GateOpened,
    /// The hero flared the lantern, which lit this far.
    Flared { pos: Pos, radius: i32 },
    /// The lantern was thrown, or with both cells the same, set down.
    LanternLeft { from: Pos, to: Pos },
    /// The hero took the lantern back.
    LanternTaken,
    /// The hero went down without the lantern, and lost this much oil in lighting another.
    LanternLost { oil: i32 },
    /// A monster in sight made for the lantern.
    Lured { monster: Creature },
    /// A monster fell into this terrain. Its death follows.
    Fell { monster: Creature, into: Id<Terrain> },
    /// A follower began to follow.
    Joined { follower: Creature },
    /// The hero brought a follower to the stairs.
    Rescued { follower: Creature },
    /// The hero took off an item.
    TookOff(Id<Item>),
    /// The hero picked up so many of an item.
    Took { item: ApparentItem, count: i32 },
    /// The hero stands on an item and has not picked it up.
    Underfoot(ApparentItem),
    /// The hero used or threw an item, and so knows what it is.
    Used(Id<Item>),
    /// The hero put on an item.
    Wore(Id<Item>),
    /// The hero put down or threw away an item.
    Dropped(ApparentItem),
    /// The hero gained a gift.
    Gifted(Id<Gift>),
    /// A monster took this much oil.
    Drained(i32),
    /// The oil is nearly gone.
    OilLow,
    /// The oil is gone.
    OilOut,
    /// A hunter has been sent after the hero.
    Hunted,
    /// The hero reached this floor.
    Descended(FloorId),
    /// The whole floor was shown.
    Mapped,
    /// The hero carried the Flame out.
    Escaped,
}

/// What did harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A creature.
    Monster(Id<Monster>),
    /// An item of the hero's.
    Item(Id<Item>),
    /// A trap.
    Trap(Id<Terrain>),
    /// Being on fire.
    Fire,
    /// Being poisoned.
    Poison,
}

impl Cause {
    /// What players call it.
    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Monster(kind) => &content[kind].name,
            Self::Item(kind) => &content[kind].name,
            Self::Trap(kind) => &content[kind].name,
            Self::Fire => "fire",
            Self::Poison => "poison",
        }
    }

    /// The power of whatever this is.
    pub fn power(self, content: &Content) -> Option<&Power> {
        match self {
            Self::Monster(kind) => content[kind].power.as_ref(),
            Self::Item(kind) => content[kind].power.as_ref(),
            Self::Trap(kind) => content[kind].power.as_ref(),
            Self::Fire | Self::Poison => None,
        }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The hero carried the Flame out.
    Won,
    /// The hero died.
    Killed(Cause),
    /// The hero gave up.
    GaveUp,
}

impl Ending {
    /// The words for it in the table of scores.
    pub fn words(self, content: &Content) -> String {
        match self {
            Self::Won => "Carried the First Flame out".into(),
            Self::Killed(cause @ (Cause::Fire | Cause::Poison)) => {
                format!("Killed by {}", cause.name(content))
            }
            Self::Killed(cause) => format!("Killed by {}", with_article(cause.name(content))),
            Self::GaveUp => "Gave up".into(),
        }
    }
}
