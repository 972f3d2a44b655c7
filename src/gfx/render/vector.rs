//! Vectors of pixels, and the arithmetic on their channels.
//!
//! A pixel's four bytes are split into two vectors of 16-bit lanes: the even bytes, blue and red,
//! and the odd ones, green and the top byte. That needs no shuffle to widen or to narrow. A factor
//! from 0 to 255 becomes a weight from 0 to 256, so that dividing is a shift and both ends are
//! exact.
//!
//! All SIMD code is `#[inline(always)]`: a function that is not inlined into the dispatch is
//! compiled for the oldest processor, and runs twenty times slower.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};

/// A vector of pixels, one to a lane.
pub(super) trait Vector<S: Simd>:
    SimdInt<S, Element = u32, ByteVector: SimdInt<S, Element = u8>>
{
    /// The same bits as two 16-bit lanes to a pixel.
    type Halves: SimdInt<S, Element = u16, ByteVector = Self::ByteVector>;
    /// A number for each pixel.
    type Floats: SimdFloat<S, Element = f32, ByteVector = Self::ByteVector>
        + SimdCvtFloat<Self::Signed>;
}

impl<S: Simd> Vector<S> for u32x4<S> {
    type Halves = u16x8<S>;
    type Floats = f32x4<S>;
}

impl<S: Simd> Vector<S> for u32x8<S> {
    type Halves = u16x16<S>;
    type Floats = f32x8<S>;
}

impl<S: Simd> Vector<S> for u32x16<S> {
    type Halves = u16x32<S>;
    type Floats = f32x16<S>;
}

/// A vector of which two make a longer one.
pub(super) trait HalfVector<S: Simd>:
    Vector<S> + SimdCombine<S, Combined: Vector<S> + SimdSplit<S, Split = Self>>
{
}

impl<S: Simd> HalfVector<S> for u32x4<S> {}
impl<S: Simd> HalfVector<S> for u32x8<S> {}

/// The four channels of each pixel, with room to multiply them.
#[derive(Clone, Copy, Default)]
pub(super) struct Channels<H> {
    pub even: H,
    pub odd: H,
}

impl Channels<u32> {
    /// The channels of one pixel.
    #[inline(always)]
    pub fn of(pixel: u32) -> Self {
        Self { even: pixel & 0xff_00ff, odd: pixel >> 8 & 0xff_00ff }
    }

    /// The channels of one pixel, as weights.
    #[inline(always)]
    pub fn weights_of(pixel: u32) -> Self {
        let weigh = |pair: u32| pair + (pair >> 7 & 0x1_0001);
        let Self { even, odd } = Self::of(pixel);
        Self { even: weigh(even), odd: weigh(odd) }
    }

    #[inline(always)]
    pub fn splat<S: Simd, V: Vector<S>>(self, simd: S) -> Channels<V::Halves> {
        Channels {
            even: V::splat(simd, self.even).bitcast(),
            odd: V::splat(simd, self.odd).bitcast(),
        }
    }
}

#[inline(always)]
pub(super) fn split<S: Simd, V: Vector<S>>(pixels: V) -> Channels<V::Halves> {
    let halves: V::Halves = pixels.bitcast();
    Channels { even: halves & 0xff, odd: halves >> 8 }
}

/// Divides by 256, rounding down, and packs the channels.
#[inline(always)]
pub(super) fn join<S: Simd, V: Vector<S>>(channels: Channels<V::Halves>) -> V {
    (channels.even >> 8).bitcast::<V>() | (channels.odd.bitcast::<V>() & 0xff00_ff00)
}

/// Multiplies each channel by its weight.
#[inline(always)]
pub(super) fn scale<S: Simd, V: Vector<S>>(pixels: V, weights: Channels<V::Halves>) -> V {
    let Channels { even, odd } = split(pixels);
    join(Channels { even: even * weights.even + 128, odd: odd * weights.odd + 128 })
}

/// Goes `weight` out of 256 of the way from one set of channels to another.
#[inline(always)]
pub(super) fn mix<S: Simd, V: Vector<S>>(
    from: Channels<V::Halves>,
    to: Channels<V::Halves>,
    weight: V::Halves,
) -> V {
    join(Ramp::new(from, to).at(weight))
}

/// The same, for channels that are to be mixed again.
#[inline(always)]
pub(super) fn mix_channels<S: Simd, H: SimdInt<S, Element = u16>>(
    from: Channels<H>,
    to: Channels<H>,
    weight: H,
) -> Channels<H> {
    let Channels { even, odd } = Ramp::new(from, to).at(weight);
    Channels { even: even >> 8, odd: odd >> 8 }
}

