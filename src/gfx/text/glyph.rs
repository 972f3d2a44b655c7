//! Making the glyph for a character from a font's chain of faces.

use glam::ivec2;

use super::face::Source;
use super::raster::Raster;
use super::{Font, boxes, characters};
use crate::gfx::{Rect, Sprite};

#[derive(Clone, Default)]
pub(super) struct Glyph {
    /// Its pivot is at the pen's position, level with the top of the line.
    pub sprite: Option<Sprite>,
    pub advance: i32,
    pub id: GlyphId,
}

/// Which glyph of which typeface it is, for kerning. The default is one that is never kerned.
#[derive(Clone, Copy, Default)]
pub(super) struct GlyphId {
    /// The place of its face in the font's chain.
    pub face: u16,
    /// Its number in the typeface, or 0.
    pub index: u16,
}

impl Glyph {
    pub fn new(font: &Font, character: char) -> Self {
        if characters::is_invisible(character) {
            return Self::default();
        }
        let found =
            find(font, character).or_else(|| find(font, characters::look_alike(character)?));
        let (raster, id) = found.unwrap_or_else(|| (missing(font, character), GlyphId::default()));
        if font.in_cells {
            let sprite = raster.sprite(cell(font), font.baseline());
            Self { sprite, advance: font.cell_size().x, id: GlyphId::default() }
        } else {
            // With few widths, the painter can guess the next.
            let w = (raster.rect.w as u32).next_multiple_of(8) as i32;
            Self {
                sprite: raster.sprite(Rect { w, ..raster.rect }, font.baseline()),
                advance: raster.advance,
                id,
            }
        }
    }

    /// The memory that it holds, with an allowance for its place in a cache.
    pub fn bytes(&self) -> usize {
        512 + self.sprite.as_ref().map_or(0, |sprite| 4 * sprite.size().element_product() as usize)
    }

    /// Whether it neither draws nor moves the pen.
    #[inline]
    pub fn is_nothing(&self) -> bool {
        self.advance == 0 && self.sprite.is_none()
    }
}

/// The glyph from the first face that has one, placed as the font needs it.
pub(super) fn find(font: &Font, character: char) -> Option<(Raster, GlyphId)> {
    let cell = cell(font);
    // A sheet's own box characters join already. Those of a typeface or a fallback may not.
    let first = &font.faces()[0];
    if let Source::Bitmap { .. } = first.source
        && let Some(raster) = first.rasterise(character)
    {
        return Some((raster, GlyphId::default()));
    }
    if let Some(coverage) = boxes::draw(character, cell.size()) {
        return Some((Raster::stencil(cell, &coverage, cell.w), GlyphId::default()));
    }
    font.faces().iter().zip(0..=u16::MAX).find_map(|(face, place)| {
        let fitted = font.in_cells && place > 0;
        let mut raster = if fitted {
            face.rasterise_within(character, cell.size())?
        } else {
            face.rasterise(character)?
        };
        if font.in_cells {
            raster.rect.x = cell.centred(raster.rect.size()).x;
        }
        if fitted {
            raster.rect.y = raster.rect.y.min(cell.bottom() - raster.rect.h).max(cell.y);
        }
        let index = match &face.source {
            Source::Outline { typeface, .. } => typeface.index(character),
            Source::Bitmap { .. } => 0,
        };
        Some((raster, GlyphId { face: place, index }))
    })
}

fn missing(font: &Font, character: char) -> Raster {
    let cell = cell(font);
    if character.is_whitespace() || character.is_control() {
        return Raster { advance: cell.w, ..Raster::default() };
    }
    Raster::stencil(cell, &boxes::missing(cell.size()), cell.w)
}

/// A font's cell, measured from the pen on the baseline.
fn cell(font: &Font) -> Rect {
    Rect::at(ivec2(0, -font.baseline()), font.cell_size())
}
