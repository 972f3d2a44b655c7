//! Where a picture is not clear, so that the rest need not be visited.

use super::color::CLEAR_TEXEL;
use super::memory::CACHE_LINE;
use super::pixels::View;

/// Some rows of a picture, outside whose columns `left..right` every texel is clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slab {
    pub left: u16,
    pub right: u16,
    /// The first row after it.
    pub bottom: u16,
}

/// How many rows are looked at together.
const ROWS: usize = 8;
/// Starting another slab takes about as long as painting this many pixels.
const SLAB_COST: usize = 96;

/// For each row of `view`, the slab that it is in. There are none unless they save time.
pub(super) fn outline(view: View) -> Box<[Slab]> {
    let (width, height) = (view.size.x as usize, view.size.y as usize);
    let mut slabs: Vec<Slab> = Vec::with_capacity(height);
    let (mut top, mut cost) = (0, 0);
    while top < height {
        let drawn = |y: usize| drawn_columns(view.row(y as i32));
        let clear_rows = (top..height).take_while(|&y| drawn(y).is_none()).count();
        let (mut left, mut right, mut bottom) = (0, 0, top + clear_rows);
        if clear_rows == 0 {
            let rows = (top..height).take(ROWS).map_while(drawn);
            (left, right, bottom) = rows.fold((width, 0, top), |(left, right, bottom), row| {
                (left.min(row.0), right.max(row.1), bottom + 1)
            });
            // Only whole vectors are worth skipping.
            let vectors = (right - left).next_multiple_of(CACHE_LINE).min(width);
            left = left.min(width - vectors);
            right = left + vectors;
        }
        // The slab above takes these rows in, if its columns cost little more.
        let joined = slabs.last().filter(|above| {
            let (from, to) = (usize::from(above.left), usize::from(above.right));
            from <= left && right <= to && (to - from - (right - left)) * (bottom - top) < SLAB_COST
        });
        let (left, right) = joined.map_or((left as u16, right as u16), |it| (it.left, it.right));
        cost += usize::from(right - left) * (bottom - top)
            + if joined.is_some() { 0 } else { SLAB_COST };
        slabs.resize(bottom, Slab { left, right, bottom: bottom as u16 });
        top = bottom;
    }
    for y in (1..height).rev() {
        if (slabs[y - 1].left, slabs[y - 1].right) == (slabs[y].left, slabs[y].right) {
            slabs[y - 1].bottom = slabs[y].bottom;
        }
    }
    // Sprites of one size are painted in loops of one length, which is worth some clear texels.
    if cost + 2 * SLAB_COST < width * height { slabs.into() } else { Box::default() }
}

/// The first texel that is not clear, and the one after the last.
fn drawn_columns(row: &[u32]) -> Option<(usize, usize)> {
    let is_drawn = |texel: &u32| *texel != CLEAR_TEXEL;
    Some((row.iter().position(is_drawn)?, row.iter().rposition(is_drawn)? + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Rect, ivec2};

    /// The different slabs of a picture that is `side` pixels square, and clear outside `parts`.
    fn slabs(side: i32, parts: &[Rect]) -> Vec<[u16; 3]> {
        let size = ivec2(side, side);
        let texel = |at| if parts.iter().any(|part| part.contains(at)) { 0 } else { CLEAR_TEXEL };
        let texels: Vec<u32> = Rect::sized(size).points().map(texel).collect();
        let mut slabs = outline(View { texels: &texels, pitch: side as usize, size }).to_vec();
        slabs.dedup();
        slabs.iter().map(|slab| [slab.left, slab.right, slab.bottom]).collect()
    }

    #[test]
    fn clear_rows_and_whole_vectors_of_clear_columns_are_left_out() {
        let parts = [Rect::new(50, 10, 3, 16), Rect::new(2, 26, 40, 24)];
        assert_eq!(slabs(64, &parts), [[0, 0, 10], [48, 64, 26], [2, 50, 50], [0, 0, 64]]);
    }

    #[test]
    fn a_small_saving_is_not_worth_an_outline() {
        assert!(slabs(16, &[Rect::new(2, 2, 12, 12)]).is_empty());
    }
}
