//! A bot's rough sums about a fight.

use crate::game::{Awareness, Figure, Observation};
use crate::world::distance;

/// What a hundred turns next to the hunters `within` so many cells would cost.
pub(super) fn pressure(seen: &Observation, foes: &[&Figure], within: i32) -> i64 {
    let near = foes.iter().filter(|foe| {
        foe.awareness == Awareness::Hunting && distance(foe.pos, seen.player.pos) <= within
    });
    near.map(|foe| {
        i64::from(foe.strikes.per_hundred()) * i64::from(seen.content[foe.kind].speed) / 100
    })
    .sum()
}

/// The health that fighting all of them one after another would cost.
pub(super) fn health_cost(seen: &Observation, foes: &[&Figure]) -> i32 {
    let (mut turns, mut cost) = (0, 0);
    for &foe in foes {
        turns += i64::from(foe.health * 100 / foe.struck.per_hundred().max(1) + 1);
        cost = (cost + pressure(seen, &[foe], 6).saturating_mul(turns) / 100).min(1 << 24);
    }
    cost as i32
}
