//! What holds for every generated floor. `FLOOR_SEEDS=10000` tries more seeds.

use rayon::prelude::*;

use super::*;
use crate::game::content::{Class, RULES, Trait};
use crate::game::furnish;
use crate::world::flow::{Flow, Footing};

fn check(seed: u64, depth: i32) {
    let Furnished { floor, start, monsters } = furnish::floor(seed, depth);
    let place = format!("seed {seed}, floor {depth}");
    let named = |id| floor.cells.find(move |cell| cell.terrain.id() == id);
    let flames = floor
        .items
        .iter()
        .filter(|lying| lying.stack.kind.class == Class::Flame)
        .map(|lying| lying.pos);
    let goals: Vec<Pos> = named("stairs").chain(flames).chain(named("shrine")).collect();
    let harmless = floor
        .cells
        .map(|cell| if cell.terrain.harmful() { Footing::Gap } else { cell.apparent().footing() });
    let safely = Flow::towards(harmless, [start]);
    assert!(
        goals.len() == 2 && goals.iter().all(|&goal| safely.cost(goal) > Some(0)),
        "{place}: the way on and the shrine"
    );
    assert_eq!(
        named("way-out").collect::<Vec<_>>(),
        Vec::from_iter((depth == RULES.floors).then_some(start)),
        "{place}"
    );

    let forced = floor.cells.map(|cell| {
        if cell.terrain.smashed.is_some() { Footing::Open(1) } else { cell.terrain.footing() }
    });
    let somehow = Flow::towards(forced, [start]);
    assert!(
        floor.items.iter().all(|lying| lying.pos != start
            && floor.walkable(lying.pos)
            && somehow.cost(lying.pos).is_some()),
        "{place}: items"
    );
    for (index, &(kind, pos, _)) in monsters.iter().enumerate() {
        let fits = if kind.traits.has(Trait::Aquatic) {
            floor.terrain(pos).wet
        } else {
            floor.walkable(pos)
        };
        assert!(
            fits && pos != start && monsters[..index].iter().all(|other| other.1 != pos),
            "{place}: {kind:?}"
        );
    }
    let border = floor
        .cells
        .positions()
        .filter(|&pos| !floor.cells.contains(pos - 1) || !floor.cells.contains(pos + 1));
    assert!(
        floor.walkable(start) && border.into_iter().all(|pos| floor.solid(pos)),
        "{place}: walls"
    );
}

#[test]
fn everything_can_be_reached_and_nothing_starts_out_of_place() {
    let seeds = std::env::var("FLOOR_SEEDS").map_or(200, |count| count.parse().unwrap());
    (0..seeds)
        .into_par_iter()
        .for_each(|seed: u64| (1..=RULES.floors).for_each(|depth| check(seed, depth)));
}

#[test]
fn a_floor_is_the_same_however_the_last_was_played() {
    let floors = [0, 9].map(|waits| {
        let mut game = hunted(&["@>.1"], &["giant-white-rat"]);
        game.repeat(STEP_EAST, 1);
        game.wait(waits);
        assert!(game.repeat(Action::Descend, 1).contains(&Event::Descended(2)));
        format!("{:?} {:?}", game.floor.items, game.floor.gifts)
    });
    assert_eq!(floors[0], floors[1]);
}
