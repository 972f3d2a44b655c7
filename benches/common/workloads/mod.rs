//! The standard workloads, described so that any renderer can draw them.

pub mod art;
mod composer;
pub mod recorder;
pub mod rows;
pub mod scene;
pub mod video;

use deepwick::gfx::{IVec2, ivec2};

/// The sizes at which they are measured.
pub const SIZES: [IVec2; 2] = [ivec2(1920, 1080), ivec2(3840, 2160)];
/// The side of a tile, and of a cell of light.
pub const TILE: i32 = 32;
