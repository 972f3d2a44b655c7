//! The pack, gear, missiles, magic, shrines and the Flame.

use super::*;
use crate::content::Dice;
use crate::game::{ApparentItem, Ending, Refusal};

/// Which monsters lose health to one action.
fn struck(game: &mut Game, act: impl FnOnce(&mut Game)) -> Vec<bool> {
    let monsters = game.state.actors.monster_ids();
    monsters.iter().for_each(|&id| game.state.actors[id].health = 999);
    act(game);
    monsters.iter().map(|&id| game.state.actors[id].health < 999).collect()
}

#[test]
fn a_blow_on_the_unaware_is_sure_and_multiplied_and_ignores_a_shell() {
    let odds = |game: Game| game.nearest().struck;
    assert_eq!(odds(hunted(&["@1"], &["rust-crab"])).damage, Dice { least: 1, most: 1 });
    let sneak = odds(scene(&["@1"], &["rust-crab"]));
    assert_eq!((sneak.percent, sneak.damage), (100, Dice { least: 6, most: 12 }));
    assert_eq!(odds(scene(&["@1"], &["rust-crab"]).wearing("dagger")).damage.least, 12);
}

#[test]
fn weapons_have_their_own_patterns() {
    let hit = |rows: &[&str], weapon| {
        struck(&mut scene(rows, &["ogre"]).wearing(weapon), |game| _ = game.repeat(STEP_EAST, 1))
    };
    assert_eq!(hit(&["@.1"], "spear"), [true]);
    assert_eq!(hit(&["@.1"], "sword"), [false]);
    assert_eq!(hit(&["1@1", "1.."], "axe"), [true, true, true]);
    assert_eq!(hit(&["1@1"], "sword"), [false, true]);
    let mut game = scene(&["@1w."], &["slag-golem"]).wearing("hammer");
    game.repeat(STEP_EAST, 1);
    assert_eq!(game.foe().pos.x, 2);
}

#[test]
fn the_pack_holds_twelve_kinds_and_what_is_put_down_stays_down() {
    let mut game = scene(&["@.."], &[]);
    let kinds: Vec<_> =
        CONTENT.ids::<Item>().filter(|&kind| CONTENT[kind].power.is_some()).take(13).collect();
    kinds
        .iter()
        .for_each(|&kind| game.state.floor.put_item(ivec2(1, 0), Stack { kind, count: 1 }, false));
    game.repeat(STEP_EAST, 1);
    assert_eq!(
        (game.state.hero.pack.len(), game.apply(Action::PickUp)),
        (CONTENT.rules.pack_slots.into(), Err(Refusal::NoRoom))
    );
    game.state.floor.items.clear();
    game.repeat(Action::Drop(0), 1);
    game.repeat(STEP_EAST, 1);
    game.repeat(Action::Step(crate::world::Direction::West), 1);
    assert_eq!(game.observe().held().count(), 11);
    game.repeat(Action::PickUp, 1);
    assert_eq!(game.observe().held().count(), 12);
}

#[test]
fn gear_is_swapped_with_the_pack_and_can_be_taken_off() {
    let mut game = scene(&["@"], &[]);
    game.spend("sword", None);
    assert_eq!((game.body().equipment.weapon(), names_held(&game)), (Some(named("sword")), vec![(1, "pick")]));
    game.repeat(Action::TakeOff(0), 1);
    assert_eq!((game.body().equipment.weapon(), names_held(&game)), (None, vec![(0, "sword"), (1, "pick")]));
    assert_eq!(game.apply(Action::TakeOff(0)), Err(Refusal::NoItem));
}

fn names_held(game: &Game) -> Vec<(usize, &'static str)> {
    game.observe().held().map(|(slot, item, _)| (slot, item.name(&CONTENT))).collect()
}

#[test]
fn rows_stay_put_and_a_quick_slot_waits_for_what_it_had() {
    let mut game = ["flare", "net", "pebble", "bow", "arrow"].into_iter().fold(scene(&["@"], &[]), |game, id| game.with(id, 1));
    [0, 3].into_iter().for_each(|slot| _ = game.repeat(Action::Drop(slot), 1));
    assert_eq!(game.apply(Action::Drop(0)), Err(Refusal::NoItem));
    let mut game = game.with("smoke-bomb", 1).with("dagger", 1).with("flare", 1);
    game.repeat(Action::SwapRows(1, 5), 1);
    assert_eq!(names_held(&game), ["flare", "dagger", "pebble", "smoke bomb", "arrow", "net"].into_iter().enumerate().collect::<Vec<_>>());
}

#[test]
fn a_potion_is_unknown_until_used_and_leaves_a_flask_that_oil_can_fill() {
    let mut game = scene(&["@"], &[]).with("potion-of-might", 2).lit(Lantern::Shuttered);
    assert!(matches!(game.observe().pack[0].0, ApparentItem::Unknown(_)));
    game.repeat(Action::Use(0, None), 1);
    assert_eq!(
        (game.observe().pack[0].0.name(&CONTENT), &game.body().statuses[..]),
        ("potion of might", &[(Status::Mighty, 24)][..])
    );
    game.repeat(Action::Use(1, None), 1);
    assert_eq!(
        (CONTENT[game.state.hero.pack[2].kind].id.as_str(), game.state.hero.oil()),
        ("fire-flask", CONTENT.rules.starting_oil - 42)
    );
}

