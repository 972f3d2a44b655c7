//! How a bot gets at what lies behind a gate, a vine or a door that wants the dark.

use super::PlayStyle;
use super::choice::{Choice, has_light, step};
use crate::content::{Mirror, Passage, Terrain};
use crate::game::travel::route;
use crate::game::{Action, Lantern, LightLevel, Observation, Work};
use crate::world::{Direction, Pos, distance};

/// The oil that it keeps after paying a toll.
const RESERVE: i32 = 300;
/// How many mirrors a beam is followed back through.
const MOST_MIRRORS: usize = 3;

/// The next thing to do to open something, if there is anything left to open. It gives up on the
/// cells in `tried`, to which it adds.
pub(super) fn plan(seen: &Observation, style: PlayStyle, tried: &mut Vec<Pos>) -> Option<Choice> {
    let known = |test: fn(&Terrain) -> bool| {
        seen.cells.find(move |cell| cell.terrain.is_some_and(|it| test(&seen.content[it])))
    };
    let locks = known(|it| it.in_beam.is_some()).filter(|_| style.uses_beam() && has_light(seen));
    let tolls = known(|it| it.kindled.is_some()).filter(|&pos| {
        let lamp = seen.terrain(pos).and_then(|it| Some((it.oil, it.kindled?)));
        style.uses_hands()
            && lamp
                .is_some_and(|(oil, lit)| seen.content[lit].opens_gate && seen.oil >= oil + RESERVE)
    });
    let barricades = known(|it| it.smashed.is_some()).filter(|&pos| hides_something(seen, pos));
    let can_go_dark = style.allowed(Lantern::Shuttered) == Lantern::Shuttered;
    let solved = locks.filter_map(|lock| open_lock(seen, lock)).next();
    solved.or_else(|| tolls.chain(barricades).find_map(|pos| walk_into(seen, pos))).or_else(|| {
        let shut = known(|it| it.in_dark.is_some() && it.passage == Passage::Solid);
        let untried: Vec<Pos> = shut
            .filter(|pos| can_go_dark && !tried.contains(pos) && hides_something(seen, *pos))
            .collect();
        untried.into_iter().find_map(|pos| pass_in_the_dark(seen, pos, style, tried))
    })
}

/// Whether a cell has a side that cannot be reached, with something wanted or unseen there.
fn hides_something(seen: &Observation, pos: Pos) -> bool {
    let unreachable =
        |cell: Pos| cell != seen.player.pos && route(seen, true, |to| to == cell).is_none();
    let unseen = Direction::STRAIGHT
        .into_iter()
        .any(|way| seen.cells.get(pos + way).is_some_and(|it| it.terrain.is_none()));
    let prize =
        |cell: Pos| seen.cells[cell].wanted || seen.monster_at(cell).is_some_and(|it| !it.hostile);
    unseen
        || seen
            .cells
            .positions()
            .any(|cell| distance(cell, pos) <= 3 && prize(cell) && unreachable(cell))
}

/// Goes to the side of a cell, and then does `act` in its direction.
fn from_beside(
    seen: &Observation,
    pos: Pos,
    act: impl FnOnce(Direction) -> Choice,
) -> Option<Choice> {
    match Direction::STRAIGHT.into_iter().find(|&way| seen.player.pos + way == pos) {
        Some(way) => Some(act(way)),
        None => Some((
            step(seen, &route(seen, false, |cell| cell.manhattan_distance(pos) == 1)?),
            Lantern::Open,
        )),
    }
}

fn walk_into(seen: &Observation, pos: Pos) -> Option<Choice> {
    from_beside(seen, pos, |way| (Action::Step(way), Lantern::Open))
}

/// Snuffs the flame that keeps a way shut, and then goes dark beside it.
fn pass_in_the_dark(
    seen: &Observation,
    pos: Pos,
    style: PlayStyle,
    tried: &mut Vec<Pos>,
) -> Option<Choice> {
    let is_flame = |&cell: &Pos| {
        distance(cell, pos) <= 4
            && seen.terrain(cell).is_some_and(|it| Work::on(it, false) == Some(Work::Snuff))
    };
    if let Some(flame) = seen.cells.positions().find(is_flame) {
        return from_beside(seen, flame, |way| (Action::Work(way), Lantern::Open))
            .filter(|_| style.uses_hands());
    }
    let is_beside = seen.player.pos.manhattan_distance(pos) == 1;
    if is_beside && (seen.lantern == Lantern::Shuttered || seen.here().ambient > LightLevel::Dark) {
        tried.push(pos);
        return None;
    }
    from_beside(seen, pos, |way| (Action::Step(way), Lantern::Shuttered))
}

/// Where to stand and which way to aim, and the mirrors to turn first.
struct Solution {
    places: Vec<Pos>,
    aim: Direction,
    turn: Vec<Pos>,
}

fn open_lock(seen: &Observation, lock: Pos) -> Option<Choice> {
    let mut solutions = Vec::new();
    Direction::STRAIGHT
        .into_iter()
        .for_each(|way| follow_back(seen, lock, way, &[], 0, &mut solutions));
    solutions.sort_by_key(|solution| solution.turn.len());
    solutions.into_iter().find_map(|Solution { places, aim, turn }| {
        let ready = places.contains(&seen.player.pos);
        let path = route(seen, false, |pos| places.contains(&pos));
        match turn.first() {
            _ if !ready && path.is_none() => None,
            Some(&mirror) => walk_into(seen, mirror),
            None if ready => Some((Action::Shine(Lantern::Hooded(aim)), seen.lantern)),
            None => Some((step(seen, &path?), Lantern::Open)),
        }
    })
}

/// Follows a ray from a lock towards where it would have to come from.
fn follow_back(
    seen: &Observation,
    from: Pos,
    way: Direction,
    turn: &[Pos],
    mirrors: usize,
    solutions: &mut Vec<Solution>,
) {
    let mut places = Vec::new();
    for pos in (1..=8).map(|far| from + way.offset() * far) {
        let Some(terrain) = seen.terrain(pos).filter(|terrain| !terrain.opaque) else { break };
        let Some(mirror) = terrain.mirror else {
            places.push(pos);
            continue;
        };
        for lie in [Mirror::Rising, Mirror::Falling].into_iter().filter(|_| mirrors < MOST_MIRRORS)
        {
            let turn: Vec<Pos> =
                turn.iter().copied().chain((lie != mirror).then_some(pos)).collect();
            if let Some(onward) =
                lie.reflect(way.offset()).and_then(|step| Direction::towards(Pos::ZERO, step))
            {
                follow_back(seen, pos, onward, &turn, mirrors + 1, solutions);
            }
        }
        break;
    }
    if let Some(aim) = Direction::towards(from + way, from).filter(|_| mirrors > 0) {
        solutions.push(Solution { places, aim, turn: turn.to_vec() });
    }
}
