//! Paints one band: finds what can be seen of each command, then gives it the cheapest kernel.

use std::ops::Range;

use fearless_simd::Simd;
use glam::ivec2;

use super::cache::Cache;
use super::cover::{Cover, row_bits};
use super::gradient;
use super::piece::{self, Piece};
use super::resample::Rows;
use super::span::Block;
use crate::gfx::image::Opacity;
use crate::gfx::list::command::{Area, Op};
use crate::gfx::{Blend, Color, DrawList, Rect};

/// What every band of a frame shares.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub list: &'a DrawList,
    pub cache: &'a Cache,
    /// Whether pixels that no opaque command covers start from black.
    pub clear: bool,
    /// Whether the target is too large to be in the processor's cache.
    pub uncached: bool,
}

/// A few whole rows of the target.
pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub area: Area,
    /// The indices of the commands that touch it, from back to front.
    pub commands: &'a [Range<u32>],
    /// The damage that crosses it.
    pub runs: &'a [Area],
}

impl Band<'_> {
    #[inline(always)]
    fn block(&self, area: Area) -> Block {
        let start = usize::from(area.top - self.area.top) * self.stride + usize::from(area.left);
        Block { start, width: area.right - area.left, height: area.bottom - area.top }
    }

    /// Visits all rows of `span`, in as few slices as it can.
    fn sweep(&mut self, span: Area, mut visit: impl FnMut(&mut [u32])) {
        if span.width() == self.stride {
            visit(self.pixels);
        } else {
            let columns = usize::from(span.left)..usize::from(span.right);
            self.pixels.chunks_mut(self.stride).for_each(|row| visit(&mut row[columns.clone()]));
        }
    }
}

/// Reads pixels into the processor's cache, by one from each cache line.
fn fetch(pixels: &mut [u32]) {
    std::hint::black_box(pixels.iter().step_by(16).fold(0, |all, pixel| all | pixel));
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Painter {
    cover: Cover,
    /// The commands to paint, from back to front, each with the bounds of what shows of it.
    visible: Vec<(u32, Area)>,
    unprepared: Rows,
    columns: Vec<usize>,
}

impl Painter {
    /// Testing whether a command is hidden takes as long as painting this many pixels.
    const CULLING_COST: usize = 200;
    const BATCH: usize = 64;
    /// How many runs of commands are taken at once. Those of a scattered list lie far apart, and
    /// more would leave the processor's cache between being gathered and being painted.
    const SLAB: usize = 1024;

    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, job: Job, mut band: Band) {
        for run in band.runs {
            let Some(span) = run.intersect(band.area) else { continue };
            let mut slabs = band.commands.chunks(Self::SLAB);
            let mut painted = self.gather(job, slabs.next().unwrap_or_default(), span);
            // Sprites visit rows out of order, which hides the pattern from the prefetcher. One
            // pass in order brings a band in from memory twice as fast, even if it is not needed.
            match (job.clear, job.uncached) {
                (true, false) if self.tiled(job, span) => {}
                (false, false) => {}
                (false, true) if !self.tiled(job, span) => band.sweep(span, fetch),
                _ => band.sweep(span, |pixels| pixels.fill(0)),
            }
            loop {
                if painted > span.pixels() + Self::CULLING_COST * self.visible.len() {
                    self.cull(simd, job, span);
                }
                self.execute(simd, job, &mut band);
                let Some(slab) = slabs.next() else { break };
                painted = self.gather(job, slab, span);
            }
        }
    }

    /// Lists the commands that touch `span`, and counts the pixels of all but the lights.
    #[inline(always)]
    fn gather(&mut self, job: Job, commands: &[Range<u32>], span: Area) -> usize {
        let mut painted = 0;
        self.visible.clear();
        for run in commands {
            let indexed =
                job.list.commands[run.start as usize..run.end as usize].iter().zip(run.clone());
            for (command, index) in indexed {
                if let Some(area) = command.area.intersect(span) {
                    painted += if matches!(command.op, Op::Light(_)) { 0 } else { area.pixels() };
                    self.visible.push((index, area));
                }
            }
        }
        painted
    }

    /// Whether rows of opaque commands, each laid from left to right, cover all of `span`.
    #[inline(always)]
    fn tiled(&self, job: Job, span: Area) -> bool {
        let mut bare = row_bits(span);
        let (mut rows, mut reach) = (0, span.left);
        for &(index, area) in &self.visible {
            if area.left > reach || !job.hides(index) {
                continue;
            }
            (rows, reach) = if area.left == span.left {
                (row_bits(area), area.right)
            } else {
                (rows & row_bits(area), reach.max(area.right))
            };
            if reach == span.right {
                bare &= !rows;
                if bare == 0 {
                    return true;
                }
            }
        }
        false
    }

    /// Drops or trims the commands that opaque ones in front of them hide.
    #[inline(always)]
    fn cull<S: Simd>(&mut self, simd: S, job: Job, span: Area) {
        let Some(front) = self.visible.iter().rposition(|&(index, _)| job.hides(index)) else {
            return;
        };
        self.cover.reset(span);
        let mut kept = front + 1;
        for next in (0..kept).rev() {
            let (index, area) = self.visible[next];
            if let Some(area) = self.cover.expose(simd, area, job.hides(index)) {
                kept -= 1;
                self.visible[kept] = (index, area);
            }
        }
        self.visible.drain(..kept);
    }

    /// Paints the visible commands, a batch at a time. A light, or a stamp that is not prepared,
    /// ends a batch and is painted by itself.
    #[inline(always)]
    fn execute<S: Simd>(&mut self, simd: S, job: Job, band: &mut Band) {
        let mut batch = [Piece::fill(Block::default(), Color::BLACK); Self::BATCH];
        let mut count = 0;
        for &(command, area) in &self.visible {
            let (op, block) = (&job.list.commands[command as usize].op, band.block(area));
            let piece = job.piece(op, area, band);
            if let Some(piece) = piece {
                batch[count] = piece;
                count += 1;
                if count < Self::BATCH {
                    continue;
                }
            }
            piece::paint(simd, &batch[..std::mem::take(&mut count)], band.pixels, band.stride);
            match *op {
                Op::Light(index) => {
                    let gradient = &job.list.gradients[index as usize];
                    gradient::light(simd, gradient, area.corner(), block, band.pixels, band.stride);
                }
                Op::Stamp { index, origin, tint, blend } if piece.is_none() => {
                    let size = ivec2(block.width.into(), block.height.into());
                    let (stamp, part) =
                        (&job.list.stamps[index as usize], Rect::at(area.corner() - origin, size));
                    self.unprepared.resample(stamp, part, &mut self.columns);
                    let piece = Piece::stamp(
                        block,
                        self.unprepared.source(0, 0),
                        job.opacity(index),
                        tint,
                        blend,
                    );
                    piece::paint(simd, &[piece], band.pixels, band.stride);
                }
                _ => {}
            }
        }
        piece::paint(simd, &batch[..count], band.pixels, band.stride);
    }
}

