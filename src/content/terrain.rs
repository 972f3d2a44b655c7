//! Kinds of cell.

use glam::{IVec2, Vec2Swizzles};
use serde::{Deserialize, Serialize};

use super::{Id, Power, limits};
use crate::world::flow::Footing;

/// A kind of cell.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Its symbol.
    pub glyph: char,
    /// The character that stands for it in a set piece.
    pub mark: char,
    /// The colour of its symbol.
    pub color: [u8; 3],
    /// The colour behind its symbol.
    pub background: [u8; 3],
    /// A line of advice.
    pub note: String,
    /// Who can enter it.
    #[serde(default)]
    pub passage: Passage,
    /// Whether it stops light, sight and missiles.
    #[serde(default)]
    pub opaque: bool,
    /// The light that it gives.
    pub glow: Option<Glow>,
    /// Whether it is worth going to from across the floor.
    #[serde(default)]
    pub landmark: bool,
    /// Whether it puts out fire.
    #[serde(default)]
    pub wet: bool,
    /// How many steps away a step on it is heard.
    #[serde(default, deserialize_with = "limits::count")]
    pub noise: i32,
    /// The turns for which it holds whoever enters.
    #[serde(default)]
    pub snare: u8,
    /// The turns for which it burns.
    #[serde(default)]
    pub fuel: u8,
    /// Whether fire always spreads to it at once.
    #[serde(default)]
    pub flashes: bool,
    /// What it does when it is trodden on.
    pub power: Option<Power>,
    /// What it looks like until bright light falls on it.
    pub disguise: Option<Id<Terrain>>,
    /// What it becomes when it is entered.
    pub entered: Option<Id<Terrain>>,
    /// What it becomes when it has burnt.
    pub burnt: Option<Id<Terrain>>,
    /// What it becomes when the player walks into it.
    pub smashed: Option<Id<Terrain>>,
    /// What it becomes in a blast.
    pub demolished: Option<Id<Terrain>>,
    /// What it becomes when it is lit.
    pub kindled: Option<Id<Terrain>>,
    /// What it becomes when it is put out.
    pub doused: Option<Id<Terrain>>,
    /// What it becomes when it is shut.
    pub shut: Option<Id<Terrain>>,
    /// What it becomes when it is turned, or when its set piece is flipped.
    pub turned: Option<Id<Terrain>>,
    /// What it becomes in any light.
    pub in_light: Option<Id<Terrain>>,
    /// What it becomes in the dark.
    pub in_dark: Option<Id<Terrain>>,
    /// What it becomes in a beam that a mirror has turned.
    pub in_beam: Option<Id<Terrain>>,
    /// What it becomes when a lock near it opens. This makes it a gate.
    pub unlocked: Option<Id<Terrain>>,
    /// Whether the nearest gate opens when a cell becomes this.
    #[serde(default)]
    pub opens_gate: bool,
    /// The oil that kindles it, or that sets it alight if it is fuel.
    #[serde(default = "usual_oil", deserialize_with = "limits::amount")]
    pub oil: i32,
    /// Whether the hero heals faster beside it, and is harder for things of the dark to hit.
    #[serde(default)]
    pub hearth: bool,
    /// Whether a monster that is pushed into it, or left over it, is lost.
    #[serde(default)]
    pub deadly: bool,
    /// How it turns a beam.
    pub mirror: Option<Mirror>,
}

const fn usual_oil() -> i32 {
    15
}

impl Terrain {
    /// Whether it is a shut door, which a beast cannot open.
    pub fn is_door(&self) -> bool {
        self.opaque && self.entered.is_some()
    }

    /// Whether it comes and goes with the light.
    pub fn follows_light(&self) -> bool {
        self.in_light.or(self.in_dark).is_some()
    }

    /// Whether walking onto it does harm.
    pub fn harmful(&self) -> bool {
        self.power.is_some() || self.snare > 0
    }

    /// What it is to a walker, who would rather go round what is harmful.
    pub fn footing(&self) -> Footing {
        match self.passage {
            Passage::Solid => Footing::Solid,
            Passage::Gap => Footing::Gap,
            Passage::Open => Footing::Open(if self.harmful() { 8 } else { 1 }),
        }
    }
}

/// Who can enter a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passage {
    /// Anyone.
    #[default]
    Open,
    /// Those who fly, or swim if it is wet.
    Gap,
    /// Nobody, and its corner cannot be cut.
    Solid,
}

/// Which way a mirror lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mirror {
    /// From south-west to north-east.
    Rising,
    /// From north-west to south-east.
    Falling,
}

impl Mirror {
    /// The way on for a ray that comes in along `step`. A diagonal one is stopped.
    pub fn reflect(self, step: IVec2) -> Option<IVec2> {
        let across = step.yx();
        (step.x == 0 || step.y == 0).then_some(if self == Self::Rising { -across } else { across })
    }
}

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glow {
    /// How far it reaches.
    #[serde(deserialize_with = "limits::cells")]
    pub radius: i32,
    /// Its colour.
    pub color: [u8; 3],
    /// Whether the nearer part of it is bright, and so heals.
    #[serde(default)]
    pub bright: bool,
}
