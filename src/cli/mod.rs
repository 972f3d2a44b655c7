//! The commands.

mod args;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::app::{App, Config};
use crate::fault::Fault;
use crate::gfx::{Frame, IVec2, Image};
use crate::ui::{Input, Script};
use crate::{files, platform};
use args::{Cli, Command, DisplayArgs, GameArgs};

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] Fault),
    #[error("deepwick: {0}")]
    Window(#[from] platform::WindowError),
    #[error("deepwick: cannot print: {0}")]
    Output(#[from] io::Error),
    #[error("deepwick: {0}")]
    Usage(String),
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
        Err(failure) => {
            let _ = writeln!(io::stderr(), "{failure}");
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => {
            let config =
                Config { entropy: platform::entropy(), forgiving: true, ..cli.game.config() };
            open(App::new(&config)?, &cli.game.display)
        }
        Some(Command::Shot { out, keys, text, game }) => shot(&out, &keys, text, &game),
    }
}

fn open(mut app: App, display: &DisplayArgs) -> Result<(), Failure> {
    Ok(platform::run(&mut app, display.size(), display.scale)?)
}

fn shot(out: &Path, keys: &Script, text: bool, game: &GameArgs) -> Result<(), Failure> {
    let scale = game.display.scale.unwrap_or(1.0);
    let size = (game.display.size().as_vec2() * scale).round().as_ivec2();
    check_picture_size(size).map_err(Failure::Usage)?;
    let mut app = App::new(&game.config())?;
    app.handle(Input::Resize(size, scale));
    for input in keys.inputs(scale) {
        if !app.finished() {
            app.handle(input);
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
