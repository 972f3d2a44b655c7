//! The title screen.

use glam::{ivec2, vec2};

use super::QUIT;
use crate::gfx::{Align, Camera, DrawList, LightMap, Rect, Sample};
use crate::maps::{self, TileMap};
use crate::ui::keymap::Command;
use crate::ui::view::Kit;
use crate::ui::widgets::Column;
use crate::ui::{Clock, Key, palette};

const NAME: &str = "DEEPWICK";
const MOTTO: &str = "Twelve floors down, the First Flame still burns.";

fn choices() -> [(Key, &'static str); 3] {
    [(Command::Confirm.key(), "go down"), (Command::Help.key(), "help"), (QUIT, "quit")]
}

/// The pithead at night.
pub(super) struct Backdrop {
    map: TileMap,
    light: LightMap,
}

impl Backdrop {
    pub fn new() -> Self {
        let map = maps::pithead();
        let lamps =
            || map.marks.iter().filter(|mark| mark.0 == "light").map(|mark| mark.1 / map.cell_size);
        let mut light = LightMap::default();
        light.fill(Rect::sized(map.cells), |cell| {
            let glow: i32 = lamps().map(|lamp| 1300 / (6 + lamp.distance_squared(cell))).sum();
            Sample::Open(palette::NIGHT.mix(palette::LAMPLIGHT, glow.min(255) as u8))
        });
        Self { map, light }
    }

    /// The camera sinks from the woods towards the mouth of the mine.
    fn draw(&self, list: &mut DrawList, clock: &Clock) {
        let (map, window) = (&self.map, list.bounds());
        let zoom = ((window.size() - 1) / map.bounds().size() + 1).max_element();
        let left = (1.0 - clock.opening()).powi(3);
        let camera = Camera::new(window, map.cell_size * zoom)
            .centred_on(map.cells.as_vec2() / 2.0 + vec2(0.5, -0.5) - vec2(3.0, 2.0) * left)
            .clamped_to(map.cells);
        map.draw(list, &camera, |animation| clock.frame(animation));
        list.light_map(&self.light, &camera);
    }
}

pub(super) fn draw(list: &mut DrawList, backdrop: &Backdrop, kit: Kit) {
    let (theme, bounds) = (kit.theme, list.bounds());
    backdrop.draw(list, kit.clock);
    let mut column = Column { list, theme, rest: Rect { y: bounds.h / 9, ..bounds } };
    column.styled(&theme.banner, Align::Centre, &[(NAME, palette::GOLD)]);
    column.styled(&theme.text, Align::Centre, &[(MOTTO, palette::BRIGHT)]);

    let size = ivec2(theme.columns(16), 3 * theme.line());
    column.rest = Rect { y: bounds.h * 3 / 5, h: bounds.h * 2 / 5, ..bounds }.centred(size);
    column.list.fill(column.rest.inset(-theme.margin()), palette::SHADE);
    for (key, does) in choices() {
        column.pair(&[(&key.to_string(), palette::GOLD)], &[(does, palette::BRIGHT)]);
    }
}

pub(super) fn text() -> String {
    format!("{NAME}\n{MOTTO}\n{}", choices().map(|(key, does)| format!("{key}  {does}\n")).concat())
}
