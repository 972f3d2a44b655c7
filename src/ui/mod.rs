//! The interface: from input to actions, and from an observation to a draw list.

mod art;
#[cfg(test)]
mod audit;
mod clock;
mod describe;
mod intent;
mod keymap;
mod messages;
mod noise;
mod painter;
mod palette;
mod play;
pub(crate) mod profiler;
pub(crate) mod projector;
mod scene;
pub(crate) mod screens;
mod script;
pub(crate) mod settings;
mod shell;
mod stage;
mod theme;
mod view;
pub(crate) mod viewer;
mod widgets;

use crate::window::{Input, Key};
pub(crate) use art::Art;
pub(crate) use clock::Clock;
pub(crate) use intent::{Target, Targets};
pub(crate) use painter::Painter;
pub use script::Script;
pub(crate) use shell::Shell;
pub(crate) use theme::Theme;
pub use view::ViewKind;

use crate::store::{Tone, WriteFailure};

/// What a window shows. The app gives it input, and asks it to draw the whole of each frame.
pub(crate) trait Activity {
    /// `target` is what was drawn under the pointer, if the input has a position.
    fn handle(&mut self, input: Input, target: Option<Target>, shell: &mut Shell);
    /// Moves on whatever moves without input, to `shell.now`.
    fn advance(&mut self, _shell: &mut Shell) {}
    /// Shows a notice from outside the activity, if it has a place for one.
    fn tell(&mut self, _text: String, _tone: Tone) {}
    /// Waits for what it is storing, and returns what has failed.
    fn unsaved(&self) -> Vec<WriteFailure> {
        Vec::new()
    }
    fn draw(&mut self, painter: &mut Painter);
    /// The window's title.
    fn title(&self) -> String;
    /// What is on the screen, as plain text.
    fn text(&self, shell: &Shell) -> String;
}
