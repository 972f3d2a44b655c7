//! The message log.

use crate::content::Content;
use std::collections::VecDeque;

use super::describe;
use crate::game::Event;
use crate::store::{Message, Tone};
use crate::ui::input::Keymap;

/// The latest messages, oldest first.
#[derive(Default)]
pub struct MessageLog {
    /// Each with the value of `commands` when it was said, unless that was in an earlier sitting.
    messages: VecDeque<(Message, Option<u32>)>,
    /// How many commands the player has given.
    commands: u32,
}

impl MessageLog {
    const MAX_MESSAGES: usize = 200;
    /// How far back among the fresh messages a repeat is looked for.
    const REPEAT_WINDOW: usize = 4;

    pub fn new(messages: Vec<Message>) -> Self {
        let old = messages.len().saturating_sub(Self::MAX_MESSAGES);
        let kept =
            messages.into_iter().skip(old).map(|it| Message { text: truncated(&it.text), ..it });
        Self { messages: kept.map(|message| (message, None)).collect(), commands: 0 }
    }

    /// Adds a message. One that repeats the last, or another of this command's, raises its count.
    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        let text = truncated(&text.to_string());
        let count = self.messages.len();
        let fresh = self.newest_first().take(Self::REPEAT_WINDOW).filter(|it| it.1 == 0).count();
        let mut recent = count.saturating_sub(fresh.max(1))..count;
        let repeat = recent.find(|&index| self.messages[index].0.text == text);
        let earlier = repeat.and_then(|index| self.messages.remove(index));
        let times = earlier.map_or(1, |(earlier, _)| earlier.times.saturating_add(1));
        self.messages.push_back((Message { text, tone, times }, Some(self.commands)));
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
        self.commands += 1;
    }

    /// The last `count` messages, oldest first.
    pub fn latest(&self, count: usize) -> impl ExactSizeIterator<Item = &Message> {
        self.messages.iter().skip(self.messages.len().saturating_sub(count)).map(|entry| &entry.0)
    }

    /// The messages of this sitting, each with how many commands ago it was said.
    pub fn newest_first(&self) -> impl Iterator<Item = (&Message, u32)> {
        let aged = self.messages.iter().rev();
        aged.map_while(|(message, said)| Some((message, self.commands - (*said)?)))
    }
}

/// Cuts a message short, because a fault can quote a file at any length.
pub fn truncated(text: &str) -> String {
    text.trim_end().chars().take(500).collect()
}
