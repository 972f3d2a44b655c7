//! What hangs in the light: the glow and sparks of flames, their reflections, and dust in the beam.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::cell_hash::{cell_random, cell_wave};
use super::scene::Animator;
use crate::game::{Lantern, LightLevel, Observation};
use crate::gfx::{Camera, Color, LightField, Rect, brightness};
use crate::ui::widgets::{Painter, palette};
use crate::world::Pos;

pub fn spark(painter: &mut Painter, camera: &Camera, at: Vec2, color: Color) {
    painter.list.fill(
        Rect::at(camera.to_screen(at), (camera.cell_size() / 16).max(IVec2::splat(2))),
        color,
    );
}

/// Whatever burns or glows has a halo, and a remembered flame a faint one. Flames throw sparks until idle animation stops.
pub fn draw(painter: &mut Painter, camera: &Camera, seen: &Observation, animator: &impl Animator) {
    for pos in cells_in_view(camera, seen) {
        let in_sight = seen.cells[pos].in_sight;
        let waits = seen.cells[pos].fire && !animator.burns(seen, pos);
        let Some(glow) = seen.glow_at(pos).filter(|glow| !waits && (in_sight || glow.bright))
        else {
            continue;
        };
        let flicker = (glow.bright && in_sight).then(|| painter.clock.flicker()).flatten();
        let swell = flicker.map_or(0.0, |(time, strength)| cell_wave(pos, time * 3.0) * strength);
        // Many side by side would add up to white.
        let alone = [IVec2::X, IVec2::Y]
            .iter()
            .all(|&way| seen.glow_at(pos + way).is_none() && seen.glow_at(pos - way).is_none());
        let strength = match (alone, glow.bright, in_sight) {
            (true, true, true) => 130,
            (true, false, true) => 90,
            _ => 36,
        };
        let rect = camera.cell_rect(pos);
        let halo =
            rect.inset(-rect.w * if alone { 2 } else { 1 } / 2).offset(ivec2(0, -rect.h / 6));
        painter
            .list
            .glow(halo, Color::from(glow.color).with_alpha(strength + (swell * 24.0) as u8));
        for (which, (time, strength)) in (0..2).zip(flicker.into_iter().cycle()) {
            let age = (time * (0.7 + cell_random(pos, which) * 0.5) + cell_random(pos, which + 4))
                .fract();
            let drift = vec2(
                0.2 + cell_random(pos, which + 8) * 0.6 + (cell_wave(pos, age * 2.0) - 0.5) * 0.3,
                0.4 - age * 1.3,
            );
            let ember = palette::BRIGHT.mix(palette::FIRE, (age * 255.0) as u8);
            let ember = ember.with_alpha(((1.0 - age) * strength * 255.0) as u8);
            spark(painter, camera, pos.as_vec2() + drift, ember);
        }
    }
}

/// The halo of the lantern while it is open, in the hand or on the ground.
pub fn lantern(
    painter: &mut Painter,
    camera: &Camera,
    seen: &Observation,
    animator: &impl Animator,
) {
    let held = vec2(if seen.player.faces_left { -0.3 } else { 0.3 }, 0.2);
    let at = match seen.lantern_at {
        Some(pos) => pos.as_vec2() + animator.lantern().offset(),
        None => seen.player.pos.as_vec2() + animator.figure(&seen.player).0 + held,
    };
    if seen.lantern == Lantern::Open {
        let rect = Rect::at(camera.to_screen(at), camera.cell_size());
        painter.list.glow(rect.inset(-rect.w / 4), palette::FIRE.with_alpha(60));
    }
}

/// Ripples of light on the water below each flame, and dust in the beam.
pub fn reflections(painter: &mut Painter, camera: &Camera, seen: &Observation, field: &LightField) {
    let pixel = (camera.cell_size().x / 16).max(1);
    let hooded = matches!(seen.lantern, Lantern::Hooded(_));
    for pos in cells_in_view(camera, seen).filter(|&pos| seen.cells[pos].in_sight) {
        let (cell, wet) = (&seen.cells[pos], seen.terrain(pos).is_some_and(|terrain| terrain.wet));
        let dusty = hooded
            && cell.light == LightLevel::Lit
            && cell.ambient < cell.light
            && seen.is_ground(pos);
        if !wet && !dusty {
            continue;
        }
        // It moves only a little way from where it rests.
        let (time, life) = painter.clock.flicker().unwrap_or_default();
        let sway = |which: i32| (cell_wave(pos + IVec2::X * which * 61, time * 0.6) - 0.5) * life;
        for which in (0..3).filter(|_| dusty) {
            let at = pos.as_vec2()
                + vec2(cell_random(pos, which), cell_random(pos, which + 3))
                + sway(which) * vec2(0.2, -0.1);
            let glint = (brightness(field.light_at(at)) * 22.0 * cell_random(pos, which + 6)) as u8;
            spark(painter, camera, at, palette::LAMPLIGHT.with_alpha(glint));
        }
        for (which, light) in field
            .lights
            .iter()
            .filter(|light| wet && light.cone.is_none())
            .flat_map(|light| (0..4).map(move |which| (which, light)))
        {
            let y = pos.y as f32 + (which as f32 + 0.5) / 4.0;
            let (below, length) = (y - light.at.y, light.radius.min(4.5));
            if !(0.3..length).contains(&below) || (light.at.x - pos.x as f32 - 0.5).abs() > 1.0 {
                continue;
            }
            let width = pixel * (3 + (cell_random(pos, which) * 4.0 + below * 1.5) as i32);
            let middle = camera.to_screen(vec2(
                light.at.x + sway(which) * 0.25 + (cell_random(pos, which + 4) - 0.5) * 0.25,
                y,
            ));
            let ripple = Rect::new(middle.x - width / 2, middle.y, width, pixel)
                .intersect(camera.cell_rect(pos));
            let color = Color::from(
                (light.amount / light.amount.max_element())
                    .to_array()
                    .map(|share| (255.0 * share.sqrt()) as u8),
            );
            let strength = (brightness(light.amount) / 5.0).min(1.0) * (1.0 - below / length);
            painter.list.fill(ripple, color.with_alpha((230.0 * strength) as u8));
        }
    }
}

fn cells_in_view(camera: &Camera, seen: &Observation) -> impl Iterator<Item = Pos> + use<> {
    camera.visible_cells().inset(-1).intersect(Rect::sized(seen.cells.size())).points()
}
