//! Saves: what they bring back, and what damage, failed writes and a second copy cannot do.

mod formats;
mod replay_parts;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use deepwick::app::{App, Config};
use deepwick::bot::{Bot, PlayStyle};
use deepwick::game::{Action, Game, Snapshot};
use deepwick::store::{Autosaver, Home, Replay, Save, WriteFailure, read_scores};
use proptest::prelude::*;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::CONTENT;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The files in a folder of a home, sorted, whose names end in `suffix`.
pub fn files(home: &Home, folder: &str, suffix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.data.join(folder)).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.to_str().unwrap().ends_with(suffix));
    paths.sort();
    paths
}

pub fn new_home() -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::within(&folder.path().join("home"));
    (folder, home)
}

fn play(game: &mut Game, autosaver: &mut Autosaver, actions: &[Action]) {
    for &action in actions {
        game.apply(action).unwrap();
        autosaver.record(action, game);
        autosaver.save(game, Vec::new());
    }
}

fn begin(home: &Home, seed: u64) -> (Game, Autosaver) {
    let game = Game::new(&CONTENT, seed);
    let autosaver = Autosaver::begin(home, &game);
    (game, autosaver)
}

fn play_new(home: &Home, seed: u64, actions: &[Action]) {
    let (mut game, mut autosaver) = begin(home, seed);
    play(&mut game, &mut autosaver, actions);
}

fn stored(game: &Game) -> Value {
    CONTENT.with_names(|| serde_json::to_value(Snapshot::of(game))).unwrap()
}

fn restored(stored: Value) -> Result<Game, String> {
    let snapshot = CONTENT.with_names(|| serde_json::from_value::<Snapshot>(stored));
    snapshot.map_err(|error| error.to_string())?.restore(&CONTENT)
}

/// A home with one run, saved and closed on turn 5, and the path of its save.
fn with_a_run() -> (TempDir, Home, PathBuf) {
    let (folder, home) = new_home();
    play_new(&home, 3, &[Action::Wait; 5]);
    let save = files(&home, "saves", ".save").remove(0);
    (folder, home, save)
}

fn turns(home: &Home) -> Vec<u32> {
    home.saved_runs(&CONTENT, usize::MAX).runs.iter().map(|run| run.seen.turn).collect()
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn saving_and_loading_at_any_turn_changes_nothing_later(
        seed: u64,
        style in proptest::sample::select(vec![PlayStyle::Adaptive, PlayStyle::Diver, PlayStyle::Random]),
        every in 1..12_usize,
    ) {
        let (mut straight, mut reloaded, mut bot) = (Game::new(&CONTENT, seed), Game::new(&CONTENT, seed), Bot::new(style, seed));
        for step in 0..2500 {
            if step % every == 0 {
                reloaded = restored(stored(&reloaded)).unwrap();
            }
            let seen = straight.observe();
            // Comparing all of the state finds a field that a snapshot leaves out.
            prop_assert!(straight == reloaded, "turn {}", seen.turn);
            if seen.ending.is_some() {
                break;
            }
            let action = bot.decide(&seen);
            prop_assert_eq!(straight.apply(action), reloaded.apply(action));
        }
    }
}

#[test]
fn a_cut_or_altered_save_is_kept_and_its_backup_is_used() {
    let (_folder, home, save) = with_a_run();
    let whole = fs::read(&save).unwrap();
    let places = || (0..whole.len() - 1).step_by(whole.len() / 12);
    let cut = places().map(|length| whole[..length].to_vec());
    let altered = places().map(|at| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    for (bytes, number) in cut.chain(altered).zip(1..) {
        fs::write(&save, &bytes).unwrap();
        let run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
        assert_eq!(run.save.game.turn(), 5);
        assert!(run.notice.unwrap().to_string().contains("goes on from its backup"));
        run.autosaver.flush();
        assert_eq!(fs::read(save.with_extension(format!("damaged-{number}"))).unwrap(), bytes);
    }
    fs::remove_file(&save).unwrap();
    assert_eq!(turns(&home), [5]);
}

#[test]
fn a_save_that_cannot_be_opened_is_never_touched() {
    let newer: fn(String) -> String = |_| "deepwick save 3 0123456789abcdef\n{}\n".into();
    for (change, both, cause) in
        [(newer, false, "from a newer version"), (|_| "junk".into(), true, "no good backup")]
    {
        let (_folder, home, save) = with_a_run();
        let text = change(fs::read_to_string(&save).unwrap());
        let paths = [save.clone(), save.with_extension("backup")];
        paths[..=usize::from(both)].iter().for_each(|path| fs::write(path, &text).unwrap());
        let before = paths.each_ref().map(|path| fs::read(path).unwrap());
        let deepwick::store::SavedRuns { runs, faults, .. } = home.saved_runs(&CONTENT, 9);
        assert!(runs.is_empty() && faults[0].to_string().contains(cause), "{faults:?}");
        play_new(&home, 3, &[Action::Wait, Action::GiveUp]);
        assert!(paths.map(|path| fs::read(path).unwrap()) == before);
    }
}

#[test]
fn a_save_with_other_line_endings_and_a_byte_order_mark_opens() {
    let (_folder, _, save) = with_a_run();
    let text = fs::read_to_string(&save).unwrap();
    fs::write(&save, format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(Save::read(&CONTENT, &save).unwrap().game.turn(), 5);
}

#[test]
fn a_failed_write_leaves_the_old_save_and_saving_resumes_by_itself() {
    let (_folder, home, save) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    run.autosaver.flush();
    // A folder in the draft's place fails every write, even for root.
    fs::create_dir(save.with_extension("draft")).unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::Wait; 3]);
    assert!(run.autosaver.flush().failure.unwrap().to_string().contains("cannot be written"));
    assert_eq!(Save::read(&CONTENT, &save).unwrap().game.turn(), 5);
    fs::remove_dir(save.with_extension("draft")).unwrap();
    drop(run);
    assert_eq!(turns(&home), [8]);
    assert_eq!(Replay::verify(&CONTENT, &files(&home, "replays", "")[0]).unwrap().last.turn, 8);
}

