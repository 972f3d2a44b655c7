//! One floor of the mine, and how it is furnished.

use super::content::{Kind, Monster, Terrain};
use super::{Actor, Known};
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::{self, Ground};
use crate::world::{Grid, Pos, Rng, distance};

#[derive(Clone, Debug)]
pub(super) struct Floor {
    pub depth: i32,
    pub terrain: Grid<Kind<Terrain>>,
    pub known: Grid<Known>,
}

impl Floor {
    pub fn new(depth: i32, terrain: Grid<Kind<Terrain>>) -> Self {
        Self { depth, known: Grid::new(terrain.size(), Known::default()), terrain }
    }

    /// A floor, where the player starts on it, and its monsters. It depends on nothing else.
    pub fn generate(seed: u64, depth: i32) -> (Self, Pos, Vec<Actor>) {
        let mut rng = Rng::new(seed, depth as u64);
        let plan = mapgen::rooms(&mut rng);
        let (wall, open) = (Kind::named("wall"), Kind::named("floor"));
        let mut floor =
            Self::new(depth, plan.map(|&ground| if ground == Ground::Rock { wall } else { open }));
        let mut spots: Vec<Pos> = plan.find(|&ground| ground == Ground::Floor).collect();
        rng.shuffle(&mut spots);
        let start = spots[0];
        let flow = Flow::towards(floor.footing(), [start]);
        let stairs = spots[1..13].iter().max_by_key(|&&pos| flow.cost(pos)).expect("twelve spots");
        floor.terrain[*stairs] = Kind::named("stairs");

        let native = |kind: &Kind<Monster>| kind.first_floor.is_some_and(|first| first <= depth);
        let natives: Vec<_> = Kind::all().filter(native).collect();
        let lairs = spots.into_iter().filter(|&pos| distance(pos, start) > 9);
        let monsters = lairs.take(8 + 4 * depth.min(30) as usize);
        let monsters =
            monsters.filter_map(|pos| Some(Actor::new(rng.pick(&natives)?, pos))).collect();
        (floor, start, monsters)
    }

    pub fn solid(&self, pos: Pos) -> bool {
        self.terrain.get(pos).is_none_or(|terrain| terrain.solid)
    }

    pub fn footing(&self) -> Grid<Footing> {
        self.terrain.map(|terrain| if terrain.solid { Footing::Solid } else { Footing::Open(1) })
    }
}
