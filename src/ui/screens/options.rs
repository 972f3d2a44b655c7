//! The pages on which settings and keys are changed.

use std::ops::RangeInclusive;

use crate::sound::Sound;
use crate::ui::keymap::{Command, Keymap};
use crate::ui::settings::{Settings, TEXT_SIZES, VOLUMES};
use crate::ui::widgets::{Dialog, Row};
use crate::ui::{Key, Shell, palette};

/// A setting's name, how it is shown, and how it is stepped up or down.
type Choice = (&'static str, fn(&Settings) -> String, fn(&mut Shell, i32));

const CHOICES: [Choice; 6] = [
    ("view", |it| it.view.name(), |shell, way| shell.change(|it| it.view = it.view.turned(way))),
    ("zoom", |it| format!("{}%", it.zoom), Shell::zoom),
    (
        "text size",
        |it| format!("{}%", it.text_size),
        |shell, way| shell.change(|it| step(&mut it.text_size, way, TEXT_SIZES)),
    ),
    (
        "volume",
        |it| it.volume.to_string(),
        |shell, way| shell.change(|it| step(&mut it.volume, way, VOLUMES)),
    ),
    ("sound", |it| on_or_off(!it.mute), |shell, _| shell.change(|it| it.mute = !it.mute)),
    (
        "reduced motion",
        |it| on_or_off(it.reduced_motion),
        |shell, _| shell.change(|it| it.reduced_motion = !it.reduced_motion),
    ),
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

pub fn adjust(row: usize, way: i32, shell: &mut Shell) {
    if let Some((.., adjust)) = CHOICES.get(row) {
        adjust(shell, way);
        shell.play(Sound::Pickup);
    }
}

pub fn settings(shell: &Shell, selected: usize) -> Dialog {
    let (keys, rows) = (
        shell.keys(),
        CHOICES.map(|(name, show, _)| Row::new(name, show(shell.settings())).adjustable()),
    );
    let given = format!("{} given", shell.settings().hints_seen.len());
    Dialog::new("Settings", palette::GOLD, 40)
        .rows(
            rows.into_iter()
                .chain([Row::new("give the hints again", given), Row::new("change the keys", "")]),
            selected,
        )
        .hints([keys.hint(Command::Confirm, "change"), keys.hint(Command::Cancel, "close")])
}

pub fn keys(keys: &Keymap, selected: usize) -> Dialog {
    let row = |command: Command| {
        let color = if keys.keys(command).is_empty() { palette::DANGER } else { palette::TEXT };
        Row::new(command.does(), keys.labels(command)).color(color)
    };
    Dialog::new("Keys", palette::GOLD, 48)
        .rows(Command::all().map(row).chain([Row::new("put every key back", "")]), selected)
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
    let (owner, back) =
        (keys.owner(key).unwrap_or(command), keys.hint(Command::Cancel, "leave it"));
    let dialog = Dialog::new("That key is taken", palette::DANGER, 48)
        .text(format!("{key} is a key for: {}.", owner.does()), palette::TEXT);
    let take = keys.hint(Command::Confirm, format!("use it for: {}", command.does()));
    match keys.keys(owner).len() {
        1 if owner.is_vital() => dialog
            .text("Menus need that command, so give it another key first.", palette::TEXT)
            .hints([back]),
        1 => dialog.text("That would be left with no key.", palette::TEXT).hints([take, back]),
        _ => dialog.hints([take, back]),
    }
}

/// Makes `key` the first of a command's keys, or removes it if it is one of them already.
pub fn rebind(command: Command, key: Key, shell: &mut Shell) {
    let mut changed = shell.keys().clone();
    let held = changed.keys(command);
    let added = (!held.contains(&key)).then_some(key);
    let keys = added
        .into_iter()
        .chain(held.iter().copied().filter(|&other| other != key))
        .take(Keymap::MOST_KEYS)
        .collect();
    changed.bind(command, keys);
    if changed.stranded().is_none() {
        shell.change(|settings| settings.keys = changed);
    }
}
