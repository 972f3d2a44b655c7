//! What each of the game's menus says.

use super::QUIT;
use crate::game::content::RULES;
use crate::game::{Ending, Observation};
use crate::ui::keymap::{BINDINGS, Command};
use crate::ui::palette;
use crate::ui::widgets::Dialog;

pub(super) fn help() -> Dialog {
    let [_, open, flaring] = &RULES.lantern;
    let rules = [
        format!("Fetch the First Flame from floor {}, and carry it to the way out. Move with the arrows, WASD, the numpad or hjklyubn. Walk into a monster to strike it; you cannot cut corners.", RULES.floors),
        format!("The open lantern burns {} oil a turn, and a flare burns {} and dazzles things of the dark. Changing it takes no turn. You heal only in bright light, which also shows traps.", open.oil, flaring.oil),
        "Monsters notice you by light and by noise. Shuttered, you can creep up on them: a blow on the unaware always lands, and does double harm. Linger in the dark and hunters come. Step off red cells.".into(),
    ];
    let dialog =
        rules.into_iter().fold(Dialog::new("How to play", palette::GOLD, 76), |dialog, rule| {
            dialog.text(rule).gap()
        });
    let listed: Vec<_> = BINDINGS
        .iter()
        .filter(|binding| !binding.2.is_empty())
        .map(|binding| (binding.0.key(), binding.2))
        .collect();
    let (left, right) = listed.split_at(listed.len().div_ceil(2));
    left.iter().enumerate().fold(dialog, |dialog, (row, &(key, does))| {
        let dialog = dialog.key(key, does);
        right.get(row).into_iter().fold(dialog, |dialog, &(key, does)| dialog.beside(key, does))
    })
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
    let fate = seen.ending?;
    let (heading, color) = if fate == Ending::Won {
        ("The First Flame sees the sky", palette::GOLD)
    } else {
        ("Your light goes out", palette::DANGER)
    };
    let score = if seen.scored { format!("Score {}", seen.score()) } else { "Unscored".into() };
    let dialog = Dialog::new(heading, color, 46)
        .text(format!("{fate} on floor {}, after {} turns.", seen.depth, seen.turn))
        .text(format!("{score}. Seed {}.", seen.seed))
        .gap();
    Some(dialog.key(Command::Confirm.key(), "new run").key(QUIT, "quit"))
}

#[test]
fn a_win_is_told_with_its_score() {
    let won = Observation {
        ending: Some(Ending::Won),
        depth: 12,
        gold: 75,
        ..crate::game::Game::new(1).observe()
    };
    let said = ending(&won).unwrap().to_string();
    assert!(
        said.starts_with("The First Flame sees the sky") && said.contains("Score 3275."),
        "{said}"
    );
}
