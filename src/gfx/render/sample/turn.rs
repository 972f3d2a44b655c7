//! Sprites at any angle. Each pixel's position in the sprite is stepped along in fixed point.

use fearless_simd::prelude::*;
use glam::UVec2;

use super::Sampler;
use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::list::stamp::{Stamp, Turn};
use crate::gfx::pixels::View;
use crate::gfx::render::vector::{Vector, mix, mix_channels, split};
use crate::gfx::{Rect, Sampling};

/// How many pixels have their texels found before any is read.
const AT_ONCE: usize = 128;

/// Writes `part` of a stamp to `out`, with a row every `pitch` pixels.
#[inline(always)]
pub(super) fn sample<S: Simd, V: Vector<S>>(
    simd: S,
    stamp: &Stamp,
    turn: &Turn,
    part: Rect,
    out: &mut [u32],
    pitch: usize,
) {
    let (view, mask) = (stamp.sprite.texels(), stamp.sprite.pixels().opacity.mask());
    let (sprite, filtered) = (
        TurnedSprite { view, size: view.size.as_uvec2(), mask, turn },
        stamp.sampling != Sampling::Nearest,
    );
    // Filtering measures from the middles of texels.
    let half = i64::from(filtered) << (turn.fraction_bits - 1);
    let corner = turn.start - half
        + turn.across.as_i64vec2() * i64::from(part.x)
        + turn.down.as_i64vec2() * i64::from(part.y);
    let (across, down) = (
        turn.across.to_array().map(i32::cast_unsigned),
        turn.down.to_array().map(i32::cast_unsigned),
    );
    let lanes = V::from_fn(simd, |lane| lane as u32);
    let mut row_start = [lanes * across[0] + corner.x as u32, lanes * across[1] + corner.y as u32];
    let step = across.map(|step| V::splat(simd, step.wrapping_mul(V::LEN as u32)));
    let mut places = [[0; AT_ONCE]; 2];
    for row in out.chunks_mut(pitch).take(part.h as usize) {
        let mut at = row_start;
        for pixels in row[..(part.w as usize).next_multiple_of(V::LEN)].chunks_mut(AT_ONCE) {
            // Finding texels and reading them are separate loops, as one would mostly wait for itself.
            let [above, below] = &mut places;
            let (mut ahead, count) = (at, pixels.len());
            for (above, below) in
                above[..count].chunks_exact_mut(V::LEN).zip(below.chunks_exact_mut(V::LEN))
            {
                let [column, row] = sprite.texel_at(ahead);
                sprite.place(column, row).store_slice(above);
                if filtered {
                    sprite.place(column, row + 1).store_slice(below);
                }
                ahead = [ahead[0] + step[0], ahead[1] + step[1]];
            }
            let places = above.chunks_exact(V::LEN).zip(below.chunks_exact(V::LEN));
            for (pixels, (above, below)) in pixels.chunks_exact_mut(V::LEN).zip(places) {
                let sampled = if filtered {
                    sprite.mixed(at, above, below)
                } else {
                    sprite.nearest(at, above)
                };
                sampled.store_slice(pixels);
                at = [at[0] + step[0], at[1] + step[1]];
            }
        }
        row_start = [row_start[0] + down[0], row_start[1] + down[1]];
    }
}

/// A sprite with clear texels all round it. Positions in it are in fixed point, and those before its
/// first texel wrap round to huge numbers.
struct TurnedSprite<'a> {
    view: View<'a>,
    size: UVec2,
    /// The bits of a texel that mean anything.
    mask: u32,
    turn: &'a Turn,
}

