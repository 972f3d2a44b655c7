//! Draws each kind of layer with pixman's operators.

use deepwick::gfx::{Color, IVec2, Rect, Vec2};

use super::picture::*;
use super::text::Lines;
use super::{Setting, Tinting};
use crate::bitmap::{Bitmap, argb, premultiplied};
use crate::contender::{Draw, Unable};
use crate::peers::SCRATCH;
use crate::peers::ahead::{self, Stencil};
use crate::workloads::TILE;
use crate::workloads::art::{Art, Kind};
use crate::workloads::scene::{Cell, Circle, Effect, Filter, Layer, Placed, Scene, Turned, View};

struct Loaded {
    /// The same pixels as `color`, as a mask for each channel.
    channels: Picture,
    color: Picture,
    alpha: Picture,
    /// `COPY` if it is opaque.
    operator: Operator,
}

impl Loaded {
    fn new(scene: &Scene, art: &Art, opaque: Format) -> Self {
        let (format, operator) =
            if art.kind == Kind::Opaque { (opaque, COPY) } else { (TRANSLUCENT, OVER) };
        // Black drawn through the inverse of a picture multiplies by it, and has a SIMD path.
        let invert = if scene.effect() == Some(Effect::Multiply) { 0x00ff_ffff } else { 0 };
        let bitmap = Bitmap::of(art, |color| premultiplied(color) ^ invert);
        let channels = Picture::wrap(&bitmap, art.size, TRANSLUCENT).per_channel();
        let color = Picture::own(bitmap, art.size, format);
        let color = match scene.layers[0] {
            Layer::Stretched(Filter::Smooth, _) => color.bilinear().padded(),
            Layer::Turned(Filter::Smooth, _) => color.bilinear(),
            Layer::Repeat { .. } => color.repeating(),
            _ => color,
        };
        Self { channels, color, alpha: mask(art), operator }
    }
}

fn mask(art: &Art) -> Picture {
    Picture::own(Bitmap::mask(art), art.size, MASK)
}

pub struct Drawer {
    target: Picture,
    setting: Setting,
    art: Vec<Loaded>,
    stencils: Vec<(Picture, Rect)>,
    light: Option<Picture>,
    lines: Lines,
    canvas: Option<Box<Drawer>>,
    /// The scene's video or canvas.
    live: Picture,
    live_pixels: Bitmap,
    solid: Picture,
    solid_channels: Picture,
    scratch: Picture,
}

impl Drawer {
    pub fn new(scene: &Scene, frame: &Bitmap, setting: Setting) -> Self {
        let light = |art: Art| {
            let light = Picture::own(Bitmap::of(&art, argb), art.size, TRANSLUCENT).bilinear();
            light.set_scale(Vec2::splat(1.0 / TILE as f32), Vec2::splat(0.5));
            if setting.tinting == Tinting::Add { light.per_channel() } else { light }
        };
        let stencil = |Stencil { art, ink }: &Stencil| (mask(art), *ink);
        let stencils: Vec<_> = ahead::stencils(scene).iter().map(stencil).collect();
        let format = |has_alpha| if has_alpha { TRANSLUCENT } else { setting.opaque };
        let live_pixels = Bitmap::new(scene.live_size());
        let live = Picture::wrap(&live_pixels, live_pixels.size, format(scene.canvas().is_some()));
        let sharp = scene.video().is_some_and(|video| video.sharp);
        Self {
            target: Picture::wrap(frame, frame.size, format(scene.has_alpha())),
            setting,
            art: ahead::art(scene)
                .iter()
                .map(|art| Loaded::new(scene, art, setting.opaque))
                .collect(),
            lines: Lines::new(scene, &stencils),
            stencils,
            canvas: scene.canvas().map(|canvas| Box::new(Self::new(canvas, &live_pixels, setting))),
            live: if sharp { live.bilinear().padded() } else { live },
            live_pixels,
            light: ahead::light(scene).map(light),
            solid: Picture::solid(),
            solid_channels: Picture::solid().per_channel(),
            scratch: Picture::own(Bitmap::new(SCRATCH), SCRATCH, TRANSLUCENT),
        }
    }

