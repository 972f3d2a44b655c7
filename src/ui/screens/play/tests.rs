//! The promises of fair play that concern keys, clicks and pixels, and the prompts.

use std::time::Duration;

use glam::ivec2;

use super::Play;
use crate::content::Status;
use crate::game::Game;
use crate::game::tests::{hunted, scene};
use crate::sound::Sound;
use crate::ui::context::{Context, ViewKind};
use crate::ui::input::{Command, Intent};
use crate::ui::screens::Request;
use crate::ui::text::MessageLog;
use crate::ui::widgets::{Clock, palette, testing};
use crate::window::Input;
use crate::world::Direction::{East, West};

struct Fixture {
    play: Play,
    context: Context,
    sounds: Vec<Sound>,
}

impl Fixture {
    fn of(game: Game) -> Self {
        Self {
            play: Play::from_game(game, MessageLog::default()),
            context: testing::context(ivec2(800, 600)),
            sounds: Vec::new(),
        }
    }

    fn after(&mut self, millis: u64, intent: Intent) {
        self.context.now += Duration::from_millis(millis);
        for request in self.play.handle(intent, &self.context) {
            match request {
                Request::PlaySound(sound) => self.sounds.push(sound),
                Request::ChangeSettings(new) => self.context.edit_settings(|old| *old = new),
                _ => {}
            }
        }
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ').map(|key| Input::Key(key.parse().unwrap())) {
            self.after(1000, Intent::from_input(key, None, self.context.keys()).unwrap());
        }
    }

    fn click(&mut self, x: i32, y: i32) {
        self.after(1000, Intent::Click(ivec2(x, y)));
    }

    fn pixels(&mut self, after: Duration) -> Vec<u32> {
        testing::paint(&self.context, after, |painter| self.play.draw(painter)).0.pixels().to_vec()
    }

    fn x(&self) -> i32 {
        self.play.seen().player.pos.x
    }

    fn said(&self) -> String {
        self.play.run_view.log.latest(1).map(ToString::to_string).collect()
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        let text = self.play.text(self.context.keys());
        assert!(text.contains(words), "{text}");
    }
}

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
        assert!((26..30).contains(&fixture.play.seen().player.health));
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
    assert!(fixture.play.seen().monsters.is_empty());
    (0..5).for_each(|_| fixture.after(30, Intent::Again(Command::Move(East))));
    assert_eq!(fixture.x(), 2);
}

#[test]
fn a_held_key_lights_no_brazier() {
    let mut fixture = Fixture::of(scene(&["@.b"], &[]));
    (0..5).for_each(|_| fixture.after(30, Intent::Again(Command::Move(East))));
    assert_eq!(fixture.play.seen().turn, 1);
}

#[test]
fn a_key_or_a_click_that_was_on_its_way_chooses_no_gift() {
    for slip in [Intent::Do(Command::Confirm), Intent::Choose(0)] {
        let mut fixture = Fixture::of(scene(&["@_"], &[]));
        fixture.press("right");
        fixture.after(100, slip);
        assert!(fixture.play.seen().gifts.is_empty());
        fixture.after(1000, slip);
        assert_eq!(fixture.play.seen().gifts.len(), 1);
    }
}

#[test]
fn leaving_a_known_gift_behind_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["_.@>"], &[]));
    fixture.press("> >");
    assert!(fixture.play.seen().depth == 1 && fixture.said().contains("free gift"));
    fixture.press(">");
    assert_eq!(fixture.play.seen().depth, 2);
}

#[test]
fn the_flame_is_lifted_only_by_a_step_that_is_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@..."], &[]).with_lying("first-flame", ivec2(3, 0)));
    fixture.press("> > right");
    assert!(fixture.x() == 2 && !fixture.play.seen().flame);
    fixture.press("right");
    assert!(fixture.play.seen().flame);
}

