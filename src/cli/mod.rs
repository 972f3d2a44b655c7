//! The commands.

mod args;
mod bots;
mod check;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::app::{App, Config};
use crate::fault::Fault;
use crate::gfx::{Frame, IVec2, Image};
use crate::store::{Opened, Replay};
use crate::ui::{Input, Script};
use crate::{files, maps, platform};
use args::{Cli, Command, DisplayArgs};

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] Fault),
    #[error("deepwick: {0}")]
    Window(#[from] platform::WindowError),
    #[error("deepwick: {0}; set DEEPWICK_HOME to a folder for saves")]
    Home(#[from] etcetera::HomeDirError),
    #[error("deepwick: cannot print: {0}")]
    Output(#[from] io::Error),
    #[error("deepwick: {0}")]
    Usage(String),
    /// The faults have been printed already.
    #[error("")]
    Reported,
}

/// Runs the program with the process's arguments. Call it before starting any thread.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    platform::prepare_process();
    // With this thread in the pool, sharing a frame's work neither allocates nor waits for a
    // wake-up. If the pool cannot be made, rayon makes its usual one.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            complain(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => {
            let (entropy, home) = (platform::entropy(), Some(platform::home()?));
            let config = Config { entropy, home, forgiving: true, ..cli.game.config() };
            open(&cli.game.look.display, || App::new(&config))
        }
        Some(Command::Shot { out, keys, save, text, game }) => {
            shot(&out, &keys, text, &Config { save, ..game.config() }, &game.look.display)
        }
        Some(Command::Map { file, shot: Some(out), tiles, .. }) => {
            let map = maps::open(&file, tiles.tile_size)?;
            map.warnings.iter().for_each(complain);
            check_picture_size(map.bounds().size())
                .map_err(|problem| Fault::new(&file, problem))?;
            Ok(files::write_png(&out, &map.picture())?)
        }
        Some(Command::Map { file, shot: None, tiles, display }) => {
            let (app, warnings) = App::map(file, tiles.tile_size, &display.config())?;
            warnings.iter().for_each(complain);
            open(&display, || Ok(app))
        }
        Some(Command::Bot { style, seeds, json, record }) => {
            record.map_or(Ok(()), |path| bots::record(style, seeds.start, &path))?;
            Ok(bots::run(style, seeds, json)?)
        }
        Some(Command::Replay { file, verify: false, look }) => match Replay::open(&file)? {
            Opened::Playable(replay) => {
                let config = Config { home: platform::home().ok(), ..look.config() };
                open(&look.display, || App::replay(*replay, &config))
            }
            Opened::Old(old) => Ok(print_summary(&file, check::old_replay(&file, &old))?),
        },
        Some(Command::Replay { file, verify: true, .. }) => {
            let summary = check::replay(&Replay::verify(&file)?);
            Ok(writeln!(io::stdout(), "{}", Fault::new(file, summary))?)
        }
        Some(Command::Check { files, tiles }) => check_all(&files, tiles.tile_size),
    }
}

/// If standard error is closed, there is nobody left to tell.
fn complain(problem: &impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{problem}");
}

fn print_summary(path: &Path, (summary, notes): (String, Vec<Fault>)) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    std::iter::once(Fault::new(path, summary))
        .chain(notes)
        .try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}

/// Checks every file, even once nobody reads the summaries, so that the exit status is right.
fn check_all(paths: &[PathBuf], tile_size: i32) -> Result<(), Failure> {
    let (mut sound, mut printed) = (true, Ok(()));
    for path in paths {
        match check::check(path, tile_size) {
            Ok(summary) => printed = printed.and_then(|()| print_summary(path, summary)),
            Err(fault) => {
                complain(&fault);
                sound = false;
            }
        }
    }
    if sound { Ok(printed?) } else { Err(Failure::Reported) }
}

/// With no display there is no `app`, so no run is begun that nobody could play.
fn open(display: &DisplayArgs, app: impl FnOnce() -> Result<App, Fault>) -> Result<(), Failure> {
    let desktop = platform::Desktop::connect()?;
    let mut app = app()?;
    let shown = desktop.show(&mut app, display.size(), display.scale);
    let unsaved = app.close();
    unsaved
        .iter()
        .for_each(|trouble| complain(&format!("deepwick: left with something unsaved. {trouble}")));
    shown?;
    if unsaved.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn shot(
    out: &Path,
    keys: &Script,
    text: bool,
    config: &Config,
    display: &DisplayArgs,
) -> Result<(), Failure> {
    let scale = display.scale.unwrap_or(1.0);
    let size = (display.size().as_vec2() * scale).round().as_ivec2();
    check_picture_size(size).map_err(Failure::Usage)?;
    let mut app = App::new(config)?;
    app.handle(Input::Resize(size, scale));
    for input in keys.inputs(scale) {
        if !app.finished() {
            app.handle_deliberate(input);
        }
    }
    files::write_png(out, app.settle())?;
    if text {
        io::stdout().write_all(app.text().as_bytes())?;
    }
    Ok(())
}

fn check_picture_size(size: IVec2) -> Result<(), String> {
    let (side, area) = (Frame::MAX_SIDE, Image::MAX_PIXELS);
    if size.max_element() > side || size.element_product() > area {
        return Err(format!(
            "a picture of {}x{} pixels; expected at most {side} a side and {area} in all",
            size.x, size.y
        ));
    }
    Ok(())
}
