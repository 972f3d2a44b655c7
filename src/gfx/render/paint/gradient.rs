//! Multiplies a block by light that is interpolated for each pixel.
//!
//! The block is walked in columns one vector wide. Each column works out its light and its change
//! per row once, in floating point, and then only adds 16-bit fixed-point numbers on the way down.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};
use glam::IVec2;

use super::Rows;
use crate::gfx::list::command::{Area, Gradient};
use crate::gfx::render::vector::{Channels, Vector, scale};

/// A weight has this many bits of fraction.
const FRACTION: u32 = 7;
/// The weight that changes nothing, with the half that rounds it.
const NEUTRAL: u32 = (256 << FRACTION) + (1 << (FRACTION - 1));

/// Lights `area` of a band.
#[inline(always)]
pub(super) fn light<S: Simd>(simd: S, gradient: &Gradient, area: Area, rows: &mut Rows) {
    let gradient = BlockGradient::new(gradient, area.corner(), rows.top);
    match area.width() {
        16.. => columns::<S, u32x16<S>>(simd, &gradient, area, rows),
        4.. => columns::<S, u32x4<S>>(simd, &gradient, area, rows),
        _ => {
            for x in 0..area.width() {
                let mut ramp = gradient.ramp::<S, u32x4<S>>(simd, x, 0);
                for row in rows.rows_of(area) {
                    row[x] = scale(u32x4::splat(simd, row[x]), ramp.next::<S>())[0];
                }
            }
        }
    }
}

#[inline(always)]
fn columns<S: Simd, V: Vector<S>>(simd: S, gradient: &BlockGradient, area: Area, rows: &mut Rows) {
    let (start, stride, pixels) = (rows.start_of(area), rows.stride, &mut *rows.pixels);
    let (width, mut done) = (area.width(), 0);
    while done < width {
        // The last column steps back to fit, and leaves the pixels that it revisits alone.
        let x = done.min(width - V::LEN);
        let mut ramp = gradient.ramp::<S, V>(simd, x, done - x);
        let mut at = start + x;
        for _ in 0..area.height() {
            let pixels = &mut pixels[at..at + V::LEN];
            scale(V::from_slice(simd, pixels), ramp.next::<S>()).store_slice(pixels);
            at += stride;
        }
        done = x + V::LEN;
    }
}

/// A gradient, measured from the corner of one block.
struct BlockGradient {
    /// For red, green and blue: the weights at the four corners.
    corners: [[f32; 4]; 3],
    /// The block's left edge, from the gradient's.
    left: u32,
    per_column: f32,
    per_row: f32,
    /// The running sums start on the first row of each band, so that rounding does not depend on
    /// the damage or the clip. This is how far that row's middle is below the gradient's top.
    anchor: f32,
    /// How far the block starts below that row.
    skipped: u16,
}

impl BlockGradient {
    #[inline(always)]
    fn new(gradient: &Gradient, corner: IVec2, band_top: i32) -> Self {
        const UNIT: f32 = (256 << FRACTION) as f32 / 255.0;
        let Gradient { rect, corners } = gradient;
        let mut weights = [[0.0; 4]; 3];
        for (channel, weights) in weights.iter_mut().enumerate() {
            for (weight, color) in weights.iter_mut().zip(corners) {
                *weight = f32::from(color.channels()[channel]) * UNIT;
            }
        }
        Self {
            corners: weights,
            left: (corner.x - rect.x) as u32,
            per_column: 1.0 / rect.w as f32,
            per_row: 1.0 / rect.h as f32,
            anchor: (band_top - rect.y) as f32 + 0.5,
            skipped: corner.y as u16,
        }
    }

