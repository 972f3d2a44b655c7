//! A run with its prompts, as a draw list and as plain text.

use glam::{IVec2, ivec2};

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use super::safeguards::Risk;
use crate::gfx::{Camera, Rect};
use crate::ui::input::{Command, Keymap};
use crate::ui::map::{Panes, Pointing, text_map};
use crate::ui::text::describe;
use crate::ui::text::describe::Description;
use crate::ui::widgets::{Hint, Icon, Painter, card, palette};
use crate::world::Pos;

impl Play {
    pub fn draw(&mut self, painter: &mut Painter) {
        let (keys, pointing) = (painter.context.keys(), self.pointing());
        let whole = matches!(self.prompt, Some(Prompt::Cell(TargetPurpose::WholeMap, _)));
        let camera = self.run_view.draw_map(painter, &pointing, whole);
        self.run_view.draw_panel(painter);
        self.run_view.draw_log(painter, &self.hints(keys));

        self.draw_cards(painter, &camera, &pointing);
        if let Some(dialog) = self.dialog(keys) {
            dialog.draw_over(painter);
        }
    }

    /// Advice goes along the top of the map and a description along the bottom, unless the other
    /// edge hides less.
    fn draw_cards(&self, painter: &mut Painter, camera: &Camera, pointing: &Pointing) {
        let theme = painter.theme;
        let room = Panes::new(theme).map.inset(theme.margin() / 2);
        let top = |size: IVec2| Rect::at(ivec2(room.centre().x - size.x / 2, room.y), size);
        let bottom = |size: IVec2| Rect { y: room.bottom() - size.y, ..top(size) };
        let hidden = |rect: Rect| {
            let under = |pos: &Pos| {
                !rect.intersect(camera.cell_rect(*pos).inset(-theme.margin())).is_empty()
            };
            let subjects = pointing.cursor.into_iter().chain([self.seen().player.pos]);
            (
                subjects.filter(under).count(),
                self.seen().monsters.iter().map(|it| it.pos).filter(under).count(),
            )
        };
        let widest = theme.columns(76).min(room.w);
        let mut described = Rect::default();
        if let Some(Description { icon, title, text }) = self.description(pointing) {
            let color = if pointing.risky { palette::DANGER } else { palette::BRIGHT };
            let longest = text
                .lines()
                .map(|line| theme.text.width(line))
                .fold(theme.text.width(&title) + theme.icon(), i32::max);
            let width = (longest + 3 * theme.margin()).min(widest);
            // The pointer goes through it, or it would hide the cells under it from the mouse.
            described = painter.without_hotspots(|painter| {
                card(
                    painter,
                    width,
                    |size| {
                        if hidden(bottom(size)) <= hidden(top(size)) {
                            bottom(size)
                        } else {
                            top(size)
                        }
                    },
                    |column| {
                        column.entry(icon, &[(&title, color)], &[], |_, _| {});
                        column.text(&[(&text, palette::TEXT)]);
                    },
                )
            });
        }
        let free = self.prompt.is_none()
            && self.is_living()
            && (described.is_empty() || described.y > room.centre().y);
        if let Some((text, mut hints)) =
            self.tutorial.advice(painter.context.keys()).filter(|_| free)
        {
            hints.push(painter.context.keys().hint(Command::Confirm, "got it"));
            let low = |size| described.is_empty() && hidden(bottom(size)) < hidden(top(size));
            card(
                painter,
                widest,
                |size| if low(size) { bottom(size) } else { top(size) },
                |column| {
                    column.text(&[(text, palette::BRIGHT)]);
                    column.hints(&hints);
                },
            );
        }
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
        let last = self
            .dialog(keys)
            .map_or_else(|| Hint::across(&self.hints(keys)), |dialog| format!("\n{dialog}"));
        lines.chain(card.or(advice)).chain([last]).map(|line| line + "\n").collect()
    }

    fn pointing(&self) -> Pointing {
        let (purpose, cursor) = match (self.prompt, self.hover) {
            (Some(Prompt::Cell(purpose, cursor)), _) => (purpose, cursor),
            (None, Some(cell))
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
            },
            None => {
                Pointing { cursor: Some(cursor), path: self.way_to(cursor), ..Pointing::default() }
            }
        }
    }

    /// What there is to say about the cell that is pointed at.
    fn description(&self, pointing: &Pointing) -> Option<Description> {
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
                None => bare && seen.monster_at(cursor).is_none(),
            };
            return (!nothing_to_say).then(|| describe::cell(seen, cursor));
        };
        let item = seen.pack[slot].0;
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

    /// The keys that matter now.
    fn hints(&self, keys: &Keymap) -> Vec<Hint> {
        use Command::*;
        let Some(Prompt::Cell(purpose, cursor)) = self.prompt else {
            let (here, on_stairs) = (self.seen().here(), self.is_on_stairs());
            let gift = (self.seen().offer.is_some() && here.item.is_none())
                .then(|| keys.hint(PickUp, "pray"));
            let underfoot = here.item.map(|_| keys.hint(PickUp, "pick up")).or(gift);
            let stairs = match (on_stairs, self.seen().flame) {
                (true, true) => "climb out",
                (true, false) => "go down",
                (false, _) => "stairs",
            };
            let stairs = keys.hint(Stairs, stairs);
            let plain = |command: Command| keys.hint(command, command.does());
            let first =
                [Explore, Rest, Wait, Fire, Pack, Look, Map].map(plain).into_iter().chain([stairs]);
            return first
                .chain([plain(Help), keys.hint(Cancel, "menu")])
                .chain(underfoot)
                .collect();
        };
        let does = match purpose {
            TargetPurpose::Look | TargetPurpose::WholeMap
                if self.seen().monster_at(cursor).is_some() =>
            {
                "attack"
            }
            TargetPurpose::Look | TargetPurpose::WholeMap => "go there",
            TargetPurpose::Use(_) | TargetPurpose::Throw(_) => "let fly",
        };
        vec![
            keys.hint(Confirm, does),
            keys.hint(NextTarget, "next thing"),
            keys.hint(Cancel, "back"),
        ]
    }
}
