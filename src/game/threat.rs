//! Which monsters can get at the player, judged from nothing but an [`Observation`].

use super::{Awareness, Figure, Lantern, LightLevel, Observation};
use crate::content::{Passage, Status, Trait};
use crate::world::flow::{Flow, Footing};
use crate::world::{Grid, Pos, distance, fov};

/// A monster that needs more steps than this to reach the player is no threat yet.
const FARTHEST_WALK: i32 = 20;
/// How near a wandering monster, and a fleeing or a lured one, may be passed.
const WANDERER_GAP: i32 = 4;
const FUGITIVE_GAP: i32 = 2;

/// Where one awake monster could hurt the player.
pub(super) struct Threat<'a> {
    pub monster: &'a Figure,
    /// The cells that it can strike, if it cannot simply walk up to the player.
    pub zone: Option<Grid<bool>>,
}

impl<'a> Threat<'a> {
    /// `None` for a sleeper, a friend, or what dare not come into the light that the player carries.
    pub fn of(monster: &'a Figure, seen: &Observation) -> Option<Self> {
        let in_light = seen.lantern == Lantern::Open && seen.lantern_at.is_none();
        let cowed =
            monster.has(Trait::Craven) && in_light && distance(monster.pos, seen.player.pos) > 1;
        if monster.awareness == Awareness::Asleep || !monster.hostile || cowed {
            return None;
        }
        let (here, farthest) =
            (seen.player.pos, if is_pinned(monster, seen) { 0 } else { FARTHEST_WALK });
        let mut places = Vec::new();
        Flow::towards_until(footing(monster, seen), [monster.pos], |pos, cost| {
            if cost <= farthest {
                places.push(pos);
            }
            cost > farthest || pos == here
        });
        let zone = (places.last() != Some(&here)).then(|| struck_from(&places, monster, seen));
        Some(Self { monster, zone })
    }

    /// Whether it is a reason not to be on `pos`. One that is after the player is, at any distance.
    pub fn covers(&self, pos: Pos) -> bool {
        let gap = distance(self.monster.pos, pos);
        let near = match self.monster.awareness {
            Awareness::Wandering => gap <= WANDERER_GAP,
            Awareness::Fleeing | Awareness::Lured => gap <= FUGITIVE_GAP,
            _ => true,
        };
        near && self.zone.as_ref().is_none_or(|zone| zone[pos])
    }
}

/// Whether it will still be where it is after the next turn.
fn is_pinned(monster: &Figure, seen: &Observation) -> bool {
    let traits = monster.stats.traits;
    traits.has(Trait::Rooted)
        || traits.has(Trait::Lurker)
            && !monster.is(Status::Roused)
            && seen.cells[monster.pos].light > LightLevel::Dark
        || monster.statuses.iter().any(|&(status, turns)| status == Status::Stuck && turns > 1)
}

/// The floor as the monster could cross it. The dark between it and the player may be open.
fn footing(monster: &Figure, seen: &Observation) -> Grid<Footing> {
    let (traits, ends) = (monster.stats.traits, [monster.pos, seen.player.pos]);
    let between = |pos| ends.iter().all(|&end| distance(pos, end) < distance(ends[0], ends[1]));
    Grid::from_fn(seen.cells.size(), |pos| {
        let Some(terrain) = seen.terrain(pos) else {
            return if between(pos) { Footing::Open(1) } else { Footing::Gap };
        };
        match terrain.passage {
            Passage::Solid => Footing::Solid,
            _ if traits.has(Trait::Beast) && terrain.is_door() => Footing::Gap,
            _ if traits.has(Trait::Aquatic) && terrain.wet => Footing::Open(1),
            _ if traits.has(Trait::Aquatic) => Footing::Gap,
            Passage::Gap if !traits.has(Trait::Flies) => Footing::Gap,
            _ => Footing::Open(1),
        }
    })
}

/// The cells that it could hurt the player on, from any of `places`.
fn struck_from(places: &[Pos], monster: &Figure, seen: &Observation) -> Grid<bool> {
    let (kind, stats) = (&seen.content[monster.kind], monster.stats);
    let blow =
        if stats.damage.most > 0 { 1 + i32::from(stats.traits.has(Trait::Reach)) } else { 0 };
    let unlit = seen.exposure == LightLevel::Dark;
    let power = kind
        .power
        .as_ref()
        .filter(|power| !(power.is_only_noise() || power.helps || power.needs_light && unlit));
    let range = power.map_or(0, |power| power.range).max(blow);
    let mut zone = seen.cells.map(|_| false);
    for &place in places {
        // Sight is round and a range is square, so the sight has to take in the corners.
        fov::cast(
            place,
            range * 3 / 2,
            |pos| seen.stops_missiles(pos),
            |pos| {
                if zone.contains(pos) && distance(pos, place) <= range {
                    zone[pos] = true;
                }
            },
        );
    }
    zone
}
