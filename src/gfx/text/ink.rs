//! Telling a bitmap font's ink from its background, and plain glyphs from coloured ones.

use super::raster::Raster;
use crate::gfx::{Color, Rect, Sprite};

/// How far a channel may stray and still be the same colour. Some sheets were once JPEG files.
const NOISE: i32 = 20;
const MAGENTA: Color = Color::hex(0xff_00ff);

/// What stands for "no ink".
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Background {
    Transparent,
    Magenta,
    Black,
}

impl Background {
    /// Judges by the pixels of some cells.
    pub fn of(cells: &[&Sprite]) -> Self {
        let (mut magenta, mut black) = (0_u64, 0_u64);
        for pixel in cells.iter().flat_map(|cell| pixels(cell)) {
            if pixel.alpha() == 0 {
                return Self::Transparent;
            }
            magenta += u64::from(alike(pixel, MAGENTA));
            black += u64::from(alike(pixel, Color::BLACK));
        }
        // Letters on magenta may have black outlines, and a sheet on black a few magenta pixels.
        if magenta * 4 > black { Self::Magenta } else { Self::Black }
    }

    fn remove(self, pixel: Color) -> Color {
        match self {
            Self::Magenta if alike(pixel, MAGENTA) => Color::CLEAR,
            Self::Black if alike(pixel, Color::BLACK) => Color::CLEAR,
            _ => pixel,
        }
    }
}

/// The colour that a font's letters are drawn in, and what they are drawn on.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    color: Color,
    background: Background,
}

impl Ink {
    /// The one colour of `letters`, or white if they have several.
    ///
    /// It is chosen for the whole font, so that a grey shade or a red heart among white letters
    /// stays grey or red.
    pub fn of(letters: &[&Sprite], background: Background) -> Self {
        let all = || letters.iter().flat_map(|cell| pixels(cell)).map(|it| background.remove(it));
        let strongest = all().max_by_key(|&pixel| (pixel.alpha(), brightness(pixel)));
        strongest
            .filter(|color| color.alpha() > 0)
            .map(|color| Self { color, background })
            .filter(|ink| all().all(|pixel| ink.coverage(pixel).is_some()))
            .unwrap_or(Self { color: Color::WHITE, background })
    }

    /// The pixels of `sprite`, placed in `rect`: a stencil if they are all of this ink.
    pub fn read(self, sprite: &Sprite, rect: Rect, advance: i32) -> Raster {
        let pixels: Vec<_> = pixels(sprite).map(|pixel| self.background.remove(pixel)).collect();
        match pixels.iter().map(|&pixel| self.coverage(pixel)).collect::<Option<Vec<u8>>>() {
            Some(coverage) => Raster::stencil(rect, &coverage, advance),
            None => Raster { rect, pixels, colored: true, advance },
        }
    }

    /// How much of this ink is in `pixel`, or `None` if it has another colour.
    fn coverage(self, pixel: Color) -> Option<u8> {
        let alpha = pixel.alpha();
        if self.background != Background::Black || alpha == 0 {
            // The colour of a nearly clear pixel is not exact, and hardly shows.
            let shown = |color: Color| Color::BLACK.mix(color, alpha);
            return alike(shown(pixel), shown(self.color)).then_some(alpha);
        }
        // On black, a soft edge is a darker shade of the ink.
        let (level, full) = (brightness(pixel), brightness(self.color));
        let share = if level + NOISE >= full { 255 } else { (level * 255 / full) as u8 };
        alike(pixel, Color::BLACK.mix(self.color, share)).then_some(share)
    }
}

/// The pixels of a sprite, row by row.
fn pixels(sprite: &Sprite) -> impl Iterator<Item = Color> {
    sprite.view().points().map(|at| sprite.image().color(at).unwrap_or(Color::CLEAR))
}

fn brightness(color: Color) -> i32 {
    let [red, green, blue, _] = color.channels();
    red.max(green).max(blue).into()
}

fn alike(a: Color, b: Color) -> bool {
    let (a, b) = (a.channels(), b.channels());
    (0..3).all(|channel| i32::from(a[channel].abs_diff(b[channel])) <= NOISE)
}
