//! Blows, wounds and death.

use crate::game::ai::pace;
use crate::game::aim::Area;
use crate::game::content::{Bonus, Dice, Kind, RULES, Status, Trait};
use crate::game::kit::Stack;
use crate::game::{Awareness, Cause, Ending, Event, Game, Lantern, Light, PLAYER};
use crate::world::{Direction, distance};

/// The chances of one blow. The same value is shown to the player and rolled by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The chance of landing, in percent.
    pub percent: i32,
    /// What it then takes off, with every value as likely as another.
    pub damage: Dice,
}

impl Odds {
    /// The fewest such blows that could take off `health`, if any could.
    pub fn fewest_blows(self, health: i32) -> Option<i32> {
        (self.percent > 0 && self.damage.most > 0)
            .then(|| (health + self.damage.most - 1) / self.damage.most)
    }

    /// What a hundred such blows take off on average.
    pub fn per_hundred(self) -> i32 {
        self.percent * (self.damage.least + self.damage.most) / 2
    }
}

impl Game {
    /// The odds of the next blow that `attacker` could strike at `target`.
    pub(in crate::game) fn odds(&self, attacker: usize, target: usize) -> Odds {
        let (striker, victim) = (&self.actors[attacker], &self.actors[target]);
        let wait = self.turns_before_blow(attacker, target);
        let will_be = |status| {
            striker.statuses.iter().any(|held| held.0 == status && i32::from(held.1) > wait)
        };
        let bonus = if attacker == PLAYER { self.kit.bonus() } else { Bonus::default() };
        let extra = bonus.damage + if will_be(Status::Mighty) { RULES.might } else { 0 };
        let Dice { least, most } = striker.kind.damage;
        if most == 0 {
            return Odds { percent: 0, damage: striker.kind.damage };
        }
        let [least, most] = [least + extra, most + extra + bonus.spread];
        if victim.unaware() {
            let times = RULES.sneak_multiplier + bonus.sneak;
            return Odds {
                percent: 100,
                damage: Dice { least: least * times, most: most * times },
            };
        }
        let in_dark = attacker == PLAYER
            && self.senses.light(victim.pos) == Light::Dark
            && !striker.is(Status::NightEyed);
        // Whatever is near enough to strike is in a flare's bright light.
        let dazzled = will_be(Status::Dazzled)
            || striker.born(Trait::Shy) && self.lantern() == Lantern::Flaring;
        let penalty =
            i32::from(in_dark) * RULES.dark_penalty + i32::from(dazzled) * RULES.dazzle_penalty;
        let [least, most] = [least, most].map(|blow| (blow - self.defence(target)).max(1));
        Odds {
            percent: (RULES.hit_percent + bonus.accuracy - penalty).clamp(5, 100),
            damage: Dice { least, most },
        }
    }

    /// The turns that a monster needs to come within reach. The player's odds are for a blow now.
    fn turns_before_blow(&self, attacker: usize, target: usize) -> i32 {
        let (striker, victim) = (&self.actors[attacker], &self.actors[target]);
        let steps =
            distance(striker.pos, victim.pos) - 1 - i32::from(self.has(attacker, Trait::Reach));
        let pace = pace(striker.kind, striker.is(Status::Hasted), victim.is(Status::Hasted));
        if attacker == PLAYER { 0 } else { steps.max(0) * 100 / pace.max(1) }
    }

    pub(super) fn defence(&self, actor: usize) -> i32 {
        self.actors[actor].kind.defence + if actor == PLAYER { self.kit.bonus().defence } else { 0 }
    }

    /// Strikes `target`, and with a sweep, every other foe in reach of a step.
    pub(super) fn strike(&mut self, attacker: usize, target: usize) {
        let (pos, sweeps) = (self.actors[attacker].pos, self.has(attacker, Trait::Sweep));
        let beside = |way| {
            self.foe_towards(attacker, way)
                .filter(|&foe| sweeps && foe != target && self.actors[foe].pos == pos + way)
        };
        let others: Vec<usize> = Direction::ALL.into_iter().filter_map(beside).collect();
        let silent = self.actors[target].unaware() && others.is_empty();
        for foe in std::iter::once(target).chain(others) {
            if self.actors[foe].alive() && self.actors[attacker].alive() {
                self.blow(attacker, foe);
            }
        }
        if attacker == PLAYER && (!silent || self.actors[target].alive()) {
            self.noise(pos, RULES.fight_noise);
        }
    }

