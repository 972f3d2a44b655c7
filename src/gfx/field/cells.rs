//! The light that changes slowly, worked out once for each cell: ambient, bounce and the limits.

use glam::{IVec2, Vec3, Vec4, ivec2};

use super::input::{Form, brightness};
use super::shadows::Reach;
use crate::gfx::Rect;

/// How often bounced light is passed on to the next cells.
pub(super) const BOUNCES: i32 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub form: Form,
    pub ambient: Vec3,
    pub least: Vec3,
    pub most: f32,
    /// Which of the field's reliefs it has.
    pub relief: Option<u32>,
    /// How much of it the eye sees, and how much of its middle.
    pub sight: Reach,
    pub seen: f32,
    /// The first of the lights on it, in the field's list of them.
    pub first_lit: Option<u32>,
    /// What they give its middle.
    pub direct: Vec3,
    /// That, spread about.
    pub bounced: Vec3,
    /// The light that is added at its middle, and what its direct light is multiplied by there.
    pub fill: Vec4,
    /// Equal for cells that have the same samples, once it has been shaded.
    pub key: u64,
}

/// A rectangle of cells.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub area: Rect,
    pub all: Vec<Cell>,
    spread: Vec<Vec3>,
}

impl Cells {
    /// `at` must lie within the area.
    #[inline(always)]
    pub fn index(&self, at: IVec2) -> usize {
        ((at.y - self.area.y) * self.area.w + at.x - self.area.x) as usize
    }

    /// The three rows of three cells round one that is not at the edge of the area.
    #[inline(always)]
    pub fn around(&self, at: IVec2) -> [&[Cell; 3]; 3] {
        [-1, 0, 1].map(|y| self.all[self.index(at + ivec2(-1, y))..].first_chunk().expect("a row"))
    }

    /// Works out the fill of the cells in `part`, which lies [`BOUNCES`] cells inside the area.
    /// `bounce` is the share of direct light that comes back.
    pub fn find_fill(&mut self, part: Rect, bounce: f32) {
        self.all.iter_mut().for_each(|cell| cell.bounced = cell.direct);
        for margin in (0..BOUNCES).rev() {
            let (part, mut spread) = (part.inset(-margin), std::mem::take(&mut self.spread));
            spread.clear();
            spread.extend(part.points().map(|at| {
                let [[_, north, _], [west, own, east], [_, south, _]] = self.around(at);
                let from =
                    |next: &Cell| if next.form.stops_light() { own.bounced } else { next.bounced };
                (own.bounced + from(north) + from(west) + from(east) + from(south)) * 0.2
            }));
            for (at, &light) in part.points().zip(&spread) {
                let index = self.index(at);
                self.all[index].bounced = light;
            }
            self.spread = spread;
        }
        for at in part.points() {
            let index = self.index(at);
            let cell = &mut self.all[index];
            let (direct, bounced) = (cell.direct * cell.seen, cell.bounced * (bounce * cell.seen));
            let (cast, ambient) = (brightness(direct + bounced), brightness(cell.ambient));
            let room = (cell.most - ambient).max(0.0);
            let gain = if cast > room { room / cast } else { 1.0 };
            let (least, has) = (brightness(cell.least), ambient + cast * gain);
            let lift = if has < least { cell.least * ((least - has) / least) } else { Vec3::ZERO };
            cell.fill = (cell.ambient + bounced * gain + lift).extend(gain);
        }
    }
}

/// The fill at a cell's corners, at the middles of its sides and at its own middle, row by row. It
/// blends only with ground that it touches, so no light comes through a wall.
#[inline]
pub(super) fn fill_points(around: [&[Cell; 3]; 3]) -> [[Vec4; 3]; 3] {
    let is_ground = |cell: &Cell| cell.form == Form::Ground;
    std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let (across, down, beyond) = (&around[1][x], &around[y][1], &around[y][x]);
            let touches = [
                true,
                is_ground(across),
                is_ground(down),
                is_ground(beyond) && (is_ground(across) || is_ground(down)),
            ];
            let (mut sum, mut count) = (Vec4::ZERO, 0.0);
            for (cell, touches) in [&around[1][1], across, down, beyond].into_iter().zip(touches) {
                if touches {
                    (sum, count) = (sum + cell.fill, count + 1.0);
                }
            }
            sum / count
        })
    })
}
