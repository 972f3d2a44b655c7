//! What every screen reads and none changes: the content, the settings, the theme, the art and the time.

mod art;
mod pixel_font;
mod settings;
mod theme;
mod tile_id;

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

pub use art::{Art, Decor, Rim, WallFace};
pub use pixel_font::pixel_font;
pub use settings::{Settings, TEXT_SIZES, VOLUMES, ViewKind, ZOOMS};
pub use theme::{GLYPH_CELL, Theme};
pub use tile_id::{TileId, UiTile};

use crate::content::Content;
use crate::store::Home;
use crate::ui::input::Keymap;

/// The app owns it, and lends it to the screens immutably.
pub struct Context {
    pub content: Arc<Content>,
    pub theme: Theme,
    pub art: Art,
    /// Where things are stored. With `None`, nothing is read or written.
    pub home: Option<Home>,
    pub now: Duration,
    settings: Settings,
}

impl Context {
    pub fn new(
        content: Arc<Content>,
        mut theme: Theme,
        art: Art,
        home: Option<Home>,
        settings: Settings,
    ) -> Self {
        theme.fit(theme.size, theme.scale, &settings);
        Self { content, theme, art, home, now: Duration::ZERO, settings }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn keys(&self) -> &Keymap {
        &self.settings.keys
    }

    /// Changes the settings in memory, and makes the theme follow them.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        edit(&mut self.settings);
        self.resize(self.theme.size, self.theme.scale);
    }

    pub fn resize(&mut self, size: IVec2, scale: f32) {
        self.theme.fit(size, scale, &self.settings);
    }
}
