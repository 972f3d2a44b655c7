//! What each turn does by itself: fire, statuses, oil, mending, and hunters.

use super::effects::CROWD;
use super::{Turn, combat, fire, movement};
use crate::content::{Id, Monster, Status, Trait};
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::game::{ActorId, Awareness, Cause, Event, LightLevel, Placement};
use crate::world::distance;
use crate::world::flow::{Flow, Footing};

/// The turns for which one burns after standing in fire.
const AFTERBURN: u8 = 3;
/// The oil at which the player is warned.
const LOW_OIL: i32 = 100;
/// A hunter within this many steps keeps the hero from healing.
const PRESSING_STEPS: usize = 3;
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
        burn_oil(turn);
        send_hunters(turn);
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

/// Whether a monster is close behind the hero. Nobody heals then, so walking in circles mends nothing.
fn presses_hero(state: &State, monster: &Actor) -> bool {
    let gap = distance(monster.pos, state.body().pos);
    let is_coming =
        (1..=PRESSING_STEPS).contains(&monster.path.len()) && !movement::is_pinned(state, monster);
    let is_near = gap == 1 || gap <= PRESSING_STEPS as i32 && is_coming;
    monster.awareness == Awareness::Hunting && monster.target == Some(ActorId::HERO) && is_near
}

fn mend(state: &mut State) {
    if !state.actors.monsters().any(|it| presses_hero(state, it))
        && state.lighting.level(state.body().pos) == LightLevel::Lit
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

/// Starts a hunter some steps away and out of sight, or as far off as there is room for.
fn send_hunter(turn: &mut Turn, hunter: Id<Monster>) {
    let (content, state) = (turn.content, &mut *turn.state);
    let flies = content[hunter].traits.has(Trait::Flies);
    let footing = state
        .floor
        .footing()
        .map(|&it| if flies && it == Footing::Gap { Footing::Open(1) } else { it });
    let mut places = Vec::new();
    Flow::towards_until(footing, [state.body().pos], |pos, cost| {
        if cost < AMBUSH.end
            && state.actors.at(pos).is_none()
            && !content[state.floor.terrain(pos)].opaque
        {
            places.push(((!state.floor.known[pos].in_sight, cost.min(AMBUSH.start)), pos));
        }
        cost >= AMBUSH.end
    });
    let best = places.iter().map(|place| place.0).max();
    places.retain(|place| Some(place.0) == best);
    if let Some((_, pos)) = turn.rng.pick(&places).filter(|_| state.actors.all().len() < CROWD) {
        state.spawn(Placement::new(hunter, pos, Awareness::Hunting));
        turn.events.push(Event::Hunted);
    }
}
