//! The side panel's buttons: the verbs, the character sheet and the quick slots.

use glam::{IVec2, ivec2};

use crate::game::{Lantern, Observation, QUICK_SLOTS};
use crate::gfx::{Align, Rect, Style};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Verb};
use crate::ui::text::describe;
use crate::ui::widgets::{Column, Painter, palette};

const IN_A_ROW: usize = 4;

struct Button {
    command: Command,
    picture: UiTile,
    word: &'static str,
    /// The oil that it takes.
    price: i32,
    enabled: bool,
    /// Whether it is how the lantern is set.
    set: bool,
}

/// A button for each verb, and one for the character sheet.
pub fn verbs(column: &mut Column, seen: &Observation) {
    let theme = column.painter.theme;
    let sheet = Button {
        command: Command::Character,
        picture: UiTile::Player,
        word: "you",
        price: 0,
        enabled: true,
        set: false,
    };
    let buttons: Vec<Button> =
        Verb::ALL.into_iter().map(|verb| Button::of(verb, seen)).chain([sheet]).collect();
    column.take(theme.px(3));
    for across in buttons.chunks(IN_A_ROW) {
        let row = column.take(theme.icon().max(theme.line()) + theme.line() + theme.px(4));
        // Each is as wide as its words need, with an equal share of what is spare.
        let share = |button: &Button| button.word.len() as i32 * 4 + 11;
        let (total, mut before) = (across.iter().map(share).sum::<i32>(), 0);
        for button in across {
            let [left, right] = [before, before + share(button)].map(|it| row.w * it / total);
            button.draw(column.painter, Rect { x: row.x + left, w: right - left, ..row });
            before += share(button);
        }
    }
    column.take(theme.px(3));
}

/// A line for each quick slot.
pub fn quick_slots(column: &mut Column, seen: &Observation) {
    for slot in 0..QUICK_SLOTS {
        let command = Command::QuickSlot(slot);
        let key = column.painter.context.keys().label(command) + " ";
        let (name, color) = match seen.held().find(|held| held.0 == slot) {
            Some((_, item, count)) => (describe::stack(&seen.content, item, count), palette::TEXT),
            None => ("empty".into(), palette::FAINT),
        };
        column.entry(None, &[(&key, palette::GOLD), (&name, color)], &[], |painter, row| {
            painter.button(row, command)
        });
    }
}

impl Button {
    fn of(verb: Verb, seen: &Observation) -> Self {
        let carried = seen.lantern_at.is_none();
        let (picture, word, set) = match verb {
            Verb::Shutter => (UiTile::LanternShuttered, "shut", seen.lantern == Lantern::Shuttered),
            Verb::Open => (UiTile::LanternOpen, "open", seen.lantern == Lantern::Open),
            Verb::Flare => (UiTile::LanternFlaring, "flare", false),
            Verb::Hood => (UiTile::Hood, "hood", matches!(seen.lantern, Lantern::Hooded(_))),
            Verb::SetDown if carried => (UiTile::SetDown, "down", false),
            Verb::SetDown => (UiTile::TakeBack, "take", false),
            Verb::Throw => (UiTile::Throw, "throw", false),
            Verb::Work => (UiTile::Work, "work", false),
        };
        Self {
            command: Command::Verb(verb),
            picture,
            word,
            price: verb.price(seen),
            enabled: verb.first_choice(seen).is_ok(),
            set: set && carried,
        }
    }

    /// The picture and the price go over the key and the word.
    fn draw(&self, painter: &mut Painter, rect: Rect) {
        let theme = painter.theme;
        painter.button(rect, self.command);
        if self.set {
            painter.list.fill(rect, palette::CHOSEN);
            painter.list.outline(rect, theme.px(1), palette::GOLD);
        }
        let lit = |color| if self.enabled { color } else { palette::DISABLED };

        let price = if self.price > 0 { format!("-{}", self.price) } else { String::new() };
        let top = Rect { y: rect.y + theme.px(3), h: theme.icon().max(theme.line()), ..rect };
        let top = top.centred(ivec2(theme.icon() + theme.text.width(&price), top.h));
        let picture = Rect { w: theme.icon(), ..top }.centred(IVec2::splat(theme.icon()));
        let opacity = if self.enabled { 255 } else { 60 };
        painter.picture(self.picture, picture, Style::PLAIN.opacity(opacity));
        let beside = Rect::between(ivec2(picture.right(), top.y), top.max());
        painter.label(beside, Align::Left, &[(&price, lit(palette::FIRE))]);

        let mut key = painter.context.keys().label(self.command) + " ";
        if theme.text.width(&key) + theme.text.width(self.word) > rect.w {
            key.clear();
        }
        let color = if self.set { palette::BRIGHT } else { lit(palette::TEXT) };
        painter.label(
            Rect::between(ivec2(rect.x, top.bottom()), rect.max()),
            Align::Centre,
            &[(&key, lit(palette::GOLD)), (self.word, color)],
        );
    }
}
