//! What can be done with the lantern, and what monsters do to it.

use super::effects::{self, EffectSource};
use super::{ACTION_ENERGY, Turn, awareness, combat, powers};
use crate::content::{Content, Glow, Status, Trait};
use crate::game::actor::Actor;
use crate::game::floor::push_within_limit;
use crate::game::lantern::Beam;
use crate::game::state::State;
use crate::game::{ActorId, Area, Awareness, Cause, Event, KnownCell, Lantern, Refusal};
use crate::world::{Direction, Grid, Pos, distance, fov};

/// The beam dazzles nothing that is nearer to the hero than this, so it is no help in a duel.
pub const BEAM_DAZZLES_FROM: i32 = 2;
/// The turns for which its dazzle lasts, counting this one.
const BEAM_DAZZLE: u8 = 2;
const FLARE_COLOR: [u8; 3] = [255, 240, 210];

/// Refuses unless the hero has the lantern in hand, and with `alight`, a flame in it.
fn check_in_hand(state: &State, alight: bool) -> Result<(), Refusal> {
    match state.hero.lantern_at {
        Some(_) => Err(Refusal::NoLantern),
        None if state.hero.flame || !alight => Ok(()),
        None if state.hero.oil == 0 => Err(Refusal::NoOil),
        None if state.body().is(Status::Snuffed) => Err(Refusal::Snuffed),
        None => Ok(()),
    }
}

/// The same, for what cannot be done with the Flame.
fn check_free(state: &State, alight: bool) -> Result<(), Refusal> {
    if state.hero.flame { Err(Refusal::Unquenchable) } else { check_in_hand(state, alight) }
}

pub(super) fn shine(state: &mut State, setting: Lantern) -> Result<(), Refusal> {
    check_free(state, setting != Lantern::Shuttered)?;
    state.hero.glanced |= setting == Lantern::Open && state.hero.lantern != Lantern::Open;
    state.hero.lantern = setting;
    Ok(())
}

/// After a step or a blow, a beam in hand stays on the nearest monster that it has dazzled. With
/// none, it points the way of the step.
pub(super) fn turn_beam(state: &mut State, step: Direction) {
    if !matches!(state.hero.lantern, Lantern::Hooded(_)) || state.hero.lantern_at.is_some() {
        return;
    }
    let here = state.body().pos;
    let is_held = |it: &&Actor| {
        it.is(Status::Dazzled)
            && state.lighting.at(it.pos).beam == Some(Beam::Direct)
            && state.shows(it)
    };
    let held = state.actors.monsters().filter(is_held).min_by_key(|it| distance(it.pos, here));
    state.hero.lantern =
        Lantern::Hooded(held.and_then(|it| Direction::nearest(here, it.pos)).unwrap_or(step));
}

pub(super) fn set_down(turn: &mut Turn) -> Result<(), Refusal> {
    check_free(turn.state, true)?;
    let setting = match turn.state.hero.lantern {
        Lantern::Shuttered => Lantern::Open,
        alight => alight,
    };
    leave(turn, turn.state.body().pos, setting);
    Ok(())
}

/// The cells that a thrown lantern flies through. It goes over the heads of any creatures, and lands
/// on the last ground among them.
pub fn flight(content: &Content, from: Pos, target: Pos, blocks: impl Fn(Pos) -> bool) -> Vec<Pos> {
    Area::of(&content.rules.throw, from, target, blocks, |_| false).flight
}

pub(super) fn throw(turn: &mut Turn, target: Pos) -> Result<(), Refusal> {
    check_free(turn.state, true)?;
    let (rules, state) = (&turn.content.rules, &*turn.state);
    let target = powers::check_aim(state, &rules.throw, state.body().pos, Some(target))?;
    let cells =
        flight(turn.content, state.body().pos, target, |pos| state.floor.stops_missiles(pos));
    let pos =
        cells.into_iter().rfind(|&pos| state.floor.is_walkable(pos)).ok_or(Refusal::NoFlight)?;
    turn.state.hero.pay(turn.content, rules.lantern.throw_oil)?;
    leave(turn, pos, Lantern::Open);
    awareness::noise_for_the_blind(turn, pos, rules.throw_noise);
    Ok(())
}

fn leave(turn: &mut Turn, to: Pos, setting: Lantern) {
    turn.events.push(Event::LanternLeft { from: turn.state.body().pos, to });
    let hero = &mut turn.state.hero;
    // Eyes follow the light, and so lose whoever held it.
    (hero.lantern_at, hero.lantern, hero.glanced) = (Some(to), setting, false);
}

