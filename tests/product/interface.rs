//! The program as a window drives it.

use std::time::Duration;

use clap::ValueEnum;
use deepwick::app::{App, Config};
use deepwick::gfx::{Rect, ivec2};
use deepwick::sound::Sound;
use deepwick::ui::{Script, ViewKind};
use deepwick::window::{Input, Key};
use proptest::prelude::*;

use crate::{played, press, scene, seed};

fn text_after(keys: &str) -> String {
    played(&scene("start"), App::SIZE, 1.0, keys).text()
}

#[test]
fn every_family_of_movement_keys_agrees() {
    let arrows = text_after("left*2 up right down home pgup end pgdn .");
    assert_ne!(arrows, text_after(".*10"));
    for keys in [
        "h*2 k l j y u b n .",
        "a*2 w d s y u b n .",
        "kp4*2 kp8 kp6 kp2 kp7 kp9 kp1 kp3 kp5",
        "A*2 W D S Y U B N .",
    ] {
        assert_eq!(text_after(keys), arrows, "{keys}");
    }
}

#[test]
fn a_new_run_asks_first_while_the_player_lives() {
    assert_eq!(text_after(". R esc"), text_after("."));
    assert!(
        text_after(". R enter").contains("turn 0") && !text_after(". R enter").contains("seed 3.")
    );
    assert!(text_after("x*3 .*3000").contains("Your light goes out"));
    assert!(text_after("x*3 .*3000 R").contains("turn 0"));
}

#[test]
fn revealing_the_floor_and_putting_the_keys_back_ask_first() {
    assert!(text_after("f1").contains("Reveal the floor?"));
    assert_eq!(text_after(". f1 esc"), text_after("."));
    assert!(text_after("f1 enter").contains("laid bare"));
    let reset = "o end enter down*17 enter ! end enter";
    assert!(text_after(&format!("{reset} esc esc esc ?")).contains("! explore"));
    assert!(text_after(&format!("{reset} enter esc esc ?")).contains("x explore"));
}

#[test]
fn a_doubled_enter_does_not_answer_the_question_that_it_opens() {
    let mut app = played(&scene("start"), App::SIZE, 1.0, ". esc down enter");
    app.handle(Input::Key(Key::Enter));
    assert!(app.text().contains("Abandon this run?"));
}

#[test]
fn the_title_starts_a_run_and_the_pause_menu_leaves_it() {
    let mut app = App::new(&Config::default()).unwrap();
    assert_eq!(app.title(), "Deepwick");
    press(&mut app, "enter");
    assert_eq!(app.title(), "Deepwick - floor 1, health 30/30");
    press(&mut app, "q");
    assert!(!app.finished());
    press(&mut app, "esc q");
    assert!(app.finished());
}

#[test]
fn changing_the_view_takes_no_turn_and_ignores_key_repeat() {
    let mut app = played(&scene("start"), App::SIZE, 1.0, "");
    let first = app.settle().pixels().to_vec();
    app.handle(Input::Repeat(Key::F(2)));
    assert!(app.settle().pixels() == first);
    press(&mut app, "f2");
    assert!(app.settle().pixels() != first);
    press(&mut app, &format!("f2*{}", ViewKind::value_variants().len() - 1));
    assert!(app.settle().pixels() == first);
}

#[test]
fn idle_animation_stops_two_seconds_after_the_last_input() {
    let mut app = played(&scene("start"), App::SIZE, 1.0, "");
    let (mut now, mut repaints) = (Duration::from_millis(10_100), 0);
    app.frame(now);
    loop {
        let picture = app.frame(now);
        repaints += usize::from(!picture.damage.is_empty());
        match picture.wake {
            Some(wake) => now = wake,
            None => break,
        }
    }
    assert!(
        repaints >= 4 && now == Duration::from_millis(12_100),
        "{repaints} repaints until {now:?}"
    );
    assert!(app.frame(now * 2).damage.is_empty());
}

#[test]
fn the_profiler_comes_and_goes_without_a_trace() {
    let mut app = played(&scene("start"), App::SIZE, 1.0, "");
    let plain = app.settle().pixels().to_vec();
    press(&mut app, "f3");
    assert!(app.settle().pixels() != plain);
    press(&mut app, "f3");
    assert_eq!(app.frame(Duration::from_secs(60)).damage, [Rect::sized(App::SIZE)]);
    assert!(app.settle().pixels() == plain);
}

#[test]
fn a_script_names_its_mistake() {
    for (script, cause) in [
        ("rihgt", "no key is named"),
        ("f13", "no key is named"),
        ("x*", "no count"),
        ("click:3", "no position"),
        ("x*100001", "too many"),
    ] {
        assert!(script.parse::<Script>().unwrap_err().contains(cause), "{script}");
    }
    let inputs: Vec<Input> = "* :*2 hover:3,4".parse::<Script>().unwrap().inputs(2.0).collect();
    let typed = |character| Input::Key(Key::Char(character));
    assert_eq!(inputs, [typed('*'), typed(':'), typed(':'), Input::Hover(ivec2(6, 8))]);
}

