//! Pictures from the atlas.

use glam::{IVec2, ivec2};

use super::{Kit, View};
use crate::gfx::{Blend, DrawList, Rect, Style};
use crate::ui::art::{Tile, facing};
use crate::ui::scene::{Appearance, Form};
use crate::ui::{describe, palette};
use crate::world::Pos;

pub struct Tiles;

impl View for Tiles {
    fn cell_size(&self, kit: Kit) -> IVec2 {
        IVec2::splat(kit.art.cell_side(kit.theme.px(32)))
    }

    fn put(&self, thing: &Appearance, rect: Rect, kit: Kit, list: &mut DrawList) {
        let Appearance { id, pos, in_sight, .. } = *thing;
        let named = |id| kit.art.nearest([id, "", "", ""]);
        let draw = |list: &mut DrawList, tile: Option<Tile>, rect, style| match tile {
            Some(tile) => list.sprite_in(kit.clock.frame(&tile), rect, style),
            None => list.fill(rect, palette::MISSING),
        };
        // `gain` is how much light may brighten it. Bright art needs less than dark floors do.
        let lay = |list: &mut DrawList, tile: Option<Tile>, gain: u8| {
            draw(list, tile.clone(), rect, Style::PLAIN);
            if in_sight && gain > 0 && tile.is_some() {
                draw(
                    list,
                    tile,
                    rect,
                    Style::tinted(palette::GAIN).opacity(gain).blended(Blend::Add),
                );
            }
        };
        match thing.form {
            Form::Wall { region, open: [north, east, south, west], .. } => {
                let (face, variants) = if south { ("front", FRONTS) } else { ("top", TOPS) };
                lay(list, kit.art.nearest([id, region, face, vary(pos, variants)]), 200);
                for (side, _) in
                    [("w", west), ("e", east), ("n", north)].into_iter().filter(|side| side.1)
                {
                    if let rim @ Some(_) = kit.art.exact([id, region, "edge", side]) {
                        lay(list, rim, 0);
                    }
                }
            }
            Form::Ground { region, .. } => {
                lay(list, kit.art.nearest(["floor", region, vary(pos, FLOORS), ""]), 255);
                if id != "floor" {
                    lay(list, named(id), 110);
                }
            }
            Form::Object { tint, .. } => draw(list, named(id), rect, Style::tinted(tint)),
            Form::Figure { faces_left, tint, awareness } => {
                draw(list, named(id), rect, Style::tinted(tint).oriented(facing(faces_left)));
                if let badge @ Some(_) = awareness
                    .and_then(|mood| kit.art.exact(["mark", describe::awareness(mood), "", ""]))
                {
                    draw(list, badge, rect.offset(rect.size() * ivec2(2, -4) / 16), Style::PLAIN);
                }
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