#[test]
fn a_second_copy_cannot_open_a_run_and_keeps_its_own() {
    let (_folder, home, _) = with_a_run();
    let listed = home.saved_runs(&CONTENT, 1).runs.remove(0);
    let mut first = listed.resume().unwrap();
    assert!(listed.resume().is_err_and(|fault| fault.to_string().contains("another copy")));
    assert!(turns(&home).is_empty());
    play_new(&home, 3, &[Action::Wait]);
    play(&mut first.save.game, &mut first.autosaver, &[Action::Wait]);
    drop(first);
    let mut both = turns(&home);
    both.sort();
    assert_eq!(both, [1, 6]);
}

#[test]
fn an_ending_removes_the_save_and_is_recorded_once_whatever_interrupts_it() {
    let (_folder, home, save) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    fs::create_dir(home.scores()).unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::GiveUp]);
    assert!(Save::read(&CONTENT, &save).unwrap().game.is_over());
    drop(run);
    let ended = fs::read(&save).unwrap();
    fs::remove_dir(home.scores()).unwrap();
    for _ in 0..2 {
        fs::write(&save, &ended).unwrap();
        assert!(turns(&home).is_empty() && files(&home, "saves", "").is_empty());
        let (scores, faults) = read_scores(&home.scores()).unwrap();
        assert_eq!((scores.len(), faults.len(), scores[0].fate.as_str()), (1, 0, "Gave up"));
    }
}

#[test]
fn an_ending_that_nothing_can_be_written_for_keeps_its_files_and_is_finished_by_a_restart() {
    let (_folder, home, save) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    run.autosaver.flush();
    let obstacles = [save.with_extension("draft"), home.scores()];
    obstacles.iter().for_each(|path| fs::create_dir(path).unwrap());
    play(&mut run.save.game, &mut run.autosaver, &[Action::Wait, Action::GiveUp]);
    assert!(matches!(run.autosaver.flush().failure, Some(WriteFailure::Ending(_))));
    drop(run);
    // The disk that refuses a save would refuse its backup too.
    fs::copy(&save, save.with_extension("backup")).unwrap();
    assert_eq!(Save::read(&CONTENT, &save).unwrap().game.turn(), 5);
    let still_failing = home.saved_runs(&CONTENT, 9);
    assert!(still_failing.runs.is_empty() && still_failing.faults.len() == 1 && save.exists());

    obstacles.iter().for_each(|path| fs::remove_dir(path).unwrap());
    assert!(home.saved_runs(&CONTENT, 0).faults.is_empty() && files(&home, "saves", "").is_empty());
    let [score] = &read_scores(&home.scores()).unwrap().0[..] else { panic!("one score") };
    assert_eq!((score.seed, score.turns, score.score, score.fate.as_str()), (3, 6, 100, "Gave up"));
    let summary = fs::read_to_string(&files(&home, "summaries", "")[0]).unwrap();
    assert!(summary.contains("after 6 turns") && summary.contains("last saved, on turn 5"));
}

#[test]
fn a_damaged_version_is_not_taken_for_a_newer_one() {
    for version in ["0", "1", "3", "22"] {
        let (_folder, home, save) = with_a_run();
        let text = fs::read_to_string(&save).unwrap();
        fs::write(&save, text.replacen("save 2", &format!("save {version}"), 1)).unwrap();
        let notice =
            home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap().notice.unwrap().to_string();
        assert!(notice.contains("damaged") && !notice.contains("newer"), "{notice}");
    }
}

