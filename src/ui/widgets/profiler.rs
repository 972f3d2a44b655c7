//! The F3 overlay: what a frame cost, and what it repainted.

use std::time::Duration;

use super::{Painter, card, palette};
use crate::gfx::{DrawList, Rect, Renderer};

/// The figures for one frame, without the overlay itself.
pub struct Profile {
    stages: [(&'static str, Duration); 6],
    commands: usize,
    damage: Vec<Rect>,
}

impl Profile {
    pub fn new(renderer: &Renderer, list: &DrawList, build: Duration, present: Duration) -> Self {
        let timings = renderer.timings();
        let stages = [
            ("build list", build),
            ("find damage", timings.damage),
            ("prepare", timings.prepare),
            ("bin", timings.bin),
            ("paint", timings.paint),
            ("last present", present),
        ];
        Self { stages, commands: list.len(), damage: renderer.damage().rects().to_vec() }
    }

    pub fn draw(&self, painter: &mut Painter) {
        let theme = painter.theme;
        for &rect in &self.damage {
            painter.list.outline(rect, theme.px(1), palette::MISSING);
        }
        let pixels: i32 = self.damage.iter().map(|rect| rect.w * rect.h).sum();
        let share = f64::from(pixels) * 100.0 / f64::from(theme.size.element_product());
        let times =
            self.stages.map(|(stage, time)| (stage, format!("{:.3} ms", time.as_secs_f64() * 1e3)));
        let counts =
            [("commands", self.commands.to_string()), ("repainted", format!("{share:.1}%"))];
        card(painter, theme.columns(28), Rect::sized, |column| {
            for (name, value) in times.iter().chain(&counts) {
                column.pair(&[(name, palette::FAINT)], &[(value, palette::TEXT)]);
            }
        });
    }
}
