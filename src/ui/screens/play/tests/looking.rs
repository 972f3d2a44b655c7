//! Looking, aiming, clicking and journeys.

use std::time::Duration;

use glam::ivec2;

use super::Fixture;
use crate::game::tests::{hunted, scene};
use crate::sound::Sound;
use crate::ui::input::{Command, Intent};
use crate::ui::widgets::Clock;

#[test]
fn a_way_round_a_sleeper_is_kept_to_once_the_sleeper_is_out_of_sight() {
    let rows = ["@1>", ".#.", ".#.", ".#.", "..."];
    let mut fixture = Fixture::of(scene(&rows, &["rust-crab"]).mapped());
    fixture.press("1 >");
    assert_eq!((fixture.x(), fixture.seen().turn), (2, 10));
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
fn a_shrine_asks_when_it_is_stepped_on_and_exploring_goes_to_it_once() {
    let mut fixture = Fixture::of(scene(&["@.._"], &[]));
    fixture.press("x");
    let last = fixture.seen().offer.as_ref().unwrap().gifts[2];
    fixture.press("esc g up enter left right");
    assert_eq!((&fixture.seen().gifts[..], fixture.play.is_asking()), (&[last][..], false));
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
    assert_eq!(fixture.seen().turn, 0);
    fixture.press("enter");
    assert_eq!(fixture.seen().turn, 1);
}

#[test]
fn a_monster_that_shows_itself_in_the_dark_can_be_looked_at() {
    let mut fixture = Fixture::of(hunted(&["@.....W1"], &["goblin-archer"]));
    fixture.press(". v");
    fixture.shows("Goblin archer: hunting");
}

#[test]
fn travelling_to_a_brazier_ends_beside_it_and_two_clicks_kindle_it() {
    let mut fixture = Fixture::of(scene(&["@...b"], &[]));
    fixture.press("v tab enter");
    assert_eq!((fixture.x(), fixture.said().as_str()), (3, "You have arrived."));
    (0..2).for_each(|_| fixture.click(4, 0));
    fixture.shows("You kindle the brazier");
}

#[test]
fn a_click_travels_in_peace_and_is_one_step_or_one_blow_in_danger() {
    let mut fixture = Fixture::of(scene(&["@..............."], &[]));
    fixture.click(4, 0);
    assert_eq!(fixture.x(), 4);
    let mut fixture = Fixture::of(hunted(&["....@...1"], &["ogre"]));
    fixture.click(0, 0);
    assert_eq!((fixture.x(), fixture.seen().turn), (3, 1));
    let mut fixture = Fixture::of(scene(&["@.1"], &["ogre"]));
    (0..2).for_each(|_| fixture.click(2, 0));
    assert!(
        fixture.x() == 1
            && fixture.seen().monsters[0].health < fixture.seen().monsters[0].stats.full_health
    );
}

#[test]
fn the_situation_is_told_in_sentences() {
    let fixture = Fixture::of(scene(&["@..>", "#.1."], &["goblin"]));
    fixture.shows("You can be noticed where you stand.\nA goblin is 1 south and 2 east, asleep, with health 9/9.\nYou have found the stairs 3 east.\nYou can step east.");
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
    assert!(fixture.seen().cells[ivec2(8, 0)].terrain.is_none());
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
    assert_eq!((fixture.x(), fixture.seen().turn), (0, 2));
    fixture.click(0, 2);
    assert!(!fixture.text().contains("That would kindle"));
}

#[test]
fn the_attack_key_closes_in_and_strikes() {
    let mut fixture = Fixture::of(scene(&["@.1"], &["listener"]));
    fixture.press("tab tab");
    fixture.shows("the listener");
    assert_eq!((fixture.x(), fixture.seen().turn), (1, 2));
    let mut fixture = Fixture::of(scene(&["@.1"], &["lost-miner"]));
    fixture.press("tab");
    assert_eq!(fixture.said(), "No enemy is in sight.");
}

#[test]
fn a_friend_stops_nothing_shows_no_odds_and_changes_places() {
    let mut fixture = Fixture::of(scene(&["@.........1...>"], &["lost-miner"]).mapped());
    fixture.press(">");
    assert_eq!(fixture.x(), 14);
    let friend = fixture.seen().monsters[0].pos;
    fixture.after(1000, Intent::Point(Some(friend)));
    fixture.shows("Lost miner: following");
    assert!(!fixture.text().contains("of the time") && fixture.play.alarm.is_none());
    fixture.click(friend.x, 0);
    assert_eq!(fixture.x(), friend.x);
}

#[test]
fn a_description_tells_of_lures_feuds_and_prices() {
    let mut fixture = Fixture::of(scene(&["@.1", "b.2"], &["goblin", "kobold"]));
    let price = fixture.seen().terrain(ivec2(0, 1)).unwrap().oil;
    for (cell, words) in [
        (ivec2(2, 0), "would lure it. It sides with the goblins, and fights the "),
        (ivec2(2, 1), "would not lure it"),
        (ivec2(0, 1), &format!("Kindle the brazier: {price} oil.")),
    ] {
        fixture.after(1000, Intent::Point(Some(cell)));
        fixture.shows(words);
    }
    fixture.press("v tab tab");
    fixture.shows(&format!("You can kindle the brazier for {price} oil."));
}

#[test]
fn exploring_names_what_is_still_shut() {
    let mut fixture = Fixture::of(scene(&["@.G."], &[]));
    fixture.press("x");
    fixture.shows("The gate 2 east is still shut.");
}
