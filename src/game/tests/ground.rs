//! Flames, doors, mirrors, and the terrain that comes and goes with the light.

use super::*;
use crate::game::{LightLevel, Refusal};
use crate::world::Direction::*;

const WORK: Action = Action::Work(East);
const SHUTTER: Action = Action::Shine(Lantern::Shuttered);

#[test]
fn a_flame_is_kindled_for_oil_by_hand_or_by_a_step_and_snuffed_for_nothing() {
    for kindle in [WORK, STEP_EAST] {
        let mut game = scene(&["@b"], &[]).lit(Lantern::Shuttered);
        let lights =
            [kindle, WORK].map(|action| (game.repeat(action, 1), game.observe().here().light).1);
        assert_eq!(
            (lights, game.state.hero.oil()),
            ([LightLevel::Lit, LightLevel::Dark], CONTENT.rules.starting_oil - 17)
        );
    }
}

#[test]
fn fuel_is_set_alight_and_a_fire_is_beaten_out() {
    let mut game = scene(&["@="], &[]);
    assert_eq!(
        [(); 2].map(|()| (game.repeat(WORK, 1), game.state.floor.fire[ivec2(1, 0)] > 0).1),
        [true, false]
    );
    assert_eq!(scene(&["@."], &[]).apply(WORK), Err(Refusal::NoWork));
}

#[test]
fn a_pebble_puts_out_a_torch_on_a_post_or_in_a_hand() {
    for (row, monsters) in [("@W...T", &[][..]), ("@W...1", &["goblin-guard"])] {
        let mut game = scene(&[row], monsters).lit(Lantern::Shuttered);
        assert_eq!(game.state.lighting.level(ivec2(4, 0)), LightLevel::Lit);
        game.spend("pebble", Some(ivec2(5, 0)));
        assert_eq!(game.state.lighting.level(ivec2(4, 0)), LightLevel::Dark);
    }
}

#[test]
fn things_of_the_dark_miss_more_by_a_hearth() {
    let odds = |row, monster| hunted(&[row], &[monster]).nearest().strikes.percent;
    assert_eq!([odds("B@1", "kobold"), odds("T@1", "kobold"), odds("B@1", "goblin")], [50, 85, 85]);
}

#[test]
fn a_shut_door_cuts_off_light_and_beasts_but_not_goblins() {
    for (monster, gets_through) in [("jackal", false), ("goblin", true)] {
        let mut game = hunted(&["@'..1"], &[monster]).tough();
        game.repeat(WORK, 1);
        assert_eq!(lights(&game), "##   ");
        assert_eq!(wounds(&game.wait(10)) > 0, gets_through, "{monster}");
    }
    assert_eq!(
        scene(&["@'"], &[]).with_lying("dagger", ivec2(1, 0)).apply(WORK),
        Err(Refusal::Obstructed)
    );
}

#[test]
fn a_lock_opens_its_gate_only_to_a_beam_from_a_mirror() {
    let mut game = scene(&["O#G", "...", "/@."], &[]);
    let mut gate_after = |action| (game.repeat(action, 1), game.terrain(ivec2(2, 0)).to_owned()).1;
    assert_eq!(gate_after(Action::Shine(Lantern::Hooded(NorthWest))), "gate");
    assert_eq!(gate_after(Action::Shine(Lantern::Hooded(West))), "gate");
    assert_eq!(gate_after(Action::Work(West)), "open-gate");
}

#[test]
fn a_toll_opens_the_nearest_gate_on_its_own_side_of_the_wall() {
    let mut game = scene(&["G#P@..G.G"], &[]);
    assert!(game.repeat(Action::Work(West), 1).contains(&Event::GateOpened));
    assert_eq!([0, 6, 8].map(|x| game.terrain(ivec2(x, 0))), ["gate", "open-gate", "gate"]);
    assert_eq!(game.state.hero.oil(), CONTENT.rules.starting_oil - 71);
}

#[test]
fn a_bridge_of_light_drops_a_walker_in_the_dark_and_holds_a_flier_and_the_hero() {
    for (monster, lives) in [("ogre", false), ("cave-bat", true)] {
        let mut game = scene(&["@HHH1"], &[monster]);
        game.repeat(STEP_EAST, 1);
        (game.actor(1).pos, game.actor(1).awareness) = (ivec2(3, 0), Awareness::Hunting);
        game.repeat(SHUTTER, 1);
        assert_eq!(game.state.actors.monsters().count() == 1, lives);
        assert_eq!([1, 2].map(|x| game.terrain(ivec2(x, 0))), ["light-bridge", "faded-bridge"]);
        assert_eq!(game.apply(STEP_EAST), Err(Refusal::Gap));
    }
}

#[test]
fn a_hammer_knocks_a_monster_into_a_chasm() {
    let mut game = scene(&["@1:"], &["ogre"]).wearing("hammer");
    assert!(game.repeat(STEP_EAST, 1).iter().any(|event| matches!(event, Event::Fell { .. })));
    assert_eq!(game.state.actors.monsters().count(), 0);
}

#[test]
fn vines_and_shade_doors_let_one_by_only_in_the_dark() {
    for row in ["@V.", "@D."] {
        let mut game = scene(&[row], &[]);
        assert_eq!(game.apply(STEP_EAST), Err(Refusal::Blocked));
        game.repeat(SHUTTER, 1);
        game.repeat(STEP_EAST, 2);
        game.repeat(Action::Shine(Lantern::Open), 1);
        assert_eq!(game.apply(Action::Step(West)), Err(Refusal::Blocked));
    }
}

#[test]
fn a_light_outside_a_shade_door_cannot_shut_the_hero_in() {
    let mut game = scene(&["@..D.T"], &[]).lit(Lantern::Shuttered);
    game.repeat(STEP_EAST, 4);
    assert_eq!(game.body().pos.x, 4);
}

#[test]
fn a_shade_brings_oil_to_one_who_has_run_dry_on_a_bridge() {
    let mut game = scene(&["@HH::."], &[]);
    game.repeat(STEP_EAST, 2);
    game.state.hero.oil = 0;
    assert!(game.wait(25).contains(&Event::Hunted));
}
