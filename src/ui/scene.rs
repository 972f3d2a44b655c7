//! What the map shows, in the order in which it is drawn. Views decide only how.

use super::palette;
use crate::game::{Figure, Observation};
use crate::gfx::{Color, LightMap, Rect, Sample};
use crate::world::{Direction, Pos};

/// The part of the floor that the camera sees.
#[derive(Default)]
pub(super) struct Scene {
    /// Tiles, then the objects on them.
    pub below: Vec<Appearance>,
    /// Multiplies all that is below it.
    pub light: LightMap,
    /// Characters. They carry their own tint, so that they stand out in any light.
    pub above: Vec<Appearance>,
}

/// One thing in one cell.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    pub pos: Pos,
    /// The name of its tile.
    pub id: &'static str,
    pub glyph: char,
    pub color: Color,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Fills its cell, and meets open ground on the sides marked: north, east, south and west.
    Wall { region: &'static str, background: Color, open: [bool; 4] },
    /// Fills its cell.
    Ground { region: &'static str, background: Color },
    /// Stands on the ground.
    Figure { faces_left: bool, tint: Color },
}

impl Scene {
    /// Shows `cells` of what the player knows, in place of what it showed.
    pub fn show(&mut self, seen: &Observation, cells: Rect) {
        // The light at the edge of the view blends with the cells just past it.
        let cells = cells.inset(-1).intersect(Rect::sized(seen.cells.size()));
        self.below.clear();
        self.below.extend(cells.points().filter_map(|pos| tile(seen, pos)));
        self.light.fill(cells, |pos| sample(seen, pos));
        self.above.clear();
        self.above.extend(
            seen.monsters.iter().chain([&seen.player]).map(|figure| character(seen, figure)),
        );
    }
}

fn tile(seen: &Observation, pos: Pos) -> Option<Appearance> {
    let terrain = seen.cells[pos].terrain?;
    let (region, background) = ("mine", terrain.background.into());
    let open = |way| {
        seen.cells.get(pos + way).and_then(|cell| cell.terrain).is_some_and(|next| !next.solid)
    };
    let form = match terrain.solid {
        true if !Direction::ALL.into_iter().any(open) => return None,
        true => Form::Wall { region, background, open: Direction::STRAIGHT.map(open) },
        false => Form::Ground { region, background },
    };
    Some(Appearance {
        pos,
        id: terrain.id(),
        glyph: terrain.glyph,
        color: terrain.color.into(),
        form,
    })
}

fn character(seen: &Observation, figure: &Figure) -> Appearance {
    let Figure { kind, pos, faces_left, .. } = *figure;
    let form = Form::Figure { faces_left, tint: lantern(seen, pos).mix(Color::WHITE, 150) };
    Appearance { pos, id: kind.id(), glyph: kind.glyph, color: kind.color.into(), form }
}

fn sample(seen: &Observation, pos: Pos) -> Sample {
    let cell = seen.cells[pos];
    match cell.terrain {
        None => Sample::Sealed(Color::WHITE),
        Some(_) if !cell.in_sight => Sample::Sealed(palette::MEMORY),
        Some(terrain) if terrain.solid => Sample::Wall(lantern(seen, pos)),
        Some(_) => Sample::Open(lantern(seen, pos)),
    }
}

fn lantern(seen: &Observation, pos: Pos) -> Color {
    let reach =
        (pos - seen.player.pos).length_squared() * 255 / (seen.player.kind.sight + 1).pow(2);
    Color::rgb(255, 244, 214).mix(Color::rgb(160, 116, 84), (reach * 255).isqrt().min(255) as u8)
}
