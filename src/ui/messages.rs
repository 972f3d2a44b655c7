//! The message log, and the words for each event.

use std::collections::VecDeque;

use super::{Theme, palette};
use crate::game::Event;
use crate::game::content::{Kind, Monster};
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
        let text = text.to_string();
        let times =
            self.messages.pop_back_if(|last| last.text == text).map_or(1, |last| last.times + 1);
        self.messages.push_back(Message { text, color, times, fresh: true });
        if self.messages.len() > Self::KEPT {
            self.messages.pop_front();
        }
    }

    pub fn report(&mut self, event: Event) {
        let (text, color) = words(event);
        self.say(text, color);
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
    pub fn draw(&self, list: &mut DrawList, theme: &Theme, rect: Rect) {
        list.fill(rect, palette::PANEL);
        list.fill(Rect { h: theme.px(1), ..rect }, palette::RULE);
        let inner = rect.inset(theme.margin() * 2 / 3);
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

fn words(event: Event) -> (String, Color) {
    let you = |kind: Kind<Monster>| kind.id() == "player";
    match event {
        Event::Attacked { attacker, target, damage } => match (you(attacker), damage) {
            (true, Some(damage)) => {
                (format!("You hit the {} for {damage}.", target.name()), palette::TEXT)
            }
            (true, None) => (format!("You miss the {}.", target.name()), palette::TEXT),
            (false, Some(damage)) => {
                (format!("The {} hits you for {damage}.", attacker.name()), palette::DANGER)
            }
            (false, None) => (format!("The {} misses you.", attacker.name()), palette::TEXT),
        },
        Event::Died(kind) if you(kind) => ("You die.".into(), palette::DANGER),
        Event::Died(kind) => (format!("The {} dies.", kind.name()), palette::GOOD),
        Event::Descended(depth) => (format!("You climb down to floor {depth}."), palette::GOLD),
        Event::Revealed => ("The floor is laid bare. This run is unscored.".into(), palette::GOLD),
    }
}
