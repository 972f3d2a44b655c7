//! What flies, flashes and sparks over the map.

use std::time::Duration;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::cell_hash::cell_random;
use super::embers::spark;
use super::scene::Flight;
use crate::content::{Class, Content, Effect, Id, Monster};
use crate::game::{Cause, Event};
use crate::gfx::{Camera, Color, Light, Orientation, Rect, Style};
use crate::ui::context::{Theme, TileId, UiTile, ViewKind};
use crate::ui::widgets::{Clock, Painter, ease_out, palette};
use crate::world::{Pos, distance};

/// The time from one blow of a turn to the next, and the latest that any may start.
const BLOW_INTERVAL: Duration = Duration::from_millis(90);
const MAX_DELAY: Duration = Duration::from_millis(700);
/// The time for which a missile crosses one cell.
const FLIGHT_PER_CELL: Duration = Duration::from_millis(28);

/// One thing to show, some time after the command.
pub struct Visual {
    delay: Duration,
    length: Duration,
    pos: Pos,
    kind: VisualKind,
}

enum VisualKind {
    /// A blow from this cell.
    Swing(Pos),
    /// A missile from this cell, which will change the cells within this radius.
    Missile(Pos, Cause, i32),
    /// The lantern, from this cell. The scene draws it.
    Lantern(Pos),
    Blast(i32, Color),
    /// The glare of a flare, to this radius.
    Glare(i32),
    /// A wound. One to the hero shakes the camera.
    Flash {
        shakes: bool,
    },
    /// Words that rise, starting so many lines up.
    FloatingText(String, Color, i32),
    Corpse(Id<Monster>),
    Fall(Id<Monster>),
}

/// The visuals for the events of one turn, one blow after another.
pub fn visuals(content: &Content, events: &[Event]) -> Vec<Visual> {
    let mut visuals = Vec::<Visual>::new();
    // When the present blow lands, and when the next may start.
    let mut delay = Duration::ZERO;
    let mut next = Duration::ZERO;
    let ms = Duration::from_millis;
    for &event in events {
        let words = |pos, text: String, color| {
            let earlier = visuals.iter().filter(|visual| {
                visual.pos == pos && matches!(visual.kind, VisualKind::FloatingText(..))
            });
            (pos, ms(750), VisualKind::FloatingText(text, color, earlier.count() as i32))
        };
        let shown = match event {
            Event::Swung { attacker, target } => {
                delay = next;
                next = (next + BLOW_INTERVAL).min(MAX_DELAY);
                vec![(target.pos, ms(150), VisualKind::Swing(attacker.pos))]
            }
            Event::Flew { cause, from, to, radius } => {
                let length = FLIGHT_PER_CELL * distance(from, to) as u32;
                if from != to {
                    let kind = VisualKind::Missile(from, cause, radius);
                    visuals.push(Visual { delay: next, length, pos: to, kind });
                }
                delay = (next + length).min(MAX_DELAY);
                next = delay;
                vec![(to, ms(380), VisualKind::Blast(radius, color_of(content, cause)))]
            }
            Event::LanternLeft { from, to } if from != to => {
                next = (2 * FLIGHT_PER_CELL * distance(from, to) as u32).min(MAX_DELAY);
                vec![(to, next, VisualKind::Lantern(from))]
            }
            Event::Flared { pos, radius } => vec![(pos, ms(450), VisualKind::Glare(radius))],
            Event::Fell { monster, .. } => {
                vec![(monster.pos, ms(550), VisualKind::Fall(monster.kind))]
            }
            Event::Died { creature }
                if events.iter().any(
                    |it| matches!(it, Event::Fell { monster, .. } if monster.id == creature.id),
                ) =>
            {
                continue;
            }
            Event::Hurt { victim, damage, .. } => {
                let color = if victim.id.is_hero() { palette::DANGER } else { palette::BRIGHT };
                vec![
                    (victim.pos, ms(180), VisualKind::Flash { shakes: victim.id.is_hero() }),
                    words(victim.pos, format!("-{damage}"), color),
                ]
            }
            Event::Healed { creature, amount } => {
                vec![words(creature.pos, format!("+{amount}"), palette::GOOD)]
            }
            Event::Missed { target, .. } => vec![words(target.pos, "miss".into(), palette::FAINT)],
            Event::Died { creature } => {
                vec![(creature.pos, ms(400), VisualKind::Corpse(creature.kind))]
            }
            _ => continue,
        };
        visuals.extend(shown.into_iter().map(|(pos, length, kind)| Visual {
            delay,
            length,
            pos,
            kind,
        }));
    }
    visuals
}

