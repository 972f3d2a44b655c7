//! A run in progress: commands become actions, and the observation becomes a picture.

mod picture;
mod prompts;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::keymap::Command;
use super::messages::Log;
use super::palette;
use super::scene::Scene;
use crate::game::content::Class;
use crate::game::travel::{self, Goal};
use crate::game::{Action, Event, Game, Lantern, Observation};
use prompts::Prompt;

/// Steps that come this soon after an alarm were typed before it could be seen.
const REACTION: Duration = Duration::from_millis(300);
/// The most turns in one journey.
const JOURNEY: usize = 500;

pub(super) struct Play {
    game: Game,
    pub seen: Observation,
    pub log: Log,
    scene: Scene,
    prompt: Option<Prompt>,
    /// When danger last appeared, unless a key has been pressed afresh since.
    alarm: Option<Duration>,
}

impl Play {
    pub fn new(seed: u64) -> Self {
        let mut play = Self::of(Game::new(seed));
        let welcome = format!(
            "You light your lantern and go down. {} Press {} for help.",
            play.seen.region.arrival,
            Command::Help.key()
        );
        play.log.say(welcome, palette::GOLD);
        play
    }

    fn of(game: Game) -> Self {
        Self {
            seen: game.observe(),
            game,
            log: Log::default(),
            scene: Scene::default(),
            prompt: None,
            alarm: None,
        }
    }

    pub fn is_living(&self) -> bool {
        self.seen.ending.is_none()
    }

    /// Does what a key asks, unless it is a step that was held or typed through an alarm.
    pub fn obey(&mut self, command: Command, repeat: bool, now: Duration) {
        if command.repeats() && self.alarm.is_some_and(|alarm| repeat || now < alarm + REACTION) {
            return;
        }
        self.alarm = None;
        self.log.age();
        let here = self.seen.here();
        let on_stairs = here.terrain.is_some_and(|terrain| {
            terrain.id() == "stairs" || terrain.id() == "way-out" && self.seen.flame
        });
        let other_setting = if self.seen.lantern == Lantern::Shuttered {
            Lantern::Open
        } else {
            Lantern::Shuttered
        };
        let action = match command {
            Command::Move(direction) => Action::Step(direction),
            Command::Wait => Action::Wait,
            Command::Reveal => Action::Reveal,
            Command::Shine(setting) => Action::Shine(setting),
            Command::Shutter => Action::Shine(other_setting),
            Command::PickUp if self.seen.offer.is_none() || here.item.is_some() => Action::PickUp,
            Command::Stairs if on_stairs => Action::Descend,
            Command::Stairs => return self.travel(Goal::Onward, now),
            Command::Explore => return self.travel(Goal::Explore, now),
            Command::Rest => return self.travel(Goal::Rest, now),
            other => return self.ask(other),
        };
        self.act(action, now);
    }

    /// Does one action, and says whether a journey may go on after it.
    fn act(&mut self, action: Action, now: Duration) -> bool {
        let events = match self.game.apply(action) {
            Ok(events) => events,
            Err(refusal) => {
                self.log.say(refusal, palette::TEXT);
                return false;
            }
        };
        let before = std::mem::replace(&mut self.seen, self.game.observe());
        events.iter().for_each(|&event| self.log.report(event));
        let alarming = |event: &Event| {
            matches!(event, Event::Spotted(_) | Event::Menaced(..) | Event::Faltering)
        };
        if events.iter().any(alarming) || self.seen.here().marked && !before.here().marked {
            self.alarm = Some(now);
        }
        let arrived = self.seen.offer.is_some() && before.offer.is_none() && !self.seen.gifted;
        if arrived && self.seen.monsters.is_empty() {
            self.prompt = Some(Prompt::Shrine(0));
        }
        let pairs = before.cells.values().iter().zip(self.seen.cells.values());
        let discovered = pairs
            .filter_map(|(old, new)| new.terrain.filter(|_| old.terrain.is_none() && new.in_sight));
        if arrived {
            self.log.say(
                format!("You stand at the shrine. {} asks for its gift.", Command::PickUp.key()),
                palette::GOLD,
            );
        }
        let mut uneventful = !arrived;
        for landmark in discovered.filter(|terrain| matches!(terrain.id(), "stairs" | "shrine")) {
            self.log.say(format!("You find the {}.", landmark.name()), palette::GOLD);
            uneventful = false;
        }
        uneventful && events.iter().all(|event| matches!(event, Event::Took(item, _) if matches!(item.class(), Class::Gold | Class::Oil)))
    }

    /// Keeps on until there is something to tell, which is then the last line of the log.
    fn travel(&mut self, goal: Goal, now: Duration) {
        for _ in 0..JOURNEY {
            match travel::next_step(&self.seen, goal) {
                Ok(action) if self.act(action, now) => {}
                Ok(_) => return,
                Err(stop) => return self.log.say(stop, palette::TEXT),
            }
        }
        self.log.say("You pause for breath.", palette::TEXT);
    }
}
