//! The promises of fair play that concern keys, clicks and pixels.

use glam::ivec2;

use super::Fixture;
use crate::content::Status;
use crate::game::tests::{hunted, scene};
use crate::ui::context::ViewKind;
use crate::ui::input::{Command, Intent};
use crate::ui::widgets::{Clock, palette, testing};
use crate::world::Direction::{East, West};

#[test]
fn a_held_key_stops_when_a_threat_appears() {
    let mut fixture = Fixture::of(scene(&["@.........1"], &["goblin"]));
    (0..9).for_each(|_| fixture.after(1000, Intent::Again(Command::Move(East))));
    assert_eq!(fixture.x(), 5);
    fixture.after(1000, Intent::Do(Command::Move(West)));
    fixture.after(30, Intent::Again(Command::Move(West)));
    assert_eq!(fixture.x(), 3);
}

#[test]
fn keys_and_clicks_made_ahead_stop_when_a_threat_appears() {
    for ahead in [|_| Intent::Do(Command::Move(East)), |x| Intent::Click(ivec2(x + 1, 0))] {
        let mut fixture = Fixture::of(scene(&["@.........1"], &["goblin"]));
        (0..9).for_each(|_| fixture.after(50, ahead(fixture.x())));
        assert_eq!(fixture.x(), 5);
    }
}

#[test]
fn held_keys_and_keys_typed_ahead_stop_at_the_first_wound() {
    for (pause, intent) in [(1000, Intent::Again(Command::Wait)), (5, Intent::Do(Command::Wait))] {
        let mut fixture = Fixture::of(hunted(&["@1"], &["kobold"]));
        (0..50).for_each(|_| fixture.after(pause, intent));
        assert!((26..30).contains(&fixture.seen().player.health));
    }
}

#[test]
fn a_held_key_does_nothing_while_health_is_low() {
    let mut fixture = Fixture::of(scene(&["@......"], &[]).with_health(5));
    fixture.press("right");
    (0..5).for_each(|_| fixture.after(1000, Intent::Again(Command::Move(East))));
    assert_eq!(fixture.x(), 1);
}

#[test]
fn a_held_key_stops_for_a_monster_that_comes_back_into_sight() {
    let mut fixture = Fixture::of(scene(&["..@....1"], &["listener"]));
    fixture.press("left left");
    assert!(fixture.seen().monsters.is_empty());
    (0..5).for_each(|_| fixture.after(30, Intent::Again(Command::Move(East))));
    assert_eq!(fixture.x(), 2);
}

#[test]
fn a_held_key_never_works_on_a_cell() {
    for row in ["@.b", "@.T", "@./", "@.X"] {
        let mut fixture = Fixture::of(scene(&[row], &[]));
        (0..5).for_each(|_| fixture.after(1000, Intent::Again(Command::Move(East))));
        fixture.press("C");
        fixture.after(1000, Intent::Again(Command::Move(East)));
        assert_eq!(fixture.seen().turn, 1, "{row}");
    }
}

#[test]
fn a_key_or_a_click_that_was_on_its_way_chooses_no_gift() {
    for slip in [Intent::Do(Command::Confirm), Intent::Choose(0)] {
        let mut fixture = Fixture::of(scene(&["@_"], &[]));
        fixture.press("right");
        fixture.after(100, slip);
        assert!(fixture.seen().gifts.is_empty());
        fixture.after(1000, slip);
        assert_eq!(fixture.seen().gifts.len(), 1);
    }
}

#[test]
fn leaving_a_known_gift_behind_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["_.@>"], &[]));
    fixture.press("> >");
    assert!(fixture.seen().depth == 1 && fixture.said().contains("free gift"));
    fixture.press(">");
    assert_eq!(fixture.seen().depth, 2);
}

#[test]
fn the_flame_is_lifted_only_by_a_step_that_is_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@..."], &[]).with_lying("first-flame", ivec2(3, 0)));
    fixture.press("> > right");
    assert!(fixture.x() == 2 && !fixture.seen().flame);
    fixture.press("right");
    assert!(fixture.seen().flame);
}

