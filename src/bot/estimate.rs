//! A bot's rough sums about a fight.

use crate::content::{Effect, Status};
use crate::game::{Awareness, Figure, Observation};
use crate::world::distance;

/// What a hundred turns next to the hunters `within` so many cells would cost.
pub(super) fn pressure(seen: &Observation, foes: &[&Figure], within: i32) -> i64 {
    let near = foes.iter().filter(|foe| {
        foe.awareness == Awareness::Hunting && distance(foe.pos, seen.player.pos) <= within
    });
    near.map(|foe| i64::from(blow_per_turn(seen, foe))).sum()
}

/// What its blows take off in a hundred turns.
pub(super) fn blow_per_turn(seen: &Observation, foe: &Figure) -> i32 {
    foe.strikes.per_hundred() * seen.content[foe.kind].speed.max(100) / 100
}

/// About what its power costs in a hundred turns.
pub(super) fn shot_per_turn(seen: &Observation, foe: &Figure) -> i32 {
    let Some(power) = seen.content[foe.kind].power.as_ref().filter(|power| power.delay == 0) else {
        return 0;
    };
    let harm = |&effect: &Effect| match effect {
        Effect::Damage(dice) | Effect::Scorch(dice) => (dice.least + dice.most) / 2,
        Effect::Heal(amount) => amount / 2,
        Effect::Status(Status::Stuck, _) | Effect::Douse(_) => 5,
        _ => 0,
    };
    power.effects.iter().map(harm).sum::<i32>() * 100 / power.cooldown.clamp(1, 6)
}

/// The health that fighting all of them one after another would cost.
pub(super) fn health_cost(seen: &Observation, foes: &[&Figure]) -> i32 {
    let (mut turns, mut cost) = (0, 0);
    for &foe in foes {
        turns += i64::from(foe.health * 100 / foe.struck.per_hundred().max(1) + 1);
        let comes = matches!(
            foe.awareness,
            Awareness::Hunting | Awareness::Suspicious | Awareness::Wandering
        );
        let rate = if comes && distance(foe.pos, seen.player.pos) <= 7 {
            blow_per_turn(seen, foe)
        } else {
            0
        };
        cost = (cost + i64::from(rate).saturating_mul(turns) / 100).min(1 << 24);
    }
    cost as i32
}
