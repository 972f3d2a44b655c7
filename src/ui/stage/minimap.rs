//! The known floor in the side panel.

use glam::IVec2;

use crate::game::content::Passage;
use crate::game::{Known, Observation, travel};
use crate::gfx::{Color, Rect};
use crate::ui::keymap::Command;
use crate::ui::{Painter, palette};

/// Draws it at `dot` pixels to a cell. Each stretch of one colour is one fill.
pub fn draw(painter: &mut Painter, rect: Rect, dot: i32, seen: &Observation) {
    painter.target(rect, Command::Map);
    painter.list.fill(rect, Color::BLACK);
    let place = |x: i32, y: i32, cells: i32| {
        Rect::new(rect.x + x * dot, rect.y + y * dot, cells * dot, dot)
    };
    let colors = seen.cells.map(color);
    for (row, y) in colors.values().chunks(colors.size().x as usize).zip(0..) {
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            painter.list.fill(place(x, y, stretch.len() as i32), stretch[0]);
            x += stretch.len() as i32;
        }
    }
    for pos in seen.cells.find(|cell| cell.landmark().is_some()) {
        // The way on is a block, and a shrine a ring.
        let thickness =
            if travel::is_onward(seen, &seen.cells[pos]) { 2 * dot } else { (dot / 2).max(1) };
        painter.list.outline(place(pos.x, pos.y, 1).inset(-dot), thickness, palette::GOLD);
    }
    for IVec2 { x, y } in seen.monsters.iter().map(|monster| monster.pos) {
        painter.list.fill(place(x, y, 1), palette::DANGER);
    }
    let IVec2 { x, y } = seen.player.pos;
    painter.list.fill(place(x - 1, y, 3), palette::BRIGHT);
    painter.list.fill(Rect { h: 3 * dot, ..place(x, y - 1, 1) }, palette::BRIGHT);
}

fn color(cell: &Known) -> Color {
    match cell.terrain {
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
