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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, DrawList, Rect, ivec2};

    /// Each letter stands for one command. Gives the letters that are reported as changed, sorted.
    fn changes(before: &str, after: &str) -> String {
        let commands = |letters: &str| {
            let mut list = DrawList::new(ivec2(256, 1));
            letters.bytes().for_each(|x| list.fill(Rect::new(x.into(), 0, 1, 1), Color::WHITE));
            list.commands
        };
        let (mut history, mut changed) = (History::default(), Vec::new());
        history.record(&commands(before));
        history.compare(&commands(after), |area| changed.push(area.left as u8));
        changed.sort_unstable();
        changed.dedup();
        String::from_utf8(changed).unwrap()
    }

    #[test]
    fn only_commands_that_are_added_removed_or_replaced_are_reported() {
        assert_eq!(changes("abcd", "abcd"), "");
        assert_eq!(changes("abcd", "abxcd"), "x");
        assert_eq!(changes("abcd", "axcd"), "bx");
        assert_eq!(changes("abcd", "ab"), "cd");
        assert_eq!(changes("ab", "abcd"), "cd");
        assert_eq!(changes("abcd", "acd"), "b");
    }

    #[test]
    fn of_two_commands_that_swap_one_is_reported() {
        assert!(matches!(&*changes("abcd", "acbd"), "b" | "c"));
    }
}
