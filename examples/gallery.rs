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
use deepwick::game::{Action, Figure, Game};
use deepwick::gfx::{IVec2, ivec2};
use deepwick::store::Save;
use deepwick::ui::Script;
use deepwick::window::{Input, Key};
use deepwick::world::Direction;

type Outcome = Result<(), Box<dyn Error>>;

/// The film is the first stretch of plain steps and blows from this floor on that ends in a fight.
const FILM_SEED: u64 = 0;
const FILM_DEPTH: i32 = 4;
const FILM_STEPS: usize = 18;
const FILM_SIZE: IVec2 = ivec2(960, 600);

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

/// A moment of a bot's run, and the keys for what it does next.
fn stretch_of_play() -> Result<(Save, String), Box<dyn Error>> {
    // Each step since the bot last did something else, with the game before it.
    let (mut steps, mut before, mut found) = (Vec::<(Game, Direction)>::new(), None, None);
    bot::play(&Config::default().content, PlayStyle::Adaptive, FILM_SEED, |action, game| {
        match (before.replace(game.clone()), action) {
            (Some(before), Action::Step(way)) => steps.push((before, way)),
            _ => steps.clear(),
        }
        let seen = game.observe();
        let is_wounded = |monster: &Figure| monster.health < monster.stats.full_health;
        if found.is_none() && seen.depth >= FILM_DEPTH && seen.enemies().any(is_wounded) {
            found = steps.last_chunk::<FILM_STEPS>().cloned();
        }
    });
    let steps = found.ok_or("the run has no such stretch")?;
    let key =
        |(_, way): &(Game, Direction)| format!("kp{} ", 5 + way.offset().x - 3 * way.offset().y);
    Ok((steps[0].0.clone().into(), steps.iter().map(key).collect()))
}

fn film(path: &Path) -> Outcome {
    /// In hundredths of a second.
    const DELAY: u16 = 7;
    /// The colour after the last, which stands for a pixel that has not changed.
    const UNCHANGED: u8 = 255;
    let (save, keys) = stretch_of_play()?;
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, save.text())?;
    let mut app = open(&Config { save: Some(file.path().into()), ..Config::default() }, FILM_SIZE)?;
    let (mut now, mut shots) = (Duration::from_secs(3600), Vec::<Vec<[u8; 4]>>::new());
    for input in keys.parse::<Script>()?.inputs(1.0) {
        // The pause is not filmed. A key that came sooner after a surprise would be ignored.
        now += Duration::from_secs(1);
        app.frame(now);
        app.handle(input);
        if app.text().contains("Hint:") {
            app.handle(Input::Key(Key::Enter));
        }
        for _ in 0..3 {
            let pixels = app.frame(now).frame.pixels().iter();
            shots.push(pixels.map(|pixel| (pixel << 8 | 0xff).to_be_bytes()).collect());
            now += Duration::from_millis(10) * DELAY.into();
        }
    }
    let palette = NeuQuant::new(10, UNCHANGED.into(), shots.concat().as_flattened());
    let (width, height, colors) = (FILM_SIZE.x as u16, FILM_SIZE.y as u16, palette.color_map_rgb());
    let mut gif =
        gif::Encoder::new(File::create(path)?, width, height, &[&colors[..], &[0; 3]].concat())?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; shots[0].len()];
    for shot in &shots {
        let changes = shot.iter().zip(&mut shown).map(|(pixel, shown)| {
            let index = palette.index_of(pixel) as u8;
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let frame = gif::Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<_>>(),
            Some(UNCHANGED),
        );
        gif.write_frame(&gif::Frame { delay: DELAY, dispose: gif::DisposalMethod::Keep, ..frame })?;
    }
    Ok(())
}
