//! Carrying out what a screen asks for.

use super::App;
use crate::store::Tone;
use crate::ui::context::{Art, Settings, ViewKind};
use crate::ui::screens::Request;

impl App {
    pub(super) fn carry_out(&mut self, requests: Vec<Request>) {
        for request in requests {
            match request {
                Request::PlaySound(sound) => {
                    if !self.context.settings().mute {
                        self.sounds.insert(sound);
                    }
                }
                Request::ChangeSettings(settings) => self.change_settings(settings),
                Request::ToggleMute => self.toggle_mute(),
                Request::ToggleProfiler => self.profiling = !self.profiling,
                Request::ReloadTiles => self.reload_tiles(),
                Request::Quit => self.finished = true,
            }
        }
    }

    fn change_settings(&mut self, new: Settings) {
        self.settings_file.store_changes(self.context.settings(), &new);
        self.context.edit_settings(|settings| *settings = new);
    }

    fn toggle_mute(&mut self) {
        let mute = !self.context.settings().mute;
        self.change_settings(Settings { mute, ..self.context.settings().clone() });
        let text = if mute { "Sound is off." } else { "Sound is on." };
        self.screen.tell(text.into(), Tone::Plain);
    }

    /// Reads the pack again. If that fails, the art stays as it is.
    fn reload_tiles(&mut self) {
        let (text, tone) =
            match self.pack.as_deref().map(|pack| Art::with_pack(&self.context.content, pack)) {
                None => ("There is no pack to reload. Start with --tiles DIR.".into(), Tone::Plain),
                Some(Err(fault)) => (fault.to_string(), Tone::Bad),
                Some(Ok(art)) => {
                    self.context.art = art;
                    // The player did not choose this view, so it is not stored.
                    self.context.edit_settings(|settings| settings.view = ViewKind::Tile);
                    ("The tiles are reloaded.".into(), Tone::Good)
                }
            };
        self.screen.tell(text, tone);
    }
}
