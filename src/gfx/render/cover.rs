//! Tracks which pixels of a band are hidden by opaque commands, so that none is painted in vain.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::gfx::list::command::Area;

const LANES: usize = 16;

/// For each column of a band, one bit for each row that is hidden.
#[derive(Default)]
pub(super) struct Cover {
    groups: Vec<Group>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Group([u32; LANES]);

impl Cover {
    /// Makes all of `span` visible.
    #[inline(always)]
    pub fn reset(&mut self, span: Area) {
        let groups = groups(span);
        if self.groups.len() < groups.end {
            self.groups.resize(groups.end, Group([0; LANES]));
        }
        self.groups[groups].fill(Group([0; LANES]));
    }

    /// The bounds of what can still be seen of `area`. If it is `opaque`, it then hides the rest.
    #[inline(always)]
    pub fn expose<S: Simd>(&mut self, simd: S, area: Area, opaque: bool) -> Option<Area> {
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
        Some(Area {
            left: left as u16,
            top: base + open_rows.trailing_zeros() as u16,
            right: right as u16,
            bottom: base + (u32::BITS - open_rows.leading_zeros()) as u16,
        })
    }
}

#[inline(always)]
fn groups(area: Area) -> std::ops::Range<usize> {
    usize::from(area.left) / LANES..usize::from(area.right).div_ceil(LANES)
}

/// The rows of an area that lies within one band.
#[inline(always)]
pub(super) fn row_bits(area: Area) -> u32 {
    u32::MAX >> (32 - area.height()) << (area.top % 32)
}
