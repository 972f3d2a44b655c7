//! The loop: gather input, draw, show, sleep.

use std::time::{Duration, Instant};

use glam::{IVec2, ivec2};
use minifb::{ScaleMode, UseGPU, Window, WindowOptions};

use super::keyboard::Keyboard;
use super::speaker::Speaker;
use super::{Native, State, System, WindowError};
use crate::app::App;
use crate::gfx::{Frame, Rect};
use crate::ui::Input;

/// The way to the user's screen.
pub struct Desktop(Native);

impl Desktop {
    pub fn connect() -> Result<Self, WindowError> {
        Native::connect().map(Self)
    }

    /// Shows `app` in a window of `size` logical pixels until the user leaves. `scale` overrides
    /// the system's hiDPI factor.
    pub fn show(self, app: &mut App, size: IVec2, scale: Option<f32>) -> Result<(), WindowError> {
        run(self.0, app, size, scale)
    }
}

fn run(
    mut system: Native,
    app: &mut App,
    size: IVec2,
    scale: Option<f32>,
) -> Result<(), WindowError> {
    let wanted = (size.as_vec2() * scale.unwrap_or(system.scale())).round().as_ivec2();
    let mut window = open(&system, wanted)?;
    system.attach(&window)?;
    let keyboard = Keyboard::attach(&mut window);

    let (speaker, start) = (Speaker::new(), Instant::now());
    let (mut inputs, mut shape, mut title, mut wake) = (Vec::new(), None, String::new(), None);
    loop {
        window.update();
        keyboard.pump(&mut window, &mut inputs);
        let state = system.pump(&window, &mut inputs)?;
        let (width, height) = window.get_size();
        let size =
            (ivec2(width as i32, height as i32).as_vec2() * system.pixels_per_unit()).as_ivec2();
        let resize = Input::Resize(size, scale.unwrap_or(system.scale()));
        // Windows gives a minimised window no size.
        if size.min_element() > 0 && shape != Some(resize) {
            shape = Some(resize);
            inputs.insert(0, resize);
        }
        let due = !inputs.is_empty()
            || state == State::Uncovered
            || wake.is_some_and(|wake| wake <= start.elapsed());
        app.advance(start.elapsed());
        for input in inputs.drain(..) {
            app.handle(input);
            if app.finished() {
                return Ok(());
            }
        }
        if !window.is_open() || keyboard.asks_to_close() {
            return Ok(());
        }
        // minifb takes events off the queue as it presents, so a frame is never followed by sleep.
        if !due {
            system.wait(wake.map(|wake: Duration| wake.saturating_sub(start.elapsed())))?;
            continue;
        }

        let picture = app.frame(start.elapsed());
        let whole = [Rect::sized(picture.frame.size())];
        let (damage, began) =
            (if state == State::Uncovered { &whole } else { picture.damage }, Instant::now());
        wake = picture.wake;
        if !damage.is_empty() && !system.present(picture.frame, damage)? {
            present_whole(&mut window, picture.frame)?;
        }
        app.presented(began.elapsed());
        app.sounds().for_each(|(sound, volume)| speaker.play(sound, volume));
        if app.title() != title {
            title = app.title();
            window.set_title(&title);
        }
    }
}

fn open(system: &Native, wanted: IVec2) -> Result<Window, WindowError> {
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
    let mut window = Window::new("Deepwick", units.x as usize, units.y as usize, options)
        .map_err(|error| WindowError::Open(format!("{error:?}")))?;
    window.set_target_fps(0);
    Ok(window)
}

/// On Windows, minifb keeps this pointer to repaint from while it pumps events. The frame moves
/// only in `App::frame`, and the new one is all damage, so it is presented before the next pump.
fn present_whole(window: &mut Window, frame: &Frame) -> Result<(), WindowError> {
    let size = frame.size();
    let shown = window.update_with_buffer(frame.pixels(), size.x as usize, size.y as usize);
    shown.map_err(|error| WindowError::Lost(format!("{error:?}")))
}
