//! A newcomer, who presses only the keys that the first hints name.

use super::choice::has_light;
use crate::content::{Class, Effect};
use crate::game::travel::{Goal, Planner, Stop, attack_nearest, is_onward, is_unexplored, route};
use crate::game::{Action, ApparentItem, Figure, Lantern, Observation};
use crate::world::Direction;

/// The actions for which it chases what it cannot catch, before it walks on for as long.
const PERSISTENCE: u32 = 15;

#[derive(Debug, Default)]
pub(super) struct Novice {
    resting: bool,
    /// The actions since it last struck a blow, while an enemy was in sight.
    chased: u32,
    /// The monsters that it has lately left behind, which exploring goes round, each with the turn.
    met: Vec<(Figure, u32)>,
}

impl Novice {
    pub fn decide(&mut self, seen: &Observation) -> Action {
        let (health, full) = (seen.player.health, seen.player.stats.full_health);
        if seen.lantern != Lantern::Open && has_light(seen) {
            return Action::Shine(Lantern::Open);
        }
        if let Some(slot) =
            potion(seen).filter(|_| seen.player.is_badly_hurt() && seen.enemies().next().is_some())
        {
            return Action::Use(slot, None);
        }
        if let Some(way) = attack_nearest(seen) {
            let strikes = seen.foe_towards(way).is_some();
            self.chased = if strikes { 0 } else { (self.chased + 1) % (3 * PERSISTENCE) };
            if self.chased < PERSISTENCE {
                return Action::Step(way);
            }
        }
        if seen.offer.as_ref().is_some_and(|offer| offer.price == 0 && !offer.gifts.is_empty()) {
            return Action::Choose(0);
        }
        let fits_bare = |item: ApparentItem| {
            item.class(&seen.content).slot().is_some_and(|place| seen.worn[place].is_none())
        };
        if let Some((slot, ..)) = seen.held().find(|row| fits_bare(row.1)) {
            return Action::Use(slot, None);
        }
        self.resting = health * 100 < full * if self.resting { 100 } else { 70 };
        self.met.retain(|old| old.1 + 3 * PERSISTENCE > seen.turn && seen.monsters.iter().all(|now| now.id != old.0.id));
        self.met.extend(seen.enemies().map(|it| (it.clone(), seen.turn)));
        let planner = Planner::new(seen, self.met.iter().map(|it| &it.0));
        if self.resting
            && let Ok(wait) = planner.next_step(Goal::Rest)
        {
            return wait;
        }
        let goal = if seen.flame { Goal::Onward } else { Goal::Explore };
        match planner.next_step(goal).or_else(|stop| {
            if stop == Stop::Explored { planner.next_step(Goal::Onward) } else { Err(stop) }
        }) {
            Ok(step) => step,
            Err(Stop::Arrived) => Action::Descend,
            // Where the game will not walk for it, it walks by hand.
            Err(_) => {
                let path = route(seen, true, |pos| !seen.flame && is_unexplored(seen, pos))
                    .or_else(|| route(seen, true, |pos| is_onward(seen, &seen.cells[pos])));
                let way = path.and_then(|path| Direction::towards(seen.player.pos, path[0]));
                way.map_or(
                    if is_onward(seen, seen.here()) { Action::Descend } else { Action::Wait },
                    Action::Step,
                )
            }
        }
    }
}

/// A potion that is known to heal, or else one that is not known.
fn potion(seen: &Observation) -> Option<usize> {
    let heals = |item: ApparentItem| {
        let power = item.kind().and_then(|kind| seen.content[kind].power.as_ref());
        power.is_some_and(|power| {
            power.effects.iter().any(|effect| matches!(effect, Effect::Heal(_)))
        })
    };
    let unknown =
        |item: ApparentItem| item.kind().is_none() && item.class(&seen.content) == Class::Potion;
    seen.held()
        .find(|row| heals(row.1))
        .or_else(|| seen.held().find(|row| unknown(row.1)))
        .map(|row| row.0)
}
