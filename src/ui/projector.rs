//! `deepwick replay`: a recorded run, with pause, step, speed and a jump to any floor.

use std::time::Duration;

use super::intent::Intent;
use super::keymap::{Command, Keymap};
use super::messages::Log;
use super::stage::{Pointing, Stage};
use super::widgets::Hint;
use super::{Activity, Input, Painter, Shell, Target, describe};
use crate::store::{Replay, Tone};
use crate::world::Direction::{East, North, South, West};

/// In actions a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
/// The most actions in one frame. A machine that falls behind plays more slowly.
const CATCH_UP: usize = 16;

pub(crate) struct Projector {
    replay: Replay,
    stage: Stage,
    /// How many actions have been shown.
    shown: usize,
    speed: usize,
    /// When the last one was due, unless it is paused.
    playing: Option<Duration>,
}

impl Projector {
    pub fn new(replay: Replay) -> Self {
        let stage = Stage::new(replay.floors[0].1.clone(), Log::default());
        Self { replay, stage, shown: 0, speed: 3, playing: Some(Duration::ZERO) }
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    fn step(&mut self, shell: &mut Shell) {
        let Some(&action) = self.replay.actions.get(self.shown) else { return self.playing = None };
        self.stage.begin(shell.now);
        self.stage.apply(action, shell).expect("reading a replay has played each of its actions");
        self.shown += 1;
    }

    /// Which of the replay's floors the action after the first `shown` is on.
    fn floor_at(&self, shown: usize) -> usize {
        self.replay.floors.partition_point(|floor| floor.0 <= shown) - 1
    }

    /// Goes to just after the first `shown` actions, by playing on from the start of their floor.
    fn seek(&mut self, shown: usize, keys: &Keymap) {
        let (start, mut game) = self.replay.floors[self.floor_at(shown)].clone();
        let mut log = Log::default();
        for &action in &self.replay.actions[start..shown] {
            log.age();
            game.apply(action).into_iter().flatten().for_each(|event| log.report(event, keys));
        }
        (self.stage, self.shown) = (Stage::new(game, log), shown);
    }

    /// Past the last floor is the end of the run.
    fn seek_floor(&mut self, floor: usize, keys: &Keymap) {
        self.seek(
            self.replay.floors.get(floor).map_or(self.replay.actions.len(), |floor| floor.0),
            keys,
        );
    }

    fn hints(&self, keys: &Keymap) -> Vec<Hint> {
        let speed = format!("faster ({}/s)", SPEEDS[self.speed]);
        let controls = [
            (Command::Confirm, if self.playing.is_some() { "pause" } else { "play" }),
            (Command::Move(West), "back"),
            (Command::Move(East), "step"),
            (Command::Move(South), "slower"),
            (Command::Move(North), &speed),
            (Command::FloorBack, "floor back"),
            (Command::Stairs, "next floor"),
            (Command::Quit, "quit"),
        ];
        let first = self.replay.floors[0].1.depth();
        let floors = (0..self.replay.floors.len()).map(|floor| Hint {
            key: if floor == self.floor_at(self.shown) {
                format!("[{}]", first + floor as i32)
            } else {
                format!("{}", first + floor as i32)
            },
            does: String::new(),
            target: Target::Button(Intent::Choose(floor)),
        });
        controls.into_iter().map(|(command, does)| keys.hint(command, does)).chain(floors).collect()
    }
}

impl Activity for Projector {
    fn handle(&mut self, input: Input, target: Option<Target>, shell: &mut Shell) {
        let Some(intent) = Intent::of(input, target, shell.keys()) else { return };
        match (intent, intent.command()) {
            (Intent::Choose(floor), _) => self.seek_floor(floor, shell.keys()),
            (Intent::Scroll(notches), _) => shell.zoom(notches),
            (_, Some(Command::Confirm)) => self.playing = self.playing.xor(Some(shell.now)),
            (_, Some(Command::Move(way @ (East | West)))) => {
                self.playing = None;
                if way == East {
                    self.step(shell)
                } else {
                    self.seek(self.shown.saturating_sub(1), shell.keys())
                }
            }
            (_, Some(Command::Move(North))) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some(Command::Move(South))) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Command::Stairs)) => {
                self.seek_floor(self.floor_at(self.shown) + 1, shell.keys())
            }
            (_, Some(Command::FloorBack)) => {
                self.seek_floor(self.floor_at(self.shown.saturating_sub(1)), shell.keys())
            }
            (_, Some(Command::Quit | Command::Cancel)) => shell.finished = true,
            (_, Some(command)) => _ = shell.obey(command),
            _ => {}
        }
    }

    fn advance(&mut self, shell: &mut Shell) {
        for _ in 0..CATCH_UP {
            let Some(due) =
                self.playing.map(|last| last + self.interval()).filter(|&due| due <= shell.now)
            else {
                return;
            };
            self.playing = Some(due);
            self.step(shell);
        }
        self.playing = self.playing.map(|_| shell.now);
    }

    fn tell(&mut self, text: String, tone: Tone) {
        self.stage.log.say(text, tone);
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.stage.draw_map(painter, &Pointing::default(), false);
        painter.untouchable(|painter| self.stage.draw_panel(painter));
        self.stage.draw_log(painter, &self.hints(painter.shell.keys()));
        if let Some(last) = self.playing {
            painter.clock.wake_in((last + self.interval()).saturating_sub(painter.shell.now));
        }
    }

    fn title(&self) -> String {
        format!("Deepwick - replay, floor {}, turn {}", self.stage.seen.depth, self.stage.seen.turn)
    }

    fn text(&self, shell: &Shell) -> String {
        let hints = Hint::across(&self.hints(shell.keys()));
        describe::situation(&self.stage.seen)
            .into_iter()
            .chain([hints])
            .map(|line| line + "\n")
            .collect()
    }
}
