//! A framed box with a heading, a list to choose from, and key hints. It is data, so the same
//! dialog is measured, drawn and printed.

use std::fmt;
use std::ops::Range;

use glam::ivec2;

use super::{Column, DialogRow, Hint, Icon, Painter, facing, palette};
use crate::gfx::{Align, Color, Rect, Style};
use crate::ui::context::TileId;
use crate::ui::input::{Command, Hotspot, Intent};

pub struct Dialog {
    heading: (String, Color),
    /// Its width in letters.
    columns: i32,
    /// Tiles to show large, above a heading and text that are then centred.
    emblems: Option<Vec<TileId>>,
    above: Vec<Part>,
    rows: Vec<DialogRow>,
    selected: usize,
    /// Whether a click on a row only selects it.
    select_on_click: bool,
    below: Vec<Part>,
    hints: Vec<Hint>,
}

enum Part {
    Text(String, Color),
    Gap,
    Table(Vec<Hint>, usize),
}

impl Dialog {
    /// The lines that are kept for text about the selected row, so that the rows do not jump.
    const DETAIL_LINES: i32 = 7;

    pub fn new(heading: impl Into<String>, color: Color, columns: i32) -> Self {
        Self {
            heading: (heading.into(), color),
            columns,
            emblems: None,
            above: Vec::new(),
            rows: Vec::new(),
            selected: 0,
            select_on_click: false,
            below: Vec::new(),
            hints: Vec::new(),
        }
    }

    pub fn emblems(self, ids: impl IntoIterator<Item = TileId>) -> Self {
        Self { emblems: Some(ids.into_iter().collect()), ..self }
    }

    /// Text, above the rows or below them as it is added before or after them.
    pub fn text(self, text: impl Into<String>, color: Color) -> Self {
        self.with(Part::Text(text.into(), color))
    }

    pub fn gap(self) -> Self {
        self.with(Part::Gap)
    }

    pub fn table(self, hints: Vec<Hint>, columns: usize) -> Self {
        self.with(Part::Table(hints, columns))
    }

    pub fn rows(self, rows: impl IntoIterator<Item = DialogRow>, selected: usize) -> Self {
        Self { rows: rows.into_iter().collect(), selected, ..self }
    }

    /// Makes a click only select a row, so that its description can be read before it is chosen.
    pub fn select_on_click(self) -> Self {
        Self { select_on_click: true, ..self }
    }

    pub fn hints(self, hints: impl IntoIterator<Item = Hint>) -> Self {
        Self { hints: hints.into_iter().collect(), ..self }
    }

