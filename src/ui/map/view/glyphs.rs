//! Letters and symbols in square cells.

use std::time::Duration;

use super::{View, badge};
use crate::game::Awareness;
use crate::gfx::{Color, Rect};
use crate::ui::context::{Art, GLYPH_CELL};
use crate::ui::map::cell_hash::{cell_hash, cell_wave};
use crate::ui::map::lighting::restraint;
use crate::ui::map::scene::{Appearance, AppearanceKind};
use crate::ui::widgets::{Icon, Painter, palette};

pub struct GlyphView;

impl View for GlyphView {
    fn cell_side(&self, scale: f32, _: &Art) -> i32 {
        (GLYPH_CELL * scale).round() as i32
    }

    fn draw_glowing(&self, tile: &Appearance, rect: Rect, painter: &mut Painter) {
        let Icon { glyph, color, .. } = tile.icon;
        painter.list.glyph(&painter.theme.glyphs, rect.min(), glyph, color.mix(Color::WHITE, 90));
    }

    fn draw_one(&self, thing: &Appearance, rect: Rect, painter: &mut Painter) {
        let Appearance { icon, pos, in_sight, .. } = *thing;
        let ink = icon.color.times(restraint(thing.light));
        // No two cells are quite the same shade, as with stone.
        let dappled =
            |color: Color, most: u32| color.mix(Color::BLACK, (cell_hash(pos) % most) as u8);
        let (color, background) = match thing.form {
            AppearanceKind::Wall { background, .. } => {
                (icon.color.mix(background, 110), dappled(background, 70))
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
                (ink, dappled(background, 40).mix(icon.color, swell as u8 / 2))
            }
            AppearanceKind::Fringe { background, .. } => (ink, background),
            AppearanceKind::Vapour { background, .. } => {
                (icon.color, background.mix(icon.color, 50))
            }
            AppearanceKind::Object { .. } => {
                (palette::legible(icon.color.times(thing.tint()), palette::TRACK), palette::TRACK)
            }
            AppearanceKind::Figure { flash, awareness, .. } => {
                let ground = awareness.map_or(palette::PANEL, mood);
                (palette::legible(icon.color, ground), ground.mix(Color::WHITE, flash))
            }
        };
        let font = &painter.theme.glyphs;
        if let AppearanceKind::Object { .. } | AppearanceKind::Figure { .. } = thing.form {
            // What stands on the ground is a counter, so that the light shows round it.
            painter.list.ellipse(rect, background);
            painter.list.glyph(font, rect.min(), icon.glyph, color);
        } else {
            painter.list.cell(font, rect.min(), icon.glyph, color, background);
        }
        badge(thing, rect, painter);
    }
}

/// The colour behind a monster. Its badge and its card say the same.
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
