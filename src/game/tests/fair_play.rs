//! The promises of fair play. Those about keys and pixels are tested in `ui::screens::play`, and the one
//! about the stairs in `floors`.

use super::*;
use crate::game::Refusal;
use crate::world::Direction::*;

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
    assert!(
        game.foe().health < CONTENT[game.foe().kind].health
            && game.state.floor.fire[ivec2(0, 0)] == 0
    );

    let mut game = scene(&["@........"], &[]).lit(Lantern::Shuttered);
    game.spend("blasting-charge", Some(ivec2(6, 0)));
    game.wait(1);
    assert_eq!(wounds(&game.spend("wand-of-blinking", Some(ivec2(6, 0)))), 0);
    assert!(game.body().pos.x == 6 && game.state.floor.pending.is_empty());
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
    let by_ash = |event: &Event| matches!(event, Event::Flew { .. });
    assert!(game.wait(6).iter().any(by_ash));
    assert_eq!(game.foe().health, CONTENT[game.foe().kind].health);
}

#[test]
fn a_stunned_player_loses_the_turn_and_is_open_to_a_sure_blow() {
    let mut game = scene(&["@."], &[]).with("potion-of-healing", 1);
    game.actor(0).statuses.push((Status::Stunned, 2));
    assert_eq!(game.apply(Action::Shine(Lantern::Shuttered)), Err(Refusal::Stunned));
    for action in [STEP_EAST, Action::Use(0, None)] {
        assert_eq!(game.repeat(action, 1), [Event::Struggled(Status::Stunned)]);
    }
    assert_eq!((game.turn(), game.body().pos.x, game.state.hero.pack.len()), (2, 0, 1));

    let mut game = hunted(&["@1"], &["kobold"]);
    game.actor(0).statuses.push((Status::Stunned, 2));
    assert_eq!((game.nearest().strikes.percent, game.nearest().strikes.damage.least), (100, 4));
}

#[test]
fn a_frightened_player_strikes_only_when_cornered() {
    let strike = |row| {
        let mut game = hunted(&[row], &["ogre"]);
        game.actor(0).statuses.push((Status::Afraid, 5));
        game.apply(STEP_EAST).map(drop)
    };
    assert_eq!([strike(".@1"), strike("#@1")], [Err(Refusal::Afraid), Ok(())]);
}

#[test]
fn night_eyes_and_shadow_work_on_a_monster_too() {
    let mut game = scene(&["@...1"], &["goblin"]).awake();
    game.actor(1).statuses.push((Status::Shadowed, 9));
    assert!(game.observe().monsters.is_empty());
    game = game.lit(Lantern::Shuttered);
    assert!(!game.foe_perceives());
    game.actor(1).statuses.push((Status::NightEyed, 9));
    assert!(game.foe_perceives());
}

#[test]
fn the_odds_count_a_dazzle_only_if_it_will_last() {
    let shown = |game: &Game| game.nearest().strikes.percent;
    for (row, percent) in [("@1", 50), ("@....1", 85)] {
        let mut game = hunted(&[row], &["kobold"]);
        game.actor(1).statuses.push((Status::Dazzled, 1));
        assert_eq!(shown(&game), percent);
    }
}

#[test]
fn an_archer_in_the_dark_gives_itself_away_a_turn_before_it_shoots() {
    let mut game = hunted(&["@.....W1"], &["goblin-archer"]);
    assert!(game.observe().monsters.is_empty());
    assert_eq!(game.wait(1), [Event::Menaced { monster: game.foe().creature(), from: East }]);
    assert_eq!(game.nearest().kind, named("goblin-archer"));
    assert!(wounds(&game.wait(1)) > 0);
}

#[test]
fn an_unseen_trap_leaves_time_to_get_clear() {
    for row in ["@^...", "@F..."] {
        let mut game = scene(&[row], &[]);
        game.state.floor.cells[ivec2(1, 0)].hidden = true;
        game = game.lit(Lantern::Shuttered);
        assert_eq!((wounds(&game.repeat(STEP_EAST, 1)), game.observe().here().marked), (0, true));
        assert!(wounds(&game.clone().wait(2)) > 0);
        assert_eq!(wounds(&game.repeat(STEP_EAST, 3)), 0);
    }
}

#[test]
fn spreading_fire_leaves_a_turn_to_step_away() {
    let mut game = scene(&["%@."], &[]);
    game.set(ivec2(1, 0), "oil-slick");
    game.ignite(ivec2(0, 0), 1);
    assert_eq!((wounds(&game.wait(1)), game.observe().here().fire), (0, true));
    assert_eq!(wounds(&game.repeat(STEP_EAST, 1)), 0);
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
        game.state.actors.clone_from(&start.state.actors);
        (game.actor(1).energy, game.state.hero.gloom) = (50, 0);
        for event in game.repeat(STEP_EAST, 1) {
            if let Event::Hurt { victim, damage, .. } = event {
                if victim.id == shown.id { &mut given } else { &mut taken }.push(damage);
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
