//! Scenes drawn by pixman.

mod picture;

use std::ffi::CStr;

use deepwick::gfx::{Color, IVec2, Rect, Vec2};

use super::ahead::{self, Stencil};
use super::{Peer, SCRATCH};
use crate::bitmap::{Bitmap, argb, premultiplied};
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::TILE;
use crate::workloads::art::{Art, Kind};
use crate::workloads::scene::{Cell, Circle, Layer, Placed, Scene, View};
use picture::*;

pub struct Pixman;

/// pixman has no tint. These are the two ways to make one from its operators.
#[derive(Clone, Copy, PartialEq)]
enum Tinting {
    /// Darken by the sprite's alpha, then add the tint through the sprite. Both have SIMD paths.
    Add,
    /// Multiply the sprite by the tint as a mask, through a scratch picture if it is not opaque.
    Mask,
}

impl Peer for Pixman {
    fn version(&self) -> String {
        unsafe { CStr::from_ptr(pixman::ffi::pixman_version_string()) }.to_string_lossy().into()
    }

    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        let settings: &[_] = if ahead::has_tints(scene) {
            &[("tint by adding", Tinting::Add), ("tint by a mask", Tinting::Mask)]
        } else {
            &[("plain", Tinting::Add)]
        };
        let contender = |&(setting, tinting): &(&str, _)| {
            Contender::new(Role::Peer("pixman"), setting, Drawer::new(scene, frame, tinting))
        };
        settings.iter().map(contender).collect()
    }
}

struct Loaded {
    /// The same pixels as `color`, as a mask for each channel.
    channels: Picture,
    color: Picture,
    alpha: Picture,
    /// `COPY` if it is opaque.
    operator: Operator,
}

impl Loaded {
    fn new(art: &Art) -> Self {
        let (format, operator) =
            if art.kind == Kind::Opaque { (OPAQUE, COPY) } else { (TRANSLUCENT, OVER) };
        let bitmap = Bitmap::of(art, premultiplied);
        Self {
            channels: Picture::wrap(&bitmap, art.size, TRANSLUCENT).per_channel(),
            color: Picture::own(bitmap, art.size, format),
            alpha: mask(art),
            operator,
        }
    }
}

fn mask(art: &Art) -> Picture {
    Picture::own(Bitmap::mask(art), art.size, MASK)
}

struct Drawer {
    target: Picture,
    tinting: Tinting,
    art: Vec<Loaded>,
    stencils: Vec<(Picture, Rect)>,
    light: Option<Picture>,
    solid: Picture,
    solid_channels: Picture,
    scratch: Picture,
}

impl Drawer {
    fn new(scene: &Scene, frame: &Bitmap, tinting: Tinting) -> Self {
        let light = |art: Art| {
            let light = Picture::own(Bitmap::of(&art, argb), art.size, TRANSLUCENT).bilinear();
            light.set_scale(Vec2::splat(1.0 / TILE as f32), Vec2::splat(0.5));
            if tinting == Tinting::Add { light.per_channel() } else { light }
        };
        let stencil = |Stencil { art, ink }: &Stencil| (mask(art), *ink);
        Self {
            target: Picture::wrap(frame, frame.size, OPAQUE),
            tinting,
            art: scene.art.iter().map(Loaded::new).collect(),
            stencils: ahead::stencils(scene).iter().map(stencil).collect(),
            light: ahead::light(scene).map(light),
            solid: Picture::solid(),
            solid_channels: Picture::solid().per_channel(),
            scratch: Picture::own(Bitmap::new(SCRATCH), SCRATCH, TRANSLUCENT),
        }
    }

    fn layer(&self, scene: &Scene, layer: &Layer) {
        match layer {
            Layer::Sprites(placed) => placed.iter().for_each(|one| self.sprite(scene, one)),
            Layer::Stretched(placed) => placed.iter().for_each(|one| self.stretch(scene, one)),
            Layer::Part(area) => self.target.copy(&self.art[0].color, *area, IVec2::ZERO),
            Layer::Cells(cells) => {
                let size = scene.font().cell_size();
                for &Cell { at, character, color, background } in cells {
                    self.target.fill(Rect::at(at, size), argb(background));
                    self.stencil(character as usize, at, color);
                }
            }
            Layer::Circles(circles) => {
                circles.iter().for_each(|&Circle { centre, color }| self.stencil(0, centre, color));
            }
            Layer::Light(_) => {
                let light = self.light.as_ref().expect("the light is loaded");
                let (op, source, mask) = match self.tinting {
                    Tinting::Add => (IN_REVERSE, self.solid.colored(Color::WHITE), Some(light)),
                    Tinting::Mask => (MULTIPLY, light, None),
                };
                self.target.composite(op, source, mask, IVec2::ZERO, Rect::sized(scene.size));
            }
        }
    }

    #[inline]
    fn sprite(&self, scene: &Scene, &Placed { sprite, rect, tint }: &Placed) {
        let View { art, area } = scene.sprites[sprite as usize];
        let art = &self.art[art];
        let put = |op, source, mask| self.target.composite(op, source, mask, area.min(), rect);
        match (self.tinting, art.operator == COPY) {
            (_, true) if tint == Color::WHITE => self.target.copy(&art.color, area, rect.min()),
            (_, false) if tint == Color::WHITE => put(OVER, &art.color, None),
            (Tinting::Add, opaque) => {
                if opaque {
                    self.target.fill(rect, argb(Color::BLACK));
                } else {
                    put(OVER, self.solid.colored(Color::BLACK), Some(&art.alpha));
                }
                put(ADD, self.solid.colored(tint), Some(&art.channels));
            }
            (Tinting::Mask, true) => put(COPY, &art.color, Some(self.solid_channels.colored(tint))),
            (Tinting::Mask, false) => {
                let tint = Some(self.solid_channels.colored(tint));
                self.scratch.composite(
                    COPY,
                    &art.color,
                    tint,
                    area.min(),
                    Rect::sized(rect.size()),
                );
                self.target.composite(OVER, &self.scratch, None, IVec2::ZERO, rect);
            }
        }
    }

    #[inline]
    fn stretch(&self, scene: &Scene, &Placed { sprite, rect, .. }: &Placed) {
        let art = &self.art[scene.sprites[sprite as usize].art];
        art.color.set_scale(art.color.size.as_vec2() / rect.size().as_vec2(), Vec2::ZERO);
        self.target.composite(art.operator, &art.color, None, IVec2::ZERO, rect);
    }

    #[inline]
    fn stencil(&self, index: usize, at: IVec2, color: Color) {
        let (mask, ink) = &self.stencils[index];
        let color = self.solid.colored(color);
        self.target.composite(OVER, color, Some(mask), IVec2::ZERO, ink.offset(at));
    }
}

impl Draw for Drawer {
    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        scene.layers.iter().for_each(|layer| self.layer(scene, layer));
        Ok(())
    }
}
