//! Paints one band: finds what can be seen of each command, then gives it the cheapest kernel.

use fearless_simd::Simd;
use glam::ivec2;

use super::cache::Cache;
use super::cover::Cover;
use super::gradient;
use super::kernel::{Add, Cutout, FadeOver, Onto, Over, Replace, Solid, Tint, TintOver, Weights};
use super::resample::Rows;
use super::span::{Block, Source, blit};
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
}

/// A few whole rows of the target.
pub(super) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub area: Area,
    /// The indices of the commands that touch it, from back to front.
    pub commands: &'a [u32],
    /// The damage that crosses it.
    pub runs: &'a [Area],
}

impl Band<'_> {
    #[inline(always)]
    fn block(&mut self, area: Area) -> Block<'_> {
        let start = usize::from(area.top - self.area.top) * self.stride + usize::from(area.left);
        let (width, height) = (area.width(), area.height());
        Block { pixels: &mut self.pixels[start..], stride: self.stride, width, height }
    }
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Painter {
    cover: Cover,
    /// Commands that show, from front to back, each with the bounds of what shows.
    visible: Vec<(u32, Area)>,
    unprepared: Rows,
    columns: Vec<usize>,
}

impl Painter {
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, job: Job, mut band: Band) {
        for run in band.runs {
            let Some(span) = run.intersect(band.area) else { continue };
            self.cull(simd, job, band.commands, span);
            let mut from = span.left;
            while job.clear
                && let Some(gap) = self.cover.next_gap(simd, span, from)
            {
                fill(simd, Color::BLACK, band.block(gap));
                from = gap.right;
            }
            while let Some((command, area)) = self.visible.pop() {
                self.execute(simd, job, &job.list.commands[command as usize].op, area, &mut band);
            }
        }
    }

    #[inline(always)]
    fn cull<S: Simd>(&mut self, simd: S, job: Job, commands: &[u32], span: Area) {
        self.cover.reset(span);
        for &index in commands.iter().rev() {
            let command = &job.list.commands[index as usize];
            if let Some(area) = command.area.intersect(span)
                && let Some(area) = self.cover.expose(simd, area, job.hides(&command.op))
            {
                self.visible.push((index, area));
            }
        }
    }

    #[inline(always)]
    fn execute<S: Simd>(&mut self, simd: S, job: Job, op: &Op, area: Area, band: &mut Band) {
        let block = band.block(area);
        match *op {
            Op::Fill(color) => fill(simd, color, block),
            Op::Light(index) => {
                gradient::light(simd, &job.list.gradients[index as usize], area.corner(), block);
            }
            Op::Stamp { index, origin, tint, blend } => {
                let within = area.corner() - origin;
                let source = match job.cache.get(index) {
                    Some(prepared) => prepared.rows.source(within.x as usize, within.y as usize),
                    None => {
                        let part = Rect::at(within, ivec2(block.width as i32, block.height as i32));
                        let stamp = &job.list.stamps[index as usize];
                        self.unprepared.resample(stamp, part, &mut self.columns);
                        self.unprepared.source(0, 0)
                    }
                };
                stamp(simd, job.opacity(index), tint, blend, source, block);
            }
        }
    }
}

impl Job<'_> {
    #[inline(always)]
    fn opacity(self, stamp: u32) -> Opacity {
        match self.cache.get(stamp) {
            Some(prepared) => prepared.opacity,
            None => self.list.stamps[stamp as usize].sprite.image().opacity(),
        }
    }

    /// Whether the result of `op` owes nothing to what is under it.
    #[inline(always)]
    fn hides(self, op: &Op) -> bool {
        match *op {
            Op::Fill(color) => color.alpha() == 255,
            Op::Stamp { blend: Blend::Onto(_), .. } => true,
            Op::Stamp { blend: Blend::Over, index, tint, .. } => {
                tint.alpha() == 255 && self.opacity(index) == Opacity::Opaque
            }
            Op::Stamp { blend: Blend::Add, .. } | Op::Light(_) => false,
        }
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, color: Color, block: Block) {
    match color.alpha() {
        255 => blit(simd, Solid(color.to_hex(), Replace), Source::NONE, block),
        _ => blit(simd, Solid(color.to_texel(), Over), Source::NONE, block),
    }
}

/// Every choice gives what the most general kernel for its blend would give.
#[inline(always)]
fn stamp<S: Simd>(
    simd: S,
    opacity: Opacity,
    tint: Color,
    blend: Blend,
    source: Source,
    block: Block,
) {
    let weights = Weights::of(tint);
    let (white, solid) = (tint == Color::WHITE, tint.alpha() == 255);
    match (blend, opacity) {
        (Blend::Add, _) => blit(simd, Add(weights), source, block),
        (Blend::Onto(color), _) if solid => {
            blit(simd, Onto(color.to_hex(), TintOver(weights)), source, block);
        }
        (_, Opacity::Opaque) if white => blit(simd, Replace, source, block),
        (_, Opacity::Cutout) if white => blit(simd, Cutout, source, block),
        (_, Opacity::Soft) if white => blit(simd, Over, source, block),
        (_, Opacity::Opaque) if solid => blit(simd, Tint(weights), source, block),
        _ if solid => blit(simd, TintOver(weights), source, block),
        (Blend::Onto(color), _) => {
            blit(simd, Onto(color.to_hex(), FadeOver(weights)), source, block)
        }
        (Blend::Over, _) => blit(simd, FadeOver(weights), source, block),
    }
}
