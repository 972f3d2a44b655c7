//! The arithmetic of each operation, written once for every vector width and instruction set.
//!
//! The top byte of a pixel is blended as transparency. It becomes 0 under an opaque texel, and is
//! kept under a clear one.

use fearless_simd::prelude::*;

use crate::gfx::Color;
use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::list::command::Command;
use crate::gfx::render::vector::{Channels, Vector, add, expose, join, mix, scale, split, weigh};

pub(super) const COLOR_BITS: u32 = 0xff_ffff;
/// Half a level in both lanes, so that `join` rounds to the nearest.
const HALVES: u32 = 0x80_0080;

/// A command's colours in the form that its kernel multiplies by.
#[derive(Clone, Copy, Default)]
pub(super) struct Factors {
    main: Channels<u32>,
    extra: Channels<u32>,
    /// The weight of the command's alpha.
    opacity: u16,
}

impl Factors {
    /// A tint as weights, with its opacity multiplied in.
    #[inline(always)]
    fn tint(tint: Color) -> Self {
        let bits = if tint.alpha() == 255 { tint.bits() } else { tint.to_texel() };
        let opacity = u16::from(tint.alpha()) + u16::from(tint.alpha() >> 7);
        Self { main: Channels::weights_of(bits & COLOR_BITS), extra: Channels::default(), opacity }
    }

    /// The same for a tint that is known to be opaque.
    #[inline(always)]
    fn solid_tint(tint: Color) -> Self {
        Self::tint(tint.with_alpha(255))
    }

    /// One pixel, not split.
    #[inline(always)]
    fn whole(pixel: u32) -> Self {
        Self { main: Channels { even: pixel, odd: 0 }, ..Self::default() }
    }

    #[inline(always)]
    fn tinted<S: Simd, V: Vector<S>>(self, texels: V) -> Channels<V::Halves> {
        let (source, weights) = (split(texels), self.main.splat::<S, V>(texels.token()));
        Channels { even: source.even * weights.even, odd: source.odd * weights.odd }
    }

    /// The weight that each texel leaves to what is under it, when it is faded.
    #[inline(always)]
    fn faded_transparency<S: Simd, V: Vector<S>>(self, texels: V) -> V::Halves {
        let (whole, own) = (V::Halves::splat(texels.token(), 256), weigh(top_byte(texels)));
        // 256 times 256 does not fit a lane.
        if self.opacity == 256 { own } else { whole - (((whole - own) * self.opacity + 128) >> 8) }
    }
}

/// The top byte of each texel, in both of its lanes.
#[inline(always)]
fn top_byte<S: Simd, V: Vector<S>>(texels: V) -> V::Halves {
    let top = texels >> 24;
    (top | top << 16).bitcast()
}

/// Adds weighted source channels to `under`, which is given the weight `rest`.
#[inline(always)]
fn compose<S: Simd, V: Vector<S>>(source: Channels<V::Halves>, under: V, rest: V::Halves) -> V {
    let under = split(under);
    join(Channels {
        even: source.even.saturating_add(under.even * rest + 128),
        odd: source.odd.saturating_add(under.odd * rest + 128),
    })
}

/// `drawn` where a cut-out is opaque, and `under` where it is clear. There `drawn` must be 0.
#[inline(always)]
fn unless_clear<S: Simd, V: Vector<S>>(texels: V, drawn: V, under: V) -> V {
    // A plain `select` is compiled to a masked store, which on AVX2 is four times slower.
    let clear: V = (texels.cast_signed() >> 31).bitcast();
    under & clear | drawn
}

/// How much of each pixel a stencil covers, as a weight in both of its lanes.
#[inline(always)]
fn coverage<S: Simd, V: Vector<S>>(texels: V) -> V::Halves {
    weigh(split(texels).even)
}

/// Multiplies the colour of `under` by that of `factors`.
#[inline(always)]
fn multiply<S: Simd, V: Vector<S>>(factors: V, under: V) -> V {
    let (factors, under) = (split(factors | CLEAR_TEXEL), split(under));
    // Dividing by 256 comes out too low by up to a level. Adding from a half to a whole level makes
    // up for that on average, and keeps the factors 0 and 255 exact.
    join(Channels {
        even: under.even * factors.even + (factors.even | 128),
        odd: under.odd * factors.odd + (factors.odd | 128),
    })
}

/// What a kernel does with texels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texels {
    /// It has none.
    Ignored,
    /// Every one replaces its pixel.
    Copied,
    /// Every one changes its pixel.
    AllDrawn,
    /// A clear one changes nothing, and so need not be visited.
    ClearSkipped,
    /// The same, and each of the others replaces its pixel.
    OpaqueCopied,
}

/// One operation: new pixels from a sprite's texels and the pixels under them.
pub(super) trait Kernel {
    const TEXELS: Texels;
    /// Whether it does more than store or copy.
    const BLENDS: bool = !matches!(Self::TEXELS, Texels::Ignored | Texels::Copied);

