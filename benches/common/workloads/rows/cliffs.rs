//! Workloads that can cost a renderer far more than a plain one that looks much the same.

use std::rc::Rc;

use deepwick::gfx::{Color, IVec2, Rect};

use super::{Recipe, Workload, row, sprites};
use crate::workloads::TILE;
use crate::workloads::art::Kind::{Cutout, Opaque};
use crate::workloads::art::{Art, Texture};
use crate::workloads::composer::Amount::Count;
use crate::workloads::composer::Composer;
use crate::workloads::scene::{Circle, Filter, Layer, Placed};
use crate::workloads::video::Video;

pub struct Cliff {
    pub workload: Workload,
    /// What it is measured against. It is always still.
    pub plain: Workload,
}

pub const CLIFFS: &[Cliff] = &[
    cliff("cliff-new-image", full_video, |c| still(c, full_video)),
    cliff("cliff-new-small-image", small_video, |c| still(c, small_video)),
    cliff("cliff-pan", pan, |c| background(c, 100)),
    cliff("cliff-squash", squash, |c| sprites::squares(c, Cutout, TILE, Count(2000))),
    cliff("cliff-background", |c| background(c, 104), |c| background(c, 100)),
    cliff("cliff-zoom", zoom, |c| still(c, zoom)),
    cliff("cliff-circles", circles, discs),
];

const fn cliff(name: &'static str, recipe: Recipe, plain: Recipe) -> Cliff {
    Cliff { workload: row(name, recipe), plain: row(name, plain) }
}

/// The first frame of a moving scene, for ever.
fn still(c: &mut Composer, recipe: Recipe) {
    recipe(c);
    c.scene.go_to(0);
    c.scene.motion = None;
}

fn full_video(c: &mut Composer) {
    c.video(c.scene.size, Rect::sized(c.scene.size), false);
    c.covers_frame();
}

fn small_video(c: &mut Composer) {
    c.video(Video::SMALL, Rect::sized(c.scene.size), false);
    c.covers_frame();
}

/// One still picture, whose sides are `percent` of the frame's.
fn background(c: &mut Composer, percent: i32) {
    let size = c.scene.size * percent / 100;
    c.add_random_art(Opaque, size);
    let rect = Rect::sized(c.scene.size).centred(size);
    c.add(Layer::Sprites(vec![Placed { sprite: 0, rect, tint: Color::WHITE }]));
    c.covers_frame();
}

/// A view that drifts over a picture with twice the frame's sides.
fn pan(c: &mut Composer) {
    let size = c.scene.size;
    c.add_random_art(Opaque, size * 2);
    c.scene.motion = Some(Rc::new(move |frame| {
        let corner = (IVec2::new(7, 3) * frame as i32 + 100) % (size - 1);
        Layer::Part(Rect::at(corner, size))
    }));
    c.covers_frame();
}

/// Each sprite's sides swing by up to 30%, each in its own time.
fn squash(c: &mut Composer) {
    c.texture = Texture::Waves;
    let set = c.squares(Cutout, TILE);
    let placed = c.scatter(set, Count(2000), 0);
    let swinging: Vec<_> =
        placed.into_iter().map(|one| (one, c.random.point(IVec2::splat(628)))).collect();
    c.scene.motion = Some(Rc::new(move |frame| {
        let squashed = |&(one, phase): &(Placed, IVec2)| {
            let swing = 0.3 * (phase.as_vec2() / 100.0 + 0.2 * frame as f32).map(f32::sin);
            let size = (one.rect.size().as_vec2() * (1.0 + swing)).round().as_ivec2();
            Placed { rect: one.rect.centred(size), ..one }
        };
        Layer::Stretched(Filter::Nearest, swinging.iter().map(squashed).collect())
    }));
}

/// A tile map whose scale swings about that of its first frame.
fn zoom(c: &mut Composer) {
    c.texture = Texture::Waves;
    let set = c.squares(Opaque, TILE);
    let (map, bounds) = (c.grid(set, TILE, IVec2::ZERO, 0), Rect::sized(c.scene.size));
    c.scene.motion = Some(Rc::new(move |frame| {
        let scale = 1.52 + 0.45 * (0.07 * frame as f32).sin();
        let zoomed = map.iter().map(|tile| tile.scaled(scale));
        Layer::Stretched(
            Filter::Nearest,
            zoomed.filter(|tile| !tile.rect.intersect(bounds).is_empty()).collect(),
        )
    }));
    c.covers_frame();
}

fn random_circles(c: &mut Composer) -> Vec<Circle> {
    (0..5000).map(|_| Circle { centre: c.place(), color: c.random.color() }).collect()
}

fn circles(c: &mut Composer) {
    let circles = random_circles(c);
    c.add(Layer::Circles(circles));
}

/// The same picture as [`circles`], from one tinted sprite.
fn discs(c: &mut Composer) {
    let size = IVec2::splat(2 * Circle::RADIUS + 1);
    c.add_art(Art::from_fn(size, |at| {
        let inside = (at - Circle::RADIUS).as_vec2().length() <= size.x as f32 / 2.0;
        if inside { Color::WHITE } else { Color::CLEAR }
    }));
    let disc = |Circle { centre, color }| Placed {
        sprite: 0,
        rect: Rect::at(centre - Circle::RADIUS, size),
        tint: color,
    };
    let discs = random_circles(c).into_iter().map(disc).collect();
    c.add(Layer::Sprites(discs));
}
