//! Windows: real pixels, the window's own DPI, and a wait on the message queue.

use std::ptr::null;
use std::time::Duration;

use glam::{IVec2, ivec2};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, GetDpiForSystem, GetDpiForWindow,
    SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT,
    SM_CXFULLSCREEN, SM_CYFULLSCREEN,
};

use super::WindowError;
use super::pointer::Pointer;
use super::system::{Exposure, System};
use crate::window::Input;

#[derive(Default)]
pub(super) struct Windows {
    window: Option<HWND>,
    pointer: Pointer,
}

impl System for Windows {
    unsafe fn prepare_process() {
        // SAFETY: it takes a constant. If it fails, Windows stretches the picture.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
    }

    fn connect() -> Result<Self, WindowError> {
        Ok(Self::default())
    }

    fn screen_size(&self) -> IVec2 {
        // SAFETY: both take a constant.
        unsafe { ivec2(GetSystemMetrics(SM_CXFULLSCREEN), GetSystemMetrics(SM_CYFULLSCREEN)) }
    }

    fn scale(&self) -> f32 {
        // SAFETY: a handle that is no longer valid only makes the answer 0.
        let dpi = unsafe {
            self.window.map_or_else(|| GetDpiForSystem(), |window| GetDpiForWindow(window))
        };
        dpi.max(96) as f32 / 96.0
    }

    fn attach(&mut self, window: &minifb::Window) -> Result<(), WindowError> {
        self.window = Some(window.get_window_handle());
        Ok(())
    }

    /// minifb answers `WM_PAINT` itself, from the last frame that it was given.
    fn collect_inputs(
        &mut self,
        window: &minifb::Window,
        inputs: &mut Vec<Input>,
    ) -> Result<Exposure, WindowError> {
        self.pointer.poll(window, 1.0, 12.0, inputs);
        Ok(Exposure::Intact)
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Result<(), WindowError> {
        const FOR_EVER: u32 = u32::MAX;
        let millis = timeout.map_or(FOR_EVER, |timeout| timeout.as_micros().div_ceil(1000) as u32);
        // SAFETY: with a count of 0, the list of handles is not read.
        unsafe { MsgWaitForMultipleObjectsEx(0, null(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE) };
        Ok(())
    }
}
