//! The known floor in small, no larger than what is known.

use glam::IVec2;

use super::space::{Anchor, Space};
use crate::content::{Content, Passage};
use crate::game::{KnownCell, Observation, travel};
use crate::gfx::{Align, Color, Rect};
use crate::ui::input::Command;
use crate::ui::map::framing::known_bounds;
use crate::ui::widgets::{Painter, palette};

/// The most cells that it shows. If more are known, it follows the player.
const CELLS: IVec2 = IVec2::new(48, 28);

/// Draws it at the top right, or as near as hides nobody.
pub fn draw(painter: &mut Painter, space: &mut Space, seen: &Observation) {
    let unit = painter.theme.art_pixel();
    let dot = 2 * unit;
    let known = known_bounds(seen).inset(-1);
    let size = known.size().min(CELLS);
    let first = (seen.player.pos - size / 2).clamp(known.min(), known.max() - size);
    let Some(rect) = space.place(size * dot + 4 * unit, &[Anchor::Top(Align::Right)]) else {
        return;
    };
    painter.plate(rect);
    painter.hotspot(rect, Command::Map);
    let inner = rect.inset(2 * unit);
    painter.clipped(inner, |painter| floor(painter, inner.min() - first * dot, dot, seen));
}

/// The floor from `corner`, at `dot` pixels to a cell. Each stretch of like cells is one fill.
fn floor(painter: &mut Painter, corner: IVec2, dot: i32, seen: &Observation) {
    let place = |x: i32, y: i32, cells: i32| {
        Rect::new(corner.x + x * dot, corner.y + y * dot, cells * dot, dot)
    };
    let alike = |a: &KnownCell, b: &KnownCell| {
        (a.terrain, a.wanted, a.in_sight) == (b.terrain, b.wanted, b.in_sight)
    };
    let mut landmarks = Vec::new();
    for (row, y) in seen.cells.values().chunks(seen.cells.size().x as usize).zip(0..) {
        let mut x = 0;
        for stretch in row.chunk_by(alike) {
            let cells = place(x, y, stretch.len() as i32);
            painter.list.fill(cells, color(&seen.content, &stretch[0]));
            if stretch[0].landmark(&seen.content).is_some() {
                landmarks.push((cells, travel::is_onward(seen, &stretch[0])));
            }
            x += stretch.len() as i32;
        }
    }
    // The way on is a block, and a shrine a ring.
    for (cells, onward) in landmarks {
        painter.list.outline(
            cells.inset(-dot),
            if onward { 2 * dot } else { (dot / 2).max(1) },
            palette::GOLD,
        );
    }
    if let Some(IVec2 { x, y }) = seen.lantern_at {
        painter.list.ellipse(place(x, y, 1).inset(-dot), palette::FIRE);
        painter.list.fill(place(x, y, 1), palette::BRIGHT);
    }
    for monster in &seen.monsters {
        let color = if monster.hostile { palette::DANGER } else { palette::MEMORY };
        painter.list.fill(place(monster.pos.x, monster.pos.y, 1), color);
    }
    let IVec2 { x, y } = seen.player.pos;
    painter.list.fill(place(x - 1, y, 3), palette::BRIGHT);
    painter.list.fill(Rect { h: 3 * dot, ..place(x, y - 1, 1) }, palette::BRIGHT);
}

fn color(content: &Content, cell: &KnownCell) -> Color {
    match cell.terrain.map(|terrain| &content[terrain]) {
        None => Color::CLEAR,
        Some(_) if cell.wanted => palette::GOOD,
        Some(terrain) if terrain.glow.is_some_and(|glow| glow.bright) => terrain.color.into(),
        Some(terrain) => match terrain.passage {
            Passage::Solid => Color::CLEAR,
            Passage::Gap => terrain.background.into(),
            Passage::Open => {
                palette::RULE.mix(palette::FAINT, if cell.in_sight { 140 } else { 30 })
            }
        },
    }
}
