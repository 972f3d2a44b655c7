//! The side panel.

use glam::{IVec2, ivec2};

use super::minimap;
use crate::game::{ApparentItem, Awareness, Figure, Lantern, LightLevel, Observation};
use crate::gfx::{Align, Color, Rect, Style};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Hotspot, Intent};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Icon, Painter, gauge, palette};
use crate::world::Pos;

const HEALTH: Icon = Icon::symbol(UiTile::Health, '♥', palette::HEALTH);
const OIL: Icon = Icon::symbol(UiTile::Oil, '♦', palette::OIL);
const GLOOM: Icon = Icon::symbol(UiTile::Gloom, '☻', palette::GLOOM);
const LANTERNS: [(Lantern, UiTile, &str); 3] = [
    (Lantern::Shuttered, UiTile::LanternShuttered, "shut"),
    (Lantern::Open, UiTile::LanternOpen, "open"),
    (Lantern::Open, UiTile::LanternFlaring, "flare"),
];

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
    if seen.gloom >= 25 {
        column.bar(GLOOM, "Gloom", seen.gloom, 100);
    }
    lantern(column, seen.lantern);
    let light = seen.here().light;
    let color = if light == LightLevel::Lit { palette::GOLD } else { palette::TEXT };
    column.text(&[("You are ", palette::FAINT), (describe::light(light), color)]);
    for (boons, color) in [(false, palette::DANGER), (true, palette::GOOD)] {
        let held = describe::statuses(&seen.player)
            .zip(&seen.player.statuses)
            .filter(|(_, held)| held.0.is_boon() == boons);
        let words: Vec<String> = held.map(|(words, _)| words).collect();
        if !words.is_empty() {
            column.text(&[(&words.join(", "), color)]);
        }
    }
    let worn: Vec<&str> =
        seen.worn.iter().flatten().map(|&item| content[item].name.as_str()).collect();
    let weapon =
        seen.worn.iter().flatten().next().map(|&item| Icon::of(content, ApparentItem::Known(item)));
    column.entry(
        weapon,
        &[(&worn.join(", "), palette::FAINT)],
        &[],
        button(Intent::Do(Command::Pack)),
    );
}

/// Three buttons, of which the one that is set has a frame.
fn lantern(column: &mut Column, current: Lantern) {
    let theme = column.painter.theme;
    column.take(theme.px(3));
    let row = column.take(theme.icon() + theme.line() + theme.px(6));
    column.take(theme.px(3));
    for ((setting, id, word), place) in LANTERNS.into_iter().zip(0..) {
        let (painter, set) = (&mut *column.painter, setting == current);
        let rect = Rect { x: row.x + row.w * place / 3, w: row.w / 3, ..row };
        painter.button(rect, Command::Shine(setting));
        if set {
            painter.list.fill(rect, palette::CHOSEN);
            painter.list.outline(rect, theme.px(1), palette::GOLD);
        }
        let picture = Rect { y: rect.y + theme.px(4), h: theme.icon(), ..rect };
        let tint = if set { Color::WHITE } else { palette::FAINT };
        painter.picture(id, picture.centred(IVec2::splat(theme.icon())), Style::tinted(tint));
        let key = painter.context.keys().label(Command::Shine(setting)) + " ";
        let key = if theme.text.width(&key) + theme.text.width(word) <= rect.w {
            key.as_str()
        } else {
            ""
        };
        let words =
            [(key, palette::GOLD), (word, if set { palette::BRIGHT } else { palette::FAINT })];
        painter.label(
            Rect::between(ivec2(rect.x, picture.bottom()), rect.max()),
            Align::Centre,
            &words,
        );
    }
}

/// The monsters and then the items, as far as there is room, and how many more there are.
fn in_sight(column: &mut Column, seen: &Observation) {
    let (items, reserve) = (seen.items_in_sight(), column.painter.theme.line());
    let count = seen.monsters.len() + items.len();
    for index in 0..count {
        let entry = |column: &mut Column| match index.checked_sub(seen.monsters.len()) {
            None => monster(column, &seen.monsters[index]),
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
    let mood =
        if figure.awareness == Awareness::Hunting { palette::DANGER } else { palette::FAINT };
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
        palette::HEALTH,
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
