//! The ways to draw a scene. Each maps an appearance to commands, and decides nothing else.

mod blocks;
mod glyphs;
mod tiles;

use glam::IVec2;

use super::scene::{Appearance, Scene};
use super::{Art, Clock, Theme};
use crate::gfx::{Camera, DrawList, Rect};

/// What a view may draw with.
#[derive(Clone, Copy)]
pub(super) struct Kit<'a> {
    pub theme: &'a Theme,
    pub art: &'a Art,
    pub clock: &'a Clock,
}

pub(super) trait View {
    /// The size of a cell in device pixels.
    fn cell_size(&self, kit: Kit) -> IVec2;

    /// Draws one thing in `rect`.
    fn put(&self, thing: &Appearance, rect: Rect, kit: Kit, list: &mut DrawList);

    fn draw(&self, scene: &Scene, camera: &Camera, kit: Kit, list: &mut DrawList) {
        list.clipped(camera.viewport(), |list| {
            scene
                .below
                .iter()
                .for_each(|thing| self.put(thing, camera.cell_rect(thing.pos), kit, list));
            list.light_map(&scene.light, camera);
            scene
                .above
                .iter()
                .for_each(|thing| self.put(thing, camera.cell_rect(thing.pos), kit, list));
        });
    }
}

/// The views that a player can choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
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

    pub(super) fn next(self) -> Self {
        let all = <Self as clap::ValueEnum>::value_variants();
        all[(self as usize + 1) % all.len()]
    }
}
