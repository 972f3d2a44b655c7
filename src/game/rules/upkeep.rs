//! What each turn does by itself: fire, statuses, oil, mending, and hunters.

use super::{Turn, combat, fire};
use crate::content::{Id, Monster, Status, Trait};
use crate::game::state::State;
use crate::game::{ActorId, Awareness, Cause, Event, LightLevel, Placement};
use crate::world::flow::Flow;

/// The turns for which one burns after standing in fire.
const AFTERBURN: u8 = 3;
/// The oil at which the player is warned.
const LOW_OIL: i32 = 100;
/// How many steps away hunters appear.
const AMBUSH: std::ops::Range<i32> = 9..15;

/// Fire harms those in it before it spreads, so whoever it reaches has a turn to leave.
pub fn run(turn: &mut Turn) {
    let everyone: Vec<ActorId> = turn.state.actors.all().iter().map(|actor| actor.id).collect();
    everyone.into_iter().for_each(|id| suffer_statuses(turn, id));
    let state = &mut *turn.state;
    fire::advance(turn.content, &mut state.floor, turn.rng);
    state.floor.lamps.retain(|&(.., until)| until > state.turn);
    if state.ending.is_none() {
        let body = &mut state.actors[ActorId::HERO];
        body.cooldown -= body.cooldown.min(1);
        mend(state);
        send_hunters(turn);
        burn_oil(turn);
    }
}

fn suffer_statuses(turn: &mut Turn, id: ActorId) {
    let (content, pos) = (turn.content, turn.state.actors[id].pos);
    if turn.state.floor.fire[pos] > 0 && !turn.state.has(id, Trait::Flies) {
        combat::afflict(turn, id, Status::Burning, AFTERBURN);
    }
    if turn.state.actors[id].is(Status::Burning) {
        let stoked = if id.is_hero() { 0 } else { turn.state.stats(ActorId::HERO).bonus.fire };
        combat::hurt(turn, id, (content.rules.burn + stoked).max(1), Cause::Fire.into());
        if content[turn.state.floor.terrain(pos)].fuel > 0 {
            fire::ignite(content, &mut turn.state.floor, pos, 1);
        }
    }
    if turn.state.actors[id].is(Status::Poisoned) {
        combat::hurt(turn, id, 1, Cause::Poison.into());
    }
    let actor = &mut turn.state.actors[id];
    actor.exposed = actor.exposed.saturating_sub(1);
    actor.statuses.retain_mut(|(_, turns)| {
        *turns = turns.saturating_sub(1);
        *turns > 0
    });
}

fn mend(state: &mut State) {
    if state.lighting.level(state.body().pos) == LightLevel::Lit
        && !state.body().is(Status::Poisoned)
    {
        let rules = &state.content.rules;
        let hearth = if state.is_by_hearth(state.body().pos) { rules.hearth_mending } else { 0 };
        let rate = rules.mending + hearth + state.stats(ActorId::HERO).bonus.mending;
        let mended = state.hero.mended + rate.max(0);
        state.actors[ActorId::HERO].heal(&state.content, mended / 100);
        state.hero.mended = mended % 100;
    }
}

fn burn_oil(turn: &mut Turn) {
    let bonus = turn.state.stats(ActorId::HERO).bonus;
    let hero = &mut turn.state.hero;
    let before = hero.oil();
    (hero.oil, hero.glanced) = ((hero.oil - hero.burn(&bonus)).max(0), false);
    match hero.oil() {
        0 if before > 0 => turn.events.push(Event::OilOut),
        now if before > LOW_OIL && now <= LOW_OIL => turn.events.push(Event::OilLow),
        _ => {}
    }
}

/// Hunters come for the Flame, and for one who has run dry.
fn send_hunters(turn: &mut Turn) {
    let rules = &turn.content.rules;
    if turn.state.hero.flame
        && turn.state.turn % rules.chase_interval == 0
        && let Some(hunter) = turn.rng.pick(&rules.chase_hunters)
    {
        send_hunter(turn, hunter);
    }
    let hero = &mut turn.state.hero;
    hero.gloom = if hero.oil == 0 && !hero.flame { hero.gloom + 1 } else { 0 };
    if hero.gloom >= rules.gloom_limit {
        hero.gloom = 0;
        send_hunter(turn, rules.gloom_hunter);
    }
}

/// Starts a hunter some steps away, out of sight.
fn send_hunter(turn: &mut Turn, hunter: Id<Monster>) {
    let (state, mut places) = (&mut *turn.state, Vec::new());
    Flow::towards_until(state.floor.footing().clone(), [state.body().pos], |pos, cost| {
        if AMBUSH.contains(&cost)
            && !state.floor.known[pos].in_sight
            && state.actors.at(pos).is_none()
        {
            places.push(pos);
        }
        cost >= AMBUSH.end
    });
    if let Some(pos) = turn.rng.pick(&places) {
        state.spawn(Placement::new(hunter, pos, Awareness::Hunting));
        turn.events.push(Event::Hunted);
    }
}
