//! The arithmetic of each operation, written once for every vector width and instruction set.
//!
//! A pixel's four bytes are split into two vectors of 16-bit lanes: the even bytes, blue and red,
//! and the odd ones, green and the top byte. That needs no shuffle to widen or to narrow. A factor
//! from 0 to 255 becomes a weight from 0 to 256, so that dividing is a shift and both ends are
//! exact.
//!
//! Everything here is `#[inline(always)]`: a function that is not inlined into the dispatch is
//! compiled for the oldest processor, and runs twenty times slower.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};

use crate::gfx::Color;

/// A vector of pixels, one to a lane.
pub(super) trait Pixels<S: Simd>: SimdInt<S, Element = u32> {
    /// The same bits as two 16-bit lanes to a pixel.
    type Halves: SimdInt<S, Element = u16, ByteVector = Self::ByteVector>;
    /// A number for each pixel.
    type Floats: SimdFloat<S, Element = f32, ByteVector = Self::ByteVector>
        + SimdCvtFloat<Self::Signed>;
}

impl<S: Simd> Pixels<S> for u32x4<S> {
    type Halves = u16x8<S>;
    type Floats = f32x4<S>;
}

impl<S: Simd> Pixels<S> for u32x8<S> {
    type Halves = u16x16<S>;
    type Floats = f32x8<S>;
}

impl<S: Simd> Pixels<S> for u32x16<S> {
    type Halves = u16x32<S>;
    type Floats = f32x16<S>;
}

/// The four channels of each pixel, with room to multiply them.
#[derive(Clone, Copy)]
pub(super) struct Channels<H> {
    pub even: H,
    pub odd: H,
}

#[inline(always)]
pub(super) fn split<S: Simd, P: Pixels<S>>(pixels: P) -> Channels<P::Halves> {
    let halves: P::Halves = pixels.bitcast();
    Channels { even: halves & 0xff, odd: halves >> 8 }
}

/// Divides by 256, rounding down, and packs the channels under a top byte of 0.
#[inline(always)]
fn join<S: Simd, P: Pixels<S>>(channels: Channels<P::Halves>) -> P {
    (channels.even >> 8).bitcast::<P>() | (channels.odd.bitcast::<P>() & 0xff00)
}

/// Multiplies each channel by its weight.
#[inline(always)]
pub(super) fn scale<S: Simd, P: Pixels<S>>(pixels: P, weights: Channels<P::Halves>) -> P {
    let Channels { even, odd } = split(pixels);
    join(Channels { even: even * weights.even + 128, odd: odd * weights.odd + 128 })
}

/// The weight that each texel leaves to what is under it, in both of its lanes.
#[inline(always)]
fn transparency<S: Simd, P: Pixels<S>>(texels: P) -> P::Halves {
    let top = texels >> 24;
    let both: P::Halves = (top | top << 16).bitcast();
    both + (both >> 7)
}

/// Adds weighted source channels to `under`, which is given the weight `rest`.
#[inline(always)]
fn compose<S: Simd, P: Pixels<S>>(source: Channels<P::Halves>, under: P, rest: P::Halves) -> P {
    let under = split(under);
    join(Channels {
        even: source.even.saturating_add(under.even * rest + 128),
        odd: source.odd.saturating_add(under.odd * rest + 128),
    })
}

/// A tint, with its opacity multiplied in, as weights laid out like [`Channels`].
#[derive(Clone, Copy)]
pub(super) struct Weights {
    even: u32,
    odd: u32,
    opacity: u16,
}

impl Weights {
    #[inline(always)]
    pub fn of(tint: Color) -> Self {
        let weigh = |pair: u32| pair + (pair >> 7 & 0x1_0001);
        let bits = if tint.alpha() == 255 { tint.to_hex() } else { tint.to_texel() };
        Self {
            even: weigh(bits & 0xff_00ff),
            odd: weigh(bits >> 8 & 0xff),
            opacity: weigh(tint.alpha().into()) as u16,
        }
    }

    #[inline(always)]
    fn splat<S: Simd, P: Pixels<S>>(self, simd: S) -> Channels<P::Halves> {
        Channels {
            even: P::splat(simd, self.even).bitcast(),
            odd: P::splat(simd, self.odd).bitcast(),
        }
    }

    #[inline(always)]
    fn apply<S: Simd, P: Pixels<S>>(self, texels: P) -> Channels<P::Halves> {
        let (source, weights) = (split(texels), self.splat::<S, P>(texels.token()));
        Channels { even: source.even * weights.even, odd: source.odd * weights.odd }
    }
}

/// One operation: new pixels from a sprite's texels and the pixels under them.
pub(super) trait Kernel: Copy {
    fn apply<S: Simd, P: Pixels<S>>(self, texels: P, under: P) -> P;
}

