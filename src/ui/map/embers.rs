//! The halos and sparks of whatever burns or glows.

use glam::{IVec2, Vec2, vec2};

use super::cell_hash::{cell_random, cell_wave};
use crate::game::Observation;
use crate::gfx::{Camera, Color, Rect};
use crate::ui::widgets::{Painter, palette};

pub fn spark(painter: &mut Painter, camera: &Camera, at: Vec2, color: Color) {
    painter.list.fill(
        Rect::at(camera.to_screen(at), (camera.cell_size() / 16).max(IVec2::splat(2))),
        color,
    );
}

/// Whatever burns or glows has a halo, and flames throw sparks until idle animation stops.
pub fn draw(painter: &mut Painter, camera: &Camera, seen: &Observation) {
    for pos in camera.visible_cells().intersect(Rect::sized(seen.cells.size())).points() {
        let cell = &seen.cells[pos];
        let source = seen.terrain(pos).filter(|_| cell.in_sight).and_then(|terrain| terrain.glow);
        let (color, flame) = match source {
            _ if cell.fire => (palette::FIRE, true),
            Some(glow) => (glow.color.into(), glow.bright),
            None => continue,
        };
        let flicker = flame.then(|| painter.clock.flicker()).flatten();
        let flare =
            flicker.map_or(0.0, |(time, strength)| cell_wave(pos, time * 3.0) * strength * 30.0);
        let rect = camera.cell_rect(pos);
        if cell.item.is_none() && seen.monster_at(pos).is_none() {
            painter.glow(rect.inset(-rect.w / 2), color, 36 + flare as u8);
        }
        for (which, (time, strength)) in (0..2).zip(flicker.into_iter().cycle()) {
            let age = (time * (0.7 + cell_random(pos, which) * 0.5) + cell_random(pos, which + 4))
                .fract();
            let drift = vec2(
                0.2 + cell_random(pos, which + 8) * 0.6 + (cell_wave(pos, age * 2.0) - 0.5) * 0.3,
                0.4 - age * 1.3,
            );
            let ember = palette::BRIGHT.mix(palette::FIRE, (age * 255.0) as u8);
            spark(
                painter,
                camera,
                pos.as_vec2() + drift,
                ember.with_alpha(((1.0 - age) * strength * 255.0) as u8),
            );
        }
    }
}
