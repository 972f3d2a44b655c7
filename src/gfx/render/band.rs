//! Paints one band: finds what can be seen of each command, then gives it the cheapest kernel.

use std::ops::Range;

use fearless_simd::Simd;
use glam::ivec2;

use super::blit::{self, Blit};
use super::cache::Cache;
use super::cover::{Cover, row_bits};
use super::gradient;
use super::resample::Rows;
use super::span::Block;
use crate::gfx::image::Opacity;
use crate::gfx::list::command::{Op, ScreenRect};
use crate::gfx::{Blend, Color, DrawList, Rect};

/// What every band of a frame shares.
#[derive(Clone, Copy)]
pub(super) struct FrameInputs<'a> {
    pub list: &'a DrawList,
    pub cache: &'a Cache,
    /// Whether pixels that no opaque command covers start from black.
    pub clear: bool,
    /// Whether the target is too large to be in the processor's cache.
    pub exceeds_cpu_cache: bool,
}

/// A few whole rows of the target.
pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub area: ScreenRect,
    /// The indices of the commands that touch it, from back to front.
    pub commands: &'a [Range<u32>],
    /// The damage that crosses it.
    pub strips: &'a [ScreenRect],
}

impl Band<'_> {
    #[inline(always)]
    fn block(&self, area: ScreenRect) -> Block {
        let start = usize::from(area.top - self.area.top) * self.stride + usize::from(area.left);
        Block { start, width: area.right - area.left, height: area.bottom - area.top }
    }

    /// Visits all rows of `region`, in as few slices as it can.
    fn for_each_row(&mut self, region: ScreenRect, mut visit: impl FnMut(&mut [u32])) {
        if region.width() == self.stride {
            visit(self.pixels);
        } else {
            let columns = usize::from(region.left)..usize::from(region.right);
            self.pixels.chunks_mut(self.stride).for_each(|row| visit(&mut row[columns.clone()]));
        }
    }
}

/// Reads pixels into the processor's cache, by touching one in each cache line.
fn prefetch(pixels: &mut [u32]) {
    std::hint::black_box(pixels.iter().step_by(16).fold(0, |all, pixel| all | pixel));
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Worker {
    cover: Cover,
    /// The commands to paint, from back to front, each with the bounds of what shows of it.
    visible: Vec<(u32, ScreenRect)>,
    /// The visible part of a sprite that is not in the cache.
    unprepared: Rows,
    /// Scratch space for resampling.
    columns: Vec<usize>,
}

impl Worker {
    /// Testing whether a command is hidden takes as long as painting this many pixels.
    const CULLING_COST: usize = 200;
    /// How many blits are looked up before any of them is painted.
    const BATCH: usize = 64;
    /// How many ranges of a bin are gathered before they are painted. With more, the commands of a
    /// scattered list would leave the processor's cache between the two steps.
    const RANGES_AT_ONCE: usize = 1024;

    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, inputs: FrameInputs, mut band: Band) {
        for strip in band.strips {
            let Some(region) = strip.intersect(band.area) else { continue };
            let mut chunks = band.commands.chunks(Self::RANGES_AT_ONCE);
            let mut painted = self.gather(inputs, chunks.next().unwrap_or_default(), region);
            // Sprites visit rows out of order, which hides the pattern from the prefetcher. One
            // pass in order loads a band twice as fast, so a large target is cleared or read first
            // even where the picture does not need it.
            match (inputs.clear, inputs.exceeds_cpu_cache) {
                (true, false) if self.is_covered(inputs, region) => {}
                (false, false) => {}
                (false, true) if !self.is_covered(inputs, region) => {
                    band.for_each_row(region, prefetch)
                }
                _ => band.for_each_row(region, |pixels| pixels.fill(0)),
            }
            loop {
                if painted > region.pixels() + Self::CULLING_COST * self.visible.len() {
                    self.cull(simd, inputs, region);
                }
                self.execute(simd, inputs, &mut band);
                let Some(chunk) = chunks.next() else { break };
                painted = self.gather(inputs, chunk, region);
            }
        }
    }

    /// Lists the commands that touch `region`, and counts the pixels of all but the lights.
    #[inline(always)]
    fn gather(
        &mut self,
        inputs: FrameInputs,
        commands: &[Range<u32>],
        region: ScreenRect,
    ) -> usize {
        let mut painted = 0;
        self.visible.clear();
        for range in commands {
            let indexed = inputs.list.commands[range.start as usize..range.end as usize]
                .iter()
                .zip(range.clone());
            for (command, index) in indexed {
                if let Some(area) = command.area.intersect(region) {
                    painted += if matches!(command.op, Op::Light(_)) { 0 } else { area.pixels() };
                    self.visible.push((index, area));
                }
            }
        }
        painted
    }

    /// Whether rows of opaque commands, each laid from left to right, cover all of `region`.
    #[inline(always)]
    fn is_covered(&self, inputs: FrameInputs, region: ScreenRect) -> bool {
        let mut uncovered = row_bits(region);
        let (mut rows, mut reach) = (0, region.left);
        for &(index, area) in &self.visible {
            if area.left > reach || !inputs.is_opaque(index) {
                continue;
            }
            (rows, reach) = if area.left == region.left {
                (row_bits(area), area.right)
            } else {
                (rows & row_bits(area), reach.max(area.right))
            };
            if reach == region.right {
                uncovered &= !rows;
                if uncovered == 0 {
                    return true;
                }
            }
        }
        false
    }

    /// Drops or trims the commands that opaque ones in front of them hide.
    #[inline(always)]
    fn cull<S: Simd>(&mut self, simd: S, inputs: FrameInputs, region: ScreenRect) {
        let Some(front) = self.visible.iter().rposition(|&(index, _)| inputs.is_opaque(index))
        else {
            return;
        };
        self.cover.reset(region);
        let mut kept = front + 1;
        for next in (0..kept).rev() {
            let (index, area) = self.visible[next];
            if let Some(area) = self.cover.add_behind(simd, area, inputs.is_opaque(index)) {
                kept -= 1;
                self.visible[kept] = (index, area);
            }
        }
        self.visible.drain(..kept);
    }

    /// Paints the visible commands, a batch at a time. A light, or a sprite that is not prepared,
    /// ends a batch and is painted by itself.
    #[inline(always)]
    fn execute<S: Simd>(&mut self, simd: S, inputs: FrameInputs, band: &mut Band) {
        let mut batch = [Blit::fill(Block::default(), Color::BLACK); Self::BATCH];
        let mut count = 0;
        for &(command, area) in &self.visible {
            let (op, block) = (&inputs.list.commands[command as usize].op, band.block(area));
            let blit = inputs.blit(op, area, band);
            if let Some(blit) = blit {
                batch[count] = blit;
                count += 1;
                if count < Self::BATCH {
                    continue;
                }
            }
            blit::paint(simd, &batch[..std::mem::take(&mut count)], band.pixels, band.stride);
            match *op {
                Op::Light(index) => {
                    let gradient = &inputs.list.gradients[index as usize];
                    gradient::light(simd, gradient, area.corner(), block, band.pixels, band.stride);
                }
                Op::Sprite { index, origin, tint, blend } if blit.is_none() => {
                    let size = ivec2(block.width.into(), block.height.into());
                    let (scaled, part) = (
                        &inputs.list.sprites[index as usize],
                        Rect::at(area.corner() - origin, size),
                    );
                    self.unprepared.resample(scaled, part, &mut self.columns);
                    let blit = Blit::sprite(
                        block,
                        self.unprepared.source(0, 0),
                        inputs.opacity(index),
                        tint,
                        blend,
                    );
                    blit::paint(simd, &[blit], band.pixels, band.stride);
                }
                _ => {}
            }
        }
        blit::paint(simd, &batch[..count], band.pixels, band.stride);
    }
}

