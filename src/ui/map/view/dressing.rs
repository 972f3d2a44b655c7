//! What makes a room a place: rails, bones, rubble and things on the walls. None of it is in the
//! rules. It is a function of the cell, so it stays put, and what is large is only ever on a wall.

use glam::ivec2;

use crate::gfx::{Color, Rect, Style};
use crate::ui::context::Decor;
use crate::ui::map::cell_hash::cell_hash;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, facing};
use crate::world::Pos;

/// Each row of the floor is cut into stretches this long, of which some have a track.
const STRETCH: i32 = 13;

/// Dresses a wall or bare floor.
pub fn draw(tile: &Appearance, rect: Rect, tint: Color, painter: &mut Painter) {
    let roll = cell_hash(tile.pos + ivec2(71, 113)) as usize;
    let one_in = |odds: usize, decor: Decor| {
        roll.is_multiple_of(odds).then_some((decor, roll >> 6, roll & 32 != 0))
    };
    let (region, choice) = match tile.form {
        AppearanceKind::Wall { region, open: [_, false, true, false, ..], .. } => {
            (region, one_in(3, Decor::Wall))
        }
        AppearanceKind::Ground { region, shaded: true, .. } => (region, one_in(3, Decor::Foot)),
        AppearanceKind::Ground { region, .. } => {
            (region, track(tile.pos).or(one_in(11, Decor::Floor)))
        }
        _ => return,
    };
    if let Some((decor, variant, flipped)) = choice
        && let Some(picture) = painter.context.art.decor(region, decor, variant)
    {
        painter.tile(Some(picture), rect, Style::tinted(tint).oriented(facing(flipped)));
    }
}

/// The piece of track on a cell, its variant, and whether it is flipped.
fn track(pos: Pos) -> Option<(Decor, usize, bool)> {
    let x = pos.x + pos.y * 5;
    // No two rows side by side have one.
    if pos.y % 3 != 1 || !cell_hash(ivec2(x / STRETCH, pos.y + 200)).is_multiple_of(3) {
        return None;
    }
    match x % STRETCH {
        0 | 1 => None,
        2 => Some((Decor::TrackEnd, 0, true)),
        along if along == STRETCH - 1 => Some((Decor::TrackEnd, 0, false)),
        _ => Some((Decor::Track, usize::from(cell_hash(pos).is_multiple_of(4)), false)),
    }
}
