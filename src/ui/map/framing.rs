//! Which part of the floor the camera shows.

use glam::{IVec2, Vec2};

use super::{Panes, RunView};
use crate::game::Observation;
use crate::gfx::{Camera, Rect};
use crate::ui::context::{Context, ViewKind};
use crate::world::Pos;

/// The cells of the unknown that stay in view beyond what is known.
const MARGIN: i32 = 1;

impl<G> RunView<G> {
    /// Brings `pos` into view, or with `None` goes back to the player.
    pub fn look_at(&mut self, pos: Option<Pos>, context: &Context) {
        let (panes, was) = (Panes::new(&context.theme), self.camera_target(context));
        let shown = |centre: Pos, pos| {
            let cell = self.camera(panes.map, centre.as_vec2(), context).cell_rect(pos);
            panes.clear.inset(cell.w / 2).intersect(cell) == cell
        };
        self.focus = pos
            .filter(|&pos| !shown(self.beside_player(context), pos))
            .map(|pos| if shown(was, pos) { was } else { pos });
        if self.camera_target(context) != was {
            self.motion = self.motion.next(was, context.now);
        }
    }

    /// Finishes whatever is moving, and sends the camera from where it is back to the player.
    pub(super) fn restart_motion(&mut self, context: &Context) {
        self.motion = self.motion.next(self.camera_target(context), context.now);
        self.focus = None;
    }

    pub(super) fn camera_target(&self, context: &Context) -> Pos {
        self.focus.unwrap_or_else(|| self.beside_player(context))
    }

    /// The camera with `cell` in the middle of what the strip leaves clear.
    pub(super) fn camera(&self, viewport: Rect, cell: Vec2, context: &Context) -> Camera {
        centred(viewport, cell_side(context), cell + 0.5, context)
    }

    /// Where the camera comes to rest, on all of the floor if `whole`.
    pub(super) fn resting_camera(&self, whole: bool, context: &Context) -> Camera {
        let map = Panes::new(&context.theme).map;
        if whole {
            overview(map, self.seen.cells.size(), context).1
        } else {
            self.camera(map, self.camera_target(context).as_vec2(), context)
        }
    }

    fn beside_player(&self, context: &Context) -> Pos {
        let view = Panes::new(&context.theme).clear.size() / cell_side(context);
        lean(self.seen.player.pos, known_bounds(&self.seen).inset(-MARGIN), view)
    }
}

fn cell_side(context: &Context) -> i32 {
    context.settings().view.view().cell_side(context.theme.map_scale, &context.art).max(1)
}

fn centred(viewport: Rect, side: i32, world: Vec2, context: &Context) -> Camera {
    let shift = viewport.centre() - Panes::new(&context.theme).clear.centre();
    Camera::new(viewport, IVec2::splat(side)).centred_on(world).scrolled_by(shift)
}

/// The smallest rectangle that holds the player and every known cell.
pub(super) fn known_bounds(seen: &Observation) -> Rect {
    let (mut min, mut max) = (seen.player.pos, seen.player.pos);
    for (row, y) in seen.cells.values().chunks(seen.cells.size().x as usize).zip(0..) {
        let first = row.iter().position(|cell| cell.terrain.is_some());
        let last = row.iter().rposition(|cell| cell.terrain.is_some());
        if let Some((first, last)) = first.zip(last) {
            min = min.min(Pos::new(first as i32, y));
            max = max.max(Pos::new(last as i32, y));
        }
    }
    Rect::between(min, max + 1)
}

/// The middle cell of a `view` that wastes the least room outside `known`, with the player in its
/// middle third. What is known only grows, so retracing a step never moves the camera against it.
fn lean(player: Pos, known: Rect, view: IVec2) -> Pos {
    let middle = known.min() + (known.size() - 1) / 2;
    let low = (known.min() + view / 2).min(middle);
    let high = (known.max() - 1 - view / 2).max(middle);
    let reach = (view - 1).max(IVec2::ZERO) / 6;
    player.clamp(low, high).clamp(player - reach, player + reach)
}

/// The view and the camera that show all of a floor. Tiles are used only where their pixels fit.
pub(super) fn overview(viewport: Rect, cells: IVec2, context: &Context) -> (ViewKind, Camera) {
    let room = Panes::new(&context.theme).clear.size();
    let (side, step) = ((room / cells).min_element(), context.art.cell_side(1));
    let (view, side) = match context.settings().view {
        ViewKind::Tile if side >= step => (ViewKind::Tile, side / step * step),
        _ => (ViewKind::Block, side),
    };
    (view, centred(viewport, side, cells.as_vec2() / 2.0, context))
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    const VIEW: IVec2 = ivec2(25, 12);

    #[test]
    fn a_small_room_is_centred_wherever_the_player_stands_in_it() {
        let room = Rect::new(10, 10, 9, 3);
        assert!(room.points().all(|player| lean(player, room, VIEW) == ivec2(14, 11)));
    }

    #[test]
    fn the_camera_follows_a_step_or_stays_and_keeps_the_player_in_the_middle_third() {
        let known = Rect::new(3, 2, 50, 30);
        for player in known.points() {
            let here = lean(player, known, VIEW);
            assert!(((here - player).abs() * 6).cmplt(VIEW).all(), "{player}");
            for step in [IVec2::X, IVec2::Y] {
                assert!([here, here + step].contains(&lean(player + step, known, VIEW)));
            }
        }
        assert_eq!(lean(known.min(), known, VIEW), known.min() + ivec2(4, 1));
    }
}
