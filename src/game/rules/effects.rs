//! Powers: marking their cells, and what each effect does when it lands.

use crate::game::aim::Area;
use crate::game::content::{Effect, Glow, Kind, Power, Status, Trait};
use crate::game::floor::{Cell, Pending};
use crate::game::kit::Stack;
use crate::game::{Awareness, Cause, Event, Game, PLAYER};
use crate::world::{Direction, Pos, distance};

const FLARE_COLOR: [u8; 3] = [255, 170, 160];
/// The most monsters that summoning brings a floor to.
const CROWD: usize = 60;

impl Cause {
    /// The power of whatever this is.
    pub fn power(self) -> Option<&'static Power> {
        match self {
            Self::Monster(kind) => kind.row().power.as_ref(),
            Self::Item(kind) => kind.row().power.as_ref(),
            Self::Trap(kind) => kind.row().power.as_ref(),
            Self::Fire | Self::Poison => None,
        }
    }
}

impl Game {
    pub(in crate::game) fn area(&self, power: &Power, origin: Pos, target: Pos) -> Area {
        Area::of(
            power,
            origin,
            target,
            |pos| self.floor.screens(pos),
            |pos| self.actor_at(pos).is_some(),
        )
    }

    /// Uses the power of `cause`, now or after its delay, and returns where it goes.
    pub(super) fn invoke(
        &mut self,
        cause: Cause,
        user: Option<usize>,
        origin: Pos,
        target: Pos,
    ) -> Option<Area> {
        let power = cause.power()?;
        let mut area = self.area(power, origin, target);
        // Something unseen may stop a throw short, and the player could not know of that.
        if user == Some(PLAYER)
            && area.catches_user(target)
            && !self.observe().area(power, target).catches_user(target)
        {
            self.spare_player(&mut area);
        }
        let noticed = user
            .map_or(self.floor.known[origin].in_sight || origin == self.player().pos, |user| {
                self.shows(user)
            });
        if noticed && !power.verb.is_empty() {
            self.events.push(Event::Invoked(cause));
        }
        if power.delay == 0 {
            self.show_flight(cause, &area, power.radius);
            self.land(&power.effects, &area, cause, user);
        } else {
            let owner = user.filter(|&user| user != PLAYER).map(|user| self.actors[user].id);
            self.floor.pending.push(Pending {
                cause,
                owner,
                area: area.clone(),
                due: self.turn + power.delay,
            });
        }
        Some(area)
    }

    /// Lands the powers whose delay is over. Doing so is its owner's action for the turn.
    pub(in crate::game) fn land_pending(&mut self) {
        for mut pending in std::mem::take(&mut self.floor.pending) {
            let able = |&index: &usize| {
                self.actors[index].alive() && !self.actors[index].is(Status::Stunned)
            };
            let user =
                self.actors.iter().position(|actor| Some(actor.id) == pending.owner).filter(able);
            if pending.owner.is_some() && user.is_none() {
                continue;
            }
            if pending.due > self.turn {
                self.floor.pending.push(pending);
            } else if let Some(power) = pending.cause.power() {
                user.inspect(|&user| self.actors[user].energy -= 100);
                if !self.was_marked(self.player().pos) {
                    self.spare_player(&mut pending.area);
                }
                self.show_flight(pending.cause, &pending.area, power.radius);
                self.land(&power.effects, &pending.area, pending.cause, user);
            }
        }
    }

    /// Reports as much of a flight as the player can see.
    pub(super) fn show_flight(&mut self, cause: Cause, area: &Area, radius: i32) {
        let shown = |pos: &Pos| self.floor.known[*pos].in_sight;
        let mut way = std::iter::once(area.origin).chain(area.flight.iter().copied()).filter(shown);
        if let Some(from) = way.next() {
            let to = way.next_back().unwrap_or(from);
            let spread = if to == area.centre() { radius } else { 0 };
            self.events.push(Event::Flew(cause, from, to, spread));
        }
    }

