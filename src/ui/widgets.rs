//! The pieces that panels and dialogs are made of.

use glam::ivec2;

use super::{Key, Theme, palette};
use crate::gfx::{Align, Color, DrawList, Font, Rect, Run};

/// Lays things out down a rectangle. What does not fit is left out.
pub(super) struct Column<'a> {
    pub list: &'a mut DrawList,
    pub theme: &'a Theme,
    /// The space that is left.
    pub rest: Rect,
}

impl Column<'_> {
    /// Takes `height` from the top, and returns it if it was there to take.
    pub fn take(&mut self, height: i32) -> Option<Rect> {
        let row = Rect { h: height, ..self.rest };
        self.rest = Rect { y: row.bottom(), h: self.rest.h - height, ..self.rest };
        (self.rest.h >= 0).then_some(row)
    }

    pub fn gap(&mut self) {
        self.take(self.theme.line() / 2);
    }

    /// Wrapped text in any font.
    pub fn styled(&mut self, font: &Font, align: Align, runs: &[Run]) {
        let height = self.list.paragraph(font, self.rest, align, runs);
        self.take(height + self.theme.px(2));
    }

    /// Wrapped text.
    pub fn text(&mut self, runs: &[Run]) {
        self.styled(&self.theme.text, Align::Left, runs);
    }

    /// One line with something at each end.
    pub fn pair(&mut self, left: &[Run], right: &[Run]) {
        if let Some(row) = self.take(self.theme.line()) {
            ends(self.list, self.theme, row, left, right);
        }
    }

    /// A gauge with a label and its numbers.
    pub fn bar(&mut self, label: &str, value: i32, full: i32, color: Color) {
        let theme = self.theme;
        if let Some(row) = self.take(theme.line() + theme.px(6)) {
            let row = Rect { h: row.h - theme.px(4), ..row };
            gauge(self.list, row, value, full, color);
            let inner = row.centred(ivec2(row.w - theme.px(12), theme.text.cell_size().y));
            let numbers = format!("{value}/{full}");
            ends(
                self.list,
                theme,
                inner,
                &[(label, palette::BRIGHT)],
                &[(&numbers, palette::BRIGHT)],
            );
        }
    }
}

fn ends(list: &mut DrawList, theme: &Theme, row: Rect, left: &[Run], right: &[Run]) {
    let taken = theme.text.measure(right, row.w).x;
    list.paragraph(&theme.text, Rect { w: row.w - taken, ..row }, Align::Left, left);
    list.paragraph(&theme.text, row, Align::Right, right);
}

/// A trough, filled in proportion.
pub(super) fn gauge(list: &mut DrawList, rect: Rect, value: i32, full: i32, color: Color) {
    list.fill(rect, palette::TROUGH);
    list.fill(Rect { w: rect.w * value.clamp(0, full) / full.max(1), ..rect }, color);
}

/// A box in the middle of the window: a heading, then rows of text. It is data, so it can be
/// measured, drawn, or printed.
pub(super) struct Dialog {
    heading: (String, Color),
    rows: Vec<Row>,
    /// Its width in letters.
    columns: i32,
}

/// A label in a column of its own, which may be empty, and text that wraps beside it.
struct Row {
    label: String,
    text: String,
    color: Color,
    /// A key and what it does, in the right half of the row.
    beside: Option<(Key, &'static str)>,
}

impl Dialog {
    pub fn new(heading: impl Into<String>, color: Color, columns: i32) -> Self {
        Self { heading: (heading.into(), color), rows: Vec::new(), columns }
    }

    pub fn row(mut self, label: impl ToString, text: impl Into<String>, color: Color) -> Self {
        self.rows.push(Row { label: label.to_string(), text: text.into(), color, beside: None });
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.row("", text, palette::TEXT)
    }

    pub fn gap(self) -> Self {
        self.text("")
    }

    pub fn key(self, key: Key, does: impl Into<String>) -> Self {
        self.row(key, does, palette::TEXT)
    }

    /// Adds a second key to the last row.
    pub fn beside(mut self, key: Key, does: &'static str) -> Self {
        self.rows.last_mut().into_iter().for_each(|row| row.beside = Some((key, does)));
        self
    }

    /// Draws it over the middle of `area`.
    pub fn draw(&self, list: &mut DrawList, theme: &Theme, area: Rect) {
        let (font, margin) = (&theme.text, theme.margin() * 3 / 2);
        let width = theme.columns(self.columns).min(area.w - 2 * margin);
        let labels = self.rows.iter().map(|row| font.width(&row.label)).max().unwrap_or(0)
            + theme.columns(2);
        let indent = |row: &Row| if row.label.is_empty() { 0 } else { labels };
        let height =
            |row: &Row| match font.measure(&[(&row.text, row.color)], width - indent(row)).y {
                0 => theme.line() / 2,
                height => height + theme.px(2),
            };
        let heading = [(self.heading.0.as_str(), self.heading.1)];
        let head = theme.heading.measure(&heading, width).y + theme.px(2) + theme.line() / 2;
        let total = head + self.rows.iter().map(height).sum::<i32>();
        let inner = area.centred(ivec2(width, total.min(area.h - 2 * margin)));

        list.fill(inner.inset(-margin), palette::PANEL);
        list.outline(inner.inset(-margin), theme.px(2), palette::RULE);
        let mut column = Column { list, theme, rest: inner };
        column.styled(&theme.heading, Align::Left, &heading);
        column.gap();
        for row in &self.rows {
            let Some(rect) = column.take(height(row)) else { break };
            column.list.text(font, rect.min(), &row.label, palette::GOLD);
            if let Some((key, does)) = row.beside {
                let middle = rect.min() + ivec2(width / 2, 0);
                column.list.text(font, middle, &key.to_string(), palette::GOLD);
                column.list.text(
                    font,
                    middle + ivec2(labels + theme.columns(2), 0),
                    does,
                    row.color,
                );
            }
            let beside = Rect::between(rect.min() + ivec2(indent(row), 0), rect.max());
            column.list.paragraph(font, beside, Align::Left, &[(&row.text, row.color)]);
        }
    }
}

impl std::fmt::Display for Dialog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{}", self.heading.0)?;
        self.rows.iter().try_for_each(|row| {
            let beside =
                row.beside.map(|(key, does)| format!("    {key}  {does}")).unwrap_or_default();
            writeln!(f, "{}", format!("{}  {}{beside}", row.label, row.text).trim())
        })
    }
}
