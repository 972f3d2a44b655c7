//! Creatures that are not simply against the hero.

use super::*;
use crate::game::Snapshot;

/// Goblins hate the beasts and the miners, and an ogre is on the miners' side.
fn feud(rows: &[&str], monsters: &[&str]) -> Game {
    let content = content_with(&[
        ("factions.toml", r#"goblins.hates = ["beasts", "miners"]"#),
        ("monsters.toml", "goblin.faction = 'goblins'\nogre.faction = 'miners'"),
    ]);
    let mut game = scene_in(&content, rows, monsters);
    for id in game.state.actors.monster_ids() {
        game.state.actors[id].awareness = Awareness::Suspicious;
    }
    game
}

/// Who hurt whom, by their numbers.
fn blows(events: &[Event]) -> Vec<(u32, u32)> {
    let blow = |event: &Event| match *event {
        Event::Hurt { victim, attacker, .. } => Some((attacker?.0, victim.id.0)),
        _ => None,
    };
    events.iter().filter_map(blow).collect()
}

#[test]
fn factions_that_hate_each_other_fight_whichever_enemy_is_nearest() {
    let blows = blows(&feud(&["@W.1.2"], &["goblin", "rust-crab"]).wait(8));
    assert!(blows.contains(&(1, 2)) && blows.contains(&(2, 1)), "{blows:?}");
}

#[test]
fn an_ally_fights_for_the_hero_and_is_walked_past_not_struck() {
    let mut game = feud(&["@1.....2"], &["ogre", "jackal"]);
    assert!(blows(&game.repeat(STEP_EAST, 1)).is_empty() && game.body().pos.x == 1);
game.repeat(Action::Step(crate::world::Direction::West), 1);
    let blows = blows(&game.wait(12));
    assert!(blows.contains(&(1, 2)) && blows.iter().all(|blow| blow.1 != 0), "{blows:?}");
    assert_eq!(game.state.actors.monster_ids(), [ActorId(1)]);
}

#[test]
fn a_quarrel_goes_on_after_a_save() {
    let mut game = feud(&["@W.1.2"], &["goblin", "jackal"]);
    game.wait(1);
    assert_eq!(game.foe().target, Some(ActorId(2)));
    assert_eq!(Snapshot::of(&game).restore(game.content()), Ok(game));
}
