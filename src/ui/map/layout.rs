//! How the window is shared between the map, the side panel and the log.

use crate::gfx::Rect;
use crate::ui::context::Theme;

/// The letters in the panel's longest line.
const PANEL_COLUMNS: i32 = 28;
/// The fewest lines under the map: two of hints, and the rest for messages.
const LOG_LINES: i32 = 6;

pub struct Panes {
    pub map: Rect,
    pub panel: Rect,
    pub log: Rect,
}

impl Panes {
    /// At 1600x900 the map gets 1280x720.
    pub fn new(theme: &Theme) -> Self {
        let (size, margins) = (theme.size, 2 * theme.margin());
        let panel = (size.x / 5)
            .min(theme.px(320))
            .max(theme.columns(PANEL_COLUMNS) + margins)
            .min(size.x / 2);
        let log =
            (size.y / 5).min(theme.px(180)).max(LOG_LINES * theme.line() + margins).min(size.y / 2);
        let map = Rect::new(0, 0, size.x - panel, size.y - log);
        Self {
            map,
            panel: Rect::new(map.w, 0, panel, size.y),
            log: Rect::new(0, map.h, map.w, log),
        }
    }
}
