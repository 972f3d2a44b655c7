//! The lantern: its oil, its settings, and leaving it where monsters will come to it.

use super::*;
use crate::game::Awareness::*;
use crate::game::Refusal;
use crate::world::Direction::*;

const OPEN: Action = Action::Shine(Lantern::Open);
const SHUTTER: Action = Action::Shine(Lantern::Shuttered);

fn spent(game: &Game) -> i32 {
    CONTENT.rules.starting_oil - game.state.hero.oil()
}

fn throw(x: i32, y: i32) -> Action {
    Action::ThrowLantern(ivec2(x, y))
}

#[test]
fn each_setting_has_its_reach_and_all_burn_alike() {
    for (setting, seen) in [
        (Lantern::Shuttered, " ---          "),
        (Lantern::Open, "######++      "),
        (Lantern::Hooded(East), " -+########## "),
    ] {
        let mut game = scene(&["..@..........."], &[]).lit(setting);
        game.wait(10);
        assert_eq!((lights(&game).as_str(), spent(&game)), (seen, 10));
    }
}

#[test]
fn no_pattern_of_keys_saves_oil_or_hides_a_glance() {
    let mut game = hunted(&["@.W.1"], &["goblin-archer"]).tough().lit(Lantern::Shuttered);
    let strobe = [OPEN, SHUTTER, Action::Wait];
    let events: Vec<Event> =
        strobe.repeat(6).into_iter().flat_map(|action| game.repeat(action, 1)).collect();
    assert!(wounds(&events) > 0 && spent(&game) == 6);
}

#[test]
fn whatever_sees_the_lantern_answers_the_moment_that_it_opens() {
    let mut game = scene(&["@...1"], &["goblin"]).awake().lit(Lantern::Shuttered);
    let moods =
        [OPEN, SHUTTER, OPEN].map(|action| (game.repeat(action, 1), game.foe().awareness).1);
    assert_eq!((moods, game.turn()), ([Suspicious, Suspicious, Hunting], 0));
}

#[test]
fn a_sleeper_is_seen_before_the_light_can_wake_it() {
    let after = |row| {
        let mut game = scene(&[row], &["goblin"]);
        let seen = game.observe().monsters.len();
        game.wait(12);
        (seen, game.foe().awareness == Asleep)
    };
    assert_eq!([after("@....1"), after("@..1")], [(1, true), (1, false)]);
}

#[test]
fn hunters_come_only_for_one_who_is_dry_and_leave_oil() {
    let mut game = scene(&["@..............."], &[]).tough().lit(Lantern::Shuttered);
    assert_eq!(game.wait(300), []);
    game.state.hero.oil = 200;
    assert_eq!(game.wait(CONTENT.rules.gloom_limit as usize + 1), [Event::OilOut, Event::Hunted]);
    assert_eq!(game.apply(OPEN), Err(Refusal::NoOil));
    while game.state.actors.get(ActorId(1)).is_some() {
        let action = game.observe().foe_towards(East).map_or(Action::Wait, |_| STEP_EAST);
        game.repeat(action, 1);
    }
    assert!(game.state.hero.oil() > 30);
}

#[test]
fn a_flare_costs_oil_dazzles_all_and_stuns_things_of_the_dark_once() {
    let mut game = hunted(&["1W@W2W...3"], &["goblin", "kobold", "goblin"]).tough();
    game.repeat(Action::Flare, 1);
    let states = |game: &mut Game| {
        [1, 2, 3]
            .map(|it| [Status::Dazzled, Status::Stunned].map(|status| game.actor(it).is(status)))
    };
    assert_eq!(states(&mut game), [[true, false], [true, true], [false, false]]);
    assert_eq!(spent(&game), CONTENT.rules.flare.oil + 1);
    game.repeat(Action::Flare, 3);
    assert_eq!(states(&mut game)[1], [true, false]);
    game.state.hero.oil = 100;
    assert_eq!(game.apply(Action::Flare), Err(Refusal::NoOil));
}

#[test]
fn the_beam_blinds_an_archer_in_a_lit_room_but_nothing_next_to_it() {
    let shots = |action| wounds(&hunted(&["B@.W.1"], &["goblin-archer"]).repeat(action, 6));
    assert!(shots(Action::Wait) > 0 && shots(Action::Shine(Lantern::Hooded(East))) == 0);
    let mut game = hunted(&["@1"], &["goblin"]).lit(Lantern::Hooded(East));
    game.wait(1);
    assert!(!game.foe().is(Status::Dazzled));
}

#[test]
fn aiming_the_beam_takes_a_turn_and_it_turns_with_each_step() {
    let mut game = scene(&["...@..."], &[]);
    game.repeat(Action::Shine(Lantern::Hooded(East)), 1);
    assert_eq!((lights(&game).as_str(), game.turn()), ("  -+###", 1));
    game.repeat(Action::Step(West), 1);
    assert_eq!(lights(&game), "##+-   ");
}

#[test]
fn a_lantern_that_is_set_down_stays_lit_and_is_taken_back() {
    let mut game = scene(&["@........"], &[]).lit(Lantern::Shuttered);
    game.repeat(Action::SetDown, 1);
    game.repeat(STEP_EAST, 7);
    assert_eq!(lights(&game), "##++  ---");
    let refusals =
        [OPEN, Action::Flare, Action::TakeLantern].map(|action| game.apply(action).unwrap_err());
    assert_eq!(refusals, [Refusal::NoLantern, Refusal::NoLantern, Refusal::OutOfReach]);
    assert!(game.clone().repeat(Action::Step(West), 7).contains(&Event::LanternTaken));
    game.repeat(Action::Step(West), 1);
    assert_eq!(game.repeat(Action::TakeLantern, 1), [Event::LanternTaken]);
}

