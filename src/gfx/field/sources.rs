//! The lights of one frame, each with its shadows, and which cells they fall on.

use glam::{IVec2, Vec2, Vec3};

use super::MIDDLE;
use super::cells::{Cell, Cells};
use super::input::{Body, Cone, Form, Light, is_in_range};
use super::shadows::{Caster, Reach, Shadows};
use crate::gfx::hash::{hash_all, word};
use crate::gfx::list::stamp::ByKey;
use crate::gfx::render::dispatch_blending;
use crate::gfx::{Rect, SimdLevel};

#[derive(Clone, Default)]
pub(super) struct Sources {
    /// Those that reach the view, each with the index of its shadows.
    lights: Vec<(Light, usize)>,
    eye: Option<usize>,
    pub cut_corners: bool,
    pub unseen: f32,
    pub simd: SimdLevel,
    shadows: Vec<Shadows>,
    /// Those of the last frame, which are used again if nothing near them has changed.
    old: Vec<Shadows>,
    old_by_key: ByKey<usize>,
    /// Older ones, kept for their memory.
    spare: Vec<Shadows>,
    /// For each cell, a chain of the lights on it.
    lit: Vec<Lit>,
    near_walls: Vec<IVec2>,
    near_bodies: Vec<Body>,
}

#[derive(Clone, Copy)]
struct Lit {
    light: u32,
    reach: Reach,
    next: Option<u32>,
}

/// The cells within `radius` of a place, as a square.
pub(super) fn square(at: Vec2, radius: f32) -> Rect {
    Rect::between((at - radius).floor().as_ivec2(), (at + radius).floor().as_ivec2() + 1)
}

impl Sources {
    /// Puts `lights` on the cells of `part`, and notes in each what the `eye` sees of it.
    pub fn cast(
        &mut self,
        lights: impl DoubleEndedIterator<Item = Light>,
        bodies: &[Body],
        eye: Option<Vec2>,
        cells: &mut Cells,
        part: Rect,
    ) {
        self.old.append(&mut self.shadows);
        self.old_by_key.clear();
        self.old_by_key.extend(self.old.iter().map(|shadows| shadows.key).zip(0..));
        self.lights.clear();
        self.lit.clear();
        // Each goes to the front of its chains, which so are in the caller's order.
        for light in lights.rev() {
            let index = self.shadows_of(light.at, light.radius, light.cone, bodies, cells, part);
            self.add(light, index, cells);
        }
        self.eye = eye.map(|eye| {
            let furthest =
                (part.min().as_vec2() - eye).abs().max((part.max().as_vec2() - eye).abs());
            // In steps, so that scrolling seldom changes it.
            let radius = ((furthest.length() / 4.0).ceil() * 4.0).min(Light::MAX_RADIUS);
            self.shadows_of(eye, radius, None, &[], cells, part)
        });
        if let Some(sight) = self.eye.map(|index| &self.shadows[index]) {
            cells
                .all
                .iter_mut()
                .for_each(|cell| (cell.sight, cell.seen) = (Reach::None, self.unseen));
            for &(at, reach) in &sight.reached {
                let index = cells.index(at);
                (cells.all[index].sight, cells.all[index].seen) =
                    (reach, self.unseen + (1.0 - self.unseen) * sight.at_middle(at, reach));
            }
        }
        // As many are kept for their memory as might have to be cast in the next frame.
        self.spare.extend(self.old.drain(..).filter(|shadows| !shadows.rings.is_empty()));
        self.spare.truncate(self.shadows.len());
    }

    /// The lights on a cell, unless none of them shows.
    #[inline(always)]
    pub fn on(&self, cell: &Cell) -> impl Iterator<Item = (&Light, &Shadows, Reach)> {
        let first = cell.first_lit.filter(|_| cell.sight != Reach::None || self.unseen > 0.0);
        std::iter::successors(first, |&index| self.lit[index as usize].next).map(|index| {
            let Lit { light, reach, .. } = self.lit[index as usize];
            let (light, shadows) = &self.lights[light as usize];
            (light, &self.shadows[*shadows], reach)
        })
    }

    /// What the eye sees, if that hides any of the light on `cell`.
    pub fn sight(&self, cell: &Cell) -> Option<&Shadows> {
        self.eye
            .filter(|_| cell.sight != Reach::All && cell.first_lit.is_some())
            .map(|index| &self.shadows[index])
    }

    /// A hash of all that [`on`](Self::on) and [`sight`](Self::sight) give.
    pub fn key(&self, cell: &Cell) -> u64 {
        let lights = self.on(cell).flat_map(|(Light { amount, radius, .. }, shadows, reach)| {
            let place = if reach == Reach::All { word(shadows.at.to_array()) } else { shadows.key };
            [place, word([amount.x, amount.y]), word([amount.z, *radius])]
        });
        let sight =
            self.sight(cell).map(|sight| if cell.sight == Reach::None { 1 } else { sight.key });
        hash_all(lights.chain(sight).chain([self.unseen.to_bits().into()]))
    }

    fn add(&mut self, light: Light, shadows: usize, cells: &mut Cells) {
        let (number, cast) = (self.lights.len() as u32, &self.shadows[shadows]);
        self.lights.push((light, shadows));
        for &(at, reach) in &cast.reached {
            let index = cells.index(at);
            let cell = &mut cells.all[index];
            if !cell.form.stops_light() {
                let squared = (at.as_vec2() - light.at + MIDDLE).length_squared();
                let given: Vec3 =
                    light.amount * (light.falloff(squared) * cast.at_middle(at, reach));
                cell.direct += given;
            }
            if cell.form == Form::Ground {
                let next = cell.first_lit.replace(self.lit.len() as u32);
                self.lit.push(Lit { light: number, reach, next });
            }
        }
    }

    /// Finds or casts the shadows of a light, and gives their index.
    fn shadows_of(
        &mut self,
        at: Vec2,
        radius: f32,
        cone: Option<Cone>,
        bodies: &[Body],
        cells: &Cells,
        part: Rect,
    ) -> usize {
        let (near, own) = (square(at, radius), at.floor().as_ivec2());
        let is_wall =
            |&cell: &IVec2| cell != own && cells.all[cells.index(cell)].form.stops_light();
        self.near_walls.clear();
        self.near_walls.extend(near.intersect(cells.area).points().filter(is_wall));
        let casts = |body: &&Body| {
            let distance = body.at.distance(at);
            is_in_range(body.at) && body.radius > 0.0 && distance > body.radius && distance < radius
        };
        self.near_bodies.clear();
        self.near_bodies.extend(bodies.iter().filter(casts));
        let (walls, bodies) = (&self.near_walls[..], &self.near_bodies[..]);
        let caster = Caster {
            at,
            radius,
            cone,
            cells: near.intersect(part),
            walls,
            bodies,
            cut_corners: self.cut_corners,
        };
        if let Some(index) = self.old_by_key.remove(&caster.key()) {
            self.shadows.push(std::mem::take(&mut self.old[index]));
        } else {
            let mut shadows = self.spare.pop().unwrap_or_default();
            dispatch_blending!(self.simd.0, _simd => shadows.cast(&caster));
            self.shadows.push(shadows);
        }
        self.shadows.len() - 1
    }
}
