//! macOS: sizes in points, and a wait on the application's event queue.

use std::time::Duration;

use glam::{IVec2, vec2};
use objc2::MainThreadMarker;
use objc2::rc::{Retained, autoreleasepool};
use objc2_app_kit::{NSApplication, NSEventMask, NSScreen, NSView};
use objc2_foundation::{NSDate, NSDefaultRunLoopMode};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::WindowError;
use super::pointer::Pointer;
use super::system::{Exposure, System};
use crate::window::Input;

pub(super) struct MacOs {
    main_thread: MainThreadMarker,
    screen: Retained<NSScreen>,
    view: Option<Retained<NSView>>,
    pointer: Pointer,
}

impl System for MacOs {
    fn connect() -> Result<Self, WindowError> {
        let main_thread =
            MainThreadMarker::new().ok_or(WindowError::Open("not on the main thread".into()))?;
        let screen = NSScreen::mainScreen(main_thread)
            .ok_or(WindowError::Open("there is no display".into()))?;
        Ok(Self { main_thread, screen, view: None, pointer: Pointer::default() })
    }

    fn screen_size(&self) -> IVec2 {
        let points = self.screen.visibleFrame().size;
        (vec2(points.width as f32, points.height as f32) * self.scale()).as_ivec2()
    }

    fn scale(&self) -> f32 {
        let window = self.view.as_ref().and_then(|view| view.window());
        window
            .map_or_else(|| self.screen.backingScaleFactor(), |window| window.backingScaleFactor())
            as f32
    }

    fn pixels_per_unit(&self) -> f32 {
        self.scale()
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<(), WindowError> {
        if let Ok(RawWindowHandle::AppKit(handle)) =
            window.window_handle().map(|handle| handle.as_raw())
        {
            // SAFETY: the handle is that of a live `NSView`, and this is the main thread.
            self.view = unsafe { Retained::retain(handle.ns_view.as_ptr().cast()) };
        }
        Ok(())
    }

    /// The window server keeps a covered window's pixels.
    fn collect_inputs(
        &mut self,
        window: &minifb::Window,
        inputs: &mut Vec<Input>,
    ) -> Result<Exposure, WindowError> {
        self.pointer.poll(window, self.scale(), 1.0, inputs);
        Ok(Exposure::Intact)
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Result<(), WindowError> {
        autoreleasepool(|_| {
            let until = timeout.map_or_else(NSDate::distantFuture, |timeout| {
                NSDate::dateWithTimeIntervalSinceNow(timeout.as_secs_f64())
            });
            // SAFETY: Foundation sets this constant before `main`.
            let mode = unsafe { NSDefaultRunLoopMode };
            // The event stays in the queue for minifb.
            NSApplication::sharedApplication(self.main_thread)
                .nextEventMatchingMask_untilDate_inMode_dequeue(
                    NSEventMask::Any,
                    Some(&until),
                    mode,
                    false,
                );
        });
        Ok(())
    }
}
