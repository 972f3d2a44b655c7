//! The animation of the last command, as a function of time. It never changes the run, and the next
//! command finishes it.

use std::time::Duration;

use glam::Vec2;

use super::effects::{self, Visual};
use super::scene::{Animator, lighting};
use crate::game::{ActorId, Event, Figure, Observation};
use crate::gfx::{Camera, Color};
use crate::ui::widgets::{Clock, Painter, ease_out, palette};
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
    /// Where each monster was before the last turn.
    places: Vec<(ActorId, Pos)>,
    /// The light that each cell in sight had before it.
    light: Option<Grid<Color>>,
    visuals: Vec<Visual>,
}

/// A [`Motion`] at one moment.
pub struct MotionFrame<'a> {
    motion: &'a Motion,
    clock: &'a Clock,
    glide: f32,
}

impl Motion {
    /// An empty motion that takes the camera over from this one, which was bringing it to `target`.
    pub fn next(&self, target: Pos, now: Duration) -> Self {
        let camera = Some(self.at(&Clock::new(now, now, false)).centre(target));
        Self { began: now, camera, ..Self::default() }
    }

    /// Adds one action. Of all but the player's trail, only the last action shows.
    pub fn add(&mut self, before: &Observation, after: &Observation, events: &[Event]) {
        if before.depth != after.depth {
            *self = Self { began: self.began, ..Self::default() };
            return;
        }
        if before.player.pos != after.player.pos {
            self.trail.push(before.player.pos);
        }
        self.places = before.monsters.iter().map(|monster| (monster.id, monster.pos)).collect();
        self.light = Some(
            before.cells.map(|cell| if cell.in_sight { lighting(cell) } else { palette::AMBIENT }),
        );
        self.visuals = effects::visuals(&after.content, events);
    }

    pub fn at<'a>(&'a self, clock: &'a Clock) -> MotionFrame<'a> {
        let length = if self.trail.len() > 1 { JOURNEY } else { GLIDE };
        let glide = if self.light.is_some() { clock.progress(self.began, length) } else { 1.0 };
        MotionFrame { motion: self, clock, glide }
    }

    pub fn draw_effects(&self, painter: &mut Painter, camera: &Camera) {
        self.visuals.iter().for_each(|visual| visual.draw(self.began, painter, camera));
    }
}

impl MotionFrame<'_> {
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
            if figure.id.is_hero() { trail } else { from.map_or(&[], std::slice::from_ref) };
        let along = self.glide * way.len() as f32;
        let [last, next] =
            [0, 1].map(|step| *way.get(along as usize + step).unwrap_or(&figure.pos) - figure.pos);
        last.as_vec2().lerp(next.as_vec2(), along.fract())
    }
}

impl Animator for MotionFrame<'_> {
    fn figure(&self, figure: &Figure) -> (Vec2, u8) {
        let visuals = self
            .motion
            .visuals
            .iter()
            .map(|visual| visual.recoil(figure.pos, self.motion.began, self.clock));
        visuals.fold((self.glided(figure), 0), |(offset, flash), recoil| {
            (offset + recoil.0, flash.max(recoil.1))
        })
    }

    fn lantern(&self) -> Vec2 {
        let Motion { visuals, began, .. } = self.motion;
        visuals.iter().map(|visual| visual.lantern_offset(*began, self.clock)).sum()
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
