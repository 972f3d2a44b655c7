//! The Dijkstra maps of one turn. Each is made when it is first needed, and shared by all who need it.

use std::collections::BTreeMap;

use crate::content::Trait;
use crate::game::ActorId;
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::world::Grid;
use crate::world::flow::{Flow, Footing};

/// How many steps from its target a map reaches, and how many while the Flame is held.
const HUNT_REACH: i32 = 20;
const CHASE_REACH: i32 = 45;
/// What it costs to plan a way through another monster. It makes packs go round and surround.
const CROWDING: u8 = 4;

/// A target, and whether the map is for those who cross pools.
type Key = (ActorId, bool);

#[derive(Default)]
pub struct Paths {
    towards: BTreeMap<Key, Flow>,
    away: BTreeMap<Key, Flow>,
    /// Whether a wanderer has planned a walk this turn. One at a time keeps turns quick.
    pub(super) walk_planned: bool,
}

impl Paths {
    pub(super) fn towards(&mut self, state: &State, monster: &Actor, target: &Actor) -> &Flow {
        self.towards.entry((target.id, crosses_pools(state, monster))).or_insert_with(|| {
            let mut footing = footing(state, monster);
            for other in &state.actors.all()[1..] {
                if let Footing::Open(cost) = &mut footing[other.pos] {
                    *cost = cost.saturating_add(CROWDING);
                }
            }
            let reach = if state.hero.flame { CHASE_REACH } else { HUNT_REACH };
            Flow::towards_until(footing, [target.pos], |_, cost| cost > reach)
        })
    }

    pub(super) fn away_from(&mut self, state: &State, monster: &Actor, target: &Actor) -> &Flow {
        let key = (target.id, crosses_pools(state, monster));
        if !self.away.contains_key(&key) {
            let away = self.towards(state, monster, target).fleeing();
            self.away.insert(key, away);
        }
        &self.away[&key]
    }
}

fn crosses_pools(state: &State, monster: &Actor) -> bool {
    let traits = monster.stats(&state.content).traits;
    traits.has(Trait::Flies) || traits.has(Trait::Aquatic)
}

/// The floor as a monster crosses it.
pub(super) fn footing(state: &State, monster: &Actor) -> Grid<Footing> {
    let walking = state.floor.footing();
    if !crosses_pools(state, monster) {
        return walking.clone();
    }
    walking.map(|&footing| if footing == Footing::Solid { footing } else { Footing::Open(1) })
}
