//! The message log.

use crate::content::Content;
use std::collections::VecDeque;

use super::describe;
use crate::game::Event;
use crate::gfx::{Align, Rect};
use crate::store::{Message, Tone};
use crate::ui::input::{Command, Keymap};
use crate::ui::widgets::{Painter, palette};

/// The latest messages, oldest first.
#[derive(Default)]
pub struct MessageLog {
    messages: VecDeque<Message>,
    /// How many of them have come since the player's last command.
    fresh: usize,
}

impl MessageLog {
    const MAX_MESSAGES: usize = 200;
    /// How far back among the fresh messages a repeat is looked for.
    const REPEAT_WINDOW: usize = 4;

    pub fn new(messages: Vec<Message>) -> Self {
        let old = messages.len().saturating_sub(Self::MAX_MESSAGES);
        let kept =
            messages.into_iter().skip(old).map(|it| Message { text: truncated(&it.text), ..it });
        Self { messages: kept.collect(), fresh: 0 }
    }

    /// Adds a message. One that repeats the last, or another of this command's, raises its count.
    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        let text = truncated(&text.to_string());
        let count = self.messages.len();
        let mut recent = count.saturating_sub(self.fresh.clamp(1, Self::REPEAT_WINDOW))..count;
        let repeat = recent.find(|&index| self.messages[index].text == text);
        let earlier = repeat.and_then(|index| self.messages.remove(index));
        self.fresh = (self.fresh + usize::from(earlier.is_none())).clamp(1, Self::MAX_MESSAGES);
        let times = earlier.map_or(1, |earlier| earlier.times.saturating_add(1));
        self.messages.push_back(Message { text, tone, times });
        if self.messages.len() > Self::MAX_MESSAGES {
            self.messages.pop_front();
        }
    }

    pub fn report(&mut self, content: &Content, event: Event, keys: &Keymap) {
        if let Some((text, tone)) = describe::event(content, event, keys) {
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
        painter.hotspot(rect, Command::Messages);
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

/// Cuts a message short, because a fault can quote a file at any length.
pub fn truncated(text: &str) -> String {
    text.trim_end().chars().take(500).collect()
}
