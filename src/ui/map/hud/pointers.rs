//! Arrows at the edge for the enemies in sight that are off the screen or under the interface.

use glam::{IVec2, Vec2};

use super::space::Space;
use crate::game::{Figure, Observation};
use crate::gfx::{Camera, Rect};
use crate::ui::input::{Hotspot, Intent};
use crate::ui::widgets::{Icon, Painter, palette};

/// How far an arrow reaches past its icon, in pixels of the art.
const ARROW: i32 = 9;

pub struct Pointers<'a> {
    camera: &'a Camera,
    seen: &'a Observation,
    /// The enemies that have no pointer yet.
    waiting: Vec<&'a Figure>,
}

impl<'a> Pointers<'a> {
    pub fn new(camera: &'a Camera, seen: &'a Observation) -> Self {
        Self { camera, seen, waiting: seen.enemies().collect() }
    }

    /// Points at each enemy that has been hidden since the last call.
    pub fn draw(&mut self, painter: &mut Painter, space: &mut Space) {
        while let Some(index) = self.waiting.iter().position(|it| self.is_hidden(it, space)) {
            let enemy = self.waiting.remove(index);
            let target = self.camera.cell_rect(enemy.pos).centre();
            let size = IVec2::splat(painter.theme.icon() + 2 * ARROW * painter.theme.art_pixel());
            let rect = space.take(nearest_place(target, size, space));
            let icon = Icon::of(&self.seen.content, enemy.kind);
            let face = pointer(painter, rect.centre(), target, icon);
            painter.hotspot(face, Hotspot::Button(Intent::Click(enemy.pos)));
        }
    }

    /// A figure does not reach the very edge of its cell.
    fn is_hidden(&self, enemy: &Figure, space: &Space) -> bool {
        let body = self.camera.cell_rect(enemy.pos).inset(self.camera.cell_size().x / 8);
        self.camera.viewport().intersect(body) != body || space.covers(body)
    }
}

/// The free place that is nearest to `target`.
fn nearest_place(target: IVec2, size: IVec2, space: &Space) -> Rect {
    let (first, last) = (space.room.min(), (space.room.max() - size).max(space.room.min()));
    let (ideal, step) = ((target - size / 2).clamp(first, last), (size.x / 4).max(1));
    let steps = Rect::between((first - ideal) / step, (last - ideal) / step + 1);
    let mut corners: Vec<IVec2> = steps.points().map(|steps| ideal + steps * step).collect();
    corners.sort_by_key(|corner| corner.distance_squared(ideal));
    let mut places = corners.into_iter().map(|corner| Rect::at(corner, size));
    let free = places.find(|&rect| !space.covers(rect) && !space.would_hide(rect));
    free.unwrap_or(Rect::at(ideal, size))
}

/// An icon on a disc, with an arrow towards `target`. Returns the disc's square.
fn pointer(painter: &mut Painter, centre: IVec2, target: IVec2, icon: Icon) -> Rect {
    let (unit, side) = (painter.theme.art_pixel(), painter.theme.icon());
    let radius = side / 2 + 3 * unit;
    let way = (target - centre).as_vec2().normalize_or(Vec2::Y);
    let at = |along: i32, across: i32| {
        centre.as_vec2() + way * along as f32 + way.perp() * (across * unit) as f32
    };
    let foot = radius - 3 * unit;
    let arrow = [at(side / 2 + ARROW * unit, 0), at(foot, 7), at(foot, -7)];
    painter.list.polygon(&arrow, palette::DANGER);
    painter.list.circle(centre, radius, palette::DANGER);
    painter.list.circle(centre, radius - unit, palette::PANEL);
    let face = Rect::at(centre - side / 2, IVec2::splat(side));
    painter.icon(icon, face);
    face.inset(-3 * unit)
}
