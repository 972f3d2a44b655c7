//! The message log, and the words for each event.

use std::collections::VecDeque;

use super::keymap::{Command, Keymap};
use super::{Painter, describe, palette};
use crate::game::content::{Class, Kind, Monster, RULES, Region, one};
use crate::game::{Cause, Event};
use crate::gfx::{Align, Rect};
use crate::store::{Message, Tone};

/// The latest messages, oldest first.
#[derive(Default)]
pub(super) struct Log {
    messages: VecDeque<Message>,
    /// How many of them have come since the player's last command.
    fresh: usize,
}

impl Log {
    const KEPT: usize = 200;
    /// How far back among the fresh messages a repeat is looked for.
    const FOLD: usize = 4;

    pub fn of(messages: Vec<Message>) -> Self {
        let old = messages.len().saturating_sub(Self::KEPT);
        let kept =
            messages.into_iter().skip(old).map(|it| Message { text: clipped(&it.text), ..it });
        Self { messages: kept.collect(), fresh: 0 }
    }

    /// Adds a message. One that repeats the last, or another of this command's, is counted in.
    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        let (text, count) = (clipped(&text.to_string()), self.messages.len());
        let mut recent = count.saturating_sub(self.fresh.clamp(1, Self::FOLD))..count;
        let repeat = recent.find(|&index| self.messages[index].text == text);
        let earlier = repeat.and_then(|index| self.messages.remove(index));
        self.fresh = (self.fresh + usize::from(earlier.is_none())).clamp(1, Self::KEPT);
        let times = earlier.map_or(1, |earlier| earlier.times.saturating_add(1));
        self.messages.push_back(Message { text, tone, times });
        if self.messages.len() > Self::KEPT {
            self.messages.pop_front();
        }
    }

    pub fn report(&mut self, event: Event, keys: &Keymap) {
        if let Some((text, tone)) = words(event, keys) {
            self.say(text, tone);
        }
    }

    /// Fades what has been said so far.
    pub fn age(&mut self) {
        self.fresh = 0;
    }

    /// The last `count` messages, oldest first.
    pub fn latest(&self, count: usize) -> impl ExactSizeIterator<Item = &Message> {
        self.messages.iter().skip(self.messages.len().saturating_sub(count))
    }

    /// Draws as many as fit, with the newest at the bottom. A click shows them all.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        painter.target(rect, Command::Messages);
        let (font, mut bottom) = (&painter.theme.text, rect.bottom());
        for (age, message) in self.messages.iter().rev().enumerate() {
            let text = message.to_string();
            let runs = [(
                text.as_str(),
                if age < self.fresh { palette::of_tone(message.tone) } else { palette::FAINT },
            )];
            let top = bottom - font.measure(&runs, rect.w).y;
            if top < rect.y && age > 0 {
                break;
            }
            let top = top.max(rect.y);
            painter.write(font, Rect { y: top, h: bottom - top, ..rect }, Align::Left, &runs);
            bottom = top;
        }
    }
}

/// A fault can quote a file at any length.
pub(super) fn clipped(text: &str) -> String {
    text.trim_end().chars().take(500).collect()
}

