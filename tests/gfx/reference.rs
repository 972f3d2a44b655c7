//! The definition of every operation: one pixel at a time, with no classes, bands or caches.

use deepwick::gfx::{Blend, Color, IVec2, Rect, ivec2};

pub type Rgb = [u8; 3];

/// A small image with straight alpha.
#[derive(Clone, Debug)]
pub struct Art {
    pub size: IVec2,
    pub pixels: Vec<Color>,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Fill(Color),
    Sprite { art: usize, view: Rect, flip: bool, turns: i32, tint: Color, blend: Blend },
    Light([Color; 4]),
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub op: Op,
    pub rect: Rect,
    pub clip: Rect,
}

/// The pixel at `at`, after all of `draws` over `start`.
pub fn pixel(art: &[Art], draws: &[Draw], at: IVec2, start: u32) -> u32 {
    let touching = draws.iter().filter(|draw| draw.rect.contains(at) && draw.clip.contains(at));
    let rgb = touching.fold(rgb(Color::hex(start)), |under, &Draw { op, rect, .. }| match op {
        Op::Fill(color) => over(color, Color::WHITE, under),
        Op::Light(corners) => lit(corners, rect, at, under),
        Op::Sprite { art: index, view, flip, turns, tint, blend } => {
            match (sample(&art[index], view, flip, turns, rect, at), blend) {
                (None, _) => under,
                (Some(texel), Blend::Over) => over(texel, tint, under),
                (Some(texel), Blend::Onto(color)) => over(texel, tint, rgb(color)),
                (Some(texel), Blend::Add) => add(texel, tint, under),
            }
        }
    });
    Color::from(rgb).to_hex()
}

/// Undoes the quarter turns and then the flip, and takes the texel under the pixel's middle.
fn sample(art: &Art, view: Rect, flip: bool, turns: i32, rect: Rect, at: IVec2) -> Option<Color> {
    let view = Some(view.intersect(Rect::sized(art.size))).filter(|view| !view.is_empty())?;
    let (mut at, mut size) = (at - rect.min(), rect.size());
    for _ in 0..turns {
        (at, size) = (ivec2(at.y, size.x - 1 - at.x), ivec2(size.y, size.x));
    }
    if flip {
        at.x = size.x - 1 - at.x;
    }
    let nearest = |at: i32, scaled: i32, natural: i32| {
        (((2 * i64::from(at) + 1) * i64::from(natural) - 1) / (2 * i64::from(scaled))) as i32
    };
    let (x, y) = (view.x + nearest(at.x, size.x, view.w), view.y + nearest(at.y, size.y, view.h));
    Some(art.pixels[(y * art.size.x + x) as usize])
}

pub fn over(texel: Color, tint: Color, under: Rgb) -> Rgb {
    let (source, tint_rgb) = (premultiplied(texel), premultiplied(tint));
    let cover = (weight(texel.alpha()) * weight(tint.alpha()) + 128) / 256;
    std::array::from_fn(|c| {
        let sum = u32::from(source[c]) * weight(tint_rgb[c]) + u32::from(under[c]) * (256 - cover);
        ((sum + 128) / 256).min(255) as u8
    })
}

/// A glyph's pixel, of which `coverage` is ink.
pub fn ink(coverage: u8, color: Color, under: Rgb) -> Rgb {
    let cover = (weight(coverage) * weight(color.alpha()) + 128) / 256;
    let mix = |ink: u8, under: u8| u32::from(ink) * cover + u32::from(under) * (256 - cover);
    std::array::from_fn(|c| ((mix(rgb(color)[c], under[c]) + 128) / 256) as u8)
}

pub fn add(texel: Color, tint: Color, under: Rgb) -> Rgb {
    let glow = over(texel, tint, [0; 3]);
    std::array::from_fn(|c| glow[c].saturating_add(under[c]))
}

/// Weights have seven bits of fraction. They are exact on every 32nd row, and stepped from there.
pub fn lit(corners: [Color; 4], rect: Rect, at: IVec2, under: Rgb) -> Rgb {
    let across = ((at.x - rect.x) as f32 + 0.5) * (1.0 / rect.w as f32);
    let steps = at.y % 32;
    std::array::from_fn(|c| {
        let [a, b, p, q] = corners.map(|color| f32::from(rgb(color)[c]) * (32768.0 / 255.0));
        let (top, bottom) = (across * (b - a) + a, across * (q - p) + p);
        let step = (bottom - top) * (1.0 / rect.h as f32);
        let start = top + step * ((at.y - steps - rect.y) as f32 + 0.5) + 64.0;
        let light = (start.round_ties_even() as i32 + step.round_ties_even() as i32 * steps) / 128;
        ((i32::from(under[c]) * light + 128) / 256) as u8
    })
}

pub fn rgb(color: Color) -> Rgb {
    let [red, green, blue, _] = color.channels();
    [red, green, blue]
}

fn premultiplied(color: Color) -> Rgb {
    rgb(color).map(|c| (f64::from(c) * f64::from(color.alpha()) / 255.0).round() as u8)
}

/// A factor out of 255 as one out of 256.
fn weight(factor: u8) -> u32 {
    (f64::from(factor) * 256.0 / 255.0).round() as u32
}
