//! Paints fills and sprites one after another, for as long as they share a kernel.

use fearless_simd::{Level, Simd};

use super::choice::Method;
use super::kernel::{self, Factors, Kernel, Texels};
use super::span::{ROWS_AHEAD, Widths, paint_rows};
use super::{Rows, Traffic, grid};
use crate::gfx::Target;
use crate::gfx::list::command::{Area, Command};
use crate::gfx::memory::{CACHE_LINE, RowPairs, prefetch};
use crate::gfx::render::cache::Source;
use crate::gfx::render::vector::dispatch_blending;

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
                $(Method::$name => dispatch_blending!(level, simd => {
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
        TintCutout,
        TintOver,
        FadeOver,
        Add,
        TintAdd,
        TintOnto,
        FadeOnto,
        Multiply,
        TintMultiply,
        Flash,
        Expose,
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
    let (pixels, stride, far) = (&mut *rows.pixels, rows.stride, rows.traffic != Traffic::Cached);
    let in_grids = grid::can_paint(method);
    let mut rest = commands;
    while let [command, after @ ..] = rest {
        rest = after;
        if let (true, [next, ..]) = (far, after) {
            prefetch_start(pixels, stride, next.area);
        }
        let (factors, mut top) = (K::factors(command), command.area.top);
        while top < command.area.bottom {
            if let Some(block) = Block::next::<K>(command, &mut top, sources) {
                let pixels = &mut pixels[block.top * stride + block.left..];
                block.paint::<S, K>(simd, factors, pixels, stride);
            }
        }
        let Some(next) = after.first() else { break };
        if Method::of(next, sources) != method || in_grids && grid::may_start(after) {
            break;
        }
    }
    commands.len() - rest.len()
}

/// Asks for the pixels of a narrow area, or the first rows of a wide one, which then fetches the
/// rest as it is painted. The processor cannot guess where a sprite will land.
#[inline(always)]
fn prefetch_start(pixels: &[u32], stride: usize, area: Area) {
    let (first, last) = (usize::from(area.top) * stride + usize::from(area.left), area.width() - 1);
    if last < 2 * CACHE_LINE {
        for row in (0..area.height()).map(|y| first + y * stride) {
            [0, last / 2, last].into_iter().for_each(|x| prefetch(pixels, row + x));
        }
    } else {
        for row in (0..area.height().min(ROWS_AHEAD)).map(|y| first + y * stride) {
            (0..last.min(256) + CACHE_LINE)
                .step_by(CACHE_LINE)
                .for_each(|x| prefetch(pixels, row + x));
        }
    }
}

/// A rectangle of a band, with its texels.
#[derive(Clone, Copy)]
struct Block<'a> {
    /// From its first on.
    texels: &'a [u32],
    pitch: u32,
    left: usize,
    top: usize,
    width: u16,
    height: u8,
}

impl<'a> Block<'a> {
    /// What is worth painting of the next few rows of a command. They start at `row`, which is moved
    /// past them.
    #[inline(always)]
    fn next<K: Kernel>(command: &Command, row: &mut u8, sources: &[Source<'a>]) -> Option<Self> {
        let (area, [x, y]) = (command.area, command.origin.map(i32::from));
        let [mut left, mut right] = [area.left, area.right].map(i32::from);
        let [top, mut bottom] = [std::mem::replace(row, area.bottom), area.bottom].map(i32::from);
        let (texels, pitch) = if K::TEXELS == Texels::Ignored {
            (&NO_TEXELS[..], 0)
        } else {
            let source = &sources[command.index as usize];
            if matches!(K::TEXELS, Texels::ClearSkipped | Texels::OpaqueCopied)
                && let Some(slab) = source.outline.get((top - y) as usize)
            {
                (left, right) =
                    (left.max(x + i32::from(slab.left)), right.min(x + i32::from(slab.right)));
                bottom = bottom.min(y + i32::from(slab.bottom));
                *row = bottom as u8;
                if left >= right {
                    return None;
                }
            }
            let first = (top - y) as u32 * source.pitch + (left - x) as u32;
            (&source.texels[first as usize..], source.pitch)
        };
        let (width, height) = ((right - left) as u16, (bottom - top) as u8);
        Some(Self { texels, pitch, left: left as usize, top: top as usize, width, height })
    }

    /// Picks the code for its width once. `pixels` start with its first.
    #[inline(always)]
    fn paint<S: Simd, K: Kernel>(
        self,
        simd: S,
        factors: Factors,
        pixels: &mut [u32],
        stride: usize,
    ) {
        let (from, to) = ((self.texels, self.pitch), (pixels, stride));
        macro_rules! by_width {
            ($($widths:ident),*) => {
                match Widths::of(self.width) {
                    $(Widths::$widths => {
                        let widths = Widths::$widths;
                        let rows = RowPairs::new(from, to, widths.known(self.width), self.height);
                        paint_rows::<S, K>(simd, widths, factors, rows, widths == Widths::Wider)
                    })*
                }
            };
        }
        by_width!(Under4, Under8, Just8, Under16, Just16, Under32, Just32, Wider)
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
        let mut rows = Rows { pixels: &mut pixels, stride: 4, top: 0, traffic: Default::default() };
        assert_eq!(paint(Level::new(), Method::Fill, &list.bins[0].commands, &[], &mut rows), 2);
        assert_eq!(pixels, [200, 7, 7, 0]);
    }
}
