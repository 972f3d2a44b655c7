//! What the player sees by the light that there is, and remembers.

use super::light::{CellLight, Lighting};
use super::state::State;
use super::{ActorId, Event, KnownCell, LightLevel};
use crate::content::Class;
use crate::world::{Direction, Grid, Pos, cells_in, distance, fov};

/// How near bright light must be to show a secret door. The beam shows it from anywhere.
const SEARCH_REACH: i32 = 2;
/// A monster that has been out of sight for more turns than this is news when it comes back.
const FORGOTTEN_AFTER: u32 = 8;

/// The cells that have a line of sight to the hero, lit or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct FieldOfView {
    reached: Grid<bool>,
    cells: Vec<Pos>,
}

impl FieldOfView {
    fn of(state: &State) -> Self {
        let (floor, here) = (&state.floor, state.body().pos);
        let mut lines =
            Self { reached: Grid::new(floor.cells.size(), false), cells: Vec::with_capacity(256) };
        // Smoke hides the hero from all but the next cells, as it hides them from the hero.
        let sight = if floor.smoke[here] > 0 { 1 } else { state.stats(ActorId::HERO).sight };
        fov::cast(
            here,
            sight,
            |pos| floor.stops_light(pos),
            |pos| {
                if lines.reached.get(pos) == Some(&false) {
                    lines.reached[pos] = true;
                    lines.cells.push(pos);
                }
            },
        );
        lines
    }

    #[inline]
    pub fn reach(&self, pos: Pos) -> bool {
        self.reached.get(pos) == Some(&true)
    }

    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }
}

/// Works out the light and what is in sight, and remembers it.
pub(super) fn update(state: &mut State, events: &mut Vec<Event>) {
    for &pos in &state.view.cells {
        let KnownCell { terrain, item, wanted, .. } = state.floor.known[pos];
        state.floor.known[pos] = KnownCell { terrain, item, wanted, ..KnownCell::default() };
    }
    state.view = FieldOfView::of(state);
    state.lighting = Lighting::of(state);
    let (here, dark_sight) = (state.body().pos, state.dark_sight());
    for index in 0..state.view.cells.len() {
        let pos = state.view.cells[index];
        let light = visible_light(state, pos);
        if light.level > LightLevel::Dark || fov::within(pos - here, dark_sight) {
            see_cell(state, events, pos, light);
        }
    }
    note_items(state, |known| known.in_sight);
    note_marks(state);
    note_monsters(state, events);
}

/// Remembers every item, every open cell and the walls that touch one, with no disguises.
pub(super) fn map_floor(state: &mut State) {
    let floor = &mut state.floor;
    floor.cells.positions().for_each(|pos| _ = floor.unmask(&state.content, pos));
    for pos in floor.cells.positions() {
        if cells_in(pos - 1, pos + 1).any(|near| !floor.is_solid(near)) {
            floor.known[pos].terrain = Some(floor.terrain(pos));
        }
    }
    note_items(state, |_| true);
}

/// A wall has only the light that reaches the side from which it is seen.
pub(super) fn visible_light(state: &State, pos: Pos) -> CellLight {
    let (floor, here) = (&state.floor, state.body().pos);
    if !floor.stops_light(pos) || pos == here {
        return state.lighting.at(pos);
    }
    let in_front = |&near: &Pos| {
        near.distance_squared(here) < pos.distance_squared(here)
            && state.view.reach(near)
            && (near == here || !floor.stops_light(near))
    };
    let faces = Direction::ALL.into_iter().map(|way| pos + way).filter(in_front);
    let (own, brightness) =
        (state.lighting.at(pos), |light: &CellLight| (light.level, light.color));
    let face = faces.map(|near| state.lighting.at(near)).max_by_key(brightness).unwrap_or_default();
    // The beam may fall on a wall from the next cell, which is only dim.
    if own.beam.is_some() && state.hero.lantern_at.is_none() {
        own
    } else {
        std::cmp::min_by_key(own, face, brightness)
    }
}

fn see_cell(state: &mut State, events: &mut Vec<Event>, pos: Pos, light: CellLight) {
    let cell = state.floor.cells[pos];
    if cell.hidden && light.level == LightLevel::Lit {
        let close = distance(pos, state.body().pos) <= SEARCH_REACH || light.beam.is_some();
        if close || !state.content[cell.terrain].opaque {
            state.floor.unmask(&state.content, pos);
            events.push(Event::Found(cell.terrain));
        }
    }
    let floor = &mut state.floor;
    floor.known[pos] = KnownCell {
        terrain: Some(floor.cells[pos].apparent(&state.content)),
        in_sight: true,
        light: light.level,
        ambient: light.ambient,
        glow: light.color,
        fire: floor.fire[pos] > 0,
        smoke: floor.smoke[pos] > 0,
        ..KnownCell::default()
    };
}

fn note_items(state: &mut State, shown: impl Fn(&KnownCell) -> bool) {
    let guarded: Vec<Pos> =
        state.actors.monsters().filter(|it| state.shows(it)).map(|it| it.pos).collect();
    let State { content, floor, actors, hero, .. } = state;
    let equipment = &actors[ActorId::HERO].equipment;
    for item in &floor.items {
        let known = &mut floor.known[item.pos];
        // Whatever lands on the Flame, it shows through.
        if shown(known) && known.item.is_none_or(|top| top.class(content) != Class::Flame) {
            known.item = Some(hero.seen(item.stack.kind));
            // What a monster stands on cannot be had, and exploring would keep coming back to it.
            known.wanted |= !item.unwanted
                && !guarded.contains(&item.pos)
                && hero.has_room(content, item.stack)
                && !hero.is_duplicate(content, equipment, item.stack.kind);
        }
    }
}

fn note_marks(state: &mut State) {
    let floor = &mut state.floor;
    for &pos in floor.pending.iter().flat_map(|pending| &pending.area.cells) {
        if !floor.is_solid(pos) && floor.known[pos].in_sight {
            floor.known[pos].marked = true;
        }
    }
}

fn note_monsters(state: &mut State, events: &mut Vec<Event>) {
    let shown: Vec<ActorId> =
        state.actors.monsters().filter(|it| state.shows(it)).map(|it| it.id).collect();
    for id in shown {
        let monster = &mut state.actors[id];
        if monster.last_seen.is_none_or(|turn| turn + FORGOTTEN_AFTER < state.turn) {
            events.push(Event::Spotted { monster: monster.creature() });
        }
        monster.last_seen = Some(state.turn);
    }
}
