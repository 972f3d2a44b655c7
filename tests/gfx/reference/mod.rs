//! The definition of every operation: one pixel at a time, with no classes, bands or caches.

pub mod field;
mod sampling;
pub mod shapes;

use deepwick::gfx::{Blend, Color, IVec2, Rect, Sampling, Vec2};

pub type Rgb = [u8; 3];

/// Red, green and blue, multiplied by alpha, and then 255 minus alpha.
#[derive(Clone, Copy, Debug)]
pub struct Texel(pub [u8; 4]);

impl From<Color> for Texel {
    fn from(color: Color) -> Self {
        let [red, green, blue] = premultiplied(color);
        Self([red, green, blue, !color.alpha()])
    }
}

/// A small image with straight alpha.
#[derive(Clone, Debug)]
pub struct Art {
    pub size: IVec2,
    pub pixels: Vec<Color>,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Fill(Color),
    Sprite(Figure),
    Light([Color; 4]),
    /// With the thickness of its outline.
    Ellipse(i32, Color),
    /// With its points as fractions of the rectangle.
    Polygon([Vec2; 5], Color),
}

/// A sprite, and how it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub art: usize,
    pub view: Rect,
    pub flip: bool,
    pub turns: i32,
    pub tint: Color,
    pub mode: Mode,
    pub sampling: Sampling,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug)]
pub enum Mode {
    Blend(Blend),
    Flash(Color),
    Multiply,
}

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// Over the rectangle.
    Stretched,
    /// Over the rectangle, from this origin.
    Repeated(IVec2),
    /// With `pivot` this far from the rectangle's corner. The angle is never 0.
    Turned { pivot: IVec2, offset: Vec2, scale: Vec2, angle: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub op: Op,
    pub rect: Rect,
    pub clip: Rect,
}

/// The pixel at `at`, after all of `draws` over `start`. The top byte of both is transparency.
pub fn pixel(art: &[Art], draws: &[Draw], at: IVec2, start: u32) -> u32 {
    let unclipped = draws.iter().filter(|draw| draw.clip.contains(at));
    let end =
        unclipped.fold(start.rotate_left(8).to_be_bytes(), |under, &Draw { op, rect, .. }| {
            let filled =
                |inside, color| if inside { over(color, Color::WHITE, under) } else { under };
            match op {
                Op::Fill(color) => filled(rect.contains(at), color),
                Op::Ellipse(thickness, color) => {
                    filled(shapes::in_ring(rect, thickness, at), color)
                }
                Op::Polygon(points, color) => {
                    filled(shapes::in_polygon(&shapes::spread(points, rect), at), color)
                }
                Op::Light(corners) if rect.contains(at) => lit(corners, rect, at, under),
                Op::Light(_) => under,
                Op::Sprite(figure) => match sampling::texel(&art[figure.art], &figure, rect, at) {
                    Some(texel) => blend(texel, &figure, under),
                    None => under,
                },
            }
        });
    u32::from_be_bytes(end).rotate_right(8)
}

fn blend(texel: Texel, &Figure { tint, mode, layout, .. }: &Figure, under: [u8; 4]) -> [u8; 4] {
    match mode {
        Mode::Blend(Blend::Onto(base)) if !matches!(layout, Layout::Turned { .. }) => {
            over(texel, tint, Texel::from(base.with_alpha(255)).0)
        }
        Mode::Blend(Blend::Over | Blend::Onto(_)) => over(texel, tint, under),
        Mode::Blend(Blend::Add) => add(texel, tint, under),
        Mode::Multiply => multiply(texel, tint, under),
        Mode::Flash(color) => flash(texel, tint, color, under),
    }
}

/// In these, `under` is red, green and blue, and perhaps transparency.
pub fn over<const N: usize>(texel: impl Into<Texel>, tint: Color, under: [u8; N]) -> [u8; N] {
    compose(texel.into(), tint, [0; 3], under)
}

pub fn flash<const N: usize>(
    texel: impl Into<Texel>,
    tint: Color,
    color: Color,
    under: [u8; N],
) -> [u8; N] {
    let rest = !color.alpha();
    let added = premultiplied(color.times(Color::WHITE.with_alpha(tint.alpha())));
    compose(texel.into(), tint.times(Color::rgb(rest, rest, rest)), added, under)
}

/// The tinted texel, and `added` as far as it is opaque, over `under`.
fn compose<const N: usize>(
    Texel(texel): Texel,
    tint: Color,
    added: Rgb,
    under: [u8; N],
) -> [u8; N] {
    let (alpha, tint_rgb) = (!texel[3], premultiplied(tint));
    let cover = (weight(alpha) * weight(tint.alpha()) + 128) / 256;
    std::array::from_fn(|c| {
        let source = match c {
            3 => 0,
            _ => u32::from(texel[c]) * weight(tint_rgb[c]) + weight(alpha) * u32::from(added[c]),
        };
        ((source + u32::from(under[c]) * (256 - cover) + 128) / 256).min(255) as u8
    })
}

pub fn multiply<const N: usize>(texel: impl Into<Texel>, tint: Color, under: [u8; N]) -> [u8; N] {
    let on_white = over(texel, tint, [255; 3]);
    let darken = |under: u8, factor: u8| {
        ((u32::from(under) * u32::from(factor) + u32::from(factor | 128)) / 256) as u8
    };
    std::array::from_fn(|c| on_white.get(c).map_or(under[c], |&factor| darken(under[c], factor)))
}

/// A glyph's pixel, of which `coverage` is ink.
pub fn ink(coverage: u8, color: Color, under: Rgb) -> Rgb {
    let cover = (weight(coverage) * weight(color.alpha()) + 128) / 256;
    let mix = |ink: u8, under: u8| u32::from(ink) * cover + u32::from(under) * (256 - cover);
    std::array::from_fn(|c| ((mix(rgb(color)[c], under[c]) + 128) / 256) as u8)
}

pub fn add<const N: usize>(texel: impl Into<Texel>, tint: Color, under: [u8; N]) -> [u8; N] {
    let texel = texel.into();
    let glow = over(texel, tint, [0; 3]);
    std::array::from_fn(|c| match c {
        3 => under[c].saturating_sub(times(!texel.0[3], tint.alpha())),
        _ => under[c].saturating_add(glow[c]),
    })
}

/// Weights have seven bits of fraction. They are exact on every 32nd row, and stepped from there.
pub fn lit<const N: usize>(corners: [Color; 4], rect: Rect, at: IVec2, under: [u8; N]) -> [u8; N] {
    let across = ((at.x - rect.x) as f32 + 0.5) * (1.0 / rect.w as f32);
    let steps = at.y % 32;
    std::array::from_fn(|c| {
        if c == 3 {
            return under[c];
        }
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

fn times(level: u8, factor: u8) -> u8 {
    ((u32::from(level) * weight(factor) + 128) / 256) as u8
}

/// A factor out of 255 as one out of 256.
fn weight(factor: u8) -> u32 {
    (f64::from(factor) * 256.0 / 255.0).round() as u32
}
