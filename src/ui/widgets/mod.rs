//! What screens draw with, and the pieces that panels and dialogs are made of.

mod clock;
mod column;
mod dialog;
mod dialog_row;
mod hint;
mod icon;
mod painter;
pub mod palette;
mod profiler;
#[cfg(test)]
pub mod testing;

pub use clock::{Clock, ease_out};
pub use column::{Column, card, gauge, meter};
pub use dialog::Dialog;
pub use dialog_row::DialogRow;
pub use hint::Hint;
pub use icon::{Icon, facing};
pub use painter::Painter;
pub use profiler::Profile;
