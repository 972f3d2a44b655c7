//! What a replay shows without the rules, and how large that makes it.

use std::sync::Arc;

use deepwick::app::{App, Config};
use deepwick::bot::{Bot, PlayStyle};
use deepwick::content::{Content, ContentLayer};
use deepwick::game::{Action, Edition, Event, Game, KnownCell, Observation};
use deepwick::gfx::ivec2;
use deepwick::store::{Playhead, Recorder};
use deepwick::window::Input;
use tempfile::tempdir;

use super::{opened, text_of};
use crate::commands::fails;
use crate::saves::fixture;
use crate::{CONTENT, deepwick, press};

/// Content with a hero who seldom dies, and with rows that move the index of every other.
fn changed_content() -> Arc<Content> {
    let monsters = "[player]\nhealth = 1000\ndefence = 20\n\
        [aardvark]\nglyph = 'a'\ncolor = [9, 9, 9]\nnote = 'New.'\nsight = 1\nhealth = 1\n\
        damage = [1, 1]\ndefence = 0";
    let layer = ContentLayer::default().with("monsters.toml", monsters);
    Content::load(&[ContentLayer::built_in(), layer]).unwrap()
}

/// Records up to `most` of a bot's actions, and shows `watch` what each led to.
fn record(
    content: &Arc<Content>,
    seed: u64,
    most: usize,
    mut watch: impl FnMut(Observation, Vec<Event>),
) -> String {
    let (mut game, mut recorder) = (Game::new(content, seed), Recorder::new(content, seed));
    let mut bot = Bot::new(PlayStyle::Adaptive, seed);
    for _ in 0..most {
        if game.is_over() {
            break;
        }
        let action = bot.decide(&game.observe());
        if let Ok(events) = game.apply(action) {
            recorder.record(action, &game);
            watch(game.observe(), events);
        }
    }
    text_of(recorder)
}

#[test]
fn every_step_shows_what_was_seen_in_order_and_after_a_seek() {
    let mut steps = Vec::new();
    let text = record(&CONTENT, 1, 1200, |seen, events| steps.push((seen, events)));
    let mut playhead = Playhead::new(opened(text).unwrap());
    for (seen, events) in &steps {
        assert!(playhead.advance() && playhead.events() == events);
        assert!(*playhead.seen() == seen.clone().as_recorded(), "turn {}", seen.turn);
        for (shown, real) in playhead.seen().cells.values().iter().zip(seen.cells.values()) {
            assert!((0..3).all(|channel| shown.glow[channel].abs_diff(real.glow[channel]) <= 5));
            assert_eq!(KnownCell { glow: real.glow, ..*shown }, *real);
        }
    }
    assert!(!playhead.advance());
    for position in (1..=steps.len()).rev().step_by(37) {
        playhead.seek(position, |_| {});
        assert!(*playhead.seen() == steps[position - 1].0.clone().as_recorded());
    }
}

#[test]
fn a_long_stay_on_one_floor_is_recorded_in_sections_that_open() {
    let (mut game, mut recorder) = (Game::new(&CONTENT, 3), Recorder::new(&CONTENT, 3));
    for _ in 0..1100 {
        game.apply(Action::SwapRows(0, 1)).unwrap();
        recorder.record(Action::SwapRows(0, 1), &game);
    }
    assert_eq!(opened(text_of(recorder)).unwrap().actions(), 1100);
}

/// A win takes about 3,600 actions. Only runs that get somewhere count, since standing still is cheap.
#[test]
fn a_win_and_a_quarter_more_is_under_a_megabyte() {
    let content = changed_content();
    let deep = (0..20).find_map(|seed| {
        let text = record(&content, seed, 4500, |_, _| {});
        let replay = opened(&text).unwrap();
        (replay.last.depth >= 9).then(|| text.len() * 4500 / replay.actions())
    });
    assert!(deep.expect("a run that reaches floor 9") < 1_000_000, "{deep:?} bytes");
}

#[test]
fn a_replay_of_other_content_is_shown_and_verifying_names_the_edition_that_it_needs() {
    let (content, folder) = (changed_content(), tempdir().unwrap());
    let names = |seen: &Observation| -> Vec<String> {
        let figures = seen.monsters.iter().chain([&seen.player]);
        figures.map(|it| format!("{} {}", seen.content[it.kind].id, it.health)).collect()
    };
    let mut met = Vec::new();
    let text = record(&content, 1, 300, |seen, _| met.push(names(&seen)));
    let mut playhead = Playhead::new(opened(&text).unwrap());
    for expected in met {
        assert!(playhead.advance());
        assert_eq!(names(playhead.seen()), expected);
    }
    let mut app = App::replay(opened(&text).unwrap(), &Config::default()).unwrap();
    assert!(app.settle().size() == App::SIZE && app.text().contains("/1000, oil"));

    std::fs::write(folder.path().join("run"), text).unwrap();
    let needed = format!("a build that has {} can verify it", Edition::of(&content));
    let checked = String::from_utf8(deepwick(folder.path(), &["check", "run"]).stdout).unwrap();
    assert!(checked.contains(&needed), "{checked}");
    fails(folder.path(), &["replay", "run", "--verify"], 1, &needed);
}

/// The fixture is never written again. If this fails, a stored name has changed, or a new field
/// lacks `#[serde(default)]`.
#[test]
fn a_replay_of_format_2_plays_through_the_viewer() {
    let replay = opened(std::fs::read(fixture("2.replay")).unwrap()).unwrap();
    let actions = replay.actions();
    let mut app = App::replay(replay, &Config::default()).unwrap();
    app.handle(Input::Resize(ivec2(800, 600), 1.0));
    press(&mut app, "space <");
    assert!(app.text().starts_with("Floor 1, turn 0, seed 6. Health 30/30, oil 600, gold 0."));
    for _ in 0..actions {
        press(&mut app, "right");
        app.settle();
    }
    assert!(app.text().starts_with("Floor 2, turn 375, seed 6. Health 0/"), "{}", app.text());
}
