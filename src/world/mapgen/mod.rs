//! The shapes of floors. The rules decide what each kind of ground is, and what lives on it.

mod canals;
mod caves;
mod halls;
mod rooms;

use glam::{IVec2, ivec2};

use super::flow::{Flow, Footing};
use super::{Grid, Pos, Rng, cells_in};

/// The size of every floor.
pub const SIZE: IVec2 = ivec2(80, 45);

/// What a generator makes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Solid rock. The whole border is rock.
    Rock,
    /// The floor of a room or a cave.
    Floor,
    /// The floor of a corridor.
    Passage,
    /// The edge of a pool, which can be walked.
    Shallow,
    /// The middle of a pool, which cannot.
    Deep,
    /// A way over a pool.
    Bridge,
}

impl Ground {
    /// What it is to a walker.
    pub fn footing(self) -> Footing {
        match self {
            Self::Rock => Footing::Solid,
            Self::Deep => Footing::Gap,
            _ => Footing::Open(1),
        }
    }
}

/// The generators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Generator {
    /// Rooms and corridors, by binary space partition.
    Rooms,
    /// Caverns, by a cellular automaton.
    Caves,
    /// Chambers along a lattice of channels.
    Canals,
    /// Round halls in a ring, with pools in them.
    Halls,
}

impl Generator {
    /// A floor on which every cell that can be walked can be reached from every other.
    pub fn generate(self, rng: &mut Rng) -> Grid<Ground> {
        let mut plan = Grid::new(SIZE, Ground::Rock);
        match self {
            Self::Rooms => rooms::carve(&mut plan, rng),
            Self::Caves => caves::carve(&mut plan, rng),
            Self::Canals => canals::carve(&mut plan, rng),
            Self::Halls => halls::carve(&mut plan, rng),
        }
        connect(&mut plan, rng);
        plan
    }
}

/// Digs from each part that is cut off to the nearest cell that is not. Each dig joins at least one
/// more cell, so it ends.
fn connect(plan: &mut Grid<Ground>, rng: &mut Rng) {
    let walkable = |ground: &Ground| matches!(ground.footing(), Footing::Open(_));
    let Some(root) = plan.find(walkable).next() else { return };
    loop {
        let flow = Flow::towards(plan.map(|ground| ground.footing()), [root]);
        let (joined, apart): (Vec<Pos>, Vec<Pos>) =
            plan.find(walkable).partition(|&pos| flow.cost(pos).is_some());
        let nearest = |cells: &[Pos], to: Pos| {
            cells.iter().copied().min_by_key(|pos| pos.distance_squared(to))
        };
        let Some(to) = rng.pick(&apart).and_then(|stray| nearest(&joined, stray)) else { return };
        dig(plan, nearest(&apart, to).unwrap_or(to), to, rng.chance(50));
    }
}

/// Makes a way from `from` to `to` with one bend: a passage through rock, and a bridge over a pool.
fn dig(plan: &mut Grid<Ground>, from: Pos, to: Pos, across_first: bool) {
    let bend = if across_first { ivec2(to.x, from.y) } else { ivec2(from.x, to.y) };
    for (a, b) in [(from, bend), (bend, to)] {
        for pos in cells_in(a.min(b), a.max(b)) {
            plan[pos] = match plan[pos] {
                Ground::Rock => Ground::Passage,
                Ground::Deep => Ground::Bridge,
                other => other,
            };
        }
    }
}

/// Sets cells, but never those of the border.
fn lay(plan: &mut Grid<Ground>, cells: impl Iterator<Item = Pos>, ground: Ground) {
    cells
        .filter(|pos| pos.cmpgt(Pos::ZERO).all() && pos.cmplt(SIZE - 1).all())
        .for_each(|pos| plan[pos] = ground);
}
