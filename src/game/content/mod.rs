//! What the game is made of, as rows of the tables in `assets/content`.

mod table;

use serde::Deserialize;

pub use table::Kind;
use table::table;

/// A kind of creature, the player among them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    /// Its letter.
    pub glyph: char,
    /// The colour of its letter.
    pub color: [u8; 3],
    /// How many cells it sees.
    pub sight: i32,
    /// Its full health.
    pub health: i32,
    /// The least and the most that its blow deals.
    pub damage: [i32; 2],
    /// What it takes off each blow.
    pub defence: i32,
    /// The first floor on which it lives.
    pub first_floor: Option<i32>,
}
table!(Monster, "monsters.toml");

/// A kind of cell.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Its symbol.
    pub glyph: char,
    /// The colour of its symbol.
    pub color: [u8; 3],
    /// The colour behind its symbol.
    pub background: [u8; 3],
    /// Whether it stops steps and sight.
    #[serde(default)]
    pub solid: bool,
}
table!(Terrain, "terrain.toml");
