//! The window, and what each system needs that minifb does not give.
#![expect(unsafe_code, reason = "this is where the program meets the system")]

#[cfg(all(feature = "sound", target_os = "linux"))]
mod hush;
mod keyboard;
#[cfg(feature = "sound")]
mod playback;
#[cfg(any(windows, target_os = "macos"))]
mod pointer;
mod speaker;
mod window;

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use etcetera::BaseStrategy;
use glam::IVec2;
#[cfg(target_os = "macos")]
use macos::MacOs as Native;
pub use window::Desktop;
#[cfg(windows)]
use windows::Windows as Native;
#[cfg(all(unix, not(target_os = "macos")))]
use x11::X11 as Native;

use crate::gfx::{Frame, Rect};
use crate::store::Home;
use crate::ui::Input;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: {0}. `deepwick shot` draws the game without one")]
    Open(String),
    #[error("the window was lost: {0}")]
    Lost(String),
}

/// What became of the window since it was last asked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Intact,
    /// The system has thrown away some of its pixels.
    Uncovered,
}

/// One system's answers to minifb's gaps. Sizes and positions are in device pixels.
trait System: Sized {
    /// Sets up the process. No other thread exists yet.
    fn prepare_process() {}

    /// Reaches the desktop, before there is a window.
    fn connect() -> Result<Self, WindowError>;

    /// The space that there is for a window.
    fn screen_size(&self) -> IVec2;

    /// The hiDPI factor: the window's once there is one, and until then the screen's.
    fn scale(&self) -> f32;

    /// How many device pixels there are in each of minifb's units.
    fn pixels_per_unit(&self) -> f32 {
        1.0
    }

    /// Takes on a new window.
    fn attach(&mut self, window: &minifb::Window) -> Result<(), WindowError>;

    /// Adds what the mouse has done to `inputs`.
    fn pump(
        &mut self,
        window: &minifb::Window,
        inputs: &mut Vec<Input>,
    ) -> Result<State, WindowError>;

    /// Shows only `damage`, if the system can. Otherwise minifb shows the whole frame.
    fn present(&mut self, _frame: &Frame, _damage: &[Rect]) -> Result<bool, WindowError> {
        Ok(false)
    }

    /// Sleeps until there is an event, or for `timeout`.
    fn wait(&mut self, timeout: Option<Duration>) -> Result<(), WindowError>;
}

/// Sets up the process. Call it before starting any thread.
pub fn prepare_process() {
    Native::prepare_process();
}

/// A number that differs from one launch to the next.
pub fn entropy() -> u64 {
    RandomState::new().hash_one(0)
}

/// The folder that `DEEPWICK_HOME` names, or else the system's usual places.
pub fn home() -> Result<Home, etcetera::HomeDirError> {
    if let Some(folder) = std::env::var_os("DEEPWICK_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(Home::within(folder.as_ref()));
    }
    let system = etcetera::base_strategy::choose_native_strategy()?;
    // macOS keeps only property lists in its own folder for settings.
    let config = if cfg!(target_os = "macos") { system.data_dir() } else { system.config_dir() };
    Ok(Home { config: config.join("deepwick"), data: system.data_dir().join("deepwick") })
}
