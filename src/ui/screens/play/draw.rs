//! A run with its prompts, as a draw list and as plain text.

use glam::{IVec2, ivec2};

use super::Play;
use super::prompts::{Prompt, TargetPurpose};
use crate::gfx::{Camera, Rect};
use crate::ui::input::{Command, Keymap};
use crate::ui::map::{Panes, Pointing, text_map};
use crate::ui::text::describe;
use crate::ui::text::describe::Description;
use crate::ui::widgets::{Hint, Painter, card, palette};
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
                        if !text.is_empty() {
                            column.text(&[(&text, palette::TEXT)]);
                        }
                    },
                )
            });
        }
        let free = self.prompt.is_none()
            && self.is_living()
            && pointing.preview.is_none()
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
}
