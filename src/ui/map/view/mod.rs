//! The ways to draw a scene. Each maps an appearance to commands, and decides nothing else.

mod blocks;
mod dressing;
mod glyphs;
mod tiles;

use glam::{IVec2, ivec2};

use super::scene::{Appearance, AppearanceKind, Scene};
use crate::gfx::{Camera, Rect, Sprite, Style};
use crate::ui::context::{Art, Context, Settings, ViewKind, ZOOMS};
use crate::ui::widgets::Painter;

pub trait View {
    /// The side of a cell, with `scale` device pixels to each logical one.
    fn cell_side(&self, scale: f32, art: &Art) -> i32;

    /// Draws one thing in `rect`.
    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter);

    /// Draws a tile that glows again, above the light.
    fn draw_glowing(&self, tile: &Appearance, rect: Rect, painter: &mut Painter);

    /// The art of a tile whose bumps catch the light, if it has any.
    fn relief<'a>(&self, _: &Appearance, _: &'a Art) -> Option<&'a Sprite> {
        None
    }

    /// `marks` draws what goes on the lit ground, under the things that stand on it.
    fn draw(
        &self,
        scene: &Scene,
        camera: &Camera,
        painter: &mut Painter,
        marks: &dyn Fn(&mut Painter),
    ) {
        let draw_all = |things: &[Appearance], painter: &mut Painter| {
            for thing in things {
                let shift = (thing.offset * camera.cell_size().as_vec2()).as_ivec2();
                self.draw_one(thing, camera.cell_rect(thing.pos).offset(shift), painter);
            }
        };
        draw_all(&scene.below, painter);
        painter.list.light_field(&scene.light, camera);
        for tile in &scene.below {
            if let AppearanceKind::Ground { glows: true, .. } = tile.form {
                self.draw_glowing(tile, camera.cell_rect(tile.pos), painter);
            }
        }
        marks(painter);
        draw_all(&scene.above, painter);
    }
}

/// The sign of a monster's awareness, over the top right corner of its cell. Wandering has none.
fn badge(thing: &Appearance, cell: Rect, painter: &mut Painter) {
    let AppearanceKind::Figure { awareness: Some(awareness), .. } = thing.form else { return };
    let art = &painter.context.art;
    if let Some(sign) = art.badge(awareness) {
        let side = art.cell_side(cell.w);
        let corner = cell.min() + ivec2(cell.w + side / 4 - side, -side / 4);
        painter.tile(Some(sign), Rect::at(corner, IVec2::splat(side)), Style::PLAIN);
    }
}

impl ViewKind {
    pub(in crate::ui) fn view(self) -> &'static dyn View {
        match self {
            Self::Glyph => &glyphs::GlyphView,
            Self::Tile => &tiles::TileView,
            Self::Block => &blocks::BlockView,
        }
    }
}

const ZOOM_STEPS: [i32; 7] = [*ZOOMS.start(), 75, 100, 150, 200, 300, *ZOOMS.end()];

/// The next zoom at which cells have another size: in if `way` is positive, else out. At either end
/// it is the present one.
pub fn next_zoom(way: i32, context: &Context) -> i32 {
    let Settings { view, zoom: present, .. } = *context.settings();
    let side = |zoom| view.view().cell_side(context.theme.map_scale_at(zoom), &context.art);
    let growth = |zoom| side(zoom) - side(present);
    ZOOM_STEPS
        .into_iter()
        .filter(|&zoom| growth(zoom).signum() == way.signum())
        // Of the steps that give one size, the one nearest to 100% is taken.
        .min_by_key(|&zoom| (growth(zoom).abs(), (zoom - 100).abs()))
        .unwrap_or(present)
}
