//! The side panel.

use super::{buttons, minimap};
use crate::game::{ApparentItem, Awareness, Figure, LightLevel, Observation};
use crate::gfx::Rect;
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Hotspot, Intent, Verb};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Icon, Painter, gauge, palette};
use crate::world::Pos;

const HEALTH: Icon = Icon::symbol(UiTile::Health, '♥', palette::HEALTH);
const OIL: Icon = Icon::symbol(UiTile::Oil, '♦', palette::OIL);
const GLOOM: Icon = Icon::symbol(UiTile::Gloom, '☻', palette::GLOOM);

pub fn draw(painter: &mut Painter, rect: Rect, seen: &Observation) {
    painter.panel(rect);
    let inner = rect.inset(painter.theme.margin());
    let foot = painter.measure(inner.w, |column| footer(column, seen));
    painter.column(Rect { h: inner.h - foot, ..inner }, |column| {
        player(column, seen);
        column.rule();
        in_sight(column, seen);
    });
    painter
        .column(Rect { y: inner.bottom() - foot, h: foot, ..inner }, |column| footer(column, seen));
}

fn player(column: &mut Column, seen: &Observation) {
    let content = &seen.content;
    let floor = format!("Floor {}", seen.depth);
    let region = format!(" the {}", content[seen.region].name);
    column.pair(
        &[(&floor, palette::GOLD), (&region, palette::FAINT)],
        &[(&format!("${}", seen.gold), palette::GOLD)],
    );
    column.bar(HEALTH, "Health", seen.player.health, seen.player.stats.full_health);
    let rate = f64::from((seen.burn + 5) / 10) / 10.0;
    let oil = if seen.burn > 0 { format!("Oil -{rate}/turn") } else { "Oil".into() };
    column.bar(OIL, &oil, seen.oil, content.rules.oil_capacity);
    if seen.oil == 0 && !seen.flame {
        column.bar(GLOOM, "Gloom", seen.gloom, 100);
    }
    buttons::verbs(column, seen);
    let color = if seen.exposure == LightLevel::Lit { palette::GOLD } else { palette::TEXT };
    column.text(&[(describe::exposure(seen.exposure), color)]);
    if seen.by_hearth {
        column.text(&[("By a hearth", palette::GOOD)]);
    }
    if let Some(pos) = seen.lantern_at {
        let place = format!("Lantern {}", describe::bearing(seen.player.pos, pos));
        let take_back = button(Intent::Do(Command::Verb(Verb::SetDown)));
        column.entry(None, &[(&place, palette::TEXT)], &[], take_back);
    }
    for (boons, color) in [(false, palette::DANGER), (true, palette::GOOD)] {
        let held = describe::statuses(&seen.player)
            .zip(&seen.player.statuses)
            .filter(|(_, held)| held.0.is_boon() == boons);
        let words: Vec<String> = held.map(|(words, _)| words).collect();
        if !words.is_empty() {
            column.text(&[(&words.join(", "), color)]);
        }
    }
    column.rule();
    buttons::quick_slots(column, seen);
}

/// The enemies, the friends and then the items, as far as there is room, and how many more there are.
fn in_sight(column: &mut Column, seen: &Observation) {
    let (items, reserve) = (seen.items_in_sight(), column.painter.theme.line());
    let friends = seen.monsters.iter().filter(|monster| !monster.hostile);
    let figures: Vec<&Figure> = seen.enemies().chain(friends).collect();
    let count = figures.len() + items.len();
    for index in 0..count {
        let entry = |column: &mut Column| match index.checked_sub(figures.len()) {
            None => monster(column, figures[index]),
            Some(index) => item(column, items[index], seen.player.pos),
        };
        if !column.fitting(if index + 1 < count { reserve } else { 0 }, entry) {
            let more = column
                .painter
                .context
                .keys()
                .hint(Command::Describe, format!("and {} more", count - index));
            return column.hints(&[more]);
        }
    }
}

fn item(column: &mut Column, (pos, item): (Pos, ApparentItem), player: Pos) {
    let click = if pos == player { Intent::Do(Command::PickUp) } else { Intent::Click(pos) };
    let content = &column.painter.context.content;
    column.entry(
        Some(Icon::of(content, item)),
        &[(item.name(content), palette::FAINT)],
        &[],
        button(click),
    );
}

fn monster(column: &mut Column, figure: &Figure) {
    let (theme, content) = (column.painter.theme, &column.painter.context.content);
    let (mood, health) = match figure.awareness {
        _ if !figure.hostile => (palette::GOOD, palette::GOOD),
        Awareness::Hunting => (palette::DANGER, palette::HEALTH),
        _ => (palette::FAINT, palette::HEALTH),
    };
    let state =
        figure.statuses.last().map_or(describe::state(figure), |held| describe::status(held.0));
    column.entry(
        Some(Icon::of(content, figure.kind)),
        &[(&content[figure.kind].name, palette::TEXT)],
        &[(state, mood)],
        button(Intent::Click(figure.pos)),
    );
    let row = column.take(theme.px(6));
    gauge(
        column.painter.list,
        Rect { h: theme.px(3), ..row },
        figure.health,
        figure.stats.full_health,
        health,
    );
}

fn button(click: Intent) -> impl FnOnce(&mut Painter, Rect) {
    move |painter, row| painter.button(row, Hotspot::Button(click))
}

fn footer(column: &mut Column, seen: &Observation) {
    let dot = (column.rest.w / seen.cells.size().x)
        .min(column.painter.theme.size.y / 5 / seen.cells.size().y)
        .max(1);
    let row = column.take(dot * (seen.cells.size().y + 2));
    minimap::draw(column.painter, row.centred(seen.cells.size() * dot), dot, seen);
    let standing = if seen.scored { "" } else { "unscored" };
    column
        .pair(&[(&format!("Turn {}", seen.turn), palette::FAINT)], &[(standing, palette::DANGER)]);
    column.text(&[(&format!("Seed {}", seen.seed), palette::FAINT)]);
}
