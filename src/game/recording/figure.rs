//! A creature in sight, as it is stored. Each `remote` type has to list all that its original has.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::content::{Bonus, Dice, Id, Monster, Status, Trait, Traits};
use crate::game::{ActorId, Awareness, Figure, Odds, Stats};
use crate::world::Pos;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFigure(#[serde(with = "FigureFields")] pub Figure);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Figure")]
struct FigureFields {
    id: ActorId,
    kind: Id<Monster>,
    #[serde(with = "StatsFields")]
    stats: Stats,
    hostile: bool,
    gullible: bool,
    unaware: bool,
    awareness: Awareness,
    #[serde(with = "OddsFields")]
    struck: Odds,
    #[serde(with = "OddsFields")]
    strikes: Odds,
    statuses: Vec<(Status, u8)>,
    health: i32,
    faces_left: bool,
    pos: Pos,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stats")]
struct StatsFields {
    full_health: i32,
    #[serde(with = "DiceFields")]
    damage: Dice,
    defence: i32,
    speed: i32,
    sight: i32,
    #[serde(with = "TraitList")]
    traits: Traits,
    #[serde(with = "BonusFields")]
    bonus: Bonus,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Odds")]
struct OddsFields {
    percent: i32,
    #[serde(with = "DiceFields")]
    damage: Dice,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Dice")]
struct DiceFields {
    least: i32,
    most: i32,
}

macro_rules! bonus_fields {
    ($($field:ident)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Bonus")]
        struct BonusFields {
            $(#[serde(default, skip_serializing_if = "is_zero")] $field: i32,)*
            #[serde(with = "TraitList")]
            traits: Traits,
        }
    };
}

bonus_fields! {
    health damage spread accuracy defence stealth sneak missile fire radius night_sight thrift
    mending kill_oil kill_health
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

macro_rules! stored_traits {
    ($($name:ident)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum TraitName { $($name),* }

        const TRAITS: &[Trait] = &[$(Trait::$name),*];

        fn name_of(named: Trait) -> TraitName {
            match named { $(Trait::$name => TraitName::$name),* }
        }
    };
}

stored_traits! {
    Reach Sweep Fireproof Scorching Timid Pack Shy Flies Erratic LightSeeker Skirmisher Rooted
    Lurker Blind Weaver Aquatic Relentless Beast Craven Follower
}

/// A set of traits is stored as a list of their names.
struct TraitList;

impl TraitList {
    fn serialize<S: Serializer>(traits: &Traits, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(TRAITS.iter().copied().filter(|&it| traits.has(it)).map(name_of))
    }

    fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Traits, D::Error> {
        let names = Vec::<TraitName>::deserialize(input)?;
        Ok(names
            .into_iter()
            .map(|name| TRAITS[name as usize])
            .fold(Traits::default(), Traits::with))
    }
}
