//! The verbs of light: their previews, what commits them, and their warnings.

use std::time::Duration;

use glam::ivec2;

use super::Fixture;
use crate::content::{Id, Status, Terrain};
use crate::game::tests::{CONTENT, hunted, named, scene};
use crate::game::{Action, Lantern};
use crate::ui::context::ViewKind;
use crate::ui::input::{Command, Intent, Verb};
use crate::ui::widgets::Clock;
use crate::world::Direction::{East, NorthEast, South, SouthEast};

fn price_of(terrain: &str) -> i32 {
    let terrain: Id<Terrain> = named(terrain);
    CONTENT[terrain].oil
}

#[test]
fn a_flare_shows_its_price_and_who_would_answer_before_it_is_paid() {
    let commits = [
        Intent::Do(Command::Verb(Verb::Flare)),
        Intent::Do(Command::Confirm),
        Intent::Click(ivec2(0, 0)),
    ];
    for commit in commits {
        let mut fixture = Fixture::of(hunted(&["@..1", "..22"], &["kobold", "goblin"]));
        let (oil, price) = (fixture.seen().oil, CONTENT.rules.flare.oil);
        fixture.press("3 esc 3 right");
        fixture.shows(&format!(
            "Flare: {price} oil.\nStuns the kobold, dazzles 2 goblins. You would be in bright light."
        ));
        assert_eq!((fixture.seen().oil, fixture.seen().turn), (oil, 0));
        fixture.after(1000, commit);
        assert!(fixture.seen().oil <= oil - price && !fixture.play.is_asking());
    }
}

#[test]
fn the_beam_starts_on_the_nearest_enemy_and_a_step_or_a_click_aims_it() {
    let rows = ["......", "@....1", "......"];
    for (keys, way) in [("4 4", East), ("4 tab enter", SouthEast), ("4 down", South)] {
        let mut fixture = Fixture::of(scene(&rows, &["listener"]));
        fixture.press(keys);
        assert_eq!((fixture.seen().lantern, fixture.x()), (Lantern::Hooded(way), 0), "{keys}");
    }
    let mut fixture = Fixture::of(scene(&["......", "@....."], &[]));
    fixture.press("4");
    fixture.after(1000, Intent::Point(Some(ivec2(1, 0))));
    fixture.shows("Aim the beam north-east");
    fixture.click(5, 0);
    assert_eq!(fixture.seen().lantern, Lantern::Hooded(East));
    fixture.press("4");
    fixture.click(1, 0);
    assert_eq!(fixture.seen().lantern, Lantern::Hooded(NorthEast));
}

#[test]
fn the_lantern_is_set_down_found_and_walked_back_to() {
    let mut fixture = Fixture::of(scene(&["@.........."], &[]));
    fixture.press("5 5 right right right");
    fixture.shows("Θ··@");
    fixture.shows("Your lantern is open, and lies 3 west.");
    fixture.after(1000, Intent::Point(Some(ivec2(0, 0))));
    fixture.shows("Your lantern, open.");
    fixture.press("3");
    assert_eq!(fixture.said(), "You are not holding the lantern.");
    fixture.press("5");
    assert_eq!((fixture.x(), fixture.seen().lantern_at), (3, None));
    fixture.press("5 5 right right right right right right right 5");
    assert_eq!((fixture.x(), fixture.seen().lantern_at), (3, None));
}

#[test]
fn a_throw_is_aimed_within_its_range_and_flies() {
    let mut fixture = Fixture::of(scene(&["@..................."], &[]).mapped());
    fixture.press("6");
    fixture.after(1000, Intent::Point(Some(ivec2(19, 0))));
    fixture.press("right left 6");
    assert_eq!(fixture.seen().lantern_at, Some(ivec2(CONTENT.rules.throw.range - 1, 0)));
    for view in [ViewKind::Glyph, ViewKind::Block] {
        fixture.context.edit_settings(|settings| settings.view = view);
        assert!(
            fixture.pixels(Duration::from_millis(130))
                != fixture.pixels(Duration::from_millis(200))
        );
    }
}

