//! Finding a way, from nothing but an [`Observation`].

use super::content::{Kind, Monster, Passage, Status};
use super::{Action, Awareness, Figure, Known, Light, Observation};
use crate::world::flow::{Flow, Footing};
use crate::world::{Direction, Pos, distance};

/// What a cell that has never been seen is taken to be, when no known way will do.
const UNSEEN: Footing = Footing::Open(3);

/// What to keep doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Go to the nearest unseen place, wanted item or unused shrine.
    Explore,
    /// The same, but for the shrine.
    Roam,
    /// Go to the stairs, or on the last floor, to the Flame and then the way out.
    Onward,
    /// Go to this cell.
    Cell(Pos),
    /// Wait until healed.
    Rest,
}

/// Why a journey stops, or will not start. Each is told in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("You stop because of the {}.", .0.name())]
    Threat(Kind<Monster>),
    #[error("You stop: you are in harm's way.")]
    Harm,
    #[error("There is nothing left to explore that you can safely reach.")]
    Explored,
    #[error("You have not found the way on yet.")]
    NotFound,
    #[error("You have not found a safe way there.")]
    NoWay,
    #[error("You have arrived.")]
    Arrived,
    #[error("You are rested.")]
    Rested,
    #[error("You heal only in bright light.")]
    TooDark,
}

/// Whether a monster is a threat to someone on `pos`. One that is after the player always is.
fn threatens(monster: &Figure, pos: Pos) -> bool {
    let berth = match monster.awareness {
        Awareness::Hunting | Awareness::Suspicious => return true,
        Awareness::Wandering => 4,
        Awareness::Asleep | Awareness::Fleeing => 2,
    };
    distance(monster.pos, pos) <= berth
}

/// The next action towards `goal`. It is never a step past a threat or into known harm.
pub fn next_step(seen: &Observation, goal: Goal) -> Result<Action, Stop> {
    let near = |pos: Pos| seen.monsters.iter().find(|monster| threatens(monster, pos));
    if let Some(monster) = near(seen.player.pos) {
        return Err(Stop::Threat(monster.kind));
    }
    if seen.here().fire
        || seen.here().marked
        || seen.player.is(Status::Burning)
        || seen.player.is(Status::Poisoned)
    {
        return Err(Stop::Harm);
    }
    let path = match goal {
        Goal::Rest if seen.player.health == seen.player.full_health => return Err(Stop::Rested),
        Goal::Rest if seen.here().light < Light::Lit => return Err(Stop::TooDark),
        Goal::Rest => return Ok(Action::Wait),
        Goal::Onward if is_onward(seen, seen.here()) => return Err(Stop::Arrived),
        Goal::Onward => {
            let onward = seen.cells.find(|cell| is_onward(seen, cell)).next();
            way_to(seen, onward.ok_or(Stop::NotFound)?)?
        }
        Goal::Cell(cell) => way_to(seen, cell)?,
        Goal::Explore | Goal::Roam => {
            let wanted =
                |pos| is_unexplored(seen, pos) || goal == Goal::Explore && owes_gift(seen, pos);
            route(seen, false, wanted).ok_or(Stop::Explored)?
        }
    };
    match near(path[0]) {
        Some(monster) => Err(Stop::Threat(monster.kind)),
        None => Direction::towards(seen.player.pos, path[0]).map(Action::Step).ok_or(Stop::NoWay),
    }
}

/// The cells of the best safe way to `cell`. What cannot be stood on, such as a brazier, is reached
/// from beside it, and what has not been seen from the nearest cell that has.
pub fn way_to(seen: &Observation, cell: Pos) -> Result<Vec<Pos>, Stop> {
    let reach = match seen.passage(cell) {
        Some(Passage::Open) => 0,
        Some(_) => 1,
        None => {
            let ground = seen.cells.positions().filter(|&pos| seen.is_ground(pos));
            ground.map(|pos| pos.manhattan_distance(cell)).min().unwrap_or(0)
        }
    };
    let reaches = |pos: Pos| pos.manhattan_distance(cell) == reach;
    if reaches(seen.player.pos) {
        return Err(if seen.passage(cell).is_some() { Stop::Arrived } else { Stop::NoWay });
    }
    // The next cell is always in sight, so a way through the dark is checked as it is walked.
    let through_the_dark = || seen.is_ground(cell).then(|| search(seen, false, UNSEEN, reaches))?;
    route(seen, false, reaches).or_else(through_the_dark).ok_or(Stop::NoWay)
}

/// Whether a cell is where the run goes on from.
pub fn is_onward(seen: &Observation, cell: &Known) -> bool {
    let exit = if seen.flame { "way-out" } else { "stairs" };
    cell.terrain.is_some_and(|terrain| terrain.id() == exit) || has_flame(cell)
}

/// Whether standing on a cell would show or gain something. The Flame is never taken by accident.
pub fn is_unexplored(seen: &Observation, pos: Pos) -> bool {
    let unseen =
        |way: Direction| seen.cells.get(pos + way).is_some_and(|cell| cell.terrain.is_none());
    seen.cells[pos].wanted && !has_flame(&seen.cells[pos])
        || Direction::STRAIGHT.into_iter().any(unseen)
}

/// Whether a cell is a shrine whose free gift has not been taken.
pub fn owes_gift(seen: &Observation, pos: Pos) -> bool {
    !seen.gifted && seen.cells[pos].terrain.is_some_and(|terrain| terrain.id() == "shrine")
}

fn has_flame(cell: &Known) -> bool {
    cell.item.is_some_and(|item| item.class() == super::content::Class::Flame)
}

/// The cells of the best known way to the nearest other cell that is `wanted`. It crosses known
/// harm only if it is `bold`.
pub fn route(seen: &Observation, bold: bool, wanted: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    search(seen, bold, Footing::Solid, wanted)
}

fn search(
    seen: &Observation,
    bold: bool,
    unseen: Footing,
    wanted: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    let here = seen.player.pos;
    let mut footing = seen.cells.map(|cell| {
        let Some(terrain) = cell.terrain.map(Kind::row) else { return unseen };
        match (terrain.footing(), cell.fire || cell.marked) {
            (Footing::Open(1), false) if cell.wanted && has_flame(cell) => Footing::Open(u8::MAX),
            (Footing::Open(1), false) => Footing::Open(if terrain.noise > 0 { 2 } else { 1 }),
            (Footing::Open(_), _) if bold => Footing::Open(12),
            (Footing::Open(_), _) => Footing::Gap,
            (closed, _) => closed,
        }
    });
    footing[here] = Footing::Open(1);
    let mut found = None;
    let flow = Flow::towards_until(footing, [here], |pos, _| {
        found = Some(pos).filter(|&pos| pos != here && wanted(pos));
        found.is_some()
    });
    let mut path: Vec<Pos> =
        std::iter::once(found?).chain(flow.path(found?)).filter(|&pos| pos != here).collect();
    path.reverse();
    Some(path)
}
