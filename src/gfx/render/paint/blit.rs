//! Paints fills and sprites one after another, for as long as they share a kernel.

use fearless_simd::{Level, Simd, dispatch, u32x8};

use super::choice::Method;
use super::kernel::{self, Factors, Kernel, Texels};
use super::span::{Widths, halves, paint_span};
use super::{Rows, grid};
use crate::gfx::Target;
use crate::gfx::list::command::Command;
use crate::gfx::render::cache::Source;
use crate::gfx::render::memory::prefetch;

/// Texels for kernels that ignore them. As a stencil, they cover nothing.
pub(super) static NO_TEXELS: [u32; Target::MAX_SIDE as usize] = [0; Target::MAX_SIDE as usize];

/// Paints the first of `commands` by `method`, and the like ones after it, and counts them.
pub(super) fn paint(
    level: Level,
    method: Method,
    commands: &[Command],
    sources: &[Source],
    rows: &mut Rows,
) -> usize {
    macro_rules! by_kernel {
        ($($name:ident),*) => {
            match method {
                $(Method::$name => dispatch!(level, simd => {
                    paint_alike::<_, kernel::$name>(simd, method, commands, sources, rows)
                }),)*
                Method::Shape | Method::Light | Method::Sample => unreachable!("it has no kernel"),
            }
        };
    }
    by_kernel!(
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
        Multiply,
        TintMultiply,
        Flash,
        Ink,
        FadeInk,
        InkOnto
    )
}

#[inline(always)]
fn paint_alike<S: Simd, K: Kernel>(
    simd: S,
    method: Method,
    commands: &[Command],
    sources: &[Source],
    rows: &mut Rows,
) -> usize {
    let (pixels, stride, far) = (&mut *rows.pixels, rows.stride, rows.prefetch);
    let in_grids = grid::can_paint(method);
    let mut rest = commands;
    while let [command, after @ ..] = rest {
        rest = after;
        if let Some(mut block) = Block::of::<K>(command, sources, stride) {
            if let (true, [next, ..]) = (far, after) {
                block.next =
                    Some(usize::from(next.area.top) * stride + usize::from(next.area.left));
            }
            block.paint::<S, K>(simd, K::factors(command), pixels, stride);
        }
        if after.first().is_some_and(|next| Method::of(next, sources) != method)
            || in_grids && grid::may_start(after)
        {
            break;
        }
    }
    commands.len() - rest.len()
}

/// A rectangle of a band, with its texels.
#[derive(Clone, Copy)]
struct Block<'a> {
    texels: &'a [u32],
    pitch: usize,
    /// The index of its first texel, and of its first pixel.
    from: usize,
    to: usize,
    width: usize,
    height: usize,
    /// The first pixel of the next block, if that should be fetched while this one is painted.
    next: Option<usize>,
}

impl<'a> Block<'a> {
    /// What is worth painting of a command.
    #[inline(always)]
    fn of<K: Kernel>(command: &Command, sources: &[Source<'a>], stride: usize) -> Option<Self> {
        let (area, [x, y]) = (command.area, command.origin.map(i32::from));
        let [mut left, mut right] = [area.left, area.right].map(i32::from);
        let [mut top, mut bottom] = [area.top, area.bottom].map(i32::from);
        let (texels, pitch, from) = if K::TEXELS == Texels::Ignored {
            (&NO_TEXELS[..], 0, 0)
        } else {
            let source = &sources[command.index as usize];
            if K::TEXELS != Texels::AllDrawn {
                let drawn = source.drawn.map(i32::from);
                (left, right) = (left.max(x + drawn[0]), right.min(x + drawn[2]));
                (top, bottom) = (top.max(y + drawn[1]), bottom.min(y + drawn[3]));
                if left >= right || top >= bottom {
                    return None;
                }
            }
            let from = (top - y) as u32 * source.pitch + (left - x) as u32;
            (source.texels, source.pitch as usize, from as usize)
        };
        let (width, height) = ((right - left) as u16 as usize, (bottom - top) as u8 as usize);
        let to = top as usize * stride + left as usize;
        Some(Self { texels, pitch, from, to, width, height, next: None })
    }

    /// Picks the code for its width once, so that each loop is free of decisions.
    #[inline(always)]
    fn paint<S: Simd, K: Kernel>(
        self,
        simd: S,
        factors: Factors,
        pixels: &mut [u32],
        stride: usize,
    ) {
        macro_rules! by_width {
            ($($widths:ident),*) => {
                match Widths::of(self.width) {
                    Widths::Just8 => self.row_pairs::<S, K>(simd, factors, pixels, stride),
                    $(Widths::$widths => self.each_row::<S, K>(simd, Widths::$widths, factors, pixels, stride),)*
                }
            };
        }
        by_width!(Under4, Under8, Under16, Just16, Under32, Just32, Wider)
    }

    #[inline(always)]
    fn each_row<S: Simd, K: Kernel>(
        self,
        simd: S,
        widths: Widths,
        factors: Factors,
        pixels: &mut [u32],
        stride: usize,
    ) {
        let Self { texels, pitch, mut from, mut to, .. } = self;
        let width = widths.known(self.width);
        for _ in 0..self.height {
            self.prefetch_next(pixels, to, width);
            paint_span::<S, K>(
                simd,
                widths,
                factors,
                &texels[from..from + width],
                &mut pixels[to..to + width],
            );
            (from, to) = (from + pitch, to + stride);
        }
    }

    /// Two rows of eight share a vector. An odd last row is paired with itself.
    #[inline(always)]
    fn row_pairs<S: Simd, K: Kernel>(
        self,
        simd: S,
        factors: Factors,
        pixels: &mut [u32],
        stride: usize,
    ) {
        for first in (0..self.height).step_by(2) {
            let pair = [first, (first + 1).min(self.height - 1)];
            let (from, to) =
                (pair.map(|y| self.from + y * self.pitch), pair.map(|y| self.to + y * stride));
            to.into_iter().for_each(|to| self.prefetch_next(pixels, to, 8));
            halves::<S, K, u32x8<S>>(simd, factors, self.texels, from, to, pixels);
        }
    }

    /// Fetches the part of the next block that matches this one's row at `to`. The processor cannot
    /// guess where a sprite will land, and a large target does not fit its cache.
    #[inline(always)]
    fn prefetch_next(&self, pixels: &[u32], to: usize, width: usize) {
        if let Some(next) = self.next {
            let start = next + (to - self.to);
            (0..width).step_by(16).for_each(|x| prefetch(pixels, start + x));
            prefetch(pixels, start + width - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, DrawList, Rect, ivec2};

    #[test]
    fn commands_are_painted_in_order_until_one_needs_another_kernel() {
        let (mut list, mut pixels) = (DrawList::new(ivec2(4, 1)), [0; 4]);
        for (x, color) in
            [(0, Color::hex(200)), (1, Color::hex(7)), (2, Color::WHITE.with_alpha(9))]
        {
            list.fill(Rect::new(x, 0, 2, 1), color);
        }
        let mut rows = Rows { pixels: &mut pixels, stride: 4, top: 0, prefetch: true };
        assert_eq!(paint(Level::new(), Method::Fill, &list.bins[0].commands, &[], &mut rows), 2);
        assert_eq!(pixels, [200, 7, 7, 0]);
    }
}
