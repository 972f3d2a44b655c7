//! Nearest-neighbour scaling, flipping and turning of a sprite into rows that a kernel can read.

use super::span::Source;
use crate::gfx::Rect;
use crate::gfx::list::command::ScaledSprite;

/// Part or all of a sprite at its final size. A row that repeats the one above is stored once, so
/// enlarged art takes less of the processor's cache.
#[derive(Default)]
pub(super) struct Rows {
    texels: Vec<u32>,
    width: u32,
    /// The first group is kept here because, for most sprites, that saves a cache miss.
    top: RowGroup,
    lower: Vec<RowGroup>,
}

/// Where a group of 32 rows is stored.
#[derive(Clone, Copy, Default)]
struct RowGroup {
    /// The index of the first texel of its first row.
    start: u32,
    /// As [`Source::steps`], for these rows and the 32 after them.
    steps: u64,
}

impl Rows {
    /// Spare texels, so that the first row can start on a cache line.
    const SLACK: usize = 15;

    /// The most bytes that the whole of `scaled` can take.
    pub fn bytes_for(scaled: &ScaledSprite) -> usize {
        let (width, height) = (scaled.size.x as usize, scaled.size.y as usize);
        let texels = width.saturating_mul(distinct_rows(scaled, height));
        texels.saturating_add(height / 8 + Self::SLACK).saturating_mul(4)
    }

    /// Replaces the rows with `part` of `scaled`. `columns` is scratch space.
    pub fn resample(&mut self, scaled: &ScaledSprite, part: Rect, columns: &mut Vec<usize>) {
        let ScaledSprite { sprite, size, orientation, .. } = scaled;
        let (view, image) = (sprite.view(), sprite.image());
        let pitch = image.size().x as usize;
        let texels = &image.texels()[view.y as usize * pitch + view.x as usize..];
        let natural = orientation.swap(view.size());
        let (across, down) = if orientation.swaps_axes() { (pitch, 1) } else { (1, pitch) };

        let copied = across == 1 && natural.x == size.x && !orientation.flips_x();
        columns.clear();
        if !copied {
            let column = |x| nearest(x, size.x, natural.x, orientation.flips_x()) * across;
            columns.extend((part.x..part.right()).map(column));
        }

        let width = part.w as usize;
        self.texels.clear();
        self.texels.reserve_exact(width * distinct_rows(scaled, part.h as usize) + Self::SLACK);
        self.texels.resize(self.texels.as_ptr().addr().wrapping_neg() % 64 / 4, 0);
        self.width = part.w as u32;
        self.top = RowGroup { start: self.texels.len() as u32, steps: 0 };
        self.lower.clear();
        self.lower.reserve_exact(part.h as usize / 32);
        let mut above = None;
        for y in part.y..part.bottom() {
            let row = nearest(y, size.y, natural.y, orientation.flips_y()) * down;
            let stored = self.texels.len();
            if above != Some(row) {
                if copied {
                    self.texels.extend_from_slice(&texels[row + part.x as usize..][..width]);
                } else {
                    self.texels.extend(columns.iter().map(|column| texels[row + column]));
                }
                if above.is_some() && self.texels[stored - width..stored] == self.texels[stored..] {
                    self.texels.truncate(stored);
                }
            }
            if above.replace(row).is_some() {
                self.index_row((y - part.y) as usize, self.texels.len() > stored);
            }
        }
    }

    /// Records whether row `y` was stored as a `new` row or repeats the one above. `y` is not 0.
    fn index_row(&mut self, y: usize, new: bool) {
        let group = (y - 1) / 32;
        for index in group.saturating_sub(1)..=group {
            let group = index.checked_sub(1).map_or(&mut self.top, |lower| &mut self.lower[lower]);
            group.steps |= u64::from(new) << (y - 1 - index * 32);
        }
        if y.is_multiple_of(32) {
            self.lower.push(RowGroup { start: self.texels.len() as u32 - self.width, steps: 0 });
        }
    }

    /// Every stored texel.
    pub fn texels(&self) -> &[u32] {
        &self.texels[self.top.start as usize..]
    }

    /// The rows from `y` down, each from `x` on.
    #[inline(always)]
    pub fn source(&self, x: usize, y: usize) -> Source<'_> {
        let group = (y / 32).checked_sub(1).map_or(&self.top, |lower| &self.lower[lower]);
        let passed = (group.steps & ((1 << (y % 32)) - 1)).count_ones();
        let start = (group.start + passed * self.width) as usize + x;
        Source {
            texels: &self.texels[start..],
            pitch: self.width,
            steps: (group.steps >> (y % 32)) as u32,
        }
    }
}

/// How many of `rows` consecutive rows of a sprite can differ.
fn distinct_rows(scaled: &ScaledSprite, rows: usize) -> usize {
    rows.min(scaled.orientation.swap(scaled.sprite.size()).y as usize)
}

/// When `natural` texels are stretched over `length` pixels, the texel under the middle of pixel
/// `at`. A tie goes to the lower index.
fn nearest(at: i32, length: i32, natural: i32, flipped: bool) -> usize {
    let at = if flipped { length - 1 - at } else { at } as u64;
    (((2 * at + 1) * natural as u64 - 1) / (2 * length as u64)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, DrawList, IVec2, Image, Orientation, Style, ivec2};

    /// `part` of the sprite `[[1, 2], [3, 4]]`, drawn at `size`.
    fn resampled(size: IVec2, orientation: Orientation, part: Rect) -> Rows {
        let image =
            Image::from_fn(ivec2(2, 2), |at| Color::hex((1 + at.x + 2 * at.y) as u32)).unwrap();
        let (mut list, mut rows) = (DrawList::new(size), Rows::default());
        list.sprite_in(&image.into(), list.bounds(), Style::PLAIN.oriented(orientation));
        rows.resample(&list.sprites[0], part, &mut Vec::new());
        rows
    }

    #[test]
    fn an_enlarged_sprite_stores_each_row_once() {
        let rows = resampled(ivec2(4, 80), Orientation::UPRIGHT, Rect::new(0, 0, 4, 80));
        assert_eq!(rows.texels(), [1, 1, 2, 2, 3, 3, 4, 4]);
        assert_eq!([0, 39, 40, 79].map(|y| rows.source(2, y).texels[0]), [2, 2, 4, 4]);
    }

    #[test]
    fn a_part_of_a_flipped_sprite_has_the_texels_of_that_part() {
        let rows = resampled(ivec2(4, 2), Orientation::UPRIGHT.flipped_x(), Rect::new(1, 1, 3, 1));
        assert_eq!(rows.texels(), [4, 3, 3]);
    }

    #[test]
    fn a_pixel_midway_between_two_texels_takes_the_first() {
        assert_eq!([0, 1].map(|at| nearest(at, 2, 4, false)), [0, 2]);
    }
}
