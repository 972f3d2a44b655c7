//! Clears a region only where the first commands do not cover it anyway.

use super::Rows;
use crate::gfx::list::command::Area;

/// The part of a region that has been neither cleared nor covered.
pub(super) struct Uncovered {
    region: Area,
    /// The rows that are not covered from side to side.
    rows: u32,
    /// What is covered of the rows that are being worked along.
    begun: Option<Area>,
}

impl Uncovered {
    /// All of `region`, or with `clear` false, none of it.
    pub fn new(region: Area, clear: bool) -> Self {
        Self { region, rows: if clear { region.row_bits() } else { 0 }, begun: None }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Says that `area` is about to be painted. Unless it `hides` what is under it and carries on
    /// from the left, all that is still uncovered becomes `blank`.
    pub fn before_painting(&mut self, area: Area, hides: bool, rows: &mut Rows, blank: u32) {
        let carries_on =
            self.begun.map_or(area.left == self.region.left, |it| it.is_followed_by(area));
        if !hides || !carries_on {
            self.clear(rows, blank);
        } else if area.right == self.region.right {
            (self.rows, self.begun) = (self.rows & !area.row_bits(), None);
        } else {
            self.begun = Some(area);
        }
    }

    pub fn clear(&mut self, rows: &mut Rows, blank: u32) {
        let uncovered = std::mem::take(&mut self.rows);
        if uncovered == 0 {
            return;
        }
        for (y, row) in (self.region.top..).zip(rows.rows_of(self.region)) {
            let begun = self.begun.filter(|begun| (begun.top..begun.bottom).contains(&y));
            if uncovered >> y & 1 == 1 {
                row[begun.map_or(0, |begun| usize::from(begun.right - self.region.left))..]
                    .fill(blank);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::Rect;

    /// A region of 3 by 2 pixels, with 0 for those that are cleared around some opaque areas.
    fn cleared(areas: &[Rect]) -> [u32; 6] {
        let mut pixels = [9; 6];
        let mut rows = Rows { pixels: &mut pixels, stride: 3, top: 0, traffic: Default::default() };
        let mut uncovered = Uncovered::new(Area::of(Rect::new(0, 0, 3, 2)), true);
        areas
            .iter()
            .for_each(|&area| uncovered.before_painting(Area::of(area), true, &mut rows, 0));
        uncovered.clear(&mut rows, 0);
        pixels
    }

    #[test]
    fn what_is_covered_from_the_left_is_not_cleared() {
        assert_eq!(cleared(&[Rect::new(0, 0, 1, 2), Rect::new(1, 0, 2, 2)]), [9; 6]);
        assert_eq!(cleared(&[Rect::new(0, 0, 3, 1), Rect::new(0, 1, 1, 1)]), [9, 9, 9, 9, 0, 0]);
        assert_eq!(cleared(&[Rect::new(0, 0, 1, 2), Rect::new(2, 0, 1, 2)]), [9, 0, 0, 9, 0, 0]);
    }
}
