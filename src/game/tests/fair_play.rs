//! The promises of fair play. Those about keys and pixels are tested in `ui::play`, and the one
//! about the stairs in `floors`.

use super::*;
use crate::game::travel::{Goal, Stop, next_step};
use crate::world::Direction::*;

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
fn travel_stops_for_a_threat_and_gives_a_sleeper_a_berth() {
    let goblin = Err(Stop::Threat(Kind::named("goblin")));
    assert_eq!(next_step(&hunted(&["@..>1"], &["goblin"]).observe(), Goal::Onward), goblin);
    assert_eq!(next_step(&scene(&["@..>1"], &["goblin"]).observe(), Goal::Onward), Ok(STEP_EAST));
    assert_eq!(next_step(&scene(&["@..1>"], &["goblin"]).observe(), Goal::Onward), goblin);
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