    /// How many rows it has.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    fn with(mut self, part: Part) -> Self {
        if self.rows.is_empty() {
            self.above.push(part);
        } else {
            self.below.push(part);
        }
        self
    }

    /// Draws it over a dimmed window, on which a click closes it.
    pub fn draw_over(&self, painter: &mut Painter) {
        painter.cover(palette::SHADE, Command::Cancel);
        self.draw(painter, painter.list.bounds());
    }

    /// Draws it in the middle of `area`. Rows that do not fit go on further pages.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (theme, margin) = (painter.theme, painter.theme.margin() * 4 / 3);
        let width = theme.columns(self.columns).min(area.w - 2 * margin);
        let head = painter.measure(width, |column| self.head(column));
        let hints = painter.measure(width, |column| self.foot(column));
        let detail = painter.measure(width, |column| self.parts(column, &self.below));
        let detail =
            detail.max(if self.select_on_click { Self::DETAIL_LINES * theme.line() } else { 0 });
        let room = area.h - 2 * margin - head - detail - hints;
        let height = |index| painter.measure(width, |column| self.row(column, index));
        let heights: Vec<i32> = (0..self.rows.len()).map(height).collect();
        let total = heights.iter().sum::<i32>();
        let body = total.min(room.max(0));

        let inner =
            area.centred(ivec2(width, (head + body + detail + hints).min(area.h - 2 * margin)));
        painter.panel(inner.inset(-margin));
        painter.column(inner, |column| {
            self.head(column);
            let rect = column.take(body);
            column.painter.column(rect, |column| {
                if total <= body {
                    (0..self.rows.len()).for_each(|index| self.row(column, index));
                } else {
                    self.page(column, &heights);
                }
            });
            let rect = column.take(detail);
            column.painter.column(rect, |column| self.parts(column, &self.below));
            self.foot(column);
        });
    }

    fn head(&self, column: &mut Column) {
        let theme = column.painter.theme;
        if let Some(ids) = self.emblems.as_ref().filter(|ids| !ids.is_empty()) {
            let side = (theme.size.y / 6 / 16).max(1) * 16;
            let band = column.take(side + theme.line());
            let row = band.centred(ivec2(side * ids.len() as i32, side));
            column.painter.glow(band.centred(ivec2(row.w + 2 * side, band.h)), self.heading.1, 70);
            for (&id, place) in ids.iter().zip(0..) {
                column.painter.picture(
                    id,
                    Rect { x: row.x + place * side, w: side, ..row },
                    Style::PLAIN.oriented(facing(place > 0)),
                );
            }
        }
        if !self.heading.0.is_empty() {
            column.styled(&theme.heading, self.align(), &[(&self.heading.0, self.heading.1)]);
            column.rule();
        }
        self.parts(column, &self.above);
    }

    fn foot(&self, column: &mut Column) {
        if !self.hints.is_empty() {
            column.rule();
            column.hints(&self.hints);
        }
    }

    fn parts(&self, column: &mut Column, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Text(text, color) => {
                    column.styled(&column.painter.theme.text, self.align(), &[(text, *color)])
                }
                Part::Gap => column.gap(),
                Part::Table(hints, columns) => column.table(hints, *columns),
            }
        }
    }

    fn align(&self) -> Align {
        if self.emblems.is_some() { Align::Centre } else { Align::Left }
    }

    /// The page that has the selected row, and the way to those before and after it.
    fn page(&self, column: &mut Column, heights: &[i32]) {
        let (line, rest) = (column.painter.theme.line(), column.rest);
        let Range { start, end } = page_of(self.selected, heights, rest.h - line);
        (start..end).for_each(|index| self.row(column, index));
        column.rest = Rect { y: rest.bottom() - line, h: line, ..rest };
        let turn = |key: &str, rows: usize, row| Hint {
            key: key.into(),
            does: format!("{rows} more"),
            hotspot: Hotspot::Button(Intent::Select(row)),
        };
        let before = (start > 0).then(|| turn("▲", start, start - 1));
        let after = (end < heights.len()).then(|| turn("▼", heights.len() - end, end));
        column.hints(&before.into_iter().chain(after).collect::<Vec<_>>());
    }

    fn row(&self, column: &mut Column, index: usize) {
        let row = &self.rows[index];
        let selected = index == self.selected;
        let theme = column.painter.theme;
        let click =
            if self.select_on_click { Intent::Select(index) } else { Intent::Choose(index) };
        let color =
            if selected && row.color == palette::TEXT { palette::BRIGHT } else { row.color };
        // In a lettered list, a row with no icon leaves room for one, so that the letters line up.
        let blank = self.rows.iter().any(|row| row.icon.is_some() && !row.key.is_empty());
        column.entry(
            row.icon.or(blank.then_some(Icon::BLANK)),
            &[(&row.key, palette::GOLD), (&row.text, color)],
            &[(if row.adjustable { "" } else { &row.value }, palette::GOLD)],
            |painter, rect| {
                let wide =
                    Rect { x: rect.x - theme.margin() / 2, w: rect.w + theme.margin(), ..rect };
                painter.button(wide, Hotspot::Button(click));
                if selected {
                    painter.list.fill(wide, palette::CHOSEN);
                    painter.list.fill(Rect { w: theme.px(3), ..wide }, palette::GOLD);
                }
                if row.adjustable {
                    stepper(painter, rect, &row.value, index);
                }
            },
        );
    }
}

/// A value between two arrows, which stay where they are whatever its width.
fn stepper(painter: &mut Painter, row: Rect, value: &str, index: usize) {
    let width = painter.theme.columns(11);
    let rect = Rect { x: row.right() - width, w: width, ..row };
    for (align, text) in [(Align::Left, "‹"), (Align::Centre, value), (Align::Right, "›")] {
        painter.label(rect, align, &[(text, palette::GOLD)]);
    }
    let lower = Rect { x: rect.x - painter.theme.columns(1), w: width / 2, ..rect };
    painter.hotspot(lower, Hotspot::Button(Intent::Adjust(index, -1)));
}

/// The rows that share a page of `room` with the `selected` one.
fn page_of(selected: usize, heights: &[i32], room: i32) -> Range<usize> {
    let (mut start, mut used) = (0, 0);
    for (index, &height) in heights.iter().enumerate() {
        if used + height > room && index > start {
            if index > selected {
                return start..index;
            }
            (start, used) = (index, 0);
        }
        used += height;
    }
    start..heights.len()
}

impl fmt::Display for Dialog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |part: &Part| match part {
            Part::Text(text, _) => text.clone(),
            Part::Gap => String::new(),
            Part::Table(hints, columns) => {
                hints.chunks(*columns).map(Hint::across).collect::<Vec<_>>().join("\n")
            }
        };
        let rows = self.rows.iter().enumerate().map(|(index, row)| {
            format!(
                "{} {}{}  {}",
                if index == self.selected { '>' } else { ' ' },
                row.key,
                row.text,
                row.printed_value()
            )
        });
        let lines =
            std::iter::once(self.heading.0.clone()).chain(self.above.iter().map(part)).chain(rows);
        let mut lines = lines.chain(self.below.iter().map(part)).chain([Hint::across(&self.hints)]);
        lines.try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
