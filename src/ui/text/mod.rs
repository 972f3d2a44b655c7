//! The game in words: descriptions, and the message log.

pub mod describe;
mod message_log;

pub use message_log::{MessageLog, truncated};
