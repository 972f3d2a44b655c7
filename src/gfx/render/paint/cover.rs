//! Tracks which pixels of a band are hidden by opaque commands, so that they are not painted.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::FrameInputs;
use super::choice::hides;
use crate::gfx::list::command::{Area, Command};

const LANES: usize = 16;

/// For each column of a band, one bit for each row that is hidden.
#[derive(Default)]
pub(super) struct Cover {
    groups: Vec<ColumnGroup>,
    /// What is left of the commands.
    shown: Vec<Command>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct ColumnGroup([u32; LANES]);

impl Cover {
    /// Drops or trims those of `commands` that opaque ones in front of them hide. All lie in
    /// `region`.
    pub fn cull<'a>(
        &'a mut self,
        inputs: FrameInputs,
        commands: &'a [Command],
        region: Area,
    ) -> &'a [Command] {
        let Some(front) = commands.iter().rposition(|command| hides(command, inputs.sources))
        else {
            return commands;
        };
        // One layer of tiles, drawn in reading order, hides none of itself.
        if commands[..=front]
            .is_sorted_by(|a, b| a.area.is_followed_by(b.area) || a.area.bottom <= b.area.top)
        {
            return commands;
        }
        self.reset(region);
        self.shown.clear();
        // The columns that hold anything opaque.
        let (mut left, mut right) = (u16::MAX, 0);
        dispatch!(inputs.options.simd.0, simd => {
            for command in commands[..=front].iter().rev() {
                let opaque = hides(command, inputs.sources);
                if opaque {
                    (left, right) = (left.min(command.area.left), right.max(command.area.right));
                }
                if command.area.right <= left || command.area.left >= right {
                    self.shown.push(*command);
                } else if let Some(area) = self.add_behind(simd, command.area, opaque) {
                    self.shown.push(Command { area, ..*command });
                }
            }
        });
        self.shown.reverse();
        self.shown.extend_from_slice(&commands[front + 1..]);
        &self.shown
    }

    /// Makes all of `region` visible.
    fn reset(&mut self, region: Area) {
        let groups = groups(region);
        if self.groups.len() < groups.end {
            self.groups.resize(groups.end, ColumnGroup([0; LANES]));
        }
        self.groups[groups].fill(ColumnGroup([0; LANES]));
    }

    /// Puts `area` behind everything added so far, and gives the bounds of what shows of it. If it
    /// is `opaque`, it hides what is added later.
    #[inline(always)]
    fn add_behind<S: Simd>(&mut self, simd: S, area: Area, opaque: bool) -> Option<Area> {
        let rows = u32x16::splat(simd, area.row_bits());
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
        Some(Area {
            left: left as u16,
            top: open_rows.trailing_zeros() as u8,
            right: right as u16,
            bottom: (u32::BITS - open_rows.leading_zeros()) as u8,
        })
    }
}

#[inline(always)]
fn groups(area: Area) -> std::ops::Range<usize> {
    usize::from(area.left) / LANES..usize::from(area.right).div_ceil(LANES)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::gfx::Rect;

    /// What shows of `back` behind `front`.
    fn showing(front: Rect, opaque: bool, back: Rect) -> Option<Area> {
        let mut cover = Cover::default();
        cover.reset(Area::of(Rect::new(0, 0, 64, 32)));
        dispatch!(Level::new(), simd => {
            cover.add_behind(simd, Area::of(front), opaque);
            cover.add_behind(simd, Area::of(back), true)
        })
    }

    #[test]
    fn an_opaque_command_trims_or_hides_what_is_behind_it() {
        let (front, rect) = (Rect::new(0, 0, 20, 10), Rect::new);
        for (back, shows) in [
            (rect(5, 3, 15, 7), None),
            (rect(5, 3, 30, 5), Some(rect(20, 3, 15, 5))),
            (rect(5, 3, 10, 20), Some(rect(5, 10, 10, 13))),
        ] {
            assert_eq!(showing(front, true, back), shows.map(Area::of));
        }
    }

    #[test]
    fn a_translucent_command_hides_nothing() {
        let rect = Rect::new(5, 3, 15, 7);
        assert_eq!(showing(rect, false, rect), Some(Area::of(rect)));
    }
}
