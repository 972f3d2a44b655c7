//! Plain coloured blocks, small enough to show a whole floor.

use glam::IVec2;

use super::{Kit, View};
use crate::gfx::{DrawList, Rect};
use crate::ui::scene::{Appearance, Form};

pub struct Blocks;

impl View for Blocks {
    fn cell_size(&self, kit: Kit) -> IVec2 {
        IVec2::splat(kit.theme.px(16))
    }

    fn put(&self, thing: &Appearance, rect: Rect, _: Kit, list: &mut DrawList) {
        match thing.form {
            Form::Wall { .. } => list.fill(rect, thing.color),
            Form::Ground { background, .. } if thing.id == "floor" => list.fill(rect, background),
            Form::Ground { background, .. } => list.fill(rect, background.mix(thing.color, 110)),
            Form::Object { tint, .. } => list.fill(rect.inset(rect.w / 4), thing.color.times(tint)),
            Form::Figure { .. } => list.fill(rect.inset(rect.w / 8), thing.color),
        }
    }
}
