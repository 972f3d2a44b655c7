//! Text: outline and bitmap fonts that rasterise each glyph once, and the layout of lines.

mod bitmap;
mod boxes;
mod breaks;
mod cache;
mod characters;
mod cp437;
mod draw;
mod error;
mod face;
mod font;
mod glyph;
mod ink;
mod layout;
mod raster;
mod runs;
mod typeface;

pub use cp437::CP437;
pub use draw::Align;
pub use error::FontError;
pub use font::Font;
pub use runs::{FontRun, Run};
pub use typeface::Typeface;
