//! Tracks which pixels of a band are hidden by opaque commands, so that they are not painted.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::gfx::list::command::ScreenRect;

const LANES: usize = 16;

/// For each column of a band, one bit for each row that is hidden.
#[derive(Default)]
pub(super) struct Cover {
    groups: Vec<ColumnGroup>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct ColumnGroup([u32; LANES]);

impl Cover {
    /// Makes all of `region` visible.
    #[inline(always)]
    pub fn reset(&mut self, region: ScreenRect) {
        let groups = groups(region);
        if self.groups.len() < groups.end {
            self.groups.resize(groups.end, ColumnGroup([0; LANES]));
        }
        self.groups[groups].fill(ColumnGroup([0; LANES]));
    }

    /// Puts `area` behind everything added so far, and gives the bounds of what shows of it. If it
    /// is `opaque`, it hides what is added later.
    #[inline(always)]
    pub fn add_behind<S: Simd>(
        &mut self,
        simd: S,
        area: ScreenRect,
        opaque: bool,
    ) -> Option<ScreenRect> {
        let rows = u32x16::splat(simd, row_bits(area));
        let none = u32x16::splat(simd, 0);
        let (mut left, mut right, mut open_rows) = (u32::MAX, 0, none);
        for index in groups(area) {
            let group = &mut self.groups[index].0;
            let first = (index * LANES) as u32;
            let from_left =
                u32x16::from_fn(simd, |lane| lane as u32) + first.wrapping_sub(area.left.into());
            let wanted = from_left.simd_lt(area.width() as u32).select(rows, none);
            let hidden = u32x16::load_array_ref(simd, group);
            let open = wanted & !hidden;
            let columns = open.simd_ne(0).to_bitmask() as u16;
            if columns != 0 {
                left = left.min(first + columns.trailing_zeros());
                right = first + u16::BITS - columns.leading_zeros();
                open_rows |= open;
                if opaque {
                    (hidden | wanted).store_array(group);
                }
            }
        }
        if right == 0 {
            return None;
        }
        let open_rows = open_rows.to_array().into_iter().fold(0, |all, rows| all | rows);
        let base = area.top & !31;
        Some(ScreenRect {
            left: left as u16,
            top: base + open_rows.trailing_zeros() as u16,
            right: right as u16,
            bottom: base + (u32::BITS - open_rows.leading_zeros()) as u16,
        })
    }
}

#[inline(always)]
fn groups(area: ScreenRect) -> std::ops::Range<usize> {
    usize::from(area.left) / LANES..usize::from(area.right).div_ceil(LANES)
}

/// One bit for each row of an area that lies within one band.
#[inline(always)]
pub(super) fn row_bits(area: ScreenRect) -> u32 {
    u32::MAX >> (32 - area.height()) << (area.top % 32)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::gfx::Rect;

    /// What shows of `back` behind `front`, in the second band of a target.
    fn showing(front: Rect, opaque: bool, back: Rect) -> Option<ScreenRect> {
        let mut cover = Cover::default();
        cover.reset(ScreenRect::of(Rect::new(0, 32, 64, 32)));
        dispatch!(Level::new(), simd => {
            cover.add_behind(simd, ScreenRect::of(front), opaque);
            cover.add_behind(simd, ScreenRect::of(back), true)
        })
    }

    #[test]
    fn an_opaque_command_trims_or_hides_what_is_behind_it() {
        let (front, rect) = (Rect::new(0, 32, 20, 10), Rect::new);
        for (back, shows) in [
            (rect(5, 35, 15, 7), None),
            (rect(5, 35, 30, 5), Some(rect(20, 35, 15, 5))),
            (rect(5, 35, 10, 20), Some(rect(5, 42, 10, 13))),
        ] {
            assert_eq!(showing(front, true, back), shows.map(ScreenRect::of));
        }
    }

    #[test]
    fn a_translucent_command_hides_nothing() {
        let rect = Rect::new(5, 35, 15, 7);
        assert_eq!(showing(rect, false, rect), Some(ScreenRect::of(rect)));
    }
}
