//! Plain coloured blocks, small enough to show a whole floor.

use super::{View, badge};
use crate::gfx::{Color, Rect};
use crate::ui::context::Art;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, palette};

pub struct BlockView;

impl View for BlockView {
    fn cell_side(&self, scale: f32, _: &Art) -> i32 {
        (16.0 * scale).round() as i32
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let (list, color) = (&mut *painter.list, thing.icon.color);
        let pale = || palette::legible(color, palette::RULE);
        match thing.form {
            AppearanceKind::Wall { .. } => list.fill(rect, color),
            AppearanceKind::Ground { background, plain_floor: true, .. } => {
                list.fill(rect, background)
            }
            AppearanceKind::Ground { background, .. } => {
                list.fill(rect, background);
                list.fill(rect.inset(rect.w / 3), color);
            }
            AppearanceKind::Vapour { tint, .. } => {
                list.outline(rect.inset(rect.w / 8), rect.w / 8 + 1, color.times(tint))
            }
            // An item is round and a figure is square, so that colour alone tells nothing.
            AppearanceKind::Object { tint, .. } => {
                list.fill(rect, palette::PANEL);
                list.ellipse(rect.inset(rect.w / 5), pale().times(tint));
            }
            AppearanceKind::Figure { flash, .. } => {
                list.fill(rect, palette::PANEL);
                list.fill(rect.inset(rect.w / 8), pale().mix(Color::WHITE, flash));
                // Its letter tells its kind to those who cannot tell the colours apart.
                let (font, letter) = (&painter.theme.text, thing.icon.glyph);
                if font.cell_size().x < rect.w {
                    let at = rect.centred(font.cell_size()).min();
                    list.clipped(rect, |list| list.glyph(font, at, letter, palette::PANEL));
                }
                badge(thing, rect, painter);
            }
        }
    }
}
