//! A CPU sprite renderer and a window to show it in, from the roguelike Deepwick.
//!
//! | Module | Job | Feature |
//! | --- | --- | --- |
//! | [`gfx`] | The renderer | always there |
//! | `window` | A window, with keyboard and mouse input | `window` |
//!
//! The default features also build the game. Use `default-features = false` to leave it out.

pub mod gfx;
#[cfg(feature = "window")]
pub mod window;

// The game. These modules are public only for its binary, tests and benchmarks.
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod bot;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod content;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod fault;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod maps;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod sound;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod ui;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod world;
