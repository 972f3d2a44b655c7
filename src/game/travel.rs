//! Exploring and travelling, from nothing but an [`Observation`].

use super::content::{Kind, Monster};
use super::{Action, Observation};
use crate::world::Direction;
use crate::world::flow::{Flow, Footing};

/// Where to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The nearest place that has not been seen.
    Explore,
    /// The stairs down.
    Stairs,
}

/// Why a journey stops, or will not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// A monster is in sight.
    #[error("You stop: the {} is in sight.", .0.name())]
    Threat(Kind<Monster>),
    /// Every place that can be reached has been seen.
    #[error("There is nothing left to explore.")]
    Explored,
    /// No way to the stairs is known.
    #[error("You have not found a way to the stairs.")]
    NoWay,
    /// The player stands on the stairs.
    #[error("You are at the stairs.")]
    Arrived,
}

/// The next step towards `goal`.
pub fn next_step(seen: &Observation, goal: Goal) -> Result<Action, Stop> {
    if let Some(monster) = seen.monsters.first() {
        return Err(Stop::Threat(monster.kind));
    }
    let (cells, here, stairs) = (&seen.cells, seen.player.pos, Some(Kind::named("stairs")));
    let footing = cells.map(|cell| match cell.terrain {
        Some(terrain) if !terrain.solid => Footing::Open(1),
        _ => Footing::Solid,
    });
    let unseen = |pos| cells.get(pos).is_some_and(|cell| cell.terrain.is_none());
    let (goals, stop): (Vec<_>, _) = match goal {
        Goal::Stairs if cells[here].terrain == stairs => return Err(Stop::Arrived),
        Goal::Stairs => (cells.find(|cell| cell.terrain == stairs).collect(), Stop::NoWay),
        Goal::Explore => {
            let open = footing.find(|&footing| footing != Footing::Solid);
            (
                open.filter(|&pos| Direction::STRAIGHT.iter().any(|&way| unseen(pos + way)))
                    .collect(),
                Stop::Explored,
            )
        }
    };
    let flow = Flow::towards_until(footing, goals, |pos, _| pos == here);
    flow.downhill(here, |_| true).map(Action::Step).ok_or(stop)
}
