//! Fair play: nothing hurts the hero that was not on the screen before the player chose an action.

use super::{Turn, movement};
use crate::game::state::State;
use crate::game::{Action, ActorId, Area, Event};
use crate::world::{Direction, Pos};

/// The turns for which a monster shows after it threatens the hero from the dark.
const EXPOSURE: u8 = 3;

/// The dangers that the player could see when choosing.
pub struct Warnings {
    monsters: Vec<ActorId>,
    marked_cells: Vec<Pos>,
}

impl Warnings {
    pub fn of(state: &State) -> Self {
        let shown = state.actors.monsters().filter(|monster| state.shows(monster));
        let cells = state.floor.pending.iter().flat_map(|pending| &pending.area.cells).copied();
        let marked = |&pos: &Pos| state.floor.known.get(pos).is_some_and(|known| known.marked);
        Self {
            monsters: shown.map(|monster| monster.id).collect(),
            marked_cells: cells.filter(marked).collect(),
        }
    }

    pub fn was_seen(&self, id: ActorId) -> bool {
        id.is_hero() || self.monsters.contains(&id)
    }

    pub fn was_marked(&self, pos: Pos) -> bool {
        self.marked_cells.contains(&pos)
    }
}

/// Takes the hero's cell out of an area that the player had no warning of.
pub fn spare_hero(state: &State, area: &mut Area) {
    area.cells.retain(|&pos| pos != state.body().pos);
}

/// Lets a monster's action go ahead, unless it is an attack on the hero that the player did not see
/// coming. The monster then gives itself away, and that ends its turn.
pub fn telegraph_attack(turn: &mut Turn, id: ActorId, action: Action) -> Action {
    let (state, here) = (&*turn.state, turn.state.body().pos);
    let attacks_hero = match action {
        Action::Invoke(target) => target == here,
        Action::Step(way) => {
            movement::foe_towards(state, &state.actors[id], way) == Some(ActorId::HERO)
        }
        _ => false,
    };
    if !attacks_hero {
        return action;
    }
    let shows = state.shows(&state.actors[id]);
    let monster = &mut turn.state.actors[id];
    monster.exposed = EXPOSURE;
    if shows && turn.warnings.was_seen(id) {
        return action;
    }
    monster.energy = 0;
    if let Some(from) = Direction::towards(here, monster.pos).filter(|_| !shows) {
        monster.last_seen = Some(turn.state.turn);
        turn.events.push(Event::Menaced { monster: monster.creature(), from });
    }
    Action::Wait
}
