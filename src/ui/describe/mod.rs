//! Words for what the player knows, made from the content tables so that they cannot go stale.

mod events;
mod situation;
mod things;
mod words;

pub(super) use events::*;
pub(super) use situation::*;
pub(super) use things::*;
pub(super) use words::*;
