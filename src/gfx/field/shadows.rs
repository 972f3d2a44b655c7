//! Which directions and distances one light reaches, past walls and bodies.
//!
//! The answer is a table of square rings round the light. On a square, a direction is a quotient and
//! a distance is a maximum, so no sample needs a root or an arc tangent. Each ring is the one inside
//! it, blurred a little, so a shadow is sharp where it starts and softens as it goes.

use std::f32::consts::PI;

use glam::{IVec2, Vec2, vec2};

use super::input::{Body, Cone};
use super::{MIDDLE, SAMPLES};
use crate::gfx::Rect;
use crate::gfx::hash::{hash_all, word};

/// The directions in a ring. Each side of the square has a quarter of them.
pub(super) const ANGLES: usize = 512;
pub(super) const RINGS_PER_CELL: f32 = 4.0;
/// The share of the light that a body takes, out of 255, and what is left of that one ring later,
/// out of 256.
const BODY_SHADE: u8 = 205;
const BODY_SHADE_KEPT: u16 = 240;

/// All that decides the shadows of one light.
pub(super) struct Caster<'a> {
    pub at: Vec2,
    pub radius: f32,
    pub cone: Option<Cone>,
    /// The cells whose light is wanted.
    pub cells: Rect,
    /// The walls and the bodies that are within its radius.
    pub walls: &'a [IVec2],
    pub bodies: &'a [Body],
    pub cut_corners: bool,
}

impl Caster<'_> {
    pub fn key(&self) -> u64 {
        let Cone { towards, spread } =
            self.cone.unwrap_or(Cone { towards: Vec2::ZERO, spread: -1.0 });
        let own = [self.at, towards, vec2(self.radius, spread)].map(|pair| word(pair.to_array()));
        let own = own.into_iter().chain([self.cut_corners.into()]);
        let cells =
            [self.cells.min(), self.cells.size()].into_iter().chain(self.walls.iter().copied());
        let bodies =
            self.bodies.iter().flat_map(|it| [word(it.at.to_array()), it.radius.to_bits().into()]);
        hash_all(own.chain(cells.map(|cell| word(cell.to_array()))).chain(bodies))
    }
}

/// How much of a cell a light reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reach {
    #[default]
    None,
    Part,
    All,
}

#[derive(Clone, Default)]
pub(super) struct Shadows {
    /// That of its [`Caster`].
    pub key: u64,
    pub at: Vec2,
    /// How much light gets to each direction of each ring, out of 255.
    pub rings: Vec<[u8; ANGLES]>,
    /// The cells that get some.
    pub reached: Vec<(IVec2, Reach)>,
    /// Where the shadows of bodies start. Once they are cast, the rings as they are without them.
    body_shade: Vec<[u8; ANGLES]>,
}

impl Shadows {
    /// It is inlined into code for each instruction set, as its loops are left to the compiler.
    #[inline(always)]
    pub fn cast(&mut self, caster: &Caster) {
        let count = (caster.radius * RINGS_PER_CELL) as usize + 1;
        (self.key, self.at) = (caster.key(), caster.at);
        self.rings.clear();
        self.rings.resize(count, [u8::MAX; ANGLES]);
        self.body_shade.clear();
        if let Some(cone) = caster.cone {
            self.rings[0] = cone_ring(cone);
        }
        for &wall in caster.walls {
            self.block(wall.as_vec2() - caster.at, caster.cut_corners);
        }
        for body in caster.bodies {
            self.shade(body.at - caster.at, body.radius);
        }
        self.spread_outwards();
        self.reached.clear();
        for cell in caster.cells.points() {
            let reach = self.reach(cell, caster.radius);
            if reach != Reach::None {
                self.reached.push((cell, reach));
            }
        }
    }

    /// The share of the light that gets past the walls to the four middle samples of a cell.
    pub fn at_middle(&self, cell: IVec2, reach: Reach) -> f32 {
        if reach == Reach::All {
            return 1.0;
        }
        let rings = if self.body_shade.is_empty() { &self.rings } else { &self.body_shade };
        let [before, after] = [-0.5, 0.5].map(|half| MIDDLE + half / SAMPLES as f32);
        let mut sum = 0;
        for within in
            [vec2(before, before), vec2(after, before), vec2(before, after), vec2(after, after)]
        {
            let offset = cell.as_vec2() - self.at + within;
            sum += u16::from(rings[self.ring(offset.abs().max_element())][angle(offset)]);
        }
        f32::from(sum) * (1.0 / 1020.0)
    }

