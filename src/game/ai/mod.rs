//! What monsters decide to do. It only reads the state: the rules check each action and carry it out.

mod paths;

pub(super) use paths::{Paths, way_to};

use super::actor::Actor;
use super::rules::{awareness, movement};
use super::state::State;
use super::{Action, Awareness, LightLevel};
use crate::content::{Aim, Power, Status, Trait};
use crate::world::flow::Flow;
use crate::world::{Direction, Pos, Rng, distance};

/// The chances that an erratic monster forgets to strike, and that it steps at random.
const DISTRACTED_PERCENT: i32 = 40;
const FLIT_PERCENT: i32 = 35;
/// The chance each turn that an idle wanderer sets out, and how far it goes.
const STROLL_PERCENT: i32 = 25;
const STROLL_STEPS: std::ops::RangeInclusive<i32> = 2..=4;
/// How far a moth looks for a flame.
const FLAME_SEARCH: i32 = 10;
/// How near a skirmisher comes while it reloads.
const SKIRMISH_GAP: i32 = 4;

/// What a monster does next.
pub(super) struct Decision {
    pub action: Action,
    /// The way that it means to go afterwards, with the next cell last, if that has changed.
    pub path: Option<Vec<Pos>>,
}

impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        Self { action, path: None }
    }
}

fn step_or_wait(way: Option<Direction>) -> Action {
    way.map_or(Action::Wait, Action::Step)
}

pub(super) fn decide(state: &State, monster: &Actor, paths: &mut Paths, rng: &mut Rng) -> Decision {
    let winding_up = state.floor.pending.iter().any(|pending| pending.owner == Some(monster.id));
    if monster.is(Status::Stunned) || winding_up {
        return Action::Wait.into();
    }
    match (monster.awareness, state.target_of(monster.id)) {
        (Awareness::Asleep, _) => Action::Wait.into(),
        _ if monster.has(&state.content, Trait::Follower) => {
            approach(state, monster, state.body().pos, paths).into()
        }
        (Awareness::Lured, _) => attend_to_lantern(state, monster, paths).into(),
        (Awareness::Hunting, Some(target)) => match attack(state, monster, target, rng) {
            Some(attack) => attack.into(),
            None => pursue(state, monster, target, paths, rng),
        },
        (Awareness::Fleeing, Some(target)) => {
            let way = paths
                .away_from(state, monster, target.pos)
                .downhill(monster.pos, |to| may_enter(state, monster, to));
            way.map(Action::Step)
                .or_else(|| attack(state, monster, target, rng))
                .unwrap_or(Action::Wait)
                .into()
        }
        _ => stroll(state, monster, paths, rng),
    }
}

/// A step towards a place, until it is the next cell.
fn approach(state: &State, monster: &Actor, place: Pos, paths: &mut Paths) -> Action {
    if distance(monster.pos, place) <= 1 {
        return Action::Wait;
    }
    step_or_wait(
        paths
            .towards(state, monster, place)
            .downhill(monster.pos, |to| may_enter(state, monster, to)),
    )
}

/// A lured monster treats the lantern as it would whoever carried it.
fn attend_to_lantern(state: &State, monster: &Actor, paths: &mut Paths) -> Action {
    let (Some(lantern), kind) = (state.hero.lantern_at, &state.content[monster.kind]) else {
        return Action::Wait;
    };
    let reaches = |power: &Power| {
        !power.helps
            && is_ready(monster)
            && awareness::sees_lure(state, monster)
            && would_reach(state, monster, power, lantern)
    };
    match Direction::towards(monster.pos, lantern) {
        _ if kind.power.as_ref().is_some_and(reaches) => Action::Invoke(lantern),
        Some(way) if monster.pos + way == lantern => Action::Work(way),
        _ => approach(state, monster, lantern, paths),
    }
}

fn is_ready(monster: &Actor) -> bool {
    monster.cooldown == 0 && !monster.is(Status::Dazzled)
}

fn would_reach(state: &State, monster: &Actor, power: &Power, place: Pos) -> bool {
    let (gap, area) = (distance(monster.pos, place), || state.area(power, monster.pos, place));
    match power.aim {
        _ if gap > power.range || gap == 0 => false,
        _ if monster.has(&state.content, Trait::Skirmisher) && gap == 1 => false,
        Aim::Own => true,
        Aim::Bolt => area().centre() == place,
        Aim::Around | Aim::Beam => area().cells.contains(&place),
    }
}

fn attack(state: &State, monster: &Actor, target: &Actor, rng: &mut Rng) -> Option<Action> {
    if wants_power(state, monster, target) {
        return Some(Action::Invoke(target.pos));
    }
    let way = Direction::towards(monster.pos, target.pos)?;
    movement::foe_towards(state, monster, way)?;
    let stats = monster.stats(&state.content);
    let distracted = stats.traits.has(Trait::Erratic) && rng.chance(DISTRACTED_PERCENT);
    (stats.damage.most > 0 && !distracted).then_some(Action::Step(way))
}

