//! A replay, or the JSON of its steps, and what the viewer draws of it.
#![no_main]

#[path = "../../tests/product/replays/packing.rs"]
mod packing;

use deepwick::app::{App, Config};
use deepwick::gfx::ivec2;
use deepwick::store::{OpenedReplay, Replay};
use deepwick::ui::Script;
use deepwick::window::Input;
use deepwick_fuzz::{CONTENT, file, now_and_then};

const HEADING: &str = r#"{"edition":{"rules":0,"content":""},"seed":0,"from":null}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let steps = str::from_utf8(bytes).ok().filter(|text| text.starts_with('*'));
    let packed = steps.map(|steps| packing::replay_of(HEADING, steps.lines().map(|it| (it, 0))));
    let (_folder, path) = file("run.replay", packed.as_ref().map_or(bytes, String::as_bytes));
    let opened = Replay::open(&CONTENT, &path);
    assert!(opened.is_ok() || Replay::verify(&CONTENT, &path).is_err());
    if let Ok(OpenedReplay::Playable(replay)) = opened
        && now_and_then(bytes, 10)
    {
        let mut app = App::replay(*replay, &Config::default()).unwrap();
        app.handle(Input::Resize(ivec2(400, 300), 1.0));
        for input in "right left right > <".parse::<Script>().unwrap().inputs(1.0) {
            app.handle_after_pause(input);
            app.settle();
            assert!(!app.text().is_empty());
        }
    }
});
