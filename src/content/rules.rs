//! The numbers that tune the rules.

use serde::Deserialize;

use super::{Faction, Id, Item, Monster, Power, Terrain, limits};

pub(super) const FILE: &str = "rules.toml";

/// The contents of `rules.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The creature that the player plays.
    pub hero: Id<Monster>,
    /// The faction of any monster that names none.
    pub wild_faction: Id<Faction>,
    /// The terrain that has a part in the rules.
    pub terrain: TerrainRoles,
    /// The items that have one.
    pub items: ItemRoles,
    /// The floor on which the Flame lies.
    #[serde(deserialize_with = "limits::between::<_, 1, 50>")]
    pub floors: i32,
    /// How many different things the pack holds.
    pub pack_slots: u8,
    /// What the player starts with, already identified.
    pub starting_kit: Vec<Id<Item>>,
    /// The oil at the start.
    #[serde(deserialize_with = "limits::total")]
    pub starting_oil: i32,
    /// The most oil that can be carried.
    #[serde(deserialize_with = "limits::between::<_, 1, 10_000>")]
    pub oil_capacity: i32,
    /// How the lantern shines, and what it costs.
    pub lantern: LanternRules,
    /// What a flare does, and what it costs.
    pub flare: FlareRules,
    /// Hundredths of a point of health regained for each turn in bright light.
    #[serde(deserialize_with = "limits::amount")]
    pub mending: i32,
    /// What a hearth adds to that.
    #[serde(deserialize_with = "limits::amount")]
    pub hearth_mending: i32,
    /// The turns with no oil after which a hunter comes.
    #[serde(deserialize_with = "limits::positive")]
    pub gloom_limit: i32,
    /// That hunter.
    pub gloom_hunter: Id<Monster>,
    /// The turns between hunters once the Flame is taken.
    pub chase_interval: std::num::NonZeroU32,
    /// Those hunters.
    pub chase_hunters: Vec<Id<Monster>>,
    /// The chance of a blow landing.
    #[serde(deserialize_with = "limits::percent")]
    pub hit_percent: i32,
    /// What the player loses from it against something in the dark.
    #[serde(deserialize_with = "limits::percent")]
    pub dark_penalty: i32,
    /// What a dazzled attacker loses from it.
    #[serde(deserialize_with = "limits::percent")]
    pub dazzle_penalty: i32,
    /// Multiplies a blow on something unaware.
    #[serde(deserialize_with = "limits::between::<_, 1, 10>")]
    pub sneak_multiplier: i32,
    /// The damage that being mighty adds.
    #[serde(deserialize_with = "limits::amount")]
    pub might: i32,
    /// The damage of each turn on fire.
    #[serde(deserialize_with = "limits::amount")]
    pub burn: i32,
    /// How many steps away a fight is heard.
    #[serde(deserialize_with = "limits::count")]
    pub fight_noise: i32,
    /// The same, for smashing a barricade.
    #[serde(deserialize_with = "limits::count")]
    pub smash_noise: i32,
    /// A noise of this reach wakes every sleeper that hears it.
    #[serde(deserialize_with = "limits::count")]
    pub loud_noise: i32,
    /// A sleeper's chances of waking each turn.
    pub wake_percent: WakeChances,
    /// How many monsters start asleep.
    #[serde(deserialize_with = "limits::percent")]
    pub asleep_percent: i32,
    /// The turns for which a hunter can follow a player whom it has lost.
    #[serde(deserialize_with = "limits::amount")]
    pub patience: i32,
    /// How anything flies that is not made for it.
    pub throw: Power,
    /// How many steps away a thrown thing is heard to land.
    #[serde(deserialize_with = "limits::count")]
    pub throw_noise: i32,
    /// The score for each floor that is reached.
    #[serde(deserialize_with = "limits::total")]
    pub floor_score: i32,
    /// The score for bringing the Flame out.
    #[serde(deserialize_with = "limits::total")]
    pub flame_score: i32,
    /// The gold for a shrine's second gift: a base, and more for each floor.
    pub shrine_price: [u16; 2],
}

/// The terrain that the rules themselves lay down or look for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainRoles {
    /// The rock that a floor is dug from.
    pub wall: Id<Terrain>,
    /// Bare ground.
    pub floor: Id<Terrain>,
    /// What stands in a doorway.
    pub door: Id<Terrain>,
    /// What hides a short cut.
    pub secret_door: Id<Terrain>,
    /// What leads to the next floor.
    pub stairs: Id<Terrain>,
    /// Where the Flame is brought.
    pub way_out: Id<Terrain>,
    /// What offers gifts.
    pub shrine: Id<Terrain>,
    /// What that becomes after its second gift.
    pub spent_shrine: Id<Terrain>,
    /// What a room has to kindle.
    pub brazier: Id<Terrain>,
    /// What a blast leaves of a wall.
    pub rubble: Id<Terrain>,
    /// What a swimmer in a set piece stands in.
    pub water: Id<Terrain>,
}

/// The items that the rules themselves hand out.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemRoles {
    /// What a thief's oil is dropped as.
    pub oil: Id<Item>,
    /// What a drunk potion leaves.
    pub empty_flask: Id<Item>,
    /// What anything looks like in flight, if it is not made to be thrown.
    pub thrown: Id<Item>,
}

/// The lantern's numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanternRules {
    /// The colour of its light.
    pub color: [u8; 3],
    /// How far it shines when it is carried open.
    #[serde(deserialize_with = "limits::cells")]
    pub radius: i32,
    /// The same, on the ground.
    #[serde(deserialize_with = "limits::cells")]
    pub ground_radius: i32,
    /// The same, with the Flame in it.
    #[serde(deserialize_with = "limits::cells")]
    pub flame_radius: i32,
    /// How far its beam goes.
    #[serde(deserialize_with = "limits::cells")]
    pub beam: i32,
    /// The oil that a throw spills.
    #[serde(deserialize_with = "limits::amount")]
    pub throw_oil: i32,
    /// The oil that is lost by going down without it.
    #[serde(deserialize_with = "limits::amount")]
    pub left_oil: i32,
    /// The turns for which it holds a monster that it has lured.
    #[serde(deserialize_with = "limits::amount")]
    pub lure_turns: i32,
}

/// A flare's numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlareRules {
    /// Its price.
    #[serde(deserialize_with = "limits::amount")]
    pub oil: i32,
    /// How far it dazzles and stuns.
    #[serde(deserialize_with = "limits::cells")]
    pub radius: i32,
    /// How far it lights, and wakes sleepers.
    #[serde(deserialize_with = "limits::cells")]
    pub glare: i32,
    /// The turns for which it dazzles.
    pub dazzle: u8,
    /// The turns for which it stuns things of the dark.
    pub stun: u8,
    /// The damage that a scorching one does to them.
    #[serde(deserialize_with = "limits::amount")]
    pub scorch: i32,
}

/// A sleeper's chances of waking.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WakeChances {
    /// On hearing a noise.
    #[serde(deserialize_with = "limits::percent")]
    pub noise: i32,
    /// With a player in bright light near by.
    #[serde(deserialize_with = "limits::percent")]
    pub light: i32,
    /// With a player in less light near by.
    #[serde(deserialize_with = "limits::percent")]
    pub dark: i32,
}
