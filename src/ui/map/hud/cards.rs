//! A small card for each thing in sight.

use glam::ivec2;

use super::space::{Anchor, Space};
use crate::game::{ApparentItem, Awareness, Figure, Observation};
use crate::gfx::{Align, Color, Rect};
use crate::ui::context::Theme;
use crate::ui::input::{Command, Hotspot, Intent};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Hint, Icon, Painter, gauge, palette};
use crate::world::Pos;

const ANCHOR: [Anchor; 1] = [Anchor::Top(Align::Right)];

struct Card<'a> {
    icon: Icon,
    name: &'a str,
    state: (&'a str, Color),
    /// A monster's health, its full health, and the colour of its gauge.
    health: Option<(i32, i32, Color)>,
    click: Intent,
}

/// The enemies, the friends and then the items, as far as there is room, and how many more there are.
pub fn draw(painter: &mut Painter, space: &mut Space, seen: &Observation) {
    let (theme, padding) = (painter.theme, painter.theme.padding());
    let friends = seen.monsters.iter().filter(|monster| !monster.hostile);
    let figures = seen.enemies().chain(friends).map(|figure| Card::of_figure(figure, seen));
    let items = seen.items_in_sight().into_iter().map(|(pos, item)| Card::of_item(pos, item, seen));
    let cards: Vec<Card> = figures.chain(items).collect();
    let width = cards.iter().map(|card| card.width(theme)).fold(0, i32::max).min(space.room.w / 3);

    let mut budget = space.room.h * 2 / 5;
    for (index, card) in cards.iter().enumerate() {
        let size = ivec2(width, painter.measure(width, |column| card.fill(column)));
        let outer = size + ivec2(2 * padding.x, padding.y);
        budget -= outer.y;
        let place = if budget >= 0 { space.place(outer, &ANCHOR) } else { None };
        let Some(rect) = place else {
            return more(painter, space, cards.len() - index);
        };
        painter.plate(rect);
        painter.button(rect.inset(theme.art_pixel()), Hotspot::Button(card.click));
        painter.column(rect.centred(size), |column| card.fill(column));
    }
}

fn more(painter: &mut Painter, space: &mut Space, count: usize) {
    let theme = painter.theme;
    let hint = [painter.context.keys().hint(Command::Describe, format!("and {count} more"))];
    let size = ivec2(Hint::width(&hint, theme), theme.line());
    if let Some(rect) = space.place(size + 2 * theme.padding(), &ANCHOR) {
        painter.plate(rect);
        painter.column(rect.centred(size), |column| column.hints(&hint));
    }
}

impl<'a> Card<'a> {
    fn of_figure(figure: &Figure, seen: &'a Observation) -> Self {
        let (mood, health) = match figure.awareness {
            _ if !figure.hostile => (palette::GOOD, palette::GOOD),
            Awareness::Hunting => (palette::DANGER, palette::HEALTH),
            _ => (palette::FAINT, palette::HEALTH),
        };
        let state =
            figure.statuses.last().map_or(describe::state(figure), |held| describe::status(held.0));
        Self {
            icon: Icon::of(&seen.content, figure.kind),
            name: &seen.content[figure.kind].name,
            state: (state, mood),
            health: Some((figure.health, figure.stats.full_health, health)),
            click: Intent::Click(figure.pos),
        }
    }

    fn of_item(pos: Pos, item: ApparentItem, seen: &'a Observation) -> Self {
        let underfoot = pos == seen.player.pos;
        Self {
            icon: Icon::of(&seen.content, item),
            name: item.name(&seen.content),
            state: ("", palette::FAINT),
            health: None,
            click: if underfoot { Intent::Do(Command::PickUp) } else { Intent::Click(pos) },
        }
    }

    /// The width at which nothing wraps.
    fn width(&self, theme: &Theme) -> i32 {
        let gap = if self.state.0.is_empty() { 0 } else { theme.columns(2) };
        let words = theme.text.width(self.name) + gap + theme.text.width(self.state.0);
        theme.icon() + theme.margin() / 2 + words
    }

    fn fill(&self, column: &mut Column) {
        let color = if self.health.is_some() { palette::BRIGHT } else { palette::TEXT };
        column.entry(Some(self.icon), &[(self.name, color)], &[self.state], |_, _| {});
        if let Some((health, full, color)) = self.health {
            let unit = column.painter.theme.art_pixel();
            let row = column.take(3 * unit);
            gauge(column.painter.list, Rect { h: row.h.min(2 * unit), ..row }, health, full, color);
        }
    }
}
