//! Everything beyond upright sprites: turning, filtering, blend modes, shapes, canvases and text.
//!
//! Angles and smooth scales change with each frame, so that nobody can prepare the sprites ahead.

use std::f32::consts::TAU;
use std::rc::Rc;

use deepwick::gfx::{Color, Font, IVec2, Rect, Typeface, Vec2, ivec2};

use super::sprites::{OFF_GRID, squares};
use super::{Workload, row};
use crate::workloads::art::Kind::{self, Cutout, Opaque, Soft};
use crate::workloads::art::{Random, Texture};
use crate::workloads::composer::Amount::{Count, Depth};
use crate::workloads::composer::Composer;
use crate::workloads::scene::Filter::{self, Nearest, Smooth};
use crate::workloads::scene::{Effect, Layer, Line, Placed, Polygon, Text, Turned};
use crate::workloads::video::Video;

pub const WORKLOADS: &[Workload] = &[
    row("turned-32-nearest", |c| turned(c, 32, 2000, Nearest)),
    row("turned-32-smooth", |c| turned(c, 32, 2000, Smooth)),
    row("turned-128-nearest", |c| turned(c, 128, 200, Nearest)),
    row("turned-128-smooth", |c| turned(c, 128, 200, Smooth)),
    row("smooth-scaling", smooth_scaling),
    row("sharp-enlargement", |c| {
        let rect = Rect::sized(c.scene.size).centred(c.scene.size * 19 / 20);
        c.video(Video::SMALL, rect, true);
    }),
    row("additive", |c| blended(c, Effect::Add, Soft, 32, 5000)),
    row("multiply", |c| blended(c, Effect::Multiply, Soft, 64, 1000)),
    row("flash", |c| blended(c, Effect::Flash(160), Cutout, 32, 5000)),
    row("silhouette", |c| blended(c, Effect::Flash(255), Cutout, 32, 5000)),
    row("repeat", |c| {
        let size = c.odd_size(ivec2(47, 33));
        c.add_random_art(Opaque, size);
        c.add(Layer::Repeat { origin: -OFF_GRID });
        c.covers_frame();
    }),
    row("polygons", polygons),
    row("thick-lines", lines),
    row("offset-and-scale", offset_and_scale),
    row("alpha-target", |c| on_transparency(c, 64)),
    row("canvas", canvas),
    row("text", text),
];

fn turned(c: &mut Composer, side: i32, count: usize, filter: Filter) {
    c.texture = Texture::Waves;
    let set = c.squares(Cutout, side);
    let placed = c.scatter(set, Count(count), 0);
    let turn = |one: &Placed| Turned {
        sprite: one.sprite,
        centre: one.rect.centre().as_vec2() + c.random.between(0.0, 1.0),
        angle: c.random.angle(),
    };
    let first: Vec<Turned> = placed.iter().map(turn).collect();
    c.scene.motion = Some(Rc::new(move |frame| {
        let later = |one: &Turned| Turned { angle: one.angle + 0.03 * frame as f32, ..*one };
        Layer::Turned(filter, first.iter().map(later).collect())
    }));
}

/// 1,000 cut-outs of 32 pixels, each swelling and shrinking between 1.1 and 2.9 times that.
fn smooth_scaling(c: &mut Composer) {
    c.texture = Texture::Waves;
    let set = c.squares(Cutout, 32);
    let placed = c.scatter(set, Count(1000), 0);
    let swelling: Vec<_> = placed.into_iter().map(|one| (one, c.random.angle())).collect();
    c.scene.motion = Some(Rc::new(move |frame| {
        let scaled = |&(one, phase): &(Placed, f32)| {
            let scale = 2.0 + 0.9 * (phase + 0.1 * frame as f32).sin();
            Placed { rect: one.rect.centred((one.rect.size().as_vec2() * scale).as_ivec2()), ..one }
        };
        Layer::Stretched(Smooth, swelling.iter().map(scaled).collect())
    }));
}

