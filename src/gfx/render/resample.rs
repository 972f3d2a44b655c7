//! Nearest-neighbour scaling, flipping and turning of a stamp into rows that a kernel can read.

use super::span::Source;
use crate::gfx::Rect;
use crate::gfx::list::command::Stamp;

/// Part or all of a stamp at its final size. A row that repeats the one above is stored once, so
/// enlarged art takes less of the processor's cache.
#[derive(Default)]
pub(super) struct Rows {
    texels: Vec<u32>,
    starts: Vec<u32>,
}

impl Rows {
    /// Texels of slack with which the first row is moved onto a cache line.
    const SLACK: usize = 15;

    /// The most bytes that the whole of `stamp` can take.
    pub fn bytes_for(stamp: &Stamp) -> usize {
        let (width, height) = (stamp.size.x as usize, stamp.size.y as usize);
        let texels = width.saturating_mul(distinct_rows(stamp, height));
        texels.saturating_add(height + Self::SLACK).saturating_mul(4)
    }

    /// Becomes `part` of `stamp`. `columns` is scratch space.
    pub fn resample(&mut self, stamp: &Stamp, part: Rect, columns: &mut Vec<usize>) {
        let Stamp { sprite, size, orientation, .. } = stamp;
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
        self.texels.reserve_exact(width * distinct_rows(stamp, part.h as usize) + Self::SLACK);
        self.texels.resize(self.texels.as_ptr().addr().wrapping_neg() % 64 / 4, 0);
        self.starts.clear();
        self.starts.reserve_exact(part.h as usize);
        let mut above = None;
        for y in part.y..part.bottom() {
            let row = nearest(y, size.y, natural.y, orientation.flips_y()) * down;
            if above != Some(row) {
                let start = self.texels.len();
                if copied {
                    self.texels.extend_from_slice(&texels[row + part.x as usize..][..width]);
                } else {
                    self.texels.extend(columns.iter().map(|column| texels[row + column]));
                }
                if above.is_some() && self.texels[start - width..start] == self.texels[start..] {
                    self.texels.truncate(start);
                }
            }
            above = Some(row);
            self.starts.push((self.texels.len() - width) as u32);
        }
    }

    /// Every stored texel.
    pub fn texels(&self) -> &[u32] {
        &self.texels[self.starts[0] as usize..]
    }

    /// The rows from `y` down, each from `x` on.
    #[inline(always)]
    pub fn source(&self, x: usize, y: usize) -> Source<'_> {
        Source { texels: &self.texels[x..], rows: &self.starts[y..] }
    }
}

/// How many of `rows` consecutive rows of a stamp can differ.
fn distinct_rows(stamp: &Stamp, rows: usize) -> usize {
    rows.min(stamp.orientation.swap(stamp.sprite.size()).y as usize)
}

/// The texel, out of `natural`, under the middle of pixel `at` out of `scaled`. A tie goes to the
/// lower one.
fn nearest(at: i32, scaled: i32, natural: i32, flipped: bool) -> usize {
    let at = if flipped { scaled - 1 - at } else { at } as u64;
    (((2 * at + 1) * natural as u64 - 1) / (2 * scaled as u64)) as usize
}
