//! A blit is a fill or a sprite cut to one band, with its texels found and its kernel chosen.
//!
//! Painting pushes the lookup tables out of the nearest cache, so a lookup between two blits
//! stalls. Looking up a whole batch first lets those lookups overlap.

use fearless_simd::Simd;

use super::kernel::{
    Add, Cutout, FadeInk, FadeOver, Ink, Kernel, Onto, Over, Replace, Solid, Tint, TintOver,
    Weights,
};
use super::span::{Block, Source, run_kernel};
use crate::gfx::image::Opacity;
use crate::gfx::{Blend, Color};

/// One kernel to run on one block.
#[derive(Clone, Copy)]
pub(super) struct Blit<'a> {
    pub kind: KernelKind,
    pub block: Block,
    pub source: Source<'a>,
    /// The tint, or the colour of a fill.
    pub color: Color,
    /// The background colour of [`Blend::Onto`].
    pub base: u32,
}

/// Which kernel paints a blit. `Tint` is for an opaque colour, `Fade` for a translucent one, and
/// `Ink` for a stencil.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KernelKind {
    Fill,
    FadeFill,
    Replace,
    Tint,
    Cutout,
    Over,
    TintOver,
    FadeOver,
    Add,
    TintOnto,
    FadeOnto,
    Ink,
    FadeInk,
    InkOnto,
}

impl<'a> Blit<'a> {
    #[inline(always)]
    pub fn fill(block: Block, color: Color) -> Self {
        let kind = if color.alpha() == 255 { KernelKind::Fill } else { KernelKind::FadeFill };
        Self { kind, block, source: Source::NONE, color, base: 0 }
    }

    /// Picks the cheapest kernel that gives the same pixels as the most general one for `blend`.
    #[inline(always)]
    pub fn sprite(
        block: Block,
        source: Source<'a>,
        opacity: Opacity,
        tint: Color,
        blend: Blend,
    ) -> Self {
        let (white, solid) = (tint == Color::WHITE, tint.alpha() == 255);
        let kind = match (blend, opacity) {
            (Blend::Over, Opacity::Opaque) if white => KernelKind::Replace,
            (Blend::Over, Opacity::Cutout) if white => KernelKind::Cutout,
            (Blend::Over, Opacity::Soft) if white => KernelKind::Over,
            (Blend::Over, Opacity::Opaque) if solid => KernelKind::Tint,
            (Blend::Over, Opacity::Stencil) if solid => KernelKind::Ink,
            (Blend::Over, Opacity::Stencil) => KernelKind::FadeInk,
            (Blend::Over, _) if solid => KernelKind::TintOver,
            (Blend::Over, _) => KernelKind::FadeOver,
            (Blend::Onto(_), Opacity::Stencil) => KernelKind::InkOnto,
            (Blend::Onto(_), _) if solid => KernelKind::TintOnto,
            (Blend::Onto(_), _) => KernelKind::FadeOnto,
            (Blend::Add, _) => KernelKind::Add,
        };
        let base = if let Blend::Onto(color) = blend { color.to_hex() } else { 0 };
        Self { kind, block, source, color: tint, base }
    }
}

/// Paints `blits` in order into the band whose rows start every `stride` of `pixels`.
#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, mut blits: &[Blit], pixels: &mut [u32], stride: usize) {
    while let Some(first) = blits.first() {
        macro_rules! with {
            (|$blit:pat_param| $kernel:expr) => {
                paint_same_kind(
                    simd,
                    blits,
                    pixels,
                    stride,
                    #[inline(always)]
                    |$blit| $kernel,
                )
            };
        }
        let painted = match first.kind {
            KernelKind::Fill => with!(|p| Solid(p.color.to_hex(), Replace)),
            KernelKind::FadeFill => with!(|p| Solid(p.color.to_texel(), Over)),
            KernelKind::Replace => with!(|_| Replace),
            KernelKind::Tint => with!(|p| Tint(Weights::of(p.color))),
            KernelKind::Cutout => with!(|_| Cutout),
            KernelKind::Over => with!(|_| Over),
            KernelKind::TintOver => with!(|p| TintOver(Weights::of(p.color))),
            KernelKind::FadeOver => with!(|p| FadeOver(Weights::of(p.color))),
            KernelKind::Add => with!(|p| Add(Weights::of(p.color))),
            KernelKind::TintOnto => with!(|p| Onto(p.base, TintOver(Weights::of(p.color)))),
            KernelKind::FadeOnto => with!(|p| Onto(p.base, FadeOver(Weights::of(p.color)))),
            KernelKind::Ink => with!(|p| Ink(p.color.to_hex())),
            KernelKind::FadeInk => with!(|p| FadeInk(p.color.to_hex(), Weights::of(p.color))),
            KernelKind::InkOnto => with!(|p| Onto(p.base, Ink(p.color.to_hex()))),
        };
        blits = &blits[painted..];
    }
}

/// Paints the leading blits that share a kernel, and counts them. Each kernel gets a function of
/// its own, and so has all the registers to itself.
#[inline(never)]
fn paint_same_kind<S: Simd, K: Kernel>(
    simd: S,
    blits: &[Blit],
    pixels: &mut [u32],
    stride: usize,
    kernel: impl Fn(&Blit) -> K,
) -> usize {
    simd.vectorize(
        #[inline(always)]
        move || {
            let kind = blits[0].kind;
            for (count, blit) in blits.iter().enumerate() {
                if blit.kind != kind {
                    return count;
                }
                run_kernel(simd, kernel(blit), blit.source, blit.block, pixels, stride);
            }
            blits.len()
        },
    )
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_sprite_gets_the_cheapest_kernel_that_is_right() {
        let (red, faint) = (Color::hex(0xff_0000), Color::WHITE.with_alpha(128));
        for (opacity, tint, kind) in [
            (Opacity::Opaque, Color::WHITE, KernelKind::Replace),
            (Opacity::Opaque, red, KernelKind::Tint),
            (Opacity::Opaque, faint, KernelKind::FadeOver),
            (Opacity::Cutout, Color::WHITE, KernelKind::Cutout),
            (Opacity::Cutout, red, KernelKind::TintOver),
            (Opacity::Stencil, red, KernelKind::Ink),
        ] {
            let blit = Blit::sprite(Block::default(), Source::NONE, opacity, tint, Blend::Over);
            assert!(blit.kind == kind, "{opacity:?} under {tint:?}");
        }
    }

    #[test]
    fn a_batch_of_mixed_kernels_is_painted_in_order() {
        let fill = |start, color| Blit::fill(Block { start, width: 2, height: 1 }, color);
        let shade = Color::BLACK.with_alpha(128);
        let batch = [fill(0, Color::hex(200)), fill(1, shade), fill(2, Color::hex(7))];
        let mut pixels = [0; 4];
        dispatch!(Level::new(), simd => paint(simd, &batch, &mut pixels, 4));
        assert_eq!(pixels, [200, 99, 7, 7]);
    }
}
