//! Scenes drawn by the surface blitters of SDL2 and SDL3.

mod renderer;
mod surface;
mod versions;

use deepwick::gfx::{Color, IVec2, Rect};

use super::ahead::{self, Stencil};
use super::{Peer, SCRATCH};
use crate::bitmap::{Bitmap, argb};
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::TILE;
use crate::workloads::art::{Art, Kind};
use crate::workloads::scene::{Cell, Circle, Effect, Filter, Layer, Placed, Scene, View};
use surface::{Storage, Surface};
use versions::{Format, Mode, Sdl};
pub use versions::{Sdl2, Sdl3};

impl<S: Sdl> Peer for S {
    fn version(&self) -> String {
        self.number().map(|part| part.to_string()).join(".")
    }

    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        if let Some(renderer) = self.renderer(scene, frame) {
            return vec![Contender::new(Role::Peer(S::NAME), "software renderer", renderer)];
        }
        let has = |kind| scene.art.iter().any(|art| art.kind == kind);
        let translucent = has(Kind::Cutout) || has(Kind::Soft);
        let (premultiply, key, encode) = match scene.layers[0] {
            Layer::Blended(Effect::Add | Effect::Multiply, _) => (false, false, false),
            Layer::Blended(Effect::Flash(amount), _) => (amount == 255, true, amount < 255),
            Layer::Stretched(filter, _) => {
                (translucent, filter == Filter::Nearest && translucent, false)
            }
            // An encoded blit does not write alpha.
            Layer::Clear => (true, false, false),
            Layer::Circles(_) => (true, true, false),
            Layer::Cells(_) | Layer::Text(_) | Layer::Canvas { .. } => (true, false, false),
            _ => (translucent, has(Kind::Cutout), translucent),
        };
        let settings = [
            ("straight alpha", Storage::Straight, true),
            ("premultiplied", Storage::Premultiplied, premultiply && S::HAS_PREMULTIPLIED),
            ("RLE alpha", Storage::Encoded, encode),
            ("colour key", Storage::Keyed, key),
            ("RLE colour key", Storage::KeyedAndEncoded, key && encode),
        ];
        let contender = |(setting, storage, _)| {
            Contender::new(Role::Peer(S::NAME), setting, Drawer::new(self, scene, frame, storage))
        };
        settings.into_iter().filter(|&(.., applies)| applies).map(contender).collect()
    }
}

struct Drawer<S: Sdl> {
    art: Vec<Surface<S>>,
    /// Switching one surface between tinted and plain would make SDL choose its blitter again.
    tinted_art: Vec<Surface<S>>,
    stencils: Vec<(Surface<S>, IVec2)>,
    /// The light at the corners of the tiles, and room to enlarge it.
    light: Option<[Surface<S>; 2]>,
    letters: Vec<Vec<(usize, IVec2)>>,
    canvas: Option<Box<Self>>,
    /// The scene's video or canvas, unless SDL cannot draw it in this setting.
    live: Option<Surface<S>>,
    live_pixels: Bitmap,
    scratch: Surface<S>,
    target: Surface<S>,
}

impl<S: Sdl> Drawer<S> {
    fn new(sdl: &'static S, scene: &Scene, frame: &Bitmap, storage: Storage) -> Self {
        let unencoded = |art: &Art| Surface::load(sdl, art, storage.unencoded());
        let tinted = if ahead::has_tints(scene) { &scene.art[..] } else { &[] };
        // Only a sprite with an alpha channel can be drawn translucent without changing its mode.
        let translucent = matches!(scene.effect(), Some(Effect::Flash(amount)) if amount < 255);
        let stencil_storage = if translucent { Storage::Straight } else { storage.unencoded() };
        let stencil =
            |Stencil { art, ink }: &Stencil| (Surface::load(sdl, art, stencil_storage), ink.min());
        let light = |art: Art| {
            let enlarged = Bitmap::new(art.size * TILE);
            [unencoded(&art), Surface::own(sdl, enlarged, Format::Opaque, Mode::Modulate)]
        };
        let opaque =
            |art: &Art, mode| Surface::own(sdl, Bitmap::of(art, argb), Format::Opaque, mode);
        let load = |art: &Art| match scene.effect() {
            Some(Effect::Add) => opaque(&art.over(Color::BLACK), Mode::Add),
            Some(Effect::Multiply) => opaque(art, Mode::Modulate),
            _ => Surface::load(sdl, art, storage),
        };
        let live_pixels = Bitmap::new(scene.live_size());
        // Blending into a transparent canvas leaves it premultiplied.
        let live = match scene.canvas() {
            None => Some((Format::Opaque, Mode::Copy)),
            Some(_) => {
                S::HAS_PREMULTIPLIED.then_some((Format::Translucent, Mode::BlendPremultiplied))
            }
        };
        let format = if scene.has_alpha() { Format::Translucent } else { Format::Opaque };
        Self {
            art: ahead::art(scene).iter().map(load).collect(),
            tinted_art: tinted.iter().map(unencoded).collect(),
            stencils: ahead::stencils(scene).iter().map(stencil).collect(),
            light: ahead::light(scene).map(light),
            letters: ahead::letters(scene),
            canvas: scene
                .canvas()
                .map(|canvas| Box::new(Self::new(sdl, canvas, &live_pixels, storage))),
            live: live.map(|(format, mode)| Surface::wrap(sdl, &live_pixels, format, mode)),
            live_pixels,
            scratch: Surface::own(sdl, Bitmap::new(SCRATCH), Format::Translucent, storage.mode()),
            target: Surface::wrap(sdl, frame, format, Mode::Copy),
        }
    }

