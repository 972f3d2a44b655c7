//! The pithead, behind the title at night and behind a victory at dawn.

use std::time::Duration;

use glam::{IVec2, ivec2, vec2};

use crate::gfx::{Camera, Color, LightMap, Rect, Sample, Style};
use crate::maps::{self, TileMap};
use crate::ui::context::UiTile;
use crate::ui::widgets::{Clock, Painter, ease_out, palette};

pub struct Backdrop {
    map: TileMap,
    lamplight: LightMap,
}

impl Backdrop {
    pub fn new() -> Self {
        let map = maps::pithead();
        let lamps =
            || map.marks.iter().filter(|mark| mark.0 == "light").map(|mark| mark.1 / map.cell_size);
        let mut lamplight = LightMap::default();
        lamplight.fill(Rect::sized(map.cells), |cell| {
            let glow: i32 = lamps().map(|lamp| 1300 / (6 + lamp.distance_squared(cell))).sum();
            Sample::Open(palette::NIGHT.mix(palette::LAMPLIGHT, glow.min(255) as u8))
        });
        Self { map, lamplight }
    }

    pub fn draw_night(&self, painter: &mut Painter) {
        let camera = self.draw(painter, Duration::ZERO);
        painter.list.light_map(&self.lamplight, &camera);
    }

    /// The sun rises at the top right, and the miner holds the Flame up before the mine.
    pub fn draw_dawn(&self, painter: &mut Painter, began: Duration) {
        let cell = self.draw(painter, began).cell_size();
        let (bounds, shade) = (painter.list.bounds(), palette::NIGHT.mix(palette::DAWN, 110));
        painter.list.light(bounds, [palette::LAMPLIGHT, Color::WHITE, shade, palette::LAMPLIGHT]);
        let sun = Rect::at(ivec2(bounds.w * 9 / 10, 0), IVec2::ZERO).inset(-bounds.h * 3 / 4);
        painter.glow(sun, palette::DAWN, 190);
        let miner = Rect::at(
            ivec2(bounds.w / 2 - cell.x * 3 / 2, bounds.h * 12 / 25 - cell.y * 3),
            cell * 3,
        );
        painter.glow(miner.offset(cell * ivec2(1, -1)).inset(-2 * cell.x), palette::FIRE, 150);
        painter.picture(UiTile::Victor, miner, Style::PLAIN);
    }

    /// From the time when it `began`, the camera sinks from the woods towards the mouth of the mine.
    fn draw(&self, painter: &mut Painter, began: Duration) -> Camera {
        let (map, window, clock) = (&self.map, painter.list.bounds(), painter.clock);
        let zoom = ((window.size() - 1) / map.bounds().size() + 1).max_element();
        let left = 1.0 - ease_out(clock.progress(began, Clock::SETTLED));
        let camera = Camera::new(window, map.cell_size * zoom)
            .centred_on(map.cells.as_vec2() / 2.0 + vec2(0.5, -0.5) - vec2(3.0, 2.0) * left)
            .clamped_to(map.cells);
        map.draw(painter.list, &camera, |animation| clock.frame(animation));
        camera
    }
}
