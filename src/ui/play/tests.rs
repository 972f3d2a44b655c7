//! The promises of fair play that concern keys and pixels, and the prompts.

use std::time::Duration;

use super::Play;
use crate::game::tests::{hunted, scene};
use crate::gfx::{DrawList, Frame, Renderer, Typeface, ivec2};
use crate::ui::keymap::Command;
use crate::ui::view::Kit;
use crate::ui::{Art, Clock, Theme, ViewKind};
use crate::world::Direction::{East, West};

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn press(play: &mut Play, keys: &str) {
    for (key, second) in keys.split(' ').map(|key| key.parse().unwrap()).zip(10..) {
        let now = Duration::from_secs(second);
        if play.is_asking() {
            play.answer(key, now)
        } else {
            play.obey(Command::of(key).unwrap(), false, now)
        }
    }
}

fn pixels(play: &mut Play, view: ViewKind) -> Vec<u32> {
    let theme = Theme::new(
        Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap(),
        ivec2(800, 600),
        1.0,
    );
    let (mut frame, mut list) = (Frame::new(theme.size), DrawList::new(theme.size));
    play.draw(
        &mut list,
        view.view(),
        Kit { theme: &theme, art: &Art::built_in(), clock: &Clock::new(ms(0), ms(0)) },
    );
    play.dialog()
        .inspect(|dialog| dialog.draw(&mut list, &theme, crate::gfx::Rect::new(0, 0, 600, 240)));
    Renderer::new().render(&list, frame.target());
    frame.pixels().to_vec()
}

#[test]
fn a_held_key_stops_when_a_threat_appears() {
    let mut play = Play::of(scene(&["@.........1"], &["goblin"]));
    (0..9).for_each(|step| play.obey(Command::Move(East), step > 0, ms(1000 * step)));
    assert_eq!(play.seen.player.pos.x, 5);
    play.obey(Command::Move(West), false, ms(10_000));
    play.obey(Command::Move(West), true, ms(10_030));
    assert_eq!(play.seen.player.pos.x, 3);
}

#[test]
fn keys_typed_ahead_stop_when_a_threat_appears() {
    let mut play = Play::of(scene(&["@.........1"], &["goblin"]));
    (0..9).for_each(|step| play.obey(Command::Move(East), false, ms(50 * step)));
    assert_eq!(play.seen.player.pos.x, 5);
}

#[test]
fn a_held_key_stops_when_health_falls_low() {
    let mut play = Play::of(hunted(&["@1"], &["kobold"]).with_health(16));
    (0..99).for_each(|step| play.obey(Command::Wait, true, ms(1000 * step)));
    assert!((6..=10).contains(&play.seen.player.health));
}

#[test]
fn exploring_says_why_it_stops_and_why_it_will_not_start() {
    let mut play = Play::of(scene(&["@.........1"], &["goblin"]));
    press(&mut play, "x");
    assert_eq!(
        (play.seen.player.pos.x, play.log.latest(1).collect::<String>().as_str()),
        (5, "You see a goblin.")
    );
    let mut play = Play::of(hunted(&["@..1......."], &["goblin"]));
    press(&mut play, "x");
    assert_eq!(
        (play.seen.turn, play.log.latest(1).collect::<String>().as_str()),
        (0, "You stop because of the goblin.")
    );
}

#[test]
fn hidden_state_changes_neither_the_observation_nor_a_pixel() {
    let game =
        scene(&["@...^..2.1", "..1.S....."], &["jackal", "cave-spider"]).with("potion-of-haste", 1);
    let mut other = game.clone();
    other.scramble_secrets();
    assert_ne!(format!("{game:?}"), format!("{other:?}"));
    assert_eq!(game.observe(), other.observe());
    let [mut first, mut second] = [game, other].map(Play::of);
    for keys in ["v", "esc i"] {
        press(&mut first, keys);
        press(&mut second, keys);
        for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
            assert!(pixels(&mut first, view) == pixels(&mut second, view));
        }
    }
}

#[test]
fn the_pack_aims_throws_and_drops_by_keyboard() {
    let mut play =
        Play::of(scene(&["@...1"], &["ogre"]).with("fire-flask", 1).with("potion-of-venom", 2));
    press(&mut play, "i down t enter");
    assert_eq!(play.seen.monsters[0].statuses.len(), 1);
    press(&mut play, "i enter esc i down p");
    assert_eq!((play.seen.turn, play.seen.pack.len()), (2, 1));
    press(&mut play, "i enter enter");
    assert!(play.seen.pack.is_empty() && play.seen.cells.values().iter().any(|cell| cell.fire));
}

#[test]
fn a_shrine_asks_when_it_is_stepped_on() {
    let mut play = Play::of(scene(&["@_"], &[]));
    press(&mut play, "right");
    let last = play.seen.offer.as_ref().unwrap().gifts[2];
    press(&mut play, "esc g up enter");
    assert_eq!((&play.seen.gifts[..], play.is_asking()), (&[last][..], false));
}

#[test]
fn looking_gives_the_odds_both_ways() {
    let mut play = Play::of(hunted(&["@.1"], &["goblin"]));
    press(&mut play, "v");
    assert!(
        play.text()
            .contains("You hit it 85% of the time, for 2-5. It hits you 85% of the time, for 2-5.")
    );
}

#[test]
fn exploring_goes_to_a_shrine_once() {
    let mut play = Play::of(scene(&["@.._"], &[]));
    press(&mut play, "x enter left right");
    assert_eq!((play.seen.gifts.len(), play.is_asking()), (1, false));
}

#[test]
fn aiming_warns_of_a_blast_that_would_catch_the_player() {
    let mut play = Play::of(scene(&["@1.."], &["ogre"]).with("fire-flask", 1));
    press(&mut play, "i enter");
    assert!(play.text().contains("You would be caught"));
}

#[test]
fn a_monster_that_shows_itself_in_the_dark_can_be_looked_at() {
    let mut play = Play::of(hunted(&["@.....W1"], &["goblin-archer"]));
    press(&mut play, ". v");
    assert!(play.text().contains("Goblin archer: hunting"));
}

#[test]
fn travelling_to_a_brazier_ends_beside_it() {
    let mut play = Play::of(scene(&["@...b"], &[]));
    press(&mut play, "v tab enter");
    assert_eq!(
        (play.seen.player.pos.x, play.log.latest(1).collect::<String>().as_str()),
        (3, "You have arrived.")
    );
}
