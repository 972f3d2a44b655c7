//! What a window can show. A screen changes only its own state, and returns a [`Request`] for
//! anything else that should happen.

mod main_screen;
mod map_viewer;
mod play;
mod replay_viewer;
mod request;

pub use main_screen::{MainScreen, Start};
pub use map_viewer::MapViewer;
pub use replay_viewer::ReplayViewer;
pub use request::Request;

use crate::store::{Tone, WriteFailure};
use crate::ui::context::Context;
use crate::ui::input::Hotspot;
use crate::ui::widgets::Painter;
use crate::window::Input;

/// The app gives a screen input, and asks it to draw the whole of each frame.
pub trait Screen {
    /// `hotspot` is what was drawn under the pointer, if the input has a position.
    fn handle(&mut self, input: Input, hotspot: Option<Hotspot>, context: &Context)
    -> Vec<Request>;

    /// Brings whatever changes without input up to `context.now`.
    fn advance(&mut self, _context: &Context) -> Vec<Request> {
        Vec::new()
    }

    /// Shows a message to the player, if it has a place for one.
    fn tell(&mut self, _text: String, _tone: Tone) {}

    /// Waits for what it is storing, and returns what has failed.
    fn flush(&self) -> Vec<WriteFailure> {
        Vec::new()
    }

    fn draw(&mut self, painter: &mut Painter);

    /// The window's title.
    fn title(&self) -> String;

    /// What is on the screen, as plain text.
    fn text(&self, context: &Context) -> String;
}
