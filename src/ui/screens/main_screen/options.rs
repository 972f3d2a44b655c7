//! The pages on which settings and keys are changed.

use std::ops::RangeInclusive;

use crate::sound::Sound;
use crate::ui::context::{Context, Settings, TEXT_SIZES, VOLUMES};
use crate::ui::input::{Command, Keymap};
use crate::ui::screens::Request;
use crate::ui::widgets::{Dialog, DialogRow, palette};
use crate::window::Key;

/// A row of the settings page.
struct Choice {
    name: &'static str,
    show: fn(&Settings) -> String,
    /// Steps it up or down.
    adjust: fn(i32, &Context) -> Request,
}

const CHOICES: [Choice; 7] = [
    Choice {
        name: "view",
        show: |it| it.view.name(),
        adjust: |way, context| {
            Request::change_settings(context, |it| it.view = it.view.cycled(way))
        },
    },
    Choice { name: "zoom", show: |it| format!("{}%", it.zoom), adjust: Request::zoom },
    Choice {
        name: "text size",
        show: |it| format!("{}%", it.text_size),
        adjust: |way, context| {
            Request::change_settings(context, |it| step(&mut it.text_size, way, TEXT_SIZES))
        },
    },
    Choice {
        name: "volume",
        show: |it| it.volume.to_string(),
        adjust: |way, context| {
            Request::change_settings(context, |it| step(&mut it.volume, way, VOLUMES))
        },
    },
    Choice {
        name: "sound",
        show: |it| on_or_off(!it.mute),
        adjust: |_, context| Request::change_settings(context, |it| it.mute = !it.mute),
    },
    Choice {
        name: "reduced motion",
        show: |it| on_or_off(it.reduced_motion),
        adjust: |_, context| {
            Request::change_settings(context, |it| it.reduced_motion = !it.reduced_motion)
        },
    },
    Choice {
        name: "font",
        show: |it| if it.smooth_font { "smooth" } else { "pixel" }.into(),
        adjust: |_, context| {
            Request::change_settings(context, |it| it.smooth_font = !it.smooth_font)
        },
    },
];

/// The rows that follow those.
pub const HINTS_ROW: usize = CHOICES.len();
pub const KEYS_ROW: usize = HINTS_ROW + 1;

fn step(value: &mut i32, way: i32, range: RangeInclusive<i32>) {
    *value = (*value + 10 * way).clamp(*range.start(), *range.end());
}

fn on_or_off(on: bool) -> String {
    if on { "on" } else { "off" }.into()
}

pub fn adjust(row: usize, way: i32, context: &Context) -> Vec<Request> {
    match CHOICES.get(row) {
        Some(choice) => vec![(choice.adjust)(way, context), Request::PlaySound(Sound::Pickup)],
        None => Vec::new(),
    }
}

pub fn settings(context: &Context, selected: usize) -> Dialog {
    let keys = context.keys();
    let rows = CHOICES
        .map(|choice| DialogRow::new(choice.name, (choice.show)(context.settings())).adjustable());
    let given = format!("{} given", context.settings().hints_seen.len());
    Dialog::new("Settings", palette::GOLD, 40)
        .rows(
            rows.into_iter().chain([
                DialogRow::new("give the hints again", given),
                DialogRow::new("change the keys", ""),
            ]),
            selected,
        )
        .hints([keys.hint(Command::Confirm, "change"), keys.hint(Command::Cancel, "close")])
}

pub fn keys(keys: &Keymap, selected: usize) -> Dialog {
    let row = |command: Command| {
        let color = if keys.keys(command).is_empty() { palette::DANGER } else { palette::TEXT };
        DialogRow::new(command.does(), keys.labels(command)).color(color)
    };
    Dialog::new("Keys", palette::GOLD, 48)
        .rows(Command::all().map(row).chain([DialogRow::new("put every key back", "")]), selected)
        .hints([
            keys.hint(Command::Confirm, "add or remove a key"),
            keys.hint(Command::Cancel, "close"),
        ])
}

pub fn capture(keys: &Keymap, command: Command) -> Dialog {
    Dialog::new(format!("A key for: {}", command.does()), palette::GOLD, 48)
        .text(
            format!(
                "It has {}. Press a key to add it, or one of those to remove it.",
                keys.labels(command)
            ),
            palette::TEXT,
        )
        .hints((command != Command::Cancel).then(|| keys.hint(Command::Cancel, "back")))
}

pub fn conflict(keys: &Keymap, command: Command, key: Key) -> Dialog {
    let owner = keys.owner(key).unwrap_or(command);
    let back = keys.hint(Command::Cancel, "leave it");
    let dialog = Dialog::new("That key is taken", palette::DANGER, 48)
        .text(format!("{key} is a key for: {}.", owner.does()), palette::TEXT);
    let take = keys.hint(Command::Confirm, format!("use it for: {}", command.does()));
    match keys.keys(owner).len() {
        1 if owner.is_essential() => dialog
            .text("Menus need that command, so give it another key first.", palette::TEXT)
            .hints([back]),
        1 => dialog.text("That would be left with no key.", palette::TEXT).hints([take, back]),
        _ => dialog.hints([take, back]),
    }
}

/// Makes `key` the first of a command's keys, or removes it if it is one of them already.
pub fn rebind(command: Command, key: Key, context: &Context) -> Vec<Request> {
    let mut keys = context.keys().keys(command).to_vec();
    if keys.contains(&key) {
        keys.retain(|&other| other != key);
    } else {
        keys.insert(0, key);
        keys.truncate(Keymap::MAX_KEYS);
    }
    let mut changed = context.keys().clone();
    changed.bind(command, keys);
    if changed.essential_without_key().is_some() {
        return Vec::new();
    }
    vec![Request::change_settings(context, |settings| settings.keys = changed)]
}
