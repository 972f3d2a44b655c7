//! Steps, what is stepped on, being moved by force, and stairs.

use super::{
    ACTION_ENERGY, Turn, awareness, combat, effects, ground, items, lantern, lose_turn, powers,
};
use crate::content::{Effect, Passage, Status, Terrain, Trait};
use crate::game::actor::Actor;
use crate::game::aim::struck_cells;
use crate::game::floor::Cell;
use crate::game::state::State;
use crate::game::{
    ActorId, Area, Awareness, Blueprint, Cause, Creature, Ending, Event, LightLevel, Refusal, Stack,
};
use crate::world::flow::{Flow, Footing};
use crate::world::{Direction, Pos, distance};

/// Whom a step in this direction would strike.
pub fn foe_towards(state: &State, actor: &Actor, way: Direction) -> Option<ActorId> {
    let (floor, reach) = (&state.floor, actor.has(&state.content, Trait::Reach));
    let mut cells = struck_cells(
        actor.pos,
        way,
        reach,
        |pos| floor.is_solid(pos),
        |pos| floor.stops_light(pos),
    );
    // A creature that has not noticed the other is walked up to, not jabbed at.
    let noticed = |foe: &&Actor| {
        if actor.id.is_hero() { state.shows(foe) } else { actor.awareness == Awareness::Hunting }
    };
    let struck = state
        .actors
        .at(cells.next()?)
        .or_else(|| state.actors.at(cells.next()?).filter(noticed))?;
    state.content.are_enemies(actor.faction, struck.faction).then_some(struck.id)
}

fn can_stand(state: &State, actor: &Actor, pos: Pos) -> bool {
    if state.floor.is_solid(pos) {
        return false;
    }
    let (terrain, traits) =
        (&state.content[state.floor.terrain(pos)], actor.stats(&state.content).traits);
    if traits.has(Trait::Beast) && terrain.is_door() {
        false
    } else if traits.has(Trait::Aquatic) {
        terrain.wet
    } else {
        terrain.passage == Passage::Open || traits.has(Trait::Flies)
    }
}

/// Whether a creature could be put on a cell.
pub fn is_free(state: &State, actor: &Actor, pos: Pos) -> bool {
    can_stand(state, actor, pos) && state.actors.at(pos).is_none()
}

/// Whether its nature keeps it from stepping.
pub fn is_pinned(state: &State, actor: &Actor) -> bool {
    let traits = actor.stats(&state.content).traits;
    traits.has(Trait::Rooted)
        || traits.has(Trait::Lurker)
            && !actor.is(Status::Roused)
            && state.lighting.level(actor.pos) > LightLevel::Dark
}

fn cuts_corner(state: &State, from: Pos, way: Direction) -> bool {
    way.cuts_corner(from, |pos| state.floor.is_solid(pos))
}

/// Whether a creature is afraid, and has somewhere to step.
fn would_run(state: &State, actor: &Actor) -> bool {
    let is_open = |way| {
        is_free(state, actor, actor.pos + way)
            && !cuts_corner(state, actor.pos, way)
            && foe_towards(state, actor, way).is_none()
    };
    actor.is(Status::Afraid) && !actor.is(Status::Stuck) && Direction::ALL.into_iter().any(is_open)
}

pub(super) fn step(turn: &mut Turn, id: ActorId, way: Direction) -> Result<(), Refusal> {
    let (state, actor) = (&*turn.state, &turn.state.actors[id]);
    let (from, to) = (actor.pos, actor.pos + way);
    match (state.floor.is_solid(to), cuts_corner(state, from, way)) {
        (true, false) if id.is_hero() => return ground::walk_into(turn, to),
        (true, _) => return Err(Refusal::Blocked),
        (false, true) => return Err(Refusal::Corner),
        (false, false) => {}
    }
    match foe_towards(state, actor, way) {
        // A monster that is afraid has already looked for a way out.
        Some(_) if id.is_hero() && would_run(state, actor) => return Err(Refusal::Afraid),
        Some(foe) => combat::strike(turn, id, foe),
        None if !id.is_hero() && state.actors.at(to).is_some() || is_pinned(state, actor) => {
            return Err(Refusal::Blocked);
        }
        None if !can_stand(state, actor, to) => return Err(Refusal::Gap),
        None if actor.is(Status::Stuck) => lose_turn(turn, id, Status::Stuck),
        None => match state.actors.at(to) {
            Some(friend) => change_places(turn, friend.id, to),
            None => place(turn, id, to),
        },
    }
    if id.is_hero() {
        lantern::turn_beam(turn.state, way);
    }
    if to.x != from.x {
        turn.state.actors[id].faces_left = to.x < from.x;
    }
    Ok(())
}

