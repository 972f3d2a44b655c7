//! A workload's frame as plain data.

use std::rc::Rc;

use deepwick::gfx::{Color, Contents, Font, IVec2, LightMap, Rect, Vec2};

use super::art::Art;
use super::video::Video;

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
    /// How many tiles or cells lie across and down, if we draw them by one call.
    pub grid: Option<IVec2>,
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

    /// Whether the frame has an alpha channel.
    pub fn has_alpha(&self) -> bool {
        matches!(self.layers[0], Layer::Clear)
    }

    pub fn effect(&self) -> Option<Effect> {
        if let Layer::Blended(effect, _) = self.layers[0] { Some(effect) } else { None }
    }

    pub fn video(&self) -> Option<&Video> {
        if let Layer::Video(video) = &self.layers[0] { Some(video) } else { None }
    }

    pub fn canvas(&self) -> Option<&Scene> {
        if let Layer::Canvas { scene, .. } = &self.layers[0] { Some(scene) } else { None }
    }

    /// The size of the picture that is new in each frame: the video or the canvas.
    pub fn live_size(&self) -> IVec2 {
        let video = self.video().map(|video| video.size);
        video.or(self.canvas().map(|canvas| canvas.size)).unwrap_or(IVec2::ONE)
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
    /// Sprites at their own size, drawn in another way. It is a scene's only layer.
    Blended(Effect, Vec<Placed>),
    /// Untinted sprites, each the whole of its picture.
    Stretched(Filter, Vec<Placed>),
    Turned(Filter, Vec<Turned>),
    /// Untinted sprites whose rectangles are scaled and then moved.
    Camera {
        offset: IVec2,
        scale: f32,
        placed: Vec<Placed>,
    },
    /// Copies of the first sprite that fill the frame.
    Repeat {
        origin: IVec2,
    },
    /// It is a scene's only layer.
    Video(Video),
    /// Another scene, drawn on a canvas that is then drawn at each place. It is the only layer.
    Canvas {
        scene: Rc<Scene>,
        places: Vec<IVec2>,
    },
    /// Makes the frame transparent. It comes first.
    Clear,
    /// The `area` of the first sprite, in the corner of the frame.
    Part(Rect),
    Cells(Vec<Cell>),
    Circles(Vec<Circle>),
    Polygons(Vec<Polygon>),
    Lines(Vec<Line>),
    Text(Vec<Text>),
    /// Multiplies the picture so far.
    Light(Rc<LightMap>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Add,
    Multiply,
    /// Moves each sprite's colours this far towards its `tint`. At 255 it is a silhouette.
    Flash(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    Smooth,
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

/// The whole of a picture, turned clockwise about its middle.
#[derive(Clone, Copy)]
pub struct Turned {
    pub sprite: u32,
    pub centre: Vec2,
    pub angle: f32,
}

#[derive(Clone)]
pub struct Polygon {
    /// All of it can be seen from the first.
    pub points: Vec<Vec2>,
    pub color: Color,
}

impl Polygon {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.points[1..].windows(2).map(|pair| [self.points[0], pair[0], pair[1]])
    }
}

#[derive(Clone, Copy)]
pub struct Line {
    pub from: IVec2,
    pub to: IVec2,
    pub thickness: i32,
    pub color: Color,
}

#[derive(Clone)]
pub struct Text {
    pub at: IVec2,
    pub text: String,
    pub color: Color,
}
