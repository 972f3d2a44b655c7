//! The title screen.

use glam::ivec2;

use super::QUIT;
use crate::gfx::{Align, DrawList, Rect};
use crate::ui::keymap::Command;
use crate::ui::view::Kit;
use crate::ui::widgets::Column;
use crate::ui::{Key, palette};

const NAME: &str = "DEEPWICK";
const MOTTO: &str = "Twelve floors down, the First Flame still burns.";

fn choices() -> [(Key, &'static str); 3] {
    [(Command::Confirm.key(), "go down"), (Command::Help.key(), "help"), (QUIT, "quit")]
}

pub(super) fn draw(list: &mut DrawList, kit: Kit) {
    let (theme, bounds) = (kit.theme, list.bounds());
    list.fill(bounds, palette::PANEL);
    let mut column = Column { list, theme, rest: Rect { y: bounds.h / 9, ..bounds } };
    column.styled(&theme.banner, Align::Centre, &[(NAME, palette::GOLD)]);
    column.styled(&theme.text, Align::Centre, &[(MOTTO, palette::BRIGHT)]);

    let size = ivec2(theme.columns(16), 3 * theme.line());
    column.rest = Rect { y: bounds.h * 3 / 5, h: bounds.h * 2 / 5, ..bounds }.centred(size);
    column.list.fill(column.rest.inset(-theme.margin()), palette::SHADE);
    for (key, does) in choices() {
        column.pair(&[(&key.to_string(), palette::GOLD)], &[(does, palette::BRIGHT)]);
    }
}

pub(super) fn text() -> String {
    format!("{NAME}\n{MOTTO}\n{}", choices().map(|(key, does)| format!("{key}  {does}\n")).concat())
}
