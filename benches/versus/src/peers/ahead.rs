//! What a sensible user of a peer would prepare before the first frame. None of it is timed.

use std::borrow::Cow;

use deepwick::gfx::{Color, DrawList, Frame, IVec2, Rect, Renderer, ivec2};

use crate::workloads::TILE;
use crate::workloads::art::Art;
use crate::workloads::scene::{Circle, Effect, Layer, Scene, Text};

/// The scene's art. Sprites that multiply are laid over white, which makes that a plain product.
pub fn art(scene: &Scene) -> Cow<'_, [Art]> {
    match scene.effect() {
        Some(Effect::Multiply) => scene.art.iter().map(|art| art.over(Color::WHITE)).collect(),
        _ => Cow::Borrowed(&scene.art),
    }
}

/// A white shape, trimmed to its ink so that peers blend no more than they must.
pub struct Stencil {
    pub art: Art,
    /// From the point at which it is drawn.
    pub ink: Rect,
}

/// Each ASCII character of the scene's font, the disc of its circles, or its flashed sprites.
pub fn stencils(scene: &Scene) -> Vec<Stencil> {
    if let Some(font) = &scene.font {
        let glyph = |code: u8| stencil(|list, at| list.glyph(font, at, code.into(), Color::WHITE));
        (0..128).map(glyph).collect()
    } else if scene.layers.iter().any(|layer| matches!(layer, Layer::Circles(_))) {
        vec![stencil(|list, at| list.circle(at, Circle::RADIUS, Color::WHITE))]
    } else if let Some(Effect::Flash(_)) = scene.effect() {
        let shape = |art: &Art| Stencil {
            art: Art::from_fn(art.size, |at| Color::WHITE.with_alpha(art.pixel(at).alpha())),
            ink: Rect::sized(art.size),
        };
        scene.art.iter().map(shape).collect()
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

/// For each line of the scene's text, the stencil and the place of each letter that has ink.
pub fn letters(scene: &Scene) -> Vec<Vec<(usize, IVec2)>> {
    let [Layer::Text(lines)] = &scene.layers[..] else { return Vec::new() };
    let font = scene.font();
    let lay_out = |Text { at, text, .. }: &Text| {
        let (mut at, mut letters) = (*at, Vec::new());
        for (index, code) in text.bytes().enumerate() {
            let with_previous = &text[index.saturating_sub(1)..=index];
            at.x += font.width(with_previous) - font.width(&text[index..=index]);
            if code != b' ' {
                letters.push((code.into(), at));
            }
        }
        letters
    };
    lines.iter().map(lay_out).collect()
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
