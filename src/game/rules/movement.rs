//! Steps, what is stepped on, and stairs.

use crate::game::aim::struck_cells;
use crate::game::content::{Kind, Passage, RULES, Status, Trait};
use crate::game::furnish::{self, Furnished};
use crate::game::senses::Senses;
use crate::game::{Actor, Awareness, Cause, Ending, Event, Game, PLAYER, Refusal};
use crate::world::{Direction, Pos};

impl Game {
    pub(super) fn step(&mut self, actor: usize, direction: Direction) -> Result<(), Refusal> {
        let from = self.actors[actor].pos;
        let to = from + direction;
        if direction.cuts_corner(from, |pos| self.floor.solid(pos)) {
            return Err(if self.floor.solid(to) { Refusal::Blocked } else { Refusal::Corner });
        }
        if self.floor.solid(to) {
            return if actor == PLAYER { self.work(to) } else { Err(Refusal::Blocked) };
        }
        match self.foe_towards(actor, direction) {
            Some(_) if actor == PLAYER && self.would_run(actor) => return Err(Refusal::Afraid),
            Some(foe) => self.strike(actor, foe),
            None if self.actor_at(to).is_some() => return Err(Refusal::Blocked),
            None if !self.can_stand(actor, to) => return Err(Refusal::Gap),
            None if self.actors[actor].is(Status::Stuck) => {
                self.events.extend((actor == PLAYER).then_some(Event::Struggled(Status::Stuck)))
            }
            None => self.place(actor, to),
        }
        if to.x != from.x {
            self.actors[actor].faces_left = to.x < from.x;
        }
        Ok(())
    }

    /// Whether a creature is afraid, and has somewhere to step.
    fn would_run(&self, actor: usize) -> bool {
        let creature = &self.actors[actor];
        let open = |way: Direction| {
            self.is_free(actor, creature.pos + way)
                && !way.cuts_corner(creature.pos, |pos| self.floor.solid(pos))
                && self.foe_towards(actor, way).is_none()
        };
        creature.is(Status::Afraid)
            && !creature.is(Status::Stuck)
            && Direction::ALL.into_iter().any(open)
    }

    /// Whom a step in this direction would strike.
    pub(in crate::game) fn foe_towards(&self, actor: usize, direction: Direction) -> Option<usize> {
        let (Actor { pos: from, awareness, .. }, floor) = (&self.actors[actor], &self.floor);
        let reach = self.has(actor, Trait::Reach);
        let mut cells =
            struck_cells(*from, direction, reach, |pos| floor.solid(pos), |pos| floor.opaque(pos));
        // A creature that has not noticed the other is walked up to, not jabbed at.
        let engaged = |&foe: &usize| {
            if actor == PLAYER { self.shows(foe) } else { *awareness == Awareness::Hunting }
        };
        let next = self.actor_at(cells.next()?);
        next.or_else(|| self.actor_at(cells.next()?).filter(engaged))
            .filter(|&other| (other == PLAYER) != (actor == PLAYER))
    }

    pub(in crate::game) fn can_stand(&self, actor: usize, pos: Pos) -> bool {
        let creature = &self.actors[actor];
        !self.floor.solid(pos)
            && match self.floor.terrain(pos) {
                terrain if creature.born(Trait::Aquatic) => terrain.wet,
                terrain => terrain.passage == Passage::Open || creature.born(Trait::Flies),
            }
    }

    /// Lights a brazier or smashes a barricade.
    fn work(&mut self, pos: Pos) -> Result<(), Refusal> {
        let terrain = self.floor.cells.get(pos).ok_or(Refusal::Blocked)?.terrain;
        if terrain.kindled.is_some() && self.kit.oil() < RULES.brazier_oil {
            return Err(Refusal::NoOil);
        }
        let result = self
            .floor
            .change(pos, |terrain| terrain.kindled.or(terrain.smashed))
            .ok_or(Refusal::Blocked)?;
        self.events.push(Event::Worked(result));
        match terrain.kindled {
            Some(_) => _ = self.kit.pour(-RULES.brazier_oil),
            None => self.noise(pos, RULES.smash_noise),
        }
        Ok(())
    }

    /// Puts a creature on a free cell, however it got there.
    pub(super) fn place(&mut self, actor: usize, to: Pos) {
        let (creature, terrain) = (&mut self.actors[actor], self.floor.terrain(to));
        creature.pos = to;
        let (id, grounded, weaver) =
            (creature.id, !creature.born(Trait::Flies), creature.born(Trait::Weaver));
        self.floor.pending.retain(|pending| pending.owner != Some(id));
        if terrain.wet {
            creature.end(Status::Burning);
        }
        if terrain.snare > 0 && !weaver {
            self.afflict(actor, Status::Stuck, terrain.snare);
        }
        if terrain.snare == 0 || !weaver {
            self.floor.change(to, |terrain| terrain.entered);
        }
        if grounded && terrain.power.is_some() {
            if actor == PLAYER || self.floor.known[to].in_sight {
                self.floor.unmask(to);
            }
            self.invoke(Cause::Trap(terrain), None, to, to);
        }
        if actor == PLAYER {
            self.noise(to, (terrain.noise.max(1) - self.kit.bonus().stealth).max(0));
            self.gather();
        }
    }

    pub(super) fn descend(&mut self) -> Result<(), Refusal> {
        match self.floor.terrain(self.player().pos) {
            terrain if terrain == Kind::named("stairs") => {
                let Furnished { floor, start, monsters } =
                    furnish::floor(self.seed, self.floor.depth + 1);
                self.events.push(Event::Descended(floor.depth));
                (self.senses, self.floor) = (Senses::new(floor.cells.size()), floor);
                self.actors.truncate(PLAYER + 1);
                self.actors[PLAYER].pos = start;
                self.actors[PLAYER].end(Status::Stuck);
                monsters
                    .into_iter()
                    .for_each(|(kind, pos, awareness)| self.spawn(kind, pos, awareness));
            }
            terrain if terrain != Kind::named("way-out") => return Err(Refusal::NoStairs),
            _ if !self.kit.flame => return Err(Refusal::NoFlame),
            _ => {
                self.events.push(Event::Escaped);
                self.ending = Some(Ending::Won);
            }
        }
        Ok(())
    }
}
