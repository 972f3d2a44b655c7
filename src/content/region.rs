//! Regions: the groups of floors that are alike.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::{Dice, Id, Monster, Terrain, limits};
use crate::world::mapgen::Generator;

/// A few floors that are alike.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// Its first and last floors.
    pub floors: Dice,
    /// Its generator.
    pub layout: Generator,
    /// Multiplies the colours of its walls in the glyph view.
    pub wall_tint: [u8; 3],
    /// What the player is told on arriving.
    pub arrival: String,
    /// The edges of its pools.
    pub shallow: Id<Terrain>,
    /// Their middles.
    pub deep: Id<Terrain>,
    /// The rooms on each floor, unless its set pieces need more.
    #[serde(deserialize_with = "limits::between::<_, 3, 12>")]
    pub rooms: i32,
    /// The health of the monsters in one room, together: on its first floor, and more for each later one.
    pub strength: [u8; 2],
    /// Those who walk each floor with a torch.
    #[serde(default)]
    pub guards: Vec<Id<Monster>>,
    /// The oil cans on each floor.
    #[serde(deserialize_with = "limits::count")]
    pub oil_cans: i32,
    /// The heaps of gold.
    #[serde(deserialize_with = "limits::count")]
    pub gold: i32,
    /// The potions, scrolls, missiles and wands.
    #[serde(deserialize_with = "limits::count")]
    pub supplies: i32,
    /// The weapons, armour and lenses.
    #[serde(deserialize_with = "limits::count")]
    pub gear: i32,
    /// How many of the rooms are set pieces. The first floor has its lessons in their place.
    #[serde(deserialize_with = "limits::count")]
    pub pieces: i32,
    /// How many patches there are of each ground cover.
    #[serde(deserialize_with = "counts")]
    pub patches: BTreeMap<Id<Terrain>, i32>,
    /// How many there are of each thing that stands alone.
    #[serde(deserialize_with = "counts")]
    pub fixtures: BTreeMap<Id<Terrain>, i32>,
}

fn counts<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<Id<Terrain>, i32>, D::Error> {
    #[derive(Deserialize)]
    struct Count(#[serde(deserialize_with = "limits::count")] i32);

    let counts = BTreeMap::<_, Count>::deserialize(input)?;
    Ok(counts.into_iter().map(|(terrain, count)| (terrain, count.0)).collect())
}