    fn layer(&mut self, scene: &Scene, layer: &Layer) -> Result<(), Unable> {
        let (target, bounds) = (&self.target, Rect::sized(scene.size));
        match layer {
            Layer::Sprites(placed) => placed.iter().for_each(|one| self.sprite(scene, one)),
            Layer::Blended(effect, placed) => {
                placed.iter().for_each(|one| self.blend(*effect, one))
            }
            Layer::Stretched(_, placed) => {
                for &Placed { sprite, rect, .. } in placed {
                    let art = &self.art[sprite as usize];
                    target.stretch(art.operator, &art.color, rect);
                }
            }
            Layer::Turned(_, turned) => {
                for &Turned { sprite, centre, angle } in turned {
                    target.turn(&self.art[sprite as usize].color, centre, angle);
                }
            }
            Layer::Repeat { origin } => {
                target.composite(self.art[0].operator, &self.art[0].color, None, -*origin, bounds);
            }
            Layer::Video(video) if video.size == video.rect.size() => {
                target.copy(&self.live, Rect::sized(video.size), video.rect.min());
            }
            Layer::Video(video) => target.stretch(COPY, &self.live, video.rect),
            Layer::Canvas { scene, places } => {
                self.canvas.as_mut().expect("a canvas").draw(scene, &mut self.live_pixels)?;
                for &at in places {
                    target.composite(OVER, &self.live, None, IVec2::ZERO, Rect::at(at, scene.size));
                }
            }
            Layer::Clear => target.fill(bounds, 0),
            Layer::Polygons(polygons) => {
                for polygon in polygons {
                    target.polygon(
                        polygon,
                        self.solid.colored(polygon.color),
                        self.setting.polygon_mask,
                    );
                }
            }
            Layer::Text(lines) => {
                for (index, line) in lines.iter().enumerate() {
                    self.lines.draw(index, self.solid.colored(line.color), target);
                }
            }
            Layer::Camera { .. } | Layer::Lines(_) => return Err(Unable),
            Layer::Part(area) => target.copy(&self.art[0].color, *area, IVec2::ZERO),
            Layer::Cells(cells) => {
                let size = scene.font().cell_size();
                for &Cell { at, character, color, background } in cells {
                    target.fill(Rect::at(at, size), argb(background));
                    self.stencil(character as usize, at, color);
                }
            }
            Layer::Circles(circles) => {
                circles.iter().for_each(|&Circle { centre, color }| self.stencil(0, centre, color));
            }
            Layer::Light(_) => {
                let light = self.light.as_ref().expect("the light is loaded");
                let (op, source, mask) = match self.setting.tinting {
                    Tinting::Add => (IN_REVERSE, self.solid.colored(Color::WHITE), Some(light)),
                    Tinting::Mask => (MULTIPLY, light, None),
                };
                target.composite(op, source, mask, IVec2::ZERO, bounds);
            }
        }
        Ok(())
    }

    #[inline]
    fn sprite(&self, scene: &Scene, &Placed { sprite, rect, tint }: &Placed) {
        let View { art, area } = scene.sprites[sprite as usize];
        let art = &self.art[art];
        let put = |op, source, mask| self.target.composite(op, source, mask, area.min(), rect);
        match (self.setting.tinting, art.operator == COPY) {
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
    fn blend(&self, effect: Effect, &Placed { sprite, rect, tint }: &Placed) {
        let art = &self.art[sprite as usize];
        let put = |op, source, mask| self.target.composite(op, source, mask, IVec2::ZERO, rect);
        match effect {
            Effect::Add => put(ADD, &art.color, None),
            Effect::Multiply => put(OVER, self.solid.colored(Color::BLACK), Some(&art.channels)),
            Effect::Flash(amount) => {
                if amount < 255 {
                    put(OVER, &art.color, None);
                }
                self.stencil(sprite as usize, rect.min(), tint.with_alpha(amount));
            }
        }
    }

    #[inline]
    fn stencil(&self, index: usize, at: IVec2, color: Color) {
        let (mask, ink) = &self.stencils[index];
        let color = self.solid.colored(color);
        self.target.composite(OVER, color, Some(mask), IVec2::ZERO, ink.offset(at));
    }
}

impl Draw for Drawer {
    fn paint_video(&mut self, scene: &Scene) {
        self.live_pixels.paint_video(scene);
    }

    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        scene.layers.iter().try_for_each(|layer| self.layer(scene, layer))
    }
}
