//! Paints a stamp whose texels are not stored: a few rows are sampled, and then blended.

use super::choice::Method;
use super::{FrameInputs, Rows, blit};
use crate::gfx::list::command::{Area, Command};
use crate::gfx::pixels::{Opacity, Texels, View};
use crate::gfx::render::cache::Source;
use crate::gfx::render::sample::Sampler;

#[derive(Default)]
pub(super) struct SampledPainter {
    sampler: Sampler,
    scratch: Texels,
}

impl SampledPainter {
    /// About how many texels are sampled at a time. They have to stay in the nearest cache.
    const AT_ONCE: usize = 4096;

    pub fn paint(&mut self, inputs: FrameInputs, command: &Command, rows: &mut Rows) {
        let (stamp, part) = (&inputs.list.stamps[command.index as usize], command.part());
        let opacity = inputs.sources[command.index as usize].opacity;
        let opacity = if opacity.hides() { Opacity::Opaque } else { opacity };
        let (method, area) = (Method::choose(command.op, Some(opacity)), command.area);
        let level = inputs.options.simd;
        let (start, wide) = (rows.start_of(area), area.width() >= Sampler::LANES);
        let (pixels, stride) = (&mut rows.pixels[start..], rows.stride);
        match method {
            Method::Replace if wide => {
                return self.sampler.sample(level, stamp, part, pixels, stride);
            }
            Method::Expose if wide => {
                return self.sampler.expose(level, stamp, part, pixels, stride);
            }
            _ => {}
        }
        // Rows start on cache lines, and are sampled in fours.
        let pitch = area.width().next_multiple_of(Sampler::LANES);
        let step = (Self::AT_ONCE / pitch).clamp(1, area.height()).next_multiple_of(4);
        self.scratch.reuse(pitch * step);
        for top in (area.top..area.bottom).step_by(step) {
            let area = Area { top, bottom: area.bottom.min(top + step as u8), ..area };
            let part = Command { area, ..*command }.part();
            self.sampler.sample(level, stamp, part, self.scratch.padded_mut(), pitch);
            let view = View { texels: self.scratch.padded(), pitch, size: part.size() };
            let source = Source::stored(view, opacity, &[]);
            let command =
                Command { area, origin: [area.left as i16, top.into()], index: 0, ..*command };
            blit::paint(level.0, method, &[command], &[source], rows);
        }
    }
}
