//! Field of view, Dijkstra maps and generators.

use deepwick::gfx::ivec2;
use deepwick::world::flow::{Flow, Footing};
use deepwick::world::mapgen::{Generator, Ground, LARGEST_ROOM};
use deepwick::world::{Direction, Grid, Pos, Rng, fov};
use proptest::prelude::*;

fn sight(walls: &Grid<bool>, from: Pos, radius: i32) -> Grid<bool> {
    let mut seen = walls.map(|_| false);
    let opaque = |pos| walls.get(pos).is_none_or(|&wall| wall);
    fov::cast(from, radius, opaque, |pos| {
        if seen.contains(pos) {
            seen[pos] = true;
        }
    });
    seen
}

/// Checks a picture in which `@` looks, `#` is a wall, and `?` is a floor that is not seen.
fn sees(rows: &[&str], radius: i32) {
    let marks = Grid::from_fn(ivec2(rows[0].len() as i32, rows.len() as i32), |pos| {
        rows[pos.y as usize].as_bytes()[pos.x as usize]
    });
    let from = marks.find(|&mark| mark == b'@').next().unwrap();
    assert_eq!(
        sight(&marks.map(|&mark| mark == b'#'), from, radius),
        marks.map(|&mark| mark != b'?')
    );
}

fn rubble(seed: u64, percent: i32) -> Grid<bool> {
    let mut rng = Rng::new(seed, 0);
    Grid::from_fn(ivec2(13, 11), |_| rng.chance(percent))
}

#[test]
fn a_pillar_casts_a_widening_shadow() {
    sees(&[".......???", "@..#??????", ".......???"], 99);
    sees(&["......????", "@..#??????", "......????"], 5);
    sees(&[".....???", "@.#?????", ".....???"], 99);
}

#[test]
fn every_wall_of_a_room_is_seen_from_its_corner() {
    sees(&["#########", "#@......#", "#.......#", "#########"], 99);
}

#[test]
fn the_generator_never_changes() {
    let mut rng = Rng::new(1, 2);
    assert_eq!([(); 4].map(|()| rng.below(1000)), [477, 415, 125, 113]);
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn sight_is_symmetric(seed: u64, percent in 5..45, radius in 2..20) {
        let walls = rubble(seed, percent);
        let views = Grid::from_fn(walls.size(), |pos| sight(&walls, pos, radius));
        for a in walls.find(|&wall| !wall) {
            for b in walls.find(|&wall| !wall) {
                prop_assert_eq!(views[a][b], views[b][a]);
            }
        }
    }

    #[test]
    fn each_cost_is_the_cheapest_neighbours_plus_its_toll(seed: u64) {
        let (walls, goal, mut rng) = (rubble(seed, 25), ivec2(6, 5), Rng::new(seed, 1));
        let tolls = walls.map(|_| rng.range(1..=5));
        let solid = |pos: Pos| pos != goal && walls.get(pos).is_none_or(|&wall| wall);
        let footing = Grid::from_fn(walls.size(), |pos| if solid(pos) { Footing::Solid } else { Footing::Open(tolls[pos] as u8) });
        let flow = Flow::towards(footing, [goal]);
        for pos in walls.positions().filter(|&pos| !solid(pos) && pos != goal) {
            let via = |way: Direction| Some(flow.cost(pos + way).filter(|_| !way.cuts_corner(pos, solid))? + tolls[pos + way]);
            prop_assert_eq!(flow.cost(pos), Direction::ALL.into_iter().filter_map(via).min());
            prop_assert_eq!(flow.cost(pos), flow.downhill(pos, |_| true).and_then(via));
        }
    }

    #[test]
    fn every_room_fits_its_place_and_is_mostly_floor(seed: u64, generator in proptest::sample::select(vec![Generator::Rooms, Generator::Caves, Generator::Canals, Generator::Halls])) {
        let room = generator.room(&mut Rng::new(seed, 1));
        prop_assert!(room.size().cmple(LARGEST_ROOM).all());
        prop_assert!(room.find(|&ground| ground == Ground::Floor).count() >= 20);
    }
}