#[test]
fn a_thrown_lantern_lands_on_the_last_ground_and_spills_oil() {
    let mut game = scene(&["@...WW."], &[]);
    game.repeat(throw(5, 0), 1);
    assert_eq!(
        (game.state.hero.lantern_at, spent(&game)),
        (Some(ivec2(3, 0)), CONTENT.rules.lantern.throw_oil + 1)
    );
    assert_eq!(scene(&["@W"], &[]).apply(throw(1, 0)), Err(Refusal::NoFlight));
}

#[test]
fn a_hunter_goes_to_the_light_is_struck_by_surprise_and_is_fooled_only_once() {
    let mut game = hunted(&["@......", ".......", "......1"], &["rust-crab"]).tough();
    game.repeat(throw(5, 0), 1);
    game.wait(2);
    assert_eq!((game.foe().awareness, game.nearest().struck.percent), (Lured, 100));
    game.repeat(STEP_EAST, 3);
    assert_eq!(game.foe().awareness, Lured, "it sees nothing in dim light");
    game.repeat(STEP_EAST, 2);
    assert_eq!((game.foe().awareness, game.nearest().gullible), (Hunting, false));
}

#[test]
fn things_of_the_dark_and_the_blind_are_not_lured() {
    for (monster, lured) in [("goblin", true), ("kobold", false), ("listener", false)] {
        let mut game = scene(&["@...........1"], &[monster]).awake().lit(Lantern::Shuttered);
        game.repeat(throw(6, 0), 1);
        assert_eq!(game.foe().awareness == Lured, lured, "{monster}");
    }
}

#[test]
fn monsters_do_to_the_lantern_what_they_would_do_to_its_bearer() {
    let after = |monsters: &[&str], row| {
        let mut game = scene(&[row], monsters).awake().lit(Lantern::Shuttered);
        let mut events = game.repeat(throw(6, 0), 1);
        events.extend(game.wait(4));
        (game, events)
    };
    assert!(after(&["tallow-imp"], "@........1").1.contains(&Event::Drained(70)));
    assert!(after(&["snuffer"], "@...........1").0.body().is(Status::Snuffed));
    assert!(after(&["powder-beetle"], "@.......1").0.state.actors.monsters().next().is_none());
}

#[test]
fn enemies_that_come_to_the_same_light_fight() {
    let rows = ["......1", ".......", ".......", "@......", ".......", ".......", "......2"];
    let mut game = scene(&rows, &["goblin", "giant-white-rat"]).awake().lit(Lantern::Shuttered);
    game.repeat(throw(6, 3), 1);
    let events = game.wait(8);
    let is_brawl = |event: &Event| matches!(event, Event::Swung { attacker, target } if !attacker.id.is_hero() && !target.id.is_hero());
    assert!(events.iter().any(is_brawl) && wounds(&events) == 0);
}

#[test]
fn a_lantern_on_the_ground_holds_a_stalker() {
    let mut game = hunted(&["........@.1"], &["gloom-stalker"]);
    game.repeat(Action::SetDown, 1);
    game.repeat(Action::Step(West), 8);
    assert_eq!(game.foe().pos.x, 10);
}

#[test]
fn going_down_without_the_lantern_costs_oil() {
    let mut game = scene(&["@>"], &[]);
    [Action::SetDown, STEP_EAST, Action::Descend]
        .into_iter()
        .for_each(|action| _ = game.repeat(action, 1));
    assert_eq!(
        (game.state.hero.lantern_at, spent(&game)),
        (None, CONTENT.rules.lantern.left_oil + 3)
    );
}

#[test]
fn the_beam_stays_on_what_it_has_dazzled() {
    let rows = ["....1....", "WWWWWWWWW", "WWWWWWWWW", "T.@.....T"];
    let mut game = hunted(&rows, &["goblin-archer"]);
    game.actor(1).statuses.push((Status::Stuck, 99));
    game.repeat(Action::Shine(Lantern::Hooded(NorthEast)), 1);
    assert_eq!(wounds(&game.repeat(STEP_EAST, 5)), 0);
    assert_eq!(game.state.lantern(), Lantern::Hooded(NorthWest));
}

#[test]
fn no_use_of_the_beam_dazzles_a_monster_in_a_duel() {
    let mut game =
        hunted(&["@1......"], &["slag-golem"]).tough().wearing("hammer").lit(Lantern::Hooded(East));
    game.actor(1).cooldown = 99;
    for _ in 0..4 {
        game.repeat(STEP_EAST, 1);
        assert!(!game.foe().is(Status::Dazzled));
    }
    let mut game = hunted(&["@.1"], &["goblin"]).lit(Lantern::Hooded(East));
    (game.state.hero.lantern_at, game.actor(0).pos) = (Some(ivec2(0, 0)), ivec2(1, 0));
    game.wait(2);
    assert!(!game.foe().is(Status::Dazzled));
}

#[test]
fn shades_cannot_be_farmed_for_oil() {
    let mut game = scene(&["@..............."], &[]).tough().wearing("plate-armour");
    game.state.hero.oil = 0;
    game.wait(100);
    assert!(game.state.actors.monsters().count() > 3);
    let most = (0..30).map(|_| (game.apply(STEP_EAST), game.state.hero.oil()).1).max();
    assert!((30..=40).contains(&most.unwrap()));
}

#[test]
fn a_sudden_light_is_noticed_from_farther_than_a_steady_one() {
    let mood = |setting| {
        let mut game = scene(&["@..........1"], &["goblin"]).awake().lit(setting);
        game.repeat(OPEN, 1);
        game.foe().awareness
    };
    assert_eq!([mood(Lantern::Open), mood(Lantern::Shuttered)], [Wandering, Suspicious]);
}
