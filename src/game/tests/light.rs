//! Light, oil, fire, smoke and the ground.

use super::*;
use crate::game::Observation;
use crate::game::Refusal;
use crate::world::Direction::*;

fn burning(game: &Game) -> String {
    game.state.floor.fire.values().iter().map(|&turns| if turns > 0 { '^' } else { '.' }).collect()
}

#[test]
fn glowing_ground_is_seen_from_afar_and_what_is_left_is_remembered() {
    let mut game = scene(&["@......f..."], &[]);
    game = game.lit(Lantern::Shuttered);
    assert_eq!(lights(&game), "--   +++++ ");
    assert_eq!(game.observe().cells[ivec2(3, 0)].terrain, Some(named("floor")));
}

#[test]
fn light_behind_a_wall_does_not_show_the_wall() {
    assert_eq!(lights(&scene(&["@...#B"], &[]).lit(Lantern::Shuttered)), "--    ");
}

#[test]
fn health_returns_only_in_bright_light_and_fastest_by_a_hearth() {
    let after = |row, setting| {
        let mut game = scene(&[row], &[]).with_health(10).lit(setting);
        game.wait(12);
        game.body().health
    };
    assert_eq!(
        [
            after("@.", Lantern::Open),
            after("@.", Lantern::Shuttered),
            after("@f", Lantern::Shuttered),
            after("@B", Lantern::Shuttered)
        ],
        [13, 10, 10, 25]
    );
}

#[test]
fn fire_runs_along_oil_gives_light_stops_at_water_and_leaves_ash_and_smoke() {
    let mut game = scene(&["@..%%%~%"], &[]).lit(Lantern::Shuttered);
    game.ignite(ivec2(3, 0), 1);
    game.wait(1);
    assert_eq!((burning(&game).as_str(), lights(&game).as_str()), ("...^^...", "+######+"));
    game.wait(6);
    assert_eq!(burning(&game), "....^^..");
    assert_eq!((game.terrain(ivec2(3, 0)), game.state.floor.smoke[ivec2(3, 0)] > 0), ("ash", true));
}

#[test]
fn fire_eats_grass_and_wood_but_not_stone() {
    let mut game = scene(&["@.\"\"\"=X.\""], &[]);
    (2..5).for_each(|x| game.ignite(ivec2(x, 0), 9));
    game.wait(30);
    assert_eq!(
        game.state
            .floor
            .cells
            .values()
            .iter()
            .map(|cell| CONTENT[cell.terrain].mark)
            .collect::<String>(),
        "..;;;;;.\""
    );
}

#[test]
fn water_puts_out_whoever_is_burning() {
    let mut game = scene(&["@~"], &[]);
    game.state.floor.fire[ivec2(0, 0)] = 1;
    assert_eq!(wounds(&game.wait(1)), CONTENT.rules.burn);
    assert_eq!(wounds(&game.repeat(STEP_EAST, 1)), 0);
}

#[test]
fn smoke_blocks_sight_until_it_clears() {
    let mut game = scene(&["@....."], &[]);
    game.state.floor.smoke[ivec2(2, 0)] = 2;
    game.wait(1);
    assert_eq!(lights(&game), "###   ");
    game.wait(1);
    assert_eq!(lights(&game), "####++");
}

#[test]
fn a_step_cannot_cut_a_corner_or_cross_deep_water() {
    let mut game = scene(&["@#", "W."], &[]);
    assert_eq!(
        [SouthEast, South].map(|way| game.apply(Action::Step(way))),
        [Err(Refusal::Corner), Err(Refusal::Gap)]
    );
    assert_eq!(game.turn(), 0);
}

#[test]
fn a_door_hides_what_is_behind_it_until_it_is_entered() {
    let mut game = scene(&["@+.."], &[]);
    assert_eq!(lights(&game), "##  ");
    game.repeat(STEP_EAST, 1);
    assert_eq!(lights(&game), "####");
}

#[test]
fn a_secret_door_is_a_wall_until_light_is_close() {
    let mut game = scene(&["@...S."], &[]).lit(Lantern::Shuttered);
    game.repeat(STEP_EAST, 3);
    assert_eq!(game.apply(STEP_EAST), Err(Refusal::Blocked));
    assert_eq!(game.repeat(Action::Shine(Lantern::Open), 1), [Event::Found(named("secret-door"))]);
    game.repeat(STEP_EAST, 2);
}

#[test]
fn bright_light_shows_a_trap() {
    let mut game = scene(&["@...^"], &[]);
    assert_eq!(game.observe().cells[ivec2(4, 0)].terrain, Some(named("floor")));
    assert_eq!(game.repeat(STEP_EAST, 1), [Event::Found(named("spike-trap"))]);
}

#[test]
fn a_web_holds_and_a_barricade_is_smashed() {
    let mut game = scene(&["@wX."], &[]);
    let events = game.repeat(STEP_EAST, 5);
    assert!(
        events.contains(&Event::Struggled(Status::Stuck)) && game.terrain(ivec2(2, 0)) == "gravel"
    );
    assert_eq!(game.body().pos.x, 3);
}

#[test]
fn the_cells_that_are_shown_as_watched_are_those_from_which_a_monster_notices() {
    let hall = ["1.........", "..#.......", "....#.....", ".........@"];
    let (mut watched_cells, mut safe_cells) = (0, 0);
    for monster in ["goblin", "kobold", "cinder-moth", "listener"] {
        for setting in [Lantern::Shuttered, Lantern::Open, Lantern::Hooded(North)] {
            let mut game = scene(&hall, &[monster]).awake().lit(setting).mapped();
            let watched = Observation {
                monsters: vec![Figure::of(&game.state, game.foe())],
                ..game.observe()
            }
            .watched();
            for pos in watched
                .positions()
                .filter(|&pos| game.state.floor.is_walkable(pos))
                .skip(1)
                .collect::<Vec<_>>()
            {
                game.actor(0).pos = pos;
                game.look();
                assert_eq!(
                    watched[pos],
                    game.foe_perceives(),
                    "{:?} with {setting:?} at {pos}",
                    game.foe().kind
                );
                *(if watched[pos] { &mut watched_cells } else { &mut safe_cells }) += 1;
            }
        }
    }
    assert!(watched_cells > 80 && safe_cells > 100);
}

#[test]
fn the_rate_that_is_shown_is_the_oil_that_is_burnt() {
    let mut game = scene(&["@"], &[]).wearing("miser-lens");
    let before = game.observe();
    game.wait(100);
    assert!(before.burn < 100 && before.oil - game.observe().oil == before.burn);
}
