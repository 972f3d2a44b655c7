//! The light on the map, from nothing but an observation.
//!
//! The sources that the player knows of cast real light and shadow. The rules then have the last
//! word: the middle of each cell is held within the [`Limits`] of its level. That is also how the
//! light of a source that is out of sight shows, without giving its place away.

use glam::{Vec2, Vec3};

use super::cell_hash::cell_wave;
use super::scene::{Animator, is_fringe, is_wall, touches_ground};
use crate::content::Glow;
use crate::game::{Figure, KnownCell, Lantern, LightLevel, Observation};
use crate::gfx::{Body, Color, Form, Light, LightField, Rect, Sprite, Surface, brightness};
use crate::ui::widgets::palette;
use crate::world::Pos;

/// The brightness of remembered ground, and of shadows.
const MEMORY: f32 = 0.32;
/// The share of that on the fringe of what is known.
const FRINGE_SHARE: f32 = 0.3;
/// How bright the middle of a cell may be: remembered, and seen in dark, dim and full light. The gap
/// below full light is the widest, so that the edge of the light that heals can be read.
const REMEMBERED: [f32; 2] = [0.0, 0.68];
const DARK: [f32; 2] = [0.85, 0.92];
const DIM: [f32; 2] = [1.15, 1.9];
const LIT: [f32; 2] = [2.7, 7.0];

/// The share of the light of known sources that shows on what is out of sight.
const REMEMBERED_SHARE: f32 = 0.24;

/// A source in the rules ends at the edge of a cell. Its light fades out this many times as far away.
const FADE: f32 = 1.2;
/// The width of the beam, with its soft sides, in radians.
const BEAM_SPREAD: f32 = 1.05;
const BODY_RADIUS: f32 = 0.26;

/// What the rules allow the middle of a cell.
#[derive(Clone, Copy)]
pub struct Limits {
    pub least: Vec3,
    pub most: f32,
}

impl Limits {
    pub const NONE: Self = Self { least: Vec3::ZERO, most: LIT[1] };

    pub fn of(cell: &KnownCell) -> Self {
        let [least, most] = match cell.light {
            _ if !cell.in_sight => REMEMBERED,
            LightLevel::Dark => DARK,
            LightLevel::Dim => DIM,
            LightLevel::Lit => LIT,
        };
        // Weak light has little colour. Strong light is brighter, near the bottom of its level.
        let strength = f32::from(cell.glow.into_iter().max().unwrap_or(0)) / 255.0;
        let hue = source_hue(palette::AMBIENT.mix(Color::BLACK, 200).plus(cell.glow.into()));
        Self {
            least: hue
                * (least + (most - least) * strength * strength / 8.0)
                * f32::from(cell.in_sight),
            most,
        }
    }

    /// Goes `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let most = self.most + (other.most - self.most) * share * share;
        Self { least: self.least + (other.least - self.least) * share, most }
    }
}

/// Light of this colour and of a brightness of 1. It has a little of every channel, so that it shows
/// all the art.
fn hue(color: Color) -> Vec3 {
    let light = color.light(1.0);
    let light = light + Vec3::splat(0.04 * light.max_element() + 1e-4);
    light / brightness(light)
}

/// The same for a source. Flames are made warmer, or they would be grey on green and blue stone.
fn source_hue(color: Color) -> Vec3 {
    let light = hue(color);
    let warmer = if light.x > light.y && light.y > light.z {
        light * Vec3::new(1.0, 0.8, 0.66)
    } else {
        light
    };
    warmer / brightness(warmer)
}

/// The light of a source of the rules, as strong as makes its level change where theirs does.
pub fn light_of(at: Vec2, Glow { radius, color, bright }: Glow) -> Light {
    let mut light = Light::point(at, (radius as f32 + 0.5) * FADE, source_hue(color.into()));
    let core = (radius * 2 / 3) as f32 + 0.4;
    light.amount *= if bright { 0.75 * LIT[0] / light.falloff(core * core) } else { 1.25 * DIM[1] };
    light
}

