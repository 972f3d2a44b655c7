//! Pictures from the atlas.

use super::{View, badge};
use crate::gfx::{Blend, Color, Orientation, Rect, Style};
use crate::ui::art::{Tile, facing};
use crate::ui::noise::scatter;
use crate::ui::scene::{Appearance, Form};
use crate::ui::{Art, Painter, palette};
use crate::world::Pos;

// Variants, each as often as it should appear.
const FRONTS: &str = "0000001111111223";
const TOPS: &str = "01";
const FEATURES: &str = "0123";
const FLOORS: &str = "000000000001111111111122222222222333333333334567";

/// How much light may brighten each kind of art. Bright art needs less than dark floors do.
const WALL_GAIN: u8 = 200;
const FLOOR_GAIN: u8 = 255;
const FEATURE_GAIN: u8 = 70;

/// Multiplies the ground at the foot of a wall.
const WALL_SHADOW: Color = Color::rgb(110, 105, 125);

pub struct Tiles;

impl View for Tiles {
    fn cell_side(&self, scale: f32, art: &Art) -> i32 {
        art.cell_side((32.0 * scale).round() as i32)
    }

    fn fades(&self) -> bool {
        true
    }

    fn put(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let (id, pos, art) = (thing.icon.id, thing.pos, &painter.shell.art);
        let mut lay = |tile: Option<Tile>, orientation: Orientation, gain: u8| {
            painter.tile(tile.as_ref(), rect, Style::PLAIN.oriented(orientation));
            if tile.is_some() && thing.in_sight {
                let more = Style::tinted(palette::GAIN).opacity(gain).blended(Blend::Add);
                painter.tile(tile.as_ref(), rect, more.oriented(orientation));
            }
        };
        let upright = Orientation::UPRIGHT;
        match thing.form {
            Form::Wall { region, open, .. } => {
                let (face, variants) = if open[2] { ("front", FRONTS) } else { ("top", TOPS) };
                lay(art.nearest([id, region, face, vary(pos, variants)]), upright, WALL_GAIN);
                for rim in rims(open).filter_map(|side| art.exact([id, region, "edge", side])) {
                    lay(Some(rim), upright, WALL_GAIN);
                }
            }
            Form::Ground { region, banks, shaded, .. } => {
                lay(art.nearest(["floor", region, vary(pos, FLOORS), ""]), upright, FLOOR_GAIN);
                if id != "floor" {
                    // What has a shore has to match its neighbours. The rest is flipped, to hide the grid.
                    let shore = art.exact([id, "edge", "", ""]);
                    let flipped = shore.is_none() && banks != [true; 4] && scatter(pos) & 1 == 1;
                    lay(
                        art.nearest([id, vary(pos, FEATURES), "", ""]),
                        facing(flipped),
                        FEATURE_GAIN,
                    );
                    for side in (0..4).filter(|&side| shore.is_some() && banks[side as usize]) {
                        lay(shore.clone(), upright.turned(side), FEATURE_GAIN);
                    }
                }
                if shaded {
                    let foot = Rect { h: rect.h * 3 / 8, ..rect };
                    painter
                        .list
                        .light(foot, [WALL_SHADOW, WALL_SHADOW, Color::WHITE, Color::WHITE]);
                }
            }
            Form::Vapour { tint, .. } => painter.picture(
                id,
                rect,
                Style::tinted(tint).oriented(facing(scatter(pos) & 1 == 1)),
            ),
            Form::Object { tint, .. } => {
                shadow(rect, thing.bare, painter);
                painter.picture(id, rect, Style::tinted(tint));
            }
            Form::Figure { faces_left, tint, flash, .. } => {
                let style = Style::tinted(tint).oriented(facing(faces_left));
                shadow(rect, thing.bare, painter);
                painter.picture(id, rect, style);
                for _ in 0..if flash > 0 { 3 } else { 0 } {
                    painter.picture(id, rect, style.opacity(flash).blended(Blend::Add));
                }
                badge(thing, rect, painter);
            }
        }
    }
}

/// The names of a wall's lit edges, and of the corners where it meets open ground only at a point.
fn rims(
    [north, east, south, west, ne, se, sw, nw]: [bool; 8],
) -> impl Iterator<Item = &'static str> {
    let edges = [("w", west), ("e", east), ("n", north)];
    let corners = [
        ("ne", ne, north || east),
        ("se", se, south || east),
        ("sw", sw, south || west),
        ("nw", nw, north || west),
    ];
    let corners = corners.map(|(name, open, edged)| (name, open && !edged));
    edges.into_iter().chain(corners).filter(|rim| rim.1).map(|rim| rim.0)
}

/// A soft dark pool behind a thing, which lifts it off the ground, and a deeper one at its feet.
fn shadow(rect: Rect, bare: bool, painter: &mut Painter) {
    let (haze, dark) = (&painter.shell.art.haze, Style::tinted(Color::BLACK));
    let (reach, depth) = if bare { (rect.w * 3 / 8, 215) } else { (rect.w / 2, 255) };
    painter.list.sprite_in(haze, rect.inset(-reach), dark.opacity(depth));
    if !bare {
        painter.list.sprite_in(haze, rect.inset(-rect.w * 3 / 8), dark);
    }
    let feet = Rect { y: rect.y + rect.h * 11 / 16, h: rect.h * 7 / 16, ..rect };
    painter.list.sprite_in(haze, feet, dark.opacity(200));
}

/// One of `variants`, always the same for one cell.
fn vary(pos: Pos, variants: &'static str) -> &'static str {
    let index = scatter(pos) as usize % variants.len();
    &variants[index..=index]
}
