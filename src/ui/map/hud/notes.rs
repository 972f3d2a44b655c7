//! What a screen has to say for the moment: descriptions, advice, warnings and passing key hints.

use glam::{IVec2, ivec2};

use super::space::{Anchor, Space};
use crate::gfx::Align::{Centre, Left, Right};
use crate::gfx::Color;
use crate::ui::widgets::{Column, Hint, Icon, Painter, palette};

const TOP_FIRST: [Anchor; 6] = [
    Anchor::Top(Centre),
    Anchor::Bottom(Centre),
    Anchor::Top(Left),
    Anchor::Top(Right),
    Anchor::Bottom(Right),
    Anchor::Bottom(Left),
];
const BOTTOM_FIRST: [Anchor; 6] = [
    Anchor::Bottom(Centre),
    Anchor::Top(Centre),
    Anchor::Bottom(Right),
    Anchor::Bottom(Left),
    Anchor::Top(Left),
    Anchor::Top(Right),
];
/// The widths to try, in letters. A narrow note can stand beside what a wide one would hide.
const WIDTHS: [i32; 3] = [68, 46, 30];

/// A framed card of text.
pub struct Note {
    pub icon: Option<Icon>,
    pub title: (String, Color),
    pub text: String,
    /// A note with hints is advice, which goes at the top, and waits while there is no room for it.
    /// The mouse goes through any other, or it would keep the cells under it from being pointed at.
    pub hints: Vec<Hint>,
}

impl Note {
    pub fn plain(title: impl Into<String>, color: Color) -> Self {
        Self { icon: None, title: (title.into(), color), text: String::new(), hints: Vec::new() }
    }

    pub(super) fn draw(&self, painter: &mut Painter, space: &mut Space) {
        let (theme, advice) = (painter.theme, !self.hints.is_empty());
        let margin = 6 * theme.art_pixel();
        let indent = self.icon.map_or(0, |_| theme.icon() + theme.margin() / 2);
        let title = theme.text.width(&self.title.0) + indent;
        let lines = self.text.lines().map(|line| theme.text.width(line));
        let longest = lines.fold(title.max(Hint::width(&self.hints, theme)), i32::max);
        let sizes: [IVec2; _] = WIDTHS.map(|letters| {
            let width = longest.min(theme.columns(letters)).min(space.room.w - 2 * margin);
            ivec2(width, painter.measure(width, |column| self.fill(column))) + 2 * margin
        });
        let anchors = if advice { &TOP_FIRST } else { &BOTTOM_FIRST };
        let rect = match sizes.iter().find_map(|&size| space.place(size, anchors)) {
            Some(rect) => rect,
            None if advice => return,
            None => space.insist(sizes[1], anchors),
        };
        let draw = |painter: &mut Painter| {
            painter.panel(rect);
            painter.column(rect.inset(margin), |column| self.fill(column));
        };
        if advice { draw(painter) } else { painter.without_hotspots(draw) }
    }

    fn fill(&self, column: &mut Column) {
        column.entry(self.icon, &[(&self.title.0, self.title.1)], &[], |_, _| {});
        if !self.text.is_empty() {
            column.text(&[(&self.text, palette::TEXT)]);
        }
        column.hints(&self.hints);
    }
}

/// Key hints on a plate just above the strip.
pub fn hints(painter: &mut Painter, space: &mut Space, hints: &[Hint]) {
    if hints.is_empty() {
        return;
    }
    let padding = painter.theme.padding();
    let width = Hint::width(hints, painter.theme).min(space.room.w - 2 * padding.x);
    let size = ivec2(width, painter.measure(width, |column| column.hints(hints)));
    let rect = space.insist(size + 2 * padding, &[Centre, Right, Left].map(Anchor::Bottom));
    painter.plate(rect);
    painter.column(rect.centred(size), |column| column.hints(hints));
}
