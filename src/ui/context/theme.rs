//! Fonts and measures for one window size, hiDPI factor, text size and zoom.

use glam::{IVec2, ivec2};

use super::Settings;
use crate::gfx::{Font, Typeface};

/// The side of a glyph's cell at a map scale of 1.
pub const GLYPH_CELL: f32 = 20.0;
/// About how many rows of tiles the window shows at a zoom of 100%.
const ROWS: i32 = 14;
/// The size of the outline font that one enlargement of the pixel font stands for. At this size
/// its letters also fit the pixel font's line.
const PIXEL_FONT_SIZE: f32 = 8.2;
/// The least window in which every screen fits, in pixels of the pixel font.
const LEAST_WINDOW: IVec2 = ivec2(400, 300);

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
    /// With `None`, the interface uses `face` whatever the settings say.
    pixel_font: Option<Font>,
    lettering: Lettering,
}

/// The interface's font and its size.
#[derive(Clone, Copy, PartialEq)]
enum Lettering {
    /// Enlarged so many times.
    Pixel(i32),
    /// With so many pixels to the em.
    Smooth(f32),
}

impl Theme {
    pub fn new(face: Typeface, pixel_font: Option<Font>, size: IVec2) -> Self {
        Self::with(face, pixel_font, size, 1.0, &Settings::default())
    }

    fn with(
        face: Typeface,
        pixel_font: Option<Font>,
        size: IVec2,
        scale: f32,
        settings: &Settings,
    ) -> Self {
        let lettering = lettering(size, scale, settings, pixel_font.is_some());
        let [text, heading] = match lettering {
            Lettering::Pixel(times) => {
                let pixels = pixel_font.as_ref().expect("pixel lettering has its font");
                let font = pixels.with_fallback(&Font::new(&face, PIXEL_FONT_SIZE));
                [times, (times * 3 / 2).max(2)].map(|times| font.enlarged(times))
            }
            Lettering::Smooth(size) => [size, size * 1.5].map(|size| Font::new(&face, size)),
        };
        let map_scale = map_scale(size, settings.zoom);
        let cell = (GLYPH_CELL * map_scale).round();
        let glyphs = Font::in_cells(&face, cell * 0.9, IVec2::splat(cell as i32));
        Self { size, scale, map_scale, text, heading, glyphs, face, pixel_font, lettering }
    }

    /// Follows the window and the settings. Glyphs are kept unless a size changes.
    pub fn fit(&mut self, size: IVec2, scale: f32, settings: &Settings) {
        if lettering(size, scale, settings, self.pixel_font.is_some()) == self.lettering
            && map_scale(size, settings.zoom) == self.map_scale
        {
            (self.size, self.scale) = (size, scale);
        } else {
            *self = Self::with(self.face.clone(), self.pixel_font.take(), size, scale, settings);
        }
    }

    /// What `map_scale` would be at another zoom.
    pub fn map_scale_at(&self, zoom: i32) -> f32 {
        map_scale(self.size, zoom)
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

    /// The space between a plate's edge and its text.
    pub fn padding(&self) -> IVec2 {
        ivec2(4, 2) * self.art_pixel()
    }

    /// The size of one pixel of the art in an icon or a frame.
    pub fn art_pixel(&self) -> i32 {
        ((self.text.cell_size().y + 5) / 10).max(1)
    }

    /// The side of an icon.
    pub fn icon(&self) -> i32 {
        16 * self.art_pixel()
    }
}

/// At a zoom of 100% a tile, which is 32 pixels at a scale of 1, is a multiple of 16 pixels.
fn map_scale(size: IVec2, zoom: i32) -> f32 {
    let side = size.y.min(size.x * 3 / 4) / ROWS;
    let tile = ((side + 8) / 16).max(1) * 16;
    (tile * zoom) as f32 / 3200.0
}

/// Text grows with the window, and is no larger than lets every screen fit.
fn lettering(size: IVec2, scale: f32, settings: &Settings, has_pixel_font: bool) -> Lettering {
    let logical = size.as_vec2() / scale;
    let most = (logical.x / 56.0).min(logical.y / 42.0).max(11.0);
    let wanted = (most * 0.75).max(13.0).round() * settings.text_size as f32 / 100.0;
    if has_pixel_font && !settings.smooth_font {
        let times = (wanted * scale / PIXEL_FONT_SIZE).round() as i32;
        Lettering::Pixel(times.min((size / LEAST_WINDOW).min_element()).max(1))
    } else {
        Lettering::Smooth(wanted.round().min(most.floor()) * scale)
    }
}

#[test]
fn tiles_follow_the_size_of_the_window() {
    let sizes = [(800, 600), (1280, 720), (1600, 900), (1920, 1080), (3840, 2160), (900, 1400)];
    let tiles = sizes.map(|size| 32.0 * map_scale(size.into(), 100));
    assert_eq!(tiles, [48.0, 48.0, 64.0, 80.0, 160.0, 48.0]);
}