    /// Does `effects` to an area, and to those who stand in it when it starts.
    pub(super) fn land(
        &mut self,
        effects: &[Effect],
        area: &Area,
        cause: Cause,
        user: Option<usize>,
    ) {
        // A monster aims round itself. The player is asked first, and may choose to be caught.
        let spared = user
            .filter(|&user| user != PLAYER && !area.flight.is_empty())
            .map(|user| self.actors[user].pos);
        let touched = |&pos: &Pos| self.floor.cells.contains(pos) && Some(pos) != spared;
        let cells: Vec<Pos> = area.cells.iter().copied().filter(touched).collect();
        let struck: Vec<usize> = cells.iter().filter_map(|&pos| self.actor_at(pos)).collect();
        for &effect in effects {
            self.affect_place(effect, area, user);
            cells.iter().for_each(|&pos| self.affect_cell(effect, pos));
            for &target in &struck {
                if self.actors[target].alive() {
                    self.affect_creature(effect, target, area.origin, cause, user);
                }
            }
        }
    }

    fn affect_creature(
        &mut self,
        effect: Effect,
        target: usize,
        origin: Pos,
        cause: Cause,
        user: Option<usize>,
    ) {
        let (pos, kind) = (self.actors[target].pos, self.actors[target].kind);
        let bonus = if matches!(cause, Cause::Item(_)) && target != PLAYER {
            self.kit.bonus()
        } else {
            Default::default()
        };
        match effect {
            Effect::Damage(dice) => {
                let damage =
                    (self.rng.range(dice.range()) + bonus.missile - self.defence(target)).max(1);
                self.hurt(target, damage, cause);
            }
            Effect::Scorch(dice) if !self.has(target, Trait::Fireproof) => {
                let damage = self.rng.range(dice.range()) + bonus.fire * 2;
                self.hurt(target, damage, cause);
            }
            Effect::Heal(amount) if target != PLAYER || user == Some(PLAYER) => {
                match self.heal(target, amount) {
                    0 => {}
                    gained => self.witness(target, Event::Healed(kind, gained, pos)),
                }
            }
            Effect::Cure => [Status::Poisoned, Status::Burning]
                .into_iter()
                .for_each(|status| self.actors[target].end(status)),
            Effect::Status(status, turns) => self.afflict(target, status, turns),
            Effect::Mark(turns) if target == PLAYER => self.afflict(target, Status::Marked, turns),
            Effect::Douse(turns) if target == PLAYER && !self.kit.flame => {
                self.afflict(target, Status::Snuffed, turns)
            }
            Effect::Sleep if target != PLAYER => self.actors[target].awareness = Awareness::Asleep,
            Effect::Knockback => self.shove(target, Direction::towards(origin, pos)),
            Effect::Pull => (1..distance(pos, origin)).for_each(|_| {
                self.shove(target, Direction::towards(self.actors[target].pos, origin))
            }),
            Effect::Teleport => self.teleport(target),
            Effect::Oil(change) if target == PLAYER => _ = self.drain(-change),
            Effect::Steal(amount) if target == PLAYER => {
                if let (taken @ 1.., Some(thief)) = (self.drain(amount), user) {
                    self.actors[thief].loot += taken;
                    self.afflict(thief, Status::Afraid, 60);
                }
            }
            _ => {}
        }
    }

    fn affect_cell(&mut self, effect: Effect, pos: Pos) {
        let floor = &mut self.floor;
        match effect {
            Effect::Ignite(turns) => self.ignite(pos, turns),
            Effect::Smoke(turns) if !floor.screens(pos) => {
                floor.smoke[pos] = floor.smoke[pos].max(turns)
            }
            Effect::Kindle => _ = floor.change(pos, |terrain| terrain.kindled),
            Effect::Douse(_) => _ = floor.change(pos, |terrain| terrain.doused),
            Effect::Demolish
                if floor.screens(pos)
                    && floor.cells.contains(pos - 1)
                    && floor.cells.contains(pos + 1) =>
            {
                floor.set(pos, Cell::new(Kind::named("gravel")));
            }
            Effect::Demolish => _ = floor.change(pos, |terrain| terrain.demolished),
            _ => {}
        }
    }

