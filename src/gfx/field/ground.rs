//! The samples of one cell of ground: a row of sixteen is one vector.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::{IVec2, Vec4};

use super::SAMPLES;
use super::edges::{Edges, load};
use super::input::{Form, Light, SPREADING};
use super::relief::Slopes;
use super::shadows::{ANGLES, NEAREST, PER_SLOPE, RINGS_PER_CELL, Reach, Shadows};

/// All that decides the samples of a cell of ground, but for its lights.
pub(super) struct Ground<'a> {
    pub at: IVec2,
    pub forms: [[Form; 3]; 3],
    /// See [`fill_points`](super::cells::fill_points).
    pub fill: [[Vec4; 3]; 3],
    pub slopes: &'a Slopes,
    /// What the eye sees, if that is not all of the cell, and the share of light that shows elsewhere.
    pub sight: Option<&'a Shadows>,
    pub unseen: f32,
}

/// Where each sample is in its cell, across or down.
const PLACES: [f32; SAMPLES] = {
    let (mut places, mut index) = ([0.0; SAMPLES], 0);
    while index < SAMPLES {
        places[index] = (index as f32 + 0.5) / SAMPLES as f32;
        index += 1;
    }
    places
};

type Rows<S> = [f32x16<S>; SAMPLES];

impl Ground<'_> {
    /// Writes the cell to `out`, with a row every `pitch` samples.
    #[inline(always)]
    pub fn shade<'a, S: Simd>(
        &self,
        simd: S,
        lights: impl Iterator<Item = (&'a Light, &'a Shadows, Reach)>,
        out: &mut [u32],
        pitch: usize,
    ) {
        let (none, all) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let (mut direct, mut passing) = ([[none; 3]; SAMPLES], [all; SAMPLES]);
        for (light, shadows, reach) in lights {
            if reach == Reach::Part {
                self.look_up(simd, shadows, &mut passing);
            }
            self.add(simd, light, (reach == Reach::Part).then_some(&passing), &mut direct);
        }
        match self.sight {
            Some(sight) => self.look_up(simd, sight, &mut passing),
            None => passing = [all; SAMPLES],
        }

        // The fill is blended across for each of its three rows, and then down. The weights are
        // squared, so that the middle of the cell keeps to its limits.
        let from_middle = load(simd, &PLACES) * 2.0 - 1.0;
        let (to_left, to_right) =
            (from_middle.min(0.0) * from_middle, from_middle.max(0.0) * from_middle);
        let mut fill = [[none; 4]; 3];
        for (row, [left, middle, right]) in fill.iter_mut().zip(self.fill) {
            for (index, part) in row.iter_mut().enumerate() {
                *part = to_left * (left - middle)[index]
                    + to_right * (right - middle)[index]
                    + middle[index];
            }
        }
        let edges = Edges::new(simd, self.forms);
        for (y, row) in out.chunks_mut(pitch).take(SAMPLES).enumerate() {
            let (middle, outer) = (&fill[1], &fill[if y < SAMPLES / 2 { 0 } else { 2 }]);
            let outwards = (PLACES[y] * 2.0 - 1.0) * (PLACES[y] * 2.0 - 1.0);
            let seen = all - (all - passing[y]) * (1.0 - self.unseen);
            let gain = ((outer[3] - middle[3]) * outwards + middle[3]) * seen;
            let mut light = direct[y];
            for (index, light) in light.iter_mut().enumerate() {
                let fill = (outer[index] - middle[index]) * outwards + middle[index];
                // Light adds up in linear amounts, but the art is stored as about their roots.
                *light = (*light * gain + fill).max(0.0).sqrt();
            }
            edges.store(y, light, row);
        }
    }

    /// Adds one light to `direct`, as far as it is `passing`.
    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        light: &Light,
        passing: Option<&Rows<S>>,
        direct: &mut [[f32x16<S>; 3]; SAMPLES],
    ) {
        let (corner, one) = (self.at.as_vec2() - light.at, f32x16::splat(simd, 1.0));
        let (dx, per_squared_radius) = (load(simd, &PLACES) + corner.x, light.per_squared_radius());
        // In a row further off than the root of this, the light has faded to nothing.
        let across = 0_f32.clamp(corner.x, corner.x + 1.0);
        let furthest = light.radius * light.radius - across * across;
        for (y, sums) in direct.iter_mut().enumerate() {
            let dy = PLACES[y] + corner.y;
            if dy * dy > furthest {
                continue;
            }
            let (squared, distance) = (dx * dx + dy * dy, dx.abs().max(dy.abs().max(NEAREST)));
            let left = (one - squared * per_squared_radius).max(0.0);
            let slope = load(simd, &self.slopes[0][y]) * dx + load(simd, &self.slopes[1][y]) * dy;
            // The falloff and the relief share one division.
            let mut share =
                left * left * (distance + slope) / ((squared * SPREADING + 1.0) * distance);
            if let Some(passing) = passing {
                share *= passing[y];
            }
            for (sum, amount) in sums.iter_mut().zip(light.amount.to_array()) {
                *sum += share * amount;
            }
        }
    }

    /// Finds the share of light that gets to each sample.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, shadows: &Shadows, passing: &mut Rows<S>) {
        let (corner, table) = (self.at.as_vec2() - shadows.at, shadows.rings.as_flattened());
        let (dx, one) = (load(simd, &PLACES) + corner.x, f32x16::splat(simd, 1.0));
        let mut places = [[0; SAMPLES]; SAMPLES];
        for (places, y) in places.iter_mut().zip(PLACES) {
            let dy = y + corner.y;
            let distance = dx.abs().max(dy.abs().max(NEAREST));
            let (x, y) = (dx * (one / distance), (one / distance) * dy);
            let on_side = dx.simd_gt(0.0).select(y + 1.0, -y + 5.0);
            let above_or_below = if dy > 0.0 { -x + 3.0 } else { x + 7.0 };
            let eighths = dx.abs().simd_ge(dy.abs()).select(on_side, above_or_below);
            let angle: i32x16<S> = (eighths * PER_SLOPE).min((ANGLES - 1) as f32).to_int();
            let ring: i32x16<S> =
                (distance * RINGS_PER_CELL).min((shadows.rings.len() - 1) as f32).to_int();
            (ring * ANGLES as i32 + angle).store_array(places);
        }
        for place in places.as_flattened_mut() {
            *place = table[*place as u32 as usize].into();
        }
        for (passing, found) in passing.iter_mut().zip(&places) {
            *passing = i32x16::load_array_ref(simd, found).to_float::<f32x16<S>>() * (1.0 / 255.0);
        }
    }
}
