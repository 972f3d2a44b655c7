//! A preview on the map: the cells that would gain light or lose it, and who would answer.

use glam::{IVec2, ivec2};

use crate::game::{Lantern, LightLevel, Observation, Preview, Reaction};
use crate::gfx::{Camera, Color, Rect, Style};
use crate::ui::widgets::{Icon, Painter, palette};
use crate::world::{Grid, Pos, fov};

/// A plus on each cell that would be brighter, and a minus on each that would be darker.
pub fn light(painter: &mut Painter, camera: &Camera, seen: &Observation, preview: &Preview) {
    for (pos, gains) in changes(seen, preview) {
        let rect = camera.cell_rect(pos);
        let (wash, ink) = match preview.light[pos] {
            LightLevel::Lit => (palette::LAMPLIGHT.with_alpha(80), palette::BRIGHT),
            LightLevel::Dim if gains => (palette::LAMPLIGHT.with_alpha(36), palette::GOLD),
            LightLevel::Dim => (palette::PANEL.with_alpha(90), palette::NIGHT),
            LightLevel::Dark => (palette::PANEL.with_alpha(170), palette::MEMORY),
        };
        painter.list.fill(rect, wash);
        let thin = (rect.w / 16).max(1);
        let long = thin * if thin == 1 { 5 } else { 3 };
        let sign = Rect::at(rect.min() + thin, IVec2::splat(long));
        painter.list.fill(sign.centred(ivec2(long, thin)), ink);
        if gains {
            painter.list.fill(sign.centred(ivec2(thin, long)), ink);
        }
    }
}

/// The known cells whose light would change, each with whether it would gain. Round a corner the
/// present light is not known, so only the beam is marked there.
fn changes(seen: &Observation, preview: &Preview) -> Vec<(Pos, bool)> {
    let mut in_line = Grid::new(seen.cells.size(), false);
    let opaque = |pos| {
        seen.cells.get(pos).is_none_or(|cell| cell.smoke)
            || seen.terrain(pos).is_some_and(|terrain| terrain.opaque)
    };
    fov::cast(seen.player.pos, seen.player.stats.sight, opaque, |pos| {
        if in_line.contains(pos) {
            in_line[pos] = true;
        }
    });
    let is_marked = |&pos: &Pos| {
        seen.terrain(pos).is_some_and(|terrain| !terrain.opaque)
            && preview.light[pos] != seen.cells[pos].light
            && (in_line[pos] || preview.beam.contains(&pos))
    };
    let marked = seen.cells.positions().filter(is_marked);
    marked.map(|pos| (pos, preview.light[pos] > seen.cells[pos].light)).collect()
}

/// The lantern where it would lie, and a sign over each monster that would answer.
pub fn answers(painter: &mut Painter, camera: &Camera, seen: &Observation, preview: &Preview) {
    let free = |&pos: &Pos| seen.monster_at(pos).is_none() && pos != seen.player.pos;
    if let Some(rect) = preview.lantern_at.filter(free).map(|pos| camera.cell_rect(pos)) {
        painter.picture(Icon::lantern(Lantern::Open).tile, rect, Style::PLAIN.opacity(170));
    }
    let (font, thin) = (&painter.theme.text, painter.theme.px(1));
    for &(id, reaction) in &preview.reactions {
        let Some(monster) = seen.enemies().find(|monster| monster.id == id) else { continue };
        let (cell, (glyph, color)) = (camera.cell_rect(monster.pos), sign(reaction));
        let side = font.cell_size().y;
        let plate = Rect::new(cell.centre().x - side / 2, cell.y - side, side, side);
        painter.list.outline(cell, thin, color);
        painter.list.fill(plate.inset(-thin), palette::PANEL);
        painter.list.fill(plate, color);
        let size = font.cell_size().with_x(font.width(glyph.encode_utf8(&mut [0; 4])));
        painter.list.glyph(font, plate.centred(size).min(), glyph, palette::PANEL);
    }
}

fn sign(reaction: Reaction) -> (char, Color) {
    match reaction {
        Reaction::Notices => ('!', palette::DANGER),
        Reaction::Stirs => ('z', palette::DANGER),
        Reaction::LosesYou => ('?', palette::GOOD),
        Reaction::Lured | Reaction::Tempted => ('♦', palette::GOLD),
        Reaction::Dazzled => ('*', palette::BRIGHT),
        Reaction::Falls => ('↓', palette::GOOD),
        Reaction::Stunned => ('X', palette::GOOD),
    }
}

#[test]
fn only_known_cells_are_marked_as_gaining_or_losing() {
    use crate::game::Action;

    let seen = crate::game::tests::scene(&["@..........."], &[]).observe();
    let marks = |action| changes(&seen, &seen.preview(action).unwrap());
    let (flare, shutter) = (marks(Action::Flare), marks(Action::Shine(Lantern::Shuttered)));
    assert!(!flare.is_empty() && flare.iter().all(|&(pos, gains)| gains && seen.is_ground(pos)));
    assert!(!shutter.is_empty() && shutter.iter().all(|&(_, gains)| !gains));
}
