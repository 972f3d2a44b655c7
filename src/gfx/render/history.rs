//! Finds what differs between a frame and what its target holds.
//!
//! Each cell of the screen gets one hash, of all the commands that touch it, in order. Two pictures
//! are the same wherever their hashes are, whichever renderer drew them and however long ago.

use glam::IVec2;

use super::damage::{CELL, Damage, cells_in};
use crate::gfx::hash::{SPREAD, hash_all, hash_pair, word};
use crate::gfx::list::command::{Area, Command, Gradient, Op, Span};
use crate::gfx::pixels::next_id;
use crate::gfx::target::{Format, Owner};
use crate::gfx::{Color, Contents, DrawList, Target};

/// The hashes of one picture.
#[derive(Clone, Debug, Default)]
pub(in crate::gfx) struct Fingerprint {
    size: IVec2,
    format: Format,
    /// Row by row. There are none if the picture is not known.
    cells: Vec<u64>,
}

impl Fingerprint {
    /// Says that the picture has been changed by other means.
    pub fn forget(&mut self) {
        self.cells.clear();
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.size, self.format) == (other.size, other.format)
    }

    fn hash(&mut self, list: &DrawList) {
        let (columns, rows) = cells_in(self.size);
        self.cells.resize(columns * rows, 0);
        for (row, bin) in self.cells.chunks_mut(columns.max(1)).zip(&list.bins) {
            for command in &bin.commands {
                let hash = hash_command(list, command);
                let add =
                    |cell: &mut u64| *cell = (cell.rotate_left(29) ^ hash).wrapping_mul(SPREAD);
                let cell = |x: u16| (usize::from(x) / CELL).min(row.len() - 1);
                let (first, last) = (cell(command.area.left), cell(command.area.right - 1));
                // Most commands touch one cell or two. Adding to both ends, even where they are the
                // same cell, spares a branch that could not be predicted.
                add(&mut row[first]);
                add(&mut row[last]);
                if last - first > 1 {
                    row[first + 1..last].iter_mut().for_each(add);
                }
            }
        }
    }
}

/// A hash of everything about a command that affects a pixel.
#[inline(always)]
fn hash_command(list: &DrawList, command: &Command) -> u64 {
    let Command { area: Area { left, right, top, bottom }, op, origin, index, color, extra } =
        *command;
    let content = match op {
        Op::Fill | Op::FadeFill => 0,
        Op::Shape => {
            let bits = |&Span { y, left, right }| bytemuck::cast([y, left, right, 0]);
            hash_all(list.shapes.of(command).iter().map(bits))
        }
        Op::Light => {
            let Gradient { rect, corners } = list.gradients[index as usize];
            let [a, b, c, d] = corners.map(Color::bits);
            hash_all([word([rect.x, rect.y]), word([rect.w, rect.h]), word([a, b]), word([c, d])])
        }
        _ => list.stamps[index as usize].key,
    };
    let place = bytemuck::cast([left, right, u16::from_le_bytes([top, bottom]), op as u16]);
    let origin = u64::from(bytemuck::cast::<_, u32>(origin)).wrapping_mul(SPREAD);
    hash_pair(hash_pair(place, content ^ origin), word([color.bits(), extra]))
}

/// The frames that a renderer drew last, from the newest.
#[derive(Default)]
pub(super) struct History([PastFrame; 9]);

#[derive(Default)]
struct PastFrame {
    fingerprint: Fingerprint,
    /// The address and stride of its target, unless that was a [`Frame`](crate::gfx::Frame).
    memory: Option<(usize, usize)>,
}

impl History {
    /// Sets `damage` to the cells of `list` that must be painted, and remembers the frame.
    ///
    /// Those are the cells that differ from what the target holds, or from the last frame. Where
    /// buffers take turns, the last frame is in another buffer, and it is what the window shows.
    pub fn find_damage(&mut self, list: &DrawList, target: &mut Target, damage: &mut Damage) {
        let tracked = target.contents == Contents::LastFrame;
        let now = self.begin_frame(target);
        if tracked {
            now.fingerprint.hash(list);
            self.reserve_like_newest();
        }
        let [PastFrame { fingerprint: now, memory }, before @ ..] = &self.0;
        let mut lent = before.iter().filter(|past| past.memory.is_some());
        let held = match &target.owner {
            Owner::Frame { fingerprint, .. } => Some(&**fingerprint),
            Owner::Caller => {
                lent.next().filter(|past| past.memory == *memory).map(|past| &past.fingerprint)
            }
            Owner::SwapChain(age) => {
                age.checked_sub(1).and_then(|n| lent.nth(n)).map(|past| &past.fingerprint)
            }
        };
        let held = held.filter(|held| held.is_like(now)).map_or(&[][..], |held| &held.cells);
        let shown = before.iter().map(|past| &past.fingerprint).find(|past| past.is_like(now));
        let shown = shown.map_or(held, |shown| &shown.cells);
        if [&now.cells, held, shown].iter().any(|cells| cells.is_empty()) {
            damage.collect(target.size, |_| true);
        } else {
            damage.collect(target.size, |n| now.cells[n] != held[n] || now.cells[n] != shown[n]);
        }

        if let Owner::Frame { fingerprint, id } = &mut target.owner
            && (!tracked || fingerprint.cells != now.cells)
        {
            (fingerprint.size, fingerprint.format, **id) = (now.size, now.format, next_id());
            fingerprint.cells.clone_from(&now.cells);
        }
    }

    /// Puts a frame with no hashes yet in the place of the oldest.
    fn begin_frame(&mut self, target: &Target) -> &mut PastFrame {
        self.0.rotate_right(1);
        let now = &mut self.0[0];
        now.fingerprint.forget();
        (now.fingerprint.size, now.fingerprint.format) = (target.size, target.format);
        now.memory = match target.owner {
            Owner::Frame { .. } => None,
            _ => Some((target.pixels.as_ptr().addr(), target.stride)),
        };
        now
    }

    /// Makes room for every frame at once, so that the next few do not allocate.
    fn reserve_like_newest(&mut self) {
        let needed = self.0[0].fingerprint.cells.len();
        for PastFrame { fingerprint: Fingerprint { cells, .. }, .. } in &mut self.0 {
            cells.reserve_exact(needed.saturating_sub(cells.len()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Rect, ivec2};

    /// The hashes of three cells, after fills that each have a first cell, a length and a colour.
    fn hashes(fills: &[(i32, i32, u32)]) -> Vec<u64> {
        let mut list = DrawList::new(ivec2(96, 32));
        for &(first, length, color) in fills {
            list.fill(Rect::new(first * 32, 0, length * 32, 32), Color::hex(color));
        }
        let mut fingerprint = Fingerprint { size: list.size, ..Fingerprint::default() };
        fingerprint.hash(&list);
        fingerprint.cells
    }

    #[test]
    fn a_cell_changes_only_with_the_commands_over_it_and_their_order() {
        let before = hashes(&[(0, 3, 1), (1, 1, 2), (2, 1, 3)]);
        let changed = |fills| [0, 1, 2].map(|cell| hashes(fills)[cell] != before[cell]);
        assert_eq!(changed(&[(0, 3, 1), (2, 1, 3), (1, 1, 2)]), [false; 3]);
        assert_eq!(changed(&[(1, 1, 2), (0, 3, 1), (2, 1, 3)]), [false, true, false]);
        assert_eq!(changed(&[(0, 3, 1), (1, 1, 2)]), [false, false, true]);
        assert_eq!(changed(&[(0, 3, 9), (1, 1, 2), (2, 1, 3)]), [true; 3]);
    }
}
