//! Finds the commands by which a list differs from the one before.
//!
//! Take any commands that appear in both lists in the same order. A pixel that only they touch
//! cannot have changed, so the damage is the area of all the others. Any such matching is correct,
//! and a better one only repaints less, so one greedy pass is enough.

use crate::gfx::list::command::{Area, Command};

/// The last frame's commands.
#[derive(Default)]
pub(super) struct History {
    commands: Vec<(u64, Area)>,
    /// By hash, where to look for a command. Built only when the lists fall out of step.
    places: Vec<u32>,
}

impl History {
    /// Reports the area of each command that has come, gone or moved in the order.
    pub fn compare(&mut self, new: &[Command], mut changed: impl FnMut(Area)) {
        let Self { commands: old, places } = self;
        let same =
            |o: usize, n: usize| old.get(o).zip(new.get(n)).is_some_and(|(o, n)| o.0 == n.hash);
        places.clear();
        let (mut o, mut n) = (0, 0);
        loop {
            let run = old[o..].iter().zip(&new[n..]).take_while(|(o, n)| o.0 == n.hash).count();
            (o, n) = (o + run, n + run);
            if o == old.len() || n == new.len() {
                break;
            }
            if same(o + 1, n + 1) {
                changed(old[o].1);
                o += 1;
            } else {
                if places.is_empty() {
                    index(old, places);
                }
                let place = places[new[n].hash as usize & (places.len() - 1)] as usize;
                if place > o && same(place, n) {
                    old[o..place].iter().for_each(|&(_, area)| changed(area));
                    o = place;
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
    pub fn record(&mut self, commands: &[Command]) {
        self.commands.clear();
        self.commands.extend(commands.iter().map(|command| (command.hash, command.area)));
        self.places.clear();
        self.places.reserve(slots(commands.len()));
    }
}

fn slots(commands: usize) -> usize {
    (2 * commands).next_power_of_two()
}

fn index(commands: &[(u64, Area)], places: &mut Vec<u32>) {
    let slots = slots(commands.len());
    places.resize(slots, 0);
    for (place, (hash, _)) in commands.iter().enumerate().rev() {
        places[*hash as usize & (slots - 1)] = place as u32;
    }
}
