//! What stands on the map can be made out, measured on rendered frames.

use clap::ValueEnum;
use glam::{IVec2, ivec2};

use super::scene::{AppearanceKind, NoAnimation, Scene};
use super::{Pointing, RunView};
use crate::content::{Disguise, Id, Item, Monster, Passage, Region, Terrain};
use crate::game::tests::{CONTENT, named, scene};
use crate::game::{Action, ApparentItem, Awareness, Figure, KnownCell, LightLevel, Observation};
use crate::gfx::{Color, DrawList, Frame, Rect, Renderer, Style};
use crate::ui::context::{Context, UiTile, ViewKind};
use crate::ui::text::MessageLog;
use crate::ui::widgets::testing::{contrast, luminance};
use crate::ui::widgets::{Clock, Icon, testing};
use crate::world::{Direction, Grid, Pos};

const LIGHTS: [(LightLevel, [u8; 3]); 5] = [
    (LightLevel::Dark, [0, 0, 0]),
    (LightLevel::Dim, [70, 56, 36]),
    (LightLevel::Lit, [150, 120, 80]),
    (LightLevel::Lit, [255, 255, 255]),
    (LightLevel::Dim, [60, 200, 220]),
];

/// A hall in one light, with every monster and item standing apart on `ground`.
fn hall_of_everything(
    region: Id<Region>,
    ground: Id<Terrain>,
    (light, glow): (LightLevel, [u8; 3]),
    view: ViewKind,
) -> (RunView, Vec<(Pos, Icon)>) {
    let mut run_view = RunView::new(scene(&["@1"], &["goblin"]), MessageLog::default());
    let (seen, mut things) = (&mut run_view.seen, Vec::new());
    let cell =
        KnownCell { terrain: Some(ground), in_sight: true, light, glow, ..KnownCell::default() };
    (seen.region, seen.cells) = (region, Grid::new(ivec2(27, 17), cell));
    seen.player.pos = ivec2(14, 8);
    let mut places = Rect::new(0, 0, 13, 8).points().map(|at| at * 2 + 1);
    let model = seen.monsters.remove(0);
    for (kind, pos) in CONTENT.ids::<Monster>().zip(&mut places) {
        // In the tile view, a hunter differs only by a badge over part of its outline.
        let awareness = if things.len() % 2 == 0 || view == ViewKind::Tile {
            Awareness::Wandering
        } else {
            Awareness::Hunting
        };
        seen.monsters.push(Figure { kind, pos, awareness, ..model.clone() });
        things.push((pos, Icon::of(&CONTENT, kind)));
    }
    for item in CONTENT
        .ids::<Item>()
        .map(ApparentItem::Known)
        .chain(CONTENT.ids::<Disguise>().map(ApparentItem::Unknown))
    {
        let pos = places.next().expect("room for everything");
        seen.cells[pos].item = Some(item);
        things.push((pos, Icon::of(&CONTENT, item)));
    }
    (run_view, things)
}

/// Which pixels of a cell a thing's own shape covers, and which it leaves clear.
fn silhouette(icon: Icon, size: IVec2, context: &Context) -> Vec<Option<bool>> {
    let [on_black, on_white] = [Color::BLACK, Color::WHITE].map(|ground| {
        let (mut frame, mut list) = (Frame::new(size), DrawList::new(size));
        list.fill(list.bounds(), ground);
        match context.settings().view {
            ViewKind::Tile => list.sprite_in(
                context.art.tile(icon.tile).unwrap().frame(Default::default()),
                list.bounds(),
                Style::PLAIN,
            ),
            ViewKind::Glyph => {
                // A glyph stands on a round counter, outside which nothing counts.
                list.fill(list.bounds(), Color::rgba(0, 0, 0, 100));
                list.ellipse(list.bounds(), ground);
                list.glyph(&context.theme.glyphs, IVec2::ZERO, icon.glyph, Color::WHITE)
            }
            _ => {
                list.fill(list.bounds().inset(1), Color::rgba(0, 0, 0, 128));
                list.fill(list.bounds().inset(size.x / 3), Color::WHITE);
            }
        }
        Renderer::new().render(&list, frame.target());
        frame
    });
    let cover = |(dark, light): (&u32, &u32)| match 255 - ((light & 0xff) - (dark & 0xff)) {
        0 => Some(false),
        128.. => Some(true),
        _ => None,
    };
    on_black.pixels().iter().zip(on_white.pixels()).map(cover).collect()
}

