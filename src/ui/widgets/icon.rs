//! How a thing is shown, in any view.

use super::palette;
use crate::content::Content;
use crate::game::Lantern;
use crate::gfx::{Color, Orientation};
use crate::ui::context::{TileId, UiTile};

/// A thing's tile, and the glyph and colour that stand for it in the other views.
#[derive(Clone, Copy)]
pub struct Icon {
    pub tile: TileId,
    pub glyph: char,
    pub color: Color,
}

impl Icon {
    pub const BLANK: Self = Self::symbol(UiTile::Blank, ' ', palette::TEXT);
    pub const GIFT: Self = Self::symbol(UiTile::Gift, '*', palette::GOLD);

    pub const fn symbol(symbol: UiTile, glyph: char, color: Color) -> Self {
        Self { tile: TileId::Ui(symbol), glyph, color }
    }

    /// The lantern as it stands on the ground.
    pub const fn lantern(setting: Lantern) -> Self {
        let (tile, color) = match setting {
            Lantern::Open => (UiTile::GroundLantern, palette::LAMPLIGHT),
            Lantern::Hooded(_) => (UiTile::GroundLanternHooded, palette::GOLD),
            Lantern::Shuttered => (UiTile::GroundLanternDark, palette::FAINT),
        };
        Self::symbol(tile, 'Θ', color)
    }

    /// The icon of a row of the content.
    #[inline]
    pub fn of(content: &Content, thing: impl Into<TileId>) -> Self {
        let tile = thing.into();
        let (glyph, color) = match tile {
            TileId::Monster(kind) => (content[kind].glyph, content[kind].color),
            TileId::Item(kind) => (content[kind].glyph, content[kind].color),
            TileId::Disguise(look) => (content[look].glyph, content[look].color),
            TileId::Terrain(kind) => (content[kind].glyph, content[kind].color),
            TileId::Ui(_) => ('*', [255; 3]),
        };
        Self { tile, glyph, color: color.into() }
    }
}

/// Figures are drawn facing right.
pub fn facing(left: bool) -> Orientation {
    if left { Orientation::UPRIGHT.flipped_x() } else { Orientation::UPRIGHT }
}