fn color_of(content: &Content, cause: Cause) -> Color {
    let fiery = |effect: &Effect| matches!(effect, Effect::Scorch(_) | Effect::Ignite(_));
    match cause {
        _ if cause.power(content).is_some_and(|power| power.effects.iter().any(fiery)) => {
            palette::FIRE
        }
        Cause::Monster(kind) => content[kind].color.into(),
        Cause::Item(kind) => content[kind].color.into(),
        Cause::Trap(kind) => content[kind].color.into(),
        Cause::Fire | Cause::Poison => palette::FIRE,
    }
}

impl Visual {
    fn progress(&self, began: Duration, clock: &Clock) -> f32 {
        clock.progress(began + self.delay, self.length)
    }

    /// How far it moves the figure on `pos`, and how white it makes it.
    pub fn recoil(&self, pos: Pos, began: Duration, clock: &Clock) -> (Vec2, u8) {
        match (&self.kind, self.progress(began, clock)) {
            (&VisualKind::Swing(from), done) if from == pos => {
                ((self.pos - from).signum().as_vec2() * done * (1.0 - done) * 1.4, 0)
            }
            (VisualKind::Flash { .. }, done) if self.pos == pos && done > 0.0 => {
                (Vec2::Y * done * (1.0 - done) * -0.4, ((1.0 - done) * 255.0) as u8)
            }
            _ => (Vec2::ZERO, 0),
        }
    }

    /// How far it moves the camera.
    pub fn shake(&self, began: Duration, clock: &Clock) -> Vec2 {
        let VisualKind::Flash { shakes: true } = self.kind else { return Vec2::ZERO };
        let done = self.progress(began, clock);
        let swing = ((done * 3.0).fract() * 2.0 - 1.0) * f32::from(done > 0.0);
        vec2(0.07, 0.04) * swing * (1.0 - done)
    }

    /// How far along it is, if it is something that flies.
    pub fn flown(&self, began: Duration, clock: &Clock) -> Option<f32> {
        matches!(self.kind, VisualKind::Missile(..) | VisualKind::Lantern(_))
            .then(|| self.progress(began, clock))
    }

    /// Whether it is a missile that will change `pos` when it lands.
    pub fn is_flying_to(&self, pos: Pos, began: Duration, clock: &Clock) -> bool {
        matches!(self.kind, VisualKind::Missile(_, _, radius) if distance(pos, self.pos) <= radius + 1)
            && self.progress(began, clock) < 1.0
    }

    /// Where it has the lantern, which flies in an arc.
    pub fn lantern_flight(&self, began: Duration, clock: &Clock) -> Option<Flight> {
        let VisualKind::Lantern(from) = self.kind else { return None };
        let done = self.progress(began, clock);
        Some(Flight {
            ground: (from - self.pos).as_vec2() * (1.0 - done),
            height: 3.0 * done * (1.0 - done),
        })
    }

    /// The light that it gives at the moment.
    pub fn light(&self, began: Duration, clock: &Clock) -> Option<Light> {
        let (radius, color, strength) = match self.kind {
            VisualKind::Glare(radius) => (radius as f32 + 4.0, palette::LAMPLIGHT, 7.0),
            VisualKind::Blast(radius @ 1.., color) => (radius as f32 + 4.0, color, 4.0),
            _ => return None,
        };
        let done = self.progress(began, clock);
        let amount = color.light(strength * (1.0 - done) * (1.0 - done));
        (done > 0.0 && done < 1.0).then(|| Light::point(self.pos.as_vec2() + 0.5, radius, amount))
    }

