//! Putting a light field, and the glow of its flames, on a draw list.

use std::sync::LazyLock;

use glam::IVec2;

use super::{Form, LightField};
use crate::gfx::list::command::{Command, Op};
use crate::gfx::{Blend, Camera, Color, DrawList, Image, Rect, Sprite, Style};

impl DrawList {
    /// Multiplies what has been drawn in the camera's viewport by a field's light. Light above 1
    /// brightens it, by up to four times, along a curve that eases into white.
    pub fn light_field(&mut self, field: &LightField, camera: &Camera) {
        self.clipped(camera.viewport(), |list| {
            for cell in list.cells_in_clip(camera).intersect(field.shown).points() {
                let rect = camera.cell_rect(cell);
                if field.form(cell) == Some(Form::Void) {
                    list.fill(rect, Color::BLACK);
                } else {
                    let command = Command::new(Op::Expose, 0, Color::WHITE, 0);
                    list.stretch_once(field.store.sprite(cell), rect, command);
                }
            }
        });
    }

    /// Adds the glow of a flame over `rect`: a narrow one inside a wide one. The alpha of `color` is
    /// its strength.
    pub fn glow(&mut self, rect: Rect, color: Color) {
        const SIDE: i32 = 96;
        static GLOW: LazyLock<Sprite> = LazyLock::new(|| {
            let image = Image::from_fn(IVec2::splat(SIDE), |at| {
                let squared = (at * 2 + 1 - SIDE).length_squared() as f32 / (SIDE * SIDE) as f32;
                let [wide, narrow] = [1.0, 9.0].map(|tight: f32| (1.0 - squared * tight).max(0.0));
                Color::WHITE.with_alpha((95.0 * wide * wide * wide + 160.0 * narrow * narrow) as u8)
            });
            image.expect("a small image").into()
        });
        self.sprite_in(&GLOW, rect, Style::tinted(color).blended(Blend::Add));
    }
}
