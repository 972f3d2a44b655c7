//! A window for [`gfx`](crate::gfx) frames, with keyboard and mouse input. It needs the `window`
//! feature, and knows nothing of the game.
//!
//! It is minifb with what that lacks: device pixels on hiDPI screens, sleep until the next event,
//! keys in the order of their arrival, and on X11 a copy of only the pixels that changed.
//!
//! ```no_run
//! use deepwick::gfx::{Color, DrawList, Frame, IVec2, Rect, Renderer, ivec2};
//! use deepwick::window::{self, Desktop, Input, Key};
//!
//! // SAFETY: no other thread has been started.
//! unsafe { window::prepare_process() };
//! let mut window = Desktop::connect()?.open("A square", ivec2(640, 480), None)?;
//! let (mut frame, mut renderer) = (Frame::new(IVec2::ONE), Renderer::new());
//! let mut pointer = IVec2::ZERO;
//!
//! while window.is_open() {
//!     for input in window.wait(None)? {
//!         match input {
//!             Input::Resize(size, _) => frame = Frame::new(size),
//!             Input::Hover(at) => pointer = at,
//!             Input::Key(Key::Esc) => return Ok(()),
//!             _ => {}
//!         }
//!     }
//!     let mut list = DrawList::new(frame.size());
//!     list.fill(Rect::at(pointer, ivec2(20, 20)), Color::WHITE);
//!     renderer.render(&list, frame.target());
//!     window.present(&frame, renderer.damage().rects())?;
//! }
//! # Ok::<(), window::WindowError>(())
//! ```
#![expect(unsafe_code, reason = "this module calls the operating system")]

mod desktop;
mod input;
mod keyboard;
#[cfg(any(windows, target_os = "macos"))]
mod pointer;
mod system;

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub use desktop::{Desktop, Window};
pub use input::{Input, Key};
#[cfg(target_os = "macos")]
use macos::MacOs as Native;
use system::System;
#[cfg(windows)]
use windows::Windows as Native;
#[cfg(all(unix, not(target_os = "macos")))]
use x11::X11 as Native;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no display, or it refused a window.
    #[error("cannot open a window: {0}")]
    Open(String),
    /// The connection to the display broke.
    #[error("the window was lost: {0}")]
    Lost(String),
}

/// Sets the process up for windows. Call it at the start of `main`.
///
/// On Windows it asks for device pixels. On X11 it turns input methods off, because minifb crashes
/// if the environment names one that is not running.
///
/// # Safety
///
/// No other thread may be running, because it sets an environment variable.
pub unsafe fn prepare_process() {
    // SAFETY: the caller makes the same promise.
    unsafe { Native::prepare_process() };
}
