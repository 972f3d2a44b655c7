//! Replays: recording, and what `--verify` catches.

mod made_up;
mod packing;
mod watching;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use deepwick::bot::{self, PlayStyle};
use deepwick::game::{Action, Game, Lantern};
use deepwick::store::{OpenedReplay, Recorder, Replay};
use tempfile::tempdir;

use crate::commands::fails;
use crate::saves::fixture;
use crate::{CONTENT, deepwick};

/// The text of a replay of four actions.
fn short() -> String {
    let (mut game, mut recorder) = (Game::new(&CONTENT, 3), Recorder::new(&CONTENT, 3));
    for action in [Action::Wait, Action::Shine(Lantern::Shuttered), Action::Reveal, Action::Wait] {
        game.apply(action).unwrap();
        recorder.record(action, &game);
    }
    text_of(recorder)
}

fn text_of(recorder: Recorder) -> String {
    let folder = tempdir().unwrap();
    recorder.write(&folder.path().join("run")).unwrap();
    fs::read_to_string(folder.path().join("run")).unwrap()
}

fn opened(bytes: impl AsRef<[u8]>) -> Result<Replay, String> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run"), bytes).unwrap();
    match Replay::open(&CONTENT, &folder.path().join("run")).map_err(|fault| fault.to_string())? {
        OpenedReplay::Playable(replay) => Ok(*replay),
        OpenedReplay::Old(_) => Err("it holds only actions".into()),
    }
}

fn verified(bytes: impl AsRef<[u8]>) -> Result<Replay, String> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("run"), bytes).unwrap();
    Replay::verify(&CONTENT, &folder.path().join("run")).map_err(|fault| fault.to_string())
}

#[test]
fn any_changed_added_or_missing_byte_fails() {
    let whole = short().into_bytes();
    assert_eq!(verified(&whole).unwrap().actions(), 4);
    for at in 0..whole.len() {
        let with = |bytes: &[u8]| [&whole[..at], bytes, &whole[at + 1..]].concat();
        let byte = whole[at];
        for changed in [
            with(&[byte ^ 1]),
            with(&[byte ^ 7]),
            with(&[]),
            with(&[byte, b' ']),
            whole[..at].to_vec(),
        ] {
            assert!(verified(&changed).is_err(), "{}", String::from_utf8_lossy(&changed));
        }
        assert!(byte == b'\n' || opened(with(&[byte ^ 1])).is_err(), "byte {at}");
        assert!(at == whole.len() - 1 || opened(&whole[..at]).is_err(), "cut at {at}");
    }
}

#[test]
fn a_failure_names_its_cause() {
    let text = short();
    for (changed, cause) in [
        (text.replace("shuttered", "open"), "run:5: turn 1 differs"),
        (text.replace("\"seed\":3", "\"seed\":4"), "run:3: turn 0 differs"),
        (text.replace("\"rules\":", "\"rules\":9"), "run:2: made under other rules"),
        (text.replace("\"content\":\"", "\"content\":\"0"), "run:2: made under other rules"),
        (text.replace("replay 2", "replay 3"), "run:1: from another version"),
        (text[..text.find("end ").unwrap()].into(), "run:7: cut short after turn 2"),
        (text.replace('\n', "\r\n"), "run:1: every turn matches, but its line endings"),
    ] {
        let fault = verified(changed).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_bot_records_a_run_that_verifies_and_checks_under_any_name() {
    let folder = tempdir().unwrap();
    let run =
        |arguments: &[&str]| String::from_utf8(deepwick(folder.path(), arguments).stdout).unwrap();
    let played =
        run(&["bot", "--style", "bump", "--seeds", "5..6", "--json", "--record", "run.txt"]);
    let turns = &serde_json::from_str::<serde_json::Value>(&played).unwrap()["turns"];
    let summary = run(&["replay", "run.txt", "--verify"]);
    assert!(
        summary.contains("a replay of seed 5")
            && summary.contains(&format!("turn {turns}, killed by")),
        "{summary}"
    );
    let text = fs::read_to_string(folder.path().join("run.txt")).unwrap();
    fs::write(folder.path().join("run.txt"), format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")))
        .unwrap();
    let checked = summary.replace("; all", ", with").replace(" match", "");
    assert_eq!(run(&["check", "run.txt"]), checked);
    fails(folder.path(), &["replay", "run.txt", "--verify"], 1, "line endings");
}

/// A whole run that was recorded on x86-64. `ACCEPT=1` records it again.
pub fn committed_replay() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        if std::env::var_os("ACCEPT").is_some() {
            let short_and_deep = |&seed: &u64| {
                let outcome = bot::play(&CONTENT, PlayStyle::Diver, seed, |_, _| {});
                outcome.depth >= 4 && outcome.turns < 600 && outcome.cause != "stalled"
            };
            let seed = (0..).find(short_and_deep).unwrap();
            let mut recorder = Recorder::new(&CONTENT, seed);
            bot::play(&CONTENT, PlayStyle::Diver, seed, |action, game| {
                recorder.record(action, game)
            });
            recorder.write(&fixture("run.replay")).unwrap();
        }
        fixture("run.replay")
    });
    &PATH
}

/// If this fails after a change to the rules' code, raise `RULES_VERSION` before accepting.
#[test]
fn the_committed_replay_verifies() {
    assert!(Replay::verify(&CONTENT, committed_replay()).unwrap().last.ending.is_some());
}

/// The fixture was recorded by release 0.1, and is never written again.
#[test]
fn a_replay_of_the_first_release_gives_its_seed_every_action_and_that_release() {
    let folder = tempdir().unwrap();
    let text = fs::read_to_string(fixture("1.replay")).unwrap();
    fs::write(folder.path().join("old"), text.replace('\n', "\r\n")).unwrap();
    for command in ["check", "replay"] {
        let output = deepwick(folder.path(), &[command, "old"]);
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && said.lines().count() == 1 + 1068);
        assert!(said.starts_with("old: a replay of seed 0, with 1068 actions"), "{said}");
        assert!(said.contains("Deepwick 0.1 can show it\nold: turn 1 {\"step\":\"south-west\"}\n"));
    }
    fails(folder.path(), &["replay", "old", "--verify"], 1, "only Deepwick 0.1 can verify it");
    for damaged in [text.replacen("west", "east", 1), text[..text.len() / 2].into()] {
        fs::write(folder.path().join("old"), damaged).unwrap();
        fails(folder.path(), &["check", "old"], 1, "cut short");
    }
}