impl TurnedSprite<'_> {
    /// The column and row that each position is in.
    #[inline(always)]
    fn texel_at<S: Simd, V: Vector<S>>(&self, [x, y]: [V; 2]) -> [V; 2] {
        let bits = self.turn.fraction_bits;
        [(x.cast_signed() >> bits).bitcast(), (y.cast_signed() >> bits).bitcast()]
    }

    /// Where a texel is in memory. A column or row outside the sprite counts as its first.
    #[inline(always)]
    fn place<S: Simd, V: Vector<S>>(&self, column: V, row: V) -> V {
        let (size, first) = (self.size, V::splat(row.token(), 0));
        row.simd_lt(size.y).select(row, first) * self.view.pitch as u32
            + column.simd_lt(size.x).select(column, first)
    }

    #[inline(always)]
    fn nearest<S: Simd, V: Vector<S>>(&self, at: [V; 2], places: &[u32]) -> V {
        let ([column, row], size) = (self.texel_at(at), self.size);
        let texels = V::from_fn(row.token(), |lane| self.view.texels[places[lane] as usize]);
        self.or_clear(column.simd_lt(size.x) & row.simd_lt(size.y), texels)
    }

    /// `above` and `below` are the places of the left two of each pixel's four texels.
    #[inline(always)]
    fn mixed<S: Simd, V: Vector<S>>(&self, at: [V; 2], above: &[u32], below: &[u32]) -> V {
        let ([column, row], size) = (self.texel_at(at), self.size);
        let simd = row.token();
        if ((column + 1).simd_le(size.x) & (row + 1).simd_le(size.y)).all_false() {
            return V::splat(simd, CLEAR_TEXEL);
        }
        let (mut above, mut below) = (self.pairs(simd, above), self.pairs(simd, below));
        if !(column.simd_lt(size.x - 1) & row.simd_lt(size.y - 1)).all_true() {
            (above, below) =
                (self.at_edge(above, column, row), self.at_edge(below, column, row + 1));
        } else if self.mask != u32::MAX {
            (above, below) = (
                [above[0] & self.mask, above[1] & self.mask],
                [below[0] & self.mask, below[1] & self.mask],
            );
        }
        let share = self.share(at[0], self.turn.sharpness.x);
        let above = mix_channels(split(above[0]), split(above[1]), share);
        let below = mix_channels(split(below[0]), split(below[1]), share);
        mix(above, below, self.share(at[1], self.turn.sharpness.y))
    }

    /// The texel at each place, and the one after it. Each two are read together.
    #[inline(always)]
    fn pairs<S: Simd, V: Vector<S>>(&self, simd: S, places: &[u32]) -> [V; 2] {
        let mut pairs = [0_u64; Sampler::LANES];
        for (pair, &place) in pairs.iter_mut().zip(&places[..V::LEN]) {
            let texels = &self.view.texels[place as usize..place as usize + 2];
            *pair = bytemuck::pod_read_unaligned(bytemuck::cast_slice(texels));
        }
        let (low, high) = bytemuck::cast_slice(&pairs[..V::LEN]).split_at(V::LEN);
        V::from_slice(simd, low).deinterleave(V::from_slice(simd, high)).into()
    }

    /// Clears those texels of some pairs that lie outside the sprite.
    #[inline(always)]
    fn at_edge<S: Simd, V: Vector<S>>(&self, [first, next]: [V; 2], column: V, row: V) -> [V; 2] {
        let size = self.size;
        let (has_first, has_row) = (column.simd_lt(size.x), row.simd_lt(size.y));
        // Just before the first column, the pair has been read from that column.
        let second = has_first.select(next, first);
        [
            self.or_clear(has_first & has_row, first),
            self.or_clear((column + 1).simd_lt(size.x) & has_row, second),
        ]
    }

    /// The weight of the next texel at each position. `sharpness` steepens it, in sixteenths.
    #[inline(always)]
    fn share<S: Simd, V: Vector<S>>(&self, position: V, sharpness: i32) -> V::Halves {
        /// Keeps a negative weight above 0 until it is clamped.
        const RAISED: u32 = 1 << 16;
        let mut weight = position >> (self.turn.fraction_bits - 8) & 0xff;
        if sharpness != 16 {
            let steep: V = (((weight - 128) * sharpness as u32).cast_signed() >> 4).bitcast();
            weight = (steep + (RAISED + 128)).clamp(RAISED, RAISED + 256) - RAISED;
        }
        (weight | weight << 16).bitcast()
    }

    #[inline(always)]
    fn or_clear<S: Simd, V: Vector<S>>(&self, inside: V::Mask, texels: V) -> V {
        inside.select(texels & self.mask, V::splat(texels.token(), CLEAR_TEXEL))
    }
}
