//! Using a power: checking it, marking its cells, and landing it when its delay is over.

use super::effects::{self, EffectSource};
use super::{ACTION_ENERGY, Turn, warnings};
use crate::content::{Power, Status};
use crate::game::floor::{PendingPower, push_within_limit};
use crate::game::state::State;
use crate::game::{ActorId, Area, Cause, Event, Observation, Refusal};
use crate::world::{Pos, distance};

/// The cell that a power is used on from `from`: `target` if it needs one and can get there.
pub fn check_aim(
    state: &State,
    power: &Power,
    from: Pos,
    target: Option<Pos>,
) -> Result<Pos, Refusal> {
    if !power.is_aimed() {
        return Ok(from);
    }
    let in_range = |&target: &Pos| {
        state.floor.cells.contains(target) && (1..=power.range).contains(&distance(from, target))
    };
    let target = target.filter(in_range).ok_or(Refusal::BadAim)?;
    if state.area(power, from, target).cells.is_empty() {
        Err(Refusal::NoFlight)
    } else {
        Ok(target)
    }
}

/// Uses the power of a creature's own kind.
pub fn use_own(turn: &mut Turn, id: ActorId, target: Pos) -> Result<(), Refusal> {
    let actor = &turn.state.actors[id];
    let (kind, from) = (actor.kind, actor.pos);
    let power = turn.content[kind].power.as_ref().ok_or(Refusal::NoUse)?;
    if actor.cooldown > 0 || actor.is(Status::Dazzled) {
        return Err(Refusal::NotReady);
    }
    let target = check_aim(turn.state, power, from, Some(target))?;
    turn.state.actors[id].cooldown = power.cooldown;
    invoke(turn, power, EffectSource { cause: Cause::Monster(kind), user: Some(id) }, from, target);
    Ok(())
}

/// Uses a power, now or after its delay, and returns where it goes.
pub fn invoke(
    turn: &mut Turn,
    power: &Power,
    source: EffectSource,
    origin: Pos,
    target: Pos,
) -> Area {
    let (state, EffectSource { cause, user }) = (&*turn.state, source);
    let mut area = state.area(power, origin, target);
    let unforeseen = match user {
        // Something unseen may stop a throw short, and the player could not know of that.
        Some(ActorId::HERO) => {
            area.catches_user(target)
                && !Observation::of(state).area(power, target).catches_user(target)
        }
        Some(monster) => power.delay == 0 && !turn.warnings.was_seen(monster),
        None => false,
    };
    if unforeseen {
        warnings::spare_hero(state, &mut area);
    }
    let noticed = match user {
        Some(user) => state.shows(&state.actors[user]),
        None => state.floor.known[origin].in_sight || origin == state.body().pos,
    };
    if noticed && !power.verb.is_empty() {
        turn.events.push(Event::Invoked { cause, user });
    }
    if power.delay == 0 {
        show_flight(turn, cause, &area, power.radius);
        effects::land(turn, &power.effects, &area, source);
    } else {
        let (owner, due) =
            (user.filter(|user| !user.is_hero()), turn.state.turn + power.delay as u32);
        push_within_limit(
            &mut turn.state.floor.pending,
            PendingPower { cause, owner, area: area.clone(), due },
        );
    }
    area
}

/// Lands the powers whose delay is over. Doing so is its owner's action for the turn.
pub fn land_pending(turn: &mut Turn) {
    for mut pending in std::mem::take(&mut turn.state.floor.pending) {
        let is_able = |owner| {
            turn.state.actors.get(owner).is_some_and(|it| it.is_alive() && !it.is(Status::Stunned))
        };
        if !pending.owner.is_none_or(is_able) {
            continue;
        }
        if pending.due > turn.state.turn {
            push_within_limit(&mut turn.state.floor.pending, pending);
        } else if let Some(power) = pending.cause.power(turn.content) {
            if let Some(owner) = pending.owner {
                turn.state.actors[owner].energy -= ACTION_ENERGY;
            }
            if !turn.warnings.was_marked(turn.state.body().pos) {
                warnings::spare_hero(turn.state, &mut pending.area);
            }
            show_flight(turn, pending.cause, &pending.area, power.radius);
            effects::land(
                turn,
                &power.effects,
                &pending.area,
                EffectSource { cause: pending.cause, user: pending.owner },
            );
        }
    }
}

/// Reports as much of a flight as the player can see.
pub fn show_flight(turn: &mut Turn, cause: Cause, area: &Area, radius: i32) {
    let shown = |&pos: &Pos| turn.state.floor.known[pos].in_sight;
    let mut way = std::iter::once(area.origin).chain(area.flight.iter().copied()).filter(shown);
    if let Some(from) = way.next() {
        let to = way.next_back().unwrap_or(from);
        let radius = if to == area.centre() { radius } else { 0 };
        turn.events.push(Event::Flew { cause, from, to, radius });
    }
}