/// Whether the lantern can be pulled in by its cord, which is as long as a throw.
pub fn is_in_reach(content: &Content, here: Pos, lantern: Pos, known: &Grid<KnownCell>) -> bool {
    here == lantern
        || known[lantern].in_sight && distance(here, lantern) <= content.rules.throw.range
}

pub(super) fn take_back(turn: &mut Turn) -> Result<(), Refusal> {
    let (here, state) = (turn.state.body().pos, &mut *turn.state);
    let in_reach = |pos: &mut Pos| is_in_reach(turn.content, here, *pos, &state.floor.known);
    state.hero.lantern_at.take_if(in_reach).ok_or(Refusal::OutOfReach)?;
    turn.events.push(Event::LanternTaken);
    Ok(())
}

/// The light that a flare leaves until the end of the next turn.
pub fn flare_glow(content: &Content) -> Glow {
    Glow { radius: content.rules.flare.glare, color: FLARE_COLOR, bright: true }
}

pub(super) fn flare(turn: &mut Turn) -> Result<(), Refusal> {
    check_in_hand(turn.state, true)?;
    let (content, rules, here) = (turn.content, &turn.content.rules.flare, turn.state.body().pos);
    let state = &mut *turn.state;
    state.hero.pay(content, rules.oil)?;
    push_within_limit(&mut state.floor.lamps, (here, flare_glow(content), state.turn + 1));
    turn.events.push(Event::Flared { pos: here, radius: rules.glare });
    for &pos in state.view.cells().iter().filter(|&&pos| fov::within(pos - here, rules.glare)) {
        if state.floor.unmask(content, pos) {
            turn.events.push(Event::Found(state.floor.terrain(pos)));
        }
    }
    for id in turn.state.actors.monster_ids() {
        let (state, pos) = (&*turn.state, turn.state.actors[id].pos);
        let has_eyes = !state.has(id, Trait::Blind) && state.are_enemies(id, ActorId::HERO);
        if !has_eyes || !state.view.reach(pos) || !fov::within(pos - here, rules.glare) {
            continue;
        }
        awareness::disturb(turn.state, id, here);
        if !fov::within(pos - here, rules.radius) {
            continue;
        }
        // What is dazzled already has its eyes shut, so no run of flares keeps it stunned.
        if turn.state.has(id, Trait::Shy) && !turn.state.actors[id].is(Status::Dazzled) {
            combat::afflict(turn, id, Status::Stunned, rules.stun);
            if turn.state.has(ActorId::HERO, Trait::Scorching) {
                combat::hurt(turn, id, rules.scorch, Cause::Fire.into());
            }
        }
        combat::afflict(turn, id, Status::Dazzled, rules.dazzle);
    }
    Ok(())
}

/// The beam dazzles whatever looks into it, and shows it where to come.
pub(super) fn dazzle_if_in_beam(turn: &mut Turn, id: ActorId) {
    let (state, monster) = (&*turn.state, &turn.state.actors[id]);
    if state.lighting.at(monster.pos).beam.is_none() {
        return;
    }
    let source = state.lantern_light().pos;
    let looks = monster.awareness != Awareness::Asleep && !state.has(id, Trait::Blind);
    // One that has been knocked back, and is coming straight back, is still in a duel.
    let in_duel = distance(monster.pos, state.body().pos) < BEAM_DAZZLES_FROM
        || monster.energy >= ACTION_ENERGY;
    if looks && !in_duel && state.are_enemies(id, ActorId::HERO) {
        combat::afflict(turn, id, Status::Dazzled, BEAM_DAZZLE);
        awareness::disturb(turn.state, id, source);
    }
}

/// A monster does to the lantern on the next cell whatever its blow does to the lantern's oil.
pub(super) fn meddle(turn: &mut Turn, id: ActorId, way: Direction) -> Result<(), Refusal> {
    let monster = turn.state.actors[id].creature();
    if turn.state.hero.lantern_at != Some(monster.pos + way) {
        return Err(Refusal::OutOfReach);
    }
    let source = EffectSource { cause: Cause::Monster(monster.kind), user: Some(id) };
    turn.content[monster.kind]
        .on_hit
        .iter()
        .for_each(|&effect| effects::affect_lantern(turn, effect, source));
    Ok(())
}
