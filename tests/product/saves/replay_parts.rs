//! When a living run adds to its replay, and when it starts a new part.

use std::fs;
use std::path::PathBuf;

use deepwick::content::{Content, ContentLayer};
use deepwick::game::Action;
use deepwick::store::{Replay, WriteFailure};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{begin, files, new_home, play, turns, with_a_run};
use crate::CONTENT;

#[test]
fn a_run_that_is_continued_has_one_replay_from_its_start() {
    let (_folder, home, _) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    assert!(run.notice.is_none());
    play(&mut run.save.game, &mut run.autosaver, &[Action::Wait; 2]);
    drop(run);
    let [replay] = &files(&home, "replays", "")[..] else { panic!("one replay") };
    assert_eq!((Replay::verify(&CONTENT, replay).unwrap().actions(), turns(&home)), (7, vec![7]));
}

#[test]
fn a_damaged_replay_is_kept_and_the_rest_of_the_run_is_recorded_beside_it() {
    let (_folder, home, _) = with_a_run();
    let first = files(&home, "replays", "").remove(0);
    let damaged = fs::read_to_string(&first).unwrap().replacen("wait", "w@it", 1);
    fs::write(&first, &damaged).unwrap();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::Wait; 2]);
    drop(run);
    let rest = Replay::verify(&CONTENT, &files(&home, "replays", "-part-2.replay")[0]).unwrap();
    assert_eq!((rest.actions(), rest.last.turn), (2, 7));
    assert_eq!(fs::read_to_string(first).unwrap(), damaged);
}

#[test]
fn a_replay_that_cannot_be_written_is_no_failure_to_save() {
    let (_folder, home, _) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    run.autosaver.flush();
    // Not even root can open a folder for writing.
    let replay = files(&home, "replays", "").remove(0);
    fs::remove_file(&replay).and_then(|()| fs::create_dir(&replay)).unwrap();
    for _ in 0..3 {
        play(&mut run.save.game, &mut run.autosaver, &[Action::Wait]);
        assert_eq!(run.autosaver.flush().failure, None);
    }
    assert_eq!(
        Replay::verify(&CONTENT, &files(&home, "replays", "-part-2.replay")[0]).unwrap().last.turn,
        8
    );

    let (_folder, home) = new_home();
    fs::create_dir(&home.data).and_then(|()| fs::write(home.data.join("replays"), "")).unwrap();
    let (mut game, mut autosaver) = begin(&home, 3);
    play(&mut game, &mut autosaver, &[Action::Wait]);
    assert!(matches!(autosaver.flush().failure, Some(WriteFailure::Replay(_))));
    drop(autosaver);
    assert_eq!(turns(&home), [1]);
}

#[test]
fn a_replay_that_is_deleted_during_play_goes_on_in_a_new_part() {
    let (_folder, home, _) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    run.autosaver.flush();
    fs::remove_file(&files(&home, "replays", "")[0]).unwrap();
    for _ in 0..4 {
        play(&mut run.save.game, &mut run.autosaver, &[Action::Wait]);
        assert_eq!(run.autosaver.flush().failure, None);
    }
    let [rest] = &files(&home, "replays", "")[..] else { panic!("one replay") };
    assert_eq!(Replay::verify(&CONTENT, rest).unwrap().last.turn, 9);
}

#[test]
fn a_run_that_is_continued_under_other_rules_goes_on_in_a_new_part() {
    let (_folder, home, _) = with_a_run();
    let layer = ContentLayer::default().with("rules.toml", "floor_score = 7");
    let changed = Content::load(&[ContentLayer::built_in(), layer]).unwrap();
    let mut run = home.saved_runs(&changed, 1).runs[0].resume().unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::Wait; 2]);
    drop(run);
    let [rest, first] = &files(&home, "replays", "")[..] else { panic!("two parts") };
    assert_eq!(Replay::verify(&CONTENT, first).unwrap().actions(), 5);
    assert_eq!(Replay::verify(&changed, rest).unwrap().actions(), 2);
}

#[test]
fn a_replay_that_nears_its_limit_goes_on_in_a_new_part() {
    let (_folder, home, save) = with_a_run();
    let text = fs::read_to_string(&save).unwrap();
    let mut body: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
    body["bookmark"]["unpacked"] = (128 << 20).into();
    let checksum = xxh3_64_with_seed(body.to_string().as_bytes(), 2);
    fs::write(&save, format!("deepwick save 2 {checksum:016x}\n{body}\n")).unwrap();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    for _ in 0..3 {
        play(&mut run.save.game, &mut run.autosaver, &[Action::Wait]);
        assert_eq!(run.autosaver.flush().failure, None);
    }
    let actions = |path: &PathBuf| Replay::verify(&CONTENT, path).unwrap().actions();
    assert_eq!(files(&home, "replays", "").iter().map(actions).collect::<Vec<_>>(), [2, 6]);
}
