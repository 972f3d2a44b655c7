//! Text: fonts that rasterise each glyph once, and the layout of lines.

mod boxes;
mod font;
mod layout;

pub use font::{Font, FontError, Typeface};
pub use layout::{Align, Run};
