//! Exact pictures of each view, scale and screen. `ACCEPT=1 cargo test golden` takes new ones.

use std::fs;
use std::path::Path;
use std::time::Duration;

use deepwick::app::{App, Config};
use deepwick::files::{read_image, write_png};
use deepwick::gfx::{Frame, IVec2, ivec2};
use deepwick::store::Replay;
use deepwick::ui::{Script, ViewKind};
use deepwick::window::Input;

use crate::replays::committed_replay;
use crate::saves::{fixture, new_home};
use crate::{CONTENT, in_glyphs, pixels_of, played, press, scene};

const SMALL: IVec2 = ivec2(800, 600);
const EXPLORED: &str = "x*3";

/// Compares the settled picture with `tests/golden/NAME.png`. If they differ, it writes the actual
/// picture and one with each differing pixel in pink, and says where.
pub fn compare(name: &str, app: &mut App) -> Result<(), String> {
    compare_frame(name, app.settle())
}

fn compare_frame(name: &str, actual: &Frame) -> Result<(), String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
    let expected = read_image(&path).ok().filter(|image| image.size() == actual.size());
    let expected = expected.map(pixels_of).unwrap_or_default();
    if expected == actual.pixels() {
        return Ok(());
    }
    if std::env::var_os("ACCEPT").is_some() {
        return write_png(&path, actual).map_err(|fault| fault.to_string());
    }
    let mut diff = Frame::new(actual.size());
    for (index, (out, &pixel)) in diff.pixels_mut().iter_mut().zip(actual.pixels()).enumerate() {
        *out = if expected.get(index) == Some(&pixel) { pixel >> 2 & 0x3f_3f3f } else { 0xff_40c0 };
    }
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    write_png(&out.with_extension("actual.png"), actual).unwrap();
    write_png(&out.with_extension("diff.png"), &diff).unwrap();
    Err(format!("{name} differs: see {}.actual.png and .diff.png", out.display()))
}

