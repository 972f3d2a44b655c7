//! Paints a line of opaque tiles or text cells a few whole rows at a time, and not tile by tile.
//!
//! Memory is about twice as quick when it is visited in order. The lines are found in the commands
//! as they come, so it does not matter which calls have drawn a grid.

use fearless_simd::{Level, Simd};

use super::blit::NO_TEXELS;
use super::choice::Method;
use super::kernel::{self, COLOR_BITS, Factors, Kernel};
use super::span::{Widths, paint_rows};
use super::{Rows, Traffic};
use crate::gfx::list::command::{Area, Command, Op};
use crate::gfx::memory::{CACHE_LINE, RowPairs, Streamer, prefetch, to_cache_line};
use crate::gfx::render::cache::Source;
use crate::gfx::render::vector::dispatch_blending;

/// An opaque sprite this wide is a line by itself.
const LONG: usize = 512;

/// Opaque commands that lie side by side over the same rows, and that one kernel can paint.
pub(super) struct Line<'a> {
    pub commands: &'a [Command],
    pub area: Area,
    method: Method,
    widths: Widths,
}

/// One command of a line, ready to paint.
pub(super) struct Tile<'a> {
    texels: &'a [u32],
    pitch: u32,
    width: u16,
    factors: Factors,
}

const fn set(methods: &[Method]) -> u32 {
    match methods {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | set(rest),
    }
}

/// The kernels that paint lines, from the cheapest. Each has all the methods whose pixels it gives.
const KERNELS: [(Method, u32); 5] = {
    use Method::*;
    [
        (Fill, set(&[Fill])),
        (Replace, set(&[Replace])),
        (Tint, set(&[Tint, Replace])),
        (InkOnto, set(&[InkOnto, Fill])),
        (TintOnto, set(&[TintOnto])),
    ]
};

/// The methods that can share a line with `method`.
#[inline(always)]
fn family(method: Method) -> u32 {
    let related = KERNELS.iter().filter(|(_, paints)| paints & set(&[method]) != 0);
    related.fold(0, |all, (_, paints)| all | paints)
}

#[inline(always)]
pub(super) fn can_paint(method: Method) -> bool {
    family(method) != 0
}

/// Whether the first few of `commands` lie side by side.
#[inline(always)]
pub(super) fn may_start(commands: &[Command]) -> bool {
    matches!(commands, [a, b, c, ..] if a.area.is_followed_by(b.area) && b.area.is_followed_by(c.area))
}

impl<'a> Line<'a> {
    /// The line that `commands` start with, if they do. `method` is that of the first.
    #[inline(always)]
    pub fn find(commands: &'a [Command], method: Method, sources: &[Source]) -> Option<Self> {
        let first = commands[0].area;
        let (family, widths) = (family(method), Widths::of(first.width() as u16));
        if method == Method::Replace && first.width() >= LONG {
            return Some(Self { commands: &commands[..1], area: first, method, widths });
        }
        if !may_start(commands) {
            return None;
        }
        let (mut area, mut methods, mut count) = (Area { right: first.left, ..first }, 0, 0);
        let (narrowest, widest) = (widths.known(0), widths.known(u16::MAX));
        for command in commands {
            let method = set(&[Method::of(command, sources)]);
            if !area.is_followed_by(command.area)
                || family & method == 0
                || !(narrowest..=widest).contains(&(command.area.width() as u16))
            {
                break;
            }
            (area.right, methods, count) = (command.area.right, methods | method, count + 1);
        }
        let &(method, _) = KERNELS.iter().find(|(_, paints)| methods & !paints == 0)?;
        (count >= 3 && narrowest >= 8).then(|| Self {
            commands: &commands[..count],
            area,
            method,
            widths,
        })
    }

    /// `tiles` is scratch space.
    pub fn paint<'s>(
        &self,
        level: Level,
        sources: &[Source<'s>],
        tiles: &mut Vec<Tile<'s>>,
        rows: &mut Rows,
    ) {
        if self.is_worth_streaming(rows) {
            self.look_up::<kernel::Replace>(sources, tiles);
            return self.stream(tiles, rows);
        }
        macro_rules! by_kernel {
            ($($name:ident),*) => {
                match self.method {
                    $(Method::$name => {
                        self.look_up::<kernel::$name>(sources, tiles);
                        dispatch_blending!(level, simd => self.paint_tiles::<_, kernel::$name>(simd, tiles, rows))
                    })*
                    _ => unreachable!("it is not one of `KERNELS`"),
                }
            };
        }
        by_kernel!(Fill, Replace, Tint, InkOnto, TintOnto)
    }

