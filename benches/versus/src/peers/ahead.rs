//! What a sensible user of a peer would prepare before the first frame. None of it is timed.

use std::collections::HashMap;

use deepwick::gfx::{Color, DrawList, Frame, IVec2, Rect, Renderer, ivec2};

use crate::workloads::TILE;
use crate::workloads::art::Art;
use crate::workloads::scene::{Circle, Layer, Placed, Scene, View};

/// The same still scene with each sprite cut from its sheet and scaled, if any needs that.
pub fn separate_sprites(scene: &Scene) -> Option<Scene> {
    let placed = match &scene.layers[..] {
        _ if scene.motion.is_some() => return None,
        [Layer::Stretched(placed)] => placed,
        [Layer::Sprites(placed)] if scene.sprites.len() > scene.art.len() => placed,
        _ => return None,
    };
    let (mut art, mut numbers) = (Vec::new(), HashMap::new());
    let separate = |one: &Placed| {
        let (View { art: source, area }, size) =
            (scene.sprites[one.sprite as usize], one.rect.size());
        let sprite = *numbers.entry((one.sprite, size)).or_insert_with(|| {
            let nearest = |at: IVec2| area.min() + ((2 * at + 1) * area.size() - 1) / (2 * size);
            art.push(Art::from_fn(size, |at| scene.art[source].pixel(nearest(at))));
            art.len() as u32 - 1
        });
        Placed { sprite, ..*one }
    };
    let layers = vec![Layer::Sprites(placed.iter().map(separate).collect())];
    let whole = |(index, art): (usize, &Art)| View { art: index, area: Rect::sized(art.size) };
    let sprites = art.iter().enumerate().map(whole).collect();
    Some(Scene { art, sprites, layers, ..scene.clone() })
}

/// A white shape, trimmed to its ink so that peers blend no more than they must.
pub struct Stencil {
    pub art: Art,
    /// From the point at which it is drawn.
    pub ink: Rect,
}

/// Each ASCII character of the scene's font, or else the disc if it has circles.
pub fn stencils(scene: &Scene) -> Vec<Stencil> {
    if let Some(font) = &scene.font {
        let glyph = |code: u8| stencil(|list, at| list.glyph(font, at, code.into(), Color::WHITE));
        (0..128).map(glyph).collect()
    } else if scene.layers.iter().any(|layer| matches!(layer, Layer::Circles(_))) {
        vec![stencil(|list, at| list.circle(at, Circle::RADIUS, Color::WHITE))]
    } else {
        Vec::new()
    }
}

fn stencil(draw: impl FnOnce(&mut DrawList, IVec2)) -> Stencil {
    let (size, origin) = (IVec2::splat(48), IVec2::splat(16));
    let (mut frame, mut list) = (Frame::new(size), DrawList::new(size));
    draw(&mut list, origin);
    Renderer::new().render(&list, frame.target());
    let coverage = |at: IVec2| frame.pixels()[(at.y * size.x + at.x) as usize] as u8;
    let inked = || Rect::sized(size).points().filter(|&at| coverage(at) > 0);
    let [min, max] = [IVec2::min, IVec2::max].map(|pick| inked().reduce(pick).unwrap_or(origin));
    let art = Art::from_fn(max - min + 1, |at| Color::WHITE.with_alpha(coverage(min + at)));
    Stencil { ink: Rect::at(min - origin, art.size), art }
}

/// The light at every corner of the tiles, as a picture to enlarge.
pub fn light(scene: &Scene) -> Option<Art> {
    let Some(Layer::Light(light)) = scene.layers.last() else { return None };
    let cells = (scene.size + TILE - 1) / TILE;
    Some(Art::from_fn(cells + 1, |point| {
        let cell = point.min(cells - 1);
        let corner = (point - cell).dot(ivec2(1, 2)) as usize;
        light.corners(cell).expect("light on every tile")[corner]
    }))
}

/// Whether any of the scene's sprites is tinted.
pub fn has_tints(scene: &Scene) -> bool {
    scene.layers.iter().any(|layer| match layer {
        Layer::Sprites(placed) => placed.iter().any(|one| one.tint != Color::WHITE),
        _ => false,
    })
}
