//! Replays whose checksums are right, and which show what no run could.

use std::time::{Duration, Instant};

use deepwick::app::{App, Config};
use deepwick::game::{Action, Edition, Game, RecordedStep};
use deepwick::gfx::ivec2;
use deepwick::window::Input;
use serde_json::{Value, json};

use super::packing::replay_of;
use super::{opened, verified};
use crate::saves::fixture;
use crate::{CONTENT, press};

fn heading() -> String {
    json!({"edition": Edition::of(&CONTENT), "seed": 3, "from": null}).to_string()
}

/// A step that stands alone.
fn stored(game: &Game) -> Value {
    let step = RecordedStep::of(None, &game.observe(), Vec::new());
    CONTENT.with_names(|| serde_json::to_value(step)).unwrap()
}

/// A step on a floor of 9 by 7 cells, with a monster, and with one of each event of format 2.
fn sound_step() -> Value {
    let mut step = stored(&Game::new(&CONTENT, 3));
    let ground = vec![json!({"terrain": "floor"}); 63];
    step["cells"] =
        json!({"size": [9, 7], "contents": [[0, ground]], "light": [[0, "hvvv".repeat(63)]]});
    step["player"]["pos"] = json!([1, 1]);
    step["monsters"] = json!([step["player"]]);
    for (field, value) in
        [("id", json!(1)), ("hostile", json!(true)), ("awareness", json!("asleep"))]
    {
        step["monsters"][0][field] = value;
    }
    let events = std::fs::read_to_string(fixture("2.events.json")).unwrap();
    step["events"] = serde_json::from_str(&events).unwrap();
    step
}

fn sections(steps: &[&Value]) -> String {
    let steps: Vec<String> = steps.iter().map(|step| format!("*{step}")).collect();
    replay_of(&heading(), steps.iter().map(|step| (step.as_str(), 0)))
}

/// Draws the second of two steps while it is animated, and once it is still.
fn watch(text: &str) -> String {
    let mut app = App::replay(opened(text).unwrap(), &Config::default()).unwrap();
    app.handle(Input::Resize(ivec2(800, 600), 1.0));
    for ms in [130, 200, 400, 900] {
        app.frame(Duration::from_millis(ms));
    }
    press(&mut app, "left right");
    app.settle();
    app.text()
}

/// The fixture is never written again: a name that a replay may hold has to stay readable.
#[test]
fn every_event_of_format_2_is_read_and_shown() {
    assert!(watch(&sections(&[&sound_step(), &sound_step()])).contains("Floor 1"));
}

#[test]
fn what_no_run_could_show_is_refused_by_its_part() {
    let goblin = json!({"id": 1, "kind": "goblin", "pos": [9, 0]});
    for (pointer, value, cause) in [
        ("/cells/size", json!([257, 1]), "its cells"),
        ("/cells/size", json!([i32::MAX, i32::MAX]), "its cells"),
        ("/cells/size", json!([-9, -7]), "its cells"),
        ("/cells/size", json!([10, 7]), "changes its size"),
        ("/cells/contents/0/0", json!(1), "its cells"),
        ("/cells/light/0/0", json!(u64::MAX), "its cells"),
        ("/cells/light/0/1", json!("hvv"), "its cells"),
        ("/cells/contents/0/1/0/terrain", json!("jelly"), "an id from terrain.toml"),
        ("/player/pos", json!([9, 0]), "its creatures"),
        ("/monsters/0/pos", json!([0, -1]), "its creatures"),
        ("/monsters/0/stats/sight", json!(31), "its creatures"),
        ("/player/stats/speed", json!(0), "its creatures"),
        ("/lantern_at", json!([0, 7]), "its lantern"),
        ("/depth", json!(0), "its depth"),
        ("/turn", json!(u32::MAX), "its turn"),
        ("/oil", json!(-1), "its supplies"),
        ("/gifts", json!(vec!["keen-eye"; 1001]), "its number of things"),
        ("/events", json!(vec!["sneaked"; 4001]), "its number of events"),
        ("/events", json!([{"died": {"creature": goblin}}]), "its events"),
    ] {
        let mut step = sound_step();
        *step.pointer_mut(pointer).unwrap() = value;
        let fault = opened(sections(&[&sound_step(), &step])).unwrap_err();
        assert!(fault.contains("run:4: ") && fault.contains(cause), "{pointer}: {fault}");
    }
}