    pub fn draw(&self, began: Duration, painter: &mut Painter, camera: &Camera) {
        let done = self.progress(began, painter.clock);
        // One that is about to die is already gone from the observation, so it shows from the start.
        if done == 1.0
            || done == 0.0 && !matches!(self.kind, VisualKind::Corpse(_) | VisualKind::Fall(_))
        {
            return;
        }
        let cell = camera.cell_rect(self.pos);
        let fade = ((1.0 - done * done) * 255.0) as u8;
        let content = &*painter.context.content;
        let tiled = painter.context.settings().view == ViewKind::Tile;
        match &self.kind {
            VisualKind::Flash { .. } | VisualKind::Lantern(_) => {}
            VisualKind::Glare(_) => {
                painter
                    .list
                    .glow(cell.inset(-3 * cell.w), palette::LAMPLIGHT.with_alpha(fade / 3 * 2));
                burst(
                    painter,
                    camera,
                    self.pos,
                    4.0 * ease_out(done),
                    palette::BRIGHT.with_alpha(fade),
                );
            }
            &VisualKind::Fall(kind) => {
                let rect = cell.inset((done * 8.0) as i32 * cell.w / 16);
                if tiled {
                    let spin = Orientation::UPRIGHT.turned((done * 4.0) as i32);
                    painter.picture(kind, rect, Style::PLAIN.opacity(fade).oriented(spin));
                } else {
                    painter.list.fill(rect, Color::from(content[kind].color).with_alpha(fade));
                }
            }
            &VisualKind::Swing(from) => {
                let rect = cell.offset((from - self.pos).signum() * cell.w / 4);
                painter.picture(
                    UiTile::Slash,
                    rect,
                    Style::PLAIN.opacity(fade).oriented(heading(self.pos - from)),
                );
            }
            &VisualKind::Missile(from, cause, _) => {
                let rect = Rect::at(
                    camera.to_screen(from.as_vec2().lerp(self.pos.as_vec2(), done)),
                    cell.size(),
                );
                painter.glow(rect.inset(-cell.w / 4), color_of(content, cause), 120);
                match cause {
                    Cause::Item(kind)
                        if tiled
                            && content[kind].class == Class::Missile
                            && content[kind].ammo.is_none() =>
                    {
                        painter.picture(
                            TileId::Item(kind),
                            rect,
                            Style::PLAIN.oriented(Orientation::UPRIGHT.turned((done * 6.0) as i32)),
                        );
                    }
                    _ => painter.picture(
                        UiTile::Bolt,
                        rect,
                        Style::tinted(color_of(content, cause).mix(Color::WHITE, 120))
                            .oriented(heading(self.pos - from)),
                    ),
                }
            }
            &VisualKind::Blast(radius, color) => {
                let reach = radius.min(6) as f32 + 0.6;
                // It grows in steps, as pixel art would.
                let grown = (reach * ease_out(done) * 2.0) as i32 * cell.w / 2;
                painter.list.glow(cell.inset(-grown), color.with_alpha(fade));
                burst(painter, camera, self.pos, reach * ease_out(done), color.with_alpha(fade));
            }
            VisualKind::FloatingText(text, color, lines) => {
                let Theme { text: small, heading: large, .. } = painter.theme;
                let font = if large.cell_size().y <= cell.h { large } else { small };
                let rise = (ease_out(done) * cell.h as f32 / 2.0) as i32
                    + (lines + 1) * font.cell_size().y;
                let at = ivec2(cell.centre().x - font.width(text) / 2, cell.y + cell.h / 4 - rise);
                let plate = Rect::at(at, ivec2(font.width(text), font.cell_size().y));
                painter.list.fill(plate, palette::PANEL.with_alpha(fade));
                painter.list.text(font, at, text, color.with_alpha(fade));
            }
            VisualKind::Corpse(kind) => {
                if tiled {
                    painter.picture(
                        TileId::Monster(*kind),
                        cell,
                        Style::PLAIN.opacity(((1.0 - done) * 255.0) as u8),
                    );
                }
                burst(
                    painter,
                    camera,
                    self.pos,
                    ease_out(done),
                    Color::from(content[*kind].color).with_alpha(fade),
                );
            }
        }
    }
}

/// Turns a sprite that points to the right towards the nearest side to `way`.
fn heading(way: IVec2) -> Orientation {
    Orientation::UPRIGHT.turned(if way.x.abs() >= way.y.abs() {
        1 - way.x.signum()
    } else {
        way.y.signum()
    })
}

/// Specks that have been thrown up to `reach` cells from the middle of `pos`.
fn burst(painter: &mut Painter, camera: &Camera, pos: Pos, reach: f32, color: Color) {
    for speck in 0..16 {
        let way = vec2(cell_random(pos, speck), cell_random(pos, speck + 16)) * 2.0 - 1.0;
        spark(painter, camera, pos.as_vec2() + 0.5 + way * reach, color);
    }
}
