//! The mouse, by polling minifb. The loop wakes for each of the system's mouse messages.

use glam::{IVec2, Vec2};
use minifb::{MouseButton, MouseMode, Window};

use crate::window::Input;

#[derive(Default)]
pub(super) struct Pointer {
    at: IVec2,
    down: bool,
    /// Scrolling that has not yet made a whole notch.
    scrolled: f32,
}

impl Pointer {
    /// `notch` is how far minifb says that one notch of the wheel scrolls.
    pub fn poll(
        &mut self,
        window: &Window,
        pixels_per_unit: f32,
        notch: f32,
        inputs: &mut Vec<Input>,
    ) {
        if let Some(at) = window.get_unscaled_mouse_pos(MouseMode::Discard) {
            let at = (Vec2::from(at) * pixels_per_unit).as_ivec2();
            if std::mem::replace(&mut self.at, at) != at {
                inputs.push(Input::Hover(at));
            }
        }
        let down = window.get_mouse_down(MouseButton::Left);
        if std::mem::replace(&mut self.down, down) != down {
            inputs.push(if down { Input::Press(self.at) } else { Input::Release(self.at) });
        }
        self.scrolled += window.get_scroll_wheel().map_or(0.0, |(_, y)| y / notch);
        if self.scrolled.abs() >= 1.0 {
            inputs.push(Input::Wheel(self.scrolled as i32));
            self.scrolled = self.scrolled.fract();
        }
    }
}
