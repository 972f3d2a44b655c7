//! What each operating system has to add to minifb.

use std::time::Duration;

use glam::IVec2;

use super::{Input, WindowError};
use crate::gfx::{Frame, Rect};

/// Whether the window still shows the last frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exposure {
    Intact,
    /// The system has thrown away some of its pixels.
    Uncovered,
}

/// The parts of a window that minifb lacks. Sizes and positions are in device pixels.
pub(super) trait System: Sized {
    /// Sets up the process.
    ///
    /// # Safety
    ///
    /// No other thread may be running.
    unsafe fn prepare_process() {}

    /// Connects to the desktop, before there is a window.
    fn connect() -> Result<Self, WindowError>;

    /// The space that there is for a window.
    fn screen_size(&self) -> IVec2;

    /// The hiDPI factor: the window's once there is one, and until then the screen's.
    fn scale(&self) -> f32;

    /// How many device pixels there are in each of minifb's units.
    fn pixels_per_unit(&self) -> f32 {
        1.0
    }

    /// Starts to listen to a new window.
    fn attach(&mut self, window: &minifb::Window) -> Result<(), WindowError>;

    /// Adds what the mouse has done to `inputs`.
    fn collect_inputs(
        &mut self,
        window: &minifb::Window,
        inputs: &mut Vec<Input>,
    ) -> Result<Exposure, WindowError>;

    /// Shows only `damage`, if the system can. Otherwise minifb shows the whole frame.
    fn present(&mut self, _frame: &Frame, _damage: &[Rect]) -> Result<bool, WindowError> {
        Ok(false)
    }

    /// Sleeps until there is an event, or for `timeout`.
    fn wait(&mut self, timeout: Option<Duration>) -> Result<(), WindowError>;
}