impl<'a> Job<'a> {
    #[inline(always)]
    fn piece(self, op: &Op, mut area: Area, band: &Band) -> Option<Piece<'a>> {
        match *op {
            Op::Fill(color) => Some(Piece::fill(band.block(area), color)),
            Op::Stamp { index, origin, tint, blend } => {
                let prepared = self.cache.get(index)?;
                if prepared.opacity != Opacity::Opaque && blend == Blend::Over {
                    // Rows that are wholly clear need no visit.
                    let row =
                        |y: i32| (origin.y + y).clamp(area.top.into(), area.bottom.into()) as u16;
                    let (top, bottom) = (row(prepared.inked.start), row(prepared.inked.end));
                    (area.top, area.bottom) =
                        if top < bottom { (top, bottom) } else { (area.top, area.top) };
                }
                let within = area.corner() - origin;
                let source = prepared.rows.source(within.x as usize, within.y as usize);
                Some(Piece::stamp(band.block(area), source, prepared.opacity, tint, blend))
            }
            Op::Light(_) => None,
        }
    }

    #[inline(always)]
    fn opacity(self, stamp: u32) -> Opacity {
        match self.cache.get(stamp) {
            Some(prepared) => prepared.opacity,
            None => self.list.stamps[stamp as usize].sprite.image().opacity(),
        }
    }

    /// Whether the result of a command owes nothing to what is under it.
    #[inline(always)]
    fn hides(self, command: u32) -> bool {
        match self.list.commands[command as usize].op {
            Op::Fill(color) => color.alpha() == 255,
            Op::Stamp { blend: Blend::Onto(_), .. } => true,
            Op::Stamp { blend: Blend::Over, index, tint, .. } => {
                tint.alpha() == 255 && self.opacity(index) == Opacity::Opaque
            }
            Op::Stamp { blend: Blend::Add, .. } | Op::Light(_) => false,
        }
    }
}
