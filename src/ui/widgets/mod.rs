//! The pieces that panels and dialogs are made of.

mod column;
mod dialog;

pub(super) use column::{Column, Hint, card, gauge};
pub(super) use dialog::{Dialog, Row, Steer, steer};
