//! Finds the commands that differ between this frame's list and the last.
//!
//! Take any commands that appear in both lists in the same order. A pixel that only they touch
//! cannot have changed, so the damage is the area of all the others. Any such matching is correct,
//! and a better one only repaints less, so one greedy pass is enough.

use crate::gfx::list::command::{DrawCommand, ScreenRect};

/// The last frame's commands.
#[derive(Default)]
pub(super) struct History {
    /// The hash and the area of each.
    commands: Vec<(u64, ScreenRect)>,
    /// A hash table of positions in `commands`. It is built only if commands were added or removed.
    positions: Vec<u32>,
}

impl History {
    /// Reports the area of each command that was added, removed or reordered.
    pub fn compare(&mut self, new: &[DrawCommand], mut changed: impl FnMut(ScreenRect)) {
        let Self { commands: old, positions } = self;
        let same =
            |o: usize, n: usize| old.get(o).zip(new.get(n)).is_some_and(|(o, n)| o.0 == n.hash);
        positions.clear();
        let (mut o, mut n) = (0, 0);
        loop {
            let matching =
                old[o..].iter().zip(&new[n..]).take_while(|(o, n)| o.0 == n.hash).count();
            (o, n) = (o + matching, n + matching);
            if o == old.len() || n == new.len() {
                break;
            }
            if same(o + 1, n + 1) {
                changed(old[o].1);
                o += 1;
            } else {
                if positions.is_empty() {
                    index_by_hash(old, positions);
                }
                let position = positions[new[n].hash as usize & (positions.len() - 1)] as usize;
                if position > o && same(position, n) {
                    old[o..position].iter().for_each(|&(_, area)| changed(area));
                    o = position;
                    continue;
                }
            }
            changed(new[n].area);
            n += 1;
        }
        old[o..].iter().for_each(|&(_, area)| changed(area));
        new[n..].iter().for_each(|command| changed(command.area));
    }

    /// Remembers a list for the next comparison.
    pub fn record(&mut self, commands: &[DrawCommand]) {
        self.commands.clear();
        self.commands.extend(commands.iter().map(|command| (command.hash, command.area)));
        self.positions.clear();
        self.positions.reserve(slots(commands.len()));
    }
}

fn slots(commands: usize) -> usize {
    (2 * commands).next_power_of_two()
}

fn index_by_hash(commands: &[(u64, ScreenRect)], positions: &mut Vec<u32>) {
    let slots = slots(commands.len());
    positions.resize(slots, 0);
    for (position, (hash, _)) in commands.iter().enumerate().rev() {
        positions[*hash as usize & (slots - 1)] = position as u32;
    }
}
