//! What every view shows alike: where the player would be noticed or hit, wounds, and the cursor
//! with its path or its aim. Each has a shape of its own, so none is told by colour alone.

use glam::{IVec2, ivec2};

use super::preview_marks;
use super::scene::Animator;
use crate::game::{Observation, Preview};
use crate::gfx::{Camera, Color, Rect, Style};
use crate::ui::context::{UiTile, ViewKind};
use crate::ui::widgets::{Painter, gauge, palette};
use crate::world::{Direction, Pos, distance};

/// What the player is pointing at.
#[derive(Default)]
pub struct Pointing {
    pub cursor: Option<Pos>,
    /// The way there, on foot or through the air.
    pub path: Vec<Pos>,
    /// The cells that what is being aimed would affect.
    pub area: Vec<Pos>,
    /// Whether the player's own cell is one of them.
    pub risky: bool,
    /// What the action that is being considered would do to the light.
    pub preview: Option<Preview>,
}

/// The marks that lie on the ground.
pub fn under(painter: &mut Painter, camera: &Camera, seen: &Observation, pointing: &Pointing) {
    let thin = (camera.cell_size().x / 16).max(1);
    match &pointing.preview {
        Some(preview) => preview_marks::light(painter, camera, seen, preview),
        None => watched(painter, camera, seen, thin),
    }
    for rect in seen.cells.find(|cell| cell.marked).map(|pos| camera.cell_rect(pos)) {
        painter.list.fill(rect, palette::HEALTH.with_alpha(80));
        if !is_tiled(painter) {
            painter.list.outline(rect.inset(thin / 2), thin, palette::DANGER);
        }
    }
    let color = if pointing.risky { palette::DANGER } else { palette::GOLD };
    for rect in pointing.area.iter().map(|&pos| camera.cell_rect(pos)) {
        painter.list.fill(rect, color.with_alpha(50));
        painter.list.outline(rect, painter.theme.px(1), color);
    }
    for centre in pointing.path.iter().map(|&pos| camera.cell_rect(pos).centre()) {
        painter.list.circle(centre, 2 * thin + 1, palette::PANEL);
        painter.list.circle(centre, 2 * thin, palette::BRIGHT);
    }
}

fn is_tiled(painter: &Painter) -> bool {
    painter.context.settings().view == ViewKind::Tile
}

/// A dot on each cell from which the player would be noticed, and an eye on those next to the player.
fn watched(painter: &mut Painter, camera: &Camera, seen: &Observation, thin: i32) {
    if seen.enemies().next().is_none() {
        return;
    }
    let watched = seen.watched();
    // Where every step would be seen, only the way out is news.
    let is_edge = |pos: Pos| {
        Direction::ALL.iter().any(|&way| seen.is_ground(pos + way) && !watched[pos + way])
    };
    for pos in watched.find(|&watched| watched) {
        let rect = camera.cell_rect(pos);
        if !is_tiled(painter) {
            // The middle of a cell has a dot or a letter already.
            let dot = rect.centred(IVec2::splat(thin + 1)).offset(rect.size() * 5 / 16);
            painter.list.fill(dot, palette::WATCHED.with_alpha(170));
        } else if distance(pos, seen.player.pos) == 1 && !watched[seen.player.pos] {
            painter.picture(UiTile::Watched, rect, Style::PLAIN.opacity(200));
        } else {
            let strength = if is_edge(pos) { 170 } else { 80 };
            let dot = rect.centred(IVec2::splat(thin));
            painter.list.glow(dot.inset(-3 * thin), palette::WATCHED.with_alpha(strength / 2));
            painter.list.fill(dot, palette::WATCHED.with_alpha(strength));
        }
    }
}

