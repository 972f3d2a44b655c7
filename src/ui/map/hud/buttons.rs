//! The strip's buttons: the verbs, the character sheet and the quick slots.

use glam::{IVec2, ivec2};

use super::space::Space;
use crate::content::Class;
use crate::game::{Lantern, Observation, QUICK_SLOTS};
use crate::gfx::{Align, Color, Rect, Style};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Verb};
use crate::ui::text::describe;
use crate::ui::widgets::{Icon, Painter, palette};

/// Widths in pixels of the art: of a button with its word, of one without, and of a quick slot.
const WORDED: i32 = 38;
const BARE: i32 = 22;
const SLOT: i32 = 30;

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

/// Draws them against the right end of `row`, with words if `wide`. Returns their left edge.
pub fn draw(
    painter: &mut Painter,
    row: Rect,
    wide: bool,
    space: &mut Space,
    seen: &Observation,
) -> i32 {
    let unit = painter.theme.art_pixel();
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
    let width = if wide { WORDED } else { BARE } * unit;
    let slots = row.right() - QUICK_SLOTS as i32 * SLOT * unit;
    let left = slots - 2 * unit - buttons.len() as i32 * width;
    for (button, place) in buttons.iter().zip(0..) {
        button.draw(painter, Rect { x: left + place * width, w: width, ..row }, wide);
    }
    for slot in 0..QUICK_SLOTS {
        let rect = Rect { x: slots + (slot as i32 * SLOT + 1) * unit, w: (SLOT - 1) * unit, ..row };
        quick_slot(painter, rect, slot, space, seen);
    }
    left
}

/// The item goes over its key and its count. Its name shows while the mouse is on it.
fn quick_slot(
    painter: &mut Painter,
    rect: Rect,
    slot: usize,
    space: &mut Space,
    seen: &Observation,
) {
    let (theme, content, command) = (painter.theme, &seen.content, Command::QuickSlot(slot));
    let pointed = painter.hotspot(rect, command);
    painter.list.fill(rect, if pointed { palette::TRACK } else { palette::WELL });
    let (top, bottom) = halves(painter, rect);
    let Some((_, item, count)) = seen.held().find(|held| held.0 == slot) else {
        return caption(painter, bottom, command, "", [palette::FAINT; 2]);
    };
    painter.icon(Icon::of(content, item), top.centred(IVec2::splat(theme.icon())));
    let counted = count > 1 || item.class(content) == Class::Wand;
    let times = if counted { format!("x{count}") } else { String::new() };
    caption(painter, bottom, command, &times, [palette::GOLD, palette::TEXT]);
    if pointed {
        let name = describe::stack(content, item, count);
        let size = ivec2(theme.text.width(&name), theme.line()) + 2 * theme.padding();
        let corner = ivec2(rect.centre().x - size.x / 2, space.room.bottom() - size.y);
        let tip = space.take_above(Rect::at(corner.min(space.room.max() - size), size));
        painter.plate(tip);
        painter.label(tip, Align::Centre, &[(&name, palette::BRIGHT)]);
    }
}

/// The part of a button for its picture, and the part for its caption.
fn halves(painter: &Painter, rect: Rect) -> (Rect, Rect) {
    let top = Rect { y: rect.y + painter.theme.art_pixel(), h: painter.theme.icon(), ..rect };
    (top, Rect::between(ivec2(rect.x, top.bottom()), rect.max()))
}

/// A key and a word, or whichever of them fits.
fn caption(
    painter: &mut Painter,
    rect: Rect,
    command: Command,
    word: &str,
    [key_color, word_color]: [Color; 2],
) {
    let (font, key) = (&painter.theme.text, painter.context.keys().label(command));
    let gap = if word.is_empty() { "" } else { " " };
    let both = [(key.as_str(), key_color), (gap, key_color), (word, word_color)];
    let fitting = [&both[..], &both[2..], &both[..1]]
        .into_iter()
        .find(|runs| runs.iter().map(|run| font.width(run.0)).sum::<i32>() <= rect.w);
    painter.label(rect, Align::Centre, fitting.unwrap_or_default());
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

    /// The picture goes over the key. If `wide`, the price and the word go beside them.
    fn draw(&self, painter: &mut Painter, rect: Rect, wide: bool) {
        let theme = painter.theme;
        painter.button(rect, self.command);
        if self.set {
            painter.list.fill(rect, palette::CHOSEN);
            painter.list.fill(Rect { h: theme.art_pixel(), ..rect }, palette::GOLD);
        }
        let lit = |color| if self.enabled || self.set { color } else { palette::DISABLED };
        let (top, bottom) = halves(painter, rect);

        let price = if wide && self.price > 0 { format!("-{}", self.price) } else { String::new() };
        let top = top.centred(ivec2(theme.icon() + theme.text.width(&price), top.h));
        let picture = Rect { w: theme.icon(), ..top };
        let opacity = if self.enabled { 255 } else { 70 };
        painter.picture(self.picture, picture, Style::PLAIN.opacity(opacity));
        let beside = Rect::between(ivec2(picture.right(), top.y), top.max());
        painter.label(beside, Align::Left, &[(&price, lit(palette::FIRE))]);

        let word = if wide { self.word } else { "" };
        let color = if self.set { palette::BRIGHT } else { lit(palette::TEXT) };
        caption(painter, bottom, self.command, word, [lit(palette::GOLD), color]);
    }
}
