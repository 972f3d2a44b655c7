//! The message log, and the words for each event.

use std::collections::VecDeque;

use super::keymap::Command;
use super::{Theme, describe, palette};
use crate::game::content::{Class, Kind, Monster, RULES, Region, one};
use crate::game::{Cause, Event};
use crate::gfx::{Align, Color, DrawList, Rect};

/// The latest messages, oldest first.
#[derive(Default)]
pub(super) struct Log {
    messages: VecDeque<Message>,
}

struct Message {
    text: String,
    color: Color,
    times: u32,
    /// Whether it came since the player's last command.
    fresh: bool,
}

impl Message {
    fn shown(&self) -> String {
        if self.times > 1 { format!("{} (x{})", self.text, self.times) } else { self.text.clone() }
    }
}

impl Log {
    const KEPT: usize = 100;

    /// Adds a message, or counts it if it repeats the last.
    pub fn say(&mut self, text: impl ToString, color: Color) {
        let text = text.to_string().trim_end().to_owned();
        let times =
            self.messages.pop_back_if(|last| last.text == text).map_or(1, |last| last.times + 1);
        self.messages.push_back(Message { text, color, times, fresh: true });
        if self.messages.len() > Self::KEPT {
            self.messages.pop_front();
        }
    }

    pub fn report(&mut self, event: Event) {
        if let Some((text, color)) = words(event) {
            self.say(text, color);
        }
    }

    /// Fades what has been said so far.
    pub fn age(&mut self) {
        self.messages.iter_mut().for_each(|message| message.fresh = false);
    }

    /// The last `count` messages, oldest first.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = String> {
        self.messages.iter().skip(self.messages.len().saturating_sub(count)).map(Message::shown)
    }

    /// Draws as many as fit, with the newest at the bottom.
    pub fn draw(&self, list: &mut DrawList, theme: &Theme, inner: Rect) {
        let mut bottom = inner.bottom();
        for message in self.messages.iter().rev() {
            let text = message.shown();
            let runs =
                [(text.as_str(), if message.fresh { message.color } else { palette::FAINT })];
            let top = bottom - theme.text.measure(&runs, inner.w).y;
            if top < inner.y && bottom < inner.bottom() {
                break;
            }
            let top = top.max(inner.y);
            list.paragraph(
                &theme.text,
                Rect { y: top, h: bottom - top, ..inner },
                Align::Left,
                &runs,
            );
            bottom = top - theme.px(1);
        }
    }
}

