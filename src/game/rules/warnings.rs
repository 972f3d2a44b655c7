//! Fair play: nothing hurts the player that was not on the screen before they chose their action.

use crate::game::{Action, Area, Event, Game};
use crate::world::{Direction, Pos};

/// The turns for which a monster shows after it threatens the player from the dark.
const EXPOSURE: u8 = 3;

/// The dangers that the player could see when choosing the action that is being played out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::game) struct Warnings {
    monsters: Vec<u32>,
    marked_cells: Vec<Pos>,
}

impl Game {
    pub(in crate::game) fn visible_dangers(&self) -> Warnings {
        let shown = self.monsters().into_iter().filter(|&index| self.shows(index));
        let cells = self.floor.pending.iter().flat_map(|pending| &pending.area.cells).copied();
        let marked = |&pos: &Pos| self.floor.known.get(pos).is_some_and(|known| known.marked);
        Warnings {
            monsters: shown.map(|index| self.actors[index].id).collect(),
            marked_cells: cells.filter(marked).collect(),
        }
    }

    /// Whether the player saw this monster before choosing.
    pub(super) fn was_seen(&self, monster: usize) -> bool {
        self.warnings.monsters.contains(&self.actors[monster].id)
    }

    /// Whether the player saw a mark on this cell before choosing.
    pub(super) fn was_marked(&self, pos: Pos) -> bool {
        self.warnings.marked_cells.contains(&pos)
    }

    /// Takes the player's cell out of an area that they had no warning of.
    pub(super) fn spare_player(&self, area: &mut Area) {
        area.cells.retain(|&pos| pos != self.player().pos);
    }

    /// Lets `attack` go ahead if the player saw the monster coming. Otherwise the monster gives
    /// itself away, and that ends its turn.
    pub(in crate::game) fn telegraph_attack(&mut self, index: usize, attack: Action) -> Action {
        let (shows, was_seen, here) = (self.shows(index), self.was_seen(index), self.player().pos);
        let monster = &mut self.actors[index];
        monster.exposed = EXPOSURE;
        if shows && was_seen {
            return attack;
        }
        monster.energy = 0;
        if let Some(way) = Direction::towards(here, monster.pos).filter(|_| !shows) {
            monster.last_seen = Some(self.turn);
            self.events.push(Event::Menaced(monster.kind, way));
        }
        Action::Wait
    }
}
