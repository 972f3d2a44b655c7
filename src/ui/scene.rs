//! What the map shows, in the order in which it is drawn. Views decide only how.

use super::palette;
use crate::game::content::Passage;
use crate::game::{Awareness, Figure, Known, Observation, Seen};
use crate::gfx::{Color, LightMap, Rect, Sample};
use crate::world::{Direction, Pos};

/// The part of the floor that the camera sees.
#[derive(Default)]
pub(super) struct Scene {
    /// Tiles.
    pub below: Vec<Appearance>,
    /// Multiplies all that is below it.
    pub light: LightMap,
    /// Objects, then characters. They carry their own tint, so that they stand out in any light.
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
    pub in_sight: bool,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// Fills its cell, and meets open ground on the sides marked: north, east, south and west.
    Wall { region: &'static str, background: Color, open: [bool; 4] },
    /// Fills its cell.
    Ground { region: &'static str, background: Color },
    /// Lies on ground that is `background` once it is lit.
    Object { tint: Color, background: Color },
    /// Stands on the ground. The player has no `awareness`.
    Figure { faces_left: bool, tint: Color, awareness: Option<Awareness> },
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
        self.above.extend(cells.points().flat_map(|pos| objects(seen, pos)));
        self.above.extend(
            seen.monsters.iter().chain([&seen.player]).map(|figure| character(seen, figure)),
        );
    }
}

/// An item's tile, glyph and colour.
pub(super) fn looks(item: Seen) -> (&'static str, char, Color) {
    match item {
        Seen::Known(kind) => (kind.id(), kind.glyph, kind.color.into()),
        Seen::Unknown(look) => {
            (look.row().sprite.as_deref().unwrap_or(look.id()), look.glyph, look.color.into())
        }
    }
}

fn is_wall(cell: &Known) -> bool {
    cell.terrain.is_some_and(|terrain| terrain.opaque && terrain.passage == Passage::Solid)
}

fn tile(seen: &Observation, pos: Pos) -> Option<Appearance> {
    let cell = &seen.cells[pos];
    let (terrain, region) = (cell.terrain?, seen.region.id());
    let open = |way| {
        seen.cells.get(pos + way).is_some_and(|next| next.terrain.is_some() && !is_wall(next))
    };
    let (mut color, background) = (Color::from(terrain.color), Color::from(terrain.background));
    let form = match is_wall(cell) {
        true if !Direction::ALL.into_iter().any(open) => return None,
        true => {
            let tint = seen.region.wall_tint.into();
            color = color.times(tint);
            Form::Wall {
                region,
                background: background.times(tint),
                open: Direction::STRAIGHT.map(open),
            }
        }
        false => Form::Ground { region, background },
    };
    Some(Appearance {
        pos,
        id: terrain.id(),
        glyph: terrain.glyph,
        color,
        in_sight: cell.in_sight,
        form,
    })
}

fn objects(seen: &Observation, pos: Pos) -> impl Iterator<Item = Appearance> {
    let cell = seen.cells[pos];
    let item = cell.item.map(|item| {
        (looks(item), if cell.in_sight { standing_out(&cell) } else { palette::MEMORY })
    });
    let fire = cell.fire.then_some((("fire", '▲', palette::FIRE), Color::WHITE));
    let smoke =
        cell.smoke.then(|| (("smoke", '░', palette::SMOKE), standing_out(&cell).with_alpha(200)));
    [item, fire, smoke].into_iter().flatten().map(move |((id, glyph, color), tint)| {
        let ground = cell.terrain.map_or(Color::BLACK, |terrain| terrain.background.into());
        let form = Form::Object { tint, background: ground.times(lighting(&cell)) };
        Appearance { pos, id, glyph, color, in_sight: cell.in_sight, form }
    })
}

fn character(seen: &Observation, figure: &Figure) -> Appearance {
    let Figure { kind, pos, faces_left, awareness, .. } = *figure;
    let awareness = (pos != seen.player.pos).then_some(awareness);
    let form = Form::Figure { faces_left, tint: standing_out(&seen.cells[pos]), awareness };
    Appearance {
        pos,
        id: kind.id(),
        glyph: kind.glyph,
        color: kind.color.into(),
        in_sight: true,
        form,
    }
}

fn sample(seen: &Observation, pos: Pos) -> Sample {
    let cell = &seen.cells[pos];
    match cell.terrain {
        None => Sample::Sealed(Color::WHITE),
        Some(_) if !cell.in_sight => Sample::Sealed(lighting(cell)),
        Some(terrain) if terrain.opaque => Sample::Wall(lighting(cell)),
        Some(_) => Sample::Open(lighting(cell)),
    }
}

fn lighting(cell: &Known) -> Color {
    if cell.in_sight {
        palette::AMBIENT.plus(Color::from(cell.glow).mix(Color::BLACK, 50))
    } else {
        palette::MEMORY
    }
}

/// The tint of something that has to be made out however dark its cell is.
fn standing_out(cell: &Known) -> Color {
    lighting(cell).mix(Color::WHITE, 160)
}
