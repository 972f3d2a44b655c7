//! `deepwick replay`: a recorded run, with pause, step, speed and a jump to any floor.

use std::time::Duration;

use super::{Request, Screen};
use crate::fault::Fault;
use crate::store::{Replay, Tone};
use crate::ui::context::Context;
use crate::ui::input::{Command, Hotspot, Intent, Keymap};
use crate::ui::map::{Pointing, RunView};
use crate::ui::text::{MessageLog, describe};
use crate::ui::widgets::{Hint, Painter};
use crate::window::Input;
use crate::world::Direction::{East, North, South, West};

/// In actions a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
/// The most actions in one frame. A machine that falls behind plays more slowly.
const MAX_STEPS_PER_FRAME: usize = 16;

pub struct ReplayViewer {
    replay: Replay,
    run_view: RunView,
    /// How many actions have been shown.
    shown: usize,
    speed: usize,
    /// When the last one was due, unless it is paused.
    playing: Option<Duration>,
}

impl ReplayViewer {
    /// `faults` are those that were met in starting up.
    pub fn new(replay: Replay, faults: &[Fault]) -> Self {
        let mut run_view = RunView::new(replay.floors[0].1.clone(), MessageLog::default());
        for fault in faults {
            run_view.log.say(fault, Tone::Bad);
        }
        Self { replay, run_view, shown: 0, speed: 3, playing: Some(Duration::ZERO) }
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    /// Shows the next action, and returns its sounds. At the end it pauses.
    fn step(&mut self, context: &Context) -> Vec<Request> {
        let Some(&action) = self.replay.actions.get(self.shown) else {
            self.playing = None;
            return Vec::new();
        };
        self.run_view.begin(context.now);
        let report = self
            .run_view
            .apply(action, context)
            .expect("reading a replay has played each of its actions");
        self.shown += 1;
        report.sounds.into_iter().map(Request::PlaySound).collect()
    }

    /// Which of the replay's floors the action after the first `shown` is on.
    fn floor_at(&self, shown: usize) -> usize {
        self.replay.floors.partition_point(|floor| floor.0 <= shown) - 1
    }

    /// Goes to just after the first `shown` actions, by playing on from the start of their floor.
    fn seek(&mut self, shown: usize, keys: &Keymap) {
        let (start, mut game) = self.replay.floors[self.floor_at(shown)].clone();
        let mut log = MessageLog::default();
        for &action in &self.replay.actions[start..shown] {
            log.age();
            for event in game.apply(action).into_iter().flatten() {
                log.report(game.content(), event, keys);
            }
        }
        self.run_view = RunView::new(game, log);
        self.shown = shown;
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
            hotspot: Hotspot::Button(Intent::Choose(floor)),
        });
        controls.into_iter().map(|(command, does)| keys.hint(command, does)).chain(floors).collect()
    }
}

impl Screen for ReplayViewer {
    fn handle(
        &mut self,
        input: Input,
        hotspot: Option<Hotspot>,
        context: &Context,
    ) -> Vec<Request> {
        let Some(intent) = Intent::from_input(input, hotspot, context.keys()) else {
            return Vec::new();
        };
        match (intent, intent.command()) {
            (Intent::Choose(floor), _) => self.seek_floor(floor, context.keys()),
            (Intent::Scroll(notches), _) => return vec![Request::zoom(notches, context)],
            (_, Some(Command::Confirm)) => {
                self.playing = if self.playing.is_some() { None } else { Some(context.now) };
            }
            (_, Some(Command::Move(way @ (East | West)))) => {
                self.playing = None;
                if way == East {
                    return self.step(context);
                }
                self.seek(self.shown.saturating_sub(1), context.keys());
            }
            (_, Some(Command::Move(North))) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some(Command::Move(South))) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Command::Stairs)) => {
                self.seek_floor(self.floor_at(self.shown) + 1, context.keys())
            }
            (_, Some(Command::FloorBack)) => {
                self.seek_floor(self.floor_at(self.shown.saturating_sub(1)), context.keys())
            }
            (_, Some(Command::Quit | Command::Cancel)) => return vec![Request::Quit],
            (_, Some(command)) => return Vec::from_iter(Request::for_command(command, context)),
            _ => {}
        }
        Vec::new()
    }

    fn advance(&mut self, context: &Context) -> Vec<Request> {
        let mut requests = Vec::new();
        for _ in 0..MAX_STEPS_PER_FRAME {
            let next = self.playing.map(|last| last + self.interval());
            if next.is_none_or(|due| due > context.now) {
                return requests;
            }
            self.playing = next;
            requests.extend(self.step(context));
        }
        if self.playing.is_some() {
            self.playing = Some(context.now);
        }
        requests
    }

    fn tell(&mut self, text: String, tone: Tone) {
        self.run_view.log.say(text, tone);
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.run_view.draw_map(painter, &Pointing::default(), false);
        painter.without_hotspots(|painter| self.run_view.draw_panel(painter));
        self.run_view.draw_log(painter, &self.hints(painter.context.keys()));
        if let Some(last) = self.playing {
            painter.clock.wake_in((last + self.interval()).saturating_sub(painter.context.now));
        }
    }

    fn title(&self) -> String {
        format!(
            "Deepwick - replay, floor {}, turn {}",
            self.run_view.seen.depth, self.run_view.seen.turn
        )
    }

    fn text(&self, context: &Context) -> String {
        let hints = Hint::across(&self.hints(context.keys()));
        describe::situation(&self.run_view.seen)
            .into_iter()
            .chain([hints])
            .map(|line| line + "\n")
            .collect()
    }
}
