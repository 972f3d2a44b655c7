//! Hints that teach the game as it comes up. Each is given once to a player, not once in a run.

use super::lessons::{LESSONS, Lesson};
use crate::game::Observation;
use crate::ui::context::Context;
use crate::ui::input::Keymap;
use crate::ui::screens::Request;
use crate::ui::widgets::Hint;

/// A hint that has not been acted on goes away after this many turns.
const MAX_TURNS_SHOWN: u32 = 12;
/// The lessons of puzzles, which exploring would walk past.
const STOPS_A_JOURNEY: [&str; 3] = ["mirror", "dark-door", "bridge"];

#[derive(Default)]
pub(super) struct Tutorial {
    /// The lesson that is showing, and the turn on which it appeared.
    showing: Option<(&'static Lesson, u32)>,
    /// The lessons that have been dismissed since the last update.
    dismissed: Vec<&'static str>,
}

impl Tutorial {
    /// Dismisses a lesson that no longer applies or has been ignored, and chooses the next. Returns
    /// the change of settings that marks dismissed lessons as seen.
    pub fn update(&mut self, seen: &Observation, context: &Context) -> Option<Request> {
        if let Some((lesson, since)) = self.showing
            && (!(lesson.applies)(seen) || seen.turn >= since + MAX_TURNS_SHOWN)
        {
            self.dismiss();
        }
        self.choose(seen, context);
        if self.dismissed.is_empty() {
            return None;
        }
        let ids = self.dismissed.drain(..).map(String::from);
        Some(Request::change_settings(context, |settings| settings.hints_seen.extend(ids)))
    }

    /// Shows the most pressing lesson that applies and has not been seen.
    pub fn choose(&mut self, seen: &Observation, context: &Context) {
        let is_new =
            |lesson: &Lesson| !self.dismissed.contains(&lesson.id) && !was_seen(lesson, context);
        let next = LESSONS.iter().find(|lesson| is_new(lesson) && (lesson.applies)(seen));
        if next.map(|lesson| lesson.id) != self.showing.map(|(lesson, _)| lesson.id) {
            self.showing = next.map(|lesson| (lesson, seen.turn));
        }
    }

    /// Whether a step has brought a puzzle into sight that the player has yet to be taught.
    pub fn is_worth_a_stop(before: &Observation, after: &Observation, context: &Context) -> bool {
        LESSONS.iter().any(|lesson| {
            STOPS_A_JOURNEY.contains(&lesson.id)
                && !was_seen(lesson, context)
                && (lesson.applies)(after)
                && !(lesson.applies)(before)
        })
    }

    pub fn dismiss(&mut self) {
        if let Some((lesson, _)) = self.showing.take() {
            self.dismissed.push(lesson.id);
        }
    }

    pub fn advice(&self, keys: &Keymap) -> Option<(&'static str, Vec<Hint>)> {
        let (lesson, _) = self.showing?;
        Some((
            lesson.text,
            lesson.commands.iter().map(|&command| keys.hint(command, command.does())).collect(),
        ))
    }
}

fn was_seen(lesson: &Lesson, context: &Context) -> bool {
    context.settings().hints_seen.iter().any(|id| id == lesson.id)
}
