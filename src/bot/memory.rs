//! What a bot remembers of the floor that it is on. It remembers only what it has been shown.

use crate::game::{Awareness, Figure, Observation};
use crate::world::{Pos, distance};

/// The turns after which a bot stops exploring a floor whose way on it knows.
pub(super) const FLOOR_TURNS: u32 = 230;
/// The turns for which it faces monsters with no blood drawn, before it walks on for twice as long.
const STANDOFF: u32 = 12;
/// How often it may come back to one cell before it gives up what it was trying.
const MOST_VISITS: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Memory {
    depth: i32,
    pub arrived: u32,
    pub resting: bool,
    /// The sleepers that it has seen, as they were.
    pub sleepers: Vec<Figure>,
    /// The monsters that it has lately seen awake, each with the turn.
    pub awake: Vec<(Figure, u32)>,
    /// The ways that the dark has failed to open.
    pub tried: Vec<Pos>,
    /// The wounds of all the enemies in sight, and the turn from which a standoff is counted.
    wounds: i32,
    calm_since: u32,
    /// The cells that it has stepped onto since it last drew blood.
    trail: Vec<Pos>,
}

impl Memory {
    pub fn note(&mut self, seen: &Observation) {
        if self.depth != seen.depth {
            *self = Self {
                depth: seen.depth,
                arrived: seen.turn,
                calm_since: seen.turn,
                ..Self::default()
            };
        }
        let is_hidden = |old: &Figure| {
            !seen.cells[old.pos].in_sight && seen.monsters.iter().all(|now| now.id != old.id)
        };
        self.sleepers.retain(is_hidden);
        self.awake.retain(|(old, turn)| turn + STANDOFF > seen.turn && is_hidden(old));
        for monster in seen.enemies().cloned() {
            match monster.awareness {
                Awareness::Asleep => self.sleepers.push(monster),
                _ => self.awake.push((monster, seen.turn)),
            }
        }

        let wounds = seen.enemies().map(|it| it.stats.full_health - it.health).sum();
        if wounds > self.wounds || is_in_melee(seen) || seen.turn - self.calm_since > 3 * STANDOFF {
            self.calm_since = seen.turn;
        }
        if wounds != self.wounds && is_in_melee(seen) {
            self.trail.clear();
        }
        self.wounds = wounds;
        if self.trail.last() != Some(&seen.player.pos) {
            self.trail.push(seen.player.pos);
        }
    }

    /// Whether it will spend turns on monsters that are not next to it.
    pub fn is_patient(&self, seen: &Observation) -> bool {
        seen.turn - self.calm_since <= STANDOFF && !self.is_overdue(seen) || is_in_melee(seen)
    }

    /// Whether it has been on this floor so long, or walked in such circles, that it should only press on.
    pub fn is_overdue(&self, seen: &Observation) -> bool {
        let visits = |pos: &Pos| self.trail.iter().filter(|&cell| cell == pos).count();
        seen.turn - self.arrived > 2 * FLOOR_TURNS
            || self.trail.iter().rev().take(12).any(|pos| visits(pos) > MOST_VISITS)
    }
}

fn is_in_melee(seen: &Observation) -> bool {
    seen.enemies().next().is_some_and(|it| distance(it.pos, seen.player.pos) == 1)
}