/// The hero changes places with a friend.
fn change_places(turn: &mut Turn, friend: ActorId, to: Pos) {
    turn.state.actors[friend].pos = turn.state.body().pos;
    place(turn, ActorId::HERO, to);
}

/// Puts a creature on a free cell, however it got there.
pub(super) fn place(turn: &mut Turn, id: ActorId, to: Pos) {
    let (content, kind, stats) = (turn.content, turn.state.floor.terrain(to), turn.state.stats(id));
    let terrain = &content[kind];
    turn.state.actors[id].pos = to;
    turn.state.floor.pending.retain(|pending| pending.owner != Some(id));
    if terrain.wet {
        turn.state.actors[id].end(Status::Burning);
    }
    if terrain.snare > 0 {
        combat::afflict(turn, id, Status::Stuck, terrain.snare);
    }
    if terrain.snare == 0 || !stats.traits.has(Trait::Weaver) {
        turn.state.floor.change(content, to, |terrain| terrain.entered);
    }
    if let Some(trap) = terrain.power.as_ref().filter(|_| !stats.traits.has(Trait::Flies)) {
        if id.is_hero() || turn.state.floor.known[to].in_sight {
            turn.state.floor.unmask(content, to);
        }
        powers::invoke(turn, trap, Cause::Trap(kind).into(), to, to);
    }
    if id.is_hero() {
        awareness::noise(turn, to, (terrain.noise.max(1) - stats.bonus.stealth).max(0));
        items::gather(turn);
        if turn.state.hero.lantern_at == Some(to) {
            _ = lantern::take_back(turn);
        }
    }
}

/// Pushes a creature one cell, if it can be pushed and there is room, and says whether it moved.
pub(super) fn shove(turn: &mut Turn, id: ActorId, way: Option<Direction>) -> bool {
    let (state, actor) = (&*turn.state, &turn.state.actors[id]);
    let fixed =
        actor.has(turn.content, Trait::Rooted) || turn.content[actor.kind].boss_of.is_some();
    let Some(way) = way.filter(|&way| !fixed && !cuts_corner(state, actor.pos, way)) else {
        return false;
    };
    let to = actor.pos + way;
    let is_pit = |cell: &Cell| {
        ground::would_be_lost(turn.content, actor, cell.terrain) && state.actors.at(to).is_none()
    };
    if state.floor.cells.get(to).is_some_and(is_pit) {
        turn.state.actors[id].pos = to;
        ground::fall(turn.state, &mut turn.events, id);
    } else if is_free(state, actor, to) {
        place(turn, id, to);
    } else {
        return false;
    }
    true
}

/// Pushes a creature away. A monster comes straight back, so being pushed costs it no blow.
pub(super) fn knock_back(turn: &mut Turn, id: ActorId, way: Option<Direction>) {
    if shove(turn, id, way) && !id.is_hero() {
        let energy = &mut turn.state.actors[id].energy;
        *energy = (*energy + ACTION_ENERGY).min(2 * ACTION_ENERGY);
    }
}

