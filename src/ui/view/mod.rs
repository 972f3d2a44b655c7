//! The ways to draw a scene. Each maps an appearance to commands, and decides nothing else.

mod blocks;
mod glyphs;
mod tiles;

use clap::ValueEnum;
use glam::{IVec2, ivec2};

use super::scene::{Appearance, Form, Scene};
use super::{Art, Painter, describe};
use crate::gfx::{Camera, Rect, Style};

pub(super) trait View {
    /// The side of a cell, with `scale` device pixels to each logical one.
    fn cell_side(&self, scale: f32, art: &Art) -> i32;

    /// Draws one thing in `rect`.
    fn put(&self, thing: &Appearance, rect: Rect, painter: &mut Painter);

    /// Whether what is known fades into the dark, or ends at the edge of its cells.
    fn fades(&self) -> bool {
        false
    }

    /// `marks` draws what goes on the lit ground, under the things that stand on it.
    fn draw(
        &self,
        scene: &Scene,
        camera: &Camera,
        painter: &mut Painter,
        marks: &dyn Fn(&mut Painter),
    ) {
        let put_all = |things: &[Appearance], painter: &mut Painter| {
            for thing in things {
                let shift = (thing.offset * camera.cell_size().as_vec2()).as_ivec2();
                self.put(thing, camera.cell_rect(thing.pos).offset(shift), painter);
            }
        };
        put_all(&scene.below, painter);
        painter.list.light_map(&scene.light, camera);
        for &(pos, corners) in &scene.frontier {
            painter.list.light(camera.cell_rect(pos), corners);
        }
        marks(painter);
        put_all(&scene.above, painter);
    }
}

/// The sign of a monster's awareness, over the top right corner of its cell. Wandering has none.
fn badge(thing: &Appearance, cell: Rect, painter: &mut Painter) {
    let (Form::Figure { awareness: Some(awareness), .. }, art) = (thing.form, &painter.shell.art)
    else {
        return;
    };
    if let Some(sign) = art.exact(["mark", describe::awareness(awareness), "", ""]) {
        let side = art.cell_side(cell.w);
        let corner = cell.min() + ivec2(cell.w + side / 4 - side, -side / 4);
        painter.tile(Some(&sign), Rect::at(corner, IVec2::splat(side)), Style::PLAIN);
    }
}

/// The views that a player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ViewKind {
    /// Letters and symbols.
    Glyph,
    /// Pictures.
    #[default]
    Tile,
    /// Plain coloured blocks.
    Block,
}

impl ViewKind {
    pub(super) fn view(self) -> &'static dyn View {
        match self {
            Self::Glyph => &glyphs::Glyphs,
            Self::Tile => &tiles::Tiles,
            Self::Block => &blocks::Blocks,
        }
    }

    /// The view that comes `steps` after this one, round and round.
    pub(super) fn turned(self, steps: i32) -> Self {
        let all = Self::value_variants();
        all[(self as i32 + steps).rem_euclid(all.len() as i32) as usize]
    }

    pub(super) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}
