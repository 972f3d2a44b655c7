//! How the window is shared. The map fills it, and the strip lies over its bottom edge.

use crate::gfx::Rect;
use crate::ui::context::Theme;

/// The strip's width with words on its buttons, and without, in pixels of the art.
const WIDE_STRIP: i32 = 540;
const NARROW_STRIP: i32 = 420;

pub struct Panes {
    pub map: Rect,
    pub strip: Rect,
    /// The part of the map above the strip.
    pub clear: Rect,
    /// Whether there is room for words on the buttons, and for the minimap.
    pub wide: bool,
}

impl Panes {
    pub fn new(theme: &Theme) -> Self {
        let (map, unit) = (Rect::sized(theme.size), theme.art_pixel());
        let wide = map.w >= WIDE_STRIP * unit;
        let width = (if wide { WIDE_STRIP } else { NARROW_STRIP } * unit).min(map.w);
        let height = (theme.icon() + 2 * theme.line() + 9 * unit).min(map.h);
        let clear = Rect { h: map.h - height, ..map };
        Self { map, strip: Rect::new((map.w - width) / 2, clear.h, width, height), clear, wide }
    }
}
