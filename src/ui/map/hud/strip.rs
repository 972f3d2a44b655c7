//! The strip along the bottom: health, oil, the buttons and a row of key hints.

use glam::ivec2;

use super::buttons;
use super::space::Space;
use crate::game::Observation;
use crate::gfx::Rect;
use crate::ui::context::{Theme, UiTile};
use crate::ui::map::Panes;
use crate::ui::widgets::{Hint, Icon, Painter, meter, palette};

const HEALTH: Icon = Icon::symbol(UiTile::Health, '♥', palette::HEALTH);
const OIL: Icon = Icon::symbol(UiTile::Oil, '♦', palette::OIL);

/// Its bottom border is below the window's edge.
pub fn frame(painter: &mut Painter, panes: &Panes) {
    painter.panel(Rect { h: panes.strip.h + 5 * painter.theme.art_pixel(), ..panes.strip });
}

/// The gauges and the buttons.
pub fn controls(painter: &mut Painter, panes: &Panes, space: &mut Space, seen: &Observation) {
    let (row, unit) = (rows(painter.theme, panes).0, painter.theme.art_pixel());
    let left = buttons::draw(painter, row, panes.wide, space, seen);
    let top = Rect { w: left - row.x - 4 * unit, h: row.h / 2, ..row };
    let rate = f64::from((seen.burn + 5) / 10) / 10.0;
    let oil = if seen.burn > 0 { format!("Oil -{rate}/turn") } else { "Oil".into() };
    meter(painter, top, HEALTH, &["Health"], seen.player.health, seen.player.stats.full_health);
    let capacity = seen.content.rules.oil_capacity;
    meter(painter, top.offset(ivec2(0, top.h)), OIL, &[&oil, "Oil"], seen.oil, capacity);
}

/// Draws as many hints as fit, and returns the rest.
pub fn hints(painter: &mut Painter, panes: &Panes, mut hints: Vec<Hint>) -> Vec<Hint> {
    let theme = painter.theme;
    let row = rows(theme, panes).1;
    let fitting = (0..=hints.len()).rfind(|&count| Hint::width(&hints[..count], theme) <= row.w);
    let rest = hints.split_off(fitting.unwrap_or(0));
    let rule = Rect { y: row.y - theme.art_pixel(), h: theme.px(1), ..row };
    painter.list.fill(rule, palette::TRACK);
    painter.column(row.centred(ivec2(Hint::width(&hints, theme), row.h)), |column| {
        column.hints(&hints)
    });
    rest
}

/// The row of the controls, and that of the hints.
fn rows(theme: &Theme, panes: &Panes) -> (Rect, Rect) {
    let (strip, unit) = (panes.strip, theme.art_pixel());
    let height = theme.icon() + theme.line() + unit;
    let controls = Rect::new(strip.x + 5 * unit, strip.y + 5 * unit, strip.w - 10 * unit, height);
    (controls, Rect { y: controls.bottom() + 2 * unit, h: theme.line(), ..controls })
}
