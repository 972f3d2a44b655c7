//! Scenes drawn by the surface blitters of SDL2 and SDL3.

mod surface;
mod versions;

use deepwick::gfx::{Color, IVec2, Rect};

use super::Peer;
use super::ahead::{self, Stencil};
use crate::bitmap::{Bitmap, argb};
use crate::contender::{Contender, Draw, Role, Unable};
use crate::workloads::TILE;
use crate::workloads::art::{Art, Kind};
use crate::workloads::scene::{Cell, Circle, Layer, Placed, Scene, View};
use surface::{Storage, Surface};
use versions::{Format, Mode, Sdl};
pub use versions::{Sdl2, Sdl3};

impl<S: Sdl> Peer for S {
    fn version(&self) -> String {
        self.number().map(|part| part.to_string()).join(".")
    }

    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        let has = |kind| scene.art.iter().any(|art| art.kind == kind);
        let has_circles = matches!(scene.layers[..], [Layer::Circles(_)]);
        let translucent = has(Kind::Cutout) || has(Kind::Soft);
        let blends = translucent || has_circles || scene.font.is_some();
        let blits = scene.layers.iter().any(|layer| matches!(layer, Layer::Sprites(_)));
        let settings = [
            ("straight alpha", Storage::Straight, true),
            ("premultiplied", Storage::Premultiplied, blends && S::HAS_PREMULTIPLIED),
            ("RLE alpha", Storage::Encoded, blits && translucent),
            ("colour key", Storage::Keyed, has(Kind::Cutout) || has_circles),
            ("RLE colour key", Storage::KeyedAndEncoded, blits && has(Kind::Cutout)),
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
    target: Surface<S>,
}

impl<S: Sdl> Drawer<S> {
    fn new(sdl: &'static S, scene: &Scene, frame: &Bitmap, storage: Storage) -> Self {
        let unencoded = |art: &Art| Surface::load(sdl, art, storage.unencoded());
        let tinted = if ahead::has_tints(scene) { &scene.art[..] } else { &[] };
        let stencil = |Stencil { art, ink }: &Stencil| (unencoded(art), ink.min());
        let light = |art: Art| {
            let enlarged = Bitmap::new(art.size * TILE);
            [unencoded(&art), Surface::own(sdl, enlarged, Format::Opaque, Mode::Modulate)]
        };
        Self {
            art: scene.art.iter().map(|art| Surface::load(sdl, art, storage)).collect(),
            tinted_art: tinted.iter().map(unencoded).collect(),
            stencils: ahead::stencils(scene).iter().map(stencil).collect(),
            light: ahead::light(scene).map(light),
            target: Surface::wrap(sdl, frame, Format::Opaque, Mode::Copy),
        }
    }

    fn layer(&self, scene: &Scene, layer: &Layer) -> Result<(), Unable> {
        let target = &self.target;
        match layer {
            Layer::Sprites(placed) => placed.iter().for_each(|one| self.sprite(scene, one)),
            Layer::Stretched(placed) => {
                for &Placed { sprite, rect, .. } in placed {
                    target.blit_scaled(&self.art[scene.sprites[sprite as usize].art], rect);
                }
            }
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
    fn stencil(&self, index: usize, at: IVec2, color: Color) {
        let (stencil, offset) = &self.stencils[index];
        self.target.blit(stencil.tinted(color), Rect::sized(stencil.size), at + offset);
    }
}

impl<S: Sdl> Draw for Drawer<S> {
    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        scene.layers.iter().try_for_each(|layer| self.layer(scene, layer))
    }
}