pub fn all_match(results: impl IntoIterator<Item = Result<(), String>>) {
    let failures: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_operation_of_the_renderer() {
    all_match([compare_frame("operations", &crate::operations::draw())]);
}

#[test]
fn each_view_at_each_scale() {
    let views = [("glyph", ViewKind::Glyph), ("tile", ViewKind::Tile), ("block", ViewKind::Block)];
    all_match(views.into_iter().flat_map(|(name, view)| {
        [100, 125, 150, 200].map(|percent| {
            let mut app = played(
                &Config { view: Some(view), ..scene("start") },
                SMALL,
                percent as f32 / 100.0,
                EXPLORED,
            );
            compare(&format!("{name}-{percent}"), &mut app)
        })
    }));
}

#[test]
fn each_screen() {
    let (title, start) = (Config::default(), scene("start"));
    let screens = [
        ("title", &title, App::SIZE, ""),
        ("revealed", &in_glyphs(start.clone()), App::SIZE, "f1 enter"),
        ("first-hint", &start, SMALL, ""),
        ("help", &start, SMALL, "?"),
        ("shrine", &scene("shrine"), SMALL, "x down"),
        ("pack", &scene("room"), SMALL, "i"),
        ("character", &scene("furnace"), SMALL, "@"),
        ("flare", &scene("room"), SMALL, "3"),
        ("hood", &scene("room"), SMALL, "4"),
        ("throw-lantern", &scene("room"), SMALL, "6"),
        ("work", &start, SMALL, "x*3 right C"),
        ("shutter-preview", &scene("room"), SMALL, "hover:276,535"),
        ("lantern-left", &start, SMALL, "6 6"),
        ("lantern-left-glyph", &in_glyphs(start.clone()), SMALL, "6 6"),
        ("aim", &start, SMALL, "i enter left left"),
        ("fire", &start, SMALL, "i enter left left enter 1 ."),
        ("look", &start, SMALL, "x*3 v"),
        ("hover", &scene("room"), SMALL, "hover:445,157"),
        ("full-map", &start, SMALL, "f1 enter m"),
        ("situation", &scene("room"), SMALL, "e"),
        ("messages", &scene("room"), SMALL, "x*5 M"),
        ("pause", &start, SMALL, "esc"),
        ("abandon", &start, SMALL, "R"),
        ("reveal", &start, SMALL, "f1"),
        ("settings", &title, SMALL, "o down"),
        ("keys", &title, SMALL, "o end enter down"),
        ("capture", &title, SMALL, "o end enter enter"),
        ("conflict", &title, SMALL, "o end enter enter x"),
        ("large-text", &scene("room"), ivec2(1280, 720), "o down*2 right*6 esc + v"),
        ("smooth-font", &scene("room"), ivec2(1280, 720), "o down*6 right esc v"),
        ("death", &start, SMALL, "x*3 .*300"),
    ];
    all_match(
        screens
            .map(|(name, config, size, keys)| compare(name, &mut played(config, size, 1.0, keys))),
    );
}

#[test]
fn a_blow_a_throw_and_a_flare_in_motion() {
    let moments = [
        ("blow", "x*3 .*4", "tab", 60),
        ("throw", "i enter left*3", "enter", 130),
        ("lantern-in-flight", "6", "6", 130),
        ("flash", "3", "3", 100),
    ];
    all_match(moments.map(|(name, before, last, millis)| {
        let mut app = played(&scene("start"), SMALL, 1.0, &format!("+ {before} {last}"));
        let pressed = Duration::from_secs(
            format!("+ {before} {last}").parse::<Script>().unwrap().inputs(1.0).count() as u64,
        );
        app.frame(pressed);
        compare_frame(name, app.frame(pressed + Duration::from_millis(millis)).frame)
    }));
}

#[test]
fn each_screen_of_stored_things() {
    let (_folder, home) = new_home();
    fs::create_dir_all(home.data.join("saves")).unwrap();
    fs::copy(fixture("1.scores.jsonl"), home.scores()).unwrap();
    for name in ["first", "second"] {
        fs::copy(fixture("1.save"), home.data.join(format!("saves/{name}.save"))).unwrap();
    }
    let config = Config { home: Some(home), ..Config::default() };
    let screens = [("continue", ""), ("scores", "f4"), ("saved-runs", "f6")];
    let mut replay =
        App::replay(Replay::verify(&CONTENT, committed_replay()).unwrap(), &Config::default())
            .unwrap();
    replay.handle(Input::Resize(SMALL, 1.0));
    press(&mut replay, "space > right*40");
    let stored = screens.map(|(name, keys)| compare(name, &mut played(&config, SMALL, 1.0, keys)));
    all_match(stored.into_iter().chain([compare("replay", &mut replay)]));
}

/// The README shows these.
#[test]
fn each_region_and_the_victory() {
    let regions = ["ambush", "cavern", "beam", "halls"].map(|name| (name, scene(name), "enter*9"));
    let others = [
        ("glyph-cavern", in_glyphs(scene("cavern")), "enter*9"),
        ("victory", scene("way-out"), ">"),
    ];
    let moments = regions.into_iter().chain(others);
    all_match(
        moments
            .map(|(name, config, keys)| compare(name, &mut played(&config, App::SIZE, 1.0, keys))),
    );
}

/// The warning quotes the path and the system's own words, so both have to be the same every time.
#[test]
#[cfg(target_os = "linux")]
fn a_save_that_is_failing() {
    let home = deepwick::store::Home::within("target/tmp/failing".as_ref());
    let _ = fs::remove_dir_all(&home.data);
    fs::create_dir_all(home.data.join("saves/run.draft")).unwrap();
    fs::copy(scene("room").save.unwrap(), home.data.join("saves/run.save")).unwrap();
    let config = Config { home: Some(home), ..Config::default() };
    all_match([compare("unsaved", &mut played(&config, SMALL, 1.0, "enter enter esc q"))]);
}
