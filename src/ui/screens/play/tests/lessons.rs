//! Each hint appears when its situation is in sight.

use super::Fixture;
use crate::game::tests::{hunted, scene};
use crate::ui::screens::play::lessons::LESSONS;

#[test]
fn a_hint_is_given_once() {
    let mut fixture = Fixture::of(scene(&["@...1"], &["listener"]));
    fixture.press(".");
    fixture.shows("Hint: It has not noticed you");
    fixture.press("1 2");
    assert!(!fixture.text().contains("Hint: It has not noticed you"));
    assert!(fixture.context.settings().hints_seen.contains(&"sneak".into()));
}

#[test]
fn each_verb_and_each_thing_of_light_has_its_lesson() {
    let scenes = [
        ("throw", hunted(&["@...11"], &["jackal"])),
        ("set-down", scene(&["@....1"], &["goblin"]).awake()),
        ("beam", hunted(&["@...1"], &["goblin-archer"])),
        ("door", scene(&["@.'.1"], &["jackal"])),
        ("mirror", scene(&["@./"], &[])),
        ("flame", scene(&["@.b"], &[])),
        ("bridge", scene(&["@.h."], &[])),
        ("dark-door", scene(&["@.V"], &[])),
        ("dark-door", scene(&["@.D"], &[])),
        ("miner", scene(&["@..1"], &["lost-miner"])),
    ];
    for (id, game) in scenes {
        let seen = game.observe();
        let first = LESSONS.iter().find(|lesson| lesson.id != "move" && (lesson.applies)(&seen));
        assert_eq!(first.map(|lesson| lesson.id), Some(id));
    }
}

#[test]
fn exploring_stops_for_a_puzzle_only_until_it_has_been_taught() {
    let rows = ["@...................", "#########/##########"];
    let mut fixture = Fixture::of(scene(&rows, &[]));
    fixture.press("x");
    fixture.shows("Hint: Aim the beam");
    let mut taught = Fixture::of(scene(&rows, &[]));
    taught.context.edit_settings(|settings| settings.hints_seen.push("mirror".into()));
    taught.press("x");
    assert!(fixture.x() < 9 && taught.x() > 9);
}
