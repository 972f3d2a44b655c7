//! A run in progress: intents become actions, which are shown, recorded and saved.

mod dialogs;
mod draw;
mod hints;
mod journey;
mod lessons;
mod pack;
mod pointing;
mod prompts;
mod safeguards;
#[cfg(test)]
mod tests;
mod tutorial;
mod verbs;

use std::time::Duration;

use super::Request;
use crate::content::Class;
use crate::game::travel::{self, Goal};
use crate::game::{Action, Game, Lantern, Observation};
use crate::sound::Sound;
use crate::store::{Autosaver, ResumedRun, Save, Tone};
use crate::ui::context::Context;
use crate::ui::input::{Command, Intent, Verb};
use crate::ui::map::{ActionReport, RunView};
use crate::ui::text::MessageLog;
use pointing::Hover;
use prompts::Prompt;
use safeguards::Risk;
use tutorial::Tutorial;

/// Input that comes this soon after something has appeared was made before it could be seen.
pub(super) const REACTION_TIME: Duration = Duration::from_millis(300);

pub(super) struct Play {
    pub run_view: RunView,
    pub autosaver: Option<Autosaver>,
    /// Whether there has been an action since the last save.
    unsaved: bool,
    prompt: Option<Prompt>,
    /// What is under the pointer, until a key is pressed.
    hover: Option<Hover>,
    /// When danger last appeared, unless a key has been pressed afresh since.
    alarm: Option<Duration>,
    /// When a shrine last opened its offer by itself.
    offered: Option<Duration>,
    /// What the player has just been warned of and may now ask for again, and when.
    warned: Option<(Risk, Duration)>,
    /// The last floor on whose shrine the player has stood.
    shrine_seen: i32,
    tutorial: Tutorial,
    /// The sounds of the command that is being carried out.
    sounds: Vec<Sound>,
}

impl Play {
    pub fn new(seed: u64, context: &Context) -> Self {
        let game = Game::new(&context.content, seed);
        let autosaver = context.home.as_ref().map(|home| Autosaver::begin(home, &game));
        let mut play =
            Self { autosaver, unsaved: true, ..Self::from_game(game, MessageLog::default()) };
        play.say(
            format!(
                "You light your lantern and go down. {}",
                context.content[play.seen().region].arrival
            ),
            Tone::Notable,
        );
        play.tutorial.choose(&play.run_view.seen, context);
        play.save();
        play
    }

    pub fn resume(ResumedRun { save, autosaver, notice }: ResumedRun, context: &Context) -> Self {
        let mut play = Self { autosaver: Some(autosaver), ..Self::from_save(save, context) };
        play.say("You take up your lantern again.", Tone::Notable);
        if let Some(notice) = notice {
            play.say(notice, Tone::Bad);
        }
        play
    }

    pub fn from_save(save: Save, context: &Context) -> Self {
        let mut play = Self::from_game(save.game, MessageLog::new(save.messages));
        play.tutorial.choose(&play.run_view.seen, context);
        play
    }

    pub fn from_game(game: Game, log: MessageLog) -> Self {
        Self {
            run_view: RunView::new(game, log),
            autosaver: None,
            unsaved: false,
            prompt: None,
            hover: None,
            alarm: None,
            offered: None,
            warned: None,
            shrine_seen: 0,
            tutorial: Tutorial::default(),
            sounds: Vec::new(),
        }
    }

    pub fn seen(&self) -> &Observation {
        &self.run_view.seen
    }

    pub fn is_living(&self) -> bool {
        self.seen().ending.is_none()
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.run_view.log.say(text, tone);
    }

    pub fn handle(&mut self, intent: Intent, context: &Context) -> Vec<Request> {
        self.hover = match intent {
            Intent::Point(cell) => cell.map(Hover::Cell),
            Intent::PointAtVerb(verb) => Some(Hover::Verb(verb)),
            _ => None,
        };
        match (self.prompt, intent) {
            (None | Some(Prompt::Cell(..) | Prompt::Verb(..)), Intent::Scroll(notches)) => {
                return vec![Request::zoom(notches, context)];
            }
            (Some(Prompt::Shrine(_)), _) if self.is_too_soon_for_a_gift(intent, context.now) => {
                return Vec::new();
            }
            (Some(prompt), _) => self.handle_prompt(prompt, intent, context),
            (None, _) if self.is_blocked_by_alarm(intent, context.now) => return Vec::new(),
            (None, Intent::Again(Command::Move(way))) if self.work_by_step(way).is_some() => {
                return Vec::new();
            }
            (None, Intent::Do(command) | Intent::Again(command)) => {
                self.begin(context);
                self.run_command(command, context);
            }
            (None, Intent::Click(cell)) => {
                self.begin(context);
                self.click(cell, context);
            }
            (None, _) => return Vec::new(),
        }
        self.finish_command(context)
    }

