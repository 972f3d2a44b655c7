//! What the game is made of, as rows of the tables in `assets/content`.

mod creature;
mod effect;
mod item;
mod region;
mod rules;
mod table;
mod terrain;

pub use creature::{Monster, Status, Trait, Traits};
pub use effect::{Aim, Dice, Effect, Power};
pub use item::{Bonus, Class, Disguise, Gift, Item};
pub use region::{Piece, Region, Spot};
pub use rules::{RULES, Rules};
pub use table::{Kind, Row};
pub use terrain::{Glow, Passage, Terrain};

use crate::fault::Fault;

/// A name with `a` or `an`.
pub fn one(name: &str) -> String {
    format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// The text of every built-in table.
pub(super) const TEXTS: [&str; 8] = [
    rules::TEXT,
    Monster::TEXT,
    Item::TEXT,
    Disguise::TEXT,
    Gift::TEXT,
    Terrain::TEXT,
    Region::TEXT,
    Piece::TEXT,
];

/// Reads `text` as the content table that `file` is named like, and counts its rows. Its rows may
/// name those of the built-in tables. `None` if no table has that name.
pub fn check(file: &std::path::Path, text: &str) -> Option<Result<usize, Fault>> {
    fn rows<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<usize, Fault> {
        match table::parse::<std::collections::BTreeMap<String, T>>(file, text)?.len() {
            0 => Err(Fault::new(file, "it is empty; expected a table for each id")),
            256.. => Err(Fault::new(file, "too many rows; expected at most 255")),
            count => Ok(count),
        }
    }
    let read = match file.file_name()?.to_str()?.to_lowercase().as_str() {
        "monsters.toml" => rows::<Monster>,
        "items.toml" => rows::<Item>,
        "disguises.toml" => rows::<Disguise>,
        "gifts.toml" => rows::<Gift>,
        "terrain.toml" => rows::<Terrain>,
        "regions.toml" => rows::<Region>,
        "pieces.toml" => rows::<Piece>,
        "rules.toml" => |file: &str, text: &str| table::parse::<Rules>(file, text).map(|_| 1),
        _ => return None,
    };
    Some(read(&file.to_string_lossy(), text))
}
