//! What each turn does by itself: fire, smoke, statuses, oil, mending and the gathering dark.

use crate::game::content::{Kind, Monster, RULES, Status, Trait};
use crate::game::{Action, Awareness, Cause, Event, Game, Lantern, Light, PLAYER};
use crate::world::flow::Flow;
use crate::world::{Direction, Pos};

/// The chance each turn that fire crosses to a cell of ordinary fuel.
const SPREAD_PERCENT: i32 = 55;
/// The turns for which one burns after standing in fire, and for which a dead fire smokes.
const AFTERBURN: u8 = 3;
/// The oil at which the player is warned.
const LOW_OIL: i32 = 60;
/// How many steps away hunters appear.
const AMBUSH: std::ops::Range<i32> = 9..15;

impl Game {
    pub(in crate::game) fn upkeep(&mut self, action: Action) {
        (0..self.actors.len()).for_each(|actor| self.suffer(actor));
        self.spread_fire();
        self.floor.smoke.values_mut().iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
        self.floor.lamps.retain(|&(.., until)| until > self.turn);
        if self.ending.is_none() {
            self.mend();
            self.gather_gloom(action);
            self.burn_oil();
        }
    }

    /// Fire harms those in it before it spreads, so whoever it reaches has a turn to leave.
    fn suffer(&mut self, actor: usize) {
        let pos = self.actors[actor].pos;
        if self.floor.fire[pos] > 0 && !self.actors[actor].born(Trait::Flies) {
            self.afflict(actor, Status::Burning, AFTERBURN);
        }
        if self.actors[actor].is(Status::Burning) {
            let stoked = if actor == PLAYER { 0 } else { self.kit.bonus().fire };
            self.hurt(actor, RULES.burn + stoked, Cause::Fire);
            if self.floor.terrain(pos).fuel > 0 {
                self.ignite(pos, 1);
            }
        }
        if self.actors[actor].is(Status::Poisoned) {
            self.hurt(actor, 1, Cause::Poison);
        }
        let creature = &mut self.actors[actor];
        creature.exposed = creature.exposed.saturating_sub(1);
        creature.statuses.retain_mut(|(_, turns)| {
            *turns = turns.saturating_sub(1);
            *turns > 0
        });
    }

    fn spread_fire(&mut self) {
        let burning: Vec<Pos> = self.floor.fire.find(|&turns| turns > 0).collect();
        for &pos in &burning {
            for near in Direction::STRAIGHT.map(|way| pos + way) {
                let Some(terrain) = self.floor.cells.get(near).map(|cell| cell.terrain) else {
                    continue;
                };
                if terrain.fuel > 0 && (terrain.flashes || self.rng.chance(SPREAD_PERCENT)) {
                    self.ignite(near, 1);
                }
            }
        }
        for pos in burning {
            self.floor.fire[pos] -= 1;
            if self.floor.fire[pos] == 0
                && self.floor.change(pos, |terrain| terrain.burnt).is_some()
            {
                self.floor.smoke[pos] = AFTERBURN;
            }
        }
    }

    fn mend(&mut self) {
        if self.senses.light(self.player().pos) == Light::Lit && !self.player().is(Status::Poisoned)
        {
            let mended = self.kit.mended + RULES.mending + self.kit.bonus().mending;
            self.heal(PLAYER, mended / 100);
            self.kit.mended = mended % 100;
        }
    }

    fn burn_oil(&mut self) {
        let glance = std::mem::replace(&mut self.kit.raised, Lantern::Shuttered);
        let before = self.kit.oil();
        self.kit.oil = (self.kit.oil - self.kit.burn(self.lantern().max(glance))).max(0);
        match self.kit.oil() {
            0 if before > 0 => self.events.push(Event::OilOut),
            now if before > LOW_OIL && now <= LOW_OIL => self.events.push(Event::OilLow),
            _ => {}
        }
    }

    fn gather_gloom(&mut self, action: Action) {
        if self.kit.flame && self.turn.is_multiple_of(RULES.chase_interval) {
            self.rng.pick(&RULES.chase_hunters).inspect(|&hunter| self.send(hunter));
        }
        let before = self.kit.gloom;
        self.kit.gloom = match self.senses.light(self.player().pos) {
            Light::Lit => (before - RULES.gloom_relief).max(0),
            _ if action == Action::Wait => before + RULES.gloom_wait,
            _ if self.player().is(Status::NightEyed) => before,
            _ => before + RULES.gloom_step,
        };
        if self.kit.gloom >= RULES.gloom_limit {
            self.kit.gloom = 0;
            self.send(RULES.gloom_hunter);
        } else if before < RULES.gloom_warning && self.kit.gloom >= RULES.gloom_warning {
            self.events.push(Event::GloomGathers);
        }
    }

    /// Starts a hunter some steps away, out of sight.
    fn send(&mut self, hunter: Kind<Monster>) {
        let mut places = Vec::new();
        Flow::towards_until(self.floor.footing().clone(), [self.player().pos], |pos, cost| {
            if AMBUSH.contains(&cost)
                && !self.floor.known[pos].in_sight
                && self.actor_at(pos).is_none()
            {
                places.push(pos);
            }
            cost >= AMBUSH.end
        });
        if let Some(pos) = self.rng.pick(&places) {
            self.spawn(hunter, pos, Awareness::Hunting);
            self.events.push(Event::Hunted);
        }
    }

    /// The cells that the player could walk to.
    pub(super) fn reachable(&self) -> Vec<Pos> {
        let flow = Flow::towards(self.floor.footing().clone(), [self.player().pos]);
        self.floor.cells.positions().filter(|&pos| flow.cost(pos).is_some()).collect()
    }

    /// A flare dazzles the things of the dark that stand in its bright light.
    pub(in crate::game) fn dazzle(&mut self, monster: usize) {
        let pos = self.actors[monster].pos;
        let caught = self.lantern() == Lantern::Flaring
            && self.senses.in_line(pos)
            && self.senses.light(pos) == Light::Lit;
        if caught && self.actors[monster].born(Trait::Shy) {
            self.afflict(monster, Status::Dazzled, 2);
            if self.has(PLAYER, Trait::Scorching) {
                self.hurt(monster, RULES.scorch, Cause::Fire);
            }
        }
    }
}