fn words(event: Event, keys: &Keymap) -> Option<(String, Tone)> {
    use Tone::{Bad, Good, Notable, Plain};
    let you = |kind: Kind<Monster>| kind.id() == "player";
    let (text, tone) = match event {
        Event::Hurt(victim, n, Cause::Monster(by), _) if you(by) => {
            (format!("you hit the {} for {n}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, Cause::Fire, _) if you(victim) => (format!("you burn for {n}"), Bad),
        Event::Hurt(victim, n, Cause::Fire, _) => {
            (format!("the {} burns for {n}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, Cause::Poison, _) if you(victim) => {
            (format!("poison takes {n} from you"), Bad)
        }
        Event::Hurt(victim, n, Cause::Poison, _) => {
            (format!("poison takes {n} from the {}", victim.name()), Plain)
        }
        Event::Hurt(victim, n, by, _) if you(victim) => {
            (format!("the {} hits you for {n}", by.name()), Bad)
        }
        Event::Hurt(victim, n, by, _) => {
            (format!("the {} hits the {} for {n}", by.name(), victim.name()), Plain)
        }
        Event::Missed(by, victim, _) if you(by) => {
            (format!("you miss the {}", victim.name()), Plain)
        }
        Event::Missed(by, _, _) => (format!("the {} misses you", by.name()), Plain),
        Event::Swung(..) | Event::Flew(..) => return None,
        Event::Sneaked => ("you strike by surprise".into(), Good),
        Event::Healed(kind, n, _) if you(kind) => (format!("you regain {n} health"), Good),
        Event::Healed(kind, n, _) => (format!("the {} regains {n} health", kind.name()), Plain),
        Event::Died(kind, _) if you(kind) => ("you die".into(), Bad),
        Event::Died(kind, _) => (format!("the {} dies", kind.name()), Good),
        Event::Afflicted(kind, status) if you(kind) => {
            (format!("you are {}", describe::status(status)), Notable)
        }
        Event::Afflicted(kind, status) => {
            (format!("the {} is {}", kind.name(), describe::status(status)), Plain)
        }
        Event::Spotted(kind) => (format!("you see {}", one(kind.name())), Notable),
        Event::Noticed(kind) => (format!("the {} comes for you", kind.name()), Notable),
        Event::Menaced(kind, way) => (
            format!(
                "{} stirs in the dark to the {}, about to attack",
                one(kind.name()),
                way.name()
            ),
            Bad,
        ),
        Event::Invoked(cause) => {
            (format!("the {} {}", cause.name(), cause.power().map_or("", |power| &power.verb)), Bad)
        }
        Event::Burst(kind) => (
            format!(
                "the {} {}",
                kind.name(),
                kind.row().on_death.as_ref().map_or("", |power| &power.verb)
            ),
            Bad,
        ),
        Event::Faltering => ("you are badly hurt".into(), Bad),
        Event::Struggled => ("you are stuck fast".into(), Plain),
        Event::Found(terrain) => (format!("the light shows {}", one(terrain.name())), Notable),
        Event::Worked(terrain) if terrain.glow.is_some() => {
            (format!("you light the brazier with {} oil", RULES.brazier_oil), Good)
        }
        Event::Worked(_) => ("you smash your way through".into(), Plain),
        Event::Took(item, n) => match item.class() {
            Class::Oil => (format!("you pour in {n} oil"), Good),
            Class::Gold => (format!("you pocket {n} gold"), Plain),
            Class::Flame => (
                "you lift the First Flame, and the whole mine wakes. Run for the way out".into(),
                Notable,
            ),
            _ => (format!("taken: {}", describe::stack(item, n)), Good),
        },
        Event::Underfoot(item) => (format!("here lies {}", item.one()), Plain),
        Event::Used(item) => match (item.class, &item.power) {
            (Class::Potion | Class::Scroll, Some(power)) => {
                (format!("the {} {}", item.name(), describe::effects(&power.effects)), Plain)
            }
            _ => (format!("you use the {}", item.name()), Plain),
        },
        Event::Wore(item) => (format!("you take up the {}", item.name()), Plain),
        Event::Dropped(item) => (format!("you let go of the {}", item.name()), Plain),
        Event::Gifted(gift) => {
            (format!("you gain {}: {}", gift.name(), describe::bonus(&gift.bonus)), Good)
        }
        Event::Drained(n) => (format!("you lose {n} oil"), Bad),
        Event::OilLow => (
            format!(
                "your oil is running low. {} shutters the lantern, which saves it",
                keys.label(Command::Shutter)
            ),
            Bad,
        ),
        Event::OilOut => ("your lantern gutters out".into(), Bad),
        Event::GloomGathers => {
            ("something has sensed you in the dark. Bright light will put it off".into(), Bad)
        }
        Event::Hunted => ("something is coming for you".into(), Bad),
        Event::Descended(depth) => {
            let region = Region::of(depth);
            let arrival =
                if region.floors.least == depth { region.row().arrival.as_str() } else { "" };
            return Some((format!("You climb down to floor {depth}. {arrival}"), Notable));
        }
        Event::Mapped => ("the floor is laid bare".into(), Notable),
        Event::Escaped => ("you climb into daylight".into(), Notable),
    };
    Some((describe::sentence(&text), tone))
}
