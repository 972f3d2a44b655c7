//! Whole runs.

use deepwick::bot::{Bot, Style};
use deepwick::game::{Action, Cause, Event, Game, Known, Lantern, Observation};
use rayon::prelude::*;
use tempfile::tempdir;

use crate::commands::fails;
use crate::deepwick;

#[test]
fn random_play_ends_and_a_refusal_changes_nothing() {
    (0..24).into_par_iter().for_each(|seed| {
        let (mut game, mut bot) = (Game::new(seed), Bot::new(Style::Random, seed));
        for _ in 0..30_000 {
            let before = game.clone();
            let refused = game.apply(bot.decide(&before.observe())).is_err();
            assert!(!refused || before == game, "seed {seed}");
            if game.is_over() {
                return;
            }
        }
        panic!("seed {seed} did not end");
    });
}

/// Every wound comes from a creature that is seen or next to the player, or follows a warning.
#[test]
fn over_whole_runs_nothing_hurts_from_out_of_sight_without_warning() {
    (0..4).into_par_iter().for_each(|seed| {
        let (mut game, mut bot) = (Game::new(seed), Bot::new(Style::Diver, seed));
        let (mut seen, mut warned) = (game.observe(), 0);
        while seen.ending.is_none() && seen.turn < 6000 {
            let events = game.apply(bot.decide(&seen)).unwrap_or_default();
            let before = std::mem::replace(&mut seen, game.observe());
            if before.cells.values().iter().any(|cell| cell.marked) {
                warned = seen.turn;
            }
            for &event in &events {
                let Event::Hurt(victim, _, Cause::Monster(by), _) = event else { continue };
                let shown =
                    before.monsters.iter().chain(&seen.monsters).any(|monster| monster.kind == by)
                        || events.contains(&Event::Spotted(by))
                        || events
                            .iter()
                            .any(|event| matches!(event, Event::Died(kind, _) if *kind == by));
                assert!(
                    victim != seen.player.kind || shown || warned == seen.turn,
                    "seed {seed}, turn {}: {events:?}",
                    seen.turn
                );
            }
        }
    });
}

/// Shows `other` what `adaptive` sees until `habit_matters`, and counts the times that they agree.
fn agreement(other: Style, habit_matters: impl Fn(&Observation) -> bool + Sync) -> usize {
    let agreed = |seed| {
        let (mut game, mut count) = (Game::new(seed), 0);
        let mut bots = [Style::Adaptive, other].map(|style| Bot::new(style, seed));
        while !game.is_over() && game.turn() < 500 && !habit_matters(&game.observe()) {
            let [ours, theirs] = bots.each_mut().map(|bot| bot.decide(&game.observe()));
            assert_eq!(ours, theirs, "seed {seed}, turn {}", game.turn());
            game.apply(ours).unwrap();
            count += 1;
        }
        count
    };
    (0..12).into_par_iter().map(agreed).sum()
}

#[test]
fn a_diver_plays_as_adaptive_until_it_finds_the_stairs() {
    let stairs = |cell: &Known| cell.terrain.is_some_and(|terrain| terrain.id() == "stairs");
    assert!(agreement(Style::Diver, |seen| seen.cells.values().iter().any(stairs)) > 1000);
}

#[test]
fn a_bright_bot_never_shutters_and_so_pays_for_no_brazier() {
    (0..4).into_par_iter().for_each(|seed| {
        let (mut game, mut bot) = (Game::new(seed), Bot::new(Style::Bright, seed));
        while !game.is_over() && game.turn() < 2500 {
            let action = bot.decide(&game.observe());
            let lights = |event: &Event| matches!(event, Event::Worked(it) if it.glow.is_some());
            assert_ne!(action, Action::Shine(Lantern::Shuttered));
            assert!(!game.apply(action).unwrap().iter().any(lights), "seed {seed}");
        }
    });
}

#[test]
fn the_bot_command_repeats_itself_exactly_and_prints_json_or_a_summary() {
    let folder = tempdir().unwrap();
    let run = |extra: &[&str]| {
        String::from_utf8(
            deepwick(
                folder.path(),
                &[&["bot", "--style", "bump", "--seeds", "5..7"], extra].concat(),
            )
            .stdout,
        )
        .unwrap()
    };
    let lines = run(&["--json"]);
    let runs: Vec<serde_json::Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        runs.len() == 2
            && runs[1]["seed"] == 6
            && runs[1]["won"] == false
            && runs[1]["cause"].is_string(),
        "{lines}"
    );
    assert!(runs[1]["depth"].as_u64() > Some(0) && runs[1]["turns"].as_u64() > Some(0));
    assert_eq!(lines, run(&["--json"]));
    assert!(run(&[]).starts_with("2 runs, 0 won"));
    fails(folder.path(), &["bot", "--seeds", "7..5"], 2, "expected a first seed and a greater one");
}