/// Defines a kernel's type and its one function.
macro_rules! kernel {
    ($(#[$doc:meta])* $name:ident $(($($field:ident: $type:ty),*))?, |$texels:pat_param, $under:pat_param| $body:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(super) struct $name $(($(pub $type),*))?;

        impl Kernel for $name {
            #[inline(always)]
            fn apply<S: Simd, P: Pixels<S>>(self, $texels: P, $under: P) -> P {
                $(let Self($($field),*) = self;)?
                $body
            }
        }
    };
}

kernel! {
    /// An opaque sprite.
    Replace, |texels, _| {
        // The top byte is 0 already. Without the mask, the copy is compiled to go through the stack.
        texels & 0xff_ffff
    }
}

kernel! {
    /// An opaque sprite under an opaque tint.
    Tint(tint: Weights), |texels, _| scale(texels, tint.splat::<S, P>(texels.token()))
}

kernel! {
    /// A sprite whose every texel is opaque or clear.
    Cutout, |texels, under| {
        // A plain `select` is compiled to a masked store, which is four times slower.
        let clear: P = (texels.cast_signed() >> 31).bitcast();
        (under & clear | texels) & 0xff_ffff
    }
}

kernel! {
    /// A sprite with soft alpha.
    Over, |texels, under| {
        // A premultiplied channel is at most its alpha, so no sum carries into the next.
        let rest = transparency(texels);
        (texels & 0xff_ffff) + scale(under, Channels { even: rest, odd: rest })
    }
}

kernel! {
    /// Any sprite under an opaque tint.
    TintOver(tint: Weights), |texels, under| {
        compose(tint.apply(texels), under, transparency(texels))
    }
}

kernel! {
    /// Any sprite under a translucent tint.
    FadeOver(tint: Weights), |texels, under| {
        let whole = P::Halves::splat(texels.token(), 256);
        let cover = ((whole - transparency(texels)) * tint.opacity + 128) >> 8;
        compose(tint.apply(texels), under, whole - cover)
    }
}

kernel! {
    /// Any sprite, added to what is under it.
    Add(tint: Weights), |texels, under| {
        let glow = split(Tint(tint).apply(texels, under));
        let under = split(under);
        let clamp = P::Halves::splat(texels.token(), 255);
        let sum = (glow.even + under.even).min(clamp) | (glow.odd + under.odd).min(clamp) << 8;
        sum.bitcast::<P>() & 0xff_ffff
    }
}

kernel! {
    /// A stencil in an opaque colour.
    Ink(color: u32), |weights, under| {
        let (ink, under) = (split(P::splat(under.token(), color)), split(under));
        let weights: P::Halves = weights.bitcast();
        // A difference may wrap below zero, and the sum then wraps back.
        join(Channels {
            even: (ink.even - under.even) * weights + ((under.even << 8) + 128),
            odd: (ink.odd - under.odd) * weights + ((under.odd << 8) + 128),
        })
    }
}

kernel! {
    /// A stencil in a translucent colour.
    FadeInk(color: u32, tint: Weights), |weights, under| {
        let weights = (weights.bitcast::<P::Halves>() * tint.opacity + 128) >> 8;
        Ink(color).apply(weights.bitcast(), under)
    }
}

/// A kernel whose texels are all the same: a fill.
#[derive(Clone, Copy)]
pub(super) struct Solid<K>(pub u32, pub K);

impl<K: Kernel> Kernel for Solid<K> {
    #[inline(always)]
    fn apply<S: Simd, P: Pixels<S>>(self, _: P, under: P) -> P {
        self.1.apply(P::splat(under.token(), self.0), under)
    }
}

/// A kernel over one colour in place of the target's pixels, which are then never read.
#[derive(Clone, Copy)]
pub(super) struct Onto<K>(pub u32, pub K);

impl<K: Kernel> Kernel for Onto<K> {
    #[inline(always)]
    fn apply<S: Simd, P: Pixels<S>>(self, texels: P, _: P) -> P {
        self.1.apply(texels, P::splat(texels.token(), self.0))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn apply(kernel: impl Kernel, texel: u32, under: u32) -> u32 {
        dispatch!(Level::new(), simd => {
            kernel.apply(u32x4::splat(simd, texel), u32x4::splat(simd, under))[0]
        })
    }

    #[test]
    fn clear_and_opaque_texels_are_exact_under_an_opaque_tint() {
        let white = Weights::of(Color::WHITE);
        for (color, wanted) in [(Color::CLEAR, 0xff_8001), (Color::hex(0x01_7fff), 0x01_7fff)] {
            let (texel, under) = (color.to_texel(), 0xff_8001);
            assert_eq!(apply(Cutout, texel, under), wanted);
            assert_eq!(apply(Over, texel, under), wanted);
            assert_eq!(apply(TintOver(white), texel, under), wanted);
        }
    }

    #[test]
    fn each_channel_is_tinted_added_and_mixed_by_itself() {
        assert_eq!(apply(Tint(Weights::of(Color::hex(0xff_8000))), 0x40_4040, 0), 0x40_2000);
        assert_eq!(apply(Add(Weights::of(Color::WHITE)), 0x10_f0f0, 0x10_0ef0), 0x20_feff);
        let half = 128 * 0x1_0001;
        assert_eq!(apply(Ink(0x80_0000), half, 0x00_0080), 0x40_0040);
    }
}
