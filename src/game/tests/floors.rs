//! What holds for every generated floor. `FLOOR_SEEDS=10000` tries more seeds.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::*;
use crate::content::{Class, Piece, Trait};
use crate::game::floor::Floor;
use crate::game::{Blueprint, Placement};
use crate::world::flow::{Flow, Footing};
use crate::world::{Direction, distance};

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
        if CONTENT[cell.terrain].harmful() || CONTENT[cell.terrain].follows_light() {
            Footing::Gap
        } else {
            cell.footing(&CONTENT)
        }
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
        let terrain = &CONTENT[cell.terrain];
        if terrain.smashed.or(terrain.unlocked).or(terrain.demolished).is_some()
            || terrain.follows_light()
        {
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

#[test]
fn no_set_piece_comes_twice_in_a_run_and_the_first_floor_has_every_lesson() {
    assert!(CONTENT.ids::<Piece>().count() >= 50);
    for seed in 0..200 {
        let mut dealt: Vec<*const Piece> = Vec::new();
        for depth in 1..=CONTENT.rules.floors {
            let id = FloorId::at(&CONTENT, depth).unwrap();
            let hand = generate::pieces::deal(&CONTENT, seed, id);
            let lessons: BTreeSet<&str> =
                hand.iter().filter_map(|piece| piece.teaches.as_deref()).collect();
            let all = ["beam", "door", "flame", "mirror", "set-down", "throw"];
            assert!(depth > 1 || lessons.iter().eq(&all), "seed {seed}");
            assert!(hand.len() >= CONTENT[id.region].pieces as usize, "seed {seed}, floor {depth}");
            assert!(
                hand.iter().all(|&piece| !dealt.contains(&std::ptr::from_ref(piece))),
                "seed {seed}, floor {depth}"
            );
            dealt.extend(hand.into_iter().map(std::ptr::from_ref));
        }
    }
}

#[test]
fn every_lock_can_be_opened_however_its_piece_is_turned() {
    let has_lock = |piece: &Piece| {
        piece
            .map
            .values()
            .iter()
            .any(|spot| matches!(spot, Spot::Ground(it) if CONTENT[*it].in_beam.is_some()))
    };
    let locked: Vec<_> = CONTENT.rows::<Piece>().filter(|(_, piece)| has_lock(piece)).collect();
    assert!(locked.len() >= 5);
    for ((_, piece), seed) in
        locked.into_iter().flat_map(|piece| (0..12).map(move |seed| (piece, seed)))
    {
        let mut room = generate::pieces::turned_at_random(
            &CONTENT,
            FloorId::first(&CONTENT),
            piece,
            &mut Rng::new(seed, 0),
        );
        let mirrors: Vec<Pos> = room.terrain.find(|&it| CONTENT[it].mirror.is_some()).collect();
        let floor = Floor::build(&CONTENT, &room);
        let ways_in = floor.cells.positions().filter(|&pos| floor.is_walkable(pos));
        let open = ways_in
            .map(|pos| Flow::towards(floor.footing().clone(), [pos]))
            .max_by_key(|flow| floor.cells.positions().filter_map(|pos| flow.cost(pos)).count())
            .unwrap();
        let places: Vec<Pos> =
            floor.cells.positions().filter(|&pos| open.cost(pos).is_some()).collect();
        let can_turn = |mirror: &Pos| {
            places
                .iter()
                .any(|&pos| distance(pos, *mirror) == 1 && pos.manhattan_distance(*mirror) == 1)
        };
        let mirrors: Vec<Pos> = mirrors.into_iter().filter(can_turn).collect();
        room.monsters.clear();
        let opens = |turned: u32, start: Pos, way| {
            let mut room = Blueprint { start, ..room.clone() };
            for (_, &pos) in
                mirrors.iter().enumerate().filter(|(index, _)| turned >> index & 1 == 1)
            {
                room.terrain[pos] = CONTENT[room.terrain[pos]].turned.unwrap();
            }
            let game = Game::starting_on(&CONTENT, 1, room).lit(Lantern::Hooded(way));
            game.state
                .floor
                .cells
                .find(|cell| CONTENT[cell.terrain].unlocked.is_some())
                .next()
                .is_none()
        };
        let solved = (0..1 << mirrors.len()).any(|turned| {
            places
                .iter()
                .any(|&pos| Direction::STRAIGHT.into_iter().any(|way| opens(turned, pos, way)))
        });
        assert!(solved, "{}", piece.id);
    }
}
