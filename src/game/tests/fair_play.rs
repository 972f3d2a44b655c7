//! The promises of fair play. Those about keys and pixels are tested in `ui::play`, and the one
//! about the stairs in `floors`.

use super::*;
use crate::game::travel::{Goal, Planner, Stop};
use crate::game::{Observation, Refusal};
use crate::world::Direction::*;

fn next_step(seen: &Observation, goal: Goal) -> Result<Action, Stop> {
    Planner::new(seen, []).next_step(goal)
}

#[test]
fn a_monster_that_only_now_comes_into_sight_does_not_strike() {
    // One is walked up to in the dark, one flies in, and one is lit by a step.
    for (row, monster, lantern, action) in [
        ("@.1", "goblin", Lantern::Shuttered, STEP_EAST),
        ("@.1", "cave-bat", Lantern::Shuttered, Action::Wait),
        ("@....W1", "goblin-archer", Lantern::Open, STEP_EAST),
    ] {
        let mut later = 0;
        for seed in 0..20 {
            let mut game = hunted(&[row], &[monster]).tough().lit(lantern);
            game.rng = crate::world::Rng::new(seed, 0);
            assert!(game.observe().monsters.is_empty());
            assert_eq!(wounds(&game.repeat(action, 1)), 0, "{monster}");
            later += wounds(&game.wait(2));
        }
        assert!(later > 0, "{monster}");
    }
}

#[test]
fn a_blast_spares_a_player_who_could_not_have_seen_it_coming() {
    let mut game = hunted(&["@.1...."], &["listener"]).lit(Lantern::Shuttered);
    assert_eq!(wounds(&game.spend("wand-of-fireball", Some(ivec2(6, 0)))), 0);
    assert!(game.foe().health < game.foe().kind.health && game.floor.fire[ivec2(0, 0)] == 0);

    let mut game = scene(&["@........"], &[]).lit(Lantern::Shuttered);
    game.spend("blasting-charge", Some(ivec2(6, 0)));
    game.wait(1);
    assert_eq!(wounds(&game.spend("wand-of-blinking", Some(ivec2(6, 0)))), 0);
    assert!(game.player().pos.x == 6 && game.floor.pending.is_empty());
}

#[test]
fn nothing_that_is_aimed_at_the_next_wall_lands_on_its_thrower() {
    for id in ["throwing-knife", "wand-of-frost", "wand-of-lightning"] {
        let mut game = scene(&["@#"], &[]).with(id, 1);
        assert_eq!(game.apply(Action::Use(0, Some(ivec2(1, 0)))), Err(Refusal::NoFlight), "{id}");
    }
    let mut game = scene(&["@+"], &[]).with("potion-of-venom", 1);
    assert_eq!(game.apply(Action::Throw(0, ivec2(1, 0))), Err(Refusal::NoFlight));
}

#[test]
fn a_monster_is_not_hit_by_its_own_power() {
    let mut game = hunted(&["@1"], &["ash-warden"]).tough();
    let by_ash = |event: &Event| matches!(event, Event::Flew(..));
    assert!(game.wait(6).iter().any(by_ash));
    assert_eq!(game.foe().health, game.foe().kind.health);
}

#[test]
fn a_stunned_player_loses_the_turn_and_is_open_to_a_sure_blow() {
    let mut game = scene(&["@."], &[]).with("potion-of-healing", 1);
    game.actors[PLAYER].statuses.push((Status::Stunned, 2));
    assert_eq!(game.apply(Action::Shine(Lantern::Flaring)), Err(Refusal::Stunned));
    for action in [STEP_EAST, Action::Use(0, None)] {
        assert_eq!(game.repeat(action, 1), [Event::Struggled(Status::Stunned)]);
    }
    assert_eq!((game.turn, game.player().pos.x, game.kit.pack.len()), (2, 0, 1));

    let mut game = hunted(&["@1"], &["kobold"]);
    game.actors[PLAYER].statuses.push((Status::Stunned, 2));
    assert_eq!((game.nearest().strikes.percent, game.nearest().strikes.damage.least), (100, 4));
}

#[test]
fn a_frightened_player_strikes_only_when_cornered() {
    let strike = |row| {
        let mut game = hunted(&[row], &["ogre"]);
        game.actors[PLAYER].statuses.push((Status::Afraid, 5));
        game.apply(STEP_EAST).map(drop)
    };
    assert_eq!([strike(".@1"), strike("#@1")], [Err(Refusal::Afraid), Ok(())]);
}

#[test]
fn night_eyes_and_shadow_work_on_a_monster_too() {
    let mut game = scene(&["@...1"], &["goblin"]);
    game.actors[1].statuses.push((Status::Shadowed, 9));
    assert!(game.observe().monsters.is_empty());
    game = game.lit(Lantern::Shuttered);
    assert!(!game.perceives(1));
    game.actors[1].statuses.push((Status::NightEyed, 9));
    assert!(game.perceives(1));
}

#[test]
fn the_odds_count_a_dazzle_that_is_about_to_begin_or_to_end() {
    let shown = |game: &Game| game.nearest().strikes.percent;
    assert_eq!(shown(&hunted(&["@1"], &["kobold"]).lit(Lantern::Flaring)), 50);
    for (row, percent) in [("@1", 50), ("@....1", 85)] {
        let mut game = hunted(&[row], &["kobold"]);
        game.actors[1].statuses.push((Status::Dazzled, 1));
        assert_eq!(shown(&game), percent);
    }
}

