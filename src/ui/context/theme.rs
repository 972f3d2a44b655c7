//! Fonts and measures for one window size, hiDPI factor, text size and zoom.

use glam::IVec2;

use super::Settings;
use crate::gfx::{Font, Typeface};

/// The side of a glyph's cell in logical pixels, at a zoom of 100%.
pub const GLYPH_CELL: f32 = 20.0;

/// Everything that depends on the size of the window. Sizes here are in device pixels.
pub struct Theme {
    pub size: IVec2,
    pub scale: f32,
    /// Device pixels to each logical pixel of the map.
    pub map_scale: f32,
    pub text: Font,
    pub heading: Font,
    /// Square cells, for the map.
    pub glyphs: Font,
    face: Typeface,
    text_size: f32,
}

impl Theme {
    pub fn new(face: Typeface, size: IVec2) -> Self {
        Self::with(face, size, 1.0, &Settings::default())
    }

    fn with(face: Typeface, size: IVec2, scale: f32, settings: &Settings) -> Self {
        let (text_size, map_scale) = scales(size, scale, settings);
        let cell = (GLYPH_CELL * map_scale).round();
        Self {
            size,
            scale,
            map_scale,
            text: Font::new(&face, text_size),
            heading: Font::new(&face, text_size * 1.5),
            glyphs: Font::in_cells(&face, cell * 0.9, IVec2::splat(cell as i32)),
            face,
            text_size,
        }
    }

    /// Follows the window and the settings. Glyphs are kept unless a size changes.
    pub fn fit(&mut self, size: IVec2, scale: f32, settings: &Settings) {
        if scale == self.scale && scales(size, scale, settings) == (self.text_size, self.map_scale)
        {
            self.size = size;
        } else {
            *self = Self::with(self.face.clone(), size, scale, settings);
        }
    }

    /// A length in logical pixels as device pixels. It never vanishes.
    pub fn px(&self, logical: i32) -> i32 {
        ((logical as f32 * self.scale).round() as i32).max(1)
    }

    /// The distance from one line of text to the next.
    pub fn line(&self) -> i32 {
        self.text.cell_size().y + self.px(2)
    }

    /// The width of this many letters, which in a proportional font is about that of digits.
    pub fn columns(&self, letters: i32) -> i32 {
        self.text.width("0") * letters
    }

    /// The space between a panel's edge and its text.
    pub fn margin(&self) -> i32 {
        self.line() * 2 / 3
    }

    /// The size of one pixel of the art in an icon or a frame.
    pub fn art_pixel(&self) -> i32 {
        ((self.line() + 12) / 16).max(1)
    }

    /// The side of an icon.
    pub fn icon(&self) -> i32 {
        16 * self.art_pixel()
    }
}

/// The size of text, which is no larger than lets every screen fit, and the scale of the map.
fn scales(size: IVec2, scale: f32, settings: &Settings) -> (f32, f32) {
    let logical = size.as_vec2() / scale;
    let most = (logical.x / 56.0).min(logical.y / 42.0).max(11.0);
    let natural = match most {
        ..18.0 => 13.0,
        ..32.0 => 16.0,
        _ => 20.0,
    };
    let text = (natural * settings.text_size as f32 / 100.0).round().min(most.floor());
    (text * scale, scale * settings.zoom as f32 / 100.0)
}
