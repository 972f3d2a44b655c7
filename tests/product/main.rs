//! Everything above the renderer, through the interfaces that users call. It needs no display.

mod bots;
mod commands;
mod content;
mod golden;
mod interface;
mod layers;
mod maps;
mod mouse;
mod operations;
mod replays;
mod saves;
mod sessions;
mod tiled;
mod world;

use std::path::Path;
use std::process::{Command, Output};
use std::sync::{Arc, LazyLock};

use deepwick::app::{App, Config};
use deepwick::content::Content;
use deepwick::gfx::{IVec2, Image, Sprite, Style};
use deepwick::ui::{Script, ViewKind};
use deepwick::window::Input;
use proptest::test_runner::RngSeed;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);

/// Settings for a property test that runs the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn seed(seed: u64) -> Config {
    Config { seed: Some(seed), ..Config::default() }
}

/// A moment that is saved in `tests/scenes`, so that new content does not change it as it would a seed.
fn scene(name: &str) -> Config {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/scenes/{name}.save"));
    Config { save: Some(path), ..Config::default() }
}

fn in_glyphs(config: Config) -> Config {
    Config { view: Some(ViewKind::Glyph), ..config }
}

fn press(app: &mut App, keys: &str) {
    keys.parse::<Script>().unwrap().inputs(1.0).for_each(|input| app.handle_after_pause(input));
}

/// The game in a window of `size` logical pixels, after `keys`.
fn played(config: &Config, size: IVec2, scale: f32, keys: &str) -> App {
    let mut app = App::new(config).unwrap();
    app.handle(Input::Resize((size.as_vec2() * scale).as_ivec2(), scale));
    press(&mut app, keys);
    app
}

/// Runs the real program in `folder`, with no display.
fn deepwick(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deepwick"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env("DEEPWICK_HOME", folder)
        .args(arguments)
        .output()
        .unwrap()
}

/// The pixels of an image, over black.
fn pixels_of(image: Image) -> Vec<u32> {
    let mut frame = deepwick::gfx::Frame::new(image.size());
    let mut list = deepwick::gfx::DrawList::new(image.size());
    list.sprite(&Sprite::from(image), IVec2::ZERO, Style::PLAIN);
    deepwick::gfx::Renderer::new().render(&list, frame.target());
    frame.pixels().to_vec()
}
