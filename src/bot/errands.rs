//! What a bot does when nothing is attacking it.

use super::choice::{Choice, step};
use super::estimate::shot_per_turn;
use super::memory::{FLOOR_TURNS, Memory};
use super::{PlayStyle, pack, vaults};
use crate::content::{Passage, Status, Terrain, Trait};
use crate::game::travel::{is_onward, is_unexplored, owes_gift, route};
use crate::game::{Action, Awareness, Figure, Lantern, LightLevel, Observation, Work};
use crate::world::{Direction, Pos, distance};

pub(super) fn fetch_lantern(seen: &Observation) -> Option<Action> {
    let lantern = seen.lantern_at?;
    if seen.is_lantern_in_reach() {
        return Some(Action::TakeLantern);
    }
    Some(step(seen, &route(seen, true, |pos| pos == lantern)?))
}

pub(super) fn worship(seen: &Observation) -> Option<Action> {
    let offer = seen.offer.as_ref()?;

    let best = (0..offer.gifts.len())
        .max_by_key(|&index| pack::worth(&seen.content[offer.gifts[index]].bonus))?;
    (seen.gold >= offer.price).then_some(Action::Choose(best))
}

/// Heals by a hearth if there is one near, and by the lantern while it can spare the oil.
pub(super) fn rest(seen: &Observation, style: PlayStyle, memory: &mut Memory) -> Option<Choice> {
    let (health, full) = (seen.player.health, seen.player.stats.full_health);
    let unlit = style == PlayStyle::Dark || seen.oil == 0 || seen.lantern_at.is_some();
    if health * 100 >= full * if memory.resting || seen.by_hearth { 95 } else { 70 }
        || seen.player.is(Status::Poisoned)
        || memory.awake.iter().any(|it| {
            it.1 == seen.turn
                && it.0.awareness != Awareness::Wandering
                && shot_per_turn(seen, &it.0) > 0
        })
    {
        memory.resting = false;
        return None;
    }
    memory.resting = true;
    if seen.by_hearth {
        return Some((Action::Wait, seen.lantern));
    }
    let can_kindle = |terrain: &Terrain| {
        style.uses_hands()
            && seen.oil >= terrain.oil
            && terrain.kindled.is_some_and(|lit| seen.content[lit].hearth)
    };
    let beside = |pos: Pos, test: &dyn Fn(&Terrain) -> bool| {
        Direction::STRAIGHT
            .into_iter()
            .find(|&way| seen.terrain(pos + way).is_some_and(|it| test(it)))
    };
    if let Some(way) = beside(seen.player.pos, &can_kindle) {
        return Some((Action::Work(way), seen.lantern));
    }
    let is_quiet = |pos: Pos| {
        memory.sleepers.iter().all(|it| distance(it.pos, pos) > 4)
            && memory.awake.iter().all(|it| {
                distance(it.0.pos, pos) > if shot_per_turn(seen, &it.0) > 0 { 8 } else { 2 }
            })
    };
    let hearth = |pos| beside(pos, &|it| it.hearth || can_kindle(it)).is_some() && is_quiet(pos);
    let worth_walking = if unlit { 60 } else { (full - health) as usize };
    if let Some(path) = route(seen, false, hearth)
        .filter(|path| path.len() <= worth_walking && style != PlayStyle::Bump)
    {
        return Some((step(seen, &path), Lantern::Open));
    }
    if unlit {
        let by_other_light = (seen.here().light == LightLevel::Lit).then_some(Action::Wait);
        return Some((
            by_other_light.or_else(|| pack::light_to_rest_by(seen))?,
            Lantern::Shuttered,
        ));
    }
    // Walking on heals as fast as waiting does, so it waits only until it can face a fight.
    let enough = if seen.oil > 450 {
        85
    } else if seen.oil > 150 {
        65
    } else {
        40
    };
    memory.resting = health * 100 < full * enough;
    memory.resting.then_some((Action::Wait, Lantern::Open))
}

