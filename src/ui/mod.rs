//! The interface: from input to actions, and from an observation to a draw list.

mod art;
mod clock;
mod describe;
mod input;
mod keymap;
mod layout;
mod messages;
mod palette;
mod panel;
mod play;
pub(crate) mod profiler;
mod scene;
pub(crate) mod screens;
mod theme;
mod view;
pub(crate) mod viewer;
mod widgets;

pub(crate) use art::Art;
pub(crate) use clock::Clock;
pub use input::{Input, Key, Script};
pub(crate) use theme::Theme;
pub use view::ViewKind;

use std::time::Duration;

use crate::gfx::DrawList;

/// What a window shows. The app gives it input, and asks it to draw the whole of each frame.
pub(crate) trait Activity {
    fn handle(&mut self, input: Input, theme: &Theme, now: Duration);
    fn draw(&mut self, list: &mut DrawList, theme: &Theme, clock: &Clock);
    /// The window's title.
    fn title(&self) -> String;
    /// What is on the screen, as plain text.
    fn text(&self, theme: &Theme) -> String;
    /// Whether the user has asked to leave.
    fn finished(&self) -> bool;
}
