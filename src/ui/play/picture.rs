//! A run as a draw list, and as plain text.

use super::Play;
use super::prompts::Prompt;
use crate::gfx::{Align, Camera, DrawList, Rect};
use crate::ui::layout::Layout;
use crate::ui::scene::Scene;
use crate::ui::view::{Kit, View};
use crate::ui::widgets::gauge;
use crate::ui::{Theme, describe, palette, panel};

impl Play {
    pub fn draw(&mut self, list: &mut DrawList, view: &dyn View, kit: Kit) {
        let (theme, layout) = (kit.theme, Layout::new(kit.theme));
        let focus = if let Some(Prompt::Cell(_, cursor)) = self.prompt {
            cursor
        } else {
            self.seen.player.pos
        };
        let following = |pos: crate::world::Pos| {
            Camera::new(layout.map, view.cell_size(kit))
                .centred_on(pos.as_vec2() + 0.5)
                .clamped_to(self.seen.cells.size())
        };
        // The camera stays with the player until the cursor leaves the view.
        let camera = Some(following(self.seen.player.pos))
            .filter(|camera| camera.visible_cells().inset(1).contains(focus))
            .unwrap_or(following(focus));
        self.scene.show(&self.seen, camera.visible_cells());
        view.draw(&self.scene, &camera, kit, list);
        list.clipped(layout.map, |list| self.annotate(list, &camera, theme));
        panel::draw(list, theme, layout.panel, &self.seen);

        let (guidance, margin) = (self.guidance(), theme.margin() * 2 / 3);
        let about = if self.endangers_player() { palette::DANGER } else { palette::TEXT };
        let runs = guidance.as_ref().map(|[keys, cell]| {
            [(cell.as_str(), about), ("\n", about), (keys.as_str(), palette::GOLD)]
        });
        // A description that is too long for the log's place grows up over the map.
        let needed = runs
            .map_or(0, |runs| theme.text.measure(&runs, layout.log.inset(margin).w).y + 2 * margin);
        let height = layout.log.h.max(needed);
        let rect = Rect { y: layout.log.bottom() - height, h: height, ..layout.log };
        list.fill(rect, palette::PANEL);
        list.fill(Rect { h: theme.px(1), ..rect }, palette::RULE);
        match runs {
            Some(runs) => _ = list.paragraph(&theme.text, rect.inset(margin), Align::Left, &runs),
            None => self.log.draw(list, theme, rect.inset(margin)),
        }
    }

    /// What every view shows alike: marked cells, wounds, and the cursor with its aim.
    fn annotate(&self, list: &mut DrawList, camera: &Camera, theme: &Theme) {
        for rect in self.seen.cells.find(|cell| cell.marked).map(|pos| camera.cell_rect(pos)) {
            list.fill(rect, palette::HEALTH.with_alpha(90));
            list.outline(rect.inset(theme.px(1)), theme.px(2), palette::DANGER);
        }
        for figure in self
            .seen
            .monsters
            .iter()
            .chain([&self.seen.player])
            .filter(|figure| figure.health < figure.full_health)
        {
            let rect = camera.cell_rect(figure.pos).inset(theme.px(2));
            gauge(
                list,
                Rect { y: rect.bottom(), h: theme.px(2), ..rect },
                figure.health,
                figure.full_health,
                palette::DANGER,
            );
        }
        let Some(Prompt::Cell(purpose, cursor)) = self.prompt else { return };
        if let Some(area) = self.area(purpose, cursor) {
            area.flight.iter().for_each(|&pos| {
                list.circle(camera.cell_rect(pos).centre(), theme.px(2), palette::GOLD)
            });
            let color = if self.endangers_player() { palette::DANGER } else { palette::GOLD };
            for rect in area.cells.iter().map(|&pos| camera.cell_rect(pos)) {
                list.fill(rect, color.with_alpha(60));
                list.outline(rect, theme.px(1), color);
            }
        }
        list.outline(camera.cell_rect(cursor), theme.px(2), palette::BRIGHT);
    }

    pub fn text(&self) -> String {
        let (seen, player) = (&self.seen, &self.seen.player);
        let mut scene = Scene::default();
        scene.show(seen, Rect::sized(seen.cells.size()));
        let mut glyphs = seen.cells.map(|_| ' ');
        scene.below.iter().chain(&scene.above).for_each(|thing| glyphs[thing.pos] = thing.glyph);
        let rows = glyphs
            .values()
            .chunks(glyphs.size().x as usize)
            .map(|row| String::from_iter(row).trim_end().to_owned());
        let statuses: String = player
            .statuses
            .iter()
            .map(|&(status, turns)| format!(", {} ({turns})", describe::status(status)))
            .collect();
        let marked = if seen.here().marked { " A blow is about to land on your cell." } else { "" };
        let status = [
            format!(
                "Floor {}, turn {}, seed {}. Health {}/{}, oil {}, gold {}.",
                seen.depth,
                seen.turn,
                seen.seed,
                player.health,
                player.full_health,
                seen.oil,
                seen.gold
            ),
            format!(
                "Your lantern is {}. You are {}{statuses}.{marked}",
                describe::lantern(seen.lantern),
                describe::light(seen.here().light)
            ),
        ];
        let monsters = seen.monsters.iter().map(|monster| {
            let (kind, offset) = (monster.kind, monster.pos - player.pos);
            format!(
                "{} {} at {:+},{:+}: {}, health {}",
                kind.glyph,
                kind.name(),
                offset.x,
                offset.y,
                describe::awareness(monster.awareness),
                monster.health
            )
        });
        let lines = rows
            .filter(|row| !row.is_empty())
            .chain(status)
            .chain(monsters)
            .chain(self.log.latest(8))
            .chain(self.guidance().into_iter().flatten());
        lines.map(|line| line + "\n").collect()
    }
}