#[test]
fn the_danger_cross_shows_on_the_players_own_cell() {
    for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
        let mut fixture = Fixture::of(hunted(&["@1"], &["ogre"]));
        fixture.context.edit_settings(|settings| settings.view = view);
        fixture.press(".");
        let (run_view, mut cell) = (&mut fixture.play.run_view, None);
        let (frame, _) = testing::paint(&fixture.context, Clock::SETTLED, |painter| {
            let camera = run_view.draw_map(painter, &Default::default(), false);
            cell = Some(camera.cell_rect(ivec2(0, 0)));
        });
        let middle = cell.unwrap().inset(cell.unwrap().w / 4);
        let red = testing::pixels_in(&frame, middle).filter(|&it| it == palette::DANGER.to_hex());
        assert!(red.count() as i32 >= middle.w * 3 / 2, "{view:?}");
    }
}

#[test]
fn a_step_into_known_harm_has_to_be_asked_for_twice_and_not_by_a_held_key() {
    let mut fixture = Fixture::of(scene(&["@.^."], &[]));
    (0..5).for_each(|_| fixture.after(1000, Intent::Again(Command::Move(East))));
    assert!(fixture.x() == 1 && fixture.said().contains("harmful"));
    fixture.press("right");
    assert_eq!(fixture.x(), 2);
}

#[test]
fn hidden_state_changes_neither_the_observation_nor_a_pixel() {
    let game =
        scene(&["@...^..2.1", "..1.S....."], &["jackal", "cave-spider"]).with("potion-of-haste", 1);
    let mut other = game.clone();
    other.scramble_secrets();
    assert_ne!(format!("{game:?}"), format!("{other:?}"));
    assert_eq!(game.observe(), other.observe());
    let mut fixtures = [game, other].map(Fixture::of);
    for keys in ["v", "esc i", "esc 3", "4", "6 right", "esc"] {
        fixtures.iter_mut().for_each(|fixture| fixture.press(keys));
        for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
            let [first, second] = fixtures.each_mut().map(|fixture| {
                fixture.context.edit_settings(|settings| settings.view = view);
                fixture.pixels(Clock::SETTLED)
            });
            assert!(first == second);
        }
    }
}

#[test]
fn a_lantern_key_does_not_let_typed_steps_through_an_alarm() {
    let mut fixture = Fixture::of(scene(&["@.........1"], &["goblin"]));
    (0..5).for_each(|_| fixture.press("right"));
    [Command::SwitchLantern, Command::Move(East)]
        .into_iter()
        .for_each(|command| fixture.after(20, Intent::Do(command)));
    assert_eq!(fixture.x(), 5);
}

#[test]
fn a_double_tap_does_not_pass_a_warning() {
    let mut fixture = Fixture::of(scene(&["@>._"], &[]));
    fixture.press("right");
    [1000, 100].into_iter().for_each(|pause| fixture.after(pause, Intent::Do(Command::Stairs)));
    assert_eq!(fixture.seen().depth, 1);
    fixture.press(">");
    assert_eq!(fixture.seen().depth, 2);
}

#[test]
fn a_potion_that_is_known_to_harm_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@."], &[]).with("potion-of-venom", 2));
    fixture.press("i enter");
    assert_eq!(fixture.seen().turn, 1);
    fixture.press("i enter");
    fixture.shows("That would harm you");
    assert_eq!(fixture.seen().turn, 1);
    fixture.press("enter");
    assert_eq!(fixture.seen().turn, 2);
}

#[test]
fn a_step_onto_fuel_while_burning_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@%"], &[]).with_status(Status::Burning, 3));
    let places = [(); 2].map(|()| {
        fixture.press("right");
        fixture.x()
    });
    assert_eq!(places, [0, 1]);
}

#[test]
fn a_warning_can_be_confirmed_while_looking() {
    let mut fixture = Fixture::of(scene(&["@w."], &[]));
    fixture.press("v right enter");
    assert_eq!(fixture.x(), 0);
    fixture.press("enter");
    assert_eq!(fixture.x(), 1);
}

#[test]
fn a_held_attack_key_stops_at_the_first_wound() {
    let mut fixture = Fixture::of(hunted(&["@1"], &["rust-crab"]));
    (0..20).for_each(|_| fixture.after(1000, Intent::Again(Command::NextTarget)));
    assert_eq!(fixture.text().matches("hits you").count(), 1);
    assert!(fixture.play.is_living());
}
