//! Plain coloured blocks, small enough to show a whole floor.

use super::{View, badge};
use crate::gfx::{Color, Rect};
use crate::ui::context::Art;
use crate::ui::map::lighting::restraint;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, palette};

pub struct BlockView;

impl View for BlockView {
    fn cell_side(&self, scale: f32, _: &Art) -> i32 {
        (16.0 * scale).round() as i32
    }

    fn draw_glowing(&self, tile: &Appearance, rect: Rect, painter: &mut Painter) {
        letter(tile.icon.glyph, tile.icon.color, rect, painter);
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let (list, color) = (&mut *painter.list, thing.icon.color);
        let pale = || palette::legible(color, palette::RULE);
        match thing.form {
            AppearanceKind::Wall { background, .. } => list.fill(rect, background.mix(color, 60)),
            AppearanceKind::Ground { background, plain_floor, .. } => {
                list.fill(rect, background);
                if !plain_floor {
                    letter(thing.icon.glyph, color.times(restraint(thing.light)), rect, painter);
                }
            }
            AppearanceKind::Fringe { background, .. } => list.fill(rect, background),
            AppearanceKind::Vapour { .. } => {
                list.outline(rect.inset(rect.w / 8), rect.w / 8 + 1, color)
            }
            // An item is round and a figure is square, so that colour alone tells nothing.
            AppearanceKind::Object { .. } => {
                list.fill(rect, palette::PANEL);
                list.ellipse(rect.inset(rect.w / 5), pale().times(thing.tint()));
            }
            AppearanceKind::Figure { flash, .. } => {
                list.fill(rect, palette::PANEL);
                list.fill(rect.inset(rect.w / 8), pale().mix(Color::WHITE, flash));
                letter(thing.icon.glyph, palette::PANEL, rect, painter);
                badge(thing, rect, painter);
            }
        }
    }
}

/// A letter tells a kind to those who cannot tell the colours apart. A small cell has room only for a dot.
fn letter(glyph: char, color: Color, rect: Rect, painter: &mut Painter) {
    let font = &painter.theme.text;
    let size = font.cell_size().with_x(font.width(glyph.encode_utf8(&mut [0; 4])));
    if size.x < rect.w && size.y <= rect.h * 3 / 2 {
        let at = rect.centred(size).min();
        painter.list.clipped(rect, |list| list.glyph(font, at, glyph, color));
    } else if color != palette::PANEL {
        painter.list.fill(rect.inset(rect.w / 3), color);
    }
}
