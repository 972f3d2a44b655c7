//! The Dijkstra maps of one turn. Each is made when it is first needed, and shared by all who need it.

use std::collections::BTreeMap;

use crate::content::Trait;
use crate::game::actor::Actor;
use crate::game::state::State;
use crate::world::flow::{Flow, Footing};
use crate::world::{Grid, Pos};

/// How many steps from its target a map reaches, and how many while the Flame is held.
const HUNT_REACH: i32 = 20;
const CHASE_REACH: i32 = 45;
/// What it costs to plan a way through another monster. It makes packs go round and surround.
const CROWDING: u8 = 4;

/// A place, and whether the map is for those who cross pools and for those who open doors.
type Key = ([i32; 2], bool, bool);

fn key(state: &State, monster: &Actor, place: Pos) -> Key {
    (place.to_array(), crosses_pools(state, monster), opens_doors(state, monster))
}

#[derive(Default)]
pub struct Paths {
    towards: BTreeMap<Key, Flow>,
    away: BTreeMap<Key, Flow>,
    /// Whether a wanderer has planned a walk this turn. One at a time keeps turns quick.
    pub(super) walk_planned: bool,
}

impl Paths {
    pub(super) fn towards(&mut self, state: &State, monster: &Actor, place: Pos) -> &Flow {
        self.towards.entry(key(state, monster, place)).or_insert_with(|| {
            let mut footing = footing(state, monster, opens_doors(state, monster));
            for other in &state.actors.all()[1..] {
                if let Footing::Open(cost) = &mut footing[other.pos] {
                    *cost = cost.saturating_add(CROWDING);
                }
            }
            let reach = if state.hero.flame { CHASE_REACH } else { HUNT_REACH };
            Flow::towards_until(footing, [place], |_, cost| cost > reach)
        })
    }

    pub(super) fn away_from(&mut self, state: &State, monster: &Actor, place: Pos) -> &Flow {
        let key = key(state, monster, place);
        if !self.away.contains_key(&key) {
            let away = self.towards(state, monster, place).fleeing();
            self.away.insert(key, away);
        }
        &self.away[&key]
    }
}

fn crosses_pools(state: &State, monster: &Actor) -> bool {
    let traits = monster.stats(&state.content).traits;
    traits.has(Trait::Flies) || traits.has(Trait::Aquatic)
}

fn opens_doors(state: &State, monster: &Actor) -> bool {
    !monster.has(&state.content, Trait::Beast)
}

/// The floor as a monster crosses it.
pub(super) fn footing(state: &State, monster: &Actor, through_doors: bool) -> Grid<Footing> {
    let (mut footing, crosses_pools) =
        (state.floor.footing().clone(), crosses_pools(state, monster));
    if crosses_pools || !through_doors {
        for (footing, cell) in footing.values_mut().iter_mut().zip(state.floor.cells.values()) {
            *footing = match *footing {
                Footing::Solid => Footing::Solid,
                _ if !through_doors && state.content[cell.terrain].is_door() => Footing::Gap,
                _ if crosses_pools => Footing::Open(1),
                walking => walking,
            };
        }
    }
    footing
}

/// A monster's way to a place, with the next cell last. It is empty if there is none.
pub fn way_to(state: &State, monster: &Actor, place: Pos) -> Vec<Pos> {
    let footing = footing(state, monster, opens_doors(state, monster));
    let flow =
        Flow::towards_until(footing, [place], |pos, cost| pos == monster.pos || cost > CHASE_REACH);
    let mut path: Vec<Pos> = flow.path(monster.pos).collect();
    path.reverse();
    path
}
