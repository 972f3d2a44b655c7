//! What holds for every generated floor. `FLOOR_SEEDS=10000` tries more seeds.

use rayon::prelude::*;

use super::*;
use crate::content::{Class, Trait};
use crate::game::Placement;
use crate::game::floor::Floor;
use crate::world::flow::{Flow, Footing};

fn check(seed: u64, depth: i32) {
    let blueprint = generate::floor(&CONTENT, seed, FloorId::at(&CONTENT, depth).unwrap());
    let (floor, start, monsters) =
        (Floor::build(&CONTENT, &blueprint), blueprint.start, blueprint.monsters);
    let place = format!("seed {seed}, floor {depth}");
    let named = |id| floor.cells.find(move |cell| CONTENT[cell.terrain].id == id);
    let flames = floor
        .items
        .iter()
        .filter(|item| CONTENT[item.stack.kind].class == Class::Flame)
        .map(|item| item.pos);
    let goals: Vec<Pos> = named("stairs").chain(flames).chain(named("shrine")).collect();
    let harmless = floor.cells.map(|cell| {
        if CONTENT[cell.terrain].harmful() { Footing::Gap } else { cell.footing(&CONTENT) }
    });
    let safely = Flow::towards(harmless, [start]);
    assert!(
        goals.len() == 2 && goals.iter().all(|&goal| safely.cost(goal) > Some(0)),
        "{place}: the way on and the shrine"
    );
    assert_eq!(
        named("way-out").collect::<Vec<_>>(),
        Vec::from_iter((depth == CONTENT.rules.floors).then_some(start)),
        "{place}"
    );

    let forced = floor.cells.map(|cell| {
        if CONTENT[cell.terrain].smashed.is_some() {
            Footing::Open(1)
        } else {
            CONTENT[cell.terrain].footing()
        }
    });
    let somehow = Flow::towards(forced, [start]);
    assert!(
        floor.items.iter().all(|item| item.pos != start
            && floor.is_walkable(item.pos)
            && somehow.cost(item.pos).is_some()),
        "{place}: items"
    );
    for (index, &Placement { kind, pos, .. }) in monsters.iter().enumerate() {
        let fits = if CONTENT[kind].traits.has(Trait::Aquatic) {
            CONTENT[floor.terrain(pos)].wet
        } else {
            floor.is_walkable(pos)
        };
        assert!(
            fits && pos != start && monsters[..index].iter().all(|other| other.pos != pos),
            "{place}: {kind:?}"
        );
    }
    let border = floor
        .cells
        .positions()
        .filter(|&pos| !floor.cells.contains(pos - 1) || !floor.cells.contains(pos + 1));
    assert!(
        floor.is_walkable(start) && border.into_iter().all(|pos| floor.is_solid(pos)),
        "{place}: walls"
    );
}

#[test]
fn everything_can_be_reached_and_nothing_starts_out_of_place() {
    let seeds = std::env::var("FLOOR_SEEDS").map_or(200, |count| count.parse().unwrap());
    (0..seeds)
        .into_par_iter()
        .for_each(|seed: u64| (1..=CONTENT.rules.floors).for_each(|depth| check(seed, depth)));
}

#[test]
fn a_floor_is_the_same_however_the_last_was_played() {
    let floors = [0, 9].map(|waits| {
        let mut game = hunted(&["@>.1"], &["giant-white-rat"]);
        game.repeat(STEP_EAST, 1);
        game.wait(waits);
        game.repeat(Action::Descend, 1);
        assert_eq!(game.depth(), 2);
        format!("{:?} {:?}", game.state.floor.items, game.state.floor.gifts)
    });
    assert_eq!(floors[0], floors[1]);
}
