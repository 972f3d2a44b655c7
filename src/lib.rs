//! Deepwick: a roguelike about light, and the CPU sprite renderer under it.
//!
//! [`gfx`] is the renderer, and with `default-features = false` it is all there is. The `game`
//! feature adds the rest, in the layers that `ARCHITECTURE.md` describes.

pub mod gfx;

#[cfg(feature = "game")]
pub mod app;
#[cfg(feature = "game")]
pub mod bot;
#[cfg(feature = "game")]
pub mod cli;
#[cfg(feature = "game")]
pub mod fault;
#[cfg(feature = "game")]
pub mod files;
#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "game")]
pub mod maps;
#[cfg(feature = "game")]
mod platform;
#[cfg(feature = "game")]
pub mod sound;
#[cfg(feature = "game")]
pub mod store;
#[cfg(feature = "game")]
pub mod ui;
#[cfg(feature = "game")]
pub mod world;
