//! Smooth coloured light from one sample for each cell of a grid.

use glam::{IVec2, ivec2};

use super::{Camera, Color, DrawList, Rect};

/// The light in one cell, and how it blends with its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// Blends with the open cells that it touches, but never through or between walls.
    Open(Color),
    /// Gives no light to open cells. Where it touches them it takes theirs, so that its face is
    /// lit like the floor in front of it.
    Wall(Color),
    /// Has exactly this light all over, and neither gives nor takes any.
    Sealed(Color),
}

impl Sample {
    fn color(self) -> Color {
        let (Self::Open(color) | Self::Wall(color) | Self::Sealed(color)) = self;
        color
    }
}

/// A grid of light [`Sample`]s, to multiply a picture by. Each corner of a cell gets the mean of
/// the samples that meet there, and the renderer interpolates between the corners for each pixel.
///
/// ```
/// use deepwick::gfx::{Camera, Color, DrawList, LightMap, Rect, Sample, ivec2};
///
/// let mut light = LightMap::default();
/// light.fill(Rect::new(0, 0, 2, 1), |cell| match cell.x {
///     0 => Sample::Open(Color::WHITE),
///     _ => Sample::Open(Color::BLACK),
/// });
/// let grey = Color::hex(0x808080);
/// assert_eq!(light.corners(ivec2(0, 0)), Some([Color::WHITE, grey, Color::WHITE, grey]));
///
/// let mut list = DrawList::new(ivec2(64, 32));
/// list.light_map(&light, &Camera::new(list.bounds(), ivec2(32, 32)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct LightMap {
    cells: Rect,
    /// With a border of sealed cells, so that every corner has four around it.
    samples: Vec<Sample>,
    /// For each point where four cells meet, the light that each of them gets there.
    joints: Vec<[Color; 4]>,
}

impl LightMap {
    /// The most cells along a side.
    pub const MAX_SIDE: i32 = 2048;

    /// Asks `sample` for the light in each of `cells`, in place of all that the map held.
    pub fn fill(&mut self, cells: Rect, mut sample: impl FnMut(IVec2) -> Sample) {
        let size = cells.max().saturating_sub(cells.min());
        self.cells = Rect::at(cells.min(), size.clamp(IVec2::ZERO, IVec2::splat(Self::MAX_SIDE)));
        let pitch = self.cells.w as usize + 2;
        self.samples.clear();
        self.samples.resize(pitch * (self.cells.h as usize + 2), Sample::Sealed(Color::BLACK));
        for (row, y) in self.samples.chunks_mut(pitch).skip(1).zip(cells.y..self.cells.bottom()) {
            for (slot, x) in row[1..].iter_mut().zip(cells.x..self.cells.right()) {
                *slot = sample(ivec2(x, y));
            }
        }
        self.joints.clear();
        for (above, below) in self.samples.chunks(pitch).zip(self.samples.chunks(pitch).skip(1)) {
            let meetings = above.windows(2).zip(below.windows(2));
            self.joints.extend(meetings.map(|(a, b)| corner_lights([a[0], a[1], b[0], b[1]])));
        }
    }

    /// The light at a cell's top left, top right, bottom left and bottom right corners.
    #[inline]
    pub fn corners(&self, cell: IVec2) -> Option<[Color; 4]> {
        self.cells.contains(cell).then(|| {
            let (at, pitch) = (cell - self.cells.min(), self.cells.w as usize + 1);
            let joints = &self.joints[at.y as usize * pitch + at.x as usize..];
            [joints[0][3], joints[1][2], joints[pitch][1], joints[pitch + 1][0]]
        })
    }
}

impl DrawList {
    /// Multiplies what has been drawn so far by `light`, wherever `camera` shows its cells.
    pub fn light_map(&mut self, light: &LightMap, camera: &Camera) {
        self.clipped(camera.viewport(), |list| {
            camera.visible_cells().intersect(light.cells).points().for_each(|cell| {
                if let Some(corners) = light.corners(cell) {
                    list.light(camera.cell_rect(cell), corners);
                }
            });
        });
    }
}

/// The light that each of four cells, in reading order, gets at the point where they meet.
#[inline]
fn corner_lights(cells: [Sample; 4]) -> [Color; 4] {
    let set =
        |kind: fn(&Sample) -> bool| (0..4).fold(0, |set, i| set | u8::from(kind(&cells[i])) << i);
    let open = set(|cell| matches!(cell, Sample::Open(_)));
    if open == 0b1111 {
        return [mean(&cells, open); 4];
    }
    let walls = set(|cell| matches!(cell, Sample::Wall(_)));
    let shared = mean(&cells, if open == 0 { walls } else { open });
    let only_diagonal = open == 0b1001 || open == 0b0110;
    cells.map(|cell| match cell {
        Sample::Sealed(own) => own,
        Sample::Open(own) if only_diagonal => own,
        Sample::Open(_) | Sample::Wall(_) => shared,
    })
}

/// The mean light of the cells whose bits are in `set`.
#[inline]
fn mean(cells: &[Sample; 4], set: u8) -> Color {
    let (mut red_blue, mut green) = (0, 0);
    for (index, cell) in cells.iter().enumerate() {
        let light = if set >> index & 1 == 1 { cell.color().to_hex() } else { 0 };
        red_blue += light & 0xff_00ff;
        green += light >> 8 & 0xff;
    }
    let count = set.count_ones().max(1);
    let share = |sum: u32| ((sum + count / 2) / count) as u8;
    Color::rgb(share(red_blue >> 16), share(green), share(red_blue & 0xffff))
}
