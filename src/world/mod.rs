//! Grids and the algorithms on them. It knows nothing of pixels or of the rules.

pub mod flow;
pub mod fov;
mod grid;
pub mod mapgen;
mod rng;
mod run_length;

pub use grid::{Direction, Grid, Pos, cells_in, distance};
pub use rng::Rng;