    fn ring(&self, distance: f32) -> usize {
        ((distance * RINGS_PER_CELL) as usize).min(self.rings.len() - 1)
    }

    /// Darkens the ring outside each part of a wall whose top left corner is at `corner`.
    #[inline(always)]
    fn block(&mut self, corner: Vec2, cut_corners: bool) {
        // The wall as each side of the square sees it: ahead, and then across.
        let (x, y) = (corner.x, corner.y);
        for (side, (near, from)) in
            [(x, y), (y, -x - 1.0), (-x - 1.0, -y - 1.0), (-y - 1.0, x)].into_iter().enumerate()
        {
            // From any side, a wall with no corners is as wide as a line across its middle.
            let (near, far) =
                if cut_corners { (near + 0.5, near + 0.5 + NEAREST) } else { (near, near + 1.0) };
            let to = from + 1.0;
            if far <= 0.0 || from >= far || to <= -far {
                continue;
            }
            let rings = (near.max(0.0) * RINGS_PER_CELL) as usize + 1..;
            for (ring, directions) in self.rings.iter_mut().enumerate().skip(rings.start) {
                let inner = ((ring - 1) as f32 / RINGS_PER_CELL).max(near).max(NEAREST);
                let outer = (ring as f32 / RINGS_PER_CELL).min(far);
                if inner >= outer {
                    break;
                }
                let (low, high) = ((from / inner).min(from / outer), (to / inner).max(to / outer));
                let [low, high] = [low, high]
                    .map(|slope| ((slope.clamp(-1.0, 1.0) + 1.0) * PER_SLOPE + 0.5) as usize);
                directions[side * ANGLES / 4..][low..high].fill(0);
            }
        }
    }

    /// Starts the shadow of a body that is `offset` from the light.
    fn shade(&mut self, offset: Vec2, radius: f32) {
        let aside = offset.perp() * (radius / offset.length());
        let (first, last) = (angle(offset - aside), angle(offset + aside));
        let ring = self.ring(offset.abs().max_element());
        self.body_shade.resize(self.rings.len(), [0; ANGLES]);
        for step in 0..(last + ANGLES - first) % ANGLES {
            self.body_shade[ring][(first + step) % ANGLES] = BODY_SHADE;
        }
    }

    /// Carries what each ring stops on to the rings outside it.
    #[inline(always)]
    fn spread_outwards(&mut self) {
        let (mut open, mut shade) = ([u8::MAX; ANGLES], [0; ANGLES]);
        for (index, ring) in self.rings.iter_mut().enumerate() {
            open = blurred(&open);
            for index in 0..ANGLES {
                open[index] = open[index].min(ring[index]);
            }
            *ring = open;
            let Some(starts) = self.body_shade.get_mut(index) else { continue };
            shade = blurred(&shade);
            for index in 0..ANGLES {
                shade[index] =
                    starts[index].max(((u16::from(shade[index]) * BODY_SHADE_KEPT) >> 8) as u8);
                ring[index] =
                    ((u16::from(open[index]) * (256 - u16::from(shade[index]))) >> 8) as u8;
            }
            *starts = open;
        }
    }

