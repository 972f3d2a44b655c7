//! Scenes drawn by Blend2D, always on one thread.

mod api;

use deepwick::gfx::{Color, IVec2, Rect, Vec2};

use super::ahead::{self, Stencil};
use super::{CRect, Peer, SCRATCH, c_rect};
use crate::bitmap::{Bitmap, argb, premultiplied};
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::TILE;
use crate::workloads::art::{Art, Kind};
use crate::workloads::scene::{Cell, Circle, Effect, Filter, Layer, Placed, Scene, Turned, View};
pub use api::Api;
use api::{Context, Format, Image, Operator};

impl Peer for Api {
    fn version(&self) -> String {
        const BUILD: u32 = 0;
        let mut info = [0; 32];
        unsafe { (self.bl_runtime_query_info)(BUILD, &mut info) };
        format!("{}.{}.{}", info[0], info[1], info[2])
    }

    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        let mut all = Vec::new();
        for (format_name, format) in [("PRGB", Format::Premultiplied), ("XRGB", Format::Opaque)] {
            for (mode, queued) in [("direct", false), ("queued", true)] {
                let drawer = Drawer::new(self, scene, frame, format, queued);
                all.push(Contender::new(
                    Role::Peer("Blend2D"),
                    format!("{format_name}, {mode}"),
                    drawer,
                ));
            }
        }
        all
    }
}

struct Sprite {
    image: usize,
    /// `None` for the whole image.
    area: Option<CRect>,
    /// `Copy` if it is opaque.
    operator: Operator,
}

struct Drawer {
    context: Context,
    queued: bool,
    images: Vec<Image>,
    sprites: Vec<Sprite>,
    stencils: Vec<(Image, IVec2)>,
    light: Option<Image>,
    letters: Vec<Vec<(usize, IVec2)>>,
    points: Vec<[f64; 2]>,
    canvas: Option<Box<Drawer>>,
    /// The scene's video or canvas.
    live: Image,
    live_pixels: Bitmap,
    scratch_context: Context,
    scratch: Image,
}

impl Drawer {
    /// `opaque` is the format of the frame and of opaque art.
    fn new(api: &'static Api, scene: &Scene, frame: &Bitmap, opaque: Format, queued: bool) -> Self {
        let load = |art: &Art| match art.kind {
            Kind::Opaque => Image::own(api, Bitmap::of(art, argb), art.size, opaque),
            _ => Image::own(api, Bitmap::of(art, premultiplied), art.size, Format::Premultiplied),
        };
        let sprite = |&View { art: image, area }: &View| {
            let art = &scene.art[image];
            let operator = if art.kind == Kind::Opaque { Operator::Copy } else { Operator::Over };
            Sprite { image, area: (area.size() != art.size).then(|| c_rect(area)), operator }
        };
        let stencil = |Stencil { art, ink }: &Stencil| {
            (Image::own(api, Bitmap::mask(art), art.size, Format::Mask), ink.min())
        };
        let scratch = Bitmap::new(SCRATCH);
        let scratch_target = Image::wrap(api, &scratch, SCRATCH, Format::Premultiplied);
        let format = |has_alpha| if has_alpha { Format::Premultiplied } else { opaque };
        let live = Bitmap::new(scene.live_size());
        Self {
            context: Context::new(
                Image::wrap(api, frame, frame.size, format(scene.has_alpha())),
                queued,
            ),
            queued,
            images: ahead::art(scene).iter().map(load).collect(),
            sprites: scene.sprites.iter().map(sprite).collect(),
            stencils: ahead::stencils(scene).iter().map(stencil).collect(),
            light: ahead::light(scene).as_ref().map(load),
            letters: ahead::letters(scene),
            points: Vec::new(),
            canvas: scene
                .canvas()
                .map(|canvas| Box::new(Self::new(api, canvas, &live, opaque, queued))),
            live: Image::wrap(api, &live, live.size, format(scene.canvas().is_some())),
            live_pixels: live,
            scratch_context: Context::new(scratch_target, false),
            scratch: Image::own(api, scratch, SCRATCH, Format::Premultiplied),
        }
    }

