//! Paints one band: finds what can be seen of each command, and paints it in the cheapest way.
//!
//! `cover` drops what is hidden, and `choice` picks a method for each of the rest. `blit` and `grid`
//! run a `kernel` over fills and sprites, `span` by span. `shape` and `gradient` paint the others.

mod blit;
mod choice;
mod clear;
mod cover;
mod gradient;
mod grid;
mod kernel;
mod sampled;
mod shape;
mod span;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::cache::Source;
use super::{Options, reuse};
use crate::gfx::DrawList;
use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::list::command::{Area, BAND_HEIGHT, Bin, Command};
use crate::gfx::target::Format;
use choice::{Method, hides};
use clear::Uncovered;
use cover::Cover;
use grid::{Line, Tile};
use sampled::SampledPainter;

/// What every band of a frame shares.
#[derive(Clone, Copy)]
pub(super) struct FrameInputs<'a> {
    pub list: &'a DrawList,
    /// One for each of the list's stamps.
    pub sources: &'a [Source<'a>],
    pub options: &'a Options,
    pub format: Format,
    /// Whether the picture starts from nothing, and not from what the target holds.
    pub clear: bool,
}

/// A few whole rows of the target, and what is to be painted in them.
pub(super) struct Band<'a> {
    pub rows: Rows<'a>,
    pub area: Area,
    pub bin: &'a Bin,
    /// The damaged columns.
    pub strips: &'a [Range<u16>],
}

/// The pixels of a band.
pub(super) struct Rows<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    /// Which row of the target is the first.
    pub top: i32,
    pub traffic: Traffic,
}

/// How a band's pixels are best reached. It changes only the speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Traffic {
    /// The target fits the processor's cache.
    #[default]
    Cached,
    /// It does not, so it pays to ask for pixels before they are needed.
    Prefetched,
    /// The same, and each pixel is painted once, so copies can go straight to main memory.
    Streamed,
}

