//! The numbers that tune the rules.

use std::sync::LazyLock;

use serde::Deserialize;

use super::table::built_in;
use super::{Item, Kind, Monster, Power};

pub(super) const TEXT: &str = include_str!("../../../assets/content/rules.toml");

/// The built-in `rules.toml`.
pub static RULES: LazyLock<Rules> = LazyLock::new(|| built_in("rules.toml", TEXT));

/// The contents of `rules.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The floor on which the Flame lies.
    pub floors: i32,
    /// How many different things the pack holds.
    pub pack_slots: usize,
    /// What the player starts with, already identified.
    pub starting_kit: Vec<Kind<Item>>,
    /// The oil at the start.
    pub starting_oil: i32,
    /// The most oil that can be carried.
    pub oil_capacity: i32,
    /// The oil that lights a brazier.
    pub brazier_oil: i32,
    /// The lantern shuttered, open and flaring.
    pub lantern: [Setting; 3],
    /// The colour of its light.
    pub lantern_color: [u8; 3],
    /// Hundredths of a point of health regained for each turn in bright light.
    pub mending: i32,
    /// The gloom that gathers for each action in the dark.
    pub gloom_step: i32,
    /// The same, for waiting.
    pub gloom_wait: i32,
    /// The gloom that each turn in bright light lifts.
    pub gloom_relief: i32,
    /// The gloom at which the player is warned.
    pub gloom_warning: i32,
    /// The gloom at which a hunter comes.
    pub gloom_limit: i32,
    /// That hunter.
    pub gloom_hunter: Kind<Monster>,
    /// The turns between hunters once the Flame is taken.
    pub chase_interval: u32,
    /// Those hunters.
    pub chase_hunters: Vec<Kind<Monster>>,
    /// The chance of a blow landing.
    pub hit_percent: i32,
    /// What the player loses from it against something in the dark.
    pub dark_penalty: i32,
    /// What a dazzled attacker loses from it.
    pub dazzle_penalty: i32,
    /// Multiplies a blow on something unaware.
    pub sneak_multiplier: i32,
    /// The damage that being mighty adds.
    pub might: i32,
    /// The damage of each turn on fire.
    pub burn: i32,
    /// The damage of each turn in a scorching flare.
    pub scorch: i32,
    /// How many steps away a fight is heard.
    pub fight_noise: i32,
    /// The same, for smashing a barricade.
    pub smash_noise: i32,
    /// A noise of this reach wakes every sleeper that hears it.
    pub loud_noise: i32,
    /// A sleeper's chances of waking each turn.
    pub wake_percent: Waking,
    /// How many monsters start asleep.
    pub asleep_percent: i32,
    /// The turns for which a hunter can follow a player whom it has lost.
    pub patience: i32,
    /// How anything flies that is not made for it.
    pub throw: Power,
    /// How many steps away a thrown thing is heard to land.
    pub throw_noise: i32,
    /// The score for each floor that is reached.
    pub floor_score: i32,
    /// The score for bringing the Flame out.
    pub flame_score: i32,
    /// The gold for a shrine's second gift: a base, and more for each floor.
    pub shrine_price: [i32; 2],
}

/// One setting of the lantern.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    /// How far it shines.
    pub radius: i32,
    /// The oil that it burns each turn.
    pub oil: i32,
}

/// A sleeper's chances of waking.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waking {
    /// On hearing a noise.
    pub noise: i32,
    /// With a player in bright light near by.
    pub light: i32,
    /// With a player in less light near by.
    pub dark: i32,
}