    /// The light down the column that starts `x` into the block. Its first `unlit` lanes leave
    /// their pixels unchanged.
    #[inline(always)]
    fn ramp<S: Simd, V: Vector<S>>(&self, simd: S, x: usize, unlit: usize) -> Ramp<V::Halves> {
        let lane = V::from_fn(simd, |lane| lane as u32);
        let column = (lane + (self.left + x as u32)).cast_signed();
        let across = (V::Floats::float_from(column) + 0.5) * self.per_column;
        let unlit = lane.simd_lt(unlit as u32);
        let (red, green, blue) = (
            self.channel::<S, V>(0, across, unlit),
            self.channel::<S, V>(1, across, unlit),
            self.channel::<S, V>(2, across, unlit),
        );
        let step: Channels<V::Halves> =
            Channels { even: (blue.1 | red.1 << 16).bitcast(), odd: green.1.bitcast() };
        let value = Channels {
            even: (blue.0 | red.0 << 16).bitcast::<V::Halves>() + step.even * self.skipped,
            odd: (green.0 | NEUTRAL << 16).bitcast::<V::Halves>() + step.odd * self.skipped,
        };
        Ramp { value, step }
    }

    /// One channel's weight on the anchor row and its change per row, both modulo 65,536.
    #[inline(always)]
    fn channel<S: Simd, V: Vector<S>>(
        &self,
        index: usize,
        across: V::Floats,
        unlit: V::Mask,
    ) -> (V, V) {
        let [top_left, top_right, bottom_left, bottom_right] = self.corners[index];
        let top = across * (top_right - top_left) + top_left;
        let bottom = across * (bottom_right - bottom_left) + bottom_left;
        let step = (bottom - top) * self.per_row;
        let start = top + step * self.anchor + (1 << (FRACTION - 1)) as f32;
        let simd = across.token();
        (
            unlit.select(V::splat(simd, NEUTRAL), round_to_16_bits::<S, V>(start)),
            unlit.select(V::splat(simd, 0), round_to_16_bits::<S, V>(step)),
        )
    }
}

/// Rounds to the nearest whole number, modulo 65,536. Adding 1.5 times 2 to the 23rd leaves a
/// float with no fraction bits, and with the rounded number in its lowest ones.
#[inline(always)]
fn round_to_16_bits<S: Simd, V: Vector<S>>(number: V::Floats) -> V {
    (number + 12_582_912.0).bitcast::<V>() & 0xffff
}

/// The weights of one column, row after row.
struct Ramp<H> {
    value: Channels<H>,
    step: Channels<H>,
}

impl<H> Ramp<H> {
    #[inline(always)]
    fn next<S: Simd>(&mut self) -> Channels<H>
    where
        H: SimdInt<S, Element = u16>,
    {
        let Channels { even, odd } = self.value;
        self.value = Channels { even: even + self.step.even, odd: odd + self.step.odd };
        Channels { even: even >> FRACTION, odd: odd >> FRACTION }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use glam::ivec2;

    use super::*;
    use crate::gfx::{Color, Rect};

    /// A white picture of 20 by 20, in `part` of which blue light grows to the right, and red light
    /// downwards.
    fn lit(part: Rect) -> [u32; 400] {
        let corners = [0, 200, 200 << 16, 200 << 16 | 200].map(Color::hex);
        let gradient = Gradient { rect: Rect::sized(ivec2(20, 20)), corners };
        let mut pixels = [0xff_ffff; 400];
        let mut rows =
            Rows { pixels: &mut pixels, stride: 20, top: 0, traffic: Default::default() };
        dispatch!(Level::new(), simd => light(simd, &gradient, Area::of(part), &mut rows));
        pixels
    }

    #[test]
    fn each_pixel_gets_the_light_at_its_middle() {
        let whole = Rect::new(0, 0, 20, 20);
        for (at, pixel) in whole.points().zip(lit(whole)) {
            let wanted = [0, 10 * at.y + 5, 0, 10 * at.x + 5];
            let near =
                pixel.to_be_bytes().iter().zip(wanted).all(|(a, b)| a.abs_diff(b as u8) <= 1);
            assert!(near, "{pixel:06x} at {at}");
        }
    }

    #[test]
    fn a_block_gets_the_same_light_as_in_the_whole_and_the_rest_gets_none() {
        let whole = Rect::new(0, 0, 20, 20);
        for part in [2, 7, 17].map(|width| Rect::new(3, 5, width, 9)) {
            let wanted = whole.points().zip(lit(whole));
            let wanted =
                wanted.map(|(at, pixel)| if part.contains(at) { pixel } else { 0xff_ffff });
            assert!(wanted.eq(lit(part)), "{part:?}");
        }
    }
}
