//! Outline font files, read by fontdue.

use std::sync::Arc;

use glam::ivec2;

use super::error::Problem;
use super::raster::Raster;
use super::{Font, FontError};
use crate::gfx::Rect;

/// A TrueType or OpenType font file, parsed. Clones share it.
///
/// ```
/// use deepwick::gfx::Typeface;
///
/// let face = Typeface::from_bytes(dejavu::sans::regular())?;
/// assert!(face.draws('Ж') && !face.draws('字'));
/// # Ok::<(), deepwick::gfx::FontError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Typeface(Arc<fontdue::Font>);

impl Typeface {
    /// Parses a `.ttf` or `.otf` file, or the first face of a `.ttc` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FontError> {
        let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
        let face = fontdue::Font::from_bytes(bytes, settings)
            .map_err(|cause| FontError(Problem::Unreadable(cause)))?;
        Ok(Self(Arc::new(face)))
    }

    /// The name that the file gives itself.
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// Whether it has a glyph for `character` that leaves ink.
    pub fn draws(&self, character: char) -> bool {
        self.0.has_glyph(character) && self.0.metrics(character, 32.0).width > 0
    }

    /// The width of an `M`, the height above the baseline and the height of a line.
    pub(super) fn line(&self, size: f32) -> [i32; 3] {
        let (ascent, height) = match self.0.horizontal_line_metrics(size) {
            Some(line) => (line.ascent, line.new_line_size),
            None => (size, size * 1.2),
        };
        [self.0.metrics('M', size).advance_width, ascent, height]
            .map(|length| (length.round() as i32).clamp(1, 4 * Font::MAX_SIZE))
    }

    /// The number of the glyph for `character`, or 0 if there is none.
    pub(super) fn index(&self, character: char) -> u16 {
        self.0.lookup_glyph_index(character)
    }

    pub(super) fn kerning(&self, left: u16, right: u16, size: f32) -> i16 {
        self.0.horizontal_kern_indexed(left, right, size).map_or(0, |by| by.round() as i16)
    }

    pub(super) fn rasterise(&self, character: char, size: f32) -> Option<Raster> {
        let metrics = self.0.metrics(character, size);
        // A damaged file can claim any size and any place.
        let sane = metrics.width.max(metrics.height) as f32 <= size * 4.0 + 4.0
            && metrics.xmin.unsigned_abs().max(metrics.ymin.unsigned_abs()) <= 1 << 16;
        if !self.0.has_glyph(character) || !sane {
            return None;
        }
        let extent = ivec2(metrics.width as i32, metrics.height as i32);
        let corner = ivec2(metrics.xmin, -extent.y - metrics.ymin);
        let advance = (metrics.advance_width.round() as i32).clamp(0, 4 * Font::MAX_SIZE);
        Some(Raster::stencil(
            Rect::at(corner, extent),
            &self.0.rasterize(character, size).1,
            advance,
        ))
    }
}

impl TryFrom<&[u8]> for Typeface {
    type Error = FontError;

    fn try_from(bytes: &[u8]) -> Result<Self, FontError> {
        Self::from_bytes(bytes)
    }
}