#[test]
fn an_archer_in_the_dark_gives_itself_away_a_turn_before_it_shoots() {
    let mut game = hunted(&["@.....W1"], &["goblin-archer"]);
    assert!(game.observe().monsters.is_empty());
    assert_eq!(game.wait(1), [Event::Menaced(Kind::named("goblin-archer"), East)]);
    assert_eq!(game.nearest().kind.id(), "goblin-archer");
    assert!(wounds(&game.wait(1)) > 0);
}

#[test]
fn an_unseen_trap_leaves_time_to_get_clear() {
    for row in ["@^...", "@F..."] {
        let mut game = scene(&[row], &[]);
        game.floor.cells[ivec2(1, 0)].hidden = true;
        game = game.lit(Lantern::Shuttered);
        assert_eq!((wounds(&game.repeat(STEP_EAST, 1)), game.observe().here().marked), (0, true));
        assert!(wounds(&game.clone().wait(2)) > 0);
        assert_eq!(wounds(&game.repeat(STEP_EAST, 3)), 0);
    }
}

#[test]
fn spreading_fire_leaves_a_turn_to_step_away() {
    let mut game = scene(&["%@."], &[]);
    game.floor.set(ivec2(1, 0), Cell::new(Kind::named("oil-slick")));
    game.ignite(ivec2(0, 0), 1);
    assert_eq!((wounds(&game.wait(1)), game.observe().here().fire), (0, true));
    assert_eq!(wounds(&game.repeat(STEP_EAST, 1)), 0);
}

#[test]
fn travel_stops_for_a_threat_and_names_the_worst() {
    let stop = |game: Game| next_step(&game.observe(), Goal::Onward);
    assert_eq!(stop(hunted(&["@..>1"], &["goblin"])), Err(Stop::Threat(Kind::named("goblin"))));
    let mut game = scene(&["1@.>.2"], &["cave-bat", "ogre"]);
    game.actors[1].awareness = Awareness::Wandering;
    game.provoke(2);
    assert_eq!(stop(game), Err(Stop::Threat(Kind::named("ogre"))));
}

#[test]
fn travel_goes_round_a_sleeper_and_never_strikes_it() {
    let step = |game: Game| next_step(&game.observe(), Goal::Onward);
    assert_eq!(step(scene(&["1@.>"], &["goblin"])), Ok(STEP_EAST));
    assert_eq!(step(scene(&["@1>", "..."], &["goblin"])), Ok(Action::Step(SouthEast)));
    let in_the_way = Err(Stop::InTheWay(Kind::named("goblin")));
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
    game.floor.drop(ivec2(7, 0), Stack { kind: Kind::named("potion-of-haste"), count: 1 }, false);
    game.look();
    assert_eq!(next_step(&game.observe(), Goal::Explore), Ok(STEP_EAST));
}

#[test]
fn walking_takes_one_spare_of_each_class_of_gear_and_no_duplicate() {
    let mut game = scene(&["@...."], &[]);
    for (id, x) in [("pick", 1), ("sword", 2), ("axe", 3), ("sword", 4)] {
        game.floor.drop(ivec2(x, 0), Stack { kind: Kind::named(id), count: 1 }, false);
    }
    game.look();
    while let Ok(step) = next_step(&game.observe(), Goal::Explore) {
        game.repeat(step, 1);
    }
    let pack = |game: &Game| game.kit.pack.iter().map(|it| it.kind.id()).collect::<Vec<_>>();
    assert_eq!((pack(&game), game.player().pos.x), (vec!["sword"], 3));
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
    game.floor.fire[ivec2(2, 0)] = 5;
    game.look();
    assert_eq!(next_step(&game.observe(), Goal::Onward), Err(Stop::NoWay));
    assert_eq!(
        next_step(&scene(&["@"], &[]).with_health(5).lit(Lantern::Shuttered).observe(), Goal::Rest),
        Err(Stop::TooDark)
    );
}

#[test]
fn the_odds_shown_are_the_odds_rolled() {
    const BLOWS: i32 = 4000;
    let start = hunted(&["@1"], &["drowned-miner"])
        .wearing("hammer")
        .wearing("chain-shirt")
        .lit(Lantern::Shuttered);
    let (shown, mut game) = (start.nearest(), start.clone());
    let (mut given, mut taken) = (Vec::new(), Vec::new());
    for _ in 0..BLOWS {
        game.actors.clone_from(&start.actors);
        (game.actors[1].energy, game.kit.gloom) = (50, 0);
        for event in game.repeat(STEP_EAST, 1) {
            if let Event::Hurt(victim, damage, ..) = event {
                if victim == shown.kind { &mut given } else { &mut taken }.push(damage);
            }
        }
    }
    for (odds, rolls) in [(shown.struck, given), (shown.strikes, taken)] {
        assert!(
            (rolls.len() as i32 * 100 / BLOWS - odds.percent).abs() <= 2,
            "{odds:?} landed {}",
            rolls.len()
        );
        assert_eq!(
            (rolls.iter().min(), rolls.iter().max()),
            (Some(&odds.damage.least), Some(&odds.damage.most))
        );
    }
}
