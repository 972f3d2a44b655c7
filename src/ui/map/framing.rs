//! Which part of the floor the camera shows.

use glam::{IVec2, Vec2};

use super::{Panes, RunView};
use crate::gfx::{Camera, Rect};
use crate::ui::context::{Context, ViewKind};
use crate::world::Pos;

impl<G> RunView<G> {
    /// Brings `pos` into view, or with `None` goes back to the player.
    pub fn look_at(&mut self, pos: Option<Pos>, context: &Context) {
        let (map, was) = (Panes::new(&context.theme).map, self.camera_target());
        let shown = |centre: Pos, pos| {
            self.camera(map, centre.as_vec2(), context).visible_cells().inset(1).contains(pos)
        };
        self.focus = pos
            .filter(|&pos| !shown(self.seen.player.pos, pos))
            .map(|pos| if shown(was, pos) { was } else { pos });
        if self.camera_target() != was {
            self.motion = self.motion.next(was, context.now);
        }
    }

    pub(super) fn camera_target(&self) -> Pos {
        self.focus.unwrap_or(self.seen.player.pos)
    }

    /// It stops a quarter of the view past the floor's edge, so the player is never pinned to one.
    pub(super) fn camera(&self, viewport: Rect, cell: Vec2, context: &Context) -> Camera {
        let side = context.settings().view.view().cell_side(context.theme.map_scale, &context.art);
        let cells = self.seen.cells.size();
        let margin = IVec2::select(
            (cells * side).cmpgt(viewport.size()),
            viewport.size() / 4 / side.max(1),
            IVec2::ZERO,
        );
        Camera::new(viewport, IVec2::splat(side))
            .centred_on(cell + 0.5 + margin.as_vec2())
            .clamped_to(cells + 2 * margin)
            .scrolled_by(-margin * side)
    }
}

/// The view and the camera that show all of a floor. Tiles are used only where their pixels fit.
pub(super) fn overview(viewport: Rect, cells: IVec2, context: &Context) -> (ViewKind, Camera) {
    let (side, step) = ((viewport.size() / cells).min_element(), context.art.cell_side(1));
    let (view, side) = match context.settings().view {
        ViewKind::Tile if side >= step => (ViewKind::Tile, side / step * step),
        _ => (ViewKind::Block, side),
    };
    (view, Camera::new(viewport, IVec2::splat(side)).clamped_to(cells))
}
