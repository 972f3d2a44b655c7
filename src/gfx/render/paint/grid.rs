//! Paints a line of tiles or text cells along whole rows of the target, and not tile by tile.
//!
//! Memory is about twice as quick when it is visited in order. The lines are found in the commands
//! as they come, so a grid drawn by ordinary calls needs no call of its own.

use fearless_simd::{Level, Simd, dispatch};

use super::Rows;
use super::blit::NO_TEXELS;
use super::choice::Method;
use super::kernel::{self, Factors, Kernel};
use super::span::{Widths, paint_span};
use crate::gfx::list::command::{Area, Command, Op};
use crate::gfx::render::cache::Source;
use crate::gfx::render::memory::prefetch;

/// Commands that lie side by side over the same rows, and that one kernel can paint.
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
const KERNELS: [(Method, u32); 8] = {
    use Method::*;
    [
        (Fill, set(&[Fill])),
        (Replace, set(&[Replace])),
        (Tint, set(&[Tint, Replace])),
        (InkOnto, set(&[InkOnto, Fill])),
        (TintOnto, set(&[TintOnto])),
        (Cutout, set(&[Cutout])),
        (Over, set(&[Over, Cutout])),
        (TintOver, set(&[TintOver, Over, Cutout])),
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
        if !may_start(commands) {
            return None;
        }
        let first = commands[0].area;
        let (family, widths) = (family(method), Widths::of(first.width()));
        let (mut area, mut methods, mut count) = (Area { right: first.left, ..first }, 0, 0);
        let (narrowest, widest) = (widths.known(0), widths.known(usize::MAX));
        for command in commands {
            let method = set(&[Method::of(command, sources)]);
            if !area.is_followed_by(command.area)
                || family & method == 0
                || !(narrowest..=widest).contains(&command.area.width())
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

    /// Whether it completely hides what is under it.
    pub fn hides(&self) -> bool {
        !matches!(self.method, Method::Cutout | Method::Over | Method::TintOver)
    }

    /// `tiles` is scratch space.
    pub fn paint<'s>(
        &self,
        level: Level,
        sources: &[Source<'s>],
        tiles: &mut Vec<Tile<'s>>,
        rows: &mut Rows,
    ) {
        macro_rules! by_kernel {
            ($($name:ident),*) => {
                match self.method {
                    $(Method::$name => {
                        self.look_up::<kernel::$name>(sources, tiles);
                        dispatch!(level, simd => self.paint_tiles::<_, kernel::$name>(simd, tiles, rows))
                    })*
                    _ => unreachable!("it is not one of `KERNELS`"),
                }
            };
        }
        by_kernel!(Fill, Replace, Tint, InkOnto, TintOnto, Cutout, Over, TintOver)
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
                    $(Widths::$widths => self.each_row::<S, K>(simd, Widths::$widths, tiles, rows),)*
                    Widths::Under4 | Widths::Under8 => unreachable!("no line is so narrow"),
                }
            };
        }
        by_width!(Just8, Under16, Just16, Under32, Just32, Wider)
    }

    #[inline(always)]
    fn each_row<S: Simd, K: Kernel>(
        &self,
        simd: S,
        widths: Widths,
        tiles: &[Tile],
        rows: &mut Rows,
    ) {
        /// How many pixels ahead to fetch.
        const AHEAD: usize = 512;
        let far = rows.prefetch;
        for (y, mut rest) in (0..).zip(rows.rows_of(self.area)) {
            for tile in tiles {
                let (width, from) = (widths.known(tile.width.into()), (y * tile.pitch) as usize);
                if far {
                    (0..width).step_by(16).for_each(|x| prefetch(rest, AHEAD + x));
                }
                let (row, after) = rest.split_at_mut(width);
                paint_span::<S, K>(
                    simd,
                    widths,
                    tile.factors,
                    &tile.texels[from..from + width],
                    row,
                );
                rest = after;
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
