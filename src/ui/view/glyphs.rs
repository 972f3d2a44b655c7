//! Letters and symbols in square cells.

use glam::IVec2;

use super::{Kit, View};
use crate::game::Awareness;
use crate::gfx::{Color, DrawList, Rect};
use crate::ui::palette;
use crate::ui::scene::{Appearance, Form};

pub struct Glyphs;

impl View for Glyphs {
    fn cell_size(&self, kit: Kit) -> IVec2 {
        kit.theme.glyphs.cell_size()
    }

    fn put(&self, thing: &Appearance, rect: Rect, kit: Kit, list: &mut DrawList) {
        let gained = |color: Color| {
            if thing.in_sight { color.plus(color.times(palette::GAIN)) } else { color }
        };
        let (color, background) = match thing.form {
            Form::Wall { background, .. } | Form::Ground { background, .. } => {
                (gained(thing.color), gained(background))
            }
            Form::Object { tint, background } => {
                (thing.color.times(tint.with_alpha(255)), background)
            }
            Form::Figure { tint, awareness, .. } => {
                (thing.color.times(tint), awareness.map_or(palette::PANEL, mood))
            }
        };
        list.cell(&kit.theme.glyphs, rect.min(), thing.glyph, color, background);
    }
}

/// The colour behind a monster. The side panel says the same in words.
fn mood(awareness: Awareness) -> Color {
    let hue = match awareness {
        Awareness::Asleep => palette::NIGHT,
        Awareness::Wandering => palette::PANEL,
        Awareness::Suspicious => palette::GOLD,
        Awareness::Hunting => palette::HEALTH,
        Awareness::Fleeing => palette::GOOD,
    };
    palette::PANEL.mix(hue, if awareness == Awareness::Hunting { 130 } else { 70 })
}
