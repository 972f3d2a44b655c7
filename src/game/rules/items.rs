//! Picking up, wearing, using, throwing and putting down.

use super::effects::{self, EffectSource};
use super::{Turn, awareness, powers};
use crate::content::Class;
use crate::game::floor::Floor;
use crate::game::state::State;
use crate::game::{ActorId, Area, Cause, Event, QUICK_SLOTS, Refusal, Stack};
use crate::world::Pos;

/// Picks up what the hero has walked onto, except spare gear and what was put down on purpose.
pub fn gather(turn: &mut Turn) {
    take_underfoot(turn, false);
    let State { floor, hero, actors, .. } = &mut *turn.state;
    let body = &actors[ActorId::HERO];
    let mut left = None;
    for item in floor.items.iter_mut().filter(|item| item.pos == body.pos) {
        // Spare gear has now been looked at, so exploring does not come back to it.
        item.unwanted |= hero.is_spare(turn.content, &body.equipment, item.stack.kind);
        left = Some(Event::Underfoot(hero.seen(item.stack.kind)));
    }
    turn.events.extend(left);
}

pub fn pick_up(turn: &mut Turn) -> Result<(), Refusal> {
    let here = turn.state.body().pos;
    turn.state.floor.items.iter().find(|item| item.pos == here).ok_or(Refusal::NothingHere)?;
    if take_underfoot(turn, true) { Ok(()) } else { Err(Refusal::NoRoom) }
}

/// Says whether anything was taken.
fn take_underfoot(turn: &mut Turn, on_purpose: bool) -> bool {
    let count = turn.state.floor.items.len();
    for index in (0..count).rev() {
        let (item, hero, body) =
            (turn.state.floor.items[index], &turn.state.hero, turn.state.body());
        if item.pos == body.pos
            && (on_purpose
                || !item.unwanted && !hero.is_spare(turn.content, &body.equipment, item.stack.kind))
            && hero.has_room(turn.content, item.stack)
        {
            turn.state.floor.items.remove(index);
            receive(turn, item.stack);
        }
    }
    turn.state.floor.items.len() < count
}

/// Gives the hero something. With no room for it, it falls to the floor.
pub fn receive(turn: &mut Turn, stack: Stack) {
    let (item, here) = (turn.state.hero.seen(stack.kind), turn.state.body().pos);
    if !turn.state.hero.has_room(turn.content, stack) {
        turn.events.push(Event::Dropped(item));
        return turn.state.floor.put_item(here, stack, false);
    }
    turn.events.push(Event::Took { item, count: stack.count });
    turn.state.hero.add(turn.content, stack);
    if turn.content[stack.kind].class == Class::Flame {
        turn.state
            .actors
            .monster_ids()
            .into_iter()
            .for_each(|id| awareness::provoke(turn, id, ActorId::HERO));
    }
}

pub fn put_down(turn: &mut Turn, slot: usize) -> Result<(), Refusal> {
    let (here, state) = (turn.state.body().pos, &mut *turn.state);
    let stack = state.hero.held(slot)?;
    state.hero.pack[slot].count = 0;
    turn.events.push(Event::Dropped(state.hero.seen(stack.kind)));
    state.floor.put_item(here, stack, true);
    Ok(())
}

pub fn use_item(turn: &mut Turn, slot: usize, target: Option<Pos>) -> Result<(), Refusal> {
    let (content, here) = (turn.content, turn.state.body().pos);
    let kind = turn.state.hero.held(slot)?.kind;
    let item = &content[kind];
    if let Some(place) = item.class.slot() {
        wear(turn, slot, place);
        return Ok(());
    }
    let power = item.power.as_ref().ok_or(Refusal::NoUse)?;
    let target = powers::check_aim(turn.state, power, here, target)?;
    let hero = &mut turn.state.hero;
    let spent = item.ammo.map_or(Some(slot), |ammo| hero.slot_of(ammo)).ok_or(Refusal::NoAmmo)?;
    hero.pay(content, item.oil)?;
    hero.spend(spent);
    hero.identify(kind);
    turn.events.push(Event::Used(kind));
    let area = powers::invoke(
        turn,
        power,
        EffectSource { cause: Cause::Item(kind), user: Some(ActorId::HERO) },
        here,
        target,
    );
    if item.recovered {
        let_fall(&mut turn.state.floor, Stack { kind, count: 1 }, &area, false);
    }
    let flask = Stack { kind: content.rules.items.empty_flask, count: 1 };
    if item.class == Class::Potion && turn.state.hero.has_room(content, flask) {
        turn.state.hero.add(content, flask);
    }
    Ok(())
}