    /// Streaming is slow for short rows, and for a cache line that two tiles share.
    fn is_worth_streaming(&self, rows: &Rows) -> bool {
        let skew = rows.stride | to_cache_line(&rows.pixels[rows.start_of(self.area)..]);
        let suits = |width: usize| {
            width >= LONG || width > CACHE_LINE && (width | skew).is_multiple_of(CACHE_LINE)
        };
        (self.method, rows.traffic) == (Method::Replace, Traffic::Streamed)
            && self.commands.iter().all(|command| suits(command.area.width()))
    }

    fn stream(&self, tiles: &[Tile], rows: &mut Rows) {
        Streamer::with(|streamer| {
            for (y, mut rest) in (0..).zip(rows.rows_of(self.area)) {
                for tile in tiles {
                    let (row, after) = rest.split_at_mut(tile.width.into());
                    streamer.copy(&tile.texels[(y * tile.pitch) as usize..], row, COLOR_BITS);
                    rest = after;
                }
            }
        });
    }

    fn look_up<'s, K: Kernel>(&self, sources: &[Source<'s>], tiles: &mut Vec<Tile<'s>>) {
        tiles.clear();
        tiles.extend(self.commands.iter().map(|command| {
            let (texels, pitch) = if command.op == Op::Fill {
                (&NO_TEXELS[..], 0)
            } else {
                let (source, part) = (&sources[command.index as usize], command.part());
                (
                    &source.texels[(part.y as u32 * source.pitch + part.x as u32) as usize..],
                    source.pitch,
                )
            };
            Tile { texels, pitch, width: command.area.width() as u16, factors: K::factors(command) }
        }));
    }

    #[inline(always)]
    fn paint_tiles<S: Simd, K: Kernel>(&self, simd: S, tiles: &[Tile], rows: &mut Rows) {
        macro_rules! by_width {
            ($($widths:ident),*) => {
                match self.widths {
                    $(Widths::$widths => self.each_tile::<S, K>(simd, Widths::$widths, tiles, rows),)*
                    Widths::Under4 | Widths::Under8 => unreachable!("no line is so narrow"),
                }
            };
        }
        by_width!(Just8, Under16, Just16, Under32, Just32, Wider)
    }

    #[inline(always)]
    fn each_tile<S: Simd, K: Kernel>(
        &self,
        simd: S,
        widths: Widths,
        tiles: &[Tile],
        rows: &mut Rows,
    ) {
        /// How many rows of a tile are painted before going on to the next.
        const AT_ONCE: u8 = 8;
        /// How many pixels ahead to fetch.
        const AHEAD: usize = 96;
        let (area, stride, far) = (self.area, rows.stride, rows.traffic != Traffic::Cached);
        for top in (area.top..area.bottom).step_by(AT_ONCE.into()) {
            let (start, height) =
                (rows.start_of(Area { top, ..area }), AT_ONCE.min(area.bottom - top));
            let mut rest = &mut rows.pixels[start..];
            for tile in tiles {
                let width = widths.known(tile.width);
                if far && usize::from(width) < LONG {
                    for row in (0..height.into()).map(|y: usize| y * stride + AHEAD) {
                        (0..width.into())
                            .step_by(CACHE_LINE)
                            .for_each(|x: usize| prefetch(rest, row + x));
                    }
                }
                let texels = &tile.texels[(u32::from(top - area.top) * tile.pitch) as usize..];
                let pairs = RowPairs::new((texels, tile.pitch), (rest, stride), width, height);
                paint_rows::<S, K>(simd, widths, tile.factors, pairs, false);
                rest = &mut rest[width.into()..];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, DrawList, Rect, ivec2};

    /// How many fills, each given by its left edge, width and alpha, make the first line.
    fn line_length(fills: &[(i32, i32, u8)]) -> Option<usize> {
        let mut list = DrawList::new(ivec2(99, 9));
        fills.iter().for_each(|&(x, w, alpha)| {
            list.fill(Rect::new(x, 0, w, 9), Color::WHITE.with_alpha(alpha))
        });
        Line::find(&list.bins[0].commands, Method::Fill, &[]).map(|line| line.commands.len())
    }

    #[test]
    fn a_line_ends_at_a_gap_or_at_another_kind_of_width_or_kernel() {
        let three = [(0, 10, 255), (10, 11, 255), (21, 10, 255)];
        for (fourth, length) in
            [((31, 9, 255), 4), ((32, 9, 255), 3), ((31, 16, 255), 3), ((31, 9, 99), 3)]
        {
            assert_eq!(line_length(&[&three[..], &[fourth]].concat()), Some(length), "{fourth:?}");
        }
        assert_eq!(line_length(&three[..2]), None);
    }
}