fn words(event: Event) -> Option<(String, Color)> {
    use palette::{DANGER, GOLD, GOOD, TEXT};
    let you = |kind: Kind<Monster>| kind.id() == "player";
    let (text, color) = match event {
        Event::Hurt(victim, n, Cause::Monster(by), _) if you(by) => {
            (format!("you hit the {} for {n}", victim.name()), TEXT)
        }
        Event::Hurt(victim, n, Cause::Fire, _) if you(victim) => {
            (format!("you burn for {n}"), DANGER)
        }
        Event::Hurt(victim, n, Cause::Fire, _) => {
            (format!("the {} burns for {n}", victim.name()), TEXT)
        }
        Event::Hurt(victim, n, Cause::Poison, _) if you(victim) => {
            (format!("poison takes {n} from you"), DANGER)
        }
        Event::Hurt(victim, n, Cause::Poison, _) => {
            (format!("poison takes {n} from the {}", victim.name()), TEXT)
        }
        Event::Hurt(victim, n, by, _) if you(victim) => {
            (format!("the {} hits you for {n}", by.name()), DANGER)
        }
        Event::Hurt(victim, n, by, _) => {
            (format!("the {} hits the {} for {n}", by.name(), victim.name()), TEXT)
        }
        Event::Missed(by, victim, _) if you(by) => {
            (format!("you miss the {}", victim.name()), TEXT)
        }
        Event::Missed(by, _, _) => (format!("the {} misses you", by.name()), TEXT),
        Event::Swung(..) | Event::Flew(..) => return None,
        Event::Sneaked => ("you strike by surprise".into(), GOOD),
        Event::Healed(kind, n, _) if you(kind) => (format!("you regain {n} health"), GOOD),
        Event::Healed(kind, n, _) => (format!("the {} regains {n} health", kind.name()), TEXT),
        Event::Died(kind, _) if you(kind) => ("you die".into(), DANGER),
        Event::Died(kind, _) => (format!("the {} dies", kind.name()), GOOD),
        Event::Afflicted(kind, status) if you(kind) => {
            (format!("you are {}", describe::status(status)), GOLD)
        }
        Event::Afflicted(kind, status) => {
            (format!("the {} is {}", kind.name(), describe::status(status)), TEXT)
        }
        Event::Spotted(kind) => (format!("you see {}", one(kind.name())), GOLD),
        Event::Noticed(kind) => (format!("the {} comes for you", kind.name()), GOLD),
        Event::Menaced(kind, way) => (
            format!(
                "{} stirs in the dark to the {}, about to attack",
                one(kind.name()),
                way.name()
            ),
            DANGER,
        ),
        Event::Invoked(cause) => (
            format!("the {} {}", cause.name(), cause.power().map_or("", |power| &power.verb)),
            DANGER,
        ),
        Event::Burst(kind) => (
            format!(
                "the {} {}",
                kind.name(),
                kind.row().on_death.as_ref().map_or("", |power| &power.verb)
            ),
            DANGER,
        ),
        Event::Faltering => ("you are badly hurt".into(), DANGER),
        Event::Struggled => ("you are stuck fast".into(), TEXT),
        Event::Found(terrain) => (format!("the light shows {}", one(terrain.name())), GOLD),
        Event::Worked(terrain) if terrain.glow.is_some() => {
            (format!("you light the brazier with {} oil", RULES.brazier_oil), GOOD)
        }
        Event::Worked(_) => ("you smash your way through".into(), TEXT),
        Event::Took(item, n) => match item.class() {
            Class::Oil => (format!("you pour in {n} oil"), GOOD),
            Class::Gold => (format!("you pocket {n} gold"), TEXT),
            Class::Flame => (
                "you lift the First Flame, and the whole mine wakes. Run for the way out".into(),
                GOLD,
            ),
            _ => (format!("taken: {}", describe::stack(item, n)), GOOD),
        },
        Event::Underfoot(item) => (format!("here lies {}", one(item.name())), TEXT),
        Event::Used(item) => match (item.class, &item.power) {
            (Class::Potion | Class::Scroll, Some(power)) => {
                (format!("the {} {}", item.name(), describe::effects(&power.effects)), TEXT)
            }
            _ => (format!("you use the {}", item.name()), TEXT),
        },
        Event::Wore(item) => (format!("you take up the {}", item.name()), TEXT),
        Event::Dropped(item) => (format!("you let go of the {}", item.name()), TEXT),
        Event::Gifted(gift) => {
            (format!("you gain {}: {}", gift.name(), describe::bonus(&gift.bonus)), GOOD)
        }
        Event::Drained(n) => (format!("you lose {n} oil"), DANGER),
        Event::OilLow => (
            format!(
                "your oil is running low. {} shutters the lantern, which saves it",
                Command::Shutter.key()
            ),
            DANGER,
        ),
        Event::OilOut => ("your lantern gutters out".into(), DANGER),
        Event::GloomGathers => {
            ("something has sensed you in the dark. Bright light will put it off".into(), DANGER)
        }
        Event::Hunted => ("something is coming for you".into(), DANGER),
        Event::Descended(depth) => {
            let region = Region::of(depth);
            let arrival =
                if region.floors.least == depth { region.row().arrival.as_str() } else { "" };
            return Some((format!("You climb down to floor {depth}. {arrival}"), GOLD));
        }
        Event::Mapped => ("the floor is laid bare".into(), GOLD),
        Event::Escaped => ("you climb into daylight".into(), GOLD),
    };
    Some((describe::sentence(&text), color))
}