#[test]
fn a_thrown_potion_breaks_over_its_target() {
    let mut game = scene(&["@..1"], &["ogre"]).with("potion-of-venom", 1);
    game.repeat(Action::Throw(0, ivec2(3, 0)), 1);
    assert!(game.foe().is(Status::Poisoned) && !game.body().is(Status::Poisoned));
}

#[test]
fn a_bolt_stops_at_the_first_body_a_beam_does_not_and_a_ball_spreads() {
    let hit = |id| {
        struck(&mut scene(&["@...1.1", "....1#."], &["ogre"]), |game| {
            _ = game.spend(id, Some(ivec2(6, 0)))
        })
    };
    assert_eq!(
        [hit("throwing-knife"), hit("wand-of-lightning"), hit("wand-of-fireball")],
        [[true, false, false], [true, true, false], [true, true, true]]
    );
}

#[test]
fn a_knife_can_be_fetched_and_a_bow_needs_arrows() {
    let mut game = scene(&["@..#"], &[]).with("bow", 1);
    assert_eq!(game.apply(Action::Use(0, Some(ivec2(2, 0)))), Err(Refusal::NoAmmo));
    game = game.with("arrow", 1);
    assert_eq!(game.apply(Action::Use(0, None)), Err(Refusal::BadAim));
    game.repeat(Action::Use(0, Some(ivec2(2, 0))), 1);
    game.spend("throwing-knife", Some(ivec2(3, 0)));
    assert_eq!((game.observe().held().count(), game.state.floor.items[0].pos), (1, ivec2(2, 0)));
}

#[test]
fn mapping_shows_the_floor_and_what_lies_on_it() {
    let mut game = scene(&["@#S."], &[]);
    game.state.floor.put_item(ivec2(3, 0), Stack { kind: named("gold"), count: 1 }, false);
    game.spend("scroll-of-mapping", None);
    let seen = game.observe();
    assert!(
        seen.scored
            && seen.cells[ivec2(2, 0)].terrain == Some(named("secret-door"))
            && seen.cells[ivec2(3, 0)].wanted
    );
    game.repeat(Action::Reveal, 1);
    assert!(!game.observe().scored);
}

#[test]
fn there_are_many_ways_out_of_a_fight() {
    let after = |id, target| {
        let mut game = hunted(&["1@.W....."], &["goblin"]);
        game.spend(id, target);
        (game.foe().awareness, game.body().pos.x)
    };
    assert_eq!(after("scroll-of-terror", None).0, Awareness::Fleeing);
    assert_eq!(after("scroll-of-slumber", None).0, Awareness::Asleep);
    assert_ne!(after("potion-of-shadow", None).0, Awareness::Hunting);
    assert_eq!(after("wand-of-blinking", Some(ivec2(7, 0))).1, 7);
    let mut game = hunted(&["1@........"], &["goblin"]);
    game.spend("scroll-of-escape", None);
    assert!(game.body().pos.x > 5);
}

#[test]
fn a_shrine_gives_one_gift_of_three_and_sells_a_second() {
    let mut game = scene(&["@_"], &[]);
    assert_eq!(game.apply(Action::Choose(0)), Err(Refusal::NoGift));
    game.repeat(STEP_EAST, 1);
    let first = game.observe().offer.unwrap();
    game.repeat(Action::Choose(1), 1);
    assert_eq!(
        (first.gifts.len(), first.price, game.apply(Action::Choose(0))),
        (3, 0, Err(Refusal::NoGold))
    );
    game.state.hero.gold = game.observe().offer.unwrap().price;
    game.repeat(Action::Choose(1), 1);
    assert_eq!(
        (game.body().equipment.gifts(), game.state.hero.gold, game.observe().offer),
        (&first.gifts[1..], 0, None)
    );
}

#[test]
fn the_flame_cannot_be_shuttered_starts_a_chase_and_wins_at_the_way_out() {
    let mut game = scene(&["@<.<#1"], &["goblin"]);
    game.state.floor.put_item(ivec2(2, 0), Stack { kind: named("first-flame"), count: 1 }, false);
    game.repeat(STEP_EAST, 1);
    assert_eq!(game.apply(Action::Descend), Err(Refusal::NoFlame));
    game.repeat(STEP_EAST, 2);
    assert_eq!(
        (game.foe().awareness, game.apply(Action::Shine(Lantern::Shuttered))),
        (Awareness::Hunting, Err(Refusal::Unquenchable))
    );
    game.repeat(Action::Descend, 1);
    assert_eq!(
        (game.state.ending, game.apply(Action::Wait)),
        (Some(Ending::Won), Err(Refusal::Over))
    );
}
