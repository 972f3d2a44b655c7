//! The samples of the cells in view, which are kept for as long as nothing changes them.

use glam::{IVec2, ivec2};

use super::SAMPLES;
use crate::gfx::{Frame, Rect, Sprite};

const SIDE: i32 = SAMPLES as i32;

/// Each cell has a slot in one picture. The slots wrap round, so scrolling moves none.
#[derive(Clone)]
pub(super) struct Store {
    picture: Frame,
    /// What each slot holds, row by row.
    keys: Vec<u64>,
}

impl Store {
    /// Makes sure that no two of a rectangle of cells of this size share a slot.
    pub fn make_room(&mut self, cells: IVec2) {
        if cells.cmpgt(self.slots()).any() {
            // A view of one size shows one more cell at some places than at others.
            let slots = cells.max(self.slots()) + 1;
            self.picture = Frame::new(slots * SIDE);
            self.keys = vec![0; slots.element_product() as usize];
        }
    }

    /// Unless the slot of `cell` holds `key`, has `shade` write its rows, which are so far apart.
    #[inline(always)]
    pub fn update(&mut self, cell: IVec2, key: u64, shade: impl FnOnce(&mut [u32], usize)) {
        let (index, start, pitch) = (self.index(cell), self.start(cell), self.pitch());
        if std::mem::replace(&mut self.keys[index], key) != key {
            shade(&mut self.picture.pixels_mut()[start..], pitch);
        }
    }

    pub fn holds(&self, cell: IVec2, key: u64) -> bool {
        self.keys[self.index(cell)] == key
    }

    /// The samples of `cell` from `first` on, each `step` from the last.
    #[inline]
    pub fn line(&self, cell: IVec2, first: [usize; 2], step: [usize; 2]) -> [u32; SAMPLES] {
        let [first, step] = [first, step].map(|[x, y]| y * self.pitch() + x);
        let samples = &self.picture.pixels()[self.start(cell) + first..];
        std::array::from_fn(|index| samples[index * step])
    }

    /// The samples of `cell`, as a sprite that is known by their key.
    pub fn sprite(&self, cell: IVec2) -> Sprite {
        let view = Rect::at(self.slot(cell) * SIDE, IVec2::splat(SIDE));
        Sprite::new(&self.picture.image(), view).known_as(self.keys[self.index(cell)])
    }

    fn slots(&self) -> IVec2 {
        self.picture.size() / SIDE
    }

    fn slot(&self, cell: IVec2) -> IVec2 {
        cell.rem_euclid(self.slots())
    }

    fn index(&self, cell: IVec2) -> usize {
        self.slot(cell).dot(ivec2(1, self.slots().x)) as usize
    }

    fn start(&self, cell: IVec2) -> usize {
        (self.slot(cell) * SIDE).dot(ivec2(1, self.picture.size().x)) as usize
    }

    fn pitch(&self) -> usize {
        self.picture.size().x as usize
    }
}

impl Default for Store {
    fn default() -> Self {
        Self { picture: Frame::new(IVec2::ONE), keys: Vec::new() }
    }
}
