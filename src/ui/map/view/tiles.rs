//! Pictures from the atlas.

use std::time::Duration;

use glam::{IVec2, ivec2};

use super::{View, badge, dressing};
use crate::content::{Passage, Terrain};
use crate::gfx::{Animation, Color, Orientation, Paint, Rect, Sprite, Style, brightness};
use crate::ui::context::{Art, Rim, UiTile, WallFace};
use crate::ui::map::cell_hash::{cell_hash, cell_random};
use crate::ui::map::lighting::restraint;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, facing, palette};
use crate::world::Pos;

// Variants, each as often as it should appear.
const FRONTS: &[u8] = &[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3];
/// The first fronts have nothing on them yet.
const PLAIN_FRONTS: usize = 2;
const TOPS: &[u8] = &[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3];
const FEATURES: &[u8] = &[0, 1, 2, 3];
const FLOORS: &[u8] = &[
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 5, 6, 7,
];

/// Light brightens the dark floor several times over. Art that joins up from cell to cell, and is
/// brighter than the floor, is darkened evenly beforehand.
const WALL_TINT: Color = Color::hex(0xd0_d0d0);
const JOINED_TINT: Color = Color::hex(0xb0_b0b0);
/// Water is made bluer, or warm light would turn it grey.
const WATER_TINT: Color = Color::hex(0x78_a8e0);
/// Lava that is only remembered stays warm.
const EMBER_TINT: Color = Color::hex(0xff_b490);

pub struct TileView;

impl View for TileView {
    fn cell_side(&self, scale: f32, art: &Art) -> i32 {
        art.cell_side((32.0 * scale).round() as i32)
    }

    fn relief<'a>(&self, tile: &Appearance, art: &'a Art) -> Option<&'a Sprite> {
        let flat =
            matches!(tile.form, AppearanceKind::Ground { terrain, .. } if art.joins(terrain));
        Some(base(tile, art).filter(|_| !flat)?.frame(Duration::ZERO))
    }

    fn draw_glowing(&self, tile: &Appearance, rect: Rect, painter: &mut Painter) {
        feature(tile, rect, Color::WHITE, painter);
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let (id, pos, art) = (thing.icon.tile, thing.pos, &painter.context.art);
        match thing.form {
            AppearanceKind::Wall { terrain, region, open, .. } => {
                let style = Style::tinted(WALL_TINT);
                painter.tile(base(thing, art), rect, style);
                if pick_variant(pos, FRONTS) < PLAIN_FRONTS {
                    dressing::draw(thing, rect, WALL_TINT, painter);
                }
                for rim in rims(open).filter_map(|rim| art.rim(terrain, region, rim)) {
                    painter.tile(Some(rim), rect, style);
                }
            }
            AppearanceKind::Ground { terrain, plain_floor, .. } => {
                painter.tile(base(thing, art), rect, Style::PLAIN);
                if plain_floor {
                    dressing::draw(thing, rect, Color::WHITE, painter);
                } else {
                    let row = &painter.context.content[terrain];
                    let tint = match art.joins(terrain) {
                        true if row.wet => WATER_TINT,
                        true if row.glow.is_some() => EMBER_TINT,
                        true => JOINED_TINT,
                        false => restraint(thing.light),
                    };
                    feature(thing, rect, tint, painter);
                }
            }
            AppearanceKind::Fringe { .. } => painter.tile(base(thing, art), rect, Style::PLAIN),
            AppearanceKind::Vapour { burns, .. } => {
                // No two are alike, and smoke runs into the next cells.
                let nudge = |which| ((cell_random(pos, which) - 0.5) * 4.0) as i32 * rect.w / 16;
                let (rect, style) = (
                    rect.offset(ivec2(nudge(0), nudge(1))),
                    Style::PLAIN.oriented(facing(cell_hash(pos) & 1 == 1)),
                );
                if burns {
                    painter.picture(id, rect, style);
                } else {
                    let style = Style { tint: thing.tint().with_alpha(130), ..style };
                    painter.picture(id, rect.inset(-rect.w / 4), style);
                }
            }
            AppearanceKind::Object { faces_left } => {
                // An object is smaller than a figure, as far as whole pixels allow.
                let side = (rect.w / 16 * 3 + 2) / 4 * 16;
                standing(
                    thing,
                    &[art.tile(id)],
                    rect.centred(IVec2::splat(side)),
                    facing(faces_left),
                    0,
                    painter,
                );
            }
            AppearanceKind::Figure { faces_left, flash, worn, .. } => {
                let [armour, weapon] =
                    worn.map(|item| art.worn(item?, id == UiTile::EmptyHanded.into()));
                standing(
                    thing,
                    &[art.tile(id), armour, weapon],
                    rect,
                    facing(faces_left),
                    flash,
                    painter,
                );
                badge(thing, rect, painter);
            }
        }
    }
}

