//! One floor of the mine: its cells, and what lies and burns on them.

use serde::{Deserialize, Serialize};

use super::aim::Area;
use super::content::{Gift, Glow, Kind, Passage, Region, Terrain};
use super::kit::Stack;
use super::{Cause, Known};
use crate::world::flow::Footing;
use crate::world::{Grid, Pos};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floor {
    pub depth: i32,
    pub region: Kind<Region>,
    pub cells: Grid<Cell>,
    /// The turns for which each cell still burns, and still holds smoke.
    pub fire: Grid<u8>,
    pub smoke: Grid<u8>,
    pub items: Vec<Lying>,
    pub pending: Vec<Pending>,
    /// Lights that have been thrown, each with the turn on which it goes out.
    pub lamps: Vec<(Pos, Glow, u32)>,
    /// Every gift, in the order in which this floor's shrine prefers them.
    pub gifts: Vec<Kind<Gift>>,
    /// How many gifts the shrine has given.
    pub given: usize,
    pub known: Grid<Known>,
    /// These follow `cells`, because every path and every ray needs them.
    footing: Grid<Footing>,
    screens: Grid<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    pub terrain: Kind<Terrain>,
    /// Whether it still wears its terrain's disguise.
    pub hidden: bool,
}

impl Cell {
    pub fn new(terrain: Kind<Terrain>) -> Self {
        Self { terrain, hidden: terrain.disguise.is_some() }
    }

    /// What it looks like. A secret door also acts like its disguise until it is found.
    #[inline]
    pub fn apparent(self) -> Kind<Terrain> {
        if self.hidden { self.terrain.disguise.unwrap_or(self.terrain) } else { self.terrain }
    }

    fn footing(self) -> Footing {
        if self.apparent().passage == Passage::Solid {
            Footing::Solid
        } else {
            self.terrain.footing()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lying {
    pub pos: Pos,
    pub stack: Stack,
    /// The player put it down, so walking over it does not pick it up.
    pub shunned: bool,
}

/// A power that has marked its cells and not yet landed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pending {
    pub cause: Cause,
    /// The monster that is winding it up. It is lost if that one is killed, stunned or moved.
    pub owner: Option<u32>,
    pub area: Area,
    pub due: u32,
}

impl Floor {
    pub fn new(depth: i32, cells: Grid<Cell>) -> Self {
        Self {
            depth,
            region: Region::of(depth),
            fire: cells.map(|_| 0),
            smoke: cells.map(|_| 0),
            items: Vec::new(),
            pending: Vec::new(),
            lamps: Vec::new(),
            gifts: Kind::all().collect(),
            given: 0,
            known: cells.map(|_| Known::default()),
            footing: cells.map(|cell| cell.footing()),
            screens: cells.map(|cell| cell.terrain.opaque),
            cells,
        }
    }

    pub fn terrain(&self, pos: Pos) -> Kind<Terrain> {
        self.cells[pos].terrain
    }

    pub fn set(&mut self, pos: Pos, cell: Cell) {
        self.cells[pos] = cell;
        self.footing[pos] = cell.footing();
        self.screens[pos] = cell.terrain.opaque;
    }

    /// Makes a cell into whatever `into` says that its terrain becomes, and returns that.
    pub fn change(
        &mut self,
        pos: Pos,
        into: impl Fn(&Terrain) -> Option<Kind<Terrain>>,
    ) -> Option<Kind<Terrain>> {
        let terrain = into(&self.cells.get(pos)?.terrain)?;
        self.set(pos, Cell::new(terrain));
        Some(terrain)
    }

    /// Takes off a cell's disguise, and says whether it had one.
    pub fn unmask(&mut self, pos: Pos) -> bool {
        let cell = self.cells[pos];
        self.set(pos, Cell { hidden: false, ..cell });
        cell.hidden
    }

    pub fn footing(&self) -> &Grid<Footing> {
        &self.footing
    }

    #[inline]
    pub fn solid(&self, pos: Pos) -> bool {
        self.footing.get(pos).is_none_or(|&footing| footing == Footing::Solid)
    }

    pub fn walkable(&self, pos: Pos) -> bool {
        matches!(self.footing.get(pos), Some(Footing::Open(_)))
    }

    /// Whether it stops missiles and blasts.
    #[inline]
    pub fn screens(&self, pos: Pos) -> bool {
        self.screens.get(pos).is_none_or(|&screens| screens)
    }

    /// Whether it stops light and sight.
    #[inline]
    pub fn opaque(&self, pos: Pos) -> bool {
        self.screens(pos) || self.smoke[pos] > 0
    }

    pub fn drop(&mut self, pos: Pos, stack: Stack, shunned: bool) {
        match self.items.iter_mut().find(|lying| {
            (lying.pos, lying.stack.kind, lying.shunned) == (pos, stack.kind, shunned)
        }) {
            Some(lying) => lying.stack.count += stack.count,
            None => self.items.push(Lying { pos, stack, shunned }),
        }
    }
}
