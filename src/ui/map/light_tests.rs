//! The picture never lies, measured on rendered frames.

use std::time::Duration;

use clap::ValueEnum;
use glam::{IVec2, Vec2, ivec2};

use super::scene::{NoAnimation, Scene};
use super::{Pointing, RunView};
use crate::bot::{self, PlayStyle};
use crate::content::Terrain;
use crate::game::tests::{CONTENT, scene};
use crate::game::{Action, Game, KnownCell, Lantern, LightLevel, Observation};
use crate::gfx::{Camera, Frame, LightField, Rect, brightness};
use crate::ui::context::{Context, ViewKind};
use crate::ui::text::MessageLog;
use crate::ui::widgets::Clock;
use crate::ui::widgets::testing::{self, luminance, pixels_in};
use crate::world::{Grid, Pos};

const WINDOW: IVec2 = ivec2(640, 480);

fn picture<G>(run_view: &mut RunView<G>, context: &Context, after: Duration) -> (Frame, Camera) {
    let mut camera = None;
    let (frame, _) = testing::paint(context, after, |painter| {
        camera = Some(run_view.draw_map(painter, &Pointing::default(), false));
    });
    (frame, camera.unwrap())
}

fn settled(seen: Observation, context: &Context) -> (Frame, Camera) {
    picture(&mut RunView::without_game(seen, MessageLog::default()), context, Clock::SETTLED)
}

fn mean_luminance((frame, camera): &(Frame, Camera), pos: Pos) -> f32 {
    let rect = camera.cell_rect(pos);
    pixels_in(frame, rect).map(luminance).sum::<f32>() / rect.size().element_product() as f32
}

/// 0 for a cell that is only remembered, and then dark, dim and lit.
fn rank(cell: &KnownCell) -> usize {
    if cell.in_sight { cell.light as usize + 1 } else { 0 }
}

/// What gives light of its own is left out: it looks the same in any.
#[test]
fn every_terrain_is_brighter_lit_than_dim_than_dark_than_remembered() {
    let (mut context, mut seen) =
        (testing::context(WINDOW), scene(&["@"], &[]).lit(Lantern::Shuttered).observe());
    let (floor, place) = (CONTENT.rules.terrain.floor, ivec2(5, 2));
    seen.player.pos = ivec2(1, 2);
    for &view in ViewKind::value_variants() {
        context.edit_settings(|settings| settings.view = view);
        for (terrain, row) in CONTENT.rows::<Terrain>().filter(|(_, row)| row.glow.is_none()) {
            let levels =
                [None, Some(LightLevel::Dark), Some(LightLevel::Dim), Some(LightLevel::Lit)];
            let looks = levels.map(|level| {
                let (in_sight, light) = (level.is_some(), level.unwrap_or_default());
                let cell =
                    KnownCell { terrain: Some(floor), in_sight, light, ..KnownCell::default() };
                seen.cells = Grid::new(ivec2(8, 5), cell);
                seen.cells[place].terrain = Some(terrain);
                mean_luminance(&settled(seen.clone(), &context), place)
            });
            assert!(looks.is_sorted_by(|a, b| a * 1.1 < *b), "{view:?}, {}: {looks:?}", row.id);
        }
    }
}

/// Calls `check` with every so many moments of a few runs by a bot, and counts them.
fn in_real_play(every: u32, mut check: impl FnMut(&Game)) -> usize {
    let mut count = 0;
    for seed in [1, 2] {
        let mut actions = 0_u32;
        bot::play(&CONTENT, PlayStyle::Adaptive, seed, |_, game| {
            actions += 1;
            if actions.is_multiple_of(every) {
                check(game);
                count += 1;
            }
        });
    }
    count
}

/// The shadow of a figure is narrower than a cell, and may darken its middle.
fn is_behind_a_body(field: &LightField, at: Vec2) -> bool {
    field.lights.iter().filter(|light| light.at.distance(at) < light.radius).any(|light| {
        let (way, far) = (at - light.at).normalize_and_length();
        field
            .bodies
            .iter()
            .map(|body| body.at - light.at)
            .any(|body| (0.3..far + 0.3).contains(&way.dot(body)) && way.perp_dot(body).abs() < 0.6)
    })
}