/// Lights `cells`. `relief` gives the art whose bumps catch the light.
pub fn update<'a>(
    field: &mut LightField,
    seen: &Observation,
    cells: Rect,
    animator: &impl Animator,
    relief: impl Fn(Pos) -> Option<&'a Sprite>,
) {
    let middle = |figure: &Figure| figure.pos.as_vec2() + 0.5 + animator.stride(figure);
    let figures = || seen.monsters.iter().chain([&seen.player]);
    (field.eye, field.unseen) = (Some(middle(&seen.player)), REMEMBERED_SHARE);
    (field.cut_corners, field.bounce) = (true, 0.12);
    field.bodies.clear();
    field.bodies.extend(figures().map(|figure| Body { at: middle(figure), radius: BODY_RADIUS }));

    field.lights.clear();
    field.lights.extend(animator.flashes());
    let flash: f32 = field.lights.iter().map(|light| brightness(light.amount)).sum();
    let lantern = seen.lantern_at.map(|pos| pos.as_vec2() + 0.5 + animator.lantern().ground);
    field.lights.extend(lantern_lights(seen, lantern.unwrap_or(middle(&seen.player))));
    for figure in figures() {
        field.lights.extend(seen.glows_of(figure).map(|glow| light_of(middle(figure), glow)));
    }
    field.lights.extend(fixed_lights(seen, cells, animator));

    let ambient = hue(palette::SHADOW) * MEMORY;
    field.update(cells, |pos| {
        let Some(terrain) = seen.terrain(pos) else {
            let form = if is_fringe(seen, pos) { Form::Ground } else { Form::Void };
            return Surface { most: MEMORY, ..Surface::new(form, ambient * FRINGE_SHARE) };
        };
        let Limits { least, most } = animator.limits(pos, Limits::of(&seen.cells[pos]));
        let (form, ambient) = match (is_wall(terrain), terrain.opaque && pos != seen.player.pos) {
            (true, _) if touches_ground(seen, pos) => (Form::Wall, ambient),
            (true, _) => (Form::Void, ambient),
            (false, true) => (Form::Block, ambient.max(least * 0.7)),
            (false, false) => (Form::Ground, ambient),
        };
        Surface { form, ambient, least, most: most + flash, relief: relief(pos) }
    });
}

/// The lantern's own light, and what lies close round it: a bright core, or what leaks out.
fn lantern_lights(seen: &Observation, at: Vec2) -> impl Iterator<Item = Light> {
    let color = source_hue(seen.content.rules.lantern.color.into());
    // The light turns from gold to amber where it stops healing.
    let amber = color * Vec3::new(1.22, 0.93, 0.72);
    let main = seen.lantern_glow().map(|glow| match seen.lantern {
        Lantern::Hooded(way) => Light::point(at, glow.radius as f32 * 1.6, color * 4.0 * LIT[1])
            .aimed(way.offset().as_vec2(), BEAM_SPREAD),
        _ if seen.lantern_at.is_some() => {
            Light { amount: amber * 1.7 * LIT[0], ..light_of(at, glow) }
        }
        _ => {
            let light = light_of(at, glow);
            Light { amount: amber * 0.62 * brightness(light.amount), ..light }
        }
    });
    let core = seen.lantern_glow().map_or(0.0, |glow| (glow.radius * 2 / 3) as f32);
    let close = match seen.lantern {
        Lantern::Open if seen.lantern_at.is_none() => {
            Light::point(at, core + 1.6, color * 1.5 * LIT[0])
        }
        Lantern::Open => Light::point(at, 2.8, color * 1.1 * LIT[0]),
        Lantern::Hooded(_) => Light::point(at, 2.4, color * DIM[0]),
        Lantern::Shuttered => Light::point(at, 2.8, color * DARK[0]),
    };
    main.into_iter().chain([close])
}

/// The light of what burns or glows where it stands, in sight or remembered.
fn fixed_lights(
    seen: &Observation,
    cells: Rect,
    animator: &impl Animator,
) -> impl Iterator<Item = Light> {
    let near = cells.inset(-6).intersect(Rect::sized(seen.cells.size()));
    near.points().filter_map(move |pos| {
        let glow =
            seen.glow_at(pos).filter(|_| animator.burns(seen, pos) || !seen.cells[pos].fire)?;
        // In a lake of lava or a field of fire, one cell in four is enough.
        let block = Rect::at(pos & !1, Pos::splat(2));
        if block.points().find(|&other| seen.glow_at(other) == Some(glow)) != Some(pos) {
            return None;
        }
        let mut light = light_of(pos.as_vec2() + 0.5, glow);
        if let Some((time, strength)) =
            (glow.bright && seen.cells[pos].in_sight).then(|| animator.flicker()).flatten()
        {
            light.amount *= 1.0 + (cell_wave(pos, time * 3.0) - 0.5) * strength * 0.2;
        }
        Some(light)
    })
}

/// The tint of something that stands in `light`, and has to be made out however dark that is.
pub fn readable_tint(light: Vec3) -> Color {
    let peak = light.max_element().max(1e-3);
    let level = 0.84 + 0.16 * (brightness(light) / LIT[0]).min(1.0);
    Color::from(
        (light / peak).to_array().map(|share| (255.0 * level * (0.72 + 0.28 * share.sqrt())) as u8),
    )
}

/// The tint of bright art that lies under `light`, so that it brightens less than the dark floor.
pub fn restraint(light: Vec3) -> Color {
    let level = (255.0 / (0.8 + 0.4 * brightness(light)).max(1.0).sqrt()) as u8;
    Color::rgb(level, level, level)
}
