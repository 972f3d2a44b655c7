//! Randomness for looks alone. It is a function of place and time, so it keeps no state and cannot
//! affect the random numbers of a run.

use crate::world::Pos;

/// Sixteen bits that are always the same for one cell.
pub fn cell_hash(pos: Pos) -> u32 {
    let hash = (pos.x as u32 ^ (pos.y as u32) << 8).wrapping_mul(0x9e37_79b9);
    (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16
}

/// A number from 0 to 1, one of many that a cell has.
pub fn cell_random(pos: Pos, which: i32) -> f32 {
    cell_hash(pos + Pos::new(which * 97, which * 31)) as f32 / 65536.0
}

/// Rises and falls between 0 and 1 about once a second, out of step with other cells.
pub fn cell_wave(pos: Pos, seconds: f32) -> f32 {
    ((seconds * (0.8 + cell_random(pos, 1) * 0.6) + cell_random(pos, 2)).fract() * 2.0 - 1.0).abs()
}
