//! Fonts and measures for one window size and hiDPI factor.

use glam::IVec2;

use crate::gfx::{Font, Typeface};

/// Everything that depends on the size of the window. Sizes here are in device pixels.
pub(crate) struct Theme {
    pub size: IVec2,
    pub scale: f32,
    pub text: Font,
    pub heading: Font,
    pub banner: Font,
    /// Square cells, for the map.
    pub glyphs: Font,
    face: Typeface,
    text_size: f32,
}

impl Theme {
    pub fn new(face: Typeface, size: IVec2, scale: f32) -> Self {
        let text_size = text_size(size, scale);
        let cell = IVec2::splat((20.0 * scale).round() as i32);
        Self {
            size,
            scale,
            text: Font::new(&face, text_size),
            heading: Font::new(&face, text_size * 1.5),
            banner: Font::new(&face, text_size * 5.0),
            glyphs: Font::in_cells(&face, 18.0 * scale, cell),
            face,
            text_size,
        }
    }

    /// Follows the window. Glyphs are kept unless their size changes.
    pub fn resize(&mut self, size: IVec2, scale: f32) {
        if (scale, text_size(size, scale)) == (self.scale, self.text_size) {
            self.size = size;
        } else {
            *self = Self::new(self.face.clone(), size, scale);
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
}

fn text_size(size: IVec2, scale: f32) -> f32 {
    let roomy = (size.as_vec2() / scale).cmpge([1200.0, 760.0].into()).all();
    scale * if roomy { 16.0 } else { 13.0 }
}
