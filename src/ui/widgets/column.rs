//! Laying text, gauges and key hints out down a rectangle.

use glam::ivec2;

use super::{Hint, Icon, Painter, palette};
use crate::gfx::{Align, Color, DrawList, Font, Rect, Run};

pub struct Column<'a, 'b> {
    pub painter: &'a mut Painter<'b>,
    /// The space that is left.
    pub rest: Rect,
}

impl Painter<'_> {
    /// Lays things out down `rect`.
    pub fn column<T>(&mut self, rect: Rect, fill: impl FnOnce(&mut Column) -> T) -> T {
        fill(&mut Column { painter: self, rest: rect })
    }

    /// The height that `fill` takes in a column of `width`. Nothing is drawn.
    pub fn measure(&mut self, width: i32, fill: impl FnOnce(&mut Column)) -> i32 {
        self.clipped(Rect::default(), |painter| {
            painter.column(Rect::new(0, 0, width, 0), |column| {
                fill(column);
                column.rest.y
            })
        })
    }
}

/// A framed panel of `width` in all, as tall as what `fill` puts in it, wherever `place` puts one
/// of that size. Returns where that is.
pub fn card(
    painter: &mut Painter,
    width: i32,
    place: impl FnOnce(glam::IVec2) -> Rect,
    fill: impl Fn(&mut Column),
) -> Rect {
    let margin = painter.theme.margin();
    let rect = place(ivec2(width, painter.measure(width - 2 * margin, &fill) + 2 * margin));
    painter.panel(rect);
    painter.column(rect.inset(margin), fill);
    rect
}

impl Column<'_, '_> {
    /// Takes `height` from the top, and returns as much of it as was there to take.
    pub fn take(&mut self, height: i32) -> Rect {
        let row = Rect { h: height.min(self.rest.h).max(0), ..self.rest };
        self.rest = Rect { y: row.y + height, h: self.rest.h - height, ..self.rest };
        row
    }

    pub fn gap(&mut self) {
        self.take(self.painter.theme.line() / 2);
    }

    /// A thin line between two parts.
    pub fn rule(&mut self) {
        let row = self.take(self.painter.theme.line() / 2);
        let thickness = self.painter.theme.px(1);
        self.painter.list.fill(row.centred(ivec2(row.w, thickness.min(row.h))), palette::RULE);
    }

    /// Wrapped text in any font.
    pub fn styled(&mut self, font: &Font, align: Align, runs: &[Run]) {
        let height = self.painter.write(font, self.rest, align, runs);
        self.take(height + self.painter.theme.px(2));
    }

    /// Wrapped text.
    pub fn text(&mut self, runs: &[Run]) {
        self.styled(&self.painter.theme.text, Align::Left, runs);
    }

    /// A line with something at each end, after an icon if there is one. What is on the left wraps.
    /// `under` is given the whole row first, to draw behind it.
    pub fn entry(
        &mut self,
        icon: Option<Icon>,
        left: &[Run],
        right: &[Run],
        under: impl FnOnce(&mut Painter, Rect),
    ) {
        let (theme, font) = (self.painter.theme, &self.painter.theme.text);
        let indent = icon.map_or(0, |_| theme.icon() + theme.margin() / 2);
        let ends = font.measure(right, (self.rest.w - indent) * 2 / 3);
        let width = self.rest.w - indent - ends.x - if ends.x > 0 { theme.columns(1) } else { 0 };
        let height = font.measure(left, width).y.max(ends.y).max(icon.map_or(0, |_| theme.icon()));
        let row = self.take(height + theme.px(2));
        under(self.painter, row);
        let row = icon.map_or(row, |icon| self.painter.icon(icon, row));
        self.painter.label(Rect { w: width, ..row }, Align::Left, left);
        self.painter.label(Rect { x: row.right() - ends.x, w: ends.x, ..row }, Align::Right, right);
    }

    /// A line with something at each end.
    pub fn pair(&mut self, left: &[Run], right: &[Run]) {
        self.entry(None, left, right, |_, _| {});
    }

