//! Fonts: a chain of faces on one baseline, with the cache of their glyphs.

use std::sync::Arc;

use glam::IVec2;

use super::Typeface;
use super::cache::{GlyphCache, KerningCache};
use super::face::{Face, Source};
use super::glyph::{Glyph, GlyphId};
use super::{characters, glyph};

/// A [`Typeface`] at one size, or a bitmap font. Each glyph is rasterised on first use, and tinted
/// as it is drawn. Clones share their glyphs, and threads can share a font.
///
/// Glyphs sit on whole pixels. Box-drawing and block characters are built from rectangles, so they
/// join, unless a bitmap font has its own. A character that the font lacks is drawn as a hollow box.
///
/// Each character is one glyph, set from left to right. There is no shaping, so scripts such as
/// Arabic and Devanagari are not drawn correctly.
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
#[derive(Clone)]
pub struct Font {
    shared: Arc<Shared>,
    cell: IVec2,
    baseline: i32,
    /// Whether every glyph is exactly one cell.
    pub(super) in_cells: bool,
}

struct Shared {
    /// The font's own face, and then its fallbacks. Never empty.
    faces: Vec<Face>,
    glyphs: GlyphCache,
    kernings: KerningCache,
}

impl Font {
    /// The largest size, in pixels to the em, and the largest side of a cell or a bitmap glyph.
    pub const MAX_SIZE: i32 = 1024;

    /// A font of `size` pixels to the em, spaced as its typeface says and kerned by its `kern` table.
    pub fn new(face: &Typeface, size: f32) -> Self {
        Self::of(vec![Face::outline(face, size)], false)
    }

    /// A font whose every glyph is centred in a cell of the same size, and cut off at its edges.
    pub fn in_cells(face: &Typeface, size: f32, cell: IVec2) -> Self {
        let free = Face::outline(face, size);
        let cell = cell.clamp(IVec2::ONE, IVec2::splat(Self::MAX_SIZE));
        let ascent = free.ascent + (cell.y - free.cell.y).div_euclid(2);
        Self::of(vec![Face { cell, ascent, ..free }], true)
    }

    pub(super) fn of(faces: Vec<Face>, in_cells: bool) -> Self {
        let sizing = if in_cells { &faces[..1] } else { &faces[..] };
        let most = |length: fn(&Face) -> i32| sizing.iter().map(length).fold(i32::MIN, i32::max);
        let baseline = most(|face| face.ascent);
        let cell = faces[0].cell.with_y(baseline + most(|face| face.cell.y - face.ascent));
        let shared = Shared { faces, glyphs: GlyphCache::new(), kernings: KerningCache::new() };
        Self { shared: Arc::new(shared), cell, baseline, in_cells }
    }

    /// This font, taking the characters that it lacks from `fallback` and from its fallbacks.
    ///
    /// They all stand on one baseline, and lines grow to hold the tallest. A font in cells keeps
    /// its cell instead, and a fallback's glyph is centred in it and made smaller if need be.
    ///
    /// ```
    /// use deepwick::gfx::{Font, Typeface};
    ///
    /// let mono = Font::new(&Typeface::from_bytes(dejavu::sans_mono::regular())?, 16.0);
    /// let sans = Font::new(&Typeface::from_bytes(dejavu::sans::regular())?, 16.0);
    /// assert!(!mono.has_glyph('ℵ'));
    /// assert!(mono.with_fallback(&sans).has_glyph('ℵ'));
    /// # Ok::<(), deepwick::gfx::FontError>(())
    /// ```
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        Self::of([self.faces(), fallback.faces()].concat(), self.in_cells)
    }

    /// This font and its fallbacks at a whole number of `times` their size, as far as
    /// [`MAX_SIZE`](Self::MAX_SIZE) allows. A bitmap's pixels become squares; outlines stay smooth.
    #[must_use]
    pub fn enlarged(&self, times: i32) -> Self {
        let times = self.faces().iter().map(Face::max_enlargement).fold(times.max(1), i32::min);
        Self::of(
            self.faces().iter().map(|face| face.clone().enlarged(times)).collect(),
            self.in_cells,
        )
    }

    /// This font with its baseline `baseline` pixels below the top of its own line or cell.
    ///
    /// A bitmap font takes its baseline from the foot of a letter such as `H`. This corrects that,
    /// and leaves its glyphs where they are in the line. Outline glyphs move with the baseline.
    #[must_use]
    pub fn with_baseline(&self, baseline: i32) -> Self {
        let mut faces = self.faces().to_vec();
        faces[0].ascent = baseline.clamp(0, faces[0].cell.y);
        Self::of(faces, self.in_cells)
    }

    /// The width of an `M`, and the distance from one line to the next.
    #[inline]
    pub fn cell_size(&self) -> IVec2 {
        self.cell
    }

    /// How far below the top of a line its letters stand.
    #[inline]
    pub fn baseline(&self) -> i32 {
        self.baseline
    }

    /// Whether the font or a fallback can show `character`. It rasterises the glyph to find out.
    pub fn has_glyph(&self, character: char) -> bool {
        let found = |character| glyph::find(self, character).is_some();
        characters::is_invisible(character)
            || found(character)
            || characters::look_alike(character).is_some_and(found)
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.shared.faces
    }

    /// Whether one is a clone of the other.
    #[inline]
    pub(super) fn is(&self, other: &Font) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// The glyph for `character`. `spare` holds one that cannot be borrowed from the cache.
    #[inline]
    pub(super) fn glyph<'a>(&'a self, character: char, spare: &'a mut Option<Glyph>) -> &'a Glyph {
        match self.shared.glyphs.get(character) {
            Some(glyph) => glyph,
            None => self.load_glyph(character, spare),
        }
    }

    #[cold]
    #[inline(never)]
    fn load_glyph<'a>(&self, character: char, spare: &'a mut Option<Glyph>) -> &'a Glyph {
        spare.insert(self.shared.glyphs.get_or_insert(character, || Glyph::new(self, character)))
    }

    /// The adjustment to the space between two glyphs.
    #[inline]
    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        if left.index == 0 || right.index == 0 || left.face != right.face {
            return 0;
        }
        self.shared.kernings.get(left, right, || self.load_kerning(left, right)).into()
    }

    #[cold]
    #[inline(never)]
    fn load_kerning(&self, left: GlyphId, right: GlyphId) -> i16 {
        match &self.faces()[usize::from(left.face)].source {
            Source::Outline { typeface, size } => typeface.kerning(left.index, right.index, *size),
            Source::Bitmap { .. } => 0,
        }
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Font")
            .field("cell", &self.cell)
            .field("baseline", &self.baseline)
            .field("in_cells", &self.in_cells)
            .field("fallbacks", &(self.faces().len() - 1))
            .finish()
    }
}