fn wants_power(state: &State, monster: &Actor, target: &Actor) -> bool {
    let Some(power) = &state.content[monster.kind].power else { return false };
    if !is_ready(monster)
        || !awareness::perceives(state, monster, target)
        || power.needs_light && state.exposure(target) == LightLevel::Dark
    {
        return false;
    }
    let wounded_ally = |&pos: &Pos| {
        state.actors.at(pos).is_some_and(|ally| {
            ally.faction == monster.faction && ally.health < ally.stats(&state.content).full_health
        })
    };
    match power.helps {
        true => state.area(power, monster.pos, target.pos).cells.iter().any(wounded_ally),
        false => would_reach(state, monster, power, target.pos),
    }
}

fn pursue(
    state: &State,
    monster: &Actor,
    target: &Actor,
    paths: &mut Paths,
    rng: &mut Rng,
) -> Decision {
    let (content, here) = (&*state.content, monster.pos);
    let can_shoot = content[monster.kind]
        .power
        .as_ref()
        .is_some_and(|power| !power.needs_light || state.exposure(target) > LightLevel::Dark);
    if monster.has(content, Trait::Skirmisher)
        && can_shoot
        && monster.cooldown > 0
        && distance(here, target.pos) <= SKIRMISH_GAP
        && awareness::perceives(state, monster, target)
    {
        return Action::Wait.into();
    }
    if monster.has(content, Trait::Erratic) && rng.chance(FLIT_PERCENT) {
        return step_or_wait(
            rng.pick(&Direction::ALL).filter(|&way| may_enter(state, monster, here + way)),
        )
        .into();
    }
    let flow = paths.towards(state, monster, target.pos);
    let way = flow.downhill(here, |to| may_enter(state, monster, to));
    // If it loses its target, this is the way to where that last was.
    let mut path: Vec<Pos> = flow.path(here).collect();
    path.reverse();
    path.pop_if(|&mut next| way.is_some_and(|way| next == here + way));
    Decision { action: step_or_wait(way), path: Some(path) }
}

/// Follows its path. With none, a guard makes for the far end of its route, and a wanderer may
/// plan a short walk.
fn stroll(state: &State, monster: &Actor, paths: &mut Paths, rng: &mut Rng) -> Decision {
    let idle = monster.path.is_empty() && monster.awareness == Awareness::Wandering;
    let mut path = match monster.route {
        _ if !idle => monster.path.clone(),
        Some(ends) => way_to(
            state,
            monster,
            std::cmp::max_by_key(ends[0], ends[1], |end| end.distance_squared(monster.pos)),
        ),
        None if !paths.walk_planned && rng.chance(STROLL_PERCENT) => {
            paths.walk_planned = true;
            plan_walk(state, monster, rng)
        }
        None => Vec::new(),
    };
    let Some(next) = path.pop() else { return Action::Wait.into() };
    let way = Direction::towards(monster.pos, next)
        .filter(|&way| monster.pos + way == next && may_enter(state, monster, next));
    Decision {
        action: step_or_wait(way),
        path: Some(if way.is_some() { path } else { Vec::new() }),
    }
}

/// A way to some cell near by that opens no door, or for a moth, to a light.
fn plan_walk(state: &State, monster: &Actor, rng: &mut Rng) -> Vec<Pos> {
    let (seeks_light, length) =
        (monster.has(&state.content, Trait::LightSeeker), rng.range(STROLL_STEPS));
    let mut ends = Vec::new();
    let flow =
        Flow::towards_until(paths::footing(state, monster, false), [monster.pos], |end, cost| {
            if seeks_light && state.lighting.level(end) == LightLevel::Lit {
                ends = vec![end];
                return true;
            }
            if cost == length {
                ends.push(end);
            }
            cost > if seeks_light { FLAME_SEARCH } else { length }
        });
    let Some(end) = rng.pick(&ends) else { return Vec::new() };
    std::iter::once(end).chain(flow.path(end)).filter(|&cell| cell != monster.pos).collect()
}

/// Whether a monster is able and willing to step onto a cell.
fn may_enter(state: &State, monster: &Actor, pos: Pos) -> bool {
    let fire = &state.floor.fire;
    let is_bright = |pos| state.lighting.level(pos) == LightLevel::Lit;
    let shrinks =
        monster.has(&state.content, Trait::Craven) && is_bright(pos) && !is_bright(monster.pos);
    !shrinks
        && !movement::is_pinned(state, monster)
        && movement::is_free(state, monster, pos)
        && (fire[pos] == 0
            || fire[monster.pos] > 0
            || monster.has(&state.content, Trait::Fireproof))
}
