//! A run on the screen, whoever is playing it: the map with its animation, and the messages.

use super::framing::overview;
use super::motion::Motion;
use super::scene::Scene;
use super::sightings::{self, LastSeen};
use super::{Panes, Pointing, embers, marks, sounds};
use crate::game::{Action, Event, Figure, Game, Observation, Refusal};
use crate::gfx::Camera;
use crate::sound::Sound;
use crate::ui::context::Context;
use crate::ui::input::Hotspot;
use crate::ui::text::MessageLog;
use crate::ui::widgets::Painter;
use crate::world::Pos;

/// `G` is the game that is being played, or `()` for a run that is only watched.
pub struct RunView<G = Game> {
    game: G,
    pub seen: Observation,
    pub log: MessageLog,
    /// What the camera looks at, if that is not the player.
    pub(super) focus: Option<Pos>,
    /// Where monsters that have dropped out of sight were last seen.
    sightings: Vec<LastSeen>,
    scene: Scene,
    pub(super) motion: Motion,
}

/// What one action did.
pub struct ActionReport {
    pub before: Observation,
    pub events: Vec<Event>,
    pub sounds: Vec<Sound>,
}

impl RunView {
    pub fn new(game: Game, log: MessageLog) -> Self {
        Self::showing(game.observe(), game, log)
    }

    /// The run, to record and to save. All that is shown comes from `seen`.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Does one action, and logs and animates what comes of it.
    pub fn apply(&mut self, action: Action, context: &Context) -> Result<ActionReport, Refusal> {
        let events = self.game.apply(action)?;
        Ok(self.show(self.game.observe(), events, context))
    }
}

impl RunView<()> {
    pub fn without_game(seen: Observation, log: MessageLog) -> Self {
        Self::showing(seen, (), log)
    }
}

impl<G> RunView<G> {
    fn showing(seen: Observation, game: G, log: MessageLog) -> Self {
        Self {
            game,
            seen,
            log,
            focus: None,
            sightings: Vec::new(),
            scene: Scene::default(),
            motion: Motion::default(),
        }
    }

    /// The monsters whose last known places are marked on the map.
    pub fn last_seen(&self) -> impl Iterator<Item = &Figure> {
        self.sightings.iter().map(|sighting| &sighting.monster)
    }

    /// Finishes whatever is moving. The actions that follow are animated together from now.
    pub fn begin(&mut self, context: &Context) {
        self.restart_motion(context);
        self.log.age();
    }

    /// Logs and animates one action, from what was seen after it and its events.
    pub fn show(
        &mut self,
        seen: Observation,
        events: Vec<Event>,
        context: &Context,
    ) -> ActionReport {
        let before = std::mem::replace(&mut self.seen, seen);
        events.iter().for_each(|&event| self.log.report(&context.content, event, context.keys()));
        let sounds = sounds::of_turn(&before, &self.seen, &events).collect();
        sightings::update(&mut self.sightings, &before, &self.seen, &events);
        self.motion.add(&before, &self.seen, &events);
        ActionReport { before, events, sounds }
    }

    /// Draws the map in its place, or all of the floor if `whole`, and returns its camera.
    pub fn draw_map(&mut self, painter: &mut Painter, pointing: &Pointing, whole: bool) -> Camera {
        let (map, seen) = (Panes::new(painter.theme).map, &self.seen);
        let animator = self.motion.at(painter.clock);
        let (view, camera) = if whole {
            overview(map, seen.cells.size(), painter.context)
        } else {
            let centre = animator.centre(self.camera_target(painter.context));
            (painter.context.settings().view, self.camera(map, centre, painter.context))
        };
        let art = &painter.context.art;
        self.scene.show(seen, camera.visible_cells(), &animator);
        self.scene.light(seen, &animator, |tile| view.view().relief(tile, art));
        painter.clipped(map, |painter| {
            painter.hotspot(map, Hotspot::Map(camera));
            view.view().draw(&self.scene, &camera, painter, &|painter| {
                embers::reflections(painter, &camera, seen, &self.scene.light);
                embers::draw(painter, &camera, seen, &animator);
                marks::under(painter, &camera, seen, pointing);
            });
            sightings::draw(painter, &camera, &self.sightings);
            embers::lantern(painter, &camera, seen, &animator);
            marks::over(painter, &camera, seen, &animator, pointing);
            if whole {
                marks::landmarks(painter, &camera, seen);
            }
            self.motion.draw_effects(painter, &camera);
        });
        camera
    }
}