    #[inline(always)]
    fn reach(&self, cell: IVec2, radius: f32) -> Reach {
        let min = cell.as_vec2() - self.at + 0.5 / SAMPLES as f32;
        let max = min + (SAMPLES - 1) as f32 / SAMPLES as f32;
        let nearest = Vec2::ZERO.clamp(min, max);
        if nearest.length_squared() > radius * radius {
            return Reach::None;
        }
        // A margin on every side allows for rounding.
        let (near, far) =
            (nearest.abs().max_element() - 0.02, min.abs().max(max.abs()).max_element() + 0.02);
        let (first, count) = if near < 0.1 {
            (0, ANGLES)
        } else {
            let opposite = angle(-nearest);
            let turned = [min, max, vec2(min.x, max.y), vec2(max.x, min.y)]
                .map(|corner| (angle(corner) + ANGLES - opposite) % ANGLES);
            let (low, high) =
                turned.into_iter().fold((ANGLES, 0), |(low, high), it| (low.min(it), high.max(it)));
            ((opposite + low + ANGLES - 1) % ANGLES, high - low + 3)
        };
        // Directions are looked at eight at a time, which may take in a few more.
        let (mut any, mut all) = (0, u64::MAX);
        for ring in &self.rings[self.ring(near)..=self.ring(far)] {
            let words = ring.as_chunks().0;
            for index in first / 8..(first + count).div_ceil(8) {
                let word = u64::from_ne_bytes(words[index % (ANGLES / 8)]);
                (any, all) = (any | word, all & word);
            }
        }
        match (any, all) {
            (0, _) => Reach::None,
            (_, u64::MAX) => Reach::All,
            _ => Reach::Part,
        }
    }
}

/// Stands in for a distance of nothing.
pub(super) const NEAREST: f32 = 1.0 / 1024.0;
/// The directions between the middle of a side and a corner.
pub(super) const PER_SLOPE: f32 = (ANGLES / 8) as f32;

/// Which direction an offset from the light is in. They go clockwise from the top right corner.
#[inline(always)]
fn angle(offset: Vec2) -> usize {
    let size = offset.abs();
    let Vec2 { x, y } = offset * (1.0 / size.max_element().max(NEAREST));
    let eighths = match (size.x >= size.y, offset.x > 0.0, offset.y > 0.0) {
        (true, true, _) => 1.0 + y,
        (false, _, true) => 3.0 - x,
        (true, false, _) => 5.0 - y,
        (false, _, false) => 7.0 + x,
    };
    ((eighths * PER_SLOPE) as usize).min(ANGLES - 1)
}

/// The light that a cone lets out. It fades over the outer third of each side.
fn cone_ring(Cone { towards, spread }: Cone) -> [u8; ANGLES] {
    if spread >= 2.0 * PI {
        return [u8::MAX; ANGLES];
    }
    let towards = towards.normalize_or(Vec2::X);
    let [outer, inner] = [2.0, 3.0].map(|parts| libm::cosf(spread.max(0.01) / parts));
    std::array::from_fn(|direction| {
        let slope = ((direction % (ANGLES / 4)) as f32 + 0.5) / PER_SLOPE - 1.0;
        let way = (0..direction / (ANGLES / 4)).fold(vec2(1.0, slope), |way, _| way.perp());
        ((way.dot(towards) / way.length() - outer) / (inner - outer) * 255.0) as u8
    })
}

#[inline(always)]
fn blurred(ring: &[u8; ANGLES]) -> [u8; ANGLES] {
    let mut padded = [0; ANGLES + 2];
    padded[1..=ANGLES].copy_from_slice(ring);
    (padded[0], padded[ANGLES + 1]) = (ring[ANGLES - 1], ring[0]);
    // A quarter of each neighbour and half of the middle, as two means that each take one instruction.
    let mut blurred = [0; ANGLES];
    for (index, out) in blurred.iter_mut().enumerate() {
        let sides = padded[index].midpoint(padded[index + 2]);
        *out = ((u16::from(sides) + u16::from(padded[index + 1]) + 1) >> 1) as u8;
    }
    blurred
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn the_cells_behind_a_wall_are_left_out_and_those_in_the_open_need_no_table() {
        let (mut shadows, cells) = (Shadows::default(), Rect::new(-3, 0, 9, 1));
        let walls = &[ivec2(2, 0)];
        shadows.cast(&Caster {
            at: Vec2::splat(0.5),
            radius: 9.0,
            cone: None,
            cells,
            walls,
            bodies: &[],
            cut_corners: false,
        });
        let reached: Vec<_> =
            shadows.reached.iter().map(|(cell, reach)| (cell.x, *reach)).collect();
        assert_eq!(reached[..4], [-3, -2, -1, 0].map(|x| (x, Reach::All)));
        assert!(reached[5..].iter().all(|&(x, reach)| reach == Reach::Part && x < 5));
    }
}
