//! What a screen can ask the app to do.

use crate::sound::Sound;
use crate::ui::context::{Context, Settings};
use crate::ui::input::Command;
use crate::ui::map::next_zoom;

/// The app carries requests out in order, after the handler has returned.
pub enum Request {
    PlaySound(Sound),
    /// Replaces all the settings, and stores those that differ. A handler returns at most one.
    ChangeSettings(Settings),
    ToggleMute,
    ToggleProfiler,
    ReloadTiles,
    Quit,
}

impl Request {
    /// Asks for the present settings as `edit` leaves them.
    pub fn change_settings(context: &Context, edit: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = context.settings().clone();
        edit(&mut settings);
        Self::ChangeSettings(settings)
    }

    /// Zooms in by a step if `way` is positive, else out.
    pub fn zoom(way: i32, context: &Context) -> Self {
        Self::change_settings(context, |settings| settings.zoom = next_zoom(way, context))
    }

    /// The request for a command that means the same on every screen.
    pub fn for_command(command: Command, context: &Context) -> Option<Self> {
        Some(match command {
            Command::NextView => Self::change_settings(context, |it| it.view = it.view.cycled(1)),
            Command::ZoomIn => Self::zoom(1, context),
            Command::ZoomOut => Self::zoom(-1, context),
            Command::Profiler => Self::ToggleProfiler,
            Command::Reload => Self::ReloadTiles,
            Command::Mute => Self::ToggleMute,
            _ => return None,
        })
    }
}
