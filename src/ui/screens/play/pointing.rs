//! What the cursor or the pointer is on: its marks for the map, and its card.

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use super::safeguards::Risk;
use crate::game::{Action, Lantern, Refusal};
use crate::ui::input::Verb;
use crate::ui::map::Pointing;
use crate::ui::text::describe::{self, Description};
use crate::ui::widgets::Icon;
use crate::world::Pos;

#[derive(Clone, Copy)]
pub(super) enum Hover {
    Cell(Pos),
    Verb(Verb),
}

impl Play {
    /// The action whose preview is showing, or why the verb that is pointed at cannot be done.
    fn considered(&self) -> Option<Result<Action, Refusal>> {
        match (self.prompt, self.hover) {
            _ if !self.is_living() => None,
            (Some(Prompt::Verb(_, action)), _) => Some(Ok(action)),
            (None, Some(Hover::Verb(verb))) => Some(verb.first_choice(self.seen())),
            (None, Some(Hover::Cell(cell))) => self.work_by_click(cell).map(Action::Work).map(Ok),
            _ => None,
        }
    }

    fn pointing_for(&self, action: Action) -> Pointing {
        let seen = self.seen();
        let (cursor, path) = match action {
            Action::ThrowLantern(target) => {
                (Some(target), seen.area(&seen.content.rules.throw, target).flight)
            }
            Action::Work(way) | Action::Shine(Lantern::Hooded(way)) => {
                (Some(seen.player.pos + way), Vec::new())
            }
            Action::TakeLantern if self.distant_lantern().is_some() => {
                let path = seen.lantern_at.map(|pos| self.way_to(pos)).unwrap_or_default();
                return Pointing { cursor: seen.lantern_at, path, ..Pointing::default() };
            }
            _ => (None, Vec::new()),
        };
        let risky = self.stranded_by(action).is_some();
        Pointing { cursor, path, risky, preview: seen.preview(action), ..Pointing::default() }
    }

    fn preview_card(&self, action: Action, pointing: &Pointing) -> Description {
        let Some(preview) = &pointing.preview else {
            return match action {
                Action::TakeLantern => plain_card("Walk to the lantern, and take it back."),
                _ => plain_card(Refusal::NoFlight),
            };
        };
        let mut card = describe::preview(self.seen(), action, preview);
        let warned = preview.lantern_at.is_some_and(|pos| self.is_warned_of(Risk::Cell(pos)));
        card.title += match action {
            _ if pointing.risky && warned => "You know no way there. Do it again if you mean it.",
            _ if pointing.risky => "You know no way there.",
            _ if preview.oil > self.seen().oil => "You have too little.",
            _ => "",
        };
        card
    }

    pub(super) fn pointing(&self) -> Pointing {
        if let Some(Ok(action)) = self.considered() {
            return self.pointing_for(action);
        }
        let (purpose, cursor) = match (self.prompt, self.hover) {
            (Some(Prompt::Cell(purpose, cursor)), _) => (purpose, cursor),
            (None, Some(Hover::Cell(cell)))
                if self.seen().cells.get(cell).is_some_and(|it| it.terrain.is_some()) =>
            {
                (TargetPurpose::Look, cell)
            }
            _ => return Pointing::default(),
        };
        match self.area(purpose, cursor) {
            Some(aim) => Pointing {
                cursor: Some(cursor),
                risky: aim.catches_user(cursor),
                path: aim.flight,
                area: aim.cells,
                preview: None,
            },
            None => {
                Pointing { cursor: Some(cursor), path: self.way_to(cursor), ..Pointing::default() }
            }
        }
    }

    /// What there is to say about what is pointed at.
    pub(super) fn description(&self, pointing: &Pointing) -> Option<Description> {
        if let Some(considered) = self.considered() {
            return Some(considered.map_or_else(plain_card, |it| self.preview_card(it, pointing)));
        }
        let content = &*self.seen().content;
        let (seen, cursor) = (self.seen(), pointing.cursor?);
        let Some(Prompt::Cell(TargetPurpose::Use(slot) | TargetPurpose::Throw(slot), _)) =
            self.prompt
        else {
            let known = &seen.cells[cursor];
            let bare = known.terrain.is_some_and(|it| {
                [content.rules.terrain.floor, content.rules.terrain.wall].contains(&it)
            }) && known.item.is_none()
                && !known.is_harmful(content);
            let nothing_to_say = match self.prompt {
                Some(Prompt::Cell(TargetPurpose::WholeMap, _)) => cursor == seen.player.pos,
                Some(_) => false,
                None => {
                    bare && seen.monster_at(cursor).is_none() && seen.lantern_at != Some(cursor)
                }
            };
            return (!nothing_to_say).then(|| describe::cell(seen, cursor));
        };
        let item = seen.item_in(slot)?;
        let title = match seen.monster_at(cursor) {
            _ if pointing.risky && self.is_warned_of(Risk::Cell(cursor)) => {
                "You would be caught in it. Do it again if you mean it.".into()
            }
            _ if pointing.risky => "You would be caught in it yourself.".into(),
            _ if cursor != seen.player.pos && !pointing.path.contains(&cursor) => {
                "It would not get that far.".into()
            }
            Some(foe) => format!(
                "At the {}, health {}, defence {}.",
                content[foe.kind].name, foe.health, foe.stats.defence
            ),
            None => format!("Aim the {}.", item.name(content)),
        };
        Some(Description {
            icon: Some(Icon::of(content, item)),
            title,
            text: describe::item(content, item),
        })
    }
}

fn plain_card(title: impl ToString) -> Description {
    Description { icon: None, title: title.to_string(), text: String::new() }
}
