//! A run as keys and clicks drive it, in small scenes.

mod fair_play;
mod hud;
mod lessons;
mod looking;
mod pack;
mod verbs;

use std::time::Duration;

use glam::ivec2;

use super::Play;
use crate::game::{Game, Observation};
use crate::sound::Sound;
use crate::ui::context::Context;
use crate::ui::input::Intent;
use crate::ui::screens::Request;
use crate::ui::text::MessageLog;
use crate::ui::widgets::testing;
use crate::window::Input;

struct Fixture {
    play: Play,
    context: Context,
    sounds: Vec<Sound>,
}

impl Fixture {
    fn of(game: Game) -> Self {
        Self {
            play: Play::from_game(game, MessageLog::default()),
            context: testing::context(ivec2(800, 600)),
            sounds: Vec::new(),
        }
    }

    fn after(&mut self, millis: u64, intent: Intent) {
        self.context.now += Duration::from_millis(millis);
        for request in self.play.handle(intent, &self.context) {
            match request {
                Request::PlaySound(sound) => self.sounds.push(sound),
                Request::ChangeSettings(new) => self.context.edit_settings(|old| *old = new),
                _ => {}
            }
        }
    }

    fn press(&mut self, keys: &str) {
        for key in keys.split(' ').map(|key| key.parse().unwrap()) {
            let bound = Intent::from_input(Input::Key(key), None, self.context.keys());
            self.after(1000, self.play.pack_letter(key).or(bound).unwrap());
        }
    }

    fn click(&mut self, x: i32, y: i32) {
        self.after(1000, Intent::Click(ivec2(x, y)));
    }

    fn pixels(&mut self, after: Duration) -> Vec<u32> {
        testing::paint(&self.context, after, |painter| self.play.draw(painter, None))
            .0
            .pixels()
            .to_vec()
    }

    fn seen(&self) -> &Observation {
        self.play.seen()
    }

    fn text(&self) -> String {
        self.play.text(self.context.keys())
    }

    fn x(&self) -> i32 {
        self.play.seen().player.pos.x
    }

    fn said(&self) -> String {
        self.play.run_view.log.latest(1).map(ToString::to_string).collect()
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        assert!(self.text().contains(words), "no {words:?} in:\n{}", self.text());
    }
}
