//! The dialogs of the pack and of a shrine.

use super::Play;
use super::prompts::Prompt;
use super::safeguards::Risk;
use crate::content::{Gift, Id};
use crate::ui::context::UiTile;
use crate::ui::input::{Command, Keymap};
use crate::ui::text::describe;
use crate::ui::widgets::{Dialog, DialogRow, Icon, palette};

const GIFT: Icon = Icon::symbol(UiTile::Gift, '*', palette::GOLD);

impl Play {
    pub(super) fn dialog(&self, keys: &Keymap) -> Option<Dialog> {
        match self.prompt.filter(|_| self.is_living())? {
            Prompt::Pack(slot) => Some(self.pack(slot, keys)),
            Prompt::Shrine(choice) => self.shrine(choice, keys),
            Prompt::Cell(..) => None,
        }
    }

    fn pack(&self, slot: usize, keys: &Keymap) -> Dialog {
        let content = &*self.seen().content;
        let seen = self.seen();
        let rows = seen.pack.iter().map(|&(item, count)| {
            DialogRow::new(describe::stack(content, item, count), "").icon(Icon::of(content, item))
        });
        let gear = seen.worn.iter().flatten().map(|&item| content[item].name.as_str());
        let owned: Vec<&str> =
            gear.chain(seen.gifts.iter().map(|&gift| content[gift].name.as_str())).collect();
        let about = seen.pack.get(slot).map_or("It is empty.".into(), |&(item, _)| {
            let comparison = item.class(content).slot().map(|_| describe::comparison(item, seen));
            format!("{} {}", describe::item(content, item), comparison.unwrap_or_default())
        });
        let (about, color) = match self.is_warned_of(Risk::Item(slot)) {
            true => (
                format!("{about} That would harm you. Choose it again if you mean it."),
                palette::DANGER,
            ),
            false => (about, palette::TEXT),
        };
        let hints = [
            (Command::Confirm, "use or wear"),
            (Command::Throw, "throw"),
            (Command::Drop, "put down"),
            (Command::Cancel, "close"),
        ];
        Dialog::new(
            format!("Pack {}/{}", seen.pack.len(), seen.content.rules.pack_slots),
            palette::GOLD,
            72,
        )
        .text(format!("You have on: {}.", owned.join(", ")), palette::FAINT)
        .text(
            format!("Together they give: {}.", describe::bonus(&seen.player.stats.bonus)),
            palette::FAINT,
        )
        .gap()
        .rows(rows, slot)
        .select_on_click()
        .gap()
        .text(about, color)
        .hints(hints.map(|(command, does)| keys.hint(command, does)))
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
            .icon(GIFT)
        };
        let dialog = Dialog::new("A shrine", palette::GOLD, 62)
            .emblems([UiTile::Shrine.into()])
            .text(terms, palette::TEXT)
            .gap();
        let hints = [keys.hint(Command::Confirm, "take it"), keys.hint(Command::Cancel, "not now")];
        Some(dialog.rows(offer.gifts.iter().map(row), choice).hints(hints))
    }
}