    /// Starts on a command. An alarm is over once there has been time to see it.
    fn begin(&mut self, context: &Context) {
        self.alarm = self.alarm.filter(|&alarm| context.now < alarm + REACTION_TIME);
        self.run_view.begin(context);
    }

    /// Ends the run where it stands.
    pub fn give_up(&mut self, context: &Context) -> Vec<Request> {
        self.act(Action::GiveUp, context);
        self.finish_command(context)
    }

    /// Gives up the score to see the whole floor.
    pub fn reveal(&mut self, context: &Context) -> Vec<Request> {
        self.prompt = None;
        self.begin(context);
        self.act(Action::Reveal, context);
        self.finish_command(context)
    }

    fn run_command(&mut self, command: Command, context: &Context) {
        if command == Command::NextTarget {
            return self.attack_nearest(context);
        }
        match self.warning_for(command) {
            Some((risk, warning)) if !self.is_confirmed(risk, context.now) => {
                self.alarm = Some(context.now);
                return self.say(warning, Tone::Bad);
            }
            _ => self.warned = None,
        }
        let seen = &self.run_view.seen;
        let action = match command {
            Command::Move(way) => Action::Step(way),
            Command::Wait => Action::Wait,
            Command::Confirm => return self.tutorial.dismiss(),
            Command::Verb(verb) => return self.start_verb(verb, context),
            Command::QuickSlot(slot) => return self.use_quick_slot(slot, context),
            Command::SwitchLantern if seen.lantern == Lantern::Shuttered => {
                Action::Shine(Lantern::Open)
            }
            Command::SwitchLantern => Action::Shine(Lantern::Shuttered),
            Command::PickUp if seen.lantern_at == Some(seen.player.pos) => {
                return self.start_verb(Verb::SetDown, context);
            }
            Command::PickUp if seen.offer.is_some() => {
                // What cannot be picked up does not stand in the way of a prayer.
                let taken =
                    seen.here().item.is_some() && self.act(Action::PickUp, context).is_some();
                if !taken {
                    self.prompt = Some(Prompt::Shrine(0));
                }
                return;
            }
            Command::PickUp => Action::PickUp,
            Command::Stairs if self.is_on_stairs() => Action::Descend,
            Command::Stairs => return self.travel(Goal::Onward, context),
            Command::Explore if self.shrine_seen == seen.depth => {
                return self.travel(Goal::Roam, context);
            }
            Command::Explore => return self.travel(Goal::Explore, context),
            Command::Rest => return self.travel(Goal::Rest, context),
            other => return self.open_prompt(other, context),
        };
        self.act(action, context);
    }

    fn is_on_stairs(&self) -> bool {
        let content = &*self.seen().content;
        self.seen().here().item.is_none_or(|item| item.class(content) != Class::Flame)
            && travel::is_onward(self.seen(), self.seen().here())
    }

    /// Does one action and records it. A refusal goes to the log.
    fn act(&mut self, action: Action, context: &Context) -> Option<ActionReport> {
        let content = &*context.content;
        let report = match self.run_view.apply(action, context) {
            Ok(report) => report,
            Err(refusal) => {
                self.say(refusal, Tone::Plain);
                return None;
            }
        };
        self.sounds.extend(&report.sounds);
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.record(action, self.run_view.game());
        }
        self.unsaved = true;

        let (seen, before) = (&self.run_view.seen, &report.before);
        if safeguards::is_alarming(&report, seen) {
            self.alarm = Some(context.now);
        }
        if seen.offer.is_some() && before.offer.is_none() && !seen.gifted {
            self.shrine_seen = seen.depth;
            self.offered = Some(context.now);
            self.prompt = seen.enemies().next().is_none().then_some(Prompt::Shrine(0));
            let key = context.keys().label(Command::PickUp);
            self.say(
                format!("You stand at the shrine. Press {key} to pray for a gift."),
                Tone::Notable,
            );
        }
        for landmark in journey::discoveries(before, self.seen()) {
            self.say(format!("You find the {}.", content[landmark].name), Tone::Notable);
        }
        Some(report)
    }

    /// Chooses the next hint and saves the run. Returns what the command asks of the app.
    fn finish_command(&mut self, context: &Context) -> Vec<Request> {
        let mut requests: Vec<Request> = self.sounds.drain(..).map(Request::PlaySound).collect();
        requests.extend(self.tutorial.update(&self.run_view.seen, context));
        self.save();
        requests
    }

    fn save(&mut self) {
        if self.unsaved
            && let Some(autosaver) = &mut self.autosaver
        {
            self.unsaved = false;
            autosaver.save(
                self.run_view.game(),
                self.run_view.log.latest(usize::MAX).cloned().collect(),
            );
        }
    }
}
