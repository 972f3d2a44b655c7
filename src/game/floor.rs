//! One floor of the mine: its cells, and what lies and burns on them.

use serde::{Deserialize, Serialize};

use super::{ActorId, Area, Blueprint, Cause, FloorId, KnownCell, Stack};
use crate::content::{Content, Gift, Glow, Id, Passage, Terrain};
use crate::world::flow::{Flow, Footing};
use crate::world::{Grid, Pos};

/// The most heaps of items, marked blows, lights or gifts that a floor or a creature has.
pub(super) const MOST_THINGS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Floor {
    pub id: FloorId,
    pub cells: Grid<Cell>,
    /// The turns for which each cell still burns, and still holds smoke.
    pub fire: Grid<u8>,
    pub smoke: Grid<u8>,
    pub items: Vec<FloorItem>,
    pub pending: Vec<PendingPower>,
    /// Lights that have been thrown, each with the turn on which it goes out.
    pub lamps: Vec<(Pos, Glow, u32)>,
    /// Every gift, in the order in which this floor's shrine prefers them.
    pub gifts: Vec<Id<Gift>>,
    /// How many gifts the shrine has given.
    pub given: usize,
    pub known: Grid<KnownCell>,
    /// These follow `cells`, because every path and every ray needs them.
    footing: Grid<Footing>,
    opaque: Grid<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cell {
    pub terrain: Id<Terrain>,
    /// Whether it still wears its terrain's disguise.
    pub hidden: bool,
}

impl Cell {
    pub fn new(content: &Content, terrain: Id<Terrain>) -> Self {
        Self { terrain, hidden: content[terrain].disguise.is_some() }
    }

    /// What it looks like. A secret door also acts like its disguise until it is found.
    #[inline]
    pub fn apparent(self, content: &Content) -> Id<Terrain> {
        if self.hidden {
            content[self.terrain].disguise.unwrap_or(self.terrain)
        } else {
            self.terrain
        }
    }

    pub fn footing(self, content: &Content) -> Footing {
        match content[self.apparent(content)].passage {
            Passage::Solid => Footing::Solid,
            _ => content[self.terrain].footing(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FloorItem {
    pub pos: Pos,
    pub stack: Stack,
    /// The player put it down or passed it over, so walking onto it does not pick it up.
    pub unwanted: bool,
}

/// A power that has marked its cells and not yet landed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PendingPower {
    pub cause: Cause,
    /// The monster that is winding it up. It is lost if that one is killed, stunned or moved.
    pub owner: Option<ActorId>,
    pub area: Area,
    pub due: u32,
}

impl Floor {
    /// A floor with nothing on it, of which nothing is known.
    pub fn new(content: &Content, id: FloorId, cells: Grid<Cell>) -> Self {
        Self {
            id,
            fire: cells.map(|_| 0),
            smoke: cells.map(|_| 0),
            items: Vec::new(),
            pending: Vec::new(),
            lamps: Vec::new(),
            gifts: Vec::new(),
            given: 0,
            known: cells.map(|_| KnownCell::default()),
            footing: cells.map(|cell| cell.footing(content)),
            opaque: cells.map(|cell| content[cell.terrain].opaque),
            cells,
        }
    }

    pub fn build(content: &Content, blueprint: &Blueprint) -> Self {
        let cells = blueprint.terrain.map(|&terrain| Cell::new(content, terrain));
        let mut floor =
            Self { gifts: blueprint.gifts.clone(), ..Self::new(content, blueprint.id, cells) };
        blueprint.items.iter().for_each(|&(pos, stack)| floor.put_item(pos, stack, false));
        floor
    }

    pub fn terrain(&self, pos: Pos) -> Id<Terrain> {
        self.cells[pos].terrain
    }

    pub fn set(&mut self, content: &Content, pos: Pos, terrain: Id<Terrain>) {
        self.set_cell(content, pos, Cell::new(content, terrain));
    }

    fn set_cell(&mut self, content: &Content, pos: Pos, cell: Cell) {
        self.cells[pos] = cell;
        self.footing[pos] = cell.footing(content);
        self.opaque[pos] = content[cell.terrain].opaque;
    }

    /// Makes a cell into whatever `into` says that its terrain becomes, and returns that.
    pub fn change(
        &mut self,
        content: &Content,
        pos: Pos,
        into: impl Fn(&Terrain) -> Option<Id<Terrain>>,
    ) -> Option<Id<Terrain>> {
        let terrain = into(&content[self.cells.get(pos)?.terrain])?;
        self.set(content, pos, terrain);
        if content[terrain].opens_gate {
            self.open_gate(content, pos);
        }
        Some(terrain)
    }

    /// Opens the gate that is nearest to a lock, other than through a wall.
    fn open_gate(&mut self, content: &Content, lock: Pos) {
        let air = self.opaque.map(|&opaque| if opaque { Footing::Gap } else { Footing::Open(1) });
        let mut gate = None;
        Flow::towards_until(air, [lock], |pos, _| {
            gate = content[self.terrain(pos)].unlocked.map(|open| (pos, open));
            gate.is_some()
        });
        if let Some((pos, open)) = gate {
            self.set(content, pos, open);
            // It is heard to open, wherever the hero is.
            self.known[pos].terrain = self.known[pos].terrain.and(Some(open));
        }
    }

    /// Takes off a cell's disguise, and says whether it had one.
    pub fn unmask(&mut self, content: &Content, pos: Pos) -> bool {
        let cell = self.cells[pos];
        self.set_cell(content, pos, Cell { hidden: false, ..cell });
        cell.hidden
    }

    pub fn footing(&self) -> &Grid<Footing> {
        &self.footing
    }

    #[inline]
    pub fn is_solid(&self, pos: Pos) -> bool {
        self.footing.get(pos).is_none_or(|&footing| footing == Footing::Solid)
    }

    pub fn is_walkable(&self, pos: Pos) -> bool {
        matches!(self.footing.get(pos), Some(Footing::Open(_)))
    }

    /// Whether it stops missiles and blasts.
    #[inline]
    pub fn stops_missiles(&self, pos: Pos) -> bool {
        self.opaque.get(pos).is_none_or(|&opaque| opaque)
    }

    /// Whether it stops light and sight, as smoke does too.
    #[inline]
    pub fn stops_light(&self, pos: Pos) -> bool {
        self.stops_missiles(pos) || self.smoke[pos] > 0
    }

    /// Leaves an item on a cell. On a floor that has too many, the oldest heap goes.
    pub fn put_item(&mut self, pos: Pos, stack: Stack, unwanted: bool) {
        let same = |item: &&mut FloorItem| {
            (item.pos, item.stack.kind, item.unwanted) == (pos, stack.kind, unwanted)
        };
        match self.items.iter_mut().find(same) {
            Some(item) => item.stack.grow(stack.count),
            None => push_within_limit(&mut self.items, FloorItem { pos, stack, unwanted }),
        }
    }
}

/// Adds to a list, from which the oldest goes if a save could not hold one more.
pub(super) fn push_within_limit<T>(list: &mut Vec<T>, new: T) {
    if list.len() >= MOST_THINGS {
        list.remove(0);
    }
    list.push(new);
}
