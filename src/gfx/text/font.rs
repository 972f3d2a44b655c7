//! Typefaces read by fontdue, and the cache of their glyphs at one size.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::boxes;
use crate::gfx::{Blend, Color, DrawList, Image, Rect, Sprite, Style};

/// A TrueType or OpenType font file, parsed. Clones share it.
#[derive(Clone, Debug)]
pub struct Typeface(Arc<fontdue::Font>);

/// The bytes are not a usable font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a readable font ({0}); expected TrueType or OpenType outlines")]
pub struct FontError(&'static str);

impl Typeface {
    /// Parses a `.ttf` or `.otf` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FontError> {
        let settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
        let face = fontdue::Font::from_bytes(bytes, settings).map_err(FontError)?;
        Ok(Self(Arc::new(face)))
    }

    /// The name that the file gives itself.
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// Whether it has a glyph for `character` that leaves ink.
    pub fn draws(&self, character: char) -> bool {
        self.0.has_glyph(character) && self.0.metrics(character, 32.0).width > 0
    }
}

/// A [`Typeface`] at one size. Each glyph is rasterised on first use, and tinted as it is drawn.
///
/// Glyphs sit on whole pixels. Box-drawing and block characters are built from rectangles, so they
/// join. A character that the typeface lacks is drawn as a hollow box.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Font, Typeface, ivec2};
///
/// let face = Typeface::from_bytes(dejavu::sans_mono::regular())?;
/// let (prose, grid) = (Font::new(&face, 16.0), Font::in_cells(&face, 18.0, ivec2(20, 20)));
/// assert_eq!(grid.width("abc"), 60);
///
/// let mut list = DrawList::new(ivec2(640, 480));
/// list.text(&prose, ivec2(8, 8), "Mind the dark.", Color::WHITE);
/// list.cell(&grid, ivec2(40, 40), '@', Color::WHITE, Color::hex(0x202030));
/// # Ok::<(), deepwick::gfx::FontError>(())
/// ```
#[derive(Debug)]
pub struct Font {
    face: Typeface,
    size: f32,
    /// The width of an `M` and the height of a line, unless the font is `in_cells`.
    cell: IVec2,
    in_cells: bool,
    baseline: i32,
    glyphs: RefCell<Glyphs>,
    /// Recent pairs of glyphs, by hash, with their kerning. fontdue is slow to look them up.
    kernings: Box<[Cell<(u32, i32)>; 1024]>,
}

#[derive(Debug)]
pub(super) struct Glyph {
    /// Its pivot is at the pen's position, level with the top of the line.
    pub sprite: Option<Sprite>,
    pub advance: i32,
    /// Its number in the typeface, if it may be kerned.
    pub index: Option<u16>,
}

#[derive(Debug)]
struct Glyphs {
    latin: Vec<Option<Glyph>>,
    others: FxHashMap<char, Glyph>,
    bytes: usize,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self { latin: (0..256).map(|_| None).collect(), others: FxHashMap::default(), bytes: 0 }
    }
}

impl Font {
    /// The largest size, in pixels to the em, and the largest side of a cell.
    pub const MAX_SIZE: i32 = 1024;
    /// Past this, a font forgets its glyphs and starts again.
    const CACHE_BYTES: usize = 16 << 20;

    /// A font of `size` pixels to the em, spaced and kerned as its typeface says.
    pub fn new(face: &Typeface, size: f32) -> Self {
        let size = if size >= 1.0 { size.min(Self::MAX_SIZE as f32) } else { 1.0 };
        let (ascent, height) = match face.0.horizontal_line_metrics(size) {
            Some(line) => (line.ascent, line.new_line_size),
            None => (size, size * 1.2),
        };
        let whole = |length: f32| (length.round() as i32).clamp(1, 4 * Self::MAX_SIZE);
        Self {
            face: face.clone(),
            size,
            cell: ivec2(whole(face.0.metrics('M', size).advance_width), whole(height)),
            in_cells: false,
            baseline: whole(ascent),
            glyphs: RefCell::default(),
            kernings: Box::new([const { Cell::new((0, 0)) }; 1024]),
        }
    }

    /// A font whose every glyph is centred in a cell of the same size, and cut off at its edges.
    pub fn in_cells(face: &Typeface, size: f32, cell: IVec2) -> Self {
        let free = Self::new(face, size);
        let cell = cell.clamp(IVec2::ONE, IVec2::splat(Self::MAX_SIZE));
        let baseline = free.baseline + (cell.y - free.cell.y).div_euclid(2);
        Self { cell, in_cells: true, baseline, ..free }
    }

