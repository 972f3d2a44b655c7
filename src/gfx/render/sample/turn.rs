//! Sprites at any angle.

use fearless_simd::prelude::*;

use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::list::stamp::{Stamp, Turn};
use crate::gfx::render::vector::{Vector, mix, split};
use crate::gfx::{Rect, Sampling};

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
    let view = stamp.sprite.texels();
    let mask = stamp.sprite.pixels().opacity.mask();
    let bits = turn.fraction_bits;
    let half = if stamp.sampling == Sampling::Nearest { 0 } else { 1 << (bits - 1) };
    let lane = V::from_fn(simd, |lane| lane as u32);
    for y in 0..part.h {
        let start = turn.start
            + turn.across.as_i64vec2() * i64::from(part.x)
            + turn.down.as_i64vec2() * i64::from(part.y + y)
            - half;
        let (mut u, mut v) = (
            lane * turn.across.x as u32 + start.x as u32,
            lane * turn.across.y as u32 + start.y as u32,
        );
        for x in (0..part.w as usize).step_by(V::LEN) {
            let (column, row): (V, V) =
                ((u.cast_signed() >> bits).bitcast(), (v.cast_signed() >> bits).bitcast());
            macro_rules! fetch {
                ($c:expr, $r:expr) => {{
                    let inside = $c.simd_lt(view.size.x as u32) & $r.simd_lt(view.size.y as u32);
                    let index = inside.select($r * view.pitch as u32 + $c, V::splat(simd, 0));
                    inside.select(
                        V::from_fn(simd, |lane| view.texels[index[lane] as usize]) & mask,
                        V::splat(simd, CLEAR_TEXEL),
                    )
                }};
            }
            let pixels = if half == 0 {
                fetch!(column, row)
            } else {
                let (wx, wy) = (
                    weight::<S, V>(u, bits, turn.sharpness.x),
                    weight::<S, V>(v, bits, turn.sharpness.y),
                );
                let above: V = mix(split(fetch!(column, row)), split(fetch!(column + 1, row)), wx);
                let below: V =
                    mix(split(fetch!(column, row + 1)), split(fetch!(column + 1, row + 1)), wx);
                mix(split(above), split(below), wy)
            };
            pixels.store_slice(&mut out[y as usize * pitch + x..][..V::LEN]);
            u += (turn.across.x as u32).wrapping_mul(V::LEN as u32);
            v += (turn.across.y as u32).wrapping_mul(V::LEN as u32);
        }
    }
}

#[inline(always)]
fn weight<S: Simd, V: Vector<S>>(position: V, bits: u32, sharpness: i32) -> V::Halves {
    let fraction = position >> (bits - 8) & 0xff;
    let weight = if sharpness == 16 {
        fraction
    } else {
        let steep: V = ((((fraction - 128) * sharpness as u32).cast_signed()) >> 4).bitcast();
        (steep + 0x1_0080).clamp(0x1_0000, 0x1_0100) - 0x1_0000
    };
    (weight | weight << 16).bitcast()
}
