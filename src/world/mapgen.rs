//! The shapes of rooms. The rules decide what each kind of ground is, and what lives on it.

use glam::{IVec2, ivec2};

use super::{Grid, Pos, Rng, cells_in};

/// The size that no room exceeds, without its walls.
pub const LARGEST_ROOM: IVec2 = ivec2(11, 9);
/// A room of this size covers the middle of its place, wherever in it it lies.
const SMALLEST_ROOM: IVec2 = ivec2(7, 5);

/// What a generator makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Solid rock.
    Rock,
    /// Bare floor.
    Floor,
    /// The edge of a pool, which can be walked.
    Shallow,
    /// The middle of a pool, which cannot.
    Deep,
}

/// The ways to shape a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Generator {
    /// Rectangles with pit props.
    Rooms,
    /// Caverns with ragged walls, and now and then a pit.
    Caves,
    /// Chambers with a channel or a tank.
    Canals,
    /// Round halls with a pool.
    Halls,
}

impl Generator {
    /// One room. Its edge cells are part of it, and rock lies outside them.
    pub fn room(self, rng: &mut Rng) -> Grid<Ground> {
        match self {
            Self::Rooms => propped(rng),
            Self::Caves => cavern(rng),
            Self::Canals => flooded(rng),
            Self::Halls => hall(rng),
        }
    }

    /// Whether its rooms have doors between them.
    pub fn has_doors(self) -> bool {
        self != Self::Caves
    }
}

fn size_from(least: IVec2, rng: &mut Rng) -> IVec2 {
    ivec2(rng.range(least.x..=LARGEST_ROOM.x), rng.range(least.y..=LARGEST_ROOM.y))
}

/// An empty rectangle, which can always be joined to its neighbours.
pub fn bare(rng: &mut Rng) -> Grid<Ground> {
    Grid::new(size_from(SMALLEST_ROOM, rng), Ground::Floor)
}

/// How far a cell is from the nearest side, along each axis.
fn inset(pos: Pos, size: IVec2) -> IVec2 {
    pos.min(size - 1 - pos)
}

fn propped(rng: &mut Rng) -> Grid<Ground> {
    let size = size_from(SMALLEST_ROOM, rng);
    let (corner, prop) = (rng.range(0..=2), ivec2(rng.range(1..=2), rng.range(1..=2)));
    Grid::from_fn(size, |pos| match inset(pos, size) {
        inset if inset.element_sum() < corner => Ground::Rock,
        inset if inset == prop && corner == 0 => Ground::Rock,
        _ => Ground::Floor,
    })
}

/// How far a cell is from the middle, where the edge of the largest oval that fits is 100.
fn roundness(pos: Pos, size: IVec2) -> i32 {
    ((pos * 2 + 1 - size) * 100 / size).length_squared() / 100
}

fn cavern(rng: &mut Rng) -> Grid<Ground> {
    let size = size_from(ivec2(9, 7), rng);
    let mut room = Grid::from_fn(size, |pos| {
        if roundness(pos, size) < rng.range(70..=125) { Ground::Floor } else { Ground::Rock }
    });
    let middle = size / 2 + ivec2(rng.range(-1..=0), rng.range(-1..=0));
    let lump = [Ground::Floor, Ground::Rock, Ground::Rock, Ground::Deep][rng.below(4) as usize];
    cells_in(middle, middle + ivec2(1, rng.range(0..=1))).for_each(|pos| room[pos] = lump);
    room
}

fn flooded(rng: &mut Rng) -> Grid<Ground> {
    let size = size_from(ivec2(8, 6), rng);
    let (tank, channel) = (rng.chance(45), rng.range(2..=size.x - 4));
    let ford = rng.range(1..=size.y - 3);
    Grid::from_fn(size, |pos| match inset(pos, size).min_element() {
        3.. if tank => Ground::Deep,
        2 if tank => Ground::Shallow,
        _ if tank || !(channel..channel + 2).contains(&pos.x) => Ground::Floor,
        _ if (ford..ford + 2).contains(&pos.y) => Ground::Shallow,
        _ => Ground::Deep,
    })
}

fn hall(rng: &mut Rng) -> Grid<Ground> {
    let (size, pool) = (size_from(ivec2(9, 7), rng), rng.range(-8..=16));
    Grid::from_fn(size, |pos| match roundness(pos, size) {
        105.. => Ground::Rock,
        out if out < pool => Ground::Deep,
        out if out < pool + 16 => Ground::Shallow,
        _ => Ground::Floor,
    })
}
