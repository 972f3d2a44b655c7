//! Opening a window, waiting for its input, and showing frames in it.

use std::time::Instant;

use glam::{IVec2, ivec2};
use minifb::{ScaleMode, UseGPU, WindowOptions};

use super::keyboard::Keyboard;
use super::system::{Exposure, System};
use super::{Input, Native, WindowError};
use crate::gfx::{Frame, Rect};

/// A connection to the user's display. Connecting is a step of its own, so that a program can find
/// out that there is no display before it does any work.
pub struct Desktop(Native);

impl Desktop {
    /// Connects to the display. On macOS it has to be called on the main thread.
    pub fn connect() -> Result<Self, WindowError> {
        Native::connect().map(Self)
    }

    /// Opens a resizable window of `size` logical pixels, or a smaller one if that does not fit the
    /// screen. `scale` overrides the system's hiDPI factor.
    pub fn open(self, title: &str, size: IVec2, scale: Option<f32>) -> Result<Window, WindowError> {
        let mut system = self.0;
        let wanted = (size.as_vec2() * scale.unwrap_or(system.scale())).round().as_ivec2();
        let mut inner = open_minifb(&system, title, wanted)?;
        system.attach(&inner)?;
        let keyboard = Keyboard::attach(&mut inner);
        Ok(Window {
            inner,
            system,
            keyboard,
            scale,
            title: title.into(),
            last_resize: None,
            uncovered: false,
            repaint_copy: Vec::new(),
        })
    }
}

/// An open window. The [module's example](super) shows the loop that drives it.
pub struct Window {
    inner: minifb::Window,
    system: Native,
    keyboard: Keyboard,
    /// Overrides the system's hiDPI factor.
    scale: Option<f32>,
    title: String,
    last_resize: Option<Input>,
    /// Whether the system has discarded pixels since the last frame was presented.
    uncovered: bool,
    /// On Windows, minifb repaints from a pointer to the last frame, so it is given this copy.
    repaint_copy: Vec<u32>,
}

impl Window {
    /// Sleeps until there is input, and returns it in order. The first input of all is an
    /// [`Input::Resize`] with the window's size.
    ///
    /// It also returns, perhaps with no input, when `deadline` passes, when the window is closed,
    /// and when it has been uncovered and needs a frame to be presented.
    pub fn wait(&mut self, deadline: Option<Instant>) -> Result<Vec<Input>, WindowError> {
        let mut inputs = Vec::new();
        loop {
            // minifb takes events off the queue as it presents, so they are read before any sleep.
            self.inner.update();
            self.keyboard.collect_inputs(&mut self.inner, &mut inputs);
            let uncovered =
                self.system.collect_inputs(&self.inner, &mut inputs)? == Exposure::Uncovered;
            self.uncovered |= uncovered;
            if let Some(resize) = self.new_size() {
                inputs.insert(0, resize);
            }
            let timeout =
                deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let timed_out = timeout.is_some_and(|timeout| timeout.is_zero());
            if !inputs.is_empty() || uncovered || timed_out || !self.is_open() {
                return Ok(inputs);
            }
            self.system.wait(timeout)?;
        }
    }

    /// False once the user has asked to close the window.
    pub fn is_open(&self) -> bool {
        self.inner.is_open() && !self.keyboard.asks_to_close()
    }

    /// Shows `frame`, which should have the size of the last [`Input::Resize`]. `damage` lists the
    /// rectangles of it that differ from the last frame.
    pub fn present(&mut self, frame: &Frame, damage: &[Rect]) -> Result<(), WindowError> {
        let whole = [Rect::sized(frame.size())];
        let damage = if std::mem::take(&mut self.uncovered) { &whole } else { damage };
        if damage.is_empty() || self.system.present(frame, damage)? {
            return Ok(());
        }
        let mut pixels = frame.pixels();
        if cfg!(windows) {
            pixels.clone_into(&mut self.repaint_copy);
            pixels = &self.repaint_copy;
        }
        let size = frame.size();
        let shown = self.inner.update_with_buffer(pixels, size.x as usize, size.y as usize);
        shown.map_err(|error| WindowError::Lost(format!("{error:?}")))
    }

    /// Sets the title. Setting the same one again costs nothing.
    pub fn set_title(&mut self, title: &str) {
        if title != self.title {
            self.title = title.into();
            self.inner.set_title(title);
        }
    }

    /// The window's size and hiDPI factor, if either has changed since they were last reported.
    fn new_size(&mut self) -> Option<Input> {
        let (width, height) = self.inner.get_size();
        let units = ivec2(width as i32, height as i32);
        let size = (units.as_vec2() * self.system.pixels_per_unit()).as_ivec2();
        let resize = Input::Resize(size, self.scale.unwrap_or(self.system.scale()));
        // Windows gives a minimised window no size.
        if size.min_element() <= 0 || self.last_resize == Some(resize) {
            return None;
        }
        self.last_resize = Some(resize);
        Some(resize)
    }
}

fn open_minifb(system: &Native, title: &str, wanted: IVec2) -> Result<minifb::Window, WindowError> {
    // A window that is too large leaves room for its frame and the desktop's bars.
    let screen = system.screen_size();
    let size = IVec2::select(wanted.cmpgt(screen), screen * 9 / 10, wanted);
    let units = (size.as_vec2() / system.pixels_per_unit()).as_ivec2().max(IVec2::ONE);
    // Stretching one pixel onto one is exact, and is how a Retina window gets device pixels.
    let scale_mode =
        if cfg!(target_os = "macos") { ScaleMode::Stretch } else { ScaleMode::UpperLeft };
    let options = WindowOptions {
        resize: true,
        scale_mode,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = minifb::Window::new(title, units.x as usize, units.y as usize, options)
        .map_err(|error| WindowError::Open(format!("{error:?}")))?;
    window.set_target_fps(0);
    Ok(window)
}