fn blended(c: &mut Composer, effect: Effect, kind: Kind, side: i32, count: usize) {
    let set = c.squares(kind, side);
    let colored = if matches!(effect, Effect::Flash(_)) { 100 } else { 0 };
    let placed = c.scatter(set, Count(count), colored);
    c.add(Layer::Blended(effect, placed));
}

/// 2,000 polygons of 3 to 8 corners, 24 to 96 pixels across. Some have a notch.
fn polygons(c: &mut Composer) {
    let polygon = |_| {
        let (centre, corners) = (c.place().as_vec2(), 3 + c.random.below(6));
        let (radius, start) = (c.random.between(12.0, 48.0), c.random.angle());
        let corner = |index: i32| {
            let angle = start + (index as f32 + c.random.between(0.0, 0.5)) * TAU / corners as f32;
            let reach = if index == 0 && corners > 4 { c.random.between(0.1, 1.0) } else { 1.0 };
            centre + Vec2::from_angle(angle) * radius * reach
        };
        Polygon { points: (0..corners).map(corner).collect(), color: c.random.color() }
    };
    let polygons = (0..2000).map(polygon).collect();
    c.add(Layer::Polygons(polygons));
}

/// 2,000 lines in any direction, 20 to 200 pixels long and 2 to 8 thick.
fn lines(c: &mut Composer) {
    let line = |_| {
        let from = c.place();
        let along = Vec2::from_angle(c.random.angle()) * c.random.between(20.0, 200.0);
        let (thickness, color) = (2 + c.random.below(7), c.random.color());
        Line { from, to: from + along.as_ivec2(), thickness, color }
    };
    let lines = (0..2000).map(line).collect();
    c.add(Layer::Lines(lines));
}

/// 10,000 cut-outs of 16 pixels, seen through a camera.
fn offset_and_scale(c: &mut Composer) {
    // No edge lands half way between two pixels at this scale.
    let (offset, scale) = (ivec2(-301, -203), 5.0 / 3.0);
    c.texture = Texture::Waves;
    let set = c.squares(Cutout, 16);
    let mut placed = c.scatter(set, Count(10_000), 0);
    for Placed { rect, .. } in &mut placed {
        *rect = Rect::at(((rect.min() - offset).as_vec2() / scale).as_ivec2(), rect.size());
    }
    c.add(Layer::Camera { offset, scale, placed });
}

fn on_transparency(c: &mut Composer, side: i32) {
    c.add(Layer::Clear);
    squares(c, Soft, side, Depth(1.0));
    c.covers_frame();
}

/// A transparent canvas of 512x512 that is painted anew, and then drawn four times.
fn canvas(c: &mut Composer) {
    let size = IVec2::splat(512);
    let scene = Composer::compose(size, c.random.below(1 << 30) as u64, |c| on_transparency(c, 32));
    let places = (0..4).map(|_| c.random.point(c.scene.size - size)).collect();
    c.add(Layer::Canvas { scene: Rc::new(scene), places });
}

/// A frame full of kerned 16-pixel text, with a colour for each line.
fn text(c: &mut Composer) {
    let face = Typeface::from_bytes(dejavu::sans::regular()).expect("a valid font");
    let (font, size) = (Font::new(&face, 16.0), c.scene.size);
    let line = |y| {
        let (mut text, mut width) = (String::new(), 0);
        while width < size.x {
            let word = word(&mut c.random);
            width += font.width(&word);
            text += &word;
        }
        Text { at: ivec2(4, y), text, color: c.random.color().mix(Color::WHITE, 100) }
    };
    let lines = (0..size.y).step_by(font.cell_size().y as usize).map(line).collect();
    c.scene.font = Some(Rc::new(font));
    c.add(Layer::Text(lines));
}

/// Random letters and a space.
fn word(random: &mut Random) -> String {
    let (length, capital) = (2 + random.below(7), random.below(5) == 0);
    let letter = |index| {
        let first = if capital && index == 0 { b'A' } else { b'a' };
        char::from(first + random.below(26) as u8)
    };
    (0..length).map(letter).chain([' ']).collect()
}
