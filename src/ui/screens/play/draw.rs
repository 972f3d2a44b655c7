//! A run with its prompts, as a draw list and as plain text.

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use crate::ui::input::{Command, Keymap};
use crate::ui::map::{Hud, Note, Pointing, text_map};
use crate::ui::text::describe;
use crate::ui::text::describe::Description;
use crate::ui::widgets::{Hint, Painter, palette};

impl Play {
    /// A `warning` is shown for as long as it is given.
    pub fn draw(&mut self, painter: &mut Painter, warning: Option<String>) {
        let (keys, pointing) = (painter.context.keys(), self.pointing());
        let whole = matches!(self.prompt, Some(Prompt::Cell(TargetPurpose::WholeMap, _)));
        self.run_view.draw_map(painter, &pointing, whole);
        let notes = [
            warning.map(|text| Note::plain(text, palette::DANGER)),
            self.description_note(&pointing),
            self.advice_note(&pointing, keys),
        ];
        let hud = Hud {
            hints: self.hints(keys),
            passing_hints: self.passing_hints(keys),
            notes: notes.into_iter().flatten().collect(),
            cursor: pointing.cursor,
            whole,
            watched: false,
        };
        self.run_view.draw_hud(painter, hud);
        if let Some(dialog) = self.dialog(keys) {
            dialog.draw_over(painter);
        }
    }

    fn description_note(&self, pointing: &Pointing) -> Option<Note> {
        let Description { icon, title, text } = self.description(pointing)?;
        let color = if pointing.risky { palette::DANGER } else { palette::BRIGHT };
        Some(Note { icon, text, ..Note::plain(title, color) })
    }

    fn advice_note(&self, pointing: &Pointing, keys: &Keymap) -> Option<Note> {
        let free = self.prompt.is_none() && self.is_living() && pointing.preview.is_none();
        let (text, mut hints) = self.tutorial.advice(keys).filter(|_| free)?;
        hints.push(keys.hint(Command::Confirm, "got it"));
        Some(Note { hints, ..Note::plain(text, palette::BRIGHT) })
    }

    pub fn text(&self, keys: &Keymap) -> String {
        let messages = self.run_view.log.latest(8).map(ToString::to_string);
        let card = self
            .description(&self.pointing())
            .map(|about| format!("{}\n{}", about.title.trim_end(), about.text));
        let advice = self
            .tutorial
            .advice(keys)
            .map(|(text, hints)| format!("Hint: {text}   {}", Hint::across(&hints)));
        let lines = text_map(self.seen())
            .into_iter()
            .chain(describe::situation(self.seen()))
            .chain(messages);
        let hints: Vec<Hint> =
            self.hints(keys).into_iter().chain(self.passing_hints(keys)).collect();
        let last =
            self.dialog(keys).map_or_else(|| Hint::across(&hints), |dialog| format!("\n{dialog}"));
        lines.chain(card.or(advice)).chain([last]).map(|line| line + "\n").collect()
    }
}