/// Moves a creature as far along a flight as is safe. The hero's last blink never ends where there
/// is no way on.
pub(super) fn blink(turn: &mut Turn, id: ActorId, flight: &[Pos]) {
    let (content, state) = (turn.content, &*turn.state);
    let blinks = |stack: &Stack| {
        stack.count > 0
            && content[stack.kind]
                .power
                .as_ref()
                .is_some_and(|it| it.effects.contains(&Effect::Blink))
    };
    let roles = &content.rules.terrain;
    let exits: Vec<Pos> = state
        .floor
        .cells
        .find(|cell| [roles.stairs, roles.way_out].contains(&cell.terrain))
        .collect();
    let is_last = id.is_hero() && !exits.is_empty() && !state.hero.pack.iter().any(blinks);
    let way_on = is_last.then(|| {
        let footing = |terrain: &Terrain| {
            if terrain.follows_light() || terrain.smashed.is_some() {
                Footing::Open(1)
            } else {
                terrain.footing()
            }
        };
        Flow::towards(state.floor.cells.map(|cell| footing(&content[cell.terrain])), exits)
    });
    let is_safe = |&&pos: &&Pos| {
        is_free(state, &state.actors[id], pos)
            && state.floor.fire[pos] == 0
            && way_on.as_ref().is_none_or(|flow| flow.cost(pos).is_some())
    };
    if let Some(&to) = flight.iter().rfind(is_safe) {
        turn.state.actors[id].end(Status::Stuck);
        place(turn, id, to);
    }
}

/// Sends a creature to bare ground in the far half of what it could walk to.
pub(super) fn teleport(turn: &mut Turn, id: ActorId) {
    let (state, actor) = (&*turn.state, &turn.state.actors[id]);
    let flow = Flow::towards(state.floor.footing().clone(), [actor.pos]);
    let is_safe = |&pos: &Pos| {
        flow.cost(pos).is_some()
            && state.floor.terrain(pos) == turn.content.rules.terrain.floor
            && state.floor.fire[pos] == 0
            && is_free(state, actor, pos)
    };
    let mut places: Vec<Pos> = state.floor.cells.positions().filter(is_safe).collect();
    places.sort_by_key(|&pos| -distance(pos, actor.pos));
    if let Some(to) = turn.rng.pick(&places[..places.len().div_ceil(2)]) {
        turn.state.actors[id].end(Status::Stuck);
        place(turn, id, to);
        awareness::shake_off(turn.state, id);
    }
}

pub(super) fn descend(turn: &mut Turn) -> Result<(), Refusal> {
    let (content, state) = (turn.content, &mut *turn.state);
    let underfoot = state.floor.terrain(state.body().pos);
    match state.floor.id.below(content) {
        Some(below) if underfoot == content.rules.terrain.stairs => {
            settle_up(turn);
            let state = &mut *turn.state;
            state.move_to(&Blueprint::generate(content, state.seed, below));
            state.actors[ActorId::HERO].end(Status::Stuck);
            turn.events.push(Event::Descended(below));
        }
        _ if underfoot != content.rules.terrain.way_out => return Err(Refusal::NoStairs),
        _ if !state.hero.flame => return Err(Refusal::NoFlame),
        _ => {
            turn.events.push(Event::Escaped);
            state.ending = Some(Ending::Won);
        }
    }
    Ok(())
}

/// How near to the stairs a follower has to be, to be rescued.
const RESCUE_REACH: i32 = 4;

/// Followers give their thanks, and a lantern that is left behind is paid for.
fn settle_up(turn: &mut Turn) {
    let (content, here) = (turn.content, turn.state.body().pos);
    let is_rescued = |it: &&Actor| {
        it.has(content, Trait::Follower)
            && it.awareness != Awareness::Asleep
            && distance(it.pos, here) <= RESCUE_REACH
    };
    let rescued: Vec<Creature> =
        turn.state.actors.monsters().filter(is_rescued).map(Actor::creature).collect();
    for follower in rescued {
        turn.events.push(Event::Rescued { follower });
        let area = Area { origin: follower.pos, flight: Vec::new(), cells: vec![here] };
        effects::land(
            turn,
            &content[follower.kind].thanks,
            &area,
            Cause::Monster(follower.kind).into(),
        );
    }
    if turn.state.hero.lantern_at.is_some() {
        let oil = -turn.state.hero.pour(content, -content.rules.lantern.left_oil);
        turn.events.push(Event::LanternLost { oil });
    }
}
