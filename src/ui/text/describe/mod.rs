//! Words for what the player knows, made from the content tables so that they cannot go stale.

mod events;
mod situation;
mod things;
mod words;

pub use events::*;
pub use situation::*;
pub use things::*;
pub use words::*;
