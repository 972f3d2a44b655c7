//! Plans a floor from a seed and the floor's id, and from nothing else.
//!
//! A floor is a lattice of rooms, of which some are set pieces. `layout` places and joins them,
//! `scenery` dresses the others, and `encounters` gives each of those something to do.

mod encounters;
mod layout;
pub(super) mod pieces;
mod scenery;
mod stock;

use super::floor::Cell;
use super::{Blueprint, FloorId};
use crate::content::{Content, Region};
use crate::world::flow::Footing;
use crate::world::{Grid, Pos, Rng};

/// A floor while it is being planned.
struct Draft<'a> {
    content: &'a Content,
    region: &'a Region,
    blueprint: Blueprint,
    rooms: Vec<Room>,
    rng: Rng,
}

/// One room of a [`Draft`].
struct Room {
    /// Its place in the lattice.
    sector: Pos,
    /// The cells of it that anyone can walk to. A vault's are not among them.
    cells: Vec<Pos>,
    is_piece: bool,
    /// Whether the floor chooses its monsters.
    wants_monsters: bool,
    /// The rooms that it has an open way to.
    neighbours: Vec<usize>,
}

pub(super) fn floor(content: &Content, seed: u64, id: FloorId) -> Blueprint {
    let pieces = pieces::deal(content, seed, id);
    let mut draft = layout::lay_out(content, id, &pieces, Rng::new(seed, id.depth as u64));
    draft.rng.shuffle(&mut draft.blueprint.gifts);
    draft.place_scenery();
    draft.place_encounters();
    draft.blueprint
}

/// A floor as it is to one who will cross nothing harmful, hidden, barred or made of light.
fn safe_footing(content: &Content, blueprint: &Blueprint) -> Grid<Footing> {
    blueprint.terrain.map(|&terrain| match Cell::new(content, terrain).footing(content) {
        _ if content[terrain].follows_light() => Footing::Solid,
        Footing::Open(2..) => Footing::Gap,
        footing => footing,
    })
}
