//! Describes a scene to this project's renderer, through its ordinary calls.

use deepwick::gfx::{
    Blend, Camera, Color, Contents, DrawList, Frame, IVec2, Image, Options, Paint, Pose, Renderer,
    Sprite, Style,
};

use super::TILE;
use super::art::Art;
use super::scene::{Cell, Circle, Effect, Filter, Layer, Line, Placed, Scene, Turned, View};

/// A scene's art, loaded.
pub struct Recorder {
    pub sprites: Vec<Sprite>,
    /// The same, with their pivots in the middle.
    centred: Vec<Sprite>,
    /// The pixels of the scene's video or canvas.
    live: Frame,
    /// The number of the video's frame that `live` holds.
    painted: Option<u32>,
    canvas: Option<Box<(Recorder, DrawList, Renderer)>>,
}

impl Recorder {
    /// A canvas in the scene is rendered with `options`.
    pub fn new(scene: &Scene, options: Options) -> Self {
        let load = |art: &Art| {
            let bytes: Vec<u8> = art.pixels.iter().flat_map(|pixel| pixel.channels()).collect();
            Image::from_rgba(art.size, &bytes).expect("a valid picture")
        };
        let images: Vec<Image> = scene.art.iter().map(load).collect();
        let sprite = |view: &View| Sprite::new(&images[view.art], view.area);
        let centred = |view: &View| sprite(view).with_pivot(view.area.size() / 2);
        let canvas = scene.canvas().map(|canvas| {
            let (list, renderer) = (DrawList::new(canvas.size), Renderer::with_options(options));
            Box::new((Self::new(canvas, options), list, renderer))
        });
        let new_frame = if canvas.is_some() { Frame::transparent } else { Frame::new };
        Self {
            sprites: scene.sprites.iter().map(sprite).collect(),
            centred: scene.sprites.iter().map(centred).collect(),
            live: new_frame(scene.live_size()),
            painted: None,
            canvas,
        }
    }

    /// Writes the pixels of the scene's video, if they are new.
    pub fn paint_video(&mut self, scene: &Scene) {
        if let Some(video) = scene.video()
            && self.painted.replace(video.frame) != Some(video.frame)
        {
            video.paint(self.live.pixels_mut());
        }
    }

    /// Takes back a changing video's buffer, so that any cost of that is not left to the painting.
    pub fn reclaim_video(&mut self, scene: &Scene, list: &mut DrawList) {
        if scene.video().is_some() && scene.motion.is_some() {
            list.reset(scene.size);
            self.live.pixels_mut();
        }
    }

    /// Replaces what `list` holds with the scene.
    pub fn record(&mut self, scene: &Scene, list: &mut DrawList) {
        list.reset(scene.size);
        if let Some((scene, canvas)) = scene.canvas().zip(self.canvas.as_deref_mut()) {
            let (recorder, list, renderer) = canvas;
            recorder.record(scene, list);
            renderer.render(list, self.live.target().holding(Contents::Unknown));
        }
        for layer in &scene.layers {
            self.layer(scene, layer, list);
        }
    }

    fn layer(&self, scene: &Scene, layer: &Layer, list: &mut DrawList) {
        match layer {
            Layer::Sprites(placed) if scene.grid.is_some() => {
                let (first, columns) = (placed[0].rect, scene.grid.unwrap_or_default().x);
                let camera = Camera::new(list.bounds(), first.size()).scrolled_by(-first.min());
                list.tiles(&camera, |cell| {
                    let Placed { sprite, tint, .. } = placed[(cell.y * columns + cell.x) as usize];
                    Some((&self.sprites[sprite as usize], Style::tinted(tint)))
                });
            }
            Layer::Cells(cells) if scene.grid.is_some() => {
                let size = scene.grid.unwrap_or_default();
                list.cells(scene.font(), cells[0].at, size, |at| {
                    let cell = cells[(at.y * size.x + at.x) as usize];
                    (cell.character, cell.color, cell.background)
                });
            }
            Layer::Sprites(placed) => self.place(placed, list, Style::tinted),
            Layer::Blended(Effect::Add, placed) => {
                self.place(placed, list, |_| Style::PLAIN.blended(Blend::Add));
            }
            Layer::Blended(Effect::Multiply, placed) => {
                self.place(placed, list, |_| Paint::PLAIN.multiplied());
            }
            Layer::Blended(Effect::Flash(amount), placed) => {
                self.place(placed, list, |color| Paint::PLAIN.flashed(color.with_alpha(*amount)));
            }
            Layer::Camera { offset, scale, placed } => list.shifted(*offset, |list| {
                list.scaled(*scale, |list| self.place(placed, list, |_| Style::PLAIN));
            }),
            Layer::Stretched(filter, placed) => {
                for &Placed { sprite, rect, .. } in placed {
                    list.sprite_in(&self.sprites[sprite as usize], rect, paint(*filter));
                }
            }
            Layer::Turned(filter, turned) => {
                for &Turned { sprite, centre, angle } in turned {
                    let pose = Pose::at(centre).rotated(angle);
                    list.sprite_posed(&self.centred[sprite as usize], pose, paint(*filter));
                }
            }
            Layer::Part(area) => {
                list.sprite(&self.sprites[0].part(*area), IVec2::ZERO, Style::PLAIN);
            }
            Layer::Repeat { origin } => {
                list.repeat(&self.sprites[0], list.bounds(), *origin, Paint::PLAIN);
            }
            Layer::Video(video) => {
                let paint = if video.sharp { Paint::PLAIN.sharp() } else { Paint::PLAIN };
                list.sprite_in(&self.live.sprite(), video.rect, paint);
            }
            Layer::Canvas { places, .. } => {
                let canvas = self.live.sprite();
                places.iter().for_each(|&at| list.sprite(&canvas, at, Style::PLAIN));
            }
            Layer::Cells(cells) => {
                let font = scene.font();
                for &Cell { at, character, color, background } in cells {
                    list.cell(font, at, character, color, background);
                }
            }
            Layer::Text(lines) => {
                for line in lines {
                    list.text(scene.font(), line.at, &line.text, line.color);
                }
            }
            Layer::Circles(circles) => {
                for &Circle { centre, color } in circles {
                    list.circle(centre, Circle::RADIUS, color);
                }
            }
            Layer::Polygons(polygons) => {
                polygons.iter().for_each(|polygon| list.polygon(&polygon.points, polygon.color));
            }
            Layer::Lines(lines) => {
                for &Line { from, to, thickness, color } in lines {
                    list.line(from, to, thickness, color);
                }
            }
            Layer::Light(light) => {
                list.light_map(light, &Camera::new(list.bounds(), IVec2::splat(TILE)));
            }
            // The renderer clears a target whose contents are unknown.
            Layer::Clear => {}
        }
    }

    fn place<P: Into<Paint>>(
        &self,
        placed: &[Placed],
        list: &mut DrawList,
        paint: impl Fn(Color) -> P,
    ) {
        for &Placed { sprite, rect, tint } in placed {
            list.sprite(&self.sprites[sprite as usize], rect.min(), paint(tint));
        }
    }
}

fn paint(filter: Filter) -> Paint {
    match filter {
        Filter::Nearest => Paint::PLAIN,
        Filter::Smooth => Paint::PLAIN.smooth(),
    }
}