pub fn throw(turn: &mut Turn, slot: usize, target: Pos) -> Result<(), Refusal> {
    let (content, rules, here) = (turn.content, &turn.content.rules, turn.state.body().pos);
    let kind = turn.state.hero.held(slot)?.kind;
    if content[kind].is_made_to_throw() {
        return use_item(turn, slot, Some(target));
    }
    let target = powers::check_aim(turn.state, &rules.throw, here, Some(target))?;
    let area = turn.state.area(&rules.throw, here, target);
    turn.state.hero.spend(slot);
    // Every throw looks alike, which gives no unknown item away.
    powers::show_flight(turn, Cause::Item(rules.items.thrown), &area, 0);
    let potion = content[kind].power.as_ref().filter(|_| content[kind].class == Class::Potion);
    if potion.is_some()
        && turn.state.actors.at(area.centre()).is_some_and(|struck| turn.state.shows(struck))
    {
        turn.state.hero.identify(kind);
        turn.events.push(Event::Used(kind));
    } else {
        turn.events.push(Event::Dropped(turn.state.hero.seen(kind)));
    }
    match potion {
        Some(power) => effects::land(
            turn,
            &power.effects,
            &area,
            EffectSource { cause: Cause::Item(kind), user: Some(ActorId::HERO) },
        ),
        None => let_fall(&mut turn.state.floor, Stack { kind, count: 1 }, &area, true),
    }
    awareness::noise(turn, area.centre(), rules.throw_noise);
    Ok(())
}

/// Leaves something on the last dry ground of its flight.
fn let_fall(floor: &mut Floor, stack: Stack, area: &Area, unwanted: bool) {
    let ground = area.flight.iter().copied().rfind(|&pos| floor.is_walkable(pos));
    floor.put_item(ground.unwrap_or(area.origin), stack, unwanted);
}

fn wear(turn: &mut Turn, slot: usize, place: usize) {
    let (content, state) = (turn.content, &mut *turn.state);
    let kind = state.hero.pack[slot].kind;
    state.hero.spend(slot);
    turn.events.push(Event::Wore(kind));
    let Some(old) = state.actors[ActorId::HERO].equipment.wear(content, place, Some(kind)) else {
        return;
    };
    let old = Stack { kind: old, count: 1 };
    if state.hero.has_room(content, old) {
        state.hero.add(content, old)
    } else {
        receive(turn, old)
    }
}

pub fn take_off(turn: &mut Turn, place: usize) -> Result<(), Refusal> {
    let (content, state) = (turn.content, &mut *turn.state);
    let kind =
        state.body().equipment.worn().get(place).copied().flatten().ok_or(Refusal::NoItem)?;
    let stack = Stack { kind, count: 1 };
    if !state.hero.has_room(content, stack) {
        return Err(Refusal::NoRoom);
    }
    let body = &mut state.actors[ActorId::HERO];
    body.equipment.wear(content, place, None);
    body.heal(content, 0);
    state.hero.add(content, stack);
    turn.events.push(Event::TookOff(kind));
    Ok(())
}

pub fn swap_rows(state: &mut State, one: usize, other: usize) -> Result<(), Refusal> {
    let moved = state.hero.held(one)?;
    if other >= state.hero.pack.len().max(QUICK_SLOTS) {
        return Err(Refusal::NoItem);
    }
    let rows = state.hero.pack.len().max(other + 1);
    state.hero.pack.resize(rows, Stack { count: 0, ..moved });
    state.hero.pack.swap(one, other);
    Ok(())
}
