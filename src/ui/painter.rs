//! What a screen draws with. It notes what can be clicked as it goes, so that no second layout has
//! to agree with the first.

use glam::{IVec2, ivec2};

use super::art::Tile;
use super::intent::{Target, Targets};
use super::{Clock, Shell, Theme, ViewKind, palette};
use crate::gfx::{Align, Blend, Color, DrawList, Font, NineSlice, Rect, Run, Style};

pub(crate) struct Painter<'a> {
    pub list: &'a mut DrawList,
    pub shell: &'a Shell,
    pub theme: &'a Theme,
    pub clock: &'a Clock,
    /// Where the pointer is, unless a key has been pressed since it moved.
    pointer: Option<IVec2>,
    targets: &'a mut Targets,
}

/// How a thing is shown beside its name.
#[derive(Clone, Copy)]
pub(super) struct Icon {
    /// The name of its tile.
    pub id: &'static str,
    pub glyph: char,
    pub color: Color,
}

impl<'a> Painter<'a> {
    pub fn new(
        list: &'a mut DrawList,
        shell: &'a Shell,
        clock: &'a Clock,
        pointer: Option<IVec2>,
        targets: &'a mut Targets,
    ) -> Self {
        Self { list, shell, theme: &shell.theme, clock, pointer, targets }
    }

    /// Runs `draw` with all that it adds, targets too, confined to `clip`.
    pub(super) fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Painter) -> T) -> T {
        let Self { shell, clock, pointer, .. } = *self;
        self.list.clipped(clip, |list| {
            draw(&mut Painter::new(list, shell, clock, pointer, self.targets))
        })
    }

    /// Runs `draw` so that the pointer goes through whatever it adds.
    pub(super) fn untouchable<T>(&mut self, draw: impl FnOnce(&mut Painter) -> T) -> T {
        draw(&mut Painter::new(self.list, self.shell, self.clock, None, &mut Targets::default()))
    }

    /// Makes `rect` clickable, and says whether the pointer is over it.
    pub(super) fn target(&mut self, rect: Rect, target: impl Into<Target>) -> bool {
        let rect = rect.intersect(self.list.clip());
        self.targets.0.extend((!rect.is_empty()).then_some((rect, target.into())));
        self.pointer.is_some_and(|at| rect.contains(at))
    }

    /// Makes `rect` clickable, and lights it under the pointer.
    pub(super) fn button(&mut self, rect: Rect, target: impl Into<Target>) {
        if self.target(rect, target) {
            self.list.fill(rect, palette::TROUGH);
        }
    }

    /// Dims all that has been drawn, and makes a click on any of it `target`.
    pub(super) fn cover(&mut self, shade: Color, target: impl Into<Target>) {
        #[cfg(test)]
        super::audit::forget();
        self.list.fill(self.list.bounds(), shade);
        self.target(self.list.bounds(), target);
    }

    /// Wrapped text from the top of `rect`. Returns its height.
    pub(super) fn write(&mut self, font: &Font, rect: Rect, align: Align, runs: &[Run]) -> i32 {
        #[cfg(test)]
        let runs = &super::audit::note(self.list.clip(), font, rect, align, runs);
        self.list.paragraph(font, rect, align, runs)
    }

    /// Text that is centred from top to bottom of `rect`.
    pub(super) fn label(&mut self, rect: Rect, align: Align, runs: &[Run]) {
        let font = &self.theme.text;
        let spare = (rect.h - font.measure(runs, rect.w).y).max(0) / 2;
        self.write(font, Rect { y: rect.y + spare, h: rect.h - spare, ..rect }, align, runs);
    }

    /// A framed panel.
    pub(super) fn panel(&mut self, rect: Rect) {
        self.target(rect, Target::Panel);
        if let Some(tile) = self.shell.art.named("panel") {
            let frame = self.clock.frame(&tile);
            let slices = NineSlice::new(frame, frame.size().x * 5 / 16);
            self.list.nine_slice(&slices, rect, 5 * self.theme.grain(), Color::WHITE);
        }
    }

    /// Stretches a tile over `rect`. One that no atlas has is a pink square.
    pub(super) fn tile(&mut self, tile: Option<&Tile>, rect: Rect, style: Style) {
        match tile {
            Some(tile) => self.list.sprite_in(self.clock.frame(tile), rect, style),
            None => self.list.fill(rect, palette::MISSING),
        }
    }

    /// The tile of this name.
    pub(super) fn picture(&mut self, id: &'static str, rect: Rect, style: Style) {
        self.tile(self.shell.art.named(id).as_ref(), rect, style);
    }

    /// Adds a soft round light.
    pub(super) fn glow(&mut self, rect: Rect, color: Color, strength: u8) {
        let style = Style::tinted(color).opacity(strength).blended(Blend::Add);
        self.list.sprite_in(&self.shell.art.haze, rect, style);
    }

    /// An icon as the map shows it, at the left of `row`. Returns the rest of the row.
    pub(super) fn icon(&mut self, icon: Icon, row: Rect) -> Rect {
        let side = self.theme.icon();
        let place = Rect { w: side, ..row };
        if self.shell.settings().view == ViewKind::Tile {
            self.picture(icon.id, place.centred(IVec2::splat(side)), Style::PLAIN);
        } else {
            let color = palette::legible(icon.color, palette::CHOSEN);
            self.label(place, Align::Centre, &[(icon.glyph.encode_utf8(&mut [0; 4]), color)]);
        }
        Rect::between(row.min() + ivec2(side + self.theme.margin() / 2, 0), row.max())
    }
}
