//! The closed set of things that an item, a monster or a trap can do.

use serde::Deserialize;

use super::{Gift, Id, Item, Monster, Status, limits};

/// A range of whole numbers, written `[least, most]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "[u16; 2]")]
pub struct Dice {
    /// The least.
    pub least: i32,
    /// The most.
    pub most: i32,
}

impl Dice {
    pub(super) const fn one() -> Self {
        Self { least: 1, most: 1 }
    }

    /// Every number that it can give.
    pub fn range(self) -> std::ops::RangeInclusive<i32> {
        self.least..=self.most
    }
}

impl TryFrom<[u16; 2]> for Dice {
    type Error = String;

    fn try_from([least, most]: [u16; 2]) -> Result<Self, Self::Error> {
        let dice = Self { least: least.into(), most: most.into() };
        match dice {
            _ if least > most => Err("a range that runs backwards; expected [least, most]".into()),
            _ if dice.most > limits::MOST_AMOUNT => {
                Err(format!("{most}; expected at most {}", limits::MOST_AMOUNT))
            }
            _ => Ok(dice),
        }
    }
}

impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{}-{}", self.least, self.most)
        }
    }
}

/// Effects, and where they land.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    /// What its user is seen to do.
    #[serde(default)]
    pub verb: String,
    /// Which cells it touches.
    pub aim: Aim,
    /// How far it can be aimed. A monster uses it only when the player is this near.
    #[serde(default, deserialize_with = "limits::cells")]
    pub range: i32,
    /// How far it spreads from where it lands.
    #[serde(default, deserialize_with = "limits::cells")]
    pub radius: i32,
    /// The turns for which its cells are marked before it lands.
    #[serde(default, deserialize_with = "limits::between::<_, 0, 10>")]
    pub delay: i32,
    /// The turns before a monster can use it again.
    #[serde(default, deserialize_with = "limits::amount")]
    pub cooldown: i32,
    /// Whether a monster uses it only on a player who is not in the dark.
    #[serde(default)]
    pub needs_light: bool,
    /// Whether it is for the user's wounded allies, and not for the player.
    #[serde(default)]
    pub helps: bool,
    /// What it does, in order.
    pub effects: Vec<Effect>,
}

impl Power {
    /// Whether it does nothing but make noise.
    pub fn is_only_noise(&self) -> bool {
        self.effects.iter().all(|effect| matches!(effect, Effect::Noise(_)))
    }

    /// Whether it is used on oneself, and does harm.
    pub fn harms_user(&self) -> bool {
        let harms = |effect: &Effect| match effect {
            Effect::Status(status, _) => !status.is_boon(),
            _ => matches!(effect, Effect::Damage(_) | Effect::Scorch(_) | Effect::Ignite(_)),
        };
        self.aim == Aim::Own && self.effects.iter().any(harms)
    }

    /// Whether it needs a cell to be used on.
    pub fn is_aimed(&self) -> bool {
        matches!(self.aim, Aim::Bolt | Aim::Beam)
    }
}

/// Which cells a power touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// The user's own.
    Own,
    /// Those in sight round the user, but not the user's own.
    Around,
    /// Those round the first thing in a line.
    Bolt,
    /// All of a line.
    Beam,
}

/// One thing that a power does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Wounds, less defence.
    Damage(Dice),
    /// Wounds by fire, whatever the defence.
    Scorch(Dice),
    /// Restores health.
    Heal(#[serde(deserialize_with = "limits::amount")] i32),
    /// Ends poison and burning.
    Cure,
    /// Gives a status for some turns.
    Status(Status, u8),
    /// Makes the player glow for some turns.
    Mark(u8),
    /// Puts to sleep.
    Sleep,
    /// Pushes one cell away.
    Knockback,
    /// Drags towards the user.
    Pull,
    /// Sends to a far place.
    Teleport,
    /// Changes the player's oil.
    Oil(#[serde(deserialize_with = "limits::signed")] i32),
    /// Takes oil and runs.
    Steal(#[serde(deserialize_with = "limits::amount")] i32),
    /// Sets cells alight for at least some turns.
    Ignite(u8),
    /// Fills cells with smoke for some turns.
    Smoke(u8),
    /// Lights cold braziers and torches.
    Kindle,
    /// Puts out flames, and a lantern or a torch for some turns.
    Douse(u8),
    /// Breaks walls and obstacles.
    Demolish,
    /// Is heard this many steps away.
    Noise(#[serde(deserialize_with = "limits::count")] i32),
    /// Leaves a bright light of some radius for some turns.
    Light(#[serde(deserialize_with = "limits::cells")] i32, u8),
    /// Moves the user to where it lands.
    Blink,
    /// Shows the whole floor.
    Map,
    /// Makes every hunter lose the player.
    Vanish,
    /// Calls up a monster.
    Summon(Id<Monster>),
    /// Destroys the user.
    Perish,
    /// Gives the player a gift.
    Gift(Id<Gift>),
    /// Gives the player an item.
    Make(Id<Item>),
}

impl Effect {
    /// Whether it takes the hero's oil.
    pub fn takes_oil(self) -> bool {
        matches!(self, Self::Steal(_) | Self::Oil(..0))
    }
}
