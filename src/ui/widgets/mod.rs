//! The pieces that panels and dialogs are made of.

mod column;
mod dialog;
mod steer;

pub(super) use column::{Column, Hint, card, gauge};
pub(super) use dialog::{Dialog, Row};
pub(super) use steer::{Steer, steer};