fn numbers_in(value: &Value, pointer: String) -> Vec<String> {
    let within = |key: String, inner| numbers_in(inner, format!("{pointer}/{key}"));
    match value {
        Value::Number(_) => vec![pointer],
        Value::Array(list) => {
            list.iter().enumerate().flat_map(|(at, inner)| within(at.to_string(), inner)).collect()
        }
        Value::Object(map) => map.iter().flat_map(|(key, it)| within(key.clone(), it)).collect(),
        _ => Vec::new(),
    }
}

/// It finds the numbers for itself, so one that is added to a step is tried too.
#[test]
fn any_number_that_is_let_through_can_be_drawn() {
    for extreme in [i32::MIN, -1, 0, 30, 255, 100_000, 1_000_000, i32::MAX] {
        let mut step = sound_step();
        for pointer in numbers_in(&step, String::new()) {
            let mut changed = step.clone();
            *changed.pointer_mut(&pointer).unwrap() = extreme.into();
            if opened(sections(&[&changed])).is_ok() {
                step = changed;
            }
        }
        watch(&sections(&[&step, &step]));
    }
}

#[test]
fn a_replay_that_is_past_a_limit_is_refused_quickly() {
    let mut step = sound_step();
    step["events"] = json!([]);
    let with = |field: &str, value: Value| {
        let mut changed = step.clone();
        changed[field] = value;
        format!("*{changed}")
    };
    let padded = |mib: usize| format!("*{step}{}", " ".repeat(mib << 20));
    let vast = with("cells", json!({"size": [256, 256], "contents": [], "light": []}));
    let floors = [1, 2].map(|depth| with("depth", depth.into()));
    let (first, next) = (format!("*{step}"), step.to_string());
    let (bomb, large) = (padded(100), padded(3));
    for (steps, cause) in [
        (vec![&bomb], "one step of at most 4 MiB"),
        (vec![&large; 90], "at most 256 MiB unpacked"),
        (vec![&vast; 4200], "at most 256 MiB unpacked"),
        (floors.iter().cycle().take(101).collect(), "too many floors"),
        ([&first].into_iter().chain([&next; 500]).collect(), "at most 500 steps"),
        (vec![&next], "expected a section to start"),
        (Vec::new(), "it is empty"),
    ] {
        let text = replay_of(&heading(), steps.into_iter().map(|step| (step.as_str(), 0)));
        let start = Instant::now();
        let fault = opened(text).unwrap_err();
        assert!(fault.contains(cause) && start.elapsed() < Duration::from_secs(20), "{fault}");
    }
}

#[test]
fn verifying_names_a_turn_that_shows_what_its_action_does_not_lead_to() {
    let mut game = Game::new(&CONTENT, 3);
    let start = (format!("*{}", stored(&game)), game.checksum());
    let events = game.apply(Action::Wait).unwrap();
    let mut honest = stored(&game);
    honest["events"] = CONTENT.with_names(|| serde_json::to_value(events)).unwrap();
    let verify = |step: &Value| {
        let step = format!("*{step}");
        verified(replay_of(&heading(), [(&*start.0, start.1), (&*step, game.checksum())]))
    };
    assert_eq!(verify(&honest).unwrap().actions(), 1);
    for (field, value) in [("gold", json!(999)), ("events", json!(["escaped"]))] {
        let mut changed = honest.clone();
        changed[field] = value;
        assert!(
            verify(&changed).unwrap_err().contains("run:4: turn 1 differs: it shows something")
        );
    }
}
