//! The samples of one wall, which takes its light from the ground beside it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use glam::Vec3;

use super::edges::{Edges, Profile, ease, load};
use super::input::Form;
use super::relief::Slopes;
use super::{ONE, SAMPLES};

/// How far from a wall the light on the ground is read. Closer, the ground is in its shade.
pub(super) const READ_AT: usize = 4;

const FACE: Profile = ease(1.0, 0.8, 16.0);
const TOP: Profile = ease(1.0, 0.0, 22.0);
/// How much of the relief shows. Light comes to a wall from a side only.
const RELIEF: f32 = 0.5;

/// All that decides the samples of a wall.
pub(super) struct Wall<'a> {
    pub forms: [[Form; 3]; 3],
    pub ambient: Vec3,
    pub slopes: &'a Slopes,
    /// For each of the cells round it, the line of samples [`READ_AT`] from it. A corner has one.
    pub near: [[[u32; SAMPLES]; 3]; 3],
}

impl Wall<'_> {
    /// Writes the cell to `out`, with a row every `pitch` samples.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, out: &mut [u32], pitch: usize) {
        let (forms, edges) = (self.forms, Edges::new(simd, self.forms));
        let top = if forms[1][1] == Form::Block { &FACE } else { &TOP };
        let (from_left, from_right) = (load(simd, top), load(simd, top).reverse());
        let is_ground = |x: usize, y: usize| forms[y][x] == Form::Ground;
        for (y, row) in out.chunks_mut(pitch).take(SAMPLES).enumerate() {
            let (up, one) = (SAMPLES - 1 - y, f32x16::splat(simd, 1.0));
            let across = load(simd, &self.slopes[0][y]) * RELIEF;
            let down = load(simd, &self.slopes[1][y]) * RELIEF;
            let mut light = [
                one * self.ambient.x.sqrt(),
                one * self.ambient.y.sqrt(),
                one * self.ambient.z.sqrt(),
            ];
            for (side, weight) in [(0, (one + down) * top[y]), (2, (one - down) * FACE[up])] {
                if is_ground(1, side) {
                    brighten(
                        &mut light,
                        i32x16::from_slice(simd, bytemuck::cast_slice(&self.near[side][1])),
                        weight,
                    );
                }
            }
            for (x, weight) in [(0, (one + across) * from_left), (2, (one - across) * from_right)] {
                if is_ground(x, 1) {
                    brighten(&mut light, i32x16::splat(simd, self.near[1][x][y] as i32), weight);
                    continue;
                }
                for (side, down) in [(0, top[y]), (2, top[up])] {
                    if is_ground(x, side) && !is_ground(1, side) {
                        brighten(
                            &mut light,
                            i32x16::splat(simd, self.near[side][x][0] as i32),
                            weight * down,
                        );
                    }
                }
            }
            edges.store(y, light, row);
        }
    }
}

/// Raises each channel of `light` to that of some stored samples, times `weight`.
#[inline(always)]
fn brighten<S: Simd>(light: &mut [f32x16<S>; 3], samples: i32x16<S>, weight: f32x16<S>) {
    for (light, shift) in light.iter_mut().zip([16, 8, 0]) {
        let level: f32x16<S> = (samples >> shift & 0xff).to_float();
        *light = light.max(level * (weight * (1.0 / ONE)));
    }
}