    fn blow(&mut self, attacker: usize, target: usize) {
        let (odds, kind) = (self.odds(attacker, target), self.actors[attacker].kind);
        let (from, at) = (self.actors[attacker].pos, self.actors[target].pos);
        self.witness(attacker, Event::Swung(from, at));
        if attacker == PLAYER && self.actors[target].unaware() {
            self.events.push(Event::Sneaked);
        }
        if !self.rng.chance(odds.percent) {
            self.events.push(Event::Missed(kind, self.actors[target].kind, at));
            return self.provoke(target);
        }
        let damage = self.rng.range(odds.damage.range());
        self.hurt(target, damage, Cause::Monster(kind));
        // A blow shakes its target out of a stupor.
        self.actors[target].end(Status::Stunned);
        let weapon = self.kit.worn[0].filter(|_| attacker == PLAYER);
        let effects = weapon.map_or(&kind.row().on_hit, |weapon| &weapon.row().on_hit);
        let area = Area {
            origin: self.actors[attacker].pos,
            flight: Vec::new(),
            cells: vec![self.actors[target].pos],
        };
        self.land(effects, &area, Cause::Monster(kind), Some(attacker));
    }

    pub(super) fn hurt(&mut self, target: usize, damage: i32, cause: Cause) {
        let (low, victim) = (self.full_health(target) / 3, &mut self.actors[target]);
        let (before, kind, pos) = (victim.health, victim.kind, victim.pos);
        if before == 0 {
            return;
        }
        victim.health = (before - damage).max(0);
        let after = victim.health;
        self.witness(target, Event::Hurt(kind, damage, cause, pos));
        match (target, after) {
            (PLAYER, 0) => {
                self.events.push(Event::Died(kind, pos));
                self.ending = Some(Ending::Killed(cause));
            }
            (PLAYER, _) if before > low && after <= low => self.events.push(Event::Faltering),
            (_, 0) => self.die(target),
            _ if matches!(cause, Cause::Item(_)) || cause == Cause::Monster(self.player().kind) => {
                self.provoke(target)
            }
            _ if self.actors[target].awareness == Awareness::Asleep => {
                self.actors[target].awareness = Awareness::Suspicious
            }
            _ => {}
        }
    }

    pub(super) fn heal(&mut self, target: usize, amount: i32) -> i32 {
        let (full, creature) = (self.full_health(target), &mut self.actors[target]);
        let gained = if creature.alive() { amount.min(full - creature.health) } else { 0 };
        creature.health += gained;
        gained
    }

    fn die(&mut self, monster: usize) {
        let (kind, pos, loot) =
            (self.actors[monster].kind, self.actors[monster].pos, self.actors[monster].loot);
        self.witness(monster, Event::Died(kind, pos));
        if self.shows(monster) {
            let bonus = self.kit.bonus();
            self.kit.pour(bonus.kill_oil);
            self.heal(PLAYER, bonus.kill_health);
        }
        if loot > 0 {
            self.floor.drop(pos, Stack { kind: Kind::named("oil-can"), count: loot }, false);
        }
        if let Some(power) = &kind.row().on_death {
            self.witness(monster, Event::Burst(kind));
            let mut area = Area::of(power, pos, pos, |pos| self.floor.screens(pos), |_| false);
            area.cells.push(pos);
            if !self.was_seen(monster) {
                self.spare_player(&mut area);
            }
            self.show_flight(Cause::Monster(kind), &area, power.radius);
            self.land(&power.effects, &area, Cause::Monster(kind), None);
        }
    }

    /// Gives a status, or makes one last longer.
    pub(super) fn afflict(&mut self, target: usize, status: Status, turns: u8) {
        let quenched =
            self.has(target, Trait::Fireproof) || self.floor.terrain(self.actors[target].pos).wet;
        let creature = &mut self.actors[target];
        if !creature.alive()
            || status == Status::Burning && quenched
            || status == Status::Stuck && creature.born(Trait::Weaver)
        {
            return;
        }
        // Bosses shake off what would take them out of the fight.
        let brief = creature.kind.boss_of.is_some()
            && matches!(status, Status::Stunned | Status::Afraid | Status::Stuck);
        let turns = if brief { turns.div_ceil(2) } else { turns };
        match creature.statuses.iter_mut().find(|held| held.0 == status) {
            Some(held) => held.1 = held.1.max(turns),
            None => {
                creature.statuses.push((status, turns));
                let kind = creature.kind;
                self.witness(target, Event::Afflicted(kind, status));
            }
        }
    }
}
