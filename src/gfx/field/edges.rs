//! How a cell darkens towards the walls and the void beside it, and how it is stored.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use super::input::Form;
use super::{ONE, SAMPLES};

/// A number for each sample, going into a cell from one side.
pub(super) type Profile = [f32; SAMPLES];

/// Starts at `first`, and eases to `last` over `length` samples.
pub(super) const fn ease(first: f32, last: f32, length: f32) -> Profile {
    let (mut profile, mut index) = ([last; SAMPLES], 0);
    while index < SAMPLES {
        let along = ((index as f32 + 0.5) / length).min(1.0);
        profile[index] = first + (last - first) * (along * (2.0 - along));
        index += 1;
    }
    profile
}

const OPEN: Profile = [1.0; SAMPLES];
const UNDER_FACE: Profile = ease(0.5, 1.0, 6.0);
const BESIDE_WALL: Profile = ease(0.7, 1.0, 4.0);
const GROUND_TO_VOID: Profile = {
    // Squared, it starts gently too, so that no edge shows.
    let (mut profile, mut index) = (ease(0.0, 1.0, 8.0), 0);
    while index < SAMPLES {
        profile[index] *= profile[index];
        index += 1;
    }
    profile
};
const WALL_TO_VOID: Profile = ease(0.0, 1.0, 9.0);

/// What the light of each sample of a cell is multiplied by.
pub(super) struct Edges<S: Simd> {
    across: f32x16<S>,
    down: Profile,
    /// For the top and the bottom, how near each column is to a corner that touches void.
    corners: [f32x16<S>; 2],
    to_void: &'static Profile,
}

impl<S: Simd> Edges<S> {
    /// `forms` are those of the cell and the eight round it.
    #[inline(always)]
    pub fn new(simd: S, forms: [[Form; 3]; 3]) -> Self {
        let is_ground = forms[1][1] == Form::Ground;
        let to_void = if is_ground { &GROUND_TO_VOID } else { &WALL_TO_VOID };
        let side = |form: Form, wall: &'static Profile| match form {
            Form::Void => to_void,
            Form::Wall | Form::Block if is_ground => wall,
            _ => &OPEN,
        };
        let [west, east] = [0, 2].map(|x| side(forms[1][x], &BESIDE_WALL));
        let (north, south) = (side(forms[0][1], &UNDER_FACE), side(forms[2][1], &BESIDE_WALL));
        let mut corners = [f32x16::splat(simd, 0.0); 2];
        for (near, y) in corners.iter_mut().zip([0, 2]) {
            let is_open = |x: usize| forms[y][1] != Form::Void && forms[1][x] != Form::Void;
            let [left, right] = [0, 2]
                .map(|x| if forms[y][x] == Form::Void && is_open(x) { to_void } else { &OPEN });
            *near = f32x16::splat(simd, 1.0) - load(simd, left) * load(simd, right).reverse();
        }
        Self {
            across: load(simd, west) * load(simd, east).reverse(),
            down: std::array::from_fn(|y| north[y] * south[SAMPLES - 1 - y]),
            corners,
            to_void,
        }
    }

    /// Darkens row `y` of the cell, and packs it. `light` is what the art is multiplied by.
    #[inline(always)]
    pub fn store(&self, y: usize, light: [f32x16<S>; 3], row: &mut [u32]) {
        let near = self.corners[0] * (1.0 - self.to_void[y])
            + self.corners[1] * (1.0 - self.to_void[SAMPLES - 1 - y]);
        let factor =
            self.across * (self.down[y] * ONE) * (f32x16::splat(near.simd, 1.0) - near).max(0.0);
        let mut packed = u32x16::splat(near.simd, 0);
        for channel in light {
            let level: i32x16<S> = (channel * factor + 0.5).min(255.0).to_int();
            packed = packed << 8 | level.bitcast::<u32x16<S>>();
        }
        packed.store_slice(&mut row[..SAMPLES]);
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, profile: &Profile) -> f32x16<S> {
    f32x16::load_array_ref(simd, profile)
}
