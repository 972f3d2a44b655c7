//! Where the player is and how they stand: the floor, gold, exposure and statuses.

use glam::ivec2;

use super::space::{Anchor, Space};
use crate::game::{LightLevel, Observation};
use crate::gfx::{Align, Color};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Verb};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Icon, Painter, meter, palette};

const GLOOM: Icon = Icon::symbol(UiTile::Gloom, '☻', palette::GLOOM);
const ANCHORS: [Anchor; 3] =
    [Anchor::Top(Align::Left), Anchor::Top(Align::Centre), Anchor::Top(Align::Right)];

pub fn draw(painter: &mut Painter, space: &mut Space, seen: &Observation) {
    let (theme, padding) = (painter.theme, painter.theme.padding());
    let floor = format!("Floor {}", seen.depth);
    let region = format!(" the {}", seen.content[seen.region].name);
    let (gold, turn) = (format!("${}", seen.gold), format!("turn {}", seen.turn));
    let exposure = describe::exposure(seen.exposure);
    let lantern =
        seen.lantern_at.map(|pos| format!("Lantern {}", describe::bearing(seen.player.pos, pos)));
    let conditions = conditions(seen);

    // It is as wide as the longest exposure, so that it does not change size with the light.
    let pairs = [
        format!("{floor}{region}   {gold}"),
        format!("{}   {turn}", describe::exposure(LightLevel::Lit)),
    ];
    let widths = pairs.iter().chain(&lantern).map(|line| theme.text.width(line));
    let width = widths.fold(0, i32::max).min(space.room.w / 2);
    let fill = |column: &mut Column| {
        column
            .pair(&[(&floor, palette::GOLD), (&region, palette::TEXT)], &[(&gold, palette::GOLD)]);
        let color = if seen.exposure == LightLevel::Lit { palette::GOLD } else { palette::TEXT };
        column.pair(&[(exposure, color)], &[(&turn, palette::FAINT)]);
        if let Some(place) = &lantern {
            column.entry(None, &[(place, palette::TEXT)], &[], |painter, row| {
                painter.button(row, Command::Verb(Verb::SetDown))
            });
        }
        conditions.iter().for_each(|(words, color)| column.text(&[(words, *color)]));
        if seen.oil == 0 && !seen.flame {
            let row = column.take(theme.icon());
            meter(column.painter, row, GLOOM, &["Gloom"], seen.gloom, 100);
        }
    };
    let size = ivec2(width, painter.measure(width, fill));
    let rect = space.insist(size + 2 * padding, &ANCHORS);
    painter.plate(rect);
    painter.column(rect.centred(size), fill);
}

/// A line for each kind of thing that holds only for now.
fn conditions(seen: &Observation) -> Vec<(String, Color)> {
    let mut lines = Vec::new();
    if seen.by_hearth {
        lines.push(("By a hearth".into(), palette::GOOD));
    }
    for (boons, color) in [(false, palette::DANGER), (true, palette::GOOD)] {
        let held = describe::statuses(&seen.player)
            .zip(&seen.player.statuses)
            .filter(|(_, held)| held.0.is_boon() == boons);
        let words: Vec<String> = held.map(|(words, _)| words).collect();
        if !words.is_empty() {
            lines.push((words.join(", "), color));
        }
    }
    if !seen.scored {
        lines.push(("Unscored".into(), palette::DANGER));
    }
    lines
}
