//! Describes a scene to this project's renderer, through its ordinary calls.

use deepwick::gfx::{Camera, DrawList, IVec2, Image, Sprite, Style};

use super::TILE;
use super::art::Art;
use super::scene::{Cell, Circle, Layer, Placed, Scene, View};

/// A scene's art, loaded.
pub struct Recorder {
    pub sprites: Vec<Sprite>,
}

impl Recorder {
    pub fn new(scene: &Scene) -> Self {
        let load = |art: &Art| Image::from_fn(art.size, |at| art.pixel(at)).expect("a valid size");
        let images: Vec<Image> = scene.art.iter().map(load).collect();
        let sprite = |view: &View| Sprite::new(&images[view.art], view.area);
        Self { sprites: scene.sprites.iter().map(sprite).collect() }
    }

    /// Replaces what `list` holds with the scene.
    pub fn record(&mut self, scene: &Scene, list: &mut DrawList) {
        list.reset(scene.size);
        for layer in &scene.layers {
            self.layer(scene, layer, list);
        }
    }

    fn layer(&mut self, scene: &Scene, layer: &Layer, list: &mut DrawList) {
        match layer {
            Layer::Sprites(placed) => {
                for &Placed { sprite, rect, tint } in placed {
                    list.sprite(&self.sprites[sprite as usize], rect.min(), Style::tinted(tint));
                }
            }
            Layer::Stretched(placed) => {
                for &Placed { sprite, rect, .. } in placed {
                    list.sprite_in(&self.sprites[sprite as usize], rect, Style::PLAIN);
                }
            }
            Layer::Part(area) => {
                list.sprite(&self.sprites[0].part(*area), IVec2::ZERO, Style::PLAIN);
            }
            Layer::Cells(cells) => {
                let font = scene.font();
                for &Cell { at, character, color, background } in cells {
                    list.cell(font, at, character, color, background);
                }
            }
            Layer::Circles(circles) => {
                for &Circle { centre, color } in circles {
                    list.circle(centre, Circle::RADIUS, color);
                }
            }
            Layer::Light(light) => {
                list.light_map(light, &Camera::new(list.bounds(), IVec2::splat(TILE)));
            }
        }
    }
}
