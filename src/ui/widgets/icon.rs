//! How a thing is shown, in any view.

use crate::game::Seen;
use crate::game::content::{Kind, Monster, Terrain};
use crate::gfx::{Color, Orientation};
use crate::ui::context::{Symbol, TileId};

/// A thing's tile, and the glyph and colour that stand for it in the other views.
#[derive(Clone, Copy)]
pub struct Icon {
    pub tile: TileId,
    pub glyph: char,
    pub color: Color,
}

impl Icon {
    pub const fn symbol(symbol: Symbol, glyph: char, color: Color) -> Self {
        Self { tile: TileId::Symbol(symbol), glyph, color }
    }
}

impl From<Seen> for Icon {
    fn from(item: Seen) -> Self {
        match item {
            Seen::Known(kind) => {
                Self { tile: TileId::Item(kind), glyph: kind.glyph, color: kind.color.into() }
            }
            Seen::Unknown(look) => {
                Self { tile: TileId::Disguise(look), glyph: look.glyph, color: look.color.into() }
            }
        }
    }
}

impl From<Kind<Monster>> for Icon {
    fn from(kind: Kind<Monster>) -> Self {
        Self { tile: TileId::Monster(kind), glyph: kind.glyph, color: kind.color.into() }
    }
}

impl From<Kind<Terrain>> for Icon {
    fn from(kind: Kind<Terrain>) -> Self {
        Self { tile: TileId::Terrain(kind), glyph: kind.glyph, color: kind.color.into() }
    }
}

/// Figures are drawn facing right.
pub fn facing(left: bool) -> Orientation {
    if left { Orientation::UPRIGHT.flipped_x() } else { Orientation::UPRIGHT }
}
