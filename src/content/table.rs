//! The rows of a table, and which file and field of [`Content`] each table has.

use std::ops::Deref;

use super::{Content, Disguise, Faction, Gift, Item, Monster, Piece, Region, Terrain};

/// A type of which a table holds one for each id.
pub trait Row: Sized + 'static {
    /// The table's file.
    const FILE: &str;

    /// The table, in the order of its ids.
    fn table(content: &Content) -> &[Entry<Self>];
}

/// A row and what it is called. It dereferences to the row.
#[derive(Debug)]
pub struct Entry<T> {
    /// How it is written in tables and saves. It also names its sprite.
    pub id: String,
    /// What players call it: its id, with spaces for hyphens.
    pub name: String,
    pub(super) row: T,
}

impl<T> Entry<T> {
    pub(super) fn new(id: &str, row: T) -> Self {
        Self { id: id.into(), name: id.replace('-', " "), row }
    }
}

impl<T> Deref for Entry<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.row
    }
}

macro_rules! tables {
    ($($row:ty: $field:ident,)*) => {
        $(impl Row for $row {
            const FILE: &str = concat!(stringify!($field), ".toml");

            #[inline]
            fn table(content: &Content) -> &[Entry<Self>] {
                &content.$field
            }
        })*
    };
}

tables! {
    Monster: monsters,
    Faction: factions,
    Item: items,
    Disguise: disguises,
    Gift: gifts,
    Terrain: terrain,
    Region: regions,
    Piece: pieces,
}
