//! Set pieces: rooms that are drawn by hand, in the marks of the terrain.

use glam::ivec2;
use serde::Deserialize;

use super::merged::Merged;
use super::{Class, Dice, Entry, Id, Monster, Row, Terrain};
use crate::fault::Fault;
use crate::world::Grid;
use crate::world::mapgen::LARGEST_ROOM;

/// An authored room.
#[derive(Debug)]
pub struct Piece {
    /// The first and last floors on which it is found.
    pub floors: Dice,
    /// The lesson that it gives. The first floor has one piece for each lesson.
    pub teaches: Option<String>,
    /// The monsters in it that start awake.
    pub awake: Vec<Id<Monster>>,
    /// Its cells, which have rock all round them.
    pub map: Grid<Spot>,
}

impl Piece {
    /// Whether the floor chooses its monsters, because it names none and is no lesson.
    pub fn is_stocked(&self) -> bool {
        self.teaches.is_none()
            && !self.map.values().iter().any(|spot| matches!(spot, Spot::Monster(Some(_))))
    }
}

/// One cell of a [`Piece`].
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    /// Terrain.
    Ground(Id<Terrain>),
    /// An item of one of these classes.
    Item(&'static [Class]),
    /// A monster, or with `None`, any of the floor's.
    Monster(Option<Id<Monster>>),
}

/// A piece as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    floors: Dice,
    teaches: Option<String>,
    #[serde(default)]
    awake: Vec<Id<Monster>>,
    #[serde(default)]
    monsters: Vec<Id<Monster>>,
    map: String,
}

pub(super) fn read(
    merged: &Merged,
    terrain: &[Entry<Terrain>],
    faults: &mut Vec<Fault>,
) -> Vec<Entry<Piece>> {
    let mut pieces = Vec::new();
    for drawing in merged.rows_of::<Drawing>(Piece::FILE, faults) {
        let rows: Vec<&str> =
            drawing.map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let map = if rows.is_empty()
            || rows.len() > LARGEST_ROOM.y as usize
            || rows[0].chars().count() > LARGEST_ROOM.x as usize
        {
            Err(format!(
                "expected 1 to {} rows of at most {} cells",
                LARGEST_ROOM.y, LARGEST_ROOM.x
            ))
        } else {
            Spot::grid(&rows, &drawing.monsters, terrain)
        };
        match map {
            Ok(map) => pieces.push(Entry::new(
                &drawing.id,
                Piece {
                    floors: drawing.floors,
                    teaches: drawing.teaches.clone(),
                    awake: drawing.awake.clone(),
                    map,
                },
            )),
            Err(problem) => faults.push(merged.fault(Piece::FILE, &[&drawing.id, "map"], problem)),
        }
    }
    pieces
}

impl Spot {
    /// Reads rows of marks, in which the digits stand for `monsters`.
    pub fn grid(
        rows: &[&str],
        monsters: &[Id<Monster>],
        terrain: &[Entry<Terrain>],
    ) -> Result<Grid<Self>, String> {
        let width = rows.first().map_or(0, |row| row.chars().count());
        let mut spots = Vec::new();
        for (row, number) in rows.iter().zip(1..) {
            if row.chars().count() != width {
                return Err(format!("row {number} is not as long as the first"));
            }
            for mark in row.chars() {
                let ground = || terrain.iter().position(|it| it.mark == mark).map(Id::at);
                let spot = Self::of(mark, monsters).or_else(|| ground().map(Self::Ground));
                spots.push(spot.ok_or_else(|| {
                    format!("row {number} has {mark:?}, which stands for nothing")
                })?);
            }
        }
        Ok(Grid::from_rows(ivec2(width as i32, rows.len() as i32), spots))
    }

    /// Whether a mark stands for an item or a monster, so that no terrain may have it.
    pub(super) fn is_reserved(mark: char) -> bool {
        matches!(mark, '1'..='9') || Self::of(mark, &[]).is_some()
    }

    fn of(mark: char, monsters: &[Id<Monster>]) -> Option<Self> {
        Some(match mark {
            '!' => Self::Item(&[Class::Potion]),
            '?' => Self::Item(&[Class::Scroll]),
            '*' => Self::Item(&[Class::Weapon, Class::Armour, Class::Lens]),
            '&' => Self::Item(&[Class::Missile, Class::Wand]),
            'o' => Self::Item(&[Class::Oil]),
            '$' => Self::Item(&[Class::Gold]),
            'm' => Self::Monster(None),
            '1'..='9' => Self::Monster(Some(*monsters.get(mark as usize - '1' as usize)?)),
            _ => return None,
        })
    }
}