pub fn any_input() -> impl Strategy<Value = Input> {
    let named = proptest::sample::select(vec![
        "f4", "f6", "i", "v", "m", "o", "end", "pgdn", "up", "down", "left", "right", "enter",
        "esc", "tab", "f1", "f2", "f5", "x", ">",
    ]);
    let point = || (-50..900, -50..700).prop_map(deepwick::gfx::IVec2::from);
    prop_oneof![
        6 => named.prop_map(|name| Input::Key(name.parse().unwrap())),
        6 => proptest::char::range(' ', '~').prop_map(|character| Input::Key(Key::Char(character))),
        2 => point().prop_map(Input::Hover),
        4 => point().prop_map(Input::Press),
        1 => point().prop_map(Input::Release),
        1 => (-3..4).prop_map(Input::Wheel),
        1 => (point(), 0.25..3_f32).prop_map(|(size, scale)| Input::Resize(size, scale)),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    /// A window that repaints damage after every input shows what one drawn at the end shows.
    #[test]
    fn damage_alone_keeps_a_window_right(run: u64, inputs in proptest::collection::vec(any_input(), 60)) {
        let [mut live, mut fresh] = [(); 2].map(|()| played(&seed(run), ivec2(640, 480), 1.0, ""));
        for input in inputs {
            live.handle_after_pause(input);
            fresh.handle_after_pause(input);
            live.settle();
        }
        prop_assert!(live.settle().pixels() == fresh.settle().pixels());
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    /// From the title on, with frames in the middle of every animation, and in windows of any size.
    #[test]
    fn any_input_at_any_moment_ends_in_sleep(
        entropy: u64,
        inputs in proptest::collection::vec((any_input(), 0..900_u64), 120),
    ) {
        let mut app = played(&Config { entropy, ..Config::default() }, ivec2(800, 600), 1.0, "enter");
        let mut now = Duration::from_secs(1);
        for (input, millis) in inputs {
            app.handle(input);
            app.frame(now);
            now += Duration::from_millis(millis);
            app.frame(now);
            prop_assert!(!app.text().is_empty());
        }
        prop_assert!(app.frame(now + Duration::from_secs(2)).wake.is_none());
    }
}

#[test]
fn with_reduced_motion_the_first_frame_is_the_last() {
    let moves = |keys: &str| {
        let mut app = played(&scene("start"), App::SIZE, 1.0, &format!("{keys} x*3 .*4 tab"));
        let first = app.frame(Duration::ZERO);
        let (pixels, wakes) = (first.frame.pixels().to_vec(), first.wake.is_some());
        (wakes, pixels != app.settle().pixels())
    };
    assert_eq!((moves(""), moves("o down*5 enter esc")), ((true, true), (false, false)));
}

#[test]
fn sounds_follow_the_volume_and_the_mute() {
    let heard = |keys| played(&scene("start"), App::SIZE, 1.0, keys).sounds().collect::<Vec<_>>();
    assert_eq!(heard("left 3 3"), [(Sound::Step, 60), (Sound::Flare, 60)]);
    assert_eq!(heard("o down*3 left*2 esc left")[0], (Sound::Step, 40));
    assert_eq!(heard("0 left 3 3"), []);
}

#[test]
fn a_key_that_is_taken_is_asked_about_and_the_help_follows() {
    let rebound = "o end enter down*17 enter r";
    assert!(text_after(rebound).contains("r is a key for: rest.\nThat would be left with no key."));
    assert!(text_after(&format!("{rebound} esc esc esc ?")).contains("x explore\nr rest"));
    assert!(text_after(&format!("{rebound} enter esc esc ?")).contains("r explore\n(no key) rest"));
    // Confirm and cancel cannot lose their last keys.
    assert!(text_after("o end enter end up enter esc esc esc esc").contains("Paused"));
}

#[test]
fn a_letter_of_the_pack_selects_its_row_whatever_else_it_is_bound_to() {
    assert_eq!(text_after("i C"), text_after("i down down"));
    assert_eq!(text_after("i B J"), text_after("i down"));
}

#[test]
fn the_character_sheet_gives_the_numbers_and_what_is_worn() {
    let sheet = text_after("@");
    for words in ["Health  30/30", "Damage  ", "Chance to hit  ", "Oil use  1 a turn", "pick: +"] {
        assert!(sheet.contains(words), "{sheet}");
    }
    assert_eq!(text_after("@ @"), text_after(""));
}

#[test]
fn the_death_screen_offers_the_same_seed() {
    assert!(text_after("x*3 .*300").contains("Killed by a giant white rat on floor 1"));
    assert!(text_after("x*3 .*300 down enter").contains("turn 0, seed 3."));
}
