//! Multiplies a block by light that is interpolated for each pixel.
//!
//! The block is walked in columns one vector wide. Each column works out its light and its change
//! per row once, in floating point, and then only adds 16-bit fixed-point numbers on the way down.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};
use glam::IVec2;

use super::MAX_BAND_HEIGHT;
use super::kernel::{Channels, Pixels, scale};
use super::span::Block;
use crate::gfx::list::command::Gradient;

/// A weight has this many bits of fraction.
const FRACTION: u32 = 7;
/// The weight that changes nothing, with the half that rounds it.
const NEUTRAL: u32 = (256 << FRACTION) + (1 << (FRACTION - 1));

/// Lights `block`, whose top left pixel is at `corner` in the target.
#[inline(always)]
pub(super) fn light<S: Simd>(
    simd: S,
    gradient: &Gradient,
    corner: IVec2,
    block: Block,
    pixels: &mut [u32],
    stride: usize,
) {
    let gradient = BlockGradient::new(gradient, corner);
    match block.width {
        16.. => columns::<S, u32x16<S>>(simd, &gradient, block, pixels, stride),
        4.. => columns::<S, u32x4<S>>(simd, &gradient, block, pixels, stride),
        _ => {
            for x in 0..usize::from(block.width) {
                let mut ramp = gradient.ramp::<S, u32x4<S>>(simd, x, 0);
                for y in 0..usize::from(block.height) {
                    let pixel = &mut pixels[block.start + y * stride + x];
                    *pixel = scale(u32x4::splat(simd, *pixel), ramp.next::<S>())[0];
                }
            }
        }
    }
}

#[inline(always)]
fn columns<S: Simd, P: Pixels<S>>(
    simd: S,
    gradient: &BlockGradient,
    block: Block,
    pixels: &mut [u32],
    stride: usize,
) {
    let (width, mut done) = (usize::from(block.width), 0);
    while done < width {
        // The last column steps back to fit, and leaves the pixels that it revisits alone.
        let x = done.min(width - P::LEN);
        let mut ramp = gradient.ramp::<S, P>(simd, x, done - x);
        let mut at = block.start + x;
        for _ in 0..block.height {
            let pixels = &mut pixels[at..at + P::LEN];
            scale(P::from_slice(simd, pixels), ramp.next::<S>()).store_slice(pixels);
            at += stride;
        }
        done = x + P::LEN;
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
    /// The running sums restart on every 32nd row of the target, so that rounding does not depend
    /// on the bands or the clip. This is how far that row's middle is below the gradient's top.
    anchor: f32,
    /// How far the block starts below that row.
    skipped: u16,
}

impl BlockGradient {
    #[inline(always)]
    fn new(gradient: &Gradient, corner: IVec2) -> Self {
        const UNIT: f32 = (256 << FRACTION) as f32 / 255.0;
        let Gradient { rect, corners } = gradient;
        let skipped = corner.y % MAX_BAND_HEIGHT as i32;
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
            anchor: (corner.y - skipped - rect.y) as f32 + 0.5,
            skipped: skipped as u16,
        }
    }

    /// The light down the column that starts `x` into the block. Its first `unlit` lanes leave
    /// their pixels unchanged.
    #[inline(always)]
    fn ramp<S: Simd, P: Pixels<S>>(&self, simd: S, x: usize, unlit: usize) -> Ramp<P::Halves> {
        let lane = P::from_fn(simd, |lane| lane as u32);
        let column = (lane + (self.left + x as u32)).cast_signed();
        let across = (P::Floats::float_from(column) + 0.5) * self.per_column;
        let unlit = lane.simd_lt(unlit as u32);
        let (red, green, blue) = (
            self.channel::<S, P>(0, across, unlit),
            self.channel::<S, P>(1, across, unlit),
            self.channel::<S, P>(2, across, unlit),
        );
        let step: Channels<P::Halves> =
            Channels { even: (blue.1 | red.1 << 16).bitcast(), odd: green.1.bitcast() };
        let value = Channels {
            even: (blue.0 | red.0 << 16).bitcast::<P::Halves>() + step.even * self.skipped,
            odd: green.0.bitcast::<P::Halves>() + step.odd * self.skipped,
        };
        Ramp { value, step }
    }

    /// One channel's weight on the anchor row and its change per row, both modulo 65,536.
    #[inline(always)]
    fn channel<S: Simd, P: Pixels<S>>(
        &self,
        index: usize,
        across: P::Floats,
        unlit: P::Mask,
    ) -> (P, P) {
        let [top_left, top_right, bottom_left, bottom_right] = self.corners[index];
        let top = across * (top_right - top_left) + top_left;
        let bottom = across * (bottom_right - bottom_left) + bottom_left;
        let step = (bottom - top) * self.per_row;
        let start = top + step * self.anchor + (1 << (FRACTION - 1)) as f32;
        let simd = across.token();
        (
            unlit.select(P::splat(simd, NEUTRAL), round_to_16_bits::<S, P>(start)),
            unlit.select(P::splat(simd, 0), round_to_16_bits::<S, P>(step)),
        )
    }
}

/// Rounds to the nearest whole number, modulo 65,536. Adding 1.5 times 2 to the 23rd leaves a
/// float with no fraction bits, and with the rounded number in its lowest ones.
#[inline(always)]
fn round_to_16_bits<S: Simd, P: Pixels<S>>(number: P::Floats) -> P {
    (number + 12_582_912.0).bitcast::<P>() & 0xffff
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
        let start = (part.y * 20 + part.x) as usize;
        let block = Block { start, width: part.w as u16, height: part.h as u16 };
        let mut pixels = [0xff_ffff; 400];
        dispatch!(Level::new(), simd => light(simd, &gradient, part.min(), block, &mut pixels, 20));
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
