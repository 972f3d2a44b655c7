//! The lantern's settings, and the cells that each one lights.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::LightLevel;
use crate::content::{Content, Mirror};
use crate::world::{Direction, Pos, fov};

/// How far a ray goes from the first mirror that it meets.
const REFLECTED_CELLS: usize = 24;

/// The lantern's settings. Each burns oil at the same rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lantern {
    /// Shows only the next cells, and leaves its bearer in the dark.
    Shuttered,
    /// Lights a room.
    Open,
    /// Sends a long beam one way, and leaves its bearer dim.
    Hooded(Direction),
}

/// The lantern as a source of light.
#[derive(Clone, Copy, Debug)]
pub(super) struct LanternLight {
    pub pos: Pos,
    pub setting: Lantern,
    pub carried: bool,
    pub has_flame: bool,
    /// What a lens adds to its reach.
    pub lens: i32,
}

/// The light that a source puts on one cell.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub pos: Pos,
    pub level: LightLevel,
    /// How much of the source's colour gets there, out of 256.
    pub strength: i32,
    pub beam: Option<Beam>,
}

/// A part of the beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beam {
    Direct,
    Mirrored,
}

/// The rays of a round light, which is bright within `core`, if it has one.
pub(super) fn round_rays(
    from: Pos,
    radius: i32,
    core: Option<i32>,
    opaque: impl Fn(Pos) -> bool,
    mut each: impl FnMut(Ray),
) {
    let span = (radius + 1).pow(2);
    let per_unit = (1 << 16) / span;
    fov::cast(from, radius, opaque, |pos| {
        let bright = core.is_some_and(|core| fov::within(pos - from, core));
        let left = ((span - (pos - from).length_squared()) * per_unit) >> 8;
        let level = if bright { LightLevel::Lit } else { LightLevel::Dim };
        each(Ray { pos, level, strength: (left * left) >> 8, beam: None });
    });
}

impl LanternLight {
    /// Where it lies open, which is what draws monsters.
    pub fn lure(self) -> Option<Pos> {
        (!self.carried && self.setting == Lantern::Open).then_some(self.pos)
    }

    /// Its radius, or the length of its beam, unless it is shuttered.
    pub fn reach(self, content: &Content) -> Option<i32> {
        let rules = &content.rules.lantern;
        let reach = match self.setting {
            Lantern::Shuttered => return None,
            Lantern::Open if !self.carried => return Some(rules.ground_radius),
            Lantern::Open if self.has_flame => rules.flame_radius,
            Lantern::Open => rules.radius,
            Lantern::Hooded(_) => rules.beam,
        };
        Some((reach + self.lens).clamp(1, 30))
    }

    pub fn cast(
        self,
        content: &Content,
        opaque: impl Fn(Pos) -> bool,
        mirror: impl Fn(Pos) -> Option<Mirror>,
        mut each: impl FnMut(Ray),
    ) {
        let reach = self.reach(content).unwrap_or(0);
        if self.setting == Lantern::Open {
            let core = if self.carried { reach * 2 / 3 } else { 1 };
            return round_rays(self.pos, reach, Some(core), opaque, each);
        }
        if let Lantern::Hooded(way) = self.setting {
            each(Ray { pos: self.pos, level: LightLevel::Dim, strength: 140, beam: None });
            self.beam(way.offset(), reach, &opaque, mirror, &mut each);
        }
        // What leaks out colours the next cells, and lights none of them.
        round_rays(self.pos, 1, None, opaque, |ray| {
            each(Ray { level: LightLevel::Dark, strength: ray.strength / 3, ..ray })
        });
    }

    /// A cone of an eighth of a circle. Its middle ray goes on from any mirror that it meets.
    fn beam(
        self,
        way: IVec2,
        length: i32,
        opaque: impl Fn(Pos) -> bool,
        mirror: impl Fn(Pos) -> Option<Mirror>,
        mut each: impl FnMut(Ray),
    ) {
        let mut light = |pos, strength, part| {
            each(Ray { pos, level: LightLevel::Lit, strength, beam: Some(part) })
        };
        let mut ahead =
            (1..=length).map(|far| self.pos + way * far).take_while(|&pos| !opaque(pos));
        let first = ahead.find(|&pos| mirror(pos).is_some()).map(|pos| (pos, way));
        let onward = |&(pos, step): &(Pos, IVec2)| {
            let step = mirror(pos).map_or(Some(step), |mirror| mirror.reflect(step))?;
            (!opaque(pos)).then_some((pos + step, step))
        };
        let ray = std::iter::successors(first, onward).skip(1).take(REFLECTED_CELLS);
        ray.for_each(|(pos, _)| light(pos, 256, Beam::Mirrored));
        fov::cast(self.pos, length, &opaque, |pos| {
            let offset = pos - self.pos;
            if offset != IVec2::ZERO && offset.perp_dot(way).abs() * 12 <= offset.dot(way) * 5 {
                light(pos, 240 - offset.abs().max_element() * 130 / length, Beam::Direct);
            }
        });
    }
}
