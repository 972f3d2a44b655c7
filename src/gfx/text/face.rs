//! One source of glyphs at one size. A font is a chain of them.

use std::sync::Arc;

use glam::IVec2;

use super::bitmap::Bitmap;
use super::raster::Raster;
use super::{Font, Typeface};

#[derive(Clone)]
pub(super) struct Face {
    pub source: Source,
    /// The width of an `M` and the height of a line, or the size of a cell.
    pub cell: IVec2,
    /// How far the baseline is below the top of the line.
    pub ascent: i32,
}

#[derive(Clone)]
pub(super) enum Source {
    Outline { typeface: Typeface, size: f32 },
    Bitmap { bitmap: Arc<Bitmap>, scale: i32 },
}

impl Face {
    pub fn outline(typeface: &Typeface, size: f32) -> Self {
        let size = if size >= 1.0 { size.min(Font::MAX_SIZE as f32) } else { 1.0 };
        let [width, ascent, height] = typeface.line(size);
        let source = Source::Outline { typeface: typeface.clone(), size };
        Self { source, cell: IVec2::new(width, height), ascent }
    }

    /// `cell.x` serves as the width of an `M` if the bitmap has none.
    pub fn bitmap(bitmap: Bitmap, cell: IVec2) -> Self {
        let width = bitmap.rasterise('M').map_or(cell.x, |raster| raster.advance.max(1));
        let ascent = bitmap.baseline().unwrap_or(cell.y).clamp(0, cell.y);
        let source = Source::Bitmap { bitmap: Arc::new(bitmap), scale: 1 };
        Self { source, cell: cell.with_x(width), ascent }
    }

    /// The most that it can be enlarged within [`Font::MAX_SIZE`].
    pub fn max_enlargement(&self) -> i32 {
        let size = match &self.source {
            Source::Outline { size, .. } => size.ceil() as i32,
            Source::Bitmap { bitmap, scale } => bitmap.extent * scale,
        };
        (Font::MAX_SIZE / size.max(self.cell.max_element()).max(self.ascent.abs())).max(1)
    }

    pub fn enlarged(mut self, times: i32) -> Self {
        match &mut self.source {
            Source::Outline { size, .. } => *size *= times as f32,
            Source::Bitmap { scale, .. } => *scale *= times,
        }
        Self { cell: self.cell * times, ascent: self.ascent * times, ..self }
    }

    pub fn rasterise(&self, character: char) -> Option<Raster> {
        match &self.source {
            Source::Outline { typeface, size } => typeface.rasterise(character, *size),
            Source::Bitmap { bitmap, scale } => {
                let mut raster = bitmap.rasterise(character)?.scaled(*scale, 1);
                raster.rect.y -= self.ascent;
                Some(raster)
            }
        }
    }

    /// The glyph, made smaller if its ink is larger than `room`.
    pub fn rasterise_within(&self, character: char, room: IVec2) -> Option<Raster> {
        let raster = self.rasterise(character)?;
        let ink = raster.rect.size();
        if ink.cmple(room).all() {
            return Some(raster);
        }
        let too_wide = ink.x * room.y > ink.y * room.x;
        let (times, over) = if too_wide { (room.x, ink.x) } else { (room.y, ink.y) };
        let smaller = match &self.source {
            // Ink is rounded out to whole pixels, so the first size may still be too large.
            Source::Outline { typeface, size } => (0..times.min(3))
                .map(|less| size * (times - less) as f32 / over as f32)
                .filter_map(|size| typeface.rasterise(character, size))
                .find(|smaller| smaller.rect.size().cmple(room).all()),
            // A smaller whole enlargement keeps the pixels even.
            Source::Bitmap { scale, .. } if scale * times >= over => {
                return Some(raster.scaled(scale * times / over, *scale));
            }
            Source::Bitmap { .. } => None,
        };
        Some(smaller.unwrap_or_else(|| raster.scaled(times, over)))
    }
}