/// The part of a mix that does not depend on its weight.
#[derive(Clone, Copy)]
pub(super) struct Ramp<H> {
    start: Channels<H>,
    way: Channels<H>,
}

impl<H> Ramp<H> {
    #[inline(always)]
    pub fn new<S: Simd>(from: Channels<H>, to: Channels<H>) -> Self
    where
        H: SimdInt<S, Element = u16>,
    {
        // A difference may wrap below zero, and the sum then wraps back.
        Self {
            start: Channels { even: (from.even << 8) + 128, odd: (from.odd << 8) + 128 },
            way: Channels { even: to.even - from.even, odd: to.odd - from.odd },
        }
    }

    /// The channels at `weight`, times 256.
    #[inline(always)]
    pub fn at<S: Simd>(self, weight: H) -> Channels<H>
    where
        H: SimdInt<S, Element = u16>,
    {
        let Self { start, way } = self;
        Channels { even: way.even * weight + start.even, odd: way.odd * weight + start.odd }
    }
}

/// Factors from 0 to 255 as weights.
#[inline(always)]
pub(super) fn weigh<S: Simd, H: SimdInt<S, Element = u16>>(factors: H) -> H {
    factors + (factors >> 7)
}

/// Multiplies the colour of `pixels` by `light`, of which 64 is 1. The result goes through the tone
/// curve `x - x * x / 4`, which leaves dark colours as they are and levels out at white.
#[inline(always)]
pub(super) fn expose<S: Simd, V: Vector<S>>(pixels: V, light: Channels<V::Halves>) -> V {
    let art = split(pixels);
    let (even, odd) = (toned(art.even * light.even), toned(art.odd * light.odd));
    (even >> 8).bitcast::<V>() | odd.bitcast::<V>() & 0xff00 | pixels & 0xff00_0000
}

/// The tone curve, from 64 times a level to 256 times one.
#[inline(always)]
fn toned<S: Simd, H: SimdInt<S, Element = u16>>(lit: H) -> H {
    // The curve reaches white at this level. A product may wrap, and the difference wraps back.
    let level = ((lit + 32) >> 6).min(488);
    (level << 8) - (level >> 1) * ((level + 1) >> 1) + 128
}

/// Adds each channel, as far as 255.
#[inline(always)]
pub(super) fn add<S: Simd, V: Vector<S>>(a: V, b: V) -> V {
    V::from_bytes(a.to_bytes().saturating_add(b.to_bytes()))
}

/// The lanes of `pixels` that `picks` name. Each pick is taken modulo the number of lanes.
#[inline(always)]
pub(super) fn shuffle<S: Simd, V: Vector<S>>(pixels: V, picks: V) -> V {
    // AVX2 moves whole lanes in one instruction, but needs four to move any byte.
    #[cfg(target_arch = "x86_64")]
    if let (8, Some(avx2)) = (V::LEN, pixels.token().level().as_avx2()) {
        use std::arch::x86_64::_mm256_permutevar8x32_epi32;
        fearless_simd::kernel!(
            #[inline(always)]
            fn permute(avx2: Avx2, pixels: &[u32], picks: &[u32]) -> [u32; 8] {
                let [pixels, picks] =
                    [u32x8::from_slice(avx2, pixels), u32x8::from_slice(avx2, picks)];
                u32x8::simd_from(avx2, _mm256_permutevar8x32_epi32(pixels.into(), picks.into()))
                    .to_array()
            }
        );
        return V::from_slice(pixels.token(), &permute(avx2, pixels.as_slice(), picks.as_slice()));
    }
    pixels.swizzle_dyn(((picks & (V::LEN as u32 - 1)) * 0x0404_0404 + 0x0302_0100).to_bytes())
}

/// As `fearless_simd::dispatch!`, but SSE4.2 shares the code for SSE2. It blends no faster, and
/// another copy of every kernel would make the program larger and slower to build.
macro_rules! dispatch_blending {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = dispatch_blending!($level, $simd => $body; as_avx512, as_avx2, as_sse2);
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
    ($level:expr, $simd:ident => $body:expr; $($has:ident),*) => {
        $(if let Some($simd) = $level.$has() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
        } else)* {
            unreachable!("every x86-64 processor has SSE2")
        }
    };
}
pub(in crate::gfx) use dispatch_blending;