    /// Hints one after another, on as many lines as they need.
    pub fn hints(&mut self, hints: &[Hint]) {
        let (theme, mut row) = (self.painter.theme, Rect::default());
        for hint in hints {
            let width = theme.text.width(&format!("{hint}"));
            if width > row.w {
                row = self.take(theme.line());
            }
            self.hint(hint, Rect { w: width, ..row }, 0);
            row = Rect::between(row.min() + ivec2(width + Hint::gap(theme), 0), row.max());
        }
    }

    /// Hints in a table that is read across, with their keys lined up.
    pub fn table(&mut self, hints: &[Hint], columns: usize) {
        let (theme, width) = (self.painter.theme, self.rest.w / columns as i32);
        let keys = |column: usize| {
            let widths =
                hints.iter().skip(column).step_by(columns).map(|hint| theme.text.width(&hint.key));
            (widths.max().unwrap_or(0) + theme.columns(1)).min(width * 3 / 5)
        };
        let indents: Vec<i32> = (0..columns).map(keys).collect();
        for across in hints.chunks(columns) {
            let height = |(hint, &indent): (&Hint, &i32)| {
                let [key, does] = [(&hint.key, indent), (&hint.does, width - indent)]
                    .map(|(text, width)| theme.text.measure(&[(text, palette::TEXT)], width).y);
                key.max(does)
            };
            let row = self.take(across.iter().zip(&indents).map(height).max().unwrap_or(0));
            for ((hint, &indent), place) in across.iter().zip(&indents).zip(0..) {
                self.hint(hint, Rect { x: row.x + place * width, w: width, ..row }, indent);
            }
        }
    }

    /// With no `indent`, what it does follows its key.
    fn hint(&mut self, hint: &Hint, rect: Rect, indent: i32) {
        self.painter.button(rect, hint.hotspot);
        let (key, does) = ((hint.key.as_str(), palette::GOLD), (hint.does.as_str(), palette::TEXT));
        if indent == 0 {
            return self.painter.label(rect, Align::Left, &[key, (" ", key.1), does]);
        }
        self.painter.label(Rect { w: indent, ..rect }, Align::Left, &[key]);
        self.painter.label(
            Rect { x: rect.x + indent, w: rect.w - indent, ..rect },
            Align::Left,
            &[does],
        );
    }
}

/// A gauge with its icon and its numbers, and the first of its `names` that there is room for.
pub fn meter(painter: &mut Painter, row: Rect, icon: Icon, names: &[&str], value: i32, full: i32) {
    let (theme, unit) = (painter.theme, painter.theme.art_pixel());
    let row = painter.icon(icon, row);
    let bar = row.centred(ivec2(row.w, theme.line().min(row.h)));
    gauge(painter.list, bar, value, full, icon.color);
    let shade = Rect { y: bar.bottom() - unit, h: unit, ..bar };
    painter.list.fill(shade, Color::BLACK.with_alpha(80));
    let inner = Rect { x: bar.x + 2 * unit, w: bar.w - 4 * unit, ..bar };
    let numbers = format!("{value}/{full}");
    let room = inner.w - theme.text.width(&numbers) - theme.columns(1);
    if let Some(name) = names.iter().find(|name| theme.text.width(name) <= room) {
        painter.label(inner, Align::Left, &[(name, palette::BRIGHT)]);
    }
    painter.label(inner, Align::Right, &[(&numbers, palette::BRIGHT)]);
}

/// A bar, filled in proportion.
pub fn gauge(list: &mut DrawList, rect: Rect, value: i32, full: i32, color: Color) {
    let share = i64::from(rect.w) * i64::from(value.clamp(0, full)) / i64::from(full.max(1));
    list.fill(rect, palette::TRACK);
    list.fill(Rect { w: share as i32, ..rect }, color);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::widgets::testing;

    #[test]
    fn text_does_not_spill_out_of_a_full_column() {
        let context = testing::context(ivec2(640, 480));
        let drawn = |height| {
            let (frame, _) = testing::paint(&context, std::time::Duration::ZERO, |painter| {
                let rect = Rect::new(0, 50, 200, height);
                painter.column(rect, |column| column.text(&[("Oil", palette::TEXT)]));
            });
            frame.pixels().iter().any(|&pixel| pixel != 0)
        };
        let line = context.theme.text.cell_size().y;
        assert_eq!([-5, 0, line - 1, line].map(drawn), [false, false, false, true]);
    }
}
