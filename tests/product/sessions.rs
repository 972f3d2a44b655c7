//! Saves, scores, settings and replays, as a player meets them from one launch to the next.

use std::fs;
use std::time::Duration;

use deepwick::app::{App, Config};
use deepwick::store::{Home, Playhead, Replay, WriteFailure};

use crate::commands::fails;
use crate::replays::committed_replay;
use crate::saves::{files, fixture, new_home};
use crate::{CONTENT, deepwick, press};

/// Waiting until the oil is gone brings hunters, whatever else the floor holds.
const DEATH: &str = "1 .*3000";

/// Launches the game, and presses keys.
fn launch(home: &Home, seed: Option<u64>, keys: &str) -> App {
    let mut app =
        App::new(&Config { seed, home: Some(home.clone()), ..Config::default() }).unwrap();
    press(&mut app, keys);
    app
}

#[track_caller]
pub fn shows(app: &App, words: &str) {
    assert!(app.text().contains(words), "no {words:?} in:\n{}", app.text());
}

/// Draws frames until the text passes `test`, which a thread that is writing has to bring about.
fn eventually(app: &mut App, test: impl Fn(&str) -> bool) {
    for _ in 0..3000 {
        app.settle();
        if test(&app.text()) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came:\n{}", app.text());
}

#[test]
fn enter_on_the_title_continues_the_run_with_its_messages() {
    let (_folder, home) = new_home();
    let left = launch(&home, Some(3), ". 1 . esc q");
    let before = left.text();
    assert!(left.finished());
    drop(left);
    let mut app = launch(&home, None, "");
    shows(&app, "> Continue");
    press(&mut app, "enter");
    let kept = before.lines().take_while(|line| !line.starts_with("You light"));
    kept.chain(["You light your lantern"]).for_each(|line| shows(&app, line));
}

#[test]
fn a_new_run_discards_no_saved_one_and_abandoning_asks_first() {
    let (_folder, home) = new_home();
    launch(&home, Some(3), ". . R esc");
    launch(&home, Some(4), ".");
    launch(&home, None, "R");
    let mut app = launch(&home, None, "f6");
    ["turn 2, seed 3", "turn 1, seed 4"].into_iter().for_each(|run| shows(&app, run));
    press(&mut app, "enter R enter");
    drop(app);
    assert_eq!((files(&home, "saves", ".save").len(), files(&home, "summaries", "").len()), (3, 1));
}

#[test]
fn a_death_ends_the_save_and_leaves_a_score_a_summary_and_a_replay() {
    let (_folder, home) = new_home();
    shows(&launch(&home, Some(3), &format!("{DEATH} f4")), ">  1. Killed by a");
    shows(&launch(&home, None, ""), "> Go down");
    let summary = fs::read_to_string(&files(&home, "summaries", ".txt")[0]).unwrap();
    for words in ["Killed by a", " on floor 1, after ", "Seed   3", "  You die.\n"] {
        assert!(summary.contains(words), "{summary}");
    }
    assert!(
        Replay::verify(&CONTENT, &files(&home, "replays", "")[0]).unwrap().last.ending.is_some()
    );
}

#[test]
fn a_folder_that_cannot_be_written_shows_a_warning_until_it_can() {
    let (_folder, home) = new_home();
    fs::write(&home.data, "a file where the folder should be").unwrap();
    let mut app = launch(&home, Some(3), ". .");
    eventually(&mut app, |text| text.contains("Saving has failed") && text.contains("turn 2"));
    press(&mut app, "esc q");
    shows(&app, "Quit without saving?");
    fs::remove_file(&home.data).unwrap();
    eventually(&mut app, |text| !text.contains("Saving has failed"));
    drop(app);
    shows(&launch(&home, None, "enter"), "turn 2, seed 3");
}

#[test]
fn a_change_in_the_game_is_remembered_and_keeps_the_comments() {
    let (_folder, home) = new_home();
    fs::create_dir(&home.data).unwrap();
    let typed = "\u{feff}# mine\r\n\r\nView\t= 'Glyph' # old school\r\n[KEYS]\r\nexplore = [\r\n  'z', # close by\r\n]\r\n";
    fs::write(home.settings(), typed).unwrap();
    launch(&home, None, "f2 o down*3 left end enter down*17 enter ! esc");
    let kept = fs::read_to_string(home.settings()).unwrap();
    for part in [
        "# mine\n",
        "View\t= \"tile\" # old school\n",
        "volume = 50\n",
        "[\"!\", \"z\"",
        "# close by\n",
    ] {
        assert!(kept.contains(part), "{kept}");
    }
    let mut app = launch(&home, Some(3), "?");
    shows(&app, "! explore");
    press(&mut app, "esc x");
    shows(&app, "turn 0");
}

#[test]
fn a_mistake_in_the_settings_is_told_with_its_line_and_the_file_is_left() {
    for (typed, fault) in [
        (
            "zoom = 200\nvolume = 101\n",
            "settings.toml:2: volume: expected a whole number from 0 to 100",
        ),
        ("\n\nview = tile\n", "settings.toml:3: "),
        ("volme = 3\n", "settings.toml:1: volme: no such setting; expected a name such as volume"),
        (
            "[keys]\nrest = 'x'\nexplore = ['x']\n",
            "settings.toml:3: keys.explore: x is given to rest too",
        ),
        ("\n[keys]\nrest = 'esc'\n", "settings.toml:3: keys.rest: that leaves cancel with no key"),
        ("[keys]\nrest = 'shift'\n", "settings.toml:2: keys.rest: no key is named \"shift\""),
        ("[keys]\nmute = true\nzoom = 50\n", "settings.toml:2: keys.mute: expected text in quotes"),
        ("[keys]\nzoom = 50\n", "expected this setting above the line [keys]"),
    ] {
        let (_folder, home) = new_home();
        fs::create_dir(&home.data).unwrap();
        fs::write(home.settings(), typed).unwrap();
        shows(&launch(&home, None, ""), fault);
        let mut app = launch(&home, Some(3), "f2");
        shows(&app, fault);
        eventually(&mut app, |text| text.contains("are not being stored"));
        drop(app);
        assert_eq!(fs::read_to_string(home.settings()).unwrap(), typed);
        fails(&home.data, &["check", "settings.toml"], 1, fault);
    }
}

#[test]
fn the_settings_round_a_mistake_still_count() {
    let many: String = (0..30).map(|number| format!("nonsense-{number} = 1\n")).collect();
    for slip in [
        "volume = 50%\n",
        "volume =\n",
        "volume 50\n",
        "view = \"glyph\n",
        "view = “glyph”\n",
        "hints-seen = [\"move\"\n",
        "hints-seen = '''move\n",
        "zoom = 50\n",
        "[keys\n",
        "mute = { a = { b = 1 } }\n",
        &many,
    ] {
        let (_folder, home) = new_home();
        fs::create_dir(&home.data).unwrap();
        let typed =
            format!("zoom = 200\n{slip}text-size = 120\n[keys]\nrest = 'esc'\nexplore = '!'\n");
        fs::write(home.settings(), typed).unwrap();
        let mut app = launch(&home, None, "");
        shows(&app, "settings.toml:2: ");
        press(&mut app, "o");
        ["200%", "120%"].into_iter().for_each(|value| shows(&app, value));
        press(&mut app, "esc ?");
        ["! explore", "r rest"].into_iter().for_each(|hint| shows(&app, hint));
    }
}

#[test]
fn settings_that_cannot_be_read_at_all_say_so() {
    let (_folder, home) = new_home();
    fs::create_dir_all(home.settings()).unwrap();
    shows(&launch(&home, None, ""), "none of the settings was read");
}

#[test]
fn the_title_offers_a_locked_run_as_soon_as_it_is_free() {
    let (_folder, home) = new_home();
    launch(&home, Some(3), ". .");
    let closing = launch(&home, None, "enter");
    let mut app = launch(&home, None, "");
    shows(&app, "open in another copy");
    let wake = app.frame(Duration::from_secs(60)).wake.unwrap();
    drop(closing);
    app.frame(wake);
    shows(&app, "> Continue");
    assert!(!app.text().contains("another copy"));
}

#[test]
fn closing_returns_whatever_is_unsaved() {
    let (_folder, home) = new_home();
    assert_eq!(launch(&home, Some(3), ". f2").close(), []);
    fs::remove_dir_all(&home.data).and_then(|()| fs::write(&home.data, "")).unwrap();
    let unsaved = launch(&home, Some(3), ". f2").close();
    assert!(
        matches!(unsaved[..], [WriteFailure::Run(_), WriteFailure::Settings(_)]),
        "{unsaved:?}"
    );
}

#[test]
fn old_settings_open_with_the_pixel_font_and_can_store_the_smooth_one() {
    let (_folder, home) = new_home();
    fs::create_dir_all(&home.data).unwrap();
    fs::copy(fixture("1.settings.toml"), home.settings()).unwrap();
    let mut app = launch(&home, None, "o");
    shows(&app, "font  ‹  pixel  ›");
    let in_pixels = app.settle().pixels().to_vec();
    press(&mut app, "down*6 right");
    assert_eq!(app.close(), []);
    let mut app = launch(&home, None, "o");
    ["font  ‹ smooth  ›", "150%"].into_iter().for_each(|words| shows(&app, words));
    assert!(app.settle().pixels() != in_pixels);
}

/// These files were written by the first version of each format. They are never written again.
#[test]
fn what_an_earlier_release_stored_opens_whole() {
    let (_folder, home) = new_home();
    fs::create_dir_all(home.data.join("saves")).unwrap();
    for (from, to) in [
        ("1.save", "saves/old.save"),
        ("1.scores.jsonl", "scores.jsonl"),
        ("1.settings.toml", "settings.toml"),
    ] {
        fs::copy(fixture(from), home.data.join(to)).unwrap();
        assert!(deepwick(&home.data, &["check", to]).status.success(), "{from}");
    }
    let mut app = launch(&home, None, "f4");
    shows(&app, "1. Carried the First Flame out. 2027-01-02, seed 0  3386");
    shows(&app, "2. Killed by a goblin archer on floor 5. 2027-01-02, seed 1  621");
    press(&mut app, "esc o");
    ["glyph", "150%", "120%", "30"].into_iter().for_each(|value| shows(&app, value));
    press(&mut app, "esc enter");
    [
        "Floor 8, turn 3838, seed 0. Health 31/",
        "oil 591, gold 117",
        "A gloom stalker is 1 west, hunting",
        "You see a lantern eel. (x2)",
        "! explore",
    ]
    .into_iter()
    .for_each(|words| shows(&app, words));
    press(&mut app, "i");
    shows(&app, "potion of night eyes x3");
    press(&mut app, "esc @");
    for owned in ["pick: ", "plate armour: ", "miser lens: ", "thick hide: "] {
        shows(&app, owned);
    }
}

#[test]
fn shot_reads_and_writes_nothing_of_the_players() {
    let (folder, home) = new_home();
    fs::create_dir(&home.data).unwrap();
    fs::write(home.settings(), "broken").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_deepwick"));
    command.env("DEEPWICK_HOME", &home.data).current_dir(folder.path());
    let shot =
        command.args(["shot", "out.png", "--keys", "enter x f2", "--text"]).output().unwrap();
    assert!(
        shot.status.success() && !String::from_utf8(shot.stdout).unwrap().contains("settings.toml")
    );
    assert_eq!(files(&home, "", ""), [home.settings()]);
}

#[test]
fn a_replay_plays_pauses_steps_changes_speed_and_jumps_to_a_floor() {
    let mut playhead = Playhead::new(Replay::verify(&CONTENT, committed_replay()).unwrap());
    let next = || playhead.advance().then(|| (playhead.seen().depth, playhead.seen().turn));
    let turns: Vec<(i32, u32)> = std::iter::from_fn(next).collect();
    let mut app =
        App::replay(Replay::verify(&CONTENT, committed_replay()).unwrap(), &Config::default())
            .unwrap();
    let at = |app: &App, shown: usize| {
        shows(app, &format!("Floor {}, turn {},", turns[shown - 1].0, turns[shown - 1].1))
    };
    assert!(app.frame(Duration::from_secs(1)).wake.is_some());
    at(&app, 8);
    press(&mut app, "down");
    at(&app, 16);
    press(&mut app, "space right right left");
    at(&app, 21);
    assert!(app.settle().size() == App::SIZE && app.frame(Duration::from_secs(60)).wake.is_none());
    press(&mut app, "> > > <");
    at(&app, turns.iter().position(|turn| turn.0 == 3).unwrap() + 1);
    press(&mut app, ">*12 right");
    at(&app, turns.len());
}

#[test]
#[cfg(unix)]
fn settings_behind_a_link_stay_there_even_while_it_leads_nowhere() {
    let (folder, home) = new_home();
    let real = folder.path().join("dotfiles.toml");
    fs::create_dir(&home.data).unwrap();
    std::os::unix::fs::symlink(&real, home.settings()).unwrap();
    launch(&home, None, "f2");
    fs::write(&real, "# mine\n").unwrap();
    launch(&home, None, "f2");
    assert!(
        home.settings().is_symlink()
            && fs::read_to_string(real).unwrap().contains("view = \"block\"")
    );
}
