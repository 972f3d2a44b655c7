//! Pictures from the atlas.

use super::{View, badge};
use crate::gfx::{Animation, Blend, Color, Orientation, Rect, Style};
use crate::ui::context::{Art, Rim, WallFace};
use crate::ui::map::cell_hash::cell_hash;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, facing, palette};
use crate::world::Pos;

// Variants, each as often as it should appear.
const FRONTS: &[u8] = &[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3];
const TOPS: &[u8] = &[0, 1];
const FEATURES: &[u8] = &[0, 1, 2, 3];
const FLOORS: &[u8] = &[
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 6, 7,
];

/// How much light may brighten each kind of art. Bright art needs less than dark floors do.
const WALL_GAIN: u8 = 200;
const FLOOR_GAIN: u8 = 255;
const FEATURE_GAIN: u8 = 70;

/// Multiplies the ground at the foot of a wall.
const WALL_SHADOW: Color = Color::rgb(110, 105, 125);

pub struct TileView;

impl View for TileView {
    fn cell_side(&self, scale: f32, art: &Art) -> i32 {
        art.cell_side((32.0 * scale).round() as i32)
    }

    fn fades(&self) -> bool {
        true
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let (id, pos, art) = (thing.icon.tile, thing.pos, &painter.context.art);
        let mut draw_lit = |tile: Option<&Animation>, orientation: Orientation, gain: u8| {
            painter.tile(tile, rect, Style::PLAIN.oriented(orientation));
            if tile.is_some() && thing.in_sight {
                let more = Style::tinted(palette::GAIN).opacity(gain).blended(Blend::Add);
                painter.tile(tile, rect, more.oriented(orientation));
            }
        };
        let upright = Orientation::UPRIGHT;
        match thing.form {
            AppearanceKind::Wall { terrain, region, open, .. } => {
                let [_, _, open_to_south, ..] = open;
                let (face, variants) =
                    if open_to_south { (WallFace::Front, FRONTS) } else { (WallFace::Top, TOPS) };
                draw_lit(
                    art.wall(terrain, region, face, pick_variant(pos, variants)),
                    upright,
                    WALL_GAIN,
                );
                for rim in rims(open).filter_map(|rim| art.rim(terrain, region, rim)) {
                    draw_lit(Some(rim), upright, WALL_GAIN);
                }
            }
            AppearanceKind::Ground {
                terrain,
                region,
                plain_floor,
                banks,
                shaded,
                directional,
                ..
            } => {
                draw_lit(art.floor(region, pick_variant(pos, FLOORS)), upright, FLOOR_GAIN);
                if !plain_floor {
                    // What has a shore has to match its neighbours. The rest is flipped, to hide the grid.
                    let shore = art.shore(terrain);
                    let flipped = shore.is_none()
                        && !directional
                        && banks != [true; 4]
                        && cell_hash(pos) & 1 == 1;
                    draw_lit(
                        art.feature(terrain, pick_variant(pos, FEATURES)),
                        facing(flipped),
                        FEATURE_GAIN,
                    );
                    for side in (0..4).filter(|&side| shore.is_some() && banks[side as usize]) {
                        draw_lit(shore, upright.turned(side), FEATURE_GAIN);
                    }
                }
                if shaded {
                    let foot = Rect { h: rect.h * 3 / 8, ..rect };
                    painter
                        .list
                        .light(foot, [WALL_SHADOW, WALL_SHADOW, Color::WHITE, Color::WHITE]);
                }
            }
            AppearanceKind::Vapour { tint, .. } => painter.picture(
                id,
                rect,
                Style::tinted(tint).oriented(facing(cell_hash(pos) & 1 == 1)),
            ),
            AppearanceKind::Object { tint, faces_left, .. } => {
                shadow(rect, thing.bare, painter);
                painter.picture(id, rect, Style::tinted(tint).oriented(facing(faces_left)));
            }
            AppearanceKind::Figure { faces_left, tint, flash, .. } => {
                let style = Style::tinted(tint).oriented(facing(faces_left));
                shadow(rect, thing.bare, painter);
                painter.picture(id, rect, style);
                if flash > 0 {
                    // Adding the sprite three times takes it most of the way to white.
                    for _ in 0..3 {
                        painter.picture(id, rect, style.opacity(flash).blended(Blend::Add));
                    }
                }
                badge(thing, rect, painter);
            }
        }
    }
}

/// A wall's lit edges, and the corners where it meets open ground only at a point.
fn rims([north, east, south, west, ne, se, sw, nw]: [bool; 8]) -> impl Iterator<Item = Rim> {
    let rims = [
        (Rim::West, west),
        (Rim::East, east),
        (Rim::North, north),
        (Rim::NorthEast, ne && !north && !east),
        (Rim::SouthEast, se && !south && !east),
        (Rim::SouthWest, sw && !south && !west),
        (Rim::NorthWest, nw && !north && !west),
    ];
    rims.into_iter().filter(|&(_, shown)| shown).map(|(rim, _)| rim)
}

/// A soft dark pool behind a thing, which lifts it off the ground, and a deeper one at its feet.
fn shadow(rect: Rect, bare: bool, painter: &mut Painter) {
    let (haze, dark) = (&painter.context.art.haze, Style::tinted(Color::BLACK));
    let (reach, depth) = if bare { (rect.w * 3 / 8, 215) } else { (rect.w / 2, 255) };
    painter.list.sprite_in(haze, rect.inset(-reach), dark.opacity(depth));
    if !bare {
        painter.list.sprite_in(haze, rect.inset(-rect.w * 3 / 8), dark);
    }
    let feet = Rect { y: rect.y + rect.h * 11 / 16, h: rect.h * 7 / 16, ..rect };
    painter.list.sprite_in(haze, feet, dark.opacity(200));
}

/// One of `variants`, always the same for one cell.
fn pick_variant(pos: Pos, variants: &[u8]) -> usize {
    variants[cell_hash(pos) as usize % variants.len()].into()
}
