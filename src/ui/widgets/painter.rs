//! What a screen draws with. It notes what can be clicked as it goes, so that no second layout has
//! to agree with the first.

use glam::{IVec2, ivec2};

use super::{Clock, Icon, palette};
use crate::gfx::{Align, Animation, Blend, Color, DrawList, Font, NineSlice, Rect, Run, Style};
use crate::ui::context::{Context, Theme, TileId, UiTile, ViewKind};
use crate::ui::input::{Hotspot, Hotspots};

pub struct Painter<'a> {
    pub list: &'a mut DrawList,
    pub context: &'a Context,
    pub theme: &'a Theme,
    pub clock: &'a Clock,
    pub recorder: Option<&'a dyn TextRecorder>,
    /// Where the pointer is, unless a key has been pressed since it moved.
    pointer: Option<IVec2>,
    hotspots: &'a mut Hotspots,
}

/// Is told of the text that a [`Painter`] writes, so that its layout and contrast can be measured.
pub trait TextRecorder {
    /// Notes a block of text. Returns whether it should also be drawn.
    fn record(&self, clip: Rect, font: &Font, rect: Rect, align: Align, runs: &[Run]) -> bool;
    /// Notes that all the text so far is now behind a dialog.
    fn cover(&self);
}

impl<'a> Painter<'a> {
    pub fn new(
        list: &'a mut DrawList,
        context: &'a Context,
        clock: &'a Clock,
        pointer: Option<IVec2>,
        hotspots: &'a mut Hotspots,
    ) -> Self {
        Self { list, context, theme: &context.theme, clock, recorder: None, pointer, hotspots }
    }

    /// Runs `draw` with all that it adds, hotspots too, confined to `clip`.
    pub fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Painter) -> T) -> T {
        let Self { context, theme, clock, recorder, pointer, .. } = *self;
        self.list.clipped(clip, |list| {
            draw(&mut Painter {
                list,
                context,
                theme,
                clock,
                recorder,
                pointer,
                hotspots: self.hotspots,
            })
        })
    }

    /// Runs `draw` so that the pointer goes through whatever it adds.
    pub fn without_hotspots<T>(&mut self, draw: impl FnOnce(&mut Painter) -> T) -> T {
        let Self { context, theme, clock, recorder, .. } = *self;
        let hotspots = &mut Hotspots::default();
        draw(&mut Painter {
            list: self.list,
            context,
            theme,
            clock,
            recorder,
            pointer: None,
            hotspots,
        })
    }

    /// Whether the mouse has moved since a key was last pressed.
    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    /// Makes `rect` clickable, and says whether the pointer is over it.
    pub fn hotspot(&mut self, rect: Rect, hotspot: impl Into<Hotspot>) -> bool {
        let rect = rect.intersect(self.list.clip());
        if !rect.is_empty() {
            self.hotspots.add(rect, hotspot.into());
        }
        self.pointer.is_some_and(|at| rect.contains(at))
    }

    /// Makes `rect` clickable, and lights it under the pointer.
    pub fn button(&mut self, rect: Rect, hotspot: impl Into<Hotspot>) {
        if self.hotspot(rect, hotspot) {
            self.list.fill(rect, palette::TRACK);
        }
    }

    /// Dims all that has been drawn, and makes all of it one hotspot.
    pub fn cover(&mut self, shade: Color, hotspot: impl Into<Hotspot>) {
        if let Some(recorder) = self.recorder {
            recorder.cover();
        }
        self.list.fill(self.list.bounds(), shade);
        self.hotspot(self.list.bounds(), hotspot);
    }

    /// Wrapped text from the top of `rect`, in as many whole lines as fit. Returns its height.
    pub fn write(&mut self, font: &Font, rect: Rect, align: Align, runs: &[Run]) -> i32 {
        let clip = self.list.clip();
        let shown = self.recorder.is_none_or(|it| it.record(clip, font, rect, align, runs));
        // `paragraph` always draws its first line, which would spill out of a full column.
        if !shown || rect.h < font.cell_size().y {
            return font.measure(runs, rect.w).y;
        }
        self.list.paragraph(font, rect, align, runs)
    }

    /// Text that is centred from top to bottom of `rect`.
    pub fn label(&mut self, rect: Rect, align: Align, runs: &[Run]) {
        let font = &self.theme.text;
        let spare = (rect.h - font.measure(runs, rect.w).y).max(0) / 2;
        self.write(font, Rect { y: rect.y + spare, h: rect.h - spare, ..rect }, align, runs);
    }

    /// A framed panel.
    pub fn panel(&mut self, rect: Rect) {
        self.hotspot(rect, Hotspot::Panel);
        if let Some(tile) = self.context.art.tile(UiTile::Panel.into()) {
            let frame = self.clock.frame(tile);
            let slices = NineSlice::new(frame, frame.size().x * 5 / 16);
            self.list.nine_slice(&slices, rect, 5 * self.theme.art_pixel(), Color::WHITE);
        }
    }

    /// A plain backing for text that lies on the map, with its corners cut.
    pub fn plate(&mut self, rect: Rect) {
        self.hotspot(rect, Hotspot::Panel);
        let (unit, inner) = (self.theme.art_pixel(), rect.inset(self.theme.art_pixel()));
        self.list.fill(inner, palette::PLATE);
        for y in [rect.y, inner.bottom()] {
            self.list.fill(Rect { y, h: unit, ..inner }, palette::TRACK);
        }
        for x in [rect.x, inner.right()] {
            self.list.fill(Rect { x, w: unit, ..inner }, palette::TRACK);
        }
    }

    /// Stretches a tile over `rect`. One that no atlas has is a pink square.
    pub fn tile(&mut self, tile: Option<&Animation>, rect: Rect, style: Style) {
        match tile {
            Some(tile) => self.list.sprite_in(self.clock.frame(tile), rect, style),
            None => self.list.fill(rect, palette::MISSING),
        }
    }

    /// Stretches the tile of this id over `rect`.
    pub fn picture(&mut self, id: impl Into<TileId>, rect: Rect, style: Style) {
        self.tile(self.context.art.tile(id.into()), rect, style);
    }

    /// Adds a soft round light.
    pub fn glow(&mut self, rect: Rect, color: Color, strength: u8) {
        let style = Style::tinted(color).opacity(strength).blended(Blend::Add);
        self.list.sprite_in(&self.context.art.haze, rect, style);
    }

    /// An icon as the map shows it, at the left of `row`. Returns the rest of the row.
    pub fn icon(&mut self, icon: Icon, row: Rect) -> Rect {
        let side = self.theme.icon();
        let place = Rect { w: side, ..row };
        if self.context.settings().view == ViewKind::Tile {
            self.picture(icon.tile, place.centred(IVec2::splat(side)), Style::PLAIN);
        } else {
            let color = palette::legible(icon.color, palette::CHOSEN);
            self.label(place, Align::Centre, &[(icon.glyph.encode_utf8(&mut [0; 4]), color)]);
        }
        Rect::between(row.min() + ivec2(side + self.theme.margin() / 2, 0), row.max())
    }
}
