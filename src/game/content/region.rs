//! Regions, and the set pieces that are found in them.

use std::collections::BTreeMap;

use glam::ivec2;
use serde::{Deserialize, Deserializer};

use super::table::table;
use super::{Class, Dice, Kind, Monster, Terrain};
use crate::world::Grid;
use crate::world::mapgen::Layout;

/// A few floors that are alike.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// Its first and last floors.
    pub floors: Dice,
    /// Its generator.
    pub layout: Layout,
    /// Multiplies the colours of its walls in the glyph view.
    pub wall_tint: [u8; 3],
    /// What the player is told on arriving.
    pub arrival: String,
    /// The edges of its pools.
    pub shallow: Kind<Terrain>,
    /// Their middles.
    pub deep: Kind<Terrain>,
    /// The ways over them.
    pub bridge: Kind<Terrain>,
    /// The groups of monsters on its first floor. Each later floor has one more.
    #[serde(deserialize_with = "count")]
    pub monsters: i32,
    /// The oil cans on each floor.
    #[serde(deserialize_with = "count")]
    pub oil_cans: i32,
    /// The heaps of gold.
    #[serde(deserialize_with = "count")]
    pub gold: i32,
    /// The potions, scrolls, missiles and wands.
    #[serde(deserialize_with = "count")]
    pub supplies: i32,
    /// The weapons, armour and lenses.
    #[serde(deserialize_with = "count")]
    pub gear: i32,
    /// The set pieces.
    pub pieces: usize,
    /// How many patches there are of each ground cover.
    #[serde(deserialize_with = "counts")]
    pub patches: BTreeMap<Kind<Terrain>, i32>,
    /// How many there are of each thing that stands alone.
    #[serde(deserialize_with = "counts")]
    pub fixtures: BTreeMap<Kind<Terrain>, i32>,
}
table!(Region, "regions.toml");

/// A number of things. It is read as a `u16`, so that it is neither negative nor endless.
fn count<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    u16::deserialize(input).map(i32::from)
}

fn counts<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<Kind<Terrain>, i32>, D::Error> {
    let counts = BTreeMap::<_, u16>::deserialize(input)?;
    Ok(counts.into_iter().map(|(terrain, count)| (terrain, count.into())).collect())
}

impl Region {
    /// The region that has a floor.
    pub fn of(depth: i32) -> Kind<Self> {
        Kind::<Self>::all()
            .find(|region| region.floors.range().contains(&depth))
            .expect("a region for every floor")
    }
}

/// An authored room.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Drawing")]
pub struct Piece {
    /// The first and last floors on which it is found.
    pub floors: Dice,
    /// Its cells.
    pub map: Grid<Spot>,
}
table!(Piece, "pieces.toml");

/// One cell of a [`Piece`].
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    /// Terrain.
    Ground(Kind<Terrain>),
    /// An item of one of these classes.
    Item(&'static [Class]),
    /// A sleeping monster, or with `None`, any of the floor's.
    Monster(Option<Kind<Monster>>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    floors: Dice,
    #[serde(default)]
    monsters: Vec<Kind<Monster>>,
    map: String,
}

impl Piece {
    const MAX_SIDE: usize = 16;

    /// Reads rows of marks, in which the digits stand for `monsters`.
    pub(crate) fn read(rows: &[&str], monsters: &[Kind<Monster>]) -> Result<Grid<Spot>, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let mut spots = Vec::new();
        for (row, number) in rows.iter().zip(1..) {
            if row.chars().count() != width {
                return Err(format!("row {number} of its map is not as long as the first"));
            }
            for mark in row.chars() {
                spots.push(Spot::of(mark, monsters).ok_or_else(|| {
                    format!("row {number} of its map has {mark:?}, which stands for nothing")
                })?);
            }
        }
        Ok(Grid::from_rows(ivec2(width as i32, rows.len() as i32), spots))
    }
}

impl Spot {
    fn of(mark: char, monsters: &[Kind<Monster>]) -> Option<Self> {
        Some(match mark {
            '!' => Self::Item(&[Class::Potion]),
            '?' => Self::Item(&[Class::Scroll]),
            '*' => Self::Item(&[Class::Weapon, Class::Armour, Class::Lens]),
            '&' => Self::Item(&[Class::Missile, Class::Wand]),
            'o' => Self::Item(&[Class::Oil]),
            '$' => Self::Item(&[Class::Gold]),
            'm' => Self::Monster(None),
            '1'..='9' => Self::Monster(Some(*monsters.get(mark as usize - '1' as usize)?)),
            _ => Self::Ground(Kind::<Terrain>::all().find(|terrain| terrain.mark == mark)?),
        })
    }
}

impl TryFrom<Drawing> for Piece {
    type Error = String;

    fn try_from(Drawing { floors, monsters, map }: Drawing) -> Result<Self, String> {
        let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        if rows.is_empty() || rows.len().max(rows[0].chars().count()) > Self::MAX_SIDE {
            return Err(format!("its map should be 1 to {} cells a side", Self::MAX_SIDE));
        }
        Ok(Self { floors, map: Self::read(&rows, &monsters)? })
    }
}