impl<'a> FrameInputs<'a> {
    /// The blit that paints `area` of a command. A light has none, nor has an uncached sprite.
    #[inline(always)]
    fn blit(self, op: &Op, mut area: ScreenRect, band: &Band) -> Option<Blit<'a>> {
        match *op {
            Op::Fill(color) => Some(Blit::fill(band.block(area), color)),
            Op::Sprite { index, origin, tint, blend } => {
                let prepared = self.cache.get(index)?;
                if prepared.opacity != Opacity::Opaque && blend == Blend::Over {
                    // Rows that are wholly clear need no visit.
                    let row =
                        |y: i32| (origin.y + y).clamp(area.top.into(), area.bottom.into()) as u16;
                    let (top, bottom) =
                        (row(prepared.drawn_rows.start), row(prepared.drawn_rows.end));
                    (area.top, area.bottom) =
                        if top < bottom { (top, bottom) } else { (area.top, area.top) };
                }
                let within = area.corner() - origin;
                let source = prepared.rows.source(within.x as usize, within.y as usize);
                Some(Blit::sprite(band.block(area), source, prepared.opacity, tint, blend))
            }
            Op::Light(_) => None,
        }
    }

    #[inline(always)]
    fn opacity(self, sprite: u32) -> Opacity {
        match self.cache.get(sprite) {
            Some(prepared) => prepared.opacity,
            None => self.list.sprites[sprite as usize].sprite.image().opacity(),
        }
    }

    /// Whether a command completely hides what is under it.
    #[inline(always)]
    fn is_opaque(self, command: u32) -> bool {
        match self.list.commands[command as usize].op {
            Op::Fill(color) => color.alpha() == 255,
            Op::Sprite { blend: Blend::Onto(_), .. } => true,
            Op::Sprite { blend: Blend::Over, index, tint, .. } => {
                tint.alpha() == 255 && self.opacity(index) == Opacity::Opaque
            }
            Op::Sprite { blend: Blend::Add, .. } | Op::Light(_) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// Paints the columns `damaged` of a band of one row, whose four pixels start as 9.
    fn painted(fills: &[(Range<i32>, u32)], damaged: Range<i32>, clear: bool) -> [u32; 4] {
        let rect = |columns: &Range<i32>| Rect::new(columns.start, 0, columns.len() as i32, 1);
        let (mut list, mut pixels) = (DrawList::new(ivec2(4, 1)), [9; 4]);
        fills.iter().for_each(|(columns, color)| list.fill(rect(columns), Color::hex(*color)));
        let cache = Cache::default();
        let inputs = FrameInputs { list: &list, cache: &cache, clear, exceeds_cpu_cache: false };
        let all = 0..list.len() as u32;
        let band = Band {
            pixels: &mut pixels,
            stride: 4,
            area: ScreenRect::of(list.bounds()),
            commands: &[all],
            strips: &[ScreenRect::of(rect(&damaged))],
        };
        dispatch!(Level::new(), simd => Worker::default().paint(simd, inputs, band));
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
