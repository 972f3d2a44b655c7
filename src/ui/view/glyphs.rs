//! Letters and symbols in square cells.

use glam::IVec2;

use super::{Kit, View};
use crate::gfx::{DrawList, Rect};
use crate::ui::palette;
use crate::ui::scene::{Appearance, Form};

pub struct Glyphs;

impl View for Glyphs {
    fn cell_size(&self, kit: Kit) -> IVec2 {
        kit.theme.glyphs.cell_size()
    }

    fn put(&self, thing: &Appearance, rect: Rect, kit: Kit, list: &mut DrawList) {
        let (color, background) = match thing.form {
            Form::Wall { background, .. } | Form::Ground { background, .. } => {
                (thing.color, background)
            }
            Form::Figure { tint, .. } => (thing.color.times(tint), palette::PANEL),
        };
        list.cell(&kit.theme.glyphs, rect.min(), thing.glyph, color, background);
    }
}
