//! A command cut to one band, with everything looked up and its cheapest kernel chosen.
//!
//! Painting pushes the lookup tables out of the nearest cache, so a lookup between two blits
//! stalls. Resolving a batch of pieces first lets those lookups overlap.

use fearless_simd::Simd;

use super::kernel::{
    Add, Cutout, FadeInk, FadeOver, Ink, Kernel, Onto, Over, Replace, Solid, Tint, TintOver,
    Weights,
};
use super::span::{Block, Source, blit};
use crate::gfx::image::Opacity;
use crate::gfx::{Blend, Color};

/// One kernel to run on one block.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub method: Method,
    pub block: Block,
    pub source: Source<'a>,
    /// The tint, or the colour of a fill.
    pub color: Color,
    /// The pixel that stands in for the target under [`Blend::Onto`].
    pub base: u32,
}

/// Which kernel paints a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Fill,
    Wash,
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

impl<'a> Piece<'a> {
    #[inline(always)]
    pub fn fill(block: Block, color: Color) -> Self {
        let method = if color.alpha() == 255 { Method::Fill } else { Method::Wash };
        Self { method, block, source: Source::NONE, color, base: 0 }
    }

    /// Every choice gives what the most general kernel for its blend would give.
    #[inline(always)]
    pub fn stamp(
        block: Block,
        source: Source<'a>,
        opacity: Opacity,
        tint: Color,
        blend: Blend,
    ) -> Self {
        let (white, solid) = (tint == Color::WHITE, tint.alpha() == 255);
        let method = match (blend, opacity) {
            (Blend::Over, Opacity::Opaque) if white => Method::Replace,
            (Blend::Over, Opacity::Cutout) if white => Method::Cutout,
            (Blend::Over, Opacity::Soft) if white => Method::Over,
            (Blend::Over, Opacity::Opaque) if solid => Method::Tint,
            (Blend::Over, Opacity::Stencil) if solid => Method::Ink,
            (Blend::Over, Opacity::Stencil) => Method::FadeInk,
            (Blend::Over, _) if solid => Method::TintOver,
            (Blend::Over, _) => Method::FadeOver,
            (Blend::Onto(_), Opacity::Stencil) => Method::InkOnto,
            (Blend::Onto(_), _) if solid => Method::TintOnto,
            (Blend::Onto(_), _) => Method::FadeOnto,
            (Blend::Add, _) => Method::Add,
        };
        let base = if let Blend::Onto(color) = blend { color.to_hex() } else { 0 };
        Self { method, block, source, color: tint, base }
    }
}

/// Paints `pieces` in order into the band whose rows start every `stride` of `pixels`.
#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, mut pieces: &[Piece], pixels: &mut [u32], stride: usize) {
    while let Some(first) = pieces.first() {
        macro_rules! with {
            (|$piece:pat_param| $kernel:expr) => {
                paint_run(
                    simd,
                    pieces,
                    pixels,
                    stride,
                    #[inline(always)]
                    |$piece| $kernel,
                )
            };
        }
        let painted = match first.method {
            Method::Fill => with!(|p| Solid(p.color.to_hex(), Replace)),
            Method::Wash => with!(|p| Solid(p.color.to_texel(), Over)),
            Method::Replace => with!(|_| Replace),
            Method::Tint => with!(|p| Tint(Weights::of(p.color))),
            Method::Cutout => with!(|_| Cutout),
            Method::Over => with!(|_| Over),
            Method::TintOver => with!(|p| TintOver(Weights::of(p.color))),
            Method::FadeOver => with!(|p| FadeOver(Weights::of(p.color))),
            Method::Add => with!(|p| Add(Weights::of(p.color))),
            Method::TintOnto => with!(|p| Onto(p.base, TintOver(Weights::of(p.color)))),
            Method::FadeOnto => with!(|p| Onto(p.base, FadeOver(Weights::of(p.color)))),
            Method::Ink => with!(|p| Ink(p.color.to_hex())),
            Method::FadeInk => with!(|p| FadeInk(p.color.to_hex(), Weights::of(p.color))),
            Method::InkOnto => with!(|p| Onto(p.base, Ink(p.color.to_hex()))),
        };
        pieces = &pieces[painted..];
    }
}

/// Paints the leading pieces that share a method, and counts them. Each kernel gets a function of
/// its own, and so has all the registers to itself.
#[inline(never)]
fn paint_run<S: Simd, K: Kernel>(
    simd: S,
    pieces: &[Piece],
    pixels: &mut [u32],
    stride: usize,
    kernel: impl Fn(&Piece) -> K,
) -> usize {
    simd.vectorize(
        #[inline(always)]
        move || {
            let method = pieces[0].method;
            for (count, piece) in pieces.iter().enumerate() {
                if piece.method != method {
                    return count;
                }
                blit(simd, kernel(piece), piece.source, piece.block, pixels, stride);
            }
            pieces.len()
        },
    )
}
