//! How terrain changes: by the hero's hand, and with the light.

use std::sync::Arc;

use super::{Turn, awareness, fire};
use crate::content::{Content, Id, Monster, Passage, Terrain, Trait, Traits};
use crate::game::actor::Actor;
use crate::game::lantern::Beam;
use crate::game::state::State;
use crate::game::{ActorId, Event, LightLevel, Refusal, Work, sight};
use crate::world::{Direction, Pos, distance};

/// Does the work that the next cell allows.
pub(super) fn work(turn: &mut Turn, way: Direction) -> Result<(), Refusal> {
    let (state, here) = (&*turn.state, turn.state.body().pos);
    let (floor, pos) = (&state.floor, here + way);
    let terrain =
        &turn.content[floor.cells.get(pos).ok_or(Refusal::NoWork)?.apparent(turn.content)];
    let work = Work::on(terrain, floor.fire[pos] > 0).ok_or(Refusal::NoWork)?;
    if way.cuts_corner(here, |pos| floor.is_solid(pos)) {
        return Err(Refusal::Corner);
    }
    if work == Work::Shut && (state.actors.at(pos).is_some() || holds_something(state, pos)) {
        return Err(Refusal::Obstructed);
    }
    carry_out(turn, work, pos)
}

/// Does the work that a step into a solid cell stands for.
pub(super) fn walk_into(turn: &mut Turn, pos: Pos) -> Result<(), Refusal> {
    let cell = turn.state.floor.cells.get(pos).ok_or(Refusal::Blocked)?;
    carry_out(
        turn,
        Work::by_step(&turn.content[cell.apparent(turn.content)]).ok_or(Refusal::Blocked)?,
        pos,
    )
}

fn carry_out(turn: &mut Turn, work: Work, pos: Pos) -> Result<(), Refusal> {
    let (content, state) = (turn.content, &mut *turn.state);
    let terrain = state.floor.cells[pos].apparent(content);
    let oil = work.oil(&content[terrain]);
    state.hero.pay(content, oil)?;
    turn.events.push(Event::Worked { work, terrain, oil });
    let result = state.floor.change(content, pos, |terrain| work.result(terrain));
    if result.is_some_and(|result| content[result].opens_gate) {
        turn.events.push(Event::GateOpened);
    }
    match work {
        Work::Burn => fire::ignite(content, &mut state.floor, pos, 1),
        Work::Snuff => state.floor.fire[pos] = 0,
        Work::Smash => awareness::noise(turn, pos, content.rules.smash_noise),
        Work::Kindle | Work::Shut | Work::Turn => {}
    }
    Ok(())
}

fn holds_something(state: &State, pos: Pos) -> bool {
    state.hero.lantern_at == Some(pos) || state.floor.items.iter().any(|item| item.pos == pos)
}

/// Whether a creature would be lost on a terrain. The hero, followers and bosses never are.
pub fn would_fall(
    content: &Content,
    kind: Id<Monster>,
    traits: Traits,
    terrain: Id<Terrain>,
) -> bool {
    let holds_on = kind == content.rules.hero
        || content[kind].boss_of.is_some()
        || traits.has(Trait::Follower);
    content[terrain].deadly && !holds_on && !traits.has(Trait::Flies)
}

/// The same, for a creature of this floor.
pub(super) fn would_be_lost(content: &Content, actor: &Actor, terrain: Id<Terrain>) -> bool {
    would_fall(content, actor.kind, actor.stats(content).traits, terrain)
}

/// Ends a monster that has nothing under it. What it carried goes with it.
pub(super) fn fall(state: &mut State, events: &mut Vec<Event>, id: ActorId) {
    let monster = state.actors[id].creature();
    if state.shows(&state.actors[id]) || state.actors[id].last_seen == Some(state.turn) {
        events.extend([
            Event::Fell { monster, into: state.floor.terrain(monster.pos) },
            Event::Died { creature: monster },
        ]);
    }
    state.actors[id].health = 0;
}

/// Works out the light and the sight, and lets the terrain that depends on light answer.
pub(in crate::game) fn follow_light(state: &mut State, events: &mut Vec<Event>) {
    sight::update(state, events);
    let content = Arc::clone(&state.content);
    let may_change = |terrain: &Terrain| terrain.follows_light() || terrain.in_beam.is_some();
    let cells = state.floor.cells.find(|cell| may_change(&content[cell.terrain]));
    let changes: Vec<(Pos, Id<Terrain>)> =
        cells.filter_map(|pos| Some((pos, answer_to_light(state, pos)?))).collect();
    for &(pos, terrain) in &changes {
        state.floor.change(&content, pos, |_| Some(terrain));
        // Whoever watches the light leave a cell, or hears a lock open, knows what has become of it.
        if state.view.reach(pos) || content[terrain].opens_gate {
            let known = &mut state.floor.known[pos].terrain;
            *known = known.and(Some(terrain));
        }
        if content[terrain].opens_gate {
            events.push(Event::GateOpened);
        }
        if let Some(id) =
            state.actors.at(pos).filter(|it| would_be_lost(&content, it, terrain)).map(|it| it.id)
        {
            fall(state, events, id);
        }
    }
    if !changes.is_empty() {
        sight::update(state, events);
    }
}

/// What a cell becomes in the light that it has, unless something holds it as it is.
fn answer_to_light(state: &State, pos: Pos) -> Option<Id<Terrain>> {
    let (content, old) = (&*state.content, &state.content[state.floor.terrain(pos)]);
    let light = if state.view.reach(pos) {
        sight::visible_light(state, pos)
    } else {
        state.lighting.at(pos)
    };
    let by_level = if light.level == LightLevel::Dark { old.in_dark } else { old.in_light };
    let new = old.in_beam.filter(|_| light.beam == Some(Beam::Mirrored)).or(by_level)?;
    let stays =
        |actor: &Actor| !(would_be_lost(content, actor, new) || actor.has(content, Trait::Flies));
    let is_held = match content[new].passage {
        _ if old.passage != Passage::Open => false,
        Passage::Open => false,
        Passage::Gap => {
            state.actors.at(pos).is_some_and(stays) || state.hero.lantern_at == Some(pos)
        }
        // A light that the hero cannot shutter never shuts the way in the hero's face.
        Passage::Solid => {
            state.actors.at(pos).is_some()
                || holds_something(state, pos)
                || distance(pos, state.body().pos) == 1 && !state.shows_flame()
        }
    };
    (!is_held).then_some(new)
}
