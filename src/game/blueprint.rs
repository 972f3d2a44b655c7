//! A floor as it is planned, whoever planned it: a generator, a set piece or a test.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Awareness, Stack, generate};
use crate::content::{Content, Gift, Id, Monster, Region, Terrain};
use crate::world::{Grid, Pos};

/// Which floor of the mine one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FloorId {
    /// How far down it is, from 1.
    pub depth: i32,
    /// The region that it belongs to.
    pub region: Id<Region>,
}

impl FloorId {
    /// The floor at `depth`, if the mine is that deep.
    pub fn at(content: &Content, depth: i32) -> Option<Self> {
        Some(Self { depth, region: content.region_at(depth)? })
    }

    /// Where a run begins.
    pub fn first(content: &Content) -> Self {
        Self::at(content, 1).expect("content that has loaded has a region for every floor")
    }

    /// Where this floor's stairs lead, unless it is the last.
    pub fn below(self, content: &Content) -> Option<Self> {
        Self::at(content, self.depth + 1)
    }
}

/// Everything that a floor starts with. Every position in it is one of its cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// Which floor it is.
    pub id: FloorId,
    /// The terrain of each cell.
    pub terrain: Grid<Id<Terrain>>,
    /// Where the hero arrives.
    pub start: Pos,
    /// What lies on it.
    pub items: Vec<(Pos, Stack)>,
    /// What lives on it.
    pub monsters: Vec<Placement>,
    /// Every gift, in the order in which its shrine prefers them.
    pub gifts: Vec<Id<Gift>>,
}

/// One monster of a [`Blueprint`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// What it is.
    pub kind: Id<Monster>,
    /// Where it starts.
    pub pos: Pos,
    /// How it starts.
    pub awareness: Awareness,
    /// The two cells that it walks between, if it is a guard.
    pub route: Option<[Pos; 2]>,
}

impl Placement {
    /// One that has no route.
    pub fn new(kind: Id<Monster>, pos: Pos, awareness: Awareness) -> Self {
        Self { kind, pos, awareness, route: None }
    }
}

impl Blueprint {
    /// The floor that a seed has at `id`. It does not depend on how any other was played.
    pub fn generate(content: &Content, seed: u64, id: FloorId) -> Self {
        generate::floor(content, seed, id)
    }

    /// A floor of bare ground, with nothing on it.
    pub fn empty(content: &Content, id: FloorId, size: IVec2) -> Self {
        Self {
            id,
            terrain: Grid::new(size, content.rules.terrain.floor),
            start: Pos::ZERO,
            items: Vec::new(),
            monsters: Vec::new(),
            gifts: content.ids().collect(),
        }
    }

    /// Copies `part` in, with each of its cells where `place` says.
    pub fn stamp(&mut self, part: &Self, place: impl Fn(Pos) -> Pos) {
        part.terrain.positions().for_each(|pos| self.terrain[place(pos)] = part.terrain[pos]);
        self.items.extend(part.items.iter().map(|&(pos, stack)| (place(pos), stack)));
        self.monsters.extend(part.monsters.iter().map(|it| Placement {
            pos: place(it.pos),
            route: it.route.map(|ends| ends.map(&place)),
            ..*it
        }));
    }
}
