//! `deepwick replay`: a recorded run, with pause, step, speed and a jump to any floor.

use std::time::Duration;

use super::{Request, Screen};
use crate::fault::Fault;
use crate::store::{Playhead, Replay, Tone};
use crate::ui::context::Context;
use crate::ui::input::{Command, Hotspot, Intent, Keymap};
use crate::ui::map::{Hud, Pointing, RunView};
use crate::ui::text::{MessageLog, describe};
use crate::ui::widgets::{Hint, Painter};
use crate::window::Input;
use crate::world::Direction::{East, North, South, West};

/// In actions a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
/// The most actions in one frame. A machine that falls behind plays more slowly.
const MAX_STEPS_PER_FRAME: usize = 16;

pub struct ReplayViewer {
    playhead: Playhead,
    run_view: RunView<()>,
    speed: usize,
    /// When the last action was due, unless it is paused.
    playing: Option<Duration>,
}

impl ReplayViewer {
    /// `faults` are those that were met in starting up.
    pub fn new(replay: Replay, faults: &[Fault]) -> Self {
        let playhead = Playhead::new(replay);
        let mut run_view = RunView::without_game(playhead.seen().clone(), MessageLog::default());
        for fault in faults {
            run_view.log.say(fault, Tone::Bad);
        }
        Self { playhead, run_view, speed: 3, playing: Some(Duration::ZERO) }
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    /// Shows the next action, and returns its sounds. At the end it pauses.
    fn step(&mut self, context: &Context) -> Vec<Request> {
        if !self.playhead.advance() {
            self.playing = None;
            return Vec::new();
        }
        self.run_view.begin(context);
        let (seen, events) = (self.playhead.seen().clone(), self.playhead.events().to_vec());
        let report = self.run_view.show(seen, events, context);
        report.sounds.into_iter().map(Request::PlaySound).collect()
    }

    /// Which of the replay's floors is shown after so many actions.
    fn floor_at(&self, position: usize) -> usize {
        self.playhead.replay().floors.partition_point(|floor| floor.0 <= position) - 1
    }

    /// Goes to just after so many actions, with the messages that led up to there.
    fn seek(&mut self, position: usize, context: &Context) {
        let mut log = MessageLog::default();
        self.playhead.seek(position, |events| {
            log.age();
            events.iter().for_each(|&event| log.report(&context.content, event, context.keys()));
        });
        self.run_view = RunView::without_game(self.playhead.seen().clone(), log);
    }

    /// Past the last floor is the end of the run.
    fn seek_floor(&mut self, floor: usize, context: &Context) {
        let replay = self.playhead.replay();
        self.seek(replay.floors.get(floor).map_or(replay.actions(), |floor| floor.0), context);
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
        controls.into_iter().map(|(command, does)| keys.hint(command, does)).collect()
    }

    /// A number to click for each floor.
    fn floor_hints(&self) -> Vec<Hint> {
        let current = self.floor_at(self.playhead.position());
        let floors = self.playhead.replay().floors.iter().enumerate();
        floors
            .map(|(floor, (_, depth))| Hint {
                key: if floor == current { format!("[{depth}]") } else { depth.to_string() },
                does: String::new(),
                hotspot: Hotspot::Button(Intent::Choose(floor)),
            })
            .collect()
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
        let position = self.playhead.position();
        match (intent, intent.command()) {
            (Intent::Choose(floor), _) => self.seek_floor(floor, context),
            (Intent::Scroll(notches), _) => return vec![Request::zoom(notches, context)],
            (_, Some(Command::Confirm)) => {
                self.playing = if self.playing.is_some() { None } else { Some(context.now) };
            }
            (_, Some(Command::Move(way @ (East | West)))) => {
                self.playing = None;
                if way == East {
                    return self.step(context);
                }
                self.seek(position.saturating_sub(1), context);
            }
            (_, Some(Command::Move(North))) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some(Command::Move(South))) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Command::Stairs)) => self.seek_floor(self.floor_at(position) + 1, context),
            (_, Some(Command::FloorBack)) => {
                self.seek_floor(self.floor_at(position.saturating_sub(1)), context)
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
        let (hints, passing_hints) = (self.hints(painter.context.keys()), self.floor_hints());
        self.run_view
            .draw_hud(painter, Hud { hints, passing_hints, watched: true, ..Hud::default() });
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
        let mut hints = self.hints(context.keys());
        hints.extend(self.floor_hints());
        describe::situation(&self.run_view.seen)
            .into_iter()
            .chain([Hint::across(&hints)])
            .map(|line| line + "\n")
            .collect()
    }
}
