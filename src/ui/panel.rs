//! The side panel.

use glam::IVec2;

use super::keymap::Command;
use super::widgets::{Column, gauge};
use super::{Theme, describe, palette, scene};
use crate::game::content::{Passage, RULES};
use crate::game::{Awareness, Figure, Lantern, Light, Observation, Seen};
use crate::gfx::{Color, DrawList, Rect};

pub(super) fn draw(list: &mut DrawList, theme: &Theme, rect: Rect, seen: &Observation) {
    list.fill(rect, palette::PANEL);
    list.fill(Rect { w: theme.px(1), ..rect }, palette::RULE);
    let inner = rect.inset(theme.margin());
    let dot = (inner.w / seen.cells.size().x).max(1);
    let footer = 3 * theme.line() + dot * seen.cells.size().y + theme.px(4);

    let mut column = Column { list, theme, rest: Rect { h: inner.h - footer, ..inner } };
    column.pair(
        &[
            (&format!("Floor {}", seen.depth), palette::GOLD),
            (&format!("  the {}", seen.region.name()), palette::FAINT),
        ],
        &[(&format!("${}", seen.gold), palette::GOLD)],
    );
    column.bar("Health", seen.player.health, seen.player.full_health, palette::HEALTH);
    column.bar("Oil", seen.oil, RULES.oil_capacity, palette::OIL);
    if seen.gloom >= 25 {
        column.bar("Gloom", seen.gloom, 100, palette::GLOOM);
    }
    player(&mut column, seen);
    column.gap();
    seen.monsters.iter().for_each(|figure| monster(&mut column, figure));
    for item in seen.cells.values().iter().filter(|cell| cell.in_sight).filter_map(|cell| cell.item)
    {
        named(&mut column, item);
    }

    column.rest = Rect { y: inner.bottom() - footer, h: footer, ..inner };
    if let Some(row) = column.take(footer - 3 * theme.line()) {
        minimap(column.list, row.centred(seen.cells.size() * dot), dot, seen);
    }
    let standing = if seen.scored { "" } else { "unscored" };
    column
        .pair(&[(&format!("Turn {}", seen.turn), palette::FAINT)], &[(standing, palette::DANGER)]);
    column.pair(&[(&format!("Seed {}", seen.seed), palette::FAINT)], &[]);
    let [help, pack, look] =
        [Command::Help, Command::Pack, Command::Look].map(|command| command.key().to_string());
    let (key, word) = (palette::GOLD, palette::FAINT);
    column.pair(
        &[
            (&help, key),
            (" help  ", word),
            (&pack, key),
            (" pack  ", word),
            (&look, key),
            (" look", word),
        ],
        &[],
    );
}

fn player(column: &mut Column, seen: &Observation) {
    let settings =
        [(Lantern::Shuttered, "shut"), (Lantern::Open, "open"), (Lantern::Flaring, "flare")].map(
            |(setting, word)| {
                let key = Command::Shine(setting).key();
                if setting == seen.lantern {
                    (format!("[{key} {word}]"), palette::GOLD)
                } else {
                    (format!(" {key} {word} "), palette::FAINT)
                }
            },
        );
    column.pair(&settings.each_ref().map(|(text, color)| (text.as_str(), *color)), &[]);
    let light = seen.here().light;
    column.pair(
        &[
            ("You are ", palette::FAINT),
            (
                describe::light(light),
                if light == Light::Lit { palette::GOLD } else { palette::TEXT },
            ),
        ],
        &[],
    );
    for &(status, turns) in &seen.player.statuses {
        column.pair(
            &[(describe::status(status), palette::GOOD)],
            &[(&turns.to_string(), palette::GOOD)],
        );
    }
    column.gap();
    seen.worn.iter().flatten().for_each(|&item| named(column, Seen::Known(item)));
}

fn named(column: &mut Column, item: Seen) {
    let (_, glyph, color) = scene::looks(item);
    column.pair(&[(&format!("{glyph} "), color), (item.name(), palette::FAINT)], &[]);
}

fn monster(column: &mut Column, figure: &Figure) {
    let (kind, theme) = (figure.kind, column.theme);
    let mood =
        if figure.awareness == Awareness::Hunting { palette::DANGER } else { palette::FAINT };
    let state = figure
        .statuses
        .last()
        .map_or(describe::awareness(figure.awareness), |held| describe::status(held.0));
    column.pair(
        &[(&format!("{} ", kind.glyph), kind.color.into()), (kind.name(), palette::TEXT)],
        &[(state, mood)],
    );
    if let Some(row) = column.take(theme.px(7)) {
        gauge(
            column.list,
            Rect { h: theme.px(3), ..row },
            figure.health,
            figure.full_health,
            palette::HEALTH,
        );
    }
}

/// The known floor, at `dot` pixels to a cell. Each stretch of one colour is one fill.
fn minimap(list: &mut DrawList, rect: Rect, dot: i32, seen: &Observation) {
    list.fill(rect, Color::BLACK);
    let colors = seen.cells.map(|cell| match cell.terrain {
        None => Color::CLEAR,
        Some(terrain)
            if matches!(terrain.id(), "stairs" | "way-out" | "shrine" | "lit-brazier") =>
        {
            terrain.color.into()
        }
        Some(_) if cell.wanted => palette::GOOD,
        Some(terrain) => match terrain.passage {
            Passage::Solid => Color::CLEAR,
            Passage::Gap => terrain.background.into(),
            Passage::Open => {
                palette::RULE.mix(palette::FAINT, if cell.in_sight { 120 } else { 20 })
            }
        },
    });
    for (row, y) in colors.values().chunks(colors.size().x as usize).zip(0..) {
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            list.fill(
                Rect::new(rect.x + x * dot, rect.y + y * dot, stretch.len() as i32 * dot, dot),
                stretch[0],
            );
            x += stretch.len() as i32;
        }
    }
    let spots = seen
        .monsters
        .iter()
        .map(|monster| (monster.pos, palette::DANGER))
        .chain([(seen.player.pos, palette::BRIGHT)]);
    spots.for_each(|(pos, color)| {
        list.fill(Rect::at(rect.min() + pos * dot, IVec2::splat(dot)), color)
    });
}
