//! Letters and symbols in square cells.

use std::time::Duration;

use super::{View, badge};
use crate::game::Awareness;
use crate::gfx::{Color, Rect};
use crate::ui::context::{Art, GLYPH_CELL};
use crate::ui::map::cell_hash::{cell_hash, cell_wave};
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Painter, palette};

pub struct GlyphView;

impl View for GlyphView {
    fn cell_side(&self, scale: f32, _: &Art) -> i32 {
        (GLYPH_CELL * scale).round() as i32
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let Appearance { icon, pos, in_sight, .. } = *thing;
        let gained =
            |color: Color| if in_sight { color.plus(color.times(palette::GAIN)) } else { color };
        // No two cells are quite the same shade, as with stone.
        let dappled =
            |color: Color, most: u32| color.mix(Color::BLACK, (cell_hash(pos) % most) as u8);
        let (color, background) = match thing.form {
            AppearanceKind::Wall { background, .. } => {
                (gained(icon.color), gained(dappled(background, 70)))
            }
            AppearanceKind::Ground { background, .. } => {
                let ripple = in_sight
                    && painter
                        .context
                        .art
                        .tile(icon.tile)
                        .is_some_and(|tile| tile.next_change(Duration::ZERO).is_some());
                let swell = ripple.then(|| painter.clock.flicker()).flatten();
                let swell =
                    swell.map_or(0.0, |(time, strength)| cell_wave(pos, time) * strength * 60.0);
                (
                    gained(icon.color),
                    gained(dappled(background, 40).mix(icon.color, swell as u8 / 2)),
                )
            }
            AppearanceKind::Vapour { background, .. } => {
                (icon.color, background.mix(icon.color, 50))
            }
            AppearanceKind::Object { tint, background, .. } => {
                let ground = background.mix(palette::PANEL, 150);
                (palette::legible(icon.color.times(tint), ground), ground)
            }
            AppearanceKind::Figure { flash, awareness, .. } => {
                let ground = awareness.map_or(palette::PANEL, mood);
                (palette::legible(icon.color, ground), ground.mix(Color::WHITE, flash))
            }
        };
        painter.list.cell(&painter.theme.glyphs, rect.min(), icon.glyph, color, background);
        badge(thing, rect, painter);
    }
}

/// The colour behind a monster. Its badge and the side panel say the same.
fn mood(awareness: Awareness) -> Color {
    let hue = match awareness {
        Awareness::Asleep => palette::NIGHT,
        Awareness::Wandering => palette::PANEL,
        Awareness::Suspicious | Awareness::Lured => palette::GOLD,
        Awareness::Hunting => palette::HEALTH,
        Awareness::Fleeing => palette::GOOD,
    };
    palette::PANEL.mix(hue, if awareness == Awareness::Hunting { 130 } else { 50 })
}
