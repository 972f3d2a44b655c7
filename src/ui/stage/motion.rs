//! The animation of the last command, as a function of time. It never changes the run, and the next
//! command finishes it.

use std::time::Duration;

use glam::Vec2;

use super::effects::{self, Cue};
use crate::game::{Event, Figure, Observation};
use crate::gfx::{Camera, Color};
use crate::ui::clock::ease_out;
use crate::ui::scene::{self, lighting};
use crate::ui::{Clock, Painter, palette};
use crate::world::{Grid, Pos};

const GLIDE: Duration = Duration::from_millis(110);
/// A journey takes this long however far it goes.
const JOURNEY: Duration = Duration::from_millis(260);
const PAN: Duration = Duration::from_millis(280);

#[derive(Default)]
pub struct Motion {
    began: Duration,
    /// The cell that the camera was on, unless it starts where it ends.
    camera: Option<Vec2>,
    /// The cells that the player has been through, if there has been a step.
    trail: Vec<Pos>,
    /// Where each monster was before the last turn, by its id.
    places: Vec<(u32, Pos)>,
    /// The light that each cell in sight had before it.
    light: Option<Grid<Color>>,
    cues: Vec<Cue>,
}

/// A [`Motion`] at one moment.
pub struct Pose<'a> {
    motion: &'a Motion,
    clock: &'a Clock,
    glide: f32,
}

impl Motion {
    /// An empty motion that takes the camera over from this one, which was bringing it to `target`.
    pub fn next(&self, target: Pos, now: Duration) -> Self {
        let camera = Some(self.pose(&Clock::new(now, now, false)).centre(target));
        Self { began: now, camera, ..Self::default() }
    }

    /// Adds one action. Of all but the player's trail, only the last action shows.
    pub fn add(&mut self, before: &Observation, after: &Observation, events: &[Event]) {
        if before.depth != after.depth {
            return *self = Self { began: self.began, ..Self::default() };
        }
        if before.player.pos != after.player.pos {
            self.trail.push(before.player.pos);
        }
        self.places = before.monsters.iter().map(|monster| (monster.id, monster.pos)).collect();
        self.light = Some(
            before.cells.map(|cell| if cell.in_sight { lighting(cell) } else { palette::AMBIENT }),
        );
        self.cues = effects::cues(events);
    }

    pub fn pose<'a>(&'a self, clock: &'a Clock) -> Pose<'a> {
        let length = if self.trail.len() > 1 { JOURNEY } else { GLIDE };
        let glide = if self.light.is_some() { clock.progress(self.began, length) } else { 1.0 };
        Pose { motion: self, clock, glide }
    }

    pub fn draw_effects(&self, painter: &mut Painter, camera: &Camera) {
        self.cues.iter().for_each(|cue| cue.draw(self.began, painter, camera));
    }
}

impl Pose<'_> {
    /// The cell that the camera is on, on its way to `target`.
    pub fn centre(&self, target: Pos) -> Vec2 {
        let target = target.as_vec2();
        match self.motion.camera.filter(|&from| from != target) {
            Some(from) => {
                target
                    + (from - target)
                        * (1.0 - ease_out(self.clock.progress(self.motion.began, PAN)))
            }
            None => target,
        }
    }

    fn glided(&self, figure: &Figure) -> Vec2 {
        let Motion { trail, places, .. } = self.motion;
        let from = places.iter().find(|place| place.0 == figure.id).map(|place| &place.1);
        let way: &[Pos] =
            if figure.id == 0 { trail } else { from.map_or(&[], std::slice::from_ref) };
        let along = self.glide * way.len() as f32;
        let [last, next] =
            [0, 1].map(|step| *way.get(along as usize + step).unwrap_or(&figure.pos) - figure.pos);
        last.as_vec2().lerp(next.as_vec2(), along.fract())
    }
}

impl scene::Pose for Pose<'_> {
    fn figure(&self, figure: &Figure) -> (Vec2, u8) {
        let cues =
            self.motion.cues.iter().map(|cue| cue.jolt(figure.pos, self.motion.began, self.clock));
        cues.fold((self.glided(figure), 0), |(offset, flash), jolt| {
            (offset + jolt.0, flash.max(jolt.1))
        })
    }

    fn light(&self, pos: Pos, settled: Color) -> Color {
        match &self.motion.light {
            Some(before) if self.glide < 1.0 => {
                before[pos].mix(settled, (self.glide * 255.0) as u8)
            }
            _ => settled,
        }
    }
}
