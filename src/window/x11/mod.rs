//! X11, through a second connection beside minifb's own.
//!
//! minifb's connection keeps the keyboard. This one gets exposure and every mouse event, which
//! minifb drops, and shows damaged rectangles through shared memory.

mod shared;

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use glam::{IVec2, ivec2};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11_dl::xlib::{self, Xlib};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

use super::WindowError;
use super::system::{Exposure, System};
use crate::gfx::{Frame, Rect};
use crate::window::Input;
use shared::SharedImage;

pub(super) struct X11 {
    connection: RustConnection,
    screen_size: IVec2,
    depth: u8,
    scale: f32,
    xlib: Xlib,
    /// minifb's connection, once the window is attached. It is used only while the window lives.
    display: *mut xlib::Display,
    image: Option<SharedImage>,
    /// An event that was taken while checking whether it is safe to sleep.
    pending: Option<Event>,
}

fn lost(error: impl std::fmt::Display) -> WindowError {
    WindowError::Lost(error.to_string())
}

impl System for X11 {
    unsafe fn prepare_process() {
        // minifb crashes if this names an input method that is not running.
        // SAFETY: no other thread exists yet to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }

    fn connect() -> Result<Self, WindowError> {
        let (connection, screen) = RustConnection::connect(None)
            .map_err(|error| WindowError::Open(format!("there is no X display ({error})")))?;
        let xlib = Xlib::open().map_err(|_| WindowError::Open("libX11 is not installed".into()))?;
        let resources =
            x11rb::resource_manager::new_from_resource_manager(&connection).map_err(lost)?;
        let dpi = resources
            .and_then(|resources| resources.get_value::<f32>("Xft.dpi", "").ok().flatten());
        let screen = &connection.setup().roots[screen];
        Ok(Self {
            screen_size: ivec2(screen.width_in_pixels.into(), screen.height_in_pixels.into()),
            depth: screen.root_depth,
            scale: dpi.filter(|dpi| (48.0..=768.0).contains(dpi)).map_or(1.0, |dpi| dpi / 96.0),
            connection,
            xlib,
            display: std::ptr::null_mut(),
            image: None,
            pending: None,
        })
    }

    fn screen_size(&self) -> IVec2 {
        self.screen_size
    }

    fn scale(&self) -> f32 {
        self.scale
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<(), WindowError> {
        let display = match window.display_handle().map_err(lost)?.as_raw() {
            RawDisplayHandle::Xlib(handle) => handle.display,
            _ => None,
        };
        self.display = display.ok_or_else(|| lost("minifb is not using Xlib"))?.as_ptr().cast();
        let id = window.get_window_handle().addr() as u32;
        // Only one connection can have a window's button presses, so minifb's gives them up.
        let kept = xlib::StructureNotifyMask
            | xlib::KeyPressMask
            | xlib::KeyReleaseMask
            | xlib::FocusChangeMask;
        // SAFETY: the display and the window are minifb's, and both are open.
        unsafe {
            (self.xlib.XSelectInput)(self.display, id.into(), kept);
            (self.xlib.XSync)(self.display, xlib::False);
        }
        let wanted = EventMask::EXPOSURE
            | EventMask::POINTER_MOTION
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(wanted);
        self.connection
            .change_window_attributes(id, &attributes)
            .map_err(lost)?
            .check()
            .map_err(lost)?;
        self.image = SharedImage::new(&self.connection, id, self.depth);
        Ok(())
    }

    fn collect_inputs(
        &mut self,
        _: &minifb::Window,
        inputs: &mut Vec<Input>,
    ) -> Result<Exposure, WindowError> {
        let at = |x: i16, y: i16| ivec2(x.into(), y.into());
        let mut state = Exposure::Intact;
        while let Some(event) = self.next_event()? {
            match event {
                Event::Expose(_) => state = Exposure::Uncovered,
                Event::MotionNotify(motion) => {
                    inputs.push(Input::Hover(at(motion.event_x, motion.event_y)))
                }
                Event::ButtonPress(button) => inputs.extend(match button.detail {
                    1 => Some(Input::Press(at(button.event_x, button.event_y))),
                    4 => Some(Input::Wheel(1)),
                    5 => Some(Input::Wheel(-1)),
                    _ => None,
                }),
                Event::ButtonRelease(button) if button.detail == 1 => {
                    inputs.push(Input::Release(at(button.event_x, button.event_y)));
                }
                _ => {}
            }
        }
        Ok(state)
    }

    fn present(&mut self, frame: &Frame, damage: &[Rect]) -> Result<bool, WindowError> {
        // A server that refuses shared memory once is not asked again.
        if let Some(image) = &mut self.image
            && image.put(&self.connection, frame, damage).is_err()
        {
            self.image = None;
        }
        Ok(self.image.is_some())
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Result<(), WindowError> {
        // Either library may have read events off its socket while it waited for a reply.
        self.pending = self.next_event()?;
        // SAFETY: minifb's display is open, and its descriptor stays so for this call.
        let (queued, minifb) = unsafe {
            let descriptor = (self.xlib.XConnectionNumber)(self.display);
            ((self.xlib.XPending)(self.display), BorrowedFd::borrow_raw(descriptor))
        };
        if queued == 0 && self.pending.is_none() {
            let sockets = [minifb, self.connection.stream().as_fd()];
            let mut sockets = sockets.map(|socket| PollFd::from_borrowed_fd(socket, PollFlags::IN));
            let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
            match poll(&mut sockets, timeout.as_ref()) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(lost(error)),
            }
        }
        Ok(())
    }
}

impl X11 {
    fn next_event(&mut self) -> Result<Option<Event>, WindowError> {
        match self.pending.take() {
            Some(event) => Ok(Some(event)),
            None => self.connection.poll_for_event().map_err(lost),
        }
    }
}
