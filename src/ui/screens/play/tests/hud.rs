//! The interface over the map keeps out of the way, measured on rendered frames.

use glam::{IVec2, ivec2};

use super::Fixture;
use crate::game::Game;
use crate::game::tests::{CONTENT, hunted, scene};
use crate::gfx::Rect;
use crate::ui::input::{Hotspot, Hotspots, Intent};
use crate::ui::widgets::testing::{self, pixels_in};
use crate::world::Pos;

/// Whether something as narrow as a pointer, and so not a card, stands for the enemy at `pos`.
fn has_pointer(hotspots: &Hotspots, pos: Pos, window: IVec2, icon: i32) -> bool {
    let stands_for_it = |at| hotspots.at(at) == Some(Hotspot::Button(Intent::Click(pos)));
    Rect::sized(window / icon + 1).points().map(|at| at * icon).any(|at| {
        let aside = ivec2(icon * 3 / 2, 0);
        stands_for_it(at) && !stands_for_it(at - aside) && !stands_for_it(at + aside)
    })
}

/// Checks that the player shows, and that each enemy shows or is pointed at. Returns how many of
/// them are pointed at.
fn check(fixture: &mut Fixture) -> usize {
    let Fixture { play, context, .. } = fixture;
    let (pointing, mut camera) = (play.pointing(), None);
    let (bare, _) = testing::paint_with_hotspots(context, |painter| {
        camera = Some(play.run_view.draw_map(painter, &pointing, false));
    });
    let (full, hotspots) = testing::paint_with_hotspots(context, |it| play.draw(it, None));
    let (camera, seen, theme) = (camera.unwrap(), play.seen(), &context.theme);
    let shows = |pos| {
        let body = camera.cell_rect(pos).inset(camera.cell_size().x / 8);
        Rect::sized(theme.size).intersect(body) == body
            && pixels_in(&bare, body).eq(pixels_in(&full, body))
    };
    let moment = format!("{}, seed {}, turn {}", theme.size, seen.seed, seen.turn);
    assert!(shows(seen.player.pos), "the player is hidden: {moment}");
    let hidden: Vec<Pos> = seen.enemies().map(|it| it.pos).filter(|&pos| !shows(pos)).collect();
    for &pos in &hidden {
        assert!(has_pointer(&hotspots, pos, theme.size, theme.icon()), "{pos} is hidden: {moment}");
    }
    hidden.len()
}

#[test]
fn in_real_play_nothing_hides_the_player_or_an_enemy_that_has_no_pointer() {
    let windows = [(800, 600, 100, 100), (800, 600, 200, 100), (1280, 900, 100, 160)];
    let mut pointed_at = 0;
    for ((width, height, zoom, text_size), seed) in windows.into_iter().cycle().zip(0..6) {
        let mut fixture = Fixture::of(Game::new(&CONTENT, seed));
        fixture.context.edit_settings(|it| (it.zoom, it.text_size) = (zoom, text_size));
        fixture.context.resize(ivec2(width, height), 1.0);
        for _ in 0..80 {
            let (turn, fighting) = (fixture.seen().turn, fixture.seen().enemies().next().is_some());
            for key in [if fighting { "tab" } else { "x" }, ">", "."] {
                if fixture.seen().turn == turn {
                    fixture.press(key);
                }
                if fixture.play.is_asking() {
                    fixture.press("enter");
                }
            }
            if !fixture.play.is_living() {
                break;
            }
            pointed_at += check(&mut fixture);
        }
    }
    assert!(pointed_at > 10, "only {pointed_at} enemies were ever out of view");
}

#[test]
fn a_crowd_is_not_hidden_by_its_own_cards_or_by_a_description() {
    let rows =
        ["1.1.1.1.1.1.1", ".............", "1.....@.....1", ".............", "1.1.1.1.1.1.1"];
    let mut fixture = Fixture::of(hunted(&rows, &["goblin"]));
    for key in [".", "v", "tab", "esc", "3"] {
        fixture.press(key);
        check(&mut fixture);
    }
}

#[test]
fn a_message_goes_after_five_commands() {
    let mut fixture = Fixture::of(scene(&["@."], &[]));
    let mut shows_after = |keys| {
        fixture.press(keys);
        let written = testing::lay_out(&fixture.context, |it| fixture.play.draw(it, None));
        written.iter().any(|block| block.text == "No enemy is in sight.")
    };
    assert_eq!(["tab", ". . . .", "."].map(&mut shows_after), [true, true, false]);
}
