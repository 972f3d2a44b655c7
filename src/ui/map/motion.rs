//! The animation of the last command, as a function of time. It never changes the run, and the next
//! command finishes it.

use std::time::Duration;

use glam::Vec2;

use super::effects::{self, Visual};
use super::lighting::Limits;
use super::scene::{Animator, Flight};
use crate::game::{ActorId, Event, Figure, KnownCell, Observation};
use crate::gfx::{Camera, Light};
use crate::ui::widgets::{Clock, Painter, ease_out};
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
    /// What was known of each cell before it.
    before: Option<Grid<KnownCell>>,
    visuals: Vec<Visual>,
}

/// A [`Motion`] at one moment.
pub struct MotionFrame<'a> {
    motion: &'a Motion,
    clock: &'a Clock,
    glide: f32,
    /// How far the last thing that is thrown has flown, from 0 to 1.
    landed: Option<f32>,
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
        self.before = Some(before.cells.clone());
        self.visuals = effects::visuals(&after.content, events);
    }

    pub fn at<'a>(&'a self, clock: &'a Clock) -> MotionFrame<'a> {
        let length = if self.trail.len() > 1 { JOURNEY } else { GLIDE };
        let glide = if self.before.is_some() { clock.progress(self.began, length) } else { 1.0 };
        let landed = self
            .visuals
            .iter()
            .filter_map(|visual| visual.flown(self.began, clock))
            .reduce(f32::min);
        MotionFrame { motion: self, clock, glide, landed }
    }

    pub fn draw_effects(&self, painter: &mut Painter, camera: &Camera) {
        self.visuals.iter().for_each(|visual| visual.draw(self.began, painter, camera));
    }
}

impl MotionFrame<'_> {
    /// The cell that the camera is on, on its way to `target`.
    pub fn centre(&self, target: Pos) -> Vec2 {
        let Motion { camera, began, visuals, .. } = self.motion;
        let target = target.as_vec2();
        let behind = camera.filter(|&from| from != target).map_or(Vec2::ZERO, |from| {
            (from - target) * (1.0 - ease_out(self.clock.progress(*began, PAN)))
        });
        target
            + behind
            + visuals.iter().map(|visual| visual.shake(*began, self.clock)).sum::<Vec2>()
    }
}

impl Animator for MotionFrame<'_> {
    fn stride(&self, figure: &Figure) -> Vec2 {
        let Motion { trail, places, .. } = self.motion;
        let from = places.iter().find(|place| place.0 == figure.id).map(|place| &place.1);
        let way: &[Pos] =
            if figure.id.is_hero() { trail } else { from.map_or(&[], std::slice::from_ref) };
        let along = self.glide * way.len() as f32;
        let [last, next] =
            [0, 1].map(|step| *way.get(along as usize + step).unwrap_or(&figure.pos) - figure.pos);
        last.as_vec2().lerp(next.as_vec2(), along.fract())
    }

    fn figure(&self, figure: &Figure) -> (Vec2, u8) {
        let visuals = self
            .motion
            .visuals
            .iter()
            .map(|visual| visual.recoil(figure.pos, self.motion.began, self.clock));
        visuals.fold((self.stride(figure), 0), |(offset, flash), recoil| {
            (offset + recoil.0, flash.max(recoil.1))
        })
    }

    fn lantern(&self) -> Flight {
        let Motion { visuals, began, .. } = self.motion;
        visuals
            .iter()
            .find_map(|visual| visual.lantern_flight(*began, self.clock))
            .unwrap_or_default()
    }

    fn limits(&self, pos: Pos, settled: Limits) -> Limits {
        let done = self.landed.unwrap_or(1.0).min(self.glide);
        let Some(before) = self.motion.before.as_ref().filter(|_| done < 1.0) else {
            return settled;
        };
        // A light that goes far passes cells that it lights neither before nor after.
        if self.motion.trail.len() > 1 || self.lantern().ground != Vec2::ZERO {
            Limits::NONE.mix(settled, done * done * done)
        } else if self.landed.is_some_and(|landed| landed < 1.0) {
            Limits::of(&before[pos])
        } else {
            Limits::of(&before[pos]).mix(settled, done)
        }
    }

    fn earlier(&self, pos: Pos) -> Option<&KnownCell> {
        self.landed.filter(|&landed| landed < 1.0)?;
        let Motion { visuals, began, before, .. } = self.motion;
        let awaited = visuals.iter().any(|visual| visual.is_flying_to(pos, *began, self.clock));
        Some(&before.as_ref().filter(|_| awaited)?[pos])
    }

    fn flashes(&self) -> impl Iterator<Item = Light> {
        self.motion.visuals.iter().filter_map(|visual| visual.light(self.motion.began, self.clock))
    }

    fn flicker(&self) -> Option<(f32, f32)> {
        self.clock.flicker()
    }
}