/// Creeps up on a sleeper in the dark, if one blow would do it real harm.
pub(super) fn stalk(seen: &Observation, style: PlayStyle, memory: &Memory) -> Option<Choice> {
    let is_easy = |monster: &&Figure| {
        let worthwhile = monster.struck.damage.most * 2 >= monster.health
            && seen.content[monster.kind].on_death.is_none();
        (style == PlayStyle::Bump || worthwhile) && !monster.has(Trait::Aquatic)
    };
    let quarry: Vec<Pos> = memory.sleepers.iter().filter(is_easy).map(|it| it.pos).collect();
    if quarry.is_empty()
        || memory.is_overdue(seen)
        || style == PlayStyle::Diver && go_on(seen).is_some()
    {
        return None;
    }
    let path = route(seen, false, |pos| quarry.contains(&pos)).filter(|path| path.len() <= 8)?;
    let is_flame = |&way: &Direction| {
        seen.work_towards(way).is_some_and(|work| work.0 == Work::Snuff)
            && !seen.cells[seen.player.pos + way].fire
    };
    let snuff = Direction::ALL
        .into_iter()
        .find(is_flame)
        .filter(|_| style.uses_hands() && quarry.len() > 1 && path.len() > 1);
    Some((snuff.map_or(step(seen, &path), Action::Work), seen.lantern))
}

pub(super) fn roam(seen: &Observation, style: PlayStyle, memory: &mut Memory) -> Option<Choice> {
    let equipped = style != PlayStyle::Bump;
    let waits = |pos| {
        seen.monster_at(pos).is_some_and(|it| !it.hostile && it.awareness == Awareness::Asleep)
    };
    let sight = |pos: Pos| equipped && (owes_gift(seen, pos) || waits(pos));
    let errand =
        |pos: Pos| sight(pos) || seen.cells[pos].wanted && !is_onward(seen, &seen.cells[pos]);
    let weary = seen.turn - memory.arrived > FLOOR_TURNS
        || memory.is_overdue(seen)
        || style == PlayStyle::Diver;
    let walk = |path: Vec<Pos>| (step(seen, &path), Lantern::Open);
    if weary && let Some(onward) = go_on(seen) {
        let limit = match style {
            _ if memory.is_overdue(seen) => 0,
            PlayStyle::Diver => 3,
            _ => 20,
        };
        return Some(
            route(seen, false, errand).filter(|path| path.len() <= limit).map_or(onward, walk),
        );
    }
    let onward = route(seen, false, |pos| sight(pos) || is_unexplored(seen, pos));
    let is_room_done = onward.as_ref().is_none_or(|path| path.len() > 3);
    let vault = (equipped && is_room_done && !memory.is_overdue(seen))
        .then(|| vaults::plan(seen, style, &mut memory.tried))
        .flatten();
    vault
        .or(onward.map(walk))
        .or_else(|| go_on(seen))
        .or_else(|| route(seen, true, |pos| is_unexplored(seen, pos)).map(walk))
        .or_else(|| find_way_out(seen))
}

/// With nowhere to go, it is behind something that answers to light.
fn find_way_out(seen: &Observation) -> Option<Choice> {
    let here = seen.player.pos;
    let next = |pos: Pos| {
        Direction::STRAIGHT.into_iter().find_map(|way| {
            Some((
                way,
                seen.terrain(pos + way)
                    .filter(|it| it.follows_light() && it.passage != Passage::Open)?,
            ))
        })
    };
    match next(here) {
        Some((way, terrain)) => Some((
            Action::Step(way),
            if terrain.in_dark.is_some() { Lantern::Shuttered } else { Lantern::Open },
        )),
        None => Some((step(seen, &route(seen, true, |pos| next(pos).is_some())?), Lantern::Open)),
    }
}

pub(super) fn go_on(seen: &Observation) -> Option<Choice> {
    if is_onward(seen, seen.here()) {
        return Some((Action::Descend, Lantern::Open));
    }
    let path = route(seen, true, |pos| is_onward(seen, &seen.cells[pos]))?;
    Some((step(seen, &path), Lantern::Open))
}