/// The contrast that the quarter of a thing's pixels that differ most have with the mean of what is
/// behind it. Soft edges make up the rest.
fn contrast_of_body(frame: &Frame, cell: Rect, shape: &[Option<bool>]) -> f32 {
    let part = |own| {
        let pixels = testing::pixels_in(frame, cell).zip(shape);
        pixels
            .filter(|pixel| *pixel.1 == Some(own))
            .map(|pixel| luminance(pixel.0))
            .collect::<Vec<f32>>()
    };
    let (own, around) = (part(true), part(false));
    let behind = around.iter().sum::<f32>() / around.len() as f32;
    let mut ratios: Vec<f32> = own.iter().map(|&pixel| contrast(pixel, behind)).collect();
    ratios.sort_by(f32::total_cmp);
    ratios[ratios.len() * 3 / 4]
}

/// The least contrast anywhere along a thing's outline, between the ground there and the better of
/// the thing's edge and its rim.
fn contrast_of_outline(frame: &Frame, cell: Rect, shape: &[Option<bool>]) -> f32 {
    let is_own = |at: IVec2| {
        cell.contains(at)
            && shape[((at.y - cell.y) * cell.w + at.x - cell.x) as usize] != Some(false)
    };
    let shade = |at: IVec2| luminance(frame.pixels()[(at.y * frame.size().x + at.x) as usize]);
    let ways = Direction::STRAIGHT.map(Direction::offset);
    let edges = cell.points().filter(|&at| is_own(at)).flat_map(|at| ways.map(|way| (at, way)));
    // In a narrow gap, what lies past one rim is another.
    let is_ground = |at: IVec2| !is_own(at) && !ways.iter().any(|&way| is_own(at + way));
    let outer = edges.filter(|&(at, way)| is_ground(at + 2 * way));
    let best = |(at, way): (IVec2, IVec2)| {
        let ground = shade(at + 2 * way);
        contrast(shade(at), ground).max(contrast(shade(at + way), ground))
    };
    outer.map(best).fold(f32::MAX, f32::min)
}

#[test]
fn every_monster_and_item_has_a_contrast_of_three_with_its_floor_in_any_light() {
    let (mut context, floor) = (testing::context(ivec2(1200, 760)), named("floor"));
    let grounds =
        CONTENT.rows::<Terrain>().filter(|(_, it)| it.passage != Passage::Solid && !it.opaque);
    let halls: Vec<_> = CONTENT
        .ids()
        .map(|region| (region, floor))
        .chain(grounds.map(|(ground, _)| (CONTENT.region_at(1).unwrap(), ground)))
        .collect();
    let mut failures = Vec::new();
    for &view in ViewKind::value_variants() {
        context.edit_settings(|settings| (settings.view, settings.zoom) = (view, 67));
        let mut shapes = Vec::new();
        for (&(region, ground), glow) in
            halls.iter().flat_map(|hall| LIGHTS.map(|glow| (hall, glow)))
        {
            let (mut run_view, things) = hall_of_everything(region, ground, glow, view);
            let mut camera = None;
            let (frame, _) = testing::paint(&context, Clock::SETTLED, |painter| {
                camera = Some(run_view.draw_map(painter, &Pointing::default(), false))
            });
            let camera = camera.unwrap();
            if shapes.is_empty() {
                shapes = things
                    .iter()
                    .map(|&(_, icon)| silhouette(icon, camera.cell_size(), &context))
                    .collect();
            }
            for (&(pos, icon), shape) in things.iter().zip(&shapes) {
                let measure =
                    if view == ViewKind::Tile { contrast_of_outline } else { contrast_of_body };
                let ratio = measure(&frame, camera.cell_rect(pos), shape);
                if ratio < 3.0 {
                    failures.push(format!(
                        "{view:?}: {} has {ratio:.1} on {} in {}, {glow:?}",
                        icon.glyph, CONTENT[ground].id, CONTENT[region].id
                    ));
                }
            }
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures\n{}",
        failures.len(),
        failures[..failures.len().min(40)].join("\n")
    );
}

fn scene_of(seen: &Observation) -> Scene {
    let mut shown = Scene::default();
    shown.show(seen, Rect::sized(seen.cells.size()), &NoAnimation);
    shown
}

#[test]
fn a_chasm_has_no_edge_towards_a_bridge_and_a_mirror_is_never_flipped() {
    let shown = scene_of(&scene(&["@:h:.//"], &[]).mapped().observe());
    let form = |x| match shown.below.iter().find(|tile| tile.pos.x == x).unwrap().form {
        AppearanceKind::Ground { banks: [_, east, _, west], directional, .. } => {
            (west, east, directional)
        }
        _ => unreachable!(),
    };
    assert_eq!([form(1), form(3)], [(true, false, false), (false, true, false)]);
    assert!(form(5).2);
}

#[test]
fn the_lantern_lies_where_it_was_left_and_the_hero_is_empty_handed() {
    let mut game = scene(&["@."], &[]);
    game.apply(Action::SetDown).unwrap();
    let tiles: Vec<_> = scene_of(&game.observe()).above.iter().map(|it| it.icon.tile).collect();
    assert_eq!(tiles, [UiTile::GroundLantern.into(), UiTile::EmptyHanded.into()]);
}
