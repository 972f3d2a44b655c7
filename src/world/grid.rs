//! Positions, directions and rectangular grids.

use std::ops::{Add, Index, IndexMut};

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

/// A cell: columns to the right and rows down from the top left.
pub type Pos = IVec2;

/// The number of eight-way steps between two cells on open ground.
pub fn distance(a: Pos, b: Pos) -> i32 {
    (a - b).abs().max_element()
}

/// Every cell from `min` to `max`, both included, row by row.
pub fn cells_in(min: Pos, max: Pos) -> impl Iterator<Item = Pos> + Clone {
    (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| ivec2(x, y)))
}

/// One of the eight ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the compass needs none")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// All of them. The straight ones come first, so they win ties.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };
    /// North, east, south and west.
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change of position.
    #[inline]
    pub const fn offset(self) -> IVec2 {
        const X: [i32; 8] = [0, 1, 0, -1, 1, 1, -1, -1];
        const Y: [i32; 8] = [-1, 0, 1, 0, -1, 1, 1, -1];
        ivec2(X[self as usize], Y[self as usize])
    }

    /// Its name on the compass.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"]
            [self as usize]
    }

    /// The one that is at the least angle to the way from `from` to `to`.
    pub fn nearest(from: Pos, to: Pos) -> Option<Self> {
        // 99/70 is close to the length of a diagonal step.
        let alignment = |way: &Self| {
            way.offset().dot(to - from) * if Self::STRAIGHT.contains(way) { 99 } else { 70 }
        };
        Self::ALL.into_iter().max_by_key(alignment).filter(|_| from != to)
    }

    /// The step from `from` that shortens both distances to `to`, unless they are one cell.
    pub fn towards(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == (to - from).signum())
    }

    /// Whether this step from `from` would squeeze past a cell that is `solid`.
    #[inline]
    pub fn cuts_corner(self, from: Pos, solid: impl Fn(Pos) -> bool) -> bool {
        let IVec2 { x, y } = self.offset();
        x != 0 && y != 0 && (solid(from + ivec2(x, 0)) || solid(from + ivec2(0, y)))
    }
}

impl Add<Direction> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, direction: Direction) -> Pos {
        self + direction.offset()
    }
}

/// A value for each cell of a rectangle. Indexing outside it panics; [`Grid::get`] does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    size: IVec2,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with the same value everywhere.
    pub fn new(size: IVec2, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.element_product() as usize] }
    }

    /// A grid with `value(pos)` in each cell.
    pub fn from_fn(size: IVec2, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.element_product() as usize);
        cells_in(Pos::ZERO, size - 1).for_each(|pos| cells.push(value(pos)));
        Self { size, cells }
    }

    /// A grid from its values, row by row. There must be one for each cell.
    pub fn from_rows(size: IVec2, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), size.element_product() as usize);
        Self { size, cells }
    }

    /// A grid of the same size, made from each of this one's values.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether `pos` is one of its cells.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        (pos.x as u32) < self.size.x as u32 && (pos.y as u32) < self.size.y as u32
    }

    /// The value at `pos`, if that is inside.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.contains(pos).then(|| &self.cells[(pos.y * self.size.x + pos.x) as usize])
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<T> {
        cells_in(Pos::ZERO, self.size - 1)
    }

    /// Every value, row by row.
    pub fn values(&self) -> &[T] {
        &self.cells
    }

    /// Every value, to change.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The positions whose values pass `test`, row by row.
    pub fn find(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = Pos> {
        let place = |index: usize| ivec2(index as i32 % self.size.x, index as i32 / self.size.x);
        self.cells
            .iter()
            .enumerate()
            .filter(move |(_, value)| test(value))
            .map(move |(index, _)| place(index))
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("a position inside the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        assert!(self.contains(pos), "a position inside the grid");
        &mut self.cells[(pos.y * self.size.x + pos.x) as usize]
    }
}
