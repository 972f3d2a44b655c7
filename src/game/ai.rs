//! What monsters decide to do.

use super::{Action, Game, PLAYER};
use crate::world::flow::Flow;
use crate::world::{Direction, fov};

/// How many turns a monster keeps hunting after it loses sight of the player.
const PERSISTENCE: i32 = 12;

impl Game {
    pub(super) fn run_monsters(&mut self) {
        self.actors.retain(|actor| actor.health > 0);
        let player = self.actors[PLAYER].pos;
        let chase = Flow::towards(self.floor.footing(), [player]);
        for index in PLAYER + 1..self.actors.len() {
            let monster = &mut self.actors[index];
            let pos = monster.pos;
            // Sight is symmetric, so a monster in the player's view has the player in its own.
            let sees =
                self.floor.known[pos].in_sight && fov::within(pos - player, monster.kind.sight);
            monster.hunting = if sees { PERSISTENCE } else { (monster.hunting - 1).max(0) };
            let step = if monster.hunting > 0 {
                chase.downhill(pos, |to| to == player || self.actor_at(to).is_none())
            } else {
                self.rng.pick(&Direction::ALL).filter(|&way| self.actor_at(pos + way).is_none())
            };
            // A wanderer that meets a wall just stands there.
            let _ = self.perform(index, step.map_or(Action::Wait, Action::Step));
            if self.killer.is_some() {
                break;
            }
        }
    }
}