#[test]
fn the_run_that_was_played_last_comes_first_whatever_the_clock_said() {
    let (_folder, home, earlier) = with_a_run();
    play_new(&home, 4, &[Action::Wait]);
    let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
    fs::File::options().write(true).open(earlier).unwrap().set_modified(tomorrow).unwrap();
    assert_eq!(turns(&home), [1, 5]);
    drop(home.saved_runs(&CONTENT, 2).runs[1].resume().unwrap());
    assert_eq!(turns(&home), [5, 1]);
}

/// This runs itself again as a child, which plays and prints each turn that the writer confirms.
#[test]
fn a_turn_that_the_writer_has_confirmed_survives_a_kill() {
    const NAME: &str = "saves::a_turn_that_the_writer_has_confirmed_survives_a_kill";
    if let Some(folder) = std::env::var_os("PLAY_UNTIL_KILLED") {
        let (mut game, mut autosaver) = begin(&Home::within(folder.as_ref()), 3);
        while game.turn() < 12 {
            play(&mut game, &mut autosaver, &[Action::Wait]);
            assert_eq!(autosaver.flush().failure, None);
            println!("\nconfirmed {}", game.turn());
        }
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    for kill_after in 1..=12 {
        let (_folder, home) = new_home();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([NAME, "--exact", "--nocapture"]).env("PLAY_UNTIL_KILLED", &home.data);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut confirmed = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .filter_map(|line| line.unwrap().strip_prefix("confirmed ")?.parse::<u32>().ok());
        assert!(confirmed.any(|turn| turn == kill_after));
        child.kill().and_then(|()| child.wait()).unwrap();
        let last = confirmed.last().unwrap_or(kill_after);
        assert!(turns(&home).first() >= Some(&last), "turn {last} was lost");
    }
}

#[test]
fn a_score_is_added_after_a_line_that_cannot_be_read() {
    let (_folder, home, _) = with_a_run();
    fs::write(home.scores(), "{\"format\":1,\"ru").unwrap();
    play_new(&home, 4, &[Action::GiveUp]);
    let (scores, faults) = read_scores(&home.scores()).unwrap();
    assert!(scores[0].seed == 4 && faults[0].to_string().contains("scores.jsonl:1: not a score"));
}

#[test]
fn a_made_up_state_is_refused_by_its_part() {
    let game = stored(&Game::new(&CONTENT, 1));
    for (pointer, value, cause) in [
        ("/depth", 13, "depth"),
        ("/depth", 0, "depth"),
        ("/actors/0/pos/0", 80, "creatures"),
        ("/actors/0/id", 5, "player"),
        ("/hero/oil", -1, "supplies"),
        ("/hero/pack/0/count", -1, "stacks"),
        ("/cells/size/0", 1 << 30, "does not add up"),
        ("/fire/stretches/0/0", 9, "does not add up"),
    ] {
        let mut changed = game.clone();
        *changed.pointer_mut(pointer).unwrap() = value.into();
        let error = restored(changed).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_is_opened_where_no_lock_can_be_made_is_still_one_run() {
    let (_folder, home, save) = with_a_run();
    // A link to nowhere can be neither opened nor created.
    fs::remove_file(save.with_extension("lock")).unwrap();
    std::os::unix::fs::symlink("/no/such/folder/lock", save.with_extension("lock")).unwrap();
    let listed = home.saved_runs(&CONTENT, 1).runs.remove(0);
    let [mut first, mut second] = [(); 2].map(|()| listed.resume().unwrap());
    assert!(
        first.autosaver.flush().failure.is_some() && second.autosaver.flush().failure.is_some()
    );
    fs::remove_file(save.with_extension("lock")).unwrap();
    play(&mut first.save.game, &mut first.autosaver, &[Action::Wait; 2]);
    drop(first);
    play(&mut second.save.game, &mut second.autosaver, &[Action::Wait]);
    assert!(second.autosaver.flush().failure.unwrap().to_string().contains("played on"));
    drop(second);
    assert_eq!(turns(&home), [7]);
}

#[test]
fn a_run_whose_saves_could_be_neither_changed_nor_removed_is_not_offered_again() {
    let (_folder, home, save) = with_a_run();
    let living = fs::read(&save).unwrap();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::GiveUp]);
    drop(run);
    fs::write(&save, living).unwrap();
    assert!(turns(&home).is_empty() && files(&home, "saves", "").is_empty());
}

#[test]
fn an_ending_that_a_restart_still_cannot_record_counts_as_unsaved() {
    let (_folder, home, _) = with_a_run();
    let mut run = home.saved_runs(&CONTENT, 1).runs[0].resume().unwrap();
    fs::create_dir(home.scores()).unwrap();
    play(&mut run.save.game, &mut run.autosaver, &[Action::GiveUp]);
    drop(run);
    let app = App::new(&Config { home: Some(home), ..Config::default() }).unwrap();
    assert!(matches!(app.close()[..], [WriteFailure::Ending(_)]));
}
