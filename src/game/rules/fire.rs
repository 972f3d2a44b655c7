//! Fire and smoke on the floor.

use crate::content::Content;
use crate::game::floor::Floor;
use crate::world::{Direction, Pos, Rng};

/// The chance each turn that fire crosses to a cell of ordinary fuel.
const SPREAD_PERCENT: i32 = 55;
/// The turns for which a dead fire smokes.
const SMOKE: u8 = 3;

/// Sets a cell alight for at least `turns`, unless it is wet or bare rock.
pub fn ignite(content: &Content, floor: &mut Floor, pos: Pos, turns: u8) {
    let terrain = &content[floor.terrain(pos)];
    floor.change(content, pos, |terrain| terrain.kindled);
    if floor.fire[pos] == 0 && !terrain.wet && (terrain.fuel > 0 || floor.is_walkable(pos)) {
        floor.fire[pos] = turns.max(terrain.fuel);
    }
}

/// One turn of spreading, burning out and clearing.
pub(super) fn advance(content: &Content, floor: &mut Floor, rng: &mut Rng) {
    let burning: Vec<Pos> = floor.fire.find(|&turns| turns > 0).collect();
    for near in burning.iter().flat_map(|&pos| Direction::STRAIGHT.map(|way| pos + way)) {
        let Some(terrain) = floor.cells.get(near).map(|cell| &content[cell.terrain]) else {
            continue;
        };
        if terrain.fuel > 0 && (terrain.flashes || rng.chance(SPREAD_PERCENT)) {
            ignite(content, floor, near, 1);
        }
    }
    for pos in burning {
        floor.fire[pos] -= 1;
        if floor.fire[pos] == 0 && floor.change(content, pos, |terrain| terrain.burnt).is_some() {
            floor.smoke[pos] = SMOKE;
        }
    }
    floor.smoke.values_mut().iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
}
