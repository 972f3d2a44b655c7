//! The commands.

mod args;
mod bots;
mod check;
mod event_loop;
mod summary;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::app::{App, Config};
use crate::content::Content;
use crate::fault::Fault;
use crate::gfx::{Frame, IVec2, Image};
use crate::store::{Home, OpenedReplay, Replay};
use crate::ui::Script;
use crate::window::{self, Desktop, Input, WindowError};
use crate::{files, maps};
use args::{Cli, CliCommand, DisplayArgs};
use summary::Summary;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum CliError {
    #[error(transparent)]
    File(#[from] Fault),
    #[error("deepwick: {0}{advice}", advice = window_advice(.0))]
    Window(#[from] WindowError),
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

fn window_advice(error: &WindowError) -> &'static str {
    match error {
        WindowError::Open(_) => ". `deepwick shot` draws the game without one",
        WindowError::Lost(_) => "",
    }
}

/// Runs the program with the process's arguments. Call it before starting any thread.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    #[expect(unsafe_code, reason = "only the entry point knows that there is one thread")]
    // SAFETY: no other thread has been started.
    unsafe {
        window::prepare_process();
    }
    // With this thread in the pool, sharing a frame's work neither allocates nor waits for a
    // wake-up. If the pool cannot be made, rayon makes its usual one.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(CliError::Reported) => ExitCode::FAILURE,
        Err(error) => {
            print_error(&error);
            ExitCode::from(if matches!(error, CliError::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), CliError> {
    match cli.command {
        None => {
            // The standard library seeds its hasher from the operating system.
            let entropy = RandomState::new().hash_one(0);
            let home = Some(Home::locate()?);
            let config = Config { entropy, home, tolerate_bad_pack: true, ..cli.game.config() };
            open(&cli.game.look.display, || App::new(&config))
        }
        Some(CliCommand::Shot { out, keys, save, text, game }) => {
            shot(&out, &keys, text, &Config { save, ..game.config() }, &game.look.display)
        }
        Some(CliCommand::Map { file, shot: Some(out), tiles, .. }) => {
            let map = maps::open(&file, tiles.tile_size)?;
            map.warnings.iter().for_each(print_error);
            check_picture_size(map.bounds().size())
                .map_err(|problem| Fault::new(&file, problem))?;
            Ok(files::write_png(&out, &map.picture())?)
        }
        Some(CliCommand::Map { file, shot: None, tiles, display }) => {
            let (app, warnings) = App::map(file, tiles.tile_size, &display.config())?;
            warnings.iter().for_each(print_error);
            open(&display, || Ok(app))
        }
        Some(CliCommand::Bot { style, seeds, json, record }) => {
            if let Some(path) = record {
                bots::record(&Content::built_in(), style, seeds.start, &path)?;
            }
            Ok(bots::run(&Content::built_in(), style, seeds, json)?)
        }
        Some(CliCommand::Replay { file, verify: false, look }) => {
            match Replay::open(&Content::built_in(), &file)? {
                OpenedReplay::Playable(replay) => {
                    let config = Config { home: Home::locate().ok(), ..look.config() };
                    open(&look.display, || App::replay(*replay, &config))
                }
                OpenedReplay::Old(old) => Ok(print_summary(&check::old_replay(&file, &old))?),
            }
        }
        Some(CliCommand::Replay { file, verify: true, .. }) => {
            let replay = Replay::verify(&Content::built_in(), &file)?;
            Ok(print_summary(&check::verified_replay(&file, &replay))?)
        }
        Some(CliCommand::Check { files, tiles }) => check_all(&files, tiles.tile_size),
    }
}

/// Prints to standard error. A failure to do so is ignored, as it cannot be reported.
fn print_error(problem: &impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{problem}");
}

fn print_summary(summary: &Summary) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    write!(out, "{summary}")?;
    out.flush()
}

/// Checks every file, even after standard output has been closed, so that the exit status is right.
fn check_all(paths: &[PathBuf], tile_size: i32) -> Result<(), CliError> {
    let (mut all_valid, mut printed) = (true, Ok(()));
    for path in paths {
        match check::check(path, tile_size) {
            Ok(summary) => printed = printed.and_then(|()| print_summary(&summary)),
            Err(faults) => {
                faults.iter().for_each(print_error);
                all_valid = false;
            }
        }
    }
    if all_valid { Ok(printed?) } else { Err(CliError::Reported) }
}

/// Shows an app in a window. It is made only once there is a display, so that a failure to connect
/// does not leave a new run behind.
fn open(display: &DisplayArgs, app: impl FnOnce() -> Result<App, Fault>) -> Result<(), CliError> {
    let desktop = Desktop::connect()?;
    let mut app = app()?;
    let shown = desktop
        .open("Deepwick", display.size(), display.scale)
        .and_then(|window| event_loop::run(&mut app, window));
    let unsaved = app.close();
    for failure in &unsaved {
        print_error(&format!("deepwick: left with something unsaved. {failure}"));
    }
    shown?;
    if unsaved.is_empty() { Ok(()) } else { Err(CliError::Reported) }
}

fn shot(
    out: &Path,
    keys: &Script,
    text: bool,
    config: &Config,
    display: &DisplayArgs,
) -> Result<(), CliError> {
    let scale = display.scale.unwrap_or(1.0);
    let size = (display.size().as_vec2() * scale).round().as_ivec2();
    check_picture_size(size).map_err(CliError::Usage)?;
    let mut app = App::new(config)?;
    app.handle(Input::Resize(size, scale));
    for input in keys.inputs(scale) {
        if !app.finished() {
            app.handle_after_pause(input);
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