    /// The width of an `M`, and the distance from one line to the next.
    pub fn cell_size(&self) -> IVec2 {
        self.cell
    }

    /// The adjustment to the space between two glyphs.
    #[inline]
    pub(super) fn kerning(&self, left: Option<u16>, right: Option<u16>) -> i32 {
        let Some((left, right)) = left.zip(right) else { return 0 };
        let pair = u32::from(left) << 16 | u32::from(right);
        let slot = &self.kernings[(pair.wrapping_mul(0x9e37_79b9) >> 22) as usize];
        if slot.get().0 != pair {
            let kerning = self.face.0.horizontal_kern_indexed(left, right, self.size);
            slot.set((pair, kerning.map_or(0, |kerning| kerning.round() as i32)));
        }
        slot.get().1
    }

    #[inline]
    pub(super) fn with_glyph<T>(&self, character: char, then: impl FnOnce(&Glyph) -> T) -> T {
        let mut glyphs = self.glyphs.borrow_mut();
        if glyphs.bytes > Self::CACHE_BYTES {
            *glyphs = Glyphs::default();
        }
        let Glyphs { latin, others, bytes } = &mut *glyphs;
        let make = || self.rasterise(character, bytes);
        then(match latin.get_mut(character as usize) {
            Some(slot) => slot.get_or_insert_with(make),
            None => others.entry(character).or_insert_with(make),
        })
    }

    #[cold]
    fn rasterise(&self, character: char, bytes: &mut usize) -> Glyph {
        let face = &self.face.0;
        let cell = Rect::sized(self.cell);
        let metrics = face.metrics(character, self.size);
        let blank = character.is_whitespace() || character.is_control();
        // A damaged file can claim any size.
        let sane = metrics.width.max(metrics.height) as f32 <= self.size * 4.0 + 4.0;
        let (ink, coverage, advance, index) = match boxes::draw(character, self.cell) {
            Some(coverage) => (cell, coverage, cell.w, None),
            None if face.has_glyph(character) && sane => {
                let size = ivec2(metrics.width as i32, metrics.height as i32);
                let left = if self.in_cells { cell.centred(size).x } else { metrics.xmin };
                let top = (self.baseline - size.y).saturating_sub(metrics.ymin);
                let advance = (metrics.advance_width.round() as i32).clamp(0, 4 * Self::MAX_SIZE);
                let coverage = face.rasterize(character, self.size).1;
                let index = Some(face.lookup_glyph_index(character));
                (Rect::at(ivec2(left, top), size), coverage, advance, index)
            }
            None if blank => (Rect::default(), Vec::new(), cell.w, None),
            None => (cell, boxes::missing(self.cell), cell.w, None),
        };
        let (bounds, advance, index) =
            if self.in_cells { (cell, cell.w, None) } else { (ink, advance, index) };
        let coverage = |within: IVec2| match bounds.min().saturating_add(within) {
            at if ink.contains(at) => coverage[((at.y - ink.y) * ink.w + at.x - ink.x) as usize],
            _ => 0,
        };
        let image = Image::stencil(bounds.size(), coverage).ok().filter(|_| !ink.is_empty());
        let pivot = IVec2::ZERO.saturating_sub(bounds.min());
        *bytes += 128 + 4 * bounds.size().element_product() as usize;
        Glyph { sprite: image.map(|image| Sprite::from(image).with_pivot(pivot)), advance, index }
    }
}

impl DrawList {
    /// Draws one character, with the top left corner of its line or cell on `at`.
    #[inline]
    pub fn glyph(&mut self, font: &Font, at: IVec2, character: char, color: Color) {
        font.with_glyph(character, |glyph| {
            if let Some(sprite) = &glyph.sprite {
                self.sprite(sprite, at, Style::tinted(color));
            }
        });
    }

    /// Draws one character over a cell of `background`. With a font made by [`Font::in_cells`] and
    /// opaque colours, each pixel is written once and none is read.
    #[inline]
    pub fn cell(
        &mut self,
        font: &Font,
        at: IVec2,
        character: char,
        color: Color,
        background: Color,
    ) {
        let cell = Rect::at(at, font.cell);
        font.with_glyph(character, |glyph| match &glyph.sprite {
            Some(sprite) if font.in_cells && background.alpha() & color.alpha() == 255 => {
                self.sprite_in(sprite, cell, Style::tinted(color).blended(Blend::Onto(background)));
            }
            sprite => {
                self.fill(cell, background);
                if let Some(sprite) = sprite {
                    self.sprite(sprite, at, Style::tinted(color));
                }
            }
        });
    }
}