/// The opaque picture at the bottom of a tile.
fn base<'a>(tile: &Appearance, art: &'a Art) -> Option<&'a Animation> {
    match tile.form {
        AppearanceKind::Wall { terrain, region, open: [_, _, open_to_south, ..], .. } => {
            let (face, variants) =
                if open_to_south { (WallFace::Front, FRONTS) } else { (WallFace::Top, TOPS) };
            art.wall(terrain, region, face, pick_variant(tile.pos, variants))
        }
        AppearanceKind::Ground { region, .. } | AppearanceKind::Fringe { region, .. } => {
            art.floor(region, pick_variant(tile.pos, FLOORS))
        }
        _ => None,
    }
}

/// Terrain that lies on the floor.
fn feature(tile: &Appearance, rect: Rect, tint: Color, painter: &mut Painter) {
    let AppearanceKind::Ground { terrain, banks, unlike, directional, .. } = tile.form else {
        return;
    };
    let (art, style) = (&painter.context.art, Style::tinted(tint));
    if let Some(joined) = art.joined(terrain, banks) {
        // Deep water fades into the shallows, which lie under it.
        let content = &painter.context.content;
        let is_shallow = |row: &Terrain| row.wet && row.passage == Passage::Open;
        let is_deep = content[terrain].wet && !is_shallow(&content[terrain]);
        let shallows = content.rows::<Terrain>().find(|(_, row)| is_deep && is_shallow(row));
        match shallows.and_then(|(first, _)| art.joined(first, banks)) {
            Some(shallows) => {
                painter.tile(Some(shallows), rect, style);
                painter.tile(art.joined(terrain, unlike), rect, style);
            }
            None => painter.tile(Some(joined), rect, style),
        }
        return;
    }
    // What has a shore has to match its neighbours. The rest is flipped, to hide the grid.
    let shore = art.shore(terrain);
    let flipped =
        shore.is_none() && !directional && banks != [true; 4] && cell_hash(tile.pos) & 1 == 1;
    painter.tile(
        art.feature(terrain, pick_variant(tile.pos, FEATURES)),
        rect,
        style.oriented(facing(flipped)),
    );
    for side in (0..4).filter(|&side| shore.is_some() && banks[side as usize]) {
        painter.tile(shore, rect, style.oriented(Orientation::UPRIGHT.turned(side)));
    }
}

/// A figure or an object, of one or more `layers`, with a shadow at its feet. Its dark outline has a
/// thin rim of light round it, so that one of the two shows on any ground.
fn standing(
    thing: &Appearance,
    layers: &[Option<&Animation>],
    rect: Rect,
    orientation: Orientation,
    flash: u8,
    painter: &mut Painter,
) {
    let feet = Rect { y: rect.y + rect.h * 3 / 4, h: rect.h * 3 / 8, ..rect };
    painter.list.sprite_in(
        &painter.context.art.haze,
        feet,
        Style::tinted(Color::BLACK).opacity(130),
    );
    if layers[0].is_none() {
        return painter.tile(None, rect, Style::PLAIN);
    }
    let (clock, style) = (painter.clock, Style::PLAIN.oriented(orientation));
    let sprites = || layers.iter().flatten().map(|layer| clock.frame(layer));
    if thing.in_sight {
        let warmth = (brightness(thing.light) * 110.0) as u8;
        let rim = Paint::new(style).flashed(palette::RIM.mix(palette::LIT_RIM, warmth));
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let beside = rect.offset(way * (rect.w / 48).max(1));
            sprites().for_each(|sprite| painter.list.sprite_in(sprite, beside, rim));
        }
    }
    let paint =
        Paint::new(Style { tint: thing.tint(), ..style }).flashed(Color::WHITE.with_alpha(flash));
    sprites().for_each(|sprite| painter.list.sprite_in(sprite, rect, paint));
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

/// One of `variants`, always the same for one cell.
fn pick_variant(pos: Pos, variants: &[u8]) -> usize {
    variants[cell_hash(pos) as usize % variants.len()].into()
}
