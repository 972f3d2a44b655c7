//! Pictures of ordinary play, at the default settings.
//!
//! `cargo run --example gallery -- frames DIR` writes 24 frames, at fixed turns of fixed bot runs.
//! `cargo run --example gallery -- film FILE` writes the README's animation, as a GIF.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use color_quant::NeuQuant;
use deepwick::app::{App, Config};
use deepwick::bot::{self, PlayStyle};
use deepwick::files::write_png;
use deepwick::gfx::{IVec2, ivec2};
use deepwick::store::Save;
use deepwick::ui::Script;
use deepwick::window::Input;

type Outcome = Result<(), Box<dyn Error>>;

const FILM_SEED: u64 = 5;
const FILM_SIZE: IVec2 = ivec2(960, 540);
const FILM_KEYS: &str = "x x x x x x";

fn main() -> Outcome {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [job, folder] if job == "frames" => frames(Path::new(folder)),
        [job, file] if job == "film" => film(Path::new(file)),
        _ => Err("Give `frames DIR` or `film FILE`.".into()),
    }
}

/// The game in a window of `size`, with the hints of a first run put away.
fn open(config: &Config, size: IVec2) -> Result<App, Box<dyn Error>> {
    let mut app = App::new(config)?;
    app.handle(Input::Resize(size, 1.0));
    "enter*12".parse::<Script>()?.inputs(1.0).for_each(|input| app.handle_after_pause(input));
    Ok(app)
}

/// Two frames of each floor, 40 and 130 turns after the bot has come to it, each from the first
/// seed after the last that has such a turn. It prints how much of each is black.
fn frames(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)?;
    let (config, mut seeds) = (Config::default(), 0..);
    for (depth, turns) in (1..=12).flat_map(|depth| [(depth, 40), (depth, 130)]) {
        let mut found = None;
        for seed in seeds.by_ref() {
            let mut arrival = None;
            bot::play(&config.content, PlayStyle::Adaptive, seed, |_, game| {
                let seen = game.observe();
                if seen.depth == depth
                    && found.is_none()
                    && seen.turn >= *arrival.get_or_insert(seen.turn) + turns
                {
                    found = seen.ending.is_none().then(|| Save::from(game.clone()));
                }
            });
            if found.is_some() {
                break;
            }
        }
        let path = folder.join(format!("{depth:02}-{turns:03}.save"));
        fs::write(&path, found.ok_or("no seed gets so far")?.text())?;
        let mut app = open(&Config { save: Some(path.clone()), ..Config::default() }, App::SIZE)?;
        let frame = app.settle();
        write_png(&path.with_extension("png"), frame)?;
        let is_black = |pixel: &&u32| pixel.to_le_bytes().iter().all(|&channel| channel < 12);
        let black = 100 * frame.pixels().iter().filter(is_black).count() / frame.pixels().len();
        println!("floor {depth}, turn {turns}: {black}% black");
    }
    Ok(())
}

fn film(path: &Path) -> Outcome {
    /// In hundredths of a second.
    const DELAY: u16 = 6;
    let mut app = open(&Config { seed: Some(FILM_SEED), ..Config::default() }, FILM_SIZE)?;
    let (mut now, mut shots) = (Duration::from_secs(3600), Vec::<Vec<[u8; 4]>>::new());
    for input in FILM_KEYS.parse::<Script>()?.inputs(1.0) {
        app.frame(now);
        app.handle(input);
        for _ in 0..7 {
            let pixels = app.frame(now).frame.pixels().iter();
            shots.push(pixels.map(|pixel| (pixel << 8 | 0xff).to_be_bytes()).collect());
            now += Duration::from_millis(10) * DELAY.into();
        }
    }
    // One palette for all, whose last colour stands for a pixel that has not changed.
    let palette = NeuQuant::new(10, 255, shots.concat().as_flattened());
    let (width, height, colors) = (FILM_SIZE.x as u16, FILM_SIZE.y as u16, palette.color_map_rgb());
    let mut gif =
        gif::Encoder::new(File::create(path)?, width, height, &[&colors[..], &[0; 3]].concat())?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![u8::MAX; shots[0].len()];
    for shot in &shots {
        let changes = shot.iter().zip(&mut shown).map(|(pixel, shown)| {
            let index = palette.index_of(pixel) as u8;
            if std::mem::replace(shown, index) == index { u8::MAX } else { index }
        });
        let frame = gif::Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<_>>(),
            Some(u8::MAX),
        );
        gif.write_frame(&gif::Frame { delay: DELAY, dispose: gif::DisposalMethod::Keep, ..frame })?;
    }
    Ok(())
}
