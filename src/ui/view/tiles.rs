//! Pictures from the atlas.

use glam::IVec2;

use super::{Kit, View};
use crate::gfx::{DrawList, Orientation, Rect, Style};
use crate::ui::art::Tile;
use crate::ui::palette;
use crate::ui::scene::{Appearance, Form};
use crate::world::Pos;

pub struct Tiles;

impl View for Tiles {
    fn cell_size(&self, kit: Kit) -> IVec2 {
        IVec2::splat(kit.art.cell_side(kit.theme.px(32)))
    }

    fn put(&self, thing: &Appearance, rect: Rect, kit: Kit, list: &mut DrawList) {
        let Appearance { id, pos, .. } = *thing;
        let mut draw = |tile: Option<Tile>, style| match tile {
            Some(tile) => list.sprite_in(kit.clock.frame(&tile), rect, style),
            None => list.fill(rect, palette::MISSING),
        };
        match thing.form {
            Form::Wall { region, open: [north, east, south, west], .. } => {
                let (face, variants) = if south { ("front", FRONTS) } else { ("top", TOPS) };
                draw(kit.art.nearest([id, region, face, vary(pos, variants)]), Style::PLAIN);
                for (side, _) in
                    [("w", west), ("e", east), ("n", north)].into_iter().filter(|side| side.1)
                {
                    if let rim @ Some(_) = kit.art.exact([id, region, "edge", side]) {
                        draw(rim, Style::PLAIN);
                    }
                }
            }
            Form::Ground { region, .. } => {
                draw(kit.art.nearest(["floor", region, vary(pos, FLOORS), ""]), Style::PLAIN);
                if id != "floor" {
                    draw(kit.art.nearest([id, "", "", ""]), Style::PLAIN);
                }
            }
            Form::Figure { faces_left, tint } => {
                let upright = Orientation::UPRIGHT;
                let turn = if faces_left { upright.flipped_x() } else { upright };
                draw(kit.art.nearest([id, "", "", ""]), Style::tinted(tint).oriented(turn));
            }
        }
    }
}

// Variants, each as often as it should appear.
const FRONTS: &str = "0000001111111223";
const TOPS: &str = "01";
const FLOORS: &str = "00001123";

/// One of `variants`, always the same for one cell.
fn vary(pos: Pos, variants: &'static str) -> &'static str {
    let hash = (pos.x as u32 ^ (pos.y as u32) << 8).wrapping_mul(0x9e37_79b9);
    let index = ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as usize % variants.len();
    &variants[index..=index]
}