/// Here real shadows, and sources of every colour, disagree with the rules about many cells.
#[test]
fn in_real_play_the_middle_of_any_cell_is_brighter_than_that_of_any_at_a_lower_level() {
    let (mut ranges, mut shown) = ([(f32::MAX, 0.0_f32); 4], Scene::default());
    in_real_play(23, |game| {
        let seen = game.observe();
        shown.show(&seen, Rect::sized(seen.cells.size()), &NoAnimation);
        shown.light(&seen, &NoAnimation, |_| None);
        let is_ground = |&pos: &Pos| seen.terrain(pos).is_some_and(|it| !it.opaque);
        for pos in seen.cells.positions().filter(is_ground) {
            let middle = Rect::new(7, 7, 2, 2)
                .points()
                .map(|at| pos.as_vec2() + (at.as_vec2() + 0.5) / 16.0);
            let light =
                middle.map(|at| brightness(shown.light.light_at(at)).sqrt()).sum::<f32>() / 4.0;
            let (least, most) = &mut ranges[rank(&seen.cells[pos])];
            *most = most.max(light);
            if !is_behind_a_body(&shown.light, pos.as_vec2() + 0.5) {
                *least = least.min(light);
            }
        }
    });
    assert!(ranges.iter().all(|(least, most)| least < most), "every level is met: {ranges:?}");
    assert!(ranges.is_sorted_by(|lower, higher| lower.1 < higher.0), "{ranges:?}");
}

#[test]
fn in_real_play_nothing_that_the_player_cannot_know_changes_a_pixel() {
    let context = testing::context(WINDOW);
    let checked = in_real_play(97, |game| {
        let mut other = game.clone();
        other.scramble_floor();
        let [ours, theirs] = [game, &other].map(|game| {
            picture(
                &mut RunView::new(game.clone(), MessageLog::default()),
                &context,
                Clock::SETTLED,
            )
            .0
        });
        assert!(ours.pixels() == theirs.pixels(), "turn {}", game.turn());
    });
    assert!(checked > 10);
}

#[test]
fn a_torch_shows_round_a_corner_and_not_through_a_wall() {
    let context = testing::context(WINDOW);
    let look = |rows: &[&str]| {
        let seen = scene(rows, &["goblin-guard"]).lit(Lantern::Shuttered).observe();
        assert!(seen.monsters.is_empty());
        settled(seen, &context).0.pixels().to_vec()
    };
    let nobody = look(&["@....", "####.", "####."]);
    assert!(look(&["@....", "####.", "####1"]) != nobody);
    assert!(look(&["@....", "####.", "#1##."]) == nobody);
}

/// The luminance of `pos` after `action`, at each of some milliseconds.
fn during<const N: usize>(game: Game, action: Action, pos: Pos, times: [u64; N]) -> [f32; N] {
    let (context, mut run_view) =
        (testing::context(WINDOW * 2), RunView::new(game, MessageLog::default()));
    run_view.begin(&context);
    run_view.apply(action, &context).unwrap();
    times
        .map(|ms| mean_luminance(&picture(&mut run_view, &context, Duration::from_millis(ms)), pos))
}

#[test]
fn a_thrown_lantern_lights_its_flight() {
    let game = scene(&["@.......", "........"], &[]).mapped();
    let [passing, after] =
        during(game, Action::ThrowLantern(ivec2(6, 0)), ivec2(2, 1), [100, 2000]);
    assert!(passing > 3.0 * after, "{passing} and {after}");
}

#[test]
fn what_is_thrown_lies_where_it_lands_only_when_it_gets_there() {
    for id in ["throwing-knife", "fire-flask"] {
        let (game, target) = (scene(&["@......."], &[]).with(id, 1), ivec2(4, 0));
        let [before] = during(game.clone(), Action::Wait, target, [2000]);
        let [flying, landed] = during(game, Action::Throw(0, target), target, [0, 2000]);
        assert!(
            (flying / before - 1.0).abs() < 0.1 && landed > 1.3 * before,
            "{id}: {before}, {flying}, {landed}"
        );
    }
}
