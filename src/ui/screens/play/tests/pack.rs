//! The pack, worn gear and the quick slots.

use super::Fixture;
use crate::game::ApparentItem;
use crate::game::tests::{named, scene};
use crate::ui::input::{Command, Intent};

#[test]
fn the_pack_aims_throws_and_drops_by_keyboard_and_its_rows_stay_put() {
    let mut fixture =
        Fixture::of(scene(&["@...1"], &["ogre"]).with("fire-flask", 1).with("potion-of-venom", 2));
    fixture.press("i down t enter");
    assert_eq!(fixture.seen().monsters[0].statuses.len(), 1);
    fixture.press("i enter enter i");
    assert!(fixture.seen().cells.values().iter().any(|cell| cell.fire));
    fixture.shows("Pack 1/");
    fixture.shows("  A empty  quick: 7\n> B potion of venom");
    fixture.press("A enter t p");
    assert_eq!(fixture.seen().turn, 2);
    fixture.press("B p");
    assert_eq!(fixture.seen().held().count(), 0);
}

#[test]
fn a_letter_selects_its_row_and_a_quick_key_moves_it() {
    let items = ["fire-flask", "pebble", "spear", "hammer"];
    let game = items.into_iter().fold(scene(&["@."], &[]), |game, item| game.with(item, 1));
    let mut fixture = Fixture::of(game);
    fixture.press("i C");
    fixture.shows("> C spear");
    fixture.press("D J 7");
    fixture.shows("> A hammer");
    assert_eq!(fixture.seen().item_in(3), Some(ApparentItem::Known(named("fire-flask"))));
    assert_eq!(fixture.seen().turn, 0);
}

#[test]
fn worn_gear_is_listed_described_and_taken_off() {
    let mut fixture = Fixture::of(scene(&["@."], &[]).with("pebble", 1));
    fixture.press("i end");
    fixture.shows("pick  in use");
    fixture.shows(&fixture.seen().content[fixture.seen().worn[0].unwrap()].note);
    fixture.press("p t enter");
    assert_eq!((fixture.seen().worn[0], fixture.seen().held().count()), (None, 2));
}

#[test]
fn a_quick_slot_uses_what_is_safe_and_aims_what_flies() {
    let game =
        scene(&["@...1"], &["listener"]).with("potion-of-healing", 1).with("throwing-knife", 1);
    let mut fixture = Fixture::of(game.with_health(5));
    fixture.press("7");
    assert!(fixture.seen().player.health > 5);
    fixture.press("7");
    assert!(fixture.said().starts_with("That slot is empty."));
    fixture.press("8");
    assert_eq!(fixture.seen().turn, 1);
    fixture.press("8");
    assert_eq!((fixture.seen().turn, fixture.seen().item_in(1)), (2, None));
}

#[test]
fn a_slip_spends_no_unknown_or_harmful_item() {
    let mut fixture = Fixture::of(scene(&["@."], &[]).with("potion-of-venom", 2));
    for (turn, warning) in [(0, "is unknown"), (1, "would harm you")] {
        [1000, 50]
            .into_iter()
            .for_each(|pause| fixture.after(pause, Intent::Do(Command::QuickSlot(0))));
        assert!(fixture.seen().turn == turn && fixture.said().contains(warning));
        fixture.press("7");
        assert_eq!(fixture.seen().turn, turn + 1);
    }
}
