//! Awareness, and the question that each kind of monster asks.

use super::*;
use crate::game::Awareness::*;
use crate::game::Refusal;
use crate::world::Direction::*;
use crate::world::distance;

fn awake(mut game: Game) -> Game {
    game.actor(1).awareness = Wandering;
    game.actor(1).statuses.push((Status::Stuck, 99));
    game
}

#[test]
fn a_monster_notices_by_light_and_is_suspicious_before_it_hunts() {
    let moods = |setting| {
        let mut game = awake(scene(&["@...1"], &["goblin"])).lit(setting);
        [(); 2].map(|()| (game.wait(1), game.foe().awareness).1)
    };
    assert_eq!(
        (moods(Lantern::Open), moods(Lantern::Shuttered)),
        ([Suspicious, Hunting], [Wandering, Wandering])
    );
}

#[test]
fn noise_goes_round_corners_and_not_through_walls() {
    let mood = |rows: &[&str]| {
        let mut game = awake(scene(rows, &["goblin"])).lit(Lantern::Shuttered);
        game.repeat(STEP_EAST, 1);
        game.foe().awareness
    };
    assert_eq!(
        [mood(&["@,..", "###1"]), mood(&["@...", "###1"]), mood(&["@,#1"])],
        [Suspicious, Wandering, Wandering]
    );
}

#[test]
fn a_hunter_rounds_a_corner_and_can_be_shaken_off_in_the_dark() {
    let mut game = hunted(&["@#1", "..."], &["jackal"]);
    assert!(wounds(&game.wait(8)) > 0);
    let mut game = hunted(&["@..................1"], &["goblin"]).lit(Lantern::Shuttered);
    game.wait(5);
    assert_eq!(game.foe().awareness, Suspicious);
}

#[test]
fn a_pack_wakes_together_and_surrounds() {
    let mut game = scene(&[".......", ".@..111", "......."], &["jackal"]).tough();
    game.provoke(1);
    game.wait(7);
    assert!(game.state.actors.monsters().all(|jackal| distance(jackal.pos, game.body().pos) == 1));
}

#[test]
fn a_hurt_rat_flees_past_a_dead_end_to_open_ground() {
    let mut game = hunted(&["##.#######", "@.1.......", "##########"], &["giant-white-rat"]);
    game.actor(1).health = 1;
    game.wait(4);
    assert_eq!((game.foe().awareness, game.foe().pos), (Fleeing, ivec2(6, 1)));
}

#[test]
fn an_archer_shoots_only_what_is_lit() {
    let shots = |setting| wounds(&hunted(&["@.W.1"], &["goblin-archer"]).lit(setting).wait(6));
    assert!(shots(Lantern::Open) > 0 && shots(Lantern::Shuttered) == 0);
    assert!(!hunted(&["@1"], &["goblin-archer"]).wait(6).contains(&invoked("goblin-archer")));
}

#[test]
fn a_kobold_strikes_from_two_cells() {
    assert!(wounds(&hunted(&["@W1"], &["kobold"]).wait(6)) > 0);
}

#[test]
fn a_stalker_moves_only_in_the_dark() {
    let stops_at = |setting| {
        let mut game = hunted(&["@.......1"], &["gloom-stalker"]).tough().lit(setting);
        game.wait(6);
        game.foe().pos.x
    };
    assert_eq!([stops_at(Lantern::Open), stops_at(Lantern::Shuttered)], [5, 1]);
}

#[test]
fn a_moth_drinks_oil_and_forgets_a_shuttered_lantern() {
    let drinks = |setting| {
        hunted(&["@1"], &["cinder-moth"]).lit(setting).wait(5).contains(&Event::Drained(15))
    };
    assert!(drinks(Lantern::Open) && !drinks(Lantern::Shuttered));
}

#[test]
fn a_listener_ignores_light_and_hears_steps() {
    let mut game = awake(scene(&["@....1"], &["listener"]));
    game.wait(5);
    assert_eq!(game.foe().awareness, Wandering);
    game.repeat(STEP_EAST, 2);
    assert_eq!(game.foe().awareness, Hunting);
}

#[test]
fn an_ogre_shows_its_blow_a_turn_ahead() {
    for (action, hurt) in [(Action::Wait, true), (Action::Step(South), false)] {
        let mut game = hunted(&["@1", ".."], &["ogre"]);
        assert_eq!((game.wait(1), game.observe().here().marked), (vec![invoked("ogre")], true));
        assert_eq!(wounds(&game.repeat(action, 1)) > 0, hurt);
    }
}

#[test]
fn a_shrieker_wakes_the_floor() {
    let mut game = scene(&["@..1......+...2"], &["shrieker", "goblin"]);
    game.provoke(1);
    game.wait(1);
    assert_eq!(game.actor(2).awareness, Suspicious);
}