    /// The effects that happen once, wherever the power lands.
    fn affect_place(&mut self, effect: Effect, area: &Area, user: Option<usize>) {
        match (effect, user) {
            (Effect::Noise(reach), _) => self.noise(area.centre(), reach),
            (Effect::Light(radius, turns), _) => {
                self.floor.lamps.push((
                    area.centre(),
                    Glow { radius, color: FLARE_COLOR, bright: true },
                    self.turn + turns,
                ));
            }
            (Effect::Blink, Some(user)) => {
                let safe = |&&pos: &&Pos| self.is_free(user, pos) && self.floor.fire[pos] == 0;
                if let Some(&to) = area.flight.iter().rfind(safe) {
                    self.actors[user].end(Status::Stuck);
                    self.place(user, to);
                }
            }
            (Effect::Summon(kind), _) if self.actors.len() < CROWD => {
                let mut around = Direction::ALL.map(|way| area.centre() + way);
                self.rng.shuffle(&mut around);
                let room = around
                    .into_iter()
                    .find(|&pos| self.floor.walkable(pos) && self.actor_at(pos).is_none());
                room.inspect(|&pos| self.spawn(kind, pos, Awareness::Hunting));
            }
            (Effect::Perish, Some(user)) => {
                self.witness(user, Event::Died(self.actors[user].kind, self.actors[user].pos));
                self.actors[user].health = 0;
            }
            (Effect::Map, _) => self.map_floor(),
            (Effect::Vanish, _) if area.cells.contains(&self.player().pos) => self.shake_off(),
            (Effect::Gift(gift), _) => self.bestow(gift),
            (Effect::Make(kind), _) => self.receive(Stack { kind, count: 1 }),
            _ => {}
        }
    }

    /// Sets a cell alight for at least `turns`, unless it is wet or bare rock.
    pub(in crate::game) fn ignite(&mut self, pos: Pos, turns: u8) {
        let floor = &mut self.floor;
        let terrain = floor.terrain(pos);
        floor.change(pos, |terrain| terrain.kindled);
        if floor.fire[pos] == 0 && !terrain.wet && (terrain.fuel > 0 || floor.walkable(pos)) {
            floor.fire[pos] = turns.max(terrain.fuel);
        }
    }

    fn drain(&mut self, amount: i32) -> i32 {
        let taken = -self.kit.pour(-amount);
        self.events.extend((taken > 0).then_some(Event::Drained(taken)));
        taken
    }

    pub(super) fn is_free(&self, actor: usize, pos: Pos) -> bool {
        self.can_stand(actor, pos) && self.actor_at(pos).is_none()
    }

    fn shove(&mut self, actor: usize, direction: Option<Direction>) {
        let (from, fixed) = (
            self.actors[actor].pos,
            self.actors[actor].born(Trait::Rooted) || self.actors[actor].kind.boss_of.is_some(),
        );
        if let Some(way) = direction.filter(|&way| {
            !fixed
                && self.is_free(actor, from + way)
                && !way.cuts_corner(from, |pos| self.floor.solid(pos))
        }) {
            self.place(actor, from + way);
        }
    }

    fn teleport(&mut self, actor: usize) {
        let from = self.actors[actor].pos;
        let safe = |&pos: &Pos| {
            self.floor.terrain(pos).id() == "floor"
                && self.floor.fire[pos] == 0
                && self.is_free(actor, pos)
        };
        let mut places: Vec<Pos> = self.reachable().into_iter().filter(safe).collect();
        places.sort_by_key(|&pos| -distance(pos, from));
        if let Some(to) = self.rng.pick(&places[..places.len().div_ceil(2)]) {
            self.actors[actor].end(Status::Stuck);
            self.place(actor, to);
            if actor == PLAYER {
                self.shake_off();
            }
        }
    }
}
