//! The promises of fair play that concern keys, clicks and pixels, and the prompts.

use std::time::Duration;

use glam::ivec2;

use super::Play;
use crate::game::Game;
use crate::game::tests::{hunted, scene};
use crate::sound::Sound;
use crate::ui::intent::Intent;
use crate::ui::keymap::Command;
use crate::ui::messages::Log;
use crate::ui::{Clock, Input, Shell, ViewKind, audit, palette};
use crate::world::Direction::{East, West};

struct Table {
    play: Play,
    shell: Shell,
}

impl Table {
    fn of(game: Game) -> Self {
        Self { play: Play::of(game, Log::default()), shell: audit::shell(ivec2(800, 600)) }
    }

    fn after(&mut self, millis: u64, intent: Intent) {
        self.shell.now += Duration::from_millis(millis);
        self.play.handle(intent, &mut self.shell);
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ').map(|key| Input::Key(key.parse().unwrap())) {
            self.after(1000, Intent::of(key, None, self.shell.keys()).unwrap());
        }
    }

    fn click(&mut self, x: i32, y: i32) {
        self.after(1000, Intent::Click(ivec2(x, y)));
    }

    fn pixels(&mut self, after: Duration) -> Vec<u32> {
        audit::paint(&self.shell, after, |painter| self.play.draw(painter)).0.pixels().to_vec()
    }

    fn x(&self) -> i32 {
        self.play.seen().player.pos.x
    }

    fn said(&self) -> String {
        self.play.stage.log.latest(1).map(ToString::to_string).collect()
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        let text = self.play.text(self.shell.keys());
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_held_key_stops_when_a_threat_appears() {
    let mut table = Table::of(scene(&["@.........1"], &["goblin"]));
    (0..9).for_each(|_| table.after(1000, Intent::Again(Command::Move(East))));
    assert_eq!(table.x(), 5);
    table.after(1000, Intent::Do(Command::Move(West)));
    table.after(30, Intent::Again(Command::Move(West)));
    assert_eq!(table.x(), 3);
}

#[test]
fn keys_and_clicks_made_ahead_stop_when_a_threat_appears() {
    for ahead in [|_| Intent::Do(Command::Move(East)), |x| Intent::Click(ivec2(x + 1, 0))] {
        let mut table = Table::of(scene(&["@.........1"], &["goblin"]));
        (0..9).for_each(|_| table.after(50, ahead(table.x())));
        assert_eq!(table.x(), 5);
    }
}

#[test]
fn held_keys_and_keys_typed_ahead_stop_at_the_first_wound() {
    for (pause, intent) in [(1000, Intent::Again(Command::Wait)), (5, Intent::Do(Command::Wait))] {
        let mut table = Table::of(hunted(&["@1"], &["kobold"]));
        (0..50).for_each(|_| table.after(pause, intent));
        assert!((26..30).contains(&table.play.seen().player.health));
    }
}

#[test]
fn a_held_key_does_nothing_while_health_is_low() {
    let mut table = Table::of(scene(&["@......"], &[]).with_health(5));
    table.press("right");
    (0..5).for_each(|_| table.after(1000, Intent::Again(Command::Move(East))));
    assert_eq!(table.x(), 1);
}

#[test]
fn a_held_key_stops_for_a_monster_that_comes_back_into_sight() {
    let mut table = Table::of(scene(&["..@....1"], &["listener"]));
    table.press("left left");
    assert!(table.play.seen().monsters.is_empty());
    (0..5).for_each(|_| table.after(30, Intent::Again(Command::Move(East))));
    assert_eq!(table.x(), 2);
}

#[test]
fn a_held_key_lights_no_brazier() {
    let mut table = Table::of(scene(&["@.b"], &[]));
    (0..5).for_each(|_| table.after(30, Intent::Again(Command::Move(East))));
    assert_eq!(table.play.seen().turn, 1);
}

#[test]
fn a_key_or_a_click_that_was_on_its_way_chooses_no_gift() {
    for slip in [Intent::Do(Command::Confirm), Intent::Choose(0)] {
        let mut table = Table::of(scene(&["@_"], &[]));
        table.press("right");
        table.after(100, slip);
        assert!(table.play.seen().gifts.is_empty());
        table.after(1000, slip);
        assert_eq!(table.play.seen().gifts.len(), 1);
    }
}

#[test]
fn leaving_a_known_gift_behind_has_to_be_asked_for_twice() {
    let mut table = Table::of(scene(&["_.@>"], &[]));
    table.press("> >");
    assert!(table.play.seen().depth == 1 && table.said().contains("free gift"));
    table.press(">");
    assert_eq!(table.play.seen().depth, 2);
}

#[test]
fn the_flame_is_lifted_only_by_a_step_that_is_asked_for_twice() {
    let mut table = Table::of(scene(&["@..."], &[]).with_lying("first-flame", ivec2(3, 0)));
    table.press("> > right");
    assert!(table.x() == 2 && !table.play.seen().flame);
    table.press("right");
    assert!(table.play.seen().flame);
}

#[test]
fn a_way_round_a_sleeper_is_kept_to_once_the_sleeper_is_out_of_sight() {
    let rows = ["@1>", ".#.", ".#.", ".#.", "..."];
    let mut table = Table::of(scene(&rows, &["rust-crab"]).mapped());
    table.press("1 >");
    assert_eq!((table.x(), table.play.seen().turn), (2, 10));
}

#[test]
fn the_danger_cross_shows_on_the_players_own_cell() {
    for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
        let mut table = Table::of(hunted(&["@1"], &["ogre"]));
        table.shell.change(|settings| settings.view = view);
        table.press(".");
        let (stage, mut cell) = (&mut table.play.stage, None);
        let (frame, _) = audit::paint(&table.shell, Clock::SETTLED, |painter| {
            let camera = stage.draw_map(painter, &Default::default(), false);
            cell = Some(camera.cell_rect(ivec2(0, 0)));
        });
        let middle = cell.unwrap().inset(cell.unwrap().w / 4);
        let red = audit::pixels_in(&frame, middle).filter(|&it| it == palette::DANGER.to_hex());
        assert!(red.count() as i32 >= middle.w * 3 / 2, "{view:?}");
    }
}

