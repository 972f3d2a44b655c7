//! The side panel.

use super::keymap::Command;
use super::widgets::{Column, gauge};
use super::{Theme, palette};
use crate::game::Observation;
use crate::gfx::{Align, DrawList, Rect};

pub(super) fn draw(list: &mut DrawList, theme: &Theme, rect: Rect, seen: &Observation) {
    list.fill(rect, palette::PANEL);
    list.fill(Rect { w: theme.px(1), ..rect }, palette::RULE);
    let inner = rect.inset(theme.margin());
    let footer = 3 * theme.line();

    let mut column = Column { list, theme, rest: Rect { h: inner.h - footer, ..inner } };
    column.styled(
        &theme.heading,
        Align::Left,
        &[(&format!("Floor {}", seen.depth), palette::GOLD)],
    );
    column.gap();
    column.bar("Health", seen.player.health, seen.player.kind.health, palette::HEALTH);
    column.gap();
    for monster in &seen.monsters {
        let (kind, glyph) = (monster.kind, format!("{} ", monster.kind.glyph));
        let health = monster.health.to_string();
        column.pair(
            &[(&glyph, kind.color.into()), (kind.name(), palette::TEXT)],
            &[(&health, palette::FAINT)],
        );
        if let Some(row) = column.take(theme.px(8)) {
            gauge(
                column.list,
                Rect { h: theme.px(3), ..row },
                monster.health,
                kind.health,
                palette::HEALTH,
            );
        }
    }

    column.rest = Rect { y: inner.bottom() - footer, h: footer, ..inner };
    let standing = if seen.scored { "" } else { "unscored" };
    column
        .pair(&[(&format!("Turn {}", seen.turn), palette::FAINT)], &[(standing, palette::DANGER)]);
    column.pair(&[(&format!("Seed {}", seen.seed), palette::FAINT)], &[]);
    column.text(&[(&Command::Help.key().to_string(), palette::GOLD), (" help", palette::FAINT)]);
}
