//! Picking up, wearing, using, throwing and dropping.

use crate::game::content::{Class, Kind, Power, RULES};
use crate::game::kit::Stack;
use crate::game::{Area, Cause, Event, Game, PLAYER, Refusal};
use crate::world::{Pos, distance};

impl Game {
    /// Picks up what the player has walked onto, except spare gear and what was put down on purpose.
    pub(super) fn gather(&mut self) {
        self.take_underfoot(false);
        let here = self.player().pos;
        // Spare gear has now been looked at, so exploring does not come back to it.
        for lying in self.floor.items.iter_mut().filter(|lying| lying.pos == here) {
            lying.shunned |= self.kit.is_spare(lying.stack.kind);
        }
        let left = self.floor.items.iter().rfind(|lying| lying.pos == here);
        self.events.extend(left.map(|lying| Event::Underfoot(self.kit.seen(lying.stack.kind))));
    }

    pub(super) fn pick_up(&mut self) -> Result<(), Refusal> {
        let here = self.player().pos;
        self.floor.items.iter().find(|lying| lying.pos == here).ok_or(Refusal::NothingHere)?;
        if self.take_underfoot(true) { Ok(()) } else { Err(Refusal::NoRoom) }
    }

    fn take_underfoot(&mut self, on_purpose: bool) -> bool {
        let (here, count) = (self.player().pos, self.floor.items.len());
        for index in (0..count).rev() {
            let lying = self.floor.items[index];
            if lying.pos == here
                && (on_purpose || !lying.shunned && !self.kit.is_spare(lying.stack.kind))
                && self.kit.has_room(lying.stack)
            {
                self.floor.items.remove(index);
                self.receive(lying.stack);
            }
        }
        self.floor.items.len() < count
    }

    /// Gives the player something. With no room for it, it falls to the floor.
    pub(super) fn receive(&mut self, stack: Stack) {
        if !self.kit.has_room(stack) {
            self.events.push(Event::Dropped(self.kit.seen(stack.kind)));
            return self.floor.drop(self.player().pos, stack, false);
        }
        self.events.push(Event::Took(self.kit.seen(stack.kind), stack.count));
        self.kit.add(stack);
        if stack.kind.class == Class::Flame {
            self.monsters().into_iter().for_each(|monster| self.provoke(monster));
        }
    }

    pub(super) fn drop_item(&mut self, slot: usize) -> Result<(), Refusal> {
        let stack = *self.kit.pack.get(slot).ok_or(Refusal::NoItem)?;
        self.kit.pack.remove(slot);
        self.events.push(Event::Dropped(self.kit.seen(stack.kind)));
        self.floor.drop(self.player().pos, stack, true);
        Ok(())
    }

    pub(super) fn use_item(&mut self, slot: usize, target: Option<Pos>) -> Result<(), Refusal> {
        let (kind, here) =
            (self.kit.pack.get(slot).ok_or(Refusal::NoItem)?.kind, self.player().pos);
        if let Some(place) = kind.class.slot() {
            self.wear(slot, place);
            return Ok(());
        }
        let power = kind.power.as_ref().ok_or(Refusal::NoUse)?;
        let target = if power.is_aimed() { self.aimed(power, target)? } else { here };
        let spent =
            kind.ammo.map_or(Some(slot), |ammo| self.kit.slot_of(ammo)).ok_or(Refusal::NoAmmo)?;
        if self.kit.oil() < kind.oil {
            return Err(Refusal::NoOil);
        }
        self.kit.pour(-kind.oil);
        self.kit.spend(spent);
        self.kit.identify(kind);
        self.events.push(Event::Used(kind));
        let area = self.invoke(Cause::Item(kind), Some(PLAYER), here, target);
        if let Some(area) = area.filter(|_| kind.recovered) {
            self.let_fall(Stack { kind, count: 1 }, &area, false);
        }
        let flask = Stack { kind: Kind::named("empty-flask"), count: 1 };
        if kind.class == Class::Potion && self.kit.has_room(flask) {
            self.kit.add(flask);
        }
        Ok(())
    }

    pub(super) fn throw(&mut self, slot: usize, target: Pos) -> Result<(), Refusal> {
        let kind = self.kit.pack.get(slot).ok_or(Refusal::NoItem)?.kind;
        if kind.is_made_to_throw() {
            return self.use_item(slot, Some(target));
        }
        let area =
            self.area(&RULES.throw, self.player().pos, self.aimed(&RULES.throw, Some(target))?);
        self.kit.spend(slot);
        // Every throw looks like a pebble's, which gives no unknown item away.
        self.show_flight(Cause::Item(Kind::named("pebble")), &area, 0);
        match kind.row().power.as_ref().filter(|_| kind.class == Class::Potion) {
            Some(power)
                if self.actor_at(area.centre()).is_some_and(|struck| self.shows(struck)) =>
            {
                self.kit.identify(kind);
                self.events.push(Event::Used(kind));
                self.land(&power.effects, &area, Cause::Item(kind), Some(PLAYER));
            }
            potion => {
                self.events.push(Event::Dropped(self.kit.seen(kind)));
                match potion {
                    Some(power) => {
                        self.land(&power.effects, &area, Cause::Item(kind), Some(PLAYER))
                    }
                    None => self.let_fall(Stack { kind, count: 1 }, &area, true),
                }
            }
        }
        self.noise(area.centre(), RULES.throw_noise);
        Ok(())
    }

    fn aimed(&self, power: &Power, target: Option<Pos>) -> Result<Pos, Refusal> {
        let in_range = |&target: &Pos| {
            self.floor.cells.contains(target)
                && (1..=power.range).contains(&distance(self.player().pos, target))
        };
        let target = target.filter(in_range).ok_or(Refusal::BadAim)?;
        let lands = !self.area(power, self.player().pos, target).cells.is_empty();
        if lands { Ok(target) } else { Err(Refusal::NoFlight) }
    }

    /// Leaves something on the last dry ground of its flight.
    fn let_fall(&mut self, stack: Stack, area: &Area, shunned: bool) {
        let ground = area.flight.iter().copied().rfind(|&pos| self.floor.walkable(pos));
        self.floor.drop(ground.unwrap_or(area.origin), stack, shunned);
    }

    fn wear(&mut self, slot: usize, place: usize) {
        let kind = self.kit.pack[slot].kind;
        self.kit.spend(slot);
        self.events.push(Event::Wore(kind));
        if let Some(old) = self.kit.worn[place].replace(kind).map(|kind| Stack { kind, count: 1 }) {
            if self.kit.has_room(old) { self.kit.add(old) } else { self.receive(old) }
        }
    }
}
