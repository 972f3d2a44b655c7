//! Dijkstra maps: for every cell, the cost of reaching the nearest goal. To get there, go downhill.

use super::{Direction, Grid, Pos};

/// What a cell is to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// It costs this much to enter, which is at least 1.
    Open(u8),
    /// It cannot be entered, though a diagonal step may pass it.
    Gap,
    /// It cannot be entered, nor its corner cut.
    Solid,
}

/// Eight-way distances over a grid of [`Footing`].
#[derive(Clone, Debug)]
pub struct Flow {
    footing: Grid<Footing>,
    costs: Grid<i32>,
}

const UNREACHED: i32 = i32::MAX;

impl Flow {
    /// The cost from every cell to the nearest of `goals`.
    pub fn towards(footing: Grid<Footing>, goals: impl IntoIterator<Item = Pos>) -> Self {
        Self::spread(footing, goals.into_iter().map(|goal| (goal, 0)), |_, _| false)
    }

    /// The same, but the search ends at the first cell, and its cost, for which `enough` holds.
    /// Every cheaper cell is known by then.
    pub fn towards_until(
        footing: Grid<Footing>,
        goals: impl IntoIterator<Item = Pos>,
        enough: impl FnMut(Pos, i32) -> bool,
    ) -> Self {
        Self::spread(footing, goals.into_iter().map(|goal| (goal, 0)), enough)
    }

    /// A map for running away from this one's goals. Far places are made more attractive than the
    /// way to them costs, so it leads past a pursuer to open ground, and not into a dead end.
    pub fn fleeing(&self) -> Self {
        let reached = || self.costs.find(|&cost| cost != UNREACHED);
        let farthest = reached().map(|pos| self.costs[pos]).max().unwrap_or(0);
        let seeds = reached()
            .filter(|&pos| self.costs[pos] > 0)
            .map(|pos| (pos, (farthest - self.costs[pos]) * 3 / 2));
        let mut footing = self.footing.clone();
        for (footing, &cost) in footing.values_mut().iter_mut().zip(self.costs.values()) {
            if cost == UNREACHED && *footing != Footing::Solid {
                *footing = Footing::Gap;
            }
        }
        Self::spread(footing, seeds, |_, _| false)
    }

    /// The cells on the way down from `from`, not counting that one.
    pub fn path(&self, from: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(from), |&pos| Some(pos + self.downhill(pos, |_| true)?)).skip(1)
    }

    /// The cost from `pos`, if a goal can be reached.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<i32> {
        self.costs.get(pos).copied().filter(|&cost| cost != UNREACHED)
    }

    /// The best step from `from` that goes downhill and that `free` allows.
    pub fn downhill(&self, from: Pos, free: impl Fn(Pos) -> bool) -> Option<Direction> {
        let here = self.cost(from).unwrap_or(UNREACHED);
        let priced = Direction::ALL.into_iter().filter_map(|direction| {
            let to = from + direction;
            let cost = self.cost(to).filter(|&cost| cost < here)?;
            let open = !direction.cuts_corner(from, |pos| self.solid(pos)) && free(to);
            open.then(|| (cost + self.toll(to), direction))
        });
        priced.min_by_key(|&(cost, _)| cost).map(|(_, direction)| direction)
    }

    /// Costs are small whole numbers, so a bucket for each takes the place of a heap.
    fn spread(
        footing: Grid<Footing>,
        seeds: impl Iterator<Item = (Pos, i32)>,
        mut enough: impl FnMut(Pos, i32) -> bool,
    ) -> Self {
        let mut flow = Self { costs: Grid::new(footing.size(), UNREACHED), footing };
        let mut buckets = Buckets::default();
        for (pos, cost) in seeds {
            flow.costs[pos] = cost;
            buckets.push(pos, cost);
        }
        while let Some((pos, cost)) = buckets.pop() {
            if flow.costs[pos] < cost {
                continue;
            }
            if enough(pos, cost) {
                break;
            }
            let onward = cost + flow.toll(pos);
            for direction in Direction::ALL {
                let next = pos + direction;
                if matches!(flow.footing.get(next), Some(Footing::Open(_)))
                    && onward < flow.costs[next]
                    && !direction.cuts_corner(pos, |pos| flow.solid(pos))
                {
                    flow.costs[next] = onward;
                    buckets.push(next, onward);
                }
            }
        }
        flow
    }

    #[inline]
    fn solid(&self, pos: Pos) -> bool {
        self.footing.get(pos).is_none_or(|&footing| footing == Footing::Solid)
    }

    /// The cost of stepping onto a cell. A goal may be one that cannot be entered.
    #[inline]
    fn toll(&self, pos: Pos) -> i32 {
        if let Footing::Open(cost) = self.footing[pos] { cost.into() } else { 1 }
    }
}

/// A priority queue of cells, as one linked list for each cost. Popped costs never fall.
#[derive(Default)]
struct Buckets {
    heads: Vec<Option<u32>>,
    links: Vec<(Pos, Option<u32>)>,
    lowest: usize,
}

impl Buckets {
    #[inline]
    fn push(&mut self, pos: Pos, cost: i32) {
        if self.heads.len() <= cost as usize {
            self.heads.resize(cost as usize + 64, None);
        }
        let below = self.heads[cost as usize].replace(self.links.len() as u32);
        self.links.push((pos, below));
    }

    #[inline]
    fn pop(&mut self) -> Option<(Pos, i32)> {
        loop {
            let head = self.heads.get_mut(self.lowest)?;
            if let Some(link) = *head {
                let (pos, below) = self.links[link as usize];
                *head = below;
                return Some((pos, self.lowest as i32));
            }
            self.lowest += 1;
        }
    }
}
