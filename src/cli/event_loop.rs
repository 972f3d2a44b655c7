//! Runs an [`App`] in a window: wait for input, draw, show, play sounds.

use std::time::Instant;

use crate::app::App;
use crate::sound::Speaker;
use crate::window::{Window, WindowError};

/// Returns when the user quits or closes the window.
pub(super) fn run(app: &mut App, mut window: Window) -> Result<(), WindowError> {
    let speaker = Speaker::new();
    let start = Instant::now();
    let mut next_frame = None;
    loop {
        let inputs = window.wait(next_frame)?;
        app.advance(start.elapsed());
        for input in inputs {
            app.handle(input);
            if app.finished() {
                return Ok(());
            }
        }
        if !window.is_open() {
            return Ok(());
        }

        let picture = app.frame(start.elapsed());
        next_frame = picture.wake.map(|wake| start + wake);
        let began = Instant::now();
        window.present(picture.frame, picture.damage)?;
        app.presented(began.elapsed());
        for (sound, volume) in app.sounds() {
            speaker.play(sound, volume);
        }
        window.set_title(&app.title());
    }
}
