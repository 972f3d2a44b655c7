//! Kinds of item, their disguises, and the gifts of shrines.

use serde::Deserialize;

use super::{Dice, Effect, Id, Power, Traits, limits};

/// A kind of item.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// Its symbol.
    pub glyph: char,
    /// The colour of its symbol.
    pub color: [u8; 3],
    /// A line of flavour or advice.
    pub note: String,
    /// What sort of thing it is.
    pub class: Class,
    /// How common it is.
    #[serde(deserialize_with = "limits::amount")]
    pub weight: i32,
    /// The first floor on which it is found.
    #[serde(default, deserialize_with = "limits::count")]
    pub first_floor: i32,
    /// How many are found together. For a wand, these are its charges.
    #[serde(default = "Dice::one")]
    pub count: Dice,
    /// What it gives while it is worn.
    #[serde(default)]
    pub bonus: Bonus,
    /// What a weapon's blow does besides wounding.
    #[serde(default)]
    pub on_hit: Vec<Effect>,
    /// What using it does.
    pub power: Option<Power>,
    /// What using it spends in place of itself.
    pub ammo: Option<Id<Item>>,
    /// The oil that using it spends.
    #[serde(default, deserialize_with = "limits::amount")]
    pub oil: i32,
    /// Whether it lies where it lands, to be used again.
    #[serde(default)]
    pub recovered: bool,
    /// Another item that is found beside it.
    pub comes_with: Option<Id<Item>>,
}

impl Item {
    /// Whether throwing it is using it.
    pub fn is_made_to_throw(&self) -> bool {
        self.class == Class::Missile && self.ammo.is_none() && self.power.is_some()
    }
}

/// A sort of item. The first three are worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is the everyday word")]
pub enum Class {
    Weapon,
    Armour,
    Lens,
    Missile,
    Wand,
    Potion,
    Scroll,
    Tool,
    Oil,
    Gold,
    Flame,
}

impl Class {
    /// Which of the three places for gear it is worn in.
    pub fn slot(self) -> Option<usize> {
        (self <= Self::Lens).then_some(self as usize)
    }
}

/// What a potion or a scroll looks like until one has been used.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disguise {
    /// What it disguises.
    pub class: Class,
    /// Its symbol.
    pub glyph: char,
    /// The colour of its symbol.
    pub color: [u8; 3],
    /// Its sprite, if that is not named like it.
    pub sprite: Option<String>,
}

/// A lasting change to the player.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gift {
    /// How often shrines give it.
    #[serde(default)]
    pub limit: usize,
    /// What it changes.
    pub bonus: Bonus,
}

/// Declares [`Bonus`] from its numbers, each with the words that describe it to a player.
macro_rules! bonus {
    ($($field:ident: $words:literal,)*) => {
        /// What gear and gifts add to a creature. Bonuses add up, to a limit.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Bonus {
            $(#[doc = $words] #[serde(deserialize_with = "limits::signed")] pub $field: i32,)*
            /// The traits that it gives.
            pub traits: Traits,
        }

        impl Bonus {
            /// Each number, with the words that follow it in a description.
            pub fn numbers(&self) -> impl Iterator<Item = (i32, &'static str)> {
                [$((self.$field, $words)),*].into_iter()
            }
        }

        impl std::ops::Add for Bonus {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                let most = limits::MOST_AMOUNT;
                Self { $($field: (self.$field + other.$field).clamp(-most, most),)* traits: self.traits.union(other.traits) }
            }
        }
    };
}

bonus! {
    health: " health",
    damage: " damage",
    spread: " to maximum damage",
    accuracy: "% to hit",
    defence: " defence",
    stealth: " stealth",
    sneak: " to the multiplier of sneak attacks",
    missile: " damage with missiles and wands",
    fire: " to burns that you deal, twice that to blasts",
    radius: " to the lantern's reach",
    night_sight: " cells of sight in the dark",
    thrift: "% oil saved",
    mending: " health for each 100 turns in light",
    kill_oil: " oil for each kill",
    kill_health: " health for each kill",
}