/// The marks that go over figures.
pub fn over(
    painter: &mut Painter,
    camera: &Camera,
    seen: &Observation,
    animator: &impl Animator,
    pointing: &Pointing,
) {
    for pos in seen.cells.find(|cell| cell.marked) {
        if is_tiled(painter) {
            painter.picture(UiTile::Danger, camera.cell_rect(pos), Style::PLAIN);
        }
        // A figure hides most of that.
        if !is_tiled(painter) || pos == seen.player.pos || seen.monster_at(pos).is_some() {
            danger_cross(painter, camera.cell_rect(pos));
        }
    }
    let thin = painter.theme.px(2);
    if seen.here().marked {
        painter.list.outline(camera.cell_rect(seen.player.pos), thin, palette::DANGER);
    }
    for figure in
        seen.monsters.iter().chain([&seen.player]).filter(|it| it.health < it.stats.full_health)
    {
        let corner = camera.to_screen(figure.pos.as_vec2() + animator.figure(figure).0);
        let rect = Rect::at(corner, camera.cell_size()).inset(thin);
        gauge(
            painter.list,
            Rect { y: rect.bottom(), h: thin, ..rect },
            figure.health,
            figure.stats.full_health,
            palette::DANGER,
        );
    }
    if let Some(pos) = seen.lantern_at {
        let corner = camera.to_screen(pos.as_vec2() + animator.lantern().offset());
        corners(painter, Rect::at(corner, camera.cell_size()));
    }
    if let Some(cursor) = pointing.cursor {
        ring(painter, camera.cell_rect(cursor), palette::BRIGHT);
    }
    if let Some(preview) = &pointing.preview {
        preview_marks::answers(painter, camera, seen, preview);
    }
}

/// Gold corners, which show where the lantern is even while something stands on it.
fn corners(painter: &mut Painter, cell: Rect) {
    let (thin, size) = (painter.theme.px(2), cell.size() / 4);
    for corner in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
        let part = Rect::at(cell.min() + corner * (cell.size() - size), size);
        painter.list.clipped(part, |list| list.outline(cell, thin, palette::GOLD));
    }
}

/// It has a dark edge, so that it shows on any figure that stands in the cell.
fn danger_cross(painter: &mut Painter, cell: Rect) {
    let (thin, cross) = ((cell.w / 16).max(1), cell.inset(cell.w / 4));
    let top_right = ivec2(cross.right() - 1, cross.y);
    let bottom_left = ivec2(cross.x, cross.bottom() - 1);
    for (width, color) in [(thin + 2, palette::PANEL), (thin, palette::DANGER)] {
        painter.list.line(cross.min(), cross.max() - 1, width, color);
        painter.list.line(bottom_left, top_right, width, color);
    }
}

/// Rings and names that pick out the player, the lantern and the landmarks, on a map of the whole floor.
pub fn landmarks(painter: &mut Painter, camera: &Camera, seen: &Observation) {
    let (theme, map, content) = (painter.theme, camera.viewport(), &seen.content);
    let places = seen.cells.positions().filter_map(|pos| {
        Some((pos, content[seen.cells[pos].landmark(content)?].name.as_str(), palette::GOLD))
    });
    let lantern = seen.lantern_at.map(|pos| (pos, "lantern", palette::LAMPLIGHT));
    for (pos, name, color) in
        places.chain(lantern).chain([(seen.player.pos, "you", palette::BRIGHT)])
    {
        let rect = camera.cell_rect(pos);
        let size = ivec2(theme.text.width(name), theme.text.cell_size().y);
        let radius = rect.w + theme.px(2);
        painter.list.circle_outline(rect.centre(), radius, theme.px(2), color);
        // The player's name goes above, so that it does not cover that of a place close by.
        let down = if name == "you" { -radius - size.y } else { radius };
        let corner =
            (rect.centre() + ivec2(-size.x / 2, down)).min(map.max() - size).max(map.min());
        painter.list.fill(Rect::at(corner, size), palette::PANEL);
        painter.list.text(&theme.text, corner, name, color);
    }
}

fn ring(painter: &mut Painter, rect: Rect, color: Color) {
    let thin = painter.theme.px(1);
    painter.list.outline(rect.inset(-2 * thin), 4 * thin, palette::PANEL);
    painter.list.outline(rect.inset(-thin), 2 * thin, color);
}