#[test]
fn a_way_round_a_sleeper_is_kept_to_once_the_sleeper_is_out_of_sight() {
    let rows = ["@1>", ".#.", ".#.", ".#.", "..."];
    let mut fixture = Fixture::of(scene(&rows, &["rust-crab"]).mapped());
    fixture.press("1 >");
    assert_eq!((fixture.x(), fixture.play.seen().turn), (2, 10));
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
fn exploring_says_why_it_stops_and_why_it_will_not_start() {
    let mut fixture = Fixture::of(scene(&["@.........1"], &["goblin"]));
    fixture.press("x");
    assert_eq!((fixture.x(), fixture.said().as_str()), (5, "You see a goblin."));
    let mut fixture = Fixture::of(hunted(&["@..1......."], &["goblin"]));
    fixture.press("x x");
    assert_eq!(
        (fixture.x(), fixture.said().as_str()),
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
    let mut fixtures = [game, other].map(Fixture::of);
    for keys in ["v", "esc i"] {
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
fn the_pack_aims_throws_and_drops_by_keyboard() {
    let mut fixture =
        Fixture::of(scene(&["@...1"], &["ogre"]).with("fire-flask", 1).with("potion-of-venom", 2));
    fixture.press("i down t enter");
    assert_eq!(fixture.play.seen().monsters[0].statuses.len(), 1);
    fixture.press("i enter esc i down p");
    assert_eq!((fixture.play.seen().turn, fixture.play.seen().pack.len()), (2, 1));
    fixture.press("i enter enter");
    assert!(
        fixture.play.seen().pack.is_empty()
            && fixture.play.seen().cells.values().iter().any(|cell| cell.fire)
    );
}

#[test]
fn a_shrine_asks_when_it_is_stepped_on_and_exploring_goes_to_it_once() {
    let mut fixture = Fixture::of(scene(&["@.._"], &[]));
    fixture.press("x");
    let last = fixture.play.seen().offer.as_ref().unwrap().gifts[2];
    fixture.press("esc g up enter left right");
    assert_eq!((&fixture.play.seen().gifts[..], fixture.play.is_asking()), (&[last][..], false));
}

#[test]
fn looking_gives_the_odds_both_ways() {
    let mut fixture = Fixture::of(hunted(&["@.1"], &["goblin"]).with_health(11));
    fixture.press("v");
    fixture.shows("It hits you 85% of the time, for 2-5, and could kill you in 3 turns. You hit it 85% of the time, for 2-5.");
}

#[test]
fn looking_at_an_item_compares_it_with_what_is_held() {
    let mut fixture = Fixture::of(scene(&["@."], &[]).with("hammer", 1));
    fixture.press("i p");
    fixture.after(1000, Intent::Point(Some(ivec2(0, 0))));
    fixture.shows(
        "In place of your pick: +3 damage, +2 to maximum damage, -10% to hit, a hit knocks back.",
    );
}

#[test]
fn aiming_warns_of_a_blast_that_would_catch_the_player() {
    let mut fixture = Fixture::of(scene(&["@1.."], &["ogre"]).with("fire-flask", 1));
    fixture.press("i enter");
    fixture.shows("You would be caught");
    fixture.press("enter");
    assert_eq!(fixture.play.seen().turn, 0);
    fixture.press("enter");
    assert_eq!(fixture.play.seen().turn, 1);
}

#[test]
fn a_monster_that_shows_itself_in_the_dark_can_be_looked_at() {
    let mut fixture = Fixture::of(hunted(&["@.....W1"], &["goblin-archer"]));
    fixture.press(". v");
    fixture.shows("Goblin archer: hunting");
}

#[test]
fn travelling_to_a_brazier_ends_beside_it_and_a_click_lights_it() {
    let mut fixture = Fixture::of(scene(&["@...b"], &[]));
    fixture.press("v tab enter");
    assert_eq!((fixture.x(), fixture.said().as_str()), (3, "You have arrived."));
    fixture.click(4, 0);
    fixture.shows("You light the brazier");
}

#[test]
fn a_click_travels_in_peace_and_is_one_step_or_one_blow_in_danger() {
    let mut fixture = Fixture::of(scene(&["@..............."], &[]));
    fixture.click(4, 0);
    assert_eq!(fixture.x(), 4);
    let mut fixture = Fixture::of(hunted(&["....@...1"], &["ogre"]));
    fixture.click(0, 0);
    assert_eq!((fixture.x(), fixture.play.seen().turn), (3, 1));
    let mut fixture = Fixture::of(scene(&["@.1"], &["ogre"]));
    (0..2).for_each(|_| fixture.click(2, 0));
    assert!(
        fixture.x() == 1
            && fixture.play.seen().monsters[0].health
                < fixture.play.seen().monsters[0].stats.full_health
    );
}

#[test]
fn the_situation_is_told_in_sentences() {
    let fixture = Fixture::of(scene(&["@..>", "#.1."], &["goblin"]));
    fixture.shows("You can be noticed where you stand.\nA goblin is 1 south and 2 east, asleep, with health 9/9.\nYou have found the stairs 3 east.\nYou can step east.");
}

#[test]
fn a_hint_is_given_once() {
    let mut fixture = Fixture::of(scene(&["@...1"], &["listener"]));
    fixture.press(".");
    fixture.shows("Hint: It has not noticed you");
    fixture.press("1 2");
    assert!(!fixture.play.text(fixture.context.keys()).contains("Hint: It has not noticed you"));
    assert!(fixture.context.settings().hints_seen.contains(&"sneak".into()));
}

#[test]
fn a_blow_is_heard_and_shown_and_the_next_key_finishes_it() {
    let [mut hasty, mut patient] = [(); 2].map(|()| Fixture::of(scene(&["@1"], &["ogre"])));
    hasty.press("right");
    assert!(hasty.sounds.contains(&Sound::Hit));
    assert!(hasty.pixels(Duration::from_millis(600)) != hasty.pixels(Duration::from_millis(1990)));
    hasty.after(10, Intent::Do(Command::SwitchLantern));
    patient.press("right");
    patient.after(3000, Intent::Do(Command::SwitchLantern));
    patient.context.now = hasty.context.now + Duration::from_secs(24);
    assert!(hasty.pixels(Clock::SETTLED) == patient.pixels(Clock::SETTLED));
}

#[test]
fn stairs_that_are_seen_across_the_dark_are_walked_to() {
    let mut fixture = Fixture::of(scene(&["@..........>"], &[]));
    assert!(fixture.play.seen().cells[ivec2(8, 0)].terrain.is_none());
    fixture.press(">");
    assert_eq!((fixture.x(), fixture.said().as_str()), (11, "You have arrived. Press > to go on."));
}

#[test]
fn a_shrine_that_is_declined_does_not_trap_exploring() {
    let mut fixture = Fixture::of(scene(&["@_.............."], &[]));
    fixture.press("x esc x");
    assert!(fixture.x() > 8 && !fixture.play.is_asking());
}

#[test]
fn a_blow_with_reach_is_not_taken_for_a_step() {
    let mut fixture = Fixture::of(scene(&["@^1", "b..", "1.."], &["ogre"]).with("spear", 1));
    fixture.press("i enter right");
    fixture.shows("You hit the ogre");
    fixture.click(0, 2);
    assert!(!fixture.play.text(fixture.context.keys()).contains("You light the brazier"));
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
    assert_eq!(fixture.play.seen().depth, 1);
    fixture.press(">");
    assert_eq!(fixture.play.seen().depth, 2);
}

#[test]
fn a_potion_that_is_known_to_harm_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@."], &[]).with("potion-of-venom", 2));
    fixture.press("i enter");
    assert_eq!(fixture.play.seen().turn, 1);
    fixture.press("i enter");
    fixture.shows("That would harm you");
    assert_eq!(fixture.play.seen().turn, 1);
    fixture.press("enter");
    assert_eq!(fixture.play.seen().turn, 2);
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
