//! A run on the screen, whoever is playing it: the map with its animation, the panel and the log.

mod effects;
mod layout;
mod marks;
mod minimap;
mod motion;
mod panel;
mod sounds;
#[cfg(test)]
mod tests;
mod traces;

use std::time::Duration;

use glam::{IVec2, Vec2};

use super::messages::Log;
use super::scene::Scene;
use super::widgets::Hint;
use super::{Painter, Shell, Target, ViewKind};
use crate::game::{Action, Event, Figure, Game, Observation, Refusal};
use crate::gfx::{Camera, Rect};
use crate::world::Pos;
pub(super) use layout::Layout;
pub(super) use marks::Pointing;
use motion::Motion;
use traces::Trace;

pub(super) struct Stage {
    game: Game,
    pub seen: Observation,
    pub log: Log,
    /// What the camera looks at, if that is not the player.
    focus: Option<Pos>,
    /// Where monsters that have dropped out of sight were last seen.
    traces: Vec<Trace>,
    scene: Scene,
    motion: Motion,
}

/// What one action did.
pub(super) struct Outcome {
    pub before: Observation,
    pub events: Vec<Event>,
}

impl Stage {
    pub fn new(game: Game, log: Log) -> Self {
        let seen = game.observe();
        Self {
            game,
            seen,
            log,
            focus: None,
            traces: Vec::new(),
            scene: Scene::default(),
            motion: Motion::default(),
        }
    }

    /// The run, to record and to save. All that is shown comes from `seen`.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The monsters whose last known places are marked on the map.
    pub fn last_seen(&self) -> impl Iterator<Item = &Figure> {
        self.traces.iter().map(|trace| &trace.monster)
    }

    /// Finishes whatever is moving. The actions that follow are animated together from `now`.
    pub fn begin(&mut self, now: Duration) {
        self.motion = self.motion.next(self.focus.take().unwrap_or(self.seen.player.pos), now);
        self.log.age();
    }

    /// Does one action, and tells, sounds and animates what comes of it.
    pub fn apply(&mut self, action: Action, shell: &mut Shell) -> Result<Outcome, Refusal> {
        let events = self.game.apply(action)?;
        let before = std::mem::replace(&mut self.seen, self.game.observe());
        events.iter().for_each(|&event| self.log.report(event, shell.keys()));
        sounds::of_turn(&before, &self.seen, &events).for_each(|sound| shell.play(sound));
        traces::follow(&mut self.traces, &before, &self.seen, &events);
        self.motion.add(&before, &self.seen, &events);
        Ok(Outcome { before, events })
    }

    /// Brings `pos` into view, or with `None` goes back to the player.
    pub fn look_at(&mut self, pos: Option<Pos>, shell: &Shell) {
        let (map, was) = (Layout::new(&shell.theme).map, self.target());
        let shown = |centre: Pos, pos| {
            self.camera(map, centre.as_vec2(), shell).visible_cells().inset(1).contains(pos)
        };
        self.focus = pos
            .filter(|&pos| !shown(self.seen.player.pos, pos))
            .map(|pos| if shown(was, pos) { was } else { pos });
        if self.target() != was {
            self.motion = self.motion.next(was, shell.now);
        }
    }

    /// Draws the map in its place, or all of the floor if `whole`, and returns its camera.
    pub fn draw_map(&mut self, painter: &mut Painter, pointing: &Pointing, whole: bool) -> Camera {
        let (map, seen) = (Layout::new(painter.theme).map, &self.seen);
        let pose = self.motion.pose(painter.clock);
        let (view, camera) = match whole {
            true => overview(map, seen.cells.size(), painter.shell),
            false => (
                painter.shell.settings().view,
                self.camera(map, pose.centre(self.target()), painter.shell),
            ),
        };
        self.scene.show(seen, camera.visible_cells(), &pose);
        if view.view().fades() {
            self.scene.fade(seen);
        }
        painter.clipped(map, |painter| {
            painter.target(map, Target::Map(camera));
            view.view().draw(&self.scene, &camera, painter, &|painter| {
                marks::under(painter, &camera, seen, pointing)
            });
            traces::draw(painter, &camera, &self.traces);
            effects::embers(painter, &camera, seen);
            marks::over(painter, &camera, seen, &pose, pointing);
            if whole {
                marks::landmarks(painter, &camera, seen);
            }
            self.motion.draw_effects(painter, &camera);
        });
        camera
    }

    pub fn draw_panel(&self, painter: &mut Painter) {
        panel::draw(painter, Layout::new(painter.theme).panel, &self.seen);
    }

    /// Draws the log under a row of `hints`.
    pub fn draw_log(&self, painter: &mut Painter, hints: &[Hint]) {
        let layout = Layout::new(painter.theme);
        painter.panel(layout.log);
        painter.column(layout.log.inset(painter.theme.margin()), |column| {
            column.hints(hints);
            column.rule();
            self.log.draw(column.painter, column.rest);
        });
    }

    fn target(&self) -> Pos {
        self.focus.unwrap_or(self.seen.player.pos)
    }

    /// It stops a quarter of the view past the floor's edge, so the player is never pinned to one.
    fn camera(&self, viewport: Rect, cell: Vec2, shell: &Shell) -> Camera {
        let side = shell.settings().view.view().cell_side(shell.theme.map_scale, &shell.art);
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
fn overview(viewport: Rect, cells: IVec2, shell: &Shell) -> (ViewKind, Camera) {
    let (side, grain) = ((viewport.size() / cells).min_element(), shell.art.cell_side(1));
    let (view, side) = match shell.settings().view {
        ViewKind::Tile if side >= grain => (ViewKind::Tile, side / grain * grain),
        _ => (ViewKind::Block, side),
    };
    (view, Camera::new(viewport, IVec2::splat(side)).clamped_to(cells))
}