#[test]
fn a_mender_heals_its_allies_and_not_the_player() {
    let mut game = hunted(&["@W.12"], &["bog-mender", "rust-crab"]).with_health(5);
    game.actor(2).health = 1;
    let healed: Vec<_> =
        game.wait(1).into_iter().filter(|event| matches!(event, Event::Healed { .. })).collect();
    assert!(
        matches!(healed[..], [Event::Healed { creature, amount: 7 }] if creature.id == ActorId(2))
    );
}

#[test]
fn a_thief_runs_with_the_oil_and_drops_it_when_killed() {
    let mut game = hunted(&["@1...."], &["tallow-imp"]);
    assert!(game.wait(4).contains(&Event::Drained(70)));
    assert_eq!(game.foe().awareness, Fleeing);
    let imp = game.foe().pos;
    game.actor(1).health = 1;
    game.spend("wand-of-lightning", Some(imp));
    assert_eq!(
        game.state
            .floor
            .items
            .iter()
            .map(|lying| (CONTENT[lying.stack.kind].id.as_str(), lying.stack.count))
            .collect::<Vec<_>>(),
        [("oil-can", 70)]
    );
}

#[test]
fn a_puffball_bursts_over_whoever_is_beside_it() {
    let mut game = scene(&["@1"], &["puffball"]);
    game.repeat(STEP_EAST, 1);
    assert!(game.body().is(Status::Poisoned) && game.observe().here().smoke);
}

#[test]
fn a_snuffer_puts_out_lights_unless_it_is_dazzled() {
    for (action, snuffed) in [(Action::Wait, true), (Action::Flare, false)] {
        let mut game = hunted(&["B@..1"], &["snuffer"]);
        game.repeat(action, 1);
        assert_eq!(
            (game.state.lantern() == Lantern::Shuttered, game.terrain(ivec2(0, 0)) == "brazier"),
            (snuffed, snuffed)
        );
    }
}

#[test]
fn a_lamplighter_makes_the_player_glow() {
    let mut game = hunted(&["b@.W1"], &["lamplighter"]).lit(Lantern::Shuttered);
    game.wait(1);
    assert!(game.body().is(Status::Marked) && game.terrain(ivec2(0, 0)) == "lit-brazier");
}

#[test]
fn an_eel_drags_the_player_to_the_water_and_stays_in_it() {
    let mut game = hunted(&["@.~1"], &["lantern-eel"]).tough();
    game.set(ivec2(3, 0), "deep-water");
    game.wait(4);
    assert_eq!((game.body().pos.x, game.foe().pos.x), (2, 3));
}

#[test]
fn a_beetle_blows_up_itself_and_the_wall() {
    let mut game = hunted(&["........", "...@1#..", "........"], &["powder-beetle"]);
    game.wait(1);
    assert_eq!(wounds(&game.repeat(Action::Step(West), 2)), 0);
    assert_eq!((game.state.actors.all().len(), game.terrain(ivec2(5, 1))), (1, "gravel"));
}

#[test]
fn the_spore_mother_breeds() {
    let mut game = hunted(&["@.W1."], &["spore-mother"]);
    game.wait(2);
    assert_eq!(game.actor(2).kind, named("puffball"));
}

#[test]
fn speed_and_haste_set_how_far_a_monster_comes() {
    let distance_covered = |id, hasted: bool| {
        let mut game = hunted(&["@........1"], &[id]);
        game.actor(0).statuses.extend(hasted.then_some((Status::Hasted, 9)));
        game.actor(1).cooldown = 99;
        game.wait(4);
        9 - game.foe().pos.x
    };
    assert_eq!(
        [
            distance_covered("goblin", false),
            distance_covered("goblin", true),
            distance_covered("drowned-miner", false)
        ],
        [4, 2, 2]
    );
}

#[test]
fn a_power_is_refused_out_of_range_and_while_it_is_not_ready() {
    let spit = r#"player.power = { aim = "bolt", range = 2, cooldown = 3, effects = ["kindle"] }"#;
    let mut game = scene_in(&content_with(&[("monsters.toml", spit)]), &["@..."], &[]);
    let mut invoke = |x| game.apply(Action::Invoke(ivec2(x, 0))).map(drop);
    assert_eq!(
        [invoke(3), invoke(2), invoke(2)],
        [Err(Refusal::BadAim), Ok(()), Err(Refusal::NotReady)]
    );
    game.wait(2);
    assert!(game.apply(Action::Invoke(ivec2(2, 0))).is_ok());
}

