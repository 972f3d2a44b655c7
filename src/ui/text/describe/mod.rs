//! Words for what the player knows, made from the content tables so that they cannot go stale.

mod character;
mod events;
mod preview;
mod situation;
mod things;
mod words;

pub use character::*;
pub use events::*;
pub use preview::*;
pub use situation::*;
pub use things::*;
pub use words::*;