#[test]
fn a_step_into_known_harm_has_to_be_asked_for_twice_and_not_by_a_held_key() {
    let mut table = Table::of(scene(&["@.^."], &[]));
    (0..5).for_each(|_| table.after(1000, Intent::Again(Command::Move(East))));
    assert!(table.x() == 1 && table.said().contains("harmful"));
    table.press("right");
    assert_eq!(table.x(), 2);
}

#[test]
fn exploring_says_why_it_stops_and_why_it_will_not_start() {
    let mut table = Table::of(scene(&["@.........1"], &["goblin"]));
    table.press("x");
    assert_eq!((table.x(), table.said().as_str()), (5, "You see a goblin."));
    let mut table = Table::of(hunted(&["@..1......."], &["goblin"]));
    table.press("x x");
    assert_eq!(
        (table.x(), table.said().as_str()),
        (0, "Not with the goblin so near. Fight it, or step away. (x2)")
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
    let mut tables = [game, other].map(Table::of);
    for keys in ["v", "esc i"] {
        tables.iter_mut().for_each(|table| table.press(keys));
        for view in [ViewKind::Glyph, ViewKind::Tile, ViewKind::Block] {
            let [first, second] = tables.each_mut().map(|table| {
                table.shell.change(|settings| settings.view = view);
                table.pixels(Clock::SETTLED)
            });
            assert!(first == second);
        }
    }
}

#[test]
fn the_pack_aims_throws_and_drops_by_keyboard() {
    let mut table =
        Table::of(scene(&["@...1"], &["ogre"]).with("fire-flask", 1).with("potion-of-venom", 2));
    table.press("i down t enter");
    assert_eq!(table.play.seen().monsters[0].statuses.len(), 1);
    table.press("i enter esc i down p");
    assert_eq!((table.play.seen().turn, table.play.seen().pack.len()), (2, 1));
    table.press("i enter enter");
    assert!(
        table.play.seen().pack.is_empty()
            && table.play.seen().cells.values().iter().any(|cell| cell.fire)
    );
}

#[test]
fn a_shrine_asks_when_it_is_stepped_on_and_exploring_goes_to_it_once() {
    let mut table = Table::of(scene(&["@.._"], &[]));
    table.press("x");
    let last = table.play.seen().offer.as_ref().unwrap().gifts[2];
    table.press("esc g up enter left right");
    assert_eq!((&table.play.seen().gifts[..], table.play.is_asking()), (&[last][..], false));
}

#[test]
fn looking_gives_the_odds_both_ways() {
    let mut table = Table::of(hunted(&["@.1"], &["goblin"]).with_health(11));
    table.press("v");
    table.shows("It hits you 85% of the time, for 2-5, and could kill you in 3 turns. You hit it 85% of the time, for 2-5.");
}

#[test]
fn looking_at_an_item_compares_it_with_what_is_held() {
    let mut table = Table::of(scene(&["@."], &[]).with("hammer", 1));
    table.press("i p");
    table.after(1000, Intent::Point(Some(ivec2(0, 0))));
    table.shows(
        "In place of your pick: +3 damage, +2 to maximum damage, -10% to hit, a hit knocks back.",
    );
}

#[test]
fn aiming_warns_of_a_blast_that_would_catch_the_player() {
    let mut table = Table::of(scene(&["@1.."], &["ogre"]).with("fire-flask", 1));
    table.press("i enter");
    table.shows("You would be caught");
    table.press("enter");
    assert_eq!(table.play.seen().turn, 0);
    table.press("enter");
    assert_eq!(table.play.seen().turn, 1);
}

#[test]
fn a_monster_that_shows_itself_in_the_dark_can_be_looked_at() {
    let mut table = Table::of(hunted(&["@.....W1"], &["goblin-archer"]));
    table.press(". v");
    table.shows("Goblin archer: hunting");
}

#[test]
fn travelling_to_a_brazier_ends_beside_it_and_a_click_lights_it() {
    let mut table = Table::of(scene(&["@...b"], &[]));
    table.press("v tab enter");
    assert_eq!((table.x(), table.said().as_str()), (3, "You have arrived."));
    table.click(4, 0);
    table.shows("You light the brazier");
}

#[test]
fn a_click_travels_in_peace_and_is_one_step_or_one_blow_in_danger() {
    let mut table = Table::of(scene(&["@..............."], &[]));
    table.click(4, 0);
    assert_eq!(table.x(), 4);
    let mut table = Table::of(hunted(&["....@...1"], &["ogre"]));
    table.click(0, 0);
    assert_eq!((table.x(), table.play.seen().turn), (3, 1));
    let mut table = Table::of(scene(&["@.1"], &["ogre"]));
    (0..2).for_each(|_| table.click(2, 0));
    assert!(
        table.x() == 1
            && table.play.seen().monsters[0].health < table.play.seen().monsters[0].full_health
    );
}

#[test]
fn the_situation_is_told_in_sentences() {
    let table = Table::of(scene(&["@..>", "#.1."], &["goblin"]));
    table.shows("You can be noticed where you stand.\nA goblin is 1 south and 2 east, asleep, with health 9/9.\nYou have found the stairs 3 east.\nYou can step east.");
}

#[test]
fn a_hint_is_given_once() {
    let mut table = Table::of(scene(&["@...1"], &["listener"]));
    table.press(".");
    table.shows("Hint: It has not noticed you");
    table.press("1 2");
    assert!(!table.play.text(table.shell.keys()).contains("Hint: It has not noticed you"));
    assert!(table.shell.settings().hints_seen.contains(&"sneak".into()));
}

#[test]
fn a_blow_is_heard_and_shown_and_the_next_key_finishes_it() {
    let [mut hasty, mut patient] = [(); 2].map(|()| Table::of(scene(&["@1"], &["ogre"])));
    hasty.press("right");
    assert!(hasty.shell.sounds.contains(&Sound::Hit));
    assert!(hasty.pixels(Duration::from_millis(600)) != hasty.pixels(Duration::from_millis(1990)));
    hasty.after(10, Intent::Do(Command::SwitchLantern));
    patient.press("right");
    patient.after(3000, Intent::Do(Command::SwitchLantern));
    patient.shell.now = hasty.shell.now + Duration::from_secs(24);
    assert!(hasty.pixels(Clock::SETTLED) == patient.pixels(Clock::SETTLED));
}

#[test]
fn stairs_that_are_seen_across_the_dark_are_walked_to() {
    let mut table = Table::of(scene(&["@..........>"], &[]));
    assert!(table.play.seen().cells[ivec2(8, 0)].terrain.is_none());
    table.press(">");
    assert_eq!((table.x(), table.said().as_str()), (11, "You have arrived. Press > to go on."));
}

#[test]
fn a_shrine_that_is_declined_does_not_trap_exploring() {
    let mut table = Table::of(scene(&["@_.............."], &[]));
    table.press("x esc x");
    assert!(table.x() > 8 && !table.play.is_asking());
}

#[test]
fn a_blow_with_reach_is_not_taken_for_a_step() {
    let mut table = Table::of(scene(&["@^1", "b..", "1.."], &["ogre"]).with("spear", 1));
    table.press("i enter right");
    table.shows("You hit the ogre");
    table.click(0, 2);
    assert!(!table.play.text(table.shell.keys()).contains("You light the brazier"));
}

#[test]
fn a_lantern_key_does_not_let_typed_steps_through_an_alarm() {
    let mut table = Table::of(scene(&["@.........1"], &["goblin"]));
    (0..5).for_each(|_| table.press("right"));
    [Command::SwitchLantern, Command::Move(East)]
        .into_iter()
        .for_each(|command| table.after(20, Intent::Do(command)));
    assert_eq!(table.x(), 5);
}