    fn layer(&mut self, scene: &Scene, layer: &Layer) -> Result<(), Unable> {
        let target = &self.target;
        match layer {
            Layer::Sprites(placed) => placed.iter().for_each(|one| self.sprite(scene, one)),
            Layer::Blended(effect, placed) => {
                placed.iter().for_each(|one| self.blend(*effect, one))
            }
            Layer::Stretched(filter, placed) => {
                placed.iter().for_each(|one| self.stretch(*filter, one))
            }
            Layer::Video(video) => {
                let live = self.live.as_ref().ok_or(Unable)?;
                if video.sharp {
                    target.stretch_smoothly(live, video.rect);
                } else {
                    target.blit_scaled(live, video.rect);
                }
            }
            Layer::Canvas { scene, places } => {
                let live = self.live.as_ref().ok_or(Unable)?;
                self.canvas.as_mut().expect("a canvas").draw(scene, &mut self.live_pixels)?;
                places.iter().for_each(|&at| target.blit(live, Rect::sized(live.size), at));
            }
            Layer::Clear => target.fill(Rect::sized(scene.size), 0),
            Layer::Text(lines) => {
                for (line, letters) in lines.iter().zip(&self.letters) {
                    letters.iter().for_each(|&(code, at)| self.stencil(code, at, line.color));
                }
            }
            Layer::Turned(..)
            | Layer::Camera { .. }
            | Layer::Repeat { .. }
            | Layer::Polygons(_)
            | Layer::Lines(_) => return Err(Unable),
            Layer::Part(area) => target.blit(&self.art[0], *area, IVec2::ZERO),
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
                let [corners, enlarged] = self.light.as_ref().expect("the light is loaded");
                enlarged.stretch_smoothly(corners, Rect::sized(enlarged.size));
                target.blit(enlarged, Rect::at(IVec2::splat(TILE / 2), scene.size), IVec2::ZERO);
            }
        }
        Ok(())
    }

    #[inline]
    fn sprite(&self, scene: &Scene, &Placed { sprite, rect, tint }: &Placed) {
        let View { art, area } = scene.sprites[sprite as usize];
        let source =
            if tint == Color::WHITE { &self.art[art] } else { self.tinted_art[art].tinted(tint) };
        self.target.blit(source, area, rect.min());
    }

    #[inline]
    fn blend(&self, effect: Effect, &Placed { sprite, rect, tint }: &Placed) {
        if effect != Effect::Flash(255) {
            self.target.blit(&self.art[sprite as usize], Rect::sized(rect.size()), rect.min());
        }
        if let Effect::Flash(amount) = effect {
            self.stencil(sprite as usize, rect.min(), tint.with_alpha(amount));
        }
    }

    #[inline]
    fn stretch(&self, filter: Filter, &Placed { sprite, rect, .. }: &Placed) {
        let (art, area) = (&self.art[sprite as usize], Rect::sized(rect.size()));
        match filter {
            Filter::Nearest => self.target.blit_scaled(art, rect),
            Filter::Smooth => {
                self.scratch.stretch_smoothly(art, area);
                self.target.blit(&self.scratch, area, rect.min());
            }
        }
    }

    #[inline]
    fn stencil(&self, index: usize, at: IVec2, color: Color) {
        let (stencil, offset) = &self.stencils[index];
        self.target.blit(stencil.tinted(color), Rect::sized(stencil.size), at + offset);
    }
}

impl<S: Sdl> Draw for Drawer<S> {
    fn paint_video(&mut self, scene: &Scene) {
        self.live_pixels.paint_video(scene);
    }

    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        scene.layers.iter().try_for_each(|layer| self.layer(scene, layer))
    }
}
