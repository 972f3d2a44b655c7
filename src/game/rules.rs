//! What each action does.

use super::content::Kind;
use super::floor::Floor;
use super::{Action, Event, Game, PLAYER, Refusal};
use crate::world::Direction;

const HIT_PERCENT: i32 = 85;
const TURNS_TO_HEAL: u32 = 8;

impl Game {
    pub(super) fn perform(&mut self, actor: usize, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Step(direction) => self.step(actor, direction)?,
            Action::Wait => {}
            Action::Descend => self.descend()?,
            Action::Reveal => {
                self.scored = false;
                self.map_floor();
                self.events.push(Event::Revealed);
            }
        }
        Ok(())
    }

    pub(super) fn recover(&mut self) {
        let player = &mut self.actors[PLAYER];
        if self.turn.is_multiple_of(TURNS_TO_HEAL) && player.health > 0 {
            player.health = player.kind.health.min(player.health + 1);
        }
    }

    fn step(&mut self, actor: usize, direction: Direction) -> Result<(), Refusal> {
        let from = self.actors[actor].pos;
        let to = from + direction;
        if self.floor.solid(to) || direction.cuts_corner(from, |pos| self.floor.solid(pos)) {
            return Err(Refusal::Blocked);
        }
        if to.x != from.x {
            self.actors[actor].faces_left = to.x < from.x;
        }
        match self.actor_at(to) {
            Some(target) => self.attack(actor, target),
            None => self.actors[actor].pos = to,
        }
        Ok(())
    }

    fn attack(&mut self, attacker: usize, target: usize) {
        let (attacker, victim) = (self.actors[attacker].kind, &mut self.actors[target]);
        let [least, most] = attacker.damage;
        let hit = self.rng.chance(HIT_PERCENT);
        let damage = hit.then(|| (self.rng.range(least..=most) - victim.kind.defence).max(1));
        victim.health = (victim.health - damage.unwrap_or(0)).max(0);
        self.events.push(Event::Attacked { attacker, target: victim.kind, damage });
        if victim.health == 0 {
            self.events.push(Event::Died(victim.kind));
            self.killer = (target == PLAYER).then_some(attacker);
        }
    }

    fn descend(&mut self) -> Result<(), Refusal> {
        if self.floor.terrain[self.actors[PLAYER].pos] != Kind::named("stairs") {
            return Err(Refusal::NoStairs);
        }
        let (floor, start, monsters) = Floor::generate(self.seed, self.floor.depth + 1);
        self.actors.splice(PLAYER + 1.., monsters);
        self.actors[PLAYER].pos = start;
        self.events.push(Event::Descended(floor.depth));
        self.floor = floor;
        Ok(())
    }
}
