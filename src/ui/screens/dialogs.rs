//! What each of the game's menus says.

use super::QUIT;
use crate::game::Observation;
use crate::ui::keymap::{BINDINGS, Command};
use crate::ui::palette;
use crate::ui::widgets::Dialog;

pub(super) fn help() -> Dialog {
    let dialog = Dialog::new("How to play", palette::GOLD, 60)
        .text("Find the stairs on each floor, and go as deep as you can. Move with the arrows, WASD, the numpad or hjklyubn. Walk into a monster to attack it.")
        .gap();
    let listed = BINDINGS.iter().filter(|binding| !binding.2.is_empty());
    listed.fold(dialog, |dialog, &(command, _, does)| dialog.key(command.key(), does))
}

pub(super) fn pause() -> Dialog {
    Dialog::new("Paused", palette::GOLD, 28)
        .key(Command::Cancel.key(), "carry on")
        .key(Command::Help.key(), "help")
        .key(Command::NewRun.key(), "new run")
        .key(QUIT, "quit")
}

pub(super) fn abandon() -> Dialog {
    Dialog::new("Abandon this run?", palette::DANGER, 32)
        .key(Command::Confirm.key(), "yes, start a new one")
        .key(Command::Cancel.key(), "no, carry on")
}

/// How the run ended, if it has.
pub(super) fn ending(seen: &Observation) -> Option<Dialog> {
    let killer = seen.killer?.name();
    let dialog = Dialog::new("Your light goes out", palette::DANGER, 44)
        .text(format!("Killed by a {killer} on floor {}, after {} turns.", seen.depth, seen.turn))
        .text(format!("Seed {}", seen.seed))
        .gap();
    Some(dialog.key(Command::Confirm.key(), "new run").key(QUIT, "quit"))
}
