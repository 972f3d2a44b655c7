//! Still scenes turned into simpler ones with the same picture, as a peer's user could do ahead.

use std::collections::HashMap;

use deepwick::gfx::{Color, IVec2, Rect};

use crate::workloads::art::Art;
use crate::workloads::scene::{Filter, Layer, Line, Placed, Polygon, Scene, View};

/// The simpler scene, if there is one, and a few words on what was done.
pub fn simplify(scene: &Scene) -> Option<(Scene, &'static str)> {
    let with_layer = |layer| Scene { layers: vec![layer], ..scene.clone() };
    Some(match &scene.layers[..] {
        _ if scene.motion.is_some() => return None,
        [Layer::Sprites(placed)] if scene.sprites.len() > scene.art.len() => {
            (separate_sprites(scene, placed), "cut from the sheet ahead")
        }
        [Layer::Stretched(Filter::Nearest, placed)] => {
            (separate_sprites(scene, placed), "scaled ahead")
        }
        [Layer::Camera { offset, scale, placed }] => {
            let scaled = placed.iter().map(|one| one.scaled(*scale));
            let seen: Vec<_> =
                scaled.map(|one| Placed { rect: one.rect.offset(*offset), ..one }).collect();
            (separate_sprites(scene, &seen), "scaled ahead")
        }
        [Layer::Repeat { origin }] => (with_layer(copies(scene, *origin)), "a blit for each copy"),
        [Layer::Lines(lines)] => {
            (with_layer(Layer::Polygons(lines.iter().map(outline).collect())), "as polygons")
        }
        _ => return None,
    })
}

/// Gives each sprite a picture of its own for each size at which it is placed.
fn separate_sprites(scene: &Scene, placed: &[Placed]) -> Scene {
    let (mut art, mut numbers) = (Vec::new(), HashMap::new());
    let separate = |one: &Placed| {
        let (view, size) = (scene.sprites[one.sprite as usize], one.rect.size());
        let sprite = *numbers.entry((one.sprite, size)).or_insert_with(|| {
            let nearest = |at: IVec2| ((2 * at + 1) * view.area.size() - 1) / (2 * size);
            let pixel = |at| scene.art[view.art].pixel(view.area.min() + nearest(at));
            art.push(Art::from_fn(size, pixel));
            art.len() as u32 - 1
        });
        Placed { sprite, ..*one }
    };
    let layers = vec![Layer::Sprites(placed.iter().map(separate).collect())];
    let whole = |(index, art): (usize, &Art)| View { art: index, area: Rect::sized(art.size) };
    let sprites = art.iter().enumerate().map(whole).collect();
    Scene { art, sprites, layers, ..scene.clone() }
}

fn copies(scene: &Scene, origin: IVec2) -> Layer {
    let size = scene.art[0].size;
    let before = (-origin).rem_euclid(size);
    let copy = |cell: IVec2| Placed {
        sprite: 0,
        rect: Rect::at(cell * size - before, size),
        tint: Color::WHITE,
    };
    Layer::Sprites(
        Rect::sized((scene.size + before + size - 1) / size).points().map(copy).collect(),
    )
}

fn outline(&Line { from, to, thickness, color }: &Line) -> Polygon {
    let half_step = (to - from).as_vec2().normalize() / 2.0;
    let (start, end) = (from.as_vec2() + 0.5 - half_step, to.as_vec2() + 0.5 + half_step);
    let side = half_step.perp() * thickness as f32;
    Polygon { points: vec![start - side, end - side, end + side, start + side], color }
}
