//! The dialog that a prompt shows, and a shrine's offer.

use super::Play;
use super::prompts::Prompt;
use crate::content::{Gift, Id};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Keymap};
use crate::ui::text::describe;
use crate::ui::widgets::{Dialog, DialogRow, Icon, palette};

impl Play {
    pub(super) fn dialog(&self, keys: &Keymap) -> Option<Dialog> {
        match self.prompt.filter(|_| self.is_living())? {
            Prompt::Pack(slot) => Some(self.pack_dialog(slot, keys)),
            Prompt::Shrine(choice) => self.shrine(choice, keys),
            Prompt::Cell(..) | Prompt::Verb(..) => None,
        }
    }

    fn shrine(&self, choice: usize, keys: &Keymap) -> Option<Dialog> {
        let content = &*self.seen().content;
        let offer = self.seen().offer.as_ref()?;
        let terms = match offer.price {
            0 => "Choose one gift, for the rest of the run. A second is sold for gold.".into(),
            price => format!("A second gift costs {price} gold. You have {}.", self.seen().gold),
        };
        let row = |&gift: &Id<Gift>| {
            DialogRow::new(
                format!("{}: {}", content[gift].name, describe::bonus(&content[gift].bonus)),
                "",
            )
            .icon(Icon::GIFT)
        };
        let dialog = Dialog::new("A shrine", palette::GOLD, 62)
            .emblems([UiTile::Shrine.into()])
            .text(terms, palette::TEXT)
            .gap();
        let hints = [keys.hint(Command::Confirm, "take it"), keys.hint(Command::Cancel, "not now")];
        Some(dialog.rows(offer.gifts.iter().map(row), choice).hints(hints))
    }
}
