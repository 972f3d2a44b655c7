//! Kinds of creature, and what can be true of one.

use serde::{Deserialize, Serialize};

use super::{Dice, Effect, Glow, Id, Item, Power, Terrain, limits};

/// A kind of creature, the hero among them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    /// Its letter.
    pub glyph: char,
    /// The colour of its letter.
    pub color: [u8; 3],
    /// A line of advice.
    pub note: String,
    /// From how many cells it notices a player in bright light.
    #[serde(deserialize_with = "limits::cells")]
    pub sight: i32,
    /// Its full health.
    #[serde(deserialize_with = "limits::positive")]
    pub health: i32,
    /// What its blow deals. With `[0, 0]` it strikes none.
    pub damage: Dice,
    /// What it takes off each blow.
    #[serde(deserialize_with = "limits::amount")]
    pub defence: i32,
    /// Its actions for each hundred of the player's.
    #[serde(default = "hundred", deserialize_with = "limits::between::<_, 1, 400>")]
    pub speed: i32,
    /// Its side. Without one, it has the `wild_faction` of the rules.
    pub faction: Option<Id<Faction>>,
    /// What it wears and wields.
    #[serde(default)]
    pub gear: Vec<Id<Item>>,
    /// What sets it apart.
    #[serde(default)]
    pub traits: Traits,
    /// What its blow does besides wounding.
    #[serde(default)]
    pub on_hit: Vec<Effect>,
    /// What it can do in place of a step.
    pub power: Option<Power>,
    /// What happens when it is killed.
    pub on_death: Option<Power>,
    /// Killing it brings the hero's oil up to this.
    #[serde(default, deserialize_with = "limits::amount")]
    pub oil: i32,
    /// What a follower does for the hero who brings it to the stairs.
    #[serde(default)]
    pub thanks: Vec<Effect>,
    /// The light that it carries.
    pub glow: Option<Glow>,
    /// The first and last floors on which it lives.
    pub floors: Option<Dice>,
    /// How common it is there.
    #[serde(default = "ten", deserialize_with = "limits::amount")]
    pub weight: i32,
    /// How many come together.
    #[serde(default = "Dice::one")]
    pub group: Dice,
    /// Another monster that comes with it.
    pub escort: Option<Id<Monster>>,
    /// The floor whose way on it guards.
    pub boss_of: Option<i32>,
}

/// A side that creatures are on.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    /// The factions that it fights. They fight back whether or not they hate it.
    #[serde(default)]
    pub hates: Vec<Id<Faction>>,
    /// The flame that it keeps in its rooms.
    pub flame: Option<Id<Terrain>>,
}

const fn hundred() -> i32 {
    100
}

const fn ten() -> i32 {
    10
}

/// Something that changes the rules for a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    /// Strikes from two cells away in a straight line.
    Reach,
    /// Strikes everything next to it at once.
    Sweep,
    /// Takes no harm from fire.
    Fireproof,
    /// Its flare wounds things of the dark.
    Scorching,
    /// Flees when badly hurt.
    Timid,
    /// Hunts with its kin.
    Pack,
    /// A thing of the dark: it sees there, ignores a lure, and is stunned by a flare.
    Shy,
    /// Crosses water, lava and traps.
    Flies,
    /// Sometimes steps at random.
    Erratic,
    /// Hunts only a burning lantern, and never tires of one.
    LightSeeker,
    /// Keeps its distance, and cannot shoot what is next to it.
    Skirmisher,
    /// Never moves.
    Rooted,
    /// Moves only in the dark, until it is wounded.
    Lurker,
    /// Hunts by ear alone.
    Blind,
    /// Never sticks in a web.
    Weaver,
    /// Never leaves the water.
    Aquatic,
    /// Never loses a trail.
    Relentless,
    /// Cannot open a door.
    Beast,
    /// Will not enter bright light, and runs from it.
    Craven,
    /// Waits until the hero comes, and then follows.
    Follower,
}

/// A set of [`Trait`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Trait>")]
pub struct Traits(u32);

impl Traits {
    /// Whether it holds `wanted`.
    pub fn has(self, wanted: Trait) -> bool {
        self.0 >> wanted as u32 & 1 == 1
    }

    /// The same and one more.
    pub fn with(self, added: Trait) -> Self {
        Self(self.0 | 1 << added as u32)
    }

    /// What is in either.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(traits: Vec<Trait>) -> Self {
        traits.into_iter().fold(Self::default(), Self::with)
    }
}

/// Something that is true of a creature for some turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Takes fire damage, sheds light and lights what it stands on.
    Burning,
    /// Loses a point of health each turn, and does not mend.
    Poisoned,
    /// Cannot step.
    Stuck,
    /// Misses more, and cannot use its power.
    Dazzled,
    /// Cannot act, and is open to a sneak attack.
    Stunned,
    /// Runs away.
    Afraid,
    /// Acts twice as often.
    Hasted,
    /// Has been wounded, and is no longer slow or held by light.
    Roused,
    /// Strikes harder.
    Mighty,
    /// Sees in the dark.
    NightEyed,
    /// Takes no harm from fire.
    FireWarded,
    /// Is noticed as if in the dark.
    Shadowed,
    /// Glows, whatever the lantern does.
    Marked,
    /// Its lantern or its torch is out.
    Snuffed,
}

impl Status {
    /// Whether it is good to have.
    pub fn is_boon(self) -> bool {
        matches!(
            self,
            Self::Hasted | Self::Mighty | Self::NightEyed | Self::FireWarded | Self::Shadowed
        )
    }
}
