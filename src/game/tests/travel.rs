//! Exploring, travelling and resting.

use super::*;
use crate::game::Observation;
use crate::game::travel::{Goal, Planner, Stop};
use crate::world::Direction::*;

fn next_step(seen: &Observation, goal: Goal) -> Result<Action, Stop> {
    Planner::new(seen, []).next_step(goal)
}

#[test]
fn travel_stops_for_a_threat_and_names_the_worst() {
    let stop = |game: Game| next_step(&game.observe(), Goal::Onward);
    assert_eq!(stop(hunted(&["@..>1"], &["goblin"])), Err(Stop::Threat(named("goblin"))));
    let mut game = scene(&["1@.>.2"], &["cave-bat", "ogre"]);
    game.actor(1).awareness = Awareness::Wandering;
    game.provoke(2);
    assert_eq!(stop(game), Err(Stop::Threat(named("ogre"))));
}

#[test]
fn travel_goes_round_a_sleeper_and_never_strikes_it() {
    let step = |game: Game| next_step(&game.observe(), Goal::Onward);
    assert_eq!(step(scene(&["1@.>"], &["goblin"])), Ok(STEP_EAST));
    assert_eq!(step(scene(&["@1>", "..."], &["goblin"])), Ok(Action::Step(SouthEast)));
    let in_the_way = Err(Stop::InTheWay(named("goblin")));
    assert_eq!(step(scene(&["@1>"], &["goblin"])), in_the_way);
    assert_eq!(step(scene(&["@.1>"], &["goblin"]).wearing("spear")), in_the_way);
}

#[test]
fn only_what_can_get_at_the_player_forbids_a_rest() {
    for (row, monster, safe) in [
        ("@1", None, true),
        ("@.|1", Some("goblin"), true),
        ("@.W1", Some("goblin"), true),
        ("@..1", Some("shrieker"), true),
        ("@..1", Some("gloom-stalker"), true),
        ("@...~1", Some("lantern-eel"), true),
        ("@..~1", Some("lantern-eel"), false),
        ("@.|1", Some("goblin-archer"), false),
        ("@.W1", Some("cave-bat"), false),
        ("@W1", Some("kobold"), false),
        ("@1", Some("gloom-stalker"), false),
    ] {
        let game = monster.map_or_else(|| scene(&[row], &["goblin"]), |id| hunted(&[row], &[id]));
        let rest = next_step(&game.with_health(9).observe(), Goal::Rest);
        assert_eq!(rest.is_ok(), safe, "{row} {monster:?}: {rest:?}");
    }
}

#[test]
fn exploring_goes_for_an_item_in_sight_before_a_nearer_unseen_place() {
    let mut game = scene(&["..+@...."], &[]);
    game.state.floor.put_item(
        ivec2(7, 0),
        Stack { kind: named("potion-of-haste"), count: 1 },
        false,
    );
    game.look();
    assert_eq!(next_step(&game.observe(), Goal::Explore), Ok(STEP_EAST));
}

#[test]
fn walking_takes_one_spare_of_each_class_of_gear_and_no_duplicate() {
    let mut game = scene(&["@...."], &[]);
    for (id, x) in [("pick", 1), ("sword", 2), ("axe", 3), ("sword", 4)] {
        game.state.floor.put_item(ivec2(x, 0), Stack { kind: named(id), count: 1 }, false);
    }
    game.look();
    while let Ok(step) = next_step(&game.observe(), Goal::Explore) {
        game.repeat(step, 1);
    }
    let pack = |game: &Game| {
        game.state.hero.pack.iter().map(|it| CONTENT[it.kind].id.as_str()).collect::<Vec<_>>()
    };
    assert_eq!((pack(&game), game.body().pos.x), (vec!["sword"], 3));
    game.repeat(Action::PickUp, 1);
    assert_eq!(pack(&game), ["sword", "axe"]);
}

#[test]
fn travel_goes_round_known_harm_or_says_that_it_cannot() {
    assert_eq!(
        next_step(&scene(&["@^>", "..."], &[]).observe(), Goal::Onward),
        Ok(Action::Step(SouthEast))
    );
    assert_eq!(next_step(&scene(&["@w>"], &[]).observe(), Goal::Onward), Err(Stop::NoWay));
    assert_eq!(
        next_step(&scene(&["@^........"], &[]).observe(), Goal::Explore),
        Err(Stop::Explored)
    );
    let mut game = scene(&["@..>"], &[]);
    game.state.floor.fire[ivec2(2, 0)] = 5;
    game.look();
    assert_eq!(next_step(&game.observe(), Goal::Onward), Err(Stop::NoWay));
    assert_eq!(
        next_step(&scene(&["@"], &[]).with_health(5).lit(Lantern::Shuttered).observe(), Goal::Rest),
        Err(Stop::TooDark)
    );
}

#[test]
fn exploring_does_not_come_back_to_an_item_that_a_monster_stands_on() {
    let mut game = scene(&["1..@.............."], &["shrieker"]).with_lying("dagger", ivec2(0, 0));
    for _ in 0..40 {
        match next_step(&game.observe(), Goal::Explore) {
            Ok(action) => _ = game.apply(action).unwrap(),
            Err(stop) => return assert_eq!((stop, game.body().pos.x > 10), (Stop::Explored, true)),
        }
    }
    panic!("it never stopped");
}

#[test]
fn resting_goes_to_a_hearth_only_if_that_is_quicker() {
    let step = |health| next_step(&scene(&["@.........B"], &[]).with_health(health).mapped().observe(), Goal::Rest);
    assert_eq!([step(10), step(28)], [Ok(STEP_EAST), Ok(Action::Wait)]);
}