#[test]
fn a_lantern_across_a_chasm_is_pulled_back_by_its_cord() {
    let mut fixture = Fixture::of(scene(&["@:::."], &[]));
    fixture.press("6 6");
    assert_eq!(fixture.seen().lantern_at, Some(ivec2(4, 0)));
    fixture.press("5");
    assert_eq!((fixture.seen().lantern_at, fixture.seen().turn), (None, 2));
}

#[test]
fn work_is_named_in_the_hints_and_its_price_is_shown_before_it_is_paid() {
    let rows = ["'@b"];
    let mut fixture = Fixture::of(scene(&rows, &[]));
    fixture.shows(&format!("C kindle the brazier ({} oil)", price_of("brazier")));
    fixture.press("C left");
    assert_eq!(fixture.said(), "You shut the door.");
    fixture.press("C left");
    fixture.shows(&format!("Set fire to the door: {} oil.", price_of("door")));
    fixture.press("tab C");
    assert!(fixture.said().starts_with("You kindle the brazier"));
}

#[test]
fn a_click_walks_over_what_can_be_worked_and_works_what_cannot_be_walked_on() {
    let mut fixture = Fixture::of(scene(&["@'\"V"], &[]));
    (1..=3).for_each(|x| fixture.click(x, 0));
    assert_eq!(fixture.x(), 2);
    fixture.shows("Set fire to the sunvine");
    fixture.shows("The fire could spread to where you stand.");
    fixture.click(3, 0);
    fixture.shows("You set fire to the sunvine");
}

#[test]
fn a_step_that_pays_oil_has_to_be_asked_for_twice_and_more_steps_undo_nothing() {
    let mut fixture = Fixture::of(scene(&["@b"], &[]));
    fixture.press("right");
    assert_eq!(fixture.seen().turn, 0);
    assert!(fixture.said().contains(&format!("{} oil", price_of("brazier"))));
    fixture.press("right right right right");
    assert_eq!((fixture.seen().turn, fixture.seen().by_hearth), (1, true));
}

#[test]
fn leaving_the_lantern_behind_has_to_be_asked_for_twice() {
    let mut fixture = Fixture::of(scene(&["@>"], &[]));
    fixture.press("5 5 right >");
    fixture.shows(&format!("Leaving the lantern costs {} oil.", CONTENT.rules.lantern.left_oil));
    assert_eq!(fixture.seen().depth, 1);
    fixture.press(">");
    assert_eq!(fixture.seen().depth, 2);
}

#[test]
fn pointing_at_a_button_previews_its_verb_or_says_why_not() {
    let mut fixture = Fixture::of(hunted(&["@...1"], &["goblin"]));
    let plain = fixture.pixels(Clock::SETTLED);
    for (verb, words) in [
        (
            Verb::Shutter,
            "Shutter: takes no turn.\nHides you from the goblin. You would be in the dark.",
        ),
        (Verb::Hood, "Aim the beam east: one turn.\nDazzles the goblin."),
        (Verb::Work, "There is nothing there to kindle"),
    ] {
        fixture.after(0, Intent::PointAtVerb(verb));
        fixture.shows(words);
        assert!(fixture.pixels(Clock::SETTLED) != plain);
    }
    assert_eq!(fixture.seen().turn, 0);
}

#[test]
fn a_button_is_dimmed_exactly_when_the_rules_would_refuse_it() {
    let open = || scene(&["@b..", "...."], &[]);
    let mut left = open();
    left.apply(Action::SetDown).unwrap();
    let under = |status| open().with_status(status, 5);
    for game in [open(), left, open().at_the_way_out(), under(Status::Snuffed)] {
        let seen = game.observe();
        for verb in Verb::ALL {
            let done = game.clone().apply(verb.choices(&seen)[0]);
            assert_eq!(verb.first_choice(&seen).err(), done.err(), "{verb:?}");
        }
    }
}

#[test]
fn a_monster_is_seen_to_fall_when_its_bridge_goes_dark() {
    let rows = ["..:::..", "@.hhh1.", "..:::.."];
    let mut fixture = Fixture::of(hunted(&rows, &["rust-crab"]));
    fixture.press(". . 1");
    fixture.shows("The rust crab falls.");
    let [early, late] = [250, 400].map(|millis| fixture.pixels(Duration::from_millis(millis)));
    assert!(early != late);
}
