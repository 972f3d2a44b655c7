//! A run in progress: commands become actions, and the observation becomes a picture.

use crate::game::content::Kind;
use crate::game::travel::{self, Goal};
use crate::game::{Action, Game, Observation};
use crate::gfx::{Camera, DrawList, Rect};
use crate::ui::keymap::Command;
use crate::ui::layout::Layout;
use crate::ui::messages::Log;
use crate::ui::scene::Scene;
use crate::ui::view::{Kit, View};
use crate::ui::{palette, panel};

pub(super) struct Play {
    game: Game,
    pub seen: Observation,
    pub log: Log,
    scene: Scene,
}

impl Play {
    pub fn new(seed: u64) -> Self {
        let (game, mut log) = (Game::new(seed), Log::default());
        log.say(
            format!("You light your lantern and go down. Press {} for help.", Command::Help.key()),
            palette::GOLD,
        );
        Self { seen: game.observe(), game, log, scene: Scene::default() }
    }

    pub fn is_living(&self) -> bool {
        self.seen.killer.is_none()
    }

    pub fn obey(&mut self, command: Command) {
        self.log.age();
        let on_stairs = self.seen.cells[self.seen.player.pos].terrain == Kind::find("stairs");
        match command {
            Command::Move(direction) => self.act(Action::Step(direction)),
            Command::Wait => self.act(Action::Wait),
            Command::Reveal => self.act(Action::Reveal),
            Command::Stairs if on_stairs => self.act(Action::Descend),
            Command::Stairs => self.travel(Goal::Stairs),
            Command::Explore => self.travel(Goal::Explore),
            _ => {}
        }
    }

    fn act(&mut self, action: Action) {
        match self.game.apply(action) {
            Ok(events) => events.into_iter().for_each(|event| self.log.report(event)),
            Err(refusal) => self.log.say(refusal, palette::TEXT),
        }
        self.seen = self.game.observe();
    }

    fn travel(&mut self, goal: Goal) {
        while self.is_living() {
            match travel::next_step(&self.seen, goal) {
                Ok(action) => self.act(action),
                Err(stop) => return self.log.say(stop, palette::TEXT),
            }
        }
    }

    pub fn draw(&mut self, list: &mut DrawList, view: &dyn View, kit: Kit) {
        let layout = Layout::new(kit.theme);
        let camera = Camera::new(layout.map, view.cell_size(kit))
            .centred_on(self.seen.player.pos.as_vec2() + 0.5)
            .clamped_to(self.seen.cells.size());
        self.scene.show(&self.seen, camera.visible_cells());
        view.draw(&self.scene, &camera, kit, list);
        panel::draw(list, kit.theme, layout.panel, &self.seen);
        self.log.draw(list, kit.theme, layout.log);
    }

    pub fn text(&self) -> String {
        let seen = &self.seen;
        let mut scene = Scene::default();
        scene.show(seen, Rect::sized(seen.cells.size()));
        let mut glyphs = seen.cells.map(|_| ' ');
        scene.below.iter().chain(&scene.above).for_each(|thing| glyphs[thing.pos] = thing.glyph);
        let rows = glyphs
            .values()
            .chunks(glyphs.size().x as usize)
            .map(|row| String::from_iter(row).trim_end().to_owned());
        let status = format!(
            "Floor {}, turn {}, seed {}. Health {}/{}.",
            seen.depth, seen.turn, seen.seed, seen.player.health, seen.player.kind.health
        );
        let monsters = seen.monsters.iter().map(|monster| {
            format!("{} {}, health {}", monster.kind.glyph, monster.kind.name(), monster.health)
        });
        let lines = rows
            .filter(|row| !row.is_empty())
            .chain([status])
            .chain(monsters)
            .chain(self.log.latest(8));
        lines.map(|line| line + "\n").collect()
    }
}