#[test]
fn a_monsters_gear_counts_as_the_heros_does() {
    let content = content_with(&[("monsters.toml", r#"goblin.gear = ["spear", "chain-shirt"]"#)]);
    let (bare, armed) = (scene(&["@1"], &["goblin"]), scene_in(&content, &["@1"], &["goblin"]));
    let (bare, armed) = (bare.nearest(), armed.nearest());
    assert_eq!(
        (
            armed.stats.defence - bare.stats.defence,
            armed.strikes.damage.least - bare.strikes.damage.least
        ),
        (2, 3)
    );
    assert!(armed.has(crate::content::Trait::Reach));
}

#[test]
fn a_crawler_waits_outside_bright_light_and_comes_in_the_dark() {
    let mut game = hunted(&["@.......1"], &["pale-crawler"]).tough();
    assert_eq!((wounds(&game.wait(12)), game.foe().pos.x), (0, 4));
    assert!(wounds(&game.lit(Lantern::Shuttered).wait(8)) > 0);
}

#[test]
fn a_guard_walks_its_route_to_and_fro_with_its_light() {
    let mut game = scene(&["@#1....."], &["goblin-guard"]).awake();
    game.actor(1).route = Some([ivec2(2, 0), ivec2(6, 0)]);
    let places = [(); 10].map(|()| (game.wait(1), game.foe().pos.x).1);
    assert_eq!(places, [3, 4, 5, 6, 5, 4, 3, 2, 3, 4]);
    assert_eq!(game.state.lighting.level(ivec2(5, 0)), crate::game::LightLevel::Lit);
}

#[test]
fn a_miner_waits_then_follows_and_pays_at_the_stairs() {
    let mut game = scene(&["@.1......>"], &["lost-miner"]);
    game.wait(3);
    assert_eq!(game.foe().pos.x, 2);
    assert!(game.repeat(STEP_EAST, 9).iter().any(|event| matches!(event, Event::Joined { .. })));
    assert_eq!((game.body().pos.x, game.foe().pos.x), (9, 8));
    let before = game.observe();
    game.repeat(Action::Descend, 1);
    let after = game.observe();
    assert!(after.oil > before.oil + 50 && after.gifts.len() == 1);
}

#[test]
fn no_weapon_wins_a_duel_in_a_corridor_for_nothing() {
    let weapons = CONTENT.rows::<Item>().filter(|(_, item)| item.class.slot() == Some(0));
    for (_, weapon) in weapons {
        let blows_taken = |seed| {
            let mut game =
                hunted(&["@..1................"], &["rust-crab"]).tough().wearing(&weapon.id);
            game.rng = Rng::new(seed, 0);
            let mut taken = 0;
            while game.state.actors.monsters().next().is_some() {
                let action = game.observe().foe_towards(East).map_or(Action::Wait, |_| STEP_EAST);
                let is_blow = |event: &&Event| matches!(event, Event::Swung { target, .. } if target.id.is_hero());
                taken += game.repeat(action, 1).iter().filter(is_blow).count();
            }
            taken
        };
        assert!((0..20).all(|seed| blows_taken(seed) > 0), "{}", weapon.id);
    }
}

#[test]
fn a_slow_monster_can_be_outwalked_until_it_is_wounded() {
    let gap_after = |first| {
        let mut game = hunted(&["..........@1"], &["drowned-miner"]).tough();
        game.actor(1).statuses.push((Status::Stunned, 1));
        game.repeat(first, 1);
        game.repeat(Action::Step(West), 10);
        game.foe().pos.x - game.body().pos.x
    };
    assert!(gap_after(Action::Wait) > 2 && gap_after(STEP_EAST) == 1);
}

#[test]
fn nobody_heals_with_a_hunter_close_behind() {
    let health_after_a_walk = |row, monsters: &[&str]| {
        let mut game = hunted(&[row], monsters).with_health(20);
        assert_eq!(wounds(&game.repeat(Action::Step(West), 12)), 0);
        game.body().health
    };
    assert!(health_after_a_walk("............@..", &[]) > 20);
    for row in ["............@1.", "............@.1"] {
        assert_eq!(health_after_a_walk(row, &["goblin"]), 20, "{row}");
    }
}

#[test]
fn walking_about_does_not_bring_on_another_blow_that_can_be_dodged() {
    let mut game = hunted(&["..........@1"], &["ogre"]).tough();
    let is_blow = |event: &&Event| **event == invoked("ogre");
    let mut events = game.wait(1);
    events.extend(game.repeat(Action::Step(West), 8));
    events.extend(game.wait(3));
    assert_eq!(events.iter().filter(is_blow).count(), 1);
}

#[test]
fn a_hunter_two_cells_away_keeps_the_trail_in_the_dark_in_every_direction() {
    for rows in [["@.1", "...", "..."], ["@..", "...", "..1"]] {
        assert!(hunted(&rows, &["jackal"]).lit(Lantern::Shuttered).foe_perceives());
    }
}

#[test]
fn a_stalker_that_is_jabbed_from_out_of_reach_comes_on() {
    let mut game = hunted(&["@.1"], &["gloom-stalker"]).tough().wearing("spear");
    assert!(wounds(&game.repeat(STEP_EAST, 4)) > 0);
}
