//! The pack and its quick slots. The dialog lists the pack's rows, and then what is worn.

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use super::safeguards::Risk;
use crate::content::{Id, Item};
use crate::game::{Action, ApparentItem, QUICK_SLOTS};
use crate::store::Tone;
use crate::ui::context::Context;
use crate::ui::input::{Command, Intent, Keymap, ListAction, navigate_list};
use crate::ui::text::describe;
use crate::ui::widgets::{Dialog, DialogRow, Icon, palette};
use crate::window::Key;

/// The letter of each row. They are capitals, because small letters are commands.
const LETTERS: &str = "ABCDEFGHIJKL";

impl Play {
    /// What a row's letter asks for while the pack is open, whatever that key means elsewhere.
    pub fn pack_letter(&self, key: Key) -> Option<Intent> {
        let (Some(Prompt::Pack(selected)), Key::Char(letter)) = (self.prompt, key) else {
            return None;
        };
        let row = LETTERS.find(letter)?;
        Some(Intent::Select(if row < self.seen().pack.len() { row } else { selected }))
    }

    pub(super) fn use_quick_slot(&mut self, slot: usize, context: &Context) {
        if self.seen().item_in(slot).is_none() {
            let [key, pack] =
                [Command::QuickSlot(slot), Command::Pack].map(|it| context.keys().label(it));
            let text =
                format!("That slot is empty. In the pack ({pack}), {key} moves a row to it.");
            self.say(text, Tone::Plain);
        } else if self.is_aimed(slot) {
            self.prompt = Some(self.cell_prompt(TargetPurpose::Use(slot)));
        } else {
            self.act(Action::Use(slot, None), context);
        }
    }

    /// Takes an intent while the pack is open. Returns the action that closes it, if there is one.
    pub(super) fn in_pack(
        &mut self,
        mut row: usize,
        intent: Intent,
        context: &Context,
    ) -> Option<Action> {
        let count = self.seen().pack.len() + self.worn().count();
        let chosen = matches!(navigate_list(&mut row, count, intent), ListAction::Chosen(_));
        self.prompt = match (intent.command(), self.worn_in(row)) {
            (Some(Command::Pack), _) => None,
            (_, Some((place, _))) if chosen => return Some(Action::TakeOff(place)),
            _ if self.seen().item_in(row).is_none() => Some(Prompt::Pack(row)),
            (Some(Command::Drop), _) => return Some(Action::Drop(row)),
            (Some(Command::Throw), _) => Some(self.cell_prompt(TargetPurpose::Throw(row))),
            (Some(Command::QuickSlot(slot)), _) => {
                self.warned = None;
                let moved = self.act(Action::SwapRows(row, slot), context).is_some();
                Some(Prompt::Pack(if moved { slot } else { row }))
            }
            _ if !chosen => Some(Prompt::Pack(row)),
            _ if self.is_aimed(row) => Some(self.cell_prompt(TargetPurpose::Use(row))),
            _ if self.would_harm(row) && !self.is_confirmed(Risk::Item(row), context.now) => {
                Some(Prompt::Pack(row))
            }
            _ => return Some(Action::Use(row, None)),
        };
        None
    }

    pub(super) fn pack_dialog(&self, selected: usize, keys: &Keymap) -> Dialog {
        let (seen, content) = (self.seen(), &*self.seen().content);
        let carried = (0..seen.pack.len()).map(|row| self.pack_row(row, keys));
        let worn = self.worn().map(|(_, kind)| {
            DialogRow::new(format!("  {}", content[kind].name), "in use")
                .icon(Icon::of(content, ApparentItem::Known(kind)))
        });
        let (about, hints) = match (self.worn_in(selected), seen.item_in(selected)) {
            (Some((_, kind)), _) => (
                describe::item(content, ApparentItem::Known(kind)),
                vec![keys.hint(Command::Confirm, "take off")],
            ),
            (None, Some(item)) => {
                let gear = item.class(content).slot().map(|_| describe::comparison(item, seen));
                let does = if gear.is_some() { "wear" } else { "use" };
                let mut hints = vec![
                    keys.hint(Command::Confirm, does),
                    keys.hint(Command::Throw, "throw"),
                    keys.hint(Command::Drop, "put down"),
                ];
                let slots = LETTERS.chars().take(QUICK_SLOTS).enumerate();
                hints.extend(slots.map(|(slot, letter)| {
                    keys.hint(Command::QuickSlot(slot), format!("to {letter}"))
                }));
                (format!("{} {}", describe::item(content, item), gear.unwrap_or_default()), hints)
            }
            (None, None) => ("It is empty.".into(), Vec::new()),
        };
        let (about, color) = match self.is_warned_of(Risk::Item(selected)) {
            true => (
                format!("{about} That would harm you. Choose it again if you mean it."),
                palette::DANGER,
            ),
            false => (about, palette::TEXT),
        };
        let heading = format!("Pack {}/{}", seen.held().count(), content.rules.pack_slots);
        Dialog::new(heading, palette::GOLD, 72)
            .rows(carried.chain(worn), selected)
            .select_on_click()
            .gap()
            .text(about, color)
            .hints(hints.into_iter().chain([keys.hint(Command::Cancel, "close")]))
    }

    fn pack_row(&self, row: usize, keys: &Keymap) -> DialogRow {
        let content = &*self.seen().content;
        let quick = match row < QUICK_SLOTS {
            true => format!("quick: {}", keys.label(Command::QuickSlot(row))),
            false => String::new(),
        };
        let shown = match self.seen().held().find(|held| held.0 == row) {
            Some((_, item, count)) => DialogRow::new(describe::stack(content, item, count), quick)
                .icon(Icon::of(content, item)),
            None => DialogRow::new("empty", quick).color(palette::FAINT),
        };
        shown.key(LETTERS.chars().nth(row).unwrap_or(' '))
    }

    /// What is worn, each with its place.
    fn worn(&self) -> impl Iterator<Item = (usize, Id<Item>)> {
        self.seen().worn.into_iter().enumerate().filter_map(|(place, kind)| Some((place, kind?)))
    }

    /// What is worn and listed in this row of the dialog.
    fn worn_in(&self, row: usize) -> Option<(usize, Id<Item>)> {
        self.worn().nth(row.checked_sub(self.seen().pack.len())?)
    }

    pub(super) fn is_aimed(&self, slot: usize) -> bool {
        self.area(TargetPurpose::Use(slot), self.seen().player.pos).is_some()
    }
}