    fn factors(command: &Command) -> Factors;

    fn apply<S: Simd, V: Vector<S>>(factors: Factors, texels: V, under: V) -> V;
}

/// Defines a kernel's type and its two functions.
macro_rules! kernel {
    (
        $(#[$doc:meta])* $name:ident: $uses:ident,
        |$command:pat_param| $prepare:expr,
        |$factors:pat_param, $texels:pat_param, $under:pat_param| $body:expr
    ) => {
        $(#[$doc])*
        pub(super) struct $name;

        impl Kernel for $name {
            const TEXELS: Texels = Texels::$uses;

            #[inline(always)]
            fn factors($command: &Command) -> Factors {
                $prepare
            }

            #[inline(always)]
            fn apply<S: Simd, V: Vector<S>>($factors: Factors, $texels: V, $under: V) -> V {
                $body
            }
        }
    };
}

kernel! {
    /// An opaque colour.
    Fill: Ignored,
    |command| Factors::whole(command.color.to_hex()),
    |color, _, under| V::splat(under.token(), color.main.even)
}

kernel! {
    /// A translucent colour.
    FadeFill: Ignored,
    |command| Factors::whole(command.color.to_texel()),
    |color, texels, under| Over::apply(color, Fill::apply(color, texels, under), under)
}

kernel! {
    /// An opaque sprite.
    Replace: Copied,
    |_| Factors::default(),
    |_, texels, _| texels & COLOR_BITS
}

kernel! {
    /// An opaque sprite under an opaque tint.
    Tint: AllDrawn,
    |command| Factors::solid_tint(command.color),
    |tint, texels, _| scale(texels, tint.main.splat::<S, V>(texels.token()))
}

kernel! {
    /// A sprite whose every texel is opaque or clear.
    Cutout: OpaqueCopied,
    |_| Factors::default(),
    |_, texels, under| unless_clear(texels, texels & COLOR_BITS, under)
}

kernel! {
    /// The same under an opaque tint, and perhaps with a colour added.
    TintCutout: ClearSkipped,
    |command| {
        let Channels { even, odd } = Channels::of(command.extra & COLOR_BITS);
        let extra = Channels { even: even << 8 | HALVES, odd: odd << 8 | HALVES };
        Factors { extra, ..Factors::solid_tint(command.color) }
    },
    |tint, texels, under| {
        let (own, extra) = (tint.tinted(texels), tint.extra.splat::<S, V>(texels.token()));
        let opaque: V::Halves = (!texels.cast_signed() >> 31).bitcast();
        let even = own.even.saturating_add(extra.even & opaque);
        let odd = own.odd.saturating_add(extra.odd & opaque);
        unless_clear(texels, join(Channels { even, odd }), under)
    }
}

kernel! {
    /// A sprite with soft alpha.
    Over: ClearSkipped,
    |_| Factors::default(),
    |_, texels, under| {
        let rest = weigh(top_byte(texels));
        add(texels & COLOR_BITS, scale(under, Channels { even: rest, odd: rest }))
    }
}

kernel! {
    /// Any sprite under an opaque tint.
    TintOver: ClearSkipped,
    |command| Factors::solid_tint(command.color),
    |tint, texels, under| compose(tint.tinted(texels), under, weigh(top_byte(texels)))
}

kernel! {
    /// Any sprite under a translucent tint.
    FadeOver: ClearSkipped,
    |command| Factors::tint(command.color),
    |tint, texels, under| compose(tint.tinted(texels), under, tint.faded_transparency(texels))
}

kernel! {
    /// Any sprite, added to what is under it. Alpha is added too.
    Add: ClearSkipped,
    |_| Factors::default(),
    |_, texels, under| add(texels ^ CLEAR_TEXEL, under ^ CLEAR_TEXEL) ^ CLEAR_TEXEL
}

kernel! {
    /// The same under any tint.
    TintAdd: ClearSkipped,
    |command| {
        let tint = Factors::tint(command.color);
        let odd = tint.main.odd | u32::from(tint.opacity) << 16;
        Factors { main: Channels { odd, ..tint.main }, ..tint }
    },
    |tint, texels, under| {
        add(Tint::apply(tint, texels ^ CLEAR_TEXEL, under), under ^ CLEAR_TEXEL) ^ CLEAR_TEXEL
    }
}

kernel! {
    /// [`TintOver`] on one colour, in place of the target's pixels, which are then never read.
    TintOnto: AllDrawn,
    |command| Factors { extra: Factors::whole(command.extra).main, ..TintOver::factors(command) },
    |tint, texels, _| TintOver::apply(tint, texels, V::splat(texels.token(), tint.extra.even))
}

kernel! {
    /// The same for [`FadeOver`].
    FadeOnto: AllDrawn,
    |command| Factors { extra: Factors::whole(command.extra).main, ..FadeOver::factors(command) },
    |tint, texels, _| FadeOver::apply(tint, texels, V::splat(texels.token(), tint.extra.even))
}

kernel! {
    /// What is under a sprite, multiplied by the sprite as it would look on white.
    Multiply: ClearSkipped,
    |_| Factors::default(),
    |_, texels, under| {
        let clear: V = top_byte(texels).bitcast();
        multiply(add(texels, clear | clear << 8), under)
    }
}

kernel! {
    /// The same under any tint.
    TintMultiply: ClearSkipped,
    |command| FadeOver::factors(command),
    |tint, texels, under| {
        multiply(FadeOver::apply(tint, texels, V::splat(texels.token(), COLOR_BITS)), under)
    }
}

kernel! {
    /// [`FadeOver`], with a colour added as far as the sprite is opaque.
    Flash: ClearSkipped,
    |command| {
        let extra = Channels::of(command.extra & COLOR_BITS);
        Factors { extra, ..FadeOver::factors(command) }
    },
    |tint, texels, under| {
        let (own, flash) = (tint.tinted(texels), tint.extra.splat::<S, V>(texels.token()));
        let alpha = V::Halves::splat(texels.token(), 256) - weigh(top_byte(texels));
        let both = Channels {
            even: own.even.saturating_add(alpha * flash.even),
            odd: own.odd.saturating_add(alpha * flash.odd),
        };
        compose(both, under, tint.faded_transparency(texels))
    }
}

kernel! {
    /// What is under a texel, multiplied by it as light.
    Expose: AllDrawn,
    |_| Factors::default(),
    |_, texels, under| expose(under, split(texels))
}

kernel! {
    /// A stencil in an opaque colour.
    Ink: ClearSkipped,
    |command| Factors { main: Channels::of(command.color.to_hex()), ..Factors::tint(command.color) },
    |ink, texels, under| mix(split(under), ink.main.splat::<S, V>(under.token()), coverage(texels))
}

kernel! {
    /// A stencil in a translucent colour.
    FadeInk: ClearSkipped,
    |command| Ink::factors(command),
    |ink, texels, under| {
        let weight = (coverage(texels) * ink.opacity + 128) >> 8;
        mix(split(under), ink.main.splat::<S, V>(under.token()), weight)
    }
}

kernel! {
    /// [`Ink`] on one colour. All of [`mix`] that does not depend on the texel is done ahead.
    InkOnto: AllDrawn,
    |command| {
        let (ink, base) = (Channels::of(command.color.to_hex()), Channels::of(command.extra));
        // The bit that is set keeps the lower lane from borrowing, and then gives it its sign.
        let less = |a: u32, b: u32| (a | 0x8000).wrapping_sub(b) ^ 0x8000;
        Factors {
            main: Channels { even: less(ink.even, base.even), odd: less(ink.odd, base.odd) },
            extra: Channels { even: base.even << 8 | HALVES, odd: base.odd << 8 | HALVES },
            opacity: 0,
        }
    },
    |ink, texels, _| {
        let (simd, weight) = (texels.token(), coverage(texels));
        let (way, base) = (ink.main.splat::<S, V>(simd), ink.extra.splat::<S, V>(simd));
        join(Channels { even: way.even * weight + base.even, odd: way.odd * weight + base.odd })
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch, u32x4};

    use super::*;
    use crate::gfx::list::command::Op;

    fn apply<K: Kernel>(color: Color, texel: u32, under: u32) -> u32 {
        let factors = K::factors(&Command::new(Op::Plain, 0, color, 0));
        dispatch!(Level::new(), simd => {
            K::apply(factors, u32x4::splat(simd, texel), u32x4::splat(simd, under))[0]
        })
    }

    #[test]
    fn a_clear_texel_keeps_all_four_bytes_and_an_opaque_one_replaces_them() {
        let under = 0xa5ff_8001;
        let over = [
            apply::<Cutout>,
            apply::<TintCutout>,
            apply::<Over>,
            apply::<TintOver>,
            apply::<FadeOver>,
            apply::<Flash>,
        ];
        let others = [
            apply::<Add>,
            apply::<TintAdd>,
            apply::<Multiply>,
            apply::<TintMultiply>,
            apply::<Ink>,
            apply::<FadeInk>,
        ];
        for kernel in over.iter().chain(&others) {
            assert_eq!(kernel(Color::WHITE, CLEAR_TEXEL, under), under);
        }
        for kernel in over {
            assert_eq!(kernel(Color::WHITE, 0x01_7fff, under), 0x01_7fff);
        }
    }

    #[test]
    fn each_channel_is_tinted_added_and_mixed_by_itself() {
        assert_eq!(apply::<Tint>(Color::hex(0xff_8000), 0x40_4040, 0), 0x40_2000);
        assert_eq!(apply::<Add>(Color::WHITE, 0x10_f0f0, 0x10_0ef0), 0x20_feff);
        let half = Color::WHITE.with_alpha(128).to_texel();
        assert_eq!(apply::<Ink>(Color::hex(0x80_0000), half, 0x00_0080), 0x41_0040);
    }
}