impl Rows<'_> {
    /// The index of the first pixel of `area`.
    #[inline(always)]
    fn start_of(&self, area: Area) -> usize {
        usize::from(area.top) * self.stride + usize::from(area.left)
    }

    #[inline(always)]
    fn rows_of(&mut self, area: Area) -> impl Iterator<Item = &mut [u32]> {
        let start = self.start_of(area);
        let rows = self.pixels[start..].chunks_mut(self.stride).take(area.height());
        rows.map(move |row| &mut row[..area.width()])
    }

    /// Turns alpha in the top byte into transparency, or back.
    fn invert_top_byte(&mut self, level: Level, region: Area) {
        dispatch!(level, _ => for row in self.rows_of(region) {
            for pixel in row {
                *pixel ^= CLEAR_TEXEL;
            }
        });
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Worker {
    cover: Cover,
    /// What shows of the commands, where that is less than the whole bin.
    visible: Vec<Command>,
    /// Empty between regions. It is kept for its memory.
    tiles: Vec<Tile<'static>>,
    sampled: SampledPainter,
}

impl Worker {
    /// Testing whether a command is hidden takes as long as painting this many pixels.
    const CULLING_COST: usize = 200;

    pub fn paint(&mut self, inputs: FrameInputs, mut band: Band) {
        let height = inputs.options.band_height.clamp(1, BAND_HEIGHT) as u8;
        for top in (0..band.area.bottom).step_by(height.into()) {
            for strip in band.strips {
                let bottom = band.area.bottom.min(top + height);
                let region = Area { left: strip.start, right: strip.end, top, bottom };
                let has_alpha = inputs.format == Format::Argb;
                if has_alpha && !inputs.clear {
                    band.rows.invert_top_byte(inputs.options.simd.0, region);
                }
                self.paint_region(inputs, band.bin, region, &mut band.rows);
                if has_alpha {
                    band.rows.invert_top_byte(inputs.options.simd.0, region);
                }
            }
        }
    }

    fn paint_region(&mut self, inputs: FrameInputs, bin: &Bin, region: Area, rows: &mut Rows) {
        let mut visible = std::mem::take(&mut self.visible);
        let listed = (inputs.list.size - glam::ivec2(0, rows.top))
            .min(glam::ivec2(i32::MAX, BAND_HEIGHT as i32));
        let whole = region.corner() == glam::IVec2::ZERO && region.size().cmpge(listed).all();
        visible.clear();
        let mut pixels = bin.pixels;
        if !whole {
            let cut = |command: &Command| {
                Some(Command { area: command.area.intersect(region)?, ..*command })
            };
            visible.extend(bin.commands.iter().filter_map(cut));
            pixels = visible.iter().map(|command| command.area.pixels()).sum();
        }
        let mut commands = if whole { &bin.commands[..] } else { &visible[..] };
        if pixels > region.pixels() + Self::CULLING_COST * commands.len() {
            commands = self.cover.cull(inputs, commands, region);
        }
        let mut tiles = reuse(std::mem::take(&mut self.tiles));
        paint_commands(inputs, commands, region, &mut tiles, &mut self.sampled, rows);
        (self.tiles, self.visible) = (reuse(tiles), visible);
    }
}

fn paint_commands<'a>(
    inputs: FrameInputs<'a>,
    mut commands: &[Command],
    region: Area,
    tiles: &mut Vec<Tile<'a>>,
    sampled: &mut SampledPainter,
    rows: &mut Rows,
) {
    let FrameInputs { list, sources, options, .. } = inputs;
    let (level, blank) =
        (options.simd.0, if inputs.format == Format::Opaque { 0 } else { CLEAR_TEXEL });
    let mut uncovered = Uncovered::new(region, inputs.clear);
    while let Some(first) = commands.first() {
        let method = Method::of(first, sources);
        let line = Line::find(commands, method, sources);
        if !uncovered.is_empty() {
            let area = line.as_ref().map_or(first.area, |line| line.area);
            uncovered.before_painting(area, hides(first, sources), rows, blank);
        }
        let painted = match (line, method) {
            (Some(line), _) => {
                line.paint(level, sources, tiles, rows);
                line.commands.len()
            }
            (_, Method::Shape) => {
                dispatch!(level, simd => shape::paint(simd, first, list.shapes.of(first), rows));
                1
            }
            (_, Method::Light) => {
                let gradient = &list.gradients[first.index as usize];
                dispatch!(level, simd => gradient::light(simd, gradient, first.area, rows));
                1
            }
            (_, Method::Sample) => {
                sampled.paint(inputs, first, rows);
                1
            }
            // Until all is covered or cleared, each command has to be looked at here.
            _ if !uncovered.is_empty() => blit::paint(level, method, &commands[..1], sources, rows),
            _ => blit::paint(level, method, commands, sources, rows),
        };
        commands = &commands[painted..];
    }
    uncovered.clear(rows, blank);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, Rect, ivec2};

    /// Paints the columns `damaged` of a band of one row, whose four pixels start as 9.
    fn painted(fills: &[(Range<i32>, u32)], damaged: Range<u16>, clear: bool) -> [u32; 4] {
        let rect = |columns: &Range<i32>| Rect::new(columns.start, 0, columns.len() as i32, 1);
        let (mut list, mut pixels) = (DrawList::new(ivec2(4, 1)), [9; 4]);
        fills.iter().for_each(|(columns, color)| list.fill(rect(columns), Color::hex(*color)));
        let options = &Options::default();
        let inputs =
            FrameInputs { list: &list, sources: &[], options, format: Format::Opaque, clear };
        let rows = Rows { pixels: &mut pixels, stride: 4, top: 0, traffic: Default::default() };
        let band =
            Band { rows, area: Area::of(list.bounds()), bin: &list.bins[0], strips: &[damaged] };
        Worker::default().paint(inputs, band);
        pixels
    }

    #[test]
    fn commands_are_painted_in_order_and_only_where_there_is_damage() {
        assert_eq!(painted(&[(0..4, 1), (2..4, 2)], 1..3, true), [9, 1, 2, 9]);
    }

    #[test]
    fn a_gap_between_commands_is_cleared_unless_the_target_is_a_backdrop() {
        let fills = [(0..1, 1), (2..4, 2)];
        assert_eq!(painted(&fills, 0..4, true), [1, 0, 2, 2]);
        assert_eq!(painted(&fills, 0..4, false), [1, 9, 2, 2]);
    }
}
