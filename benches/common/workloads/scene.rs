//! A workload's frame as plain data.

use std::rc::Rc;

use deepwick::gfx::{Color, Contents, Font, IVec2, LightMap, Rect};

use super::art::Art;

/// One frame, and how it changes.
#[derive(Clone)]
pub struct Scene {
    pub size: IVec2,
    pub art: Vec<Art>,
    pub sprites: Vec<View>,
    pub font: Option<Rc<Font>>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Gives the only layer for each frame number, if the scene moves.
    pub motion: Option<Rc<dyn Fn(u32) -> Layer>>,
    /// `Backdrop` where the layers do not cover the frame, so that nobody pays for clearing it.
    pub contents: Contents,
}

impl Scene {
    /// Moves to a frame. This stands for a game's logic, so it is never on the clock.
    pub fn go_to(&mut self, frame: u32) {
        if let Some(motion) = &self.motion {
            self.layers = vec![motion(frame)];
        }
    }

    pub fn font(&self) -> &Font {
        self.font.as_ref().expect("a scene with text has a font")
    }
}

/// A sprite: the whole or a part of one of the scene's pictures.
#[derive(Clone, Copy)]
pub struct View {
    pub art: usize,
    pub area: Rect,
}

/// Things that are drawn in the same way, so that a renderer need set its state only once.
#[derive(Clone)]
pub enum Layer {
    /// Sprites at their own size.
    Sprites(Vec<Placed>),
    /// Untinted sprites stretched to the nearest texel.
    Stretched(Vec<Placed>),
    /// The `area` of the first sprite, in the corner of the frame.
    Part(Rect),
    Cells(Vec<Cell>),
    Circles(Vec<Circle>),
    /// Multiplies the picture so far.
    Light(Rc<LightMap>),
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub sprite: u32,
    pub rect: Rect,
    pub tint: Color,
}

impl Placed {
    /// The same, with each edge scaled and rounded.
    pub fn scaled(self, scale: f32) -> Self {
        let scaled = |point: IVec2| (point.as_vec2() * scale).round().as_ivec2();
        Self { rect: Rect::between(scaled(self.rect.min()), scaled(self.rect.max())), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub at: IVec2,
    pub character: char,
    pub color: Color,
    pub background: Color,
}

#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: IVec2,
    pub color: Color,
}

impl Circle {
    pub const RADIUS: i32 = 8;
}
