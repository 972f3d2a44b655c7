//! Commands that take many steps, and what a click on the map means.

use super::Play;
use crate::game::content::{Class, Kind, Terrain};
use crate::game::travel::{self, Goal, Stop};
use crate::game::{Event, Observation};
use crate::store::Tone;
use crate::ui::Shell;
use crate::ui::keymap::Command;
use crate::ui::stage::Outcome;
use crate::world::{Direction, Pos, distance};

/// The most turns in one journey.
const LONGEST: usize = 500;

impl Play {
    /// Keeps on until there is something to tell, which is then the last line of the log.
    pub(super) fn travel(&mut self, goal: Goal, shell: &mut Shell) {
        for steps in 0..LONGEST {
            let action = match travel::next_step(self.seen(), goal) {
                Ok(action) => action,
                Err(Stop::Explored) if travel::next_step(self.seen(), Goal::Onward).is_ok() => {
                    let key = shell.keys().label(Command::Stairs);
                    return self.say(
                        format!("{} Press {key} for the way on.", Stop::Explored),
                        Tone::Plain,
                    );
                }
                Err(Stop::Threat(kind)) if steps == 0 => {
                    return self.say(
                        format!("Not with the {} so near. Fight it, or step away.", kind.name()),
                        Tone::Plain,
                    );
                }
                Err(Stop::Arrived) if self.is_on_stairs() => {
                    let key = shell.keys().label(Command::Stairs);
                    return self
                        .say(format!("You have arrived. Press {key} to go on."), Tone::Notable);
                }
                Err(stop) => return self.say(stop, Tone::Plain),
            };
            if !self.act(action, shell).is_some_and(|outcome| self.is_uneventful(&outcome)) {
                return;
            }
        }
        self.say("You pause for breath.", Tone::Plain);
    }

    fn is_uneventful(&self, Outcome { before, events }: &Outcome) -> bool {
        let trifle = |event: &Event| matches!(event, Event::Took(item, _) if matches!(item.class(), Class::Gold | Class::Oil));
        let at_shrine =
            self.seen().offer.is_some() && before.offer.is_none() && !self.seen().gifted;
        !at_shrine && events.iter().all(trifle) && discoveries(before, self.seen()).is_empty()
    }

    pub(super) fn click(&mut self, cell: Pos, shell: &mut Shell) {
        match self.meaning_of_click(cell) {
            Some(command) => self.obey(command, shell),
            None => self.travel(Goal::Cell(cell), shell),
        }
    }

    /// The one command that a click on `cell` stands for, or `None` if it is a place to travel to.
    fn meaning_of_click(&self, cell: Pos) -> Option<Command> {
        let (seen, here) = (self.seen(), self.seen().player.pos);
        if cell == here {
            return Some(match seen.here().item {
                _ if self.is_on_stairs() => Command::Stairs,
                None if seen.offer.is_none() => Command::Wait,
                _ => Command::PickUp,
            });
        }
        let (way, foe) = (Direction::towards(here, cell)?, seen.monster_at(cell).is_some());
        let reaches = seen.foe_towards(way).is_some_and(|struck| struck.pos == cell);
        let round_corner = way.cuts_corner(here, |pos| seen.is_solid(pos));
        if (distance(here, cell) == 1 || reaches) && !round_corner {
            return Some(Command::Move(way));
        }
        // In danger a click is one step, as a key is, so that the mouse can close in or flee.
        let halted =
            matches!(travel::next_step(seen, Goal::Cell(cell)), Err(Stop::Threat(_) | Stop::Harm));
        let first = *self.way_to(cell).first().filter(|_| foe || halted)?;
        Direction::towards(here, first).map(Command::Move)
    }

    /// The cells that travelling to `cell` would go through.
    pub(super) fn way_to(&self, cell: Pos) -> Vec<Pos> {
        travel::way_to(self.seen(), cell).unwrap_or_default()
    }
}

/// The landmarks that have come into sight for the first time.
pub fn discoveries(before: &Observation, after: &Observation) -> Vec<Kind<Terrain>> {
    let pairs = before
        .cells
        .values()
        .iter()
        .zip(after.cells.values())
        .filter(|_| before.depth == after.depth);
    pairs
        .filter(|(old, new)| old.terrain.is_none() && new.in_sight)
        .filter_map(|(_, new)| new.landmark())
        .collect()
}
