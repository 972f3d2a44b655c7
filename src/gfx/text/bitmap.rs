//! Bitmap fonts, made from a sheet or from separate sprites.

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::error::Problem;
use super::face::Face;
use super::ink::{Background, Ink};
use super::raster::Raster;
use super::{Font, FontError};
use crate::gfx::{Rect, Sheet, Sprite};

impl Font {
    /// A fixed-width font whose glyphs are the cells of `sheet`.
    ///
    /// `characters` names the cells in reading order, and a `\n` in it moves on to the next row.
    /// A character that is named twice has the first of its cells.
    ///
    /// The background may be transparent, magenta or black. Glyphs in the one colour that the
    /// letters have are drawn in the text's colour. Others keep their colours and are tinted by it.
    ///
    /// ```
    /// use deepwick::gfx::{Color, Font, Image, Sheet, ivec2};
    ///
    /// let image = Image::from_fn(ivec2(30, 16), |at| Color::rgba(255, 255, 255, at.x as u8))?;
    /// let digits = Font::from_sheet(&Sheet::new(&image, ivec2(6, 8))?, "01234\n56789")?;
    /// assert_eq!(digits.enlarged(3).width("42"), 36);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_sheet(sheet: &Sheet, characters: &str) -> Result<Self, FontError> {
        Self::fixed_width(sheet, name_cells(sheet, characters)?)
    }

    /// Like [`from_sheet`](Self::from_sheet), but each glyph is as wide as its ink and is followed
    /// by `gap` pixels. A space, or any other empty cell, is half a cell wide.
    pub fn from_sheet_proportional(
        sheet: &Sheet,
        characters: &str,
        gap: i32,
    ) -> Result<Self, FontError> {
        let (cell, gap) = (sheet.cell_size(), gap.clamp(-Self::MAX_SIZE, Self::MAX_SIZE));
        let space = (cell.x + 1) / 2;
        let cells =
            name_cells(sheet, characters)?.into_iter().map(|(c, sprite)| (c, sprite, space));
        let bitmap = Bitmap::new(cells.collect(), space, true)?;
        Ok(Self::of(vec![Face::bitmap(Bitmap { gap: Some(gap), ..bitmap }, cell)], false))
    }

    /// A font with lines `line_height` apart, from each character, its sprite and how far it moves
    /// the pen. A sprite's pivot is placed at the pen, level with the top of the line.
    ///
    /// Colours are treated as in [`from_sheet`](Self::from_sheet), but only transparent pixels are
    /// background.
    pub fn from_sprites(
        glyphs: impl IntoIterator<Item = (char, Sprite, i32)>,
        line_height: i32,
    ) -> Result<Self, FontError> {
        if !(1..=Self::MAX_SIZE).contains(&line_height) {
            return Err(FontError(Problem::LineHeight(line_height)));
        }
        let glyphs: Vec<_> = glyphs.into_iter().collect();
        let widest = glyphs.iter().map(|glyph| glyph.2).fold(1, i32::max).min(Self::MAX_SIZE);
        let bitmap = Bitmap::new(glyphs, (widest + 1) / 2, false)?;
        Ok(Self::of(vec![Face::bitmap(bitmap, ivec2(widest, line_height))], false))
    }

    pub(super) fn fixed_width(
        sheet: &Sheet,
        cells: Vec<(char, Sprite)>,
    ) -> Result<Self, FontError> {
        let cell = sheet.cell_size();
        let glyphs = cells.into_iter().map(|(character, sprite)| (character, sprite, cell.x));
        Ok(Self::of(vec![Face::bitmap(Bitmap::new(glyphs.collect(), cell.x, true)?, cell)], true))
    }
}

fn name_cells(sheet: &Sheet, characters: &str) -> Result<Vec<(char, Sprite)>, FontError> {
    let (mut cells, mut index) = (Vec::new(), 0);
    let (grid, columns) = (ivec2(sheet.columns(), sheet.rows()), sheet.columns() as usize);
    for line in characters.lines() {
        let next_row = index + columns;
        for character in line.chars() {
            let problem = Problem::NoCell { character, grid };
            cells.push((character, sheet.get(index).ok_or(FontError(problem))?));
            index += 1;
        }
        index = index.next_multiple_of(columns).max(next_row);
    }
    Ok(cells)
}

/// The glyphs of a bitmap font, as they were given.
pub(super) struct Bitmap {
    /// Each character's sprite and advance.
    glyphs: FxHashMap<char, (Sprite, i32)>,
    ink: Ink,
    /// The advance of a space, if there is no glyph for one.
    space: i32,
    /// If set, a glyph's advance is the width of its ink and this much more.
    gap: Option<i32>,
    /// The greatest side, offset or advance of any glyph.
    pub extent: i32,
}

impl Bitmap {
    fn new(
        entries: Vec<(char, Sprite, i32)>,
        space: i32,
        find_background: bool,
    ) -> Result<Self, FontError> {
        let (mut glyphs, mut extent) = (FxHashMap::default(), 1);
        for (character, sprite, advance) in &entries {
            let (rect, advance) = (placed(sprite), (*advance).clamp(0, Font::MAX_SIZE));
            let reach = [rect.x, rect.y, rect.w, rect.h, advance].map(i32::saturating_abs);
            extent = reach.into_iter().fold(extent, i32::max);
            if extent > Font::MAX_SIZE {
                return Err(FontError(Problem::TooLarge(*character)));
            }
            glyphs.entry(*character).or_insert_with(|| (sprite.clone(), advance));
        }
        if glyphs.is_empty() {
            return Err(FontError(Problem::Empty));
        }
        // The sprites of some characters, or all of them if the font has none of those.
        let sample = |wanted: fn(&char) -> bool| -> Vec<&Sprite> {
            let any = entries.iter().any(|entry| wanted(&entry.0));
            entries.iter().filter(|entry| !any || wanted(&entry.0)).map(|entry| &entry.1).collect()
        };
        let background = if find_background {
            Background::of(&sample(|&character| character == ' '))
        } else {
            Background::Transparent
        };
        let ink = Ink::of(&sample(char::is_ascii_alphanumeric), background);
        Ok(Self { glyphs, ink, space, gap: None, extent })
    }

    /// A glyph at its own size, measured from the top of the line and not from the baseline.
    pub fn rasterise(&self, character: char) -> Option<Raster> {
        let Some((sprite, advance)) = self.glyphs.get(&character) else {
            return (character == ' ').then(|| Raster { advance: self.space, ..Raster::default() });
        };
        let mut raster = self.ink.read(sprite, placed(sprite), *advance).trimmed();
        if let Some(gap) = self.gap
            && !raster.rect.is_empty()
        {
            raster.rect.x = 0;
            raster.advance = (raster.rect.w + gap).max(0);
        }
        Some(raster)
    }

    /// How far below the top of the line its letters stand, if it has one that shows it.
    pub fn baseline(&self) -> Option<i32> {
        "HELxn10AaНн".chars().find_map(|letter| self.rasterise(letter)?.foot())
    }
}

/// Where a sprite lies when its pivot is on the origin.
fn placed(sprite: &Sprite) -> Rect {
    sprite.scaled_at(IVec2::ZERO, 1.0)
}
