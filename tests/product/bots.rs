//! Whole runs.

use std::collections::BTreeSet;

use deepwick::bot::{self, Bot, PlayStyle};
use deepwick::game::{Action, Cause, Event, Game, KnownCell, Lantern, Observation};
use rayon::prelude::*;
use tempfile::tempdir;

use crate::commands::fails;
use crate::{CONTENT, deepwick};

#[test]
fn random_play_ends_and_a_refusal_changes_nothing() {
    (0..24).into_par_iter().for_each(|seed| {
        let (mut game, mut bot) = (Game::new(&CONTENT, seed), Bot::new(PlayStyle::Random, seed));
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

/// Each wound from a monster comes from that very monster, which was on the screen when the player
/// chose, or lands on a cell that was marked then.
#[test]
fn over_whole_runs_nothing_hurts_that_was_not_shown_or_marked_before_the_choice() {
    let wounds = |(style, seed): (PlayStyle, u64)| {
        let (mut game, mut bot, mut wounds) = (Game::new(&CONTENT, seed), Bot::new(style, seed), 0);
        while !game.is_over() && game.turn() < 2500 {
            let before = game.observe();
            let events = game.apply(bot.decide(&before)).unwrap_or_default();
            for &event in &events {
                let Event::Hurt { victim, cause: Cause::Monster(_), attacker, .. } = event else {
                    continue;
                };
                if victim.id.is_hero() {
                    let shown = before.monsters.iter().any(|monster| Some(monster.id) == attacker);
                    let marked = before.cells[victim.pos].marked;
                    assert!(
                        shown || marked,
                        "{style:?}, seed {seed}, turn {}: {events:?}",
                        before.turn
                    );
                    wounds += 1;
                }
            }
        }
        wounds
    };
    let styles = [PlayStyle::Diver, PlayStyle::Dark, PlayStyle::Bump, PlayStyle::Random];
    let runs = styles
        .into_par_iter()
        .flat_map(|style| (0..300).into_par_iter().map(move |seed| (style, seed)));
    assert!(runs.map(wounds).sum::<u32>() > 1000);
}

/// Shows `other` what `adaptive` sees until `habit_matters`, and counts the times that they agree.
fn agreement(other: PlayStyle, habit_matters: impl Fn(&Observation) -> bool + Sync) -> usize {
    let agreed = |seed| {
        let (mut game, mut count) = (Game::new(&CONTENT, seed), 0);
        let mut bots = [PlayStyle::Adaptive, other].map(|style| Bot::new(style, seed));
        while !game.is_over() && game.turn() < 500 && !habit_matters(&game.observe()) {
            let [ours, theirs] = bots.each_mut().map(|bot| bot.decide(&game.observe()));
            assert_eq!(ours, theirs, "seed {seed}, turn {}", game.turn());
            game.apply(ours).unwrap();
            count += 1;
        }
        count
    };
    (0..24).into_par_iter().map(agreed).sum()
}

#[test]
fn a_diver_plays_as_adaptive_until_it_finds_the_stairs() {
    let stairs = |cell: &KnownCell| cell.terrain == Some(CONTENT.rules.terrain.stairs);
    assert!(agreement(PlayStyle::Diver, |seen| seen.cells.values().iter().any(stairs)) > 1000);
}

#[test]
fn each_comparison_bot_does_without_what_its_name_says_and_adaptive_uses_it_all() {
    let verbs = |style| {
        let mut used = BTreeSet::new();
        for seed in 0..6 {
            bot::play(&CONTENT, style, seed, |action, _| {
                used.extend(match action {
                    Action::Shine(Lantern::Shuttered) => Some("shutter"),
                    Action::Shine(Lantern::Open) => Some("open"),
                    Action::Shine(Lantern::Hooded(_)) => Some("hood"),
                    Action::Flare => Some("flare"),
                    Action::ThrowLantern(_) => Some("throw"),
                    Action::Work(_) => Some("work"),
                    _ => None,
                });
            });
        }
        Vec::from_iter(used).join(" ")
    };
    let styles = [PlayStyle::Adaptive, PlayStyle::Bright, PlayStyle::Dark, PlayStyle::Plain];
    let used: Vec<String> = styles.into_par_iter().map(verbs).collect();
    assert_eq!(
        used,
        ["flare hood open shutter throw work", "flare throw work", "shutter work", "open shutter"]
    );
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

#[test]
fn the_json_says_how_a_run_was_played() {
    let folder = tempdir().unwrap();
    let run = |style| {
        let output =
            deepwick(folder.path(), &["bot", "--style", style, "--seeds", "5..6", "--json"]);
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    };
    let [bright, strobe] = ["bright", "strobe"].map(run);
    assert!(bright["character"] == "miner" && bright["build"][0].is_string());
    assert!(bright["lantern_changes"] == 0 && strobe["lantern_changes"].as_u64() > Some(50));
    assert!(
        (1..bright["turns"].as_u64().unwrap()).contains(&bright["busy_turns"].as_u64().unwrap())
    );
    let dry = |seed| bot::play(&CONTENT, PlayStyle::Random, seed, |_, _| {}).dry_floor;
    assert!((0..20).any(|seed| dry(seed) == Some(1)) && bright.get("dry_floor").is_some());
}
