//! Why a font cannot be made.

use glam::IVec2;

use super::Font;

/// The bytes, the sheet or the sprites are not a usable font. Its message gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FontError(pub(super) Problem);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("not a readable font ({0}); expected TrueType or OpenType outlines")]
    Unreadable(&'static str),
    #[error("a bitmap font with no characters; expected at least one")]
    Empty,
    #[error("no cell for {character:?}; the sheet has {} columns and {} rows", .grid.x, .grid.y)]
    NoCell { character: char, grid: IVec2 },
    #[error(
        "the glyph for {0:?} is too large; expected a size and a pivot of at most {max} pixels",
        max = Font::MAX_SIZE
    )]
    TooLarge(char),
    #[error("a line height of {0} pixels; expected 1 to {max}", max = Font::MAX_SIZE)]
    LineHeight(i32),
    #[error("a CP437 sheet of {}x{} pixels; expected 16 columns and 16 rows", .0.x, .0.y)]
    NotCp437(IVec2),
}
