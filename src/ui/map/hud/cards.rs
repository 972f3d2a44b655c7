//! A small card for each thing in sight.

use glam::ivec2;

use super::space::{Anchor, Space};
use crate::game::{ApparentItem, Awareness, Figure, Observation};
use crate::gfx::{Align, Color, Rect};
use crate::ui::context::Theme;
use crate::ui::input::{Command, Hotspot, Intent};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Icon, Painter, gauge, palette};
use crate::world::Pos;

const ANCHORS: [Anchor; 2] = [Anchor::Top(Align::Right), Anchor::Top(Align::Left)];
const MOST_SHOWN: usize = 8;
/// Room for any of the usual states, so that a card keeps its width as its monster wakes.
const LEAST_LETTERS: i32 = 10;

struct Card<'a> {
    icon: Icon,
    name: String,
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
    let cards = merged(figures.chain(items));
    let width = cards.iter().map(|card| card.width(theme)).fold(0, i32::max).min(space.room.w / 3);

    let (gap, outer_width) = (theme.art_pixel(), width + 2 * padding.x);
    let measure = |card: &Card| painter.measure(width, |column| card.fill(column)) + padding.y;
    let heights: Vec<i32> = cards.iter().take(MOST_SHOWN).map(measure).collect();
    let last_line = theme.line() + 2 * padding.y;

    // They move as one stack, so that they are always read in order.
    let Some((stack, count)) = (1..=heights.len()).rev().find_map(|count| {
        let shown: i32 = heights[..count].iter().map(|height| height + gap).sum();
        let height = shown + if count < cards.len() { last_line } else { -gap };
        if count > 1 && height > space.room.h / 2 {
            return None;
        }
        Some((space.place(ivec2(outer_width, height), &ANCHORS)?, count))
    }) else {
        return;
    };
    let mut y = stack.y;
    for (card, &h) in cards.iter().zip(&heights[..count]) {
        let rect = Rect { y, h, ..stack };
        painter.plate(rect);
        painter.button(rect.inset(gap), Hotspot::Button(card.click));
        painter.column(rect.centred(ivec2(width, h - padding.y)), |column| card.fill(column));
        y += h + gap;
    }
    if count < cards.len() {
        let rect = Rect { y, h: last_line, ..stack };
        let more = format!("{} more", cards.len() - count);
        let hint = painter.context.keys().hint(Command::Describe, more);
        painter.plate(rect);
        painter.column(rect.centred(ivec2(width, theme.line())), |column| column.hints(&[hint]));
    }
}

/// The first of several cards that say the same stands for them all.
fn merged<'a>(all: impl Iterator<Item = Card<'a>>) -> Vec<Card<'a>> {
    let mut counted: Vec<(Card, usize)> = Vec::new();
    for card in all {
        let is_like =
            |it: &Card| (&it.name, it.state, it.health) == (&card.name, card.state, card.health);
        match counted.iter_mut().find(|(first, _)| is_like(first)) {
            Some((_, count)) => *count += 1,
            None => counted.push((card, 1)),
        }
    }
    let named = |(card, count): (Card<'a>, usize)| match count {
        1 => card,
        _ => Card { name: format!("{} x{count}", card.name), ..card },
    };
    counted.into_iter().map(named).collect()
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
            name: seen.content[figure.kind].name.clone(),
            state: (state, mood),
            health: Some((figure.health, figure.stats.full_health, health)),
            click: Intent::Click(figure.pos),
        }
    }

    fn of_item(pos: Pos, item: ApparentItem, seen: &'a Observation) -> Self {
        let underfoot = pos == seen.player.pos;
        Self {
            icon: Icon::of(&seen.content, item),
            name: item.name(&seen.content).into(),
            state: ("", palette::FAINT),
            health: None,
            click: if underfoot { Intent::Do(Command::PickUp) } else { Intent::Click(pos) },
        }
    }

    /// The width at which nothing wraps.
    fn width(&self, theme: &Theme) -> i32 {
        let words = theme.text.width(&self.name).max(theme.text.width(self.state.0));
        let words = words.max(theme.columns(LEAST_LETTERS));
        theme.icon() + theme.margin() / 2 + words
    }

    fn fill(&self, column: &mut Column) {
        let Some((health, full, color)) = self.health else {
            return column.entry(Some(self.icon), &[(&self.name, palette::TEXT)], &[], |_, _| {});
        };
        let words = [(self.name.as_str(), palette::BRIGHT), ("\n", palette::BRIGHT), self.state];
        column.entry(Some(self.icon), &words, &[], |_, _| {});
        let unit = column.painter.theme.art_pixel();
        let row = column.take(3 * unit);
        gauge(column.painter.list, Rect { h: row.h.min(2 * unit), ..row }, health, full, color);
    }
}
