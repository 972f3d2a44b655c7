//! When a bot goes dark, outside a fight.

use super::estimate::shot_per_turn;
use super::fight;
use super::memory::Memory;
use crate::content::{Passage, Terrain, Trait};
use crate::game::{Action, Awareness, Figure, Lantern, Observation};
use crate::world::{Pos, cells_in, distance, fov};

/// The steps that `strobe` takes between glances.
const GLANCE_EVERY: u32 = 3;

/// Goes dark to pass a sleeper or an archer, or through what only the dark opens. It stays lit on a
/// bridge of light, and near what is waiting for the dark.
pub(super) fn light_for(
    seen: &Observation,
    memory: &Memory,
    action: Action,
    wanted: Lantern,
) -> Lantern {
    let to = if let Action::Step(way) = action { seen.player.pos + way } else { seen.player.pos };
    let (is_dark, moves) = (seen.lantern == Lantern::Shuttered, action != Action::Wait);
    let would_wake = |it: &Figure| {
        let has_line = || {
            fov::has_line(it.pos, to, |pos| seen.terrain(pos).is_none_or(|terrain| terrain.opaque))
        };
        // Opening the lantern is noticed from twice as far as keeping it open.
        let reach = if is_dark && has_line() { it.stats.sight } else { it.stats.sight / 2 };
        !it.has(Trait::Blind) && distance(it.pos, to) <= reach
    };
    let would_shoot = |(it, turn): &(Figure, u32)| {
        fight::needs_light(seen, it) && shot_per_turn(seen, it) > 0 && turn + 2 >= seen.turn
    };
    let waits_for_dark = |(it, _): &(Figure, u32)| it.has(Trait::Craven) || it.has(Trait::Lurker);
    let shuts_in_light = |pos: Pos| {
        seen.terrain(pos)
            .and_then(|it| it.in_light)
            .is_some_and(|lit| seen.content[lit].passage == Passage::Solid)
    };
    let needs_dark = shuts_in_light(to)
        || is_dark && moves && cells_in(to - 2, to + 2).any(shuts_in_light)
        || wanted == Lantern::Shuttered && seen.is_solid(to);
    let awake: Vec<&Figure> =
        seen.enemies().filter(|it| it.awareness != Awareness::Asleep).collect();
    match seen.lantern {
        _ if is_by_bridge(seen) => Lantern::Open,
        _ if needs_dark => Lantern::Shuttered,
        _ if memory.awake.iter().any(waits_for_dark) => Lantern::Open,
        _ if moves
            && (memory.sleepers.iter().any(would_wake) || memory.awake.iter().any(would_shoot)) =>
        {
            Lantern::Shuttered
        }
        Lantern::Hooded(_) if !awake.is_empty() => fight::light(seen, &awake),
        _ => wanted,
    }
}

/// Whether `strobe`, which last opened the lantern on turn `looked`, would go dark. It does so
/// between glances, unless it has a wound to heal or a blow to strike.
pub(super) fn is_between_glances(seen: &Observation, looked: u32) -> bool {
    let needs_light = seen.player.health < seen.player.stats.full_health
        || seen.enemies().any(|foe| foe.awareness != Awareness::Asleep);
    let has_looked = seen.lantern == Lantern::Open || seen.turn < looked + GLANCE_EVERY;
    has_looked && !needs_light && !is_by_bridge(seen)
}

/// Whether a bridge of light is within two cells.
fn is_by_bridge(seen: &Observation) -> bool {
    let is_bridge = |terrain: &Terrain| {
        terrain.in_light.is_some() && terrain.deadly
            || terrain.in_dark.is_some_and(|dark| seen.content[dark].deadly)
    };
    cells_in(seen.player.pos - 2, seen.player.pos + 2)
        .any(|pos| seen.terrain(pos).is_some_and(|it| is_bridge(it)))
}