    fn layer(&mut self, scene: &Scene, layer: &Layer) -> Result<(), Unable> {
        match layer {
            Layer::Sprites(placed) => placed.iter().try_for_each(|one| self.sprite(one))?,
            Layer::Blended(effect, placed) => self.blend(*effect, placed),
            Layer::Stretched(filter, placed) => self.stretch(placed, *filter),
            Layer::Turned(filter, turned) => self.turn(turned, *filter),
            Layer::Repeat { origin } => {
                self.context.set_operator(self.sprites[0].operator);
                self.context.repeat(&self.images[0], *origin);
            }
            Layer::Video(video) => {
                self.context.set_operator(Operator::Copy);
                self.context.set_bilinear(video.sharp);
                self.context.stretch(&self.live, video.rect);
            }
            Layer::Canvas { scene, places } => {
                self.canvas.as_mut().expect("a canvas").draw(scene, &mut self.live_pixels)?;
                places.iter().for_each(|&at| self.context.blit(&self.live, None, at));
            }
            Layer::Clear => self.context.clear(),
            Layer::Polygons(polygons) => {
                for polygon in polygons {
                    self.points.clear();
                    self.points
                        .extend(polygon.points.iter().map(|point| point.to_array().map(f64::from)));
                    self.context.polygon(&self.points, polygon.color);
                }
            }
            Layer::Text(lines) => {
                for (line, letters) in lines.iter().zip(&self.letters) {
                    for &(code, at) in letters {
                        let (mask, offset) = &self.stencils[code];
                        self.context.fill_mask(mask, at + offset, line.color);
                    }
                }
            }
            Layer::Camera { .. } | Layer::Lines(_) => return Err(Unable),
            Layer::Part(area) => {
                self.context.set_operator(self.sprites[0].operator);
                self.context.blit(&self.images[0], Some(&c_rect(*area)), IVec2::ZERO);
            }
            Layer::Cells(cells) => {
                let size = scene.font().cell_size();
                self.context.set_operator(Operator::Over);
                for &Cell { at, character, color, background } in cells {
                    self.context.fill(Rect::at(at, size), background);
                    self.stencil(character as usize, at, color);
                }
            }
            Layer::Circles(circles) => {
                circles.iter().for_each(|&Circle { centre, color }| self.stencil(0, centre, color));
            }
            Layer::Light(_) => {
                let light = self.light.as_ref().expect("the light is loaded");
                self.context.set_operator(Operator::Modulate);
                self.context.set_bilinear(true);
                self.context.stretch(light, Rect::at(IVec2::splat(-TILE / 2), light.size * TILE));
            }
        }
        Ok(())
    }

    /// Blend2D has no tint. The fastest way to one is a copy and then a modulating fill.
    #[inline]
    fn sprite(&mut self, &Placed { sprite, rect, tint }: &Placed) -> Result<(), Unable> {
        let Sprite { image, area, operator } = &self.sprites[sprite as usize];
        let tinted_copy = |context: &mut Context, rect: Rect| {
            context.set_operator(Operator::Copy);
            context.blit(&self.images[*image], area.as_ref(), rect.min());
            context.set_operator(Operator::Modulate);
            context.fill(rect, tint);
        };
        if tint == Color::WHITE {
            self.context.set_operator(*operator);
            self.context.blit(&self.images[*image], area.as_ref(), rect.min());
        } else if *operator == Operator::Copy {
            tinted_copy(&mut self.context, rect);
        } else if self.queued {
            // The scratch picture would be overwritten before the queue reads it.
            return Err(Unable);
        } else {
            let area = Rect::sized(rect.size());
            tinted_copy(&mut self.scratch_context, area);
            self.context.set_operator(Operator::Over);
            self.context.blit(&self.scratch, Some(&c_rect(area)), rect.min());
        }
        Ok(())
    }

    fn blend(&mut self, effect: Effect, placed: &[Placed]) {
        self.context.set_operator(match effect {
            Effect::Add => Operator::Add,
            Effect::Multiply => Operator::Modulate,
            Effect::Flash(_) => Operator::Over,
        });
        for &Placed { sprite, rect, tint } in placed {
            if effect != Effect::Flash(255) {
                self.context.blit(&self.images[sprite as usize], None, rect.min());
            }
            if let Effect::Flash(amount) = effect {
                self.stencil(sprite as usize, rect.min(), tint.with_alpha(amount));
            }
        }
    }

    fn turn(&mut self, turned: &[Turned], filter: Filter) {
        self.context.set_bilinear(filter == Filter::Smooth);
        for &Turned { sprite, centre, angle } in turned {
            let image = &self.images[sprite as usize];
            self.context.set_pose(centre, angle);
            self.context.blit(image, None, -image.size / 2);
        }
        self.context.set_pose(Vec2::ZERO, 0.0);
    }

    fn stretch(&mut self, placed: &[Placed], filter: Filter) {
        self.context.set_bilinear(filter == Filter::Smooth);
        for &Placed { sprite, rect, .. } in placed {
            let sprite = &self.sprites[sprite as usize];
            self.context.set_operator(sprite.operator);
            self.context.stretch(&self.images[sprite.image], rect);
        }
    }

    #[inline]
    fn stencil(&mut self, index: usize, at: IVec2, color: Color) {
        let (mask, offset) = &self.stencils[index];
        self.context.fill_mask(mask, at + offset, color);
    }
}

impl Draw for Drawer {
    fn paint_video(&mut self, scene: &Scene) {
        self.live_pixels.paint_video(scene);
    }

    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        let drawn = scene.layers.iter().try_for_each(|layer| self.layer(scene, layer));
        self.context.finish();
        drawn
    }
}
