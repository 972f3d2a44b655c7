//! The latest messages, which fade as the player acts.

use glam::{IVec2, ivec2};

use super::space::{Anchor, Space};
use crate::gfx::{Align, Color, Rect};
use crate::ui::input::Command;
use crate::ui::text::MessageLog;
use crate::ui::widgets::{Painter, palette};

/// A message goes after this many commands.
const LIFE: u32 = 5;
const MOST_SHOWN: usize = 6;
/// The widths to try, in letters.
const WIDTHS: [i32; 2] = [60, 32];
const ANCHORS: [Anchor; 4] = [
    Anchor::Bottom(Align::Left),
    Anchor::Bottom(Align::Right),
    Anchor::Top(Align::Left),
    Anchor::Top(Align::Centre),
];

/// As many as have a place, with the newest at the bottom. A click shows them all.
pub fn draw(painter: &mut Painter, space: &mut Space, log: &MessageLog) {
    let (font, padding) = (&painter.theme.text, painter.theme.padding().with_y(0));
    let leading = painter.theme.art_pixel();
    let recent = log.newest_first().take(MOST_SHOWN).take_while(|&(_, age)| age < LIFE);
    let lines: Vec<(String, Color)> = recent
        .map(|(message, age)| {
            let faded = [0, 150, 220].get(age as usize).copied().unwrap_or(255);
            (message.to_string(), palette::of_tone(message.tone).mix(palette::FAINT, faded))
        })
        .collect();
    let widths =
        WIDTHS.map(|letters| painter.theme.columns(letters).min(space.room.w - 2 * padding.x));
    let measured = widths.map(|width| {
        let size = |(text, color): &(String, Color)| font.measure(&[(text, *color)], width);
        lines.iter().map(size).collect::<Vec<IVec2>>()
    });
    let plate = |text: IVec2| text + 2 * (padding + ivec2(0, leading));

    let mut choices = (1..=lines.len()).rev().flat_map(|count| [(count, 0), (count, 1)]);
    let placed = choices.find_map(|(count, choice)| {
        let plates = measured[choice][..count].iter().map(|&text| plate(text));
        let size = plates.fold(IVec2::ZERO, |all, one| ivec2(all.x.max(one.x), all.y + one.y));
        if count > 1 && size.y > space.room.h / 3 {
            return None;
        }
        Some((space.place(size, &ANCHORS)?, count, choice))
    });
    let (rect, count, choice) = match (placed, log.newest_first().next()) {
        (Some(placed), _) => placed,
        // The answer to the last command may be a warning, so it always shows.
        (None, Some((_, 0))) => (space.insist(plate(measured[1][0]), &ANCHORS), 1, 1),
        (None, _) => return,
    };
    let mut bottom = rect.bottom();
    for ((text, color), &size) in lines.iter().zip(&measured[choice]).take(count) {
        bottom -= plate(size).y;
        let line = Rect::at(ivec2(rect.x, bottom), plate(size));
        painter.list.fill(line, palette::PLATE);
        painter.hotspot(line, Command::Messages);
        let inner = Rect { w: widths[choice], ..line.centred(size) };
        painter.write(font, inner, Align::Left, &[(text, *color)]);
    }
}
