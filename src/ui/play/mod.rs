//! A run in progress: intents become actions, which are shown, recorded and saved.

mod journey;
mod picture;
mod prompts;
#[cfg(test)]
mod tests;
mod tutor;

use std::time::Duration;

use super::Shell;
use super::intent::Intent;
use super::keymap::Command;
use super::messages::Log;
use super::stage::{Outcome, Stage};
use crate::game::content::Class;
use crate::game::travel::{self, Goal};
use crate::game::{Action, Awareness, Event, Figure, Game, Lantern, Observation};
use crate::store::{Autosaver, ResumedRun, Save, Tone};
use crate::world::Pos;
use prompts::Prompt;
use tutor::Tutor;

/// Steps that come this soon after an alarm were typed before it could be seen.
pub(super) const REACTION: Duration = Duration::from_millis(300);

pub(super) struct Play {
    pub stage: Stage,
    pub autosaver: Option<Autosaver>,
    /// Whether there has been an action since the last save.
    unsaved: bool,
    prompt: Option<Prompt>,
    /// The cell under the pointer, until a key is pressed.
    hover: Option<Pos>,
    /// When danger last appeared, unless a key has been pressed afresh since.
    alarm: Option<Duration>,
    /// When a shrine last opened its offer by itself.
    offered: Option<Duration>,
    /// The cell that the player has just been warned of, and may now ask for again.
    warned: Option<Pos>,
    /// The last floor on whose shrine the player has stood.
    shrine_seen: i32,
    tutor: Tutor,
}

impl Play {
    pub fn new(seed: u64, shell: &mut Shell) -> Self {
        let autosaver = shell.home.as_ref().map(|home| Autosaver::begin(home, seed));
        let mut play =
            Self { autosaver, unsaved: true, ..Self::of(Game::new(seed), Log::default()) };
        play.say(
            format!("You light your lantern and go down. {}", play.seen().region.arrival),
            Tone::Notable,
        );
        play.conclude(shell);
        play
    }

    pub fn resume(ResumedRun { save, autosaver, notice }: ResumedRun, shell: &mut Shell) -> Self {
        let mut play = Self { autosaver: Some(autosaver), ..Self::from_save(save, shell) };
        play.say("You take up your lantern again.", Tone::Notable);
        if let Some(notice) = notice {
            play.say(notice, Tone::Bad);
        }
        play
    }

    pub fn from_save(save: Save, shell: &mut Shell) -> Self {
        let mut play = Self::of(save.game, Log::of(save.messages));
        play.conclude(shell);
        play
    }

    pub fn of(game: Game, log: Log) -> Self {
        let (stage, tutor) = (Stage::new(game, log), Tutor::default());
        Self {
            stage,
            autosaver: None,
            unsaved: false,
            prompt: None,
            hover: None,
            alarm: None,
            offered: None,
            warned: None,
            shrine_seen: 0,
            tutor,
        }
    }

    pub fn seen(&self) -> &Observation {
        &self.stage.seen
    }

    pub fn is_living(&self) -> bool {
        self.seen().ending.is_none()
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.stage.log.say(text, tone);
    }

    pub fn handle(&mut self, intent: Intent, shell: &mut Shell) {
        self.hover = if let Intent::Point(cell) = intent { cell } else { None };
        match (self.prompt, intent) {
            (None | Some(Prompt::Cell(..)), Intent::Scroll(notches)) => return shell.zoom(notches),
            (Some(Prompt::Shrine(_)), _) if self.is_too_soon_for_a_gift(intent, shell.now) => {
                return;
            }
            (Some(prompt), _) => self.answer(prompt, intent, shell),
            (None, _) if self.is_startled(intent, shell.now) => return,
            (None, Intent::Again(command)) if self.would_work_on_something(command) => return,
            (None, Intent::Do(command) | Intent::Again(command)) => {
                self.begin(shell.now);
                self.obey(command, shell);
            }
            (None, Intent::Click(cell)) => {
                self.begin(shell.now);
                self.click(cell, shell);
            }
            (None, _) => return,
        }
        self.conclude(shell);
    }

    /// Starts on a command. An alarm is over once there has been time to see it.
    fn begin(&mut self, now: Duration) {
        self.alarm = self.alarm.filter(|&alarm| now < alarm + REACTION);
        self.stage.begin(now);
    }

    /// Ends the run where it stands.
    pub fn give_up(&mut self, shell: &mut Shell) {
        self.act(Action::GiveUp, shell);
        self.conclude(shell);
    }

    /// Gives up the score to see the whole floor.
    pub fn reveal(&mut self, shell: &mut Shell) {
        self.prompt = None;
        self.begin(shell.now);
        self.act(Action::Reveal, shell);
        self.conclude(shell);
    }

    /// Whether this would choose a gift before the offer could have been read.
    fn is_too_soon_for_a_gift(&self, intent: Intent, now: Duration) -> bool {
        matches!(intent, Intent::Choose(_) | Intent::Do(Command::Confirm))
            && self.offered.is_some_and(|offered| now < offered + REACTION)
    }

    /// Whether this is a step that was held, typed or clicked through an alarm.
    fn is_startled(&self, intent: Intent, now: Duration) -> bool {
        let held = matches!(intent, Intent::Again(_));
        let alarmed = self.alarm.is_some_and(|alarm| held || now < alarm + REACTION);
        intent.command().is_none_or(Command::repeats)
            && (alarmed || held && self.seen().player.is_badly_hurt())
    }

    fn obey(&mut self, command: Command, shell: &mut Shell) {
        let warned = self.warned.take();
        if let Some((cell, warning)) = self.warning_for(command).filter(|it| warned != Some(it.0)) {
            (self.warned, self.alarm) = (Some(cell), Some(shell.now));
            return self.say(warning, Tone::Bad);
        }
        let seen = &self.stage.seen;
        let action = match command {
            Command::Move(way) => Action::Step(way),
            Command::Wait => Action::Wait,
            Command::Confirm => return self.tutor.dismiss(shell),
            Command::Shine(setting) => Action::Shine(setting),
            Command::SwitchLantern if seen.lantern == Lantern::Shuttered => {
                Action::Shine(Lantern::Open)
            }
            Command::SwitchLantern => Action::Shine(Lantern::Shuttered),
            Command::PickUp if seen.offer.is_some() => {
                // What cannot be picked up does not stand in the way of a prayer.
                let taken = seen.here().item.is_some() && self.act(Action::PickUp, shell).is_some();
                return self.prompt = (!taken).then_some(Prompt::Shrine(0));
            }
            Command::PickUp => Action::PickUp,
            Command::Stairs if self.is_on_stairs() => Action::Descend,
            Command::Stairs => return self.travel(Goal::Onward, shell),
            Command::Explore if self.shrine_seen == seen.depth => {
                return self.travel(Goal::Roam, shell);
            }
            Command::Explore => return self.travel(Goal::Explore, shell),
            Command::Rest => return self.travel(Goal::Rest, shell),
            other => return self.ask(other, shell),
        };
        self.act(action, shell);
    }

    /// The cell and the warning, for a command that is costly enough to be asked for twice.
    fn warning_for(&self, command: Command) -> Option<(Pos, &'static str)> {
        let (seen, here) = (self.seen(), self.seen().player.pos);
        match command {
            Command::Move(way) if seen.foe_towards(way).is_none() => {
                let cell = seen.cells.get(here + way)?;
                let warning = if cell.harmful() && !seen.here().harmful() {
                    "That way is harmful. Step again if you mean it."
                } else if cell.wanted && travel::has_flame(cell) {
                    "Lifting the Flame wakes the whole mine. Step again if you are ready."
                } else {
                    return None;
                };
                Some((here + way, warning))
            }
            Command::Stairs if self.is_on_stairs() && self.is_leaving_a_gift() => Some((
                here,
                "The shrine on this floor still has its free gift. Do that again to leave it.",
            )),
            _ => None,
        }
    }

    /// Whether the player, in no hurry, has found this floor's shrine and not been to it.
    fn is_leaving_a_gift(&self) -> bool {
        let seen = self.seen();
        seen.monsters.is_empty()
            && !seen.flame
            && self.shrine_seen != seen.depth
            && seen.cells.positions().any(|pos| travel::owes_gift(seen, pos))
    }

    /// Whether a held step would spend oil on a brazier, or smash something loudly.
    fn would_work_on_something(&self, command: Command) -> bool {
        let Command::Move(way) = command else { return false };
        let ahead =
            self.seen().cells.get(self.seen().player.pos + way).and_then(|cell| cell.terrain);
        ahead.is_some_and(|terrain| terrain.kindled.or(terrain.smashed).is_some())
    }

    fn is_on_stairs(&self) -> bool {
        self.seen().here().item.is_none_or(|item| item.class() != Class::Flame)
            && travel::is_onward(self.seen(), self.seen().here())
    }

    /// Does one action and records it. A refusal is told instead.
    fn act(&mut self, action: Action, shell: &mut Shell) -> Option<Outcome> {
        let outcome = self
            .stage
            .apply(action, shell)
            .inspect_err(|refusal| self.say(refusal, Tone::Plain))
            .ok()?;
        self.autosaver.iter_mut().for_each(|autosaver| autosaver.record(action, self.stage.game()));
        self.unsaved = true;

        let (seen, before) = (&self.stage.seen, &outcome.before);
        if is_alarming(&outcome, seen) {
            self.alarm = Some(shell.now);
        }
        if seen.offer.is_some() && before.offer.is_none() && !seen.gifted {
            (self.shrine_seen, self.offered) = (seen.depth, Some(shell.now));
            self.prompt = seen.monsters.is_empty().then_some(Prompt::Shrine(0));
            let key = shell.keys().label(Command::PickUp);
            self.say(
                format!("You stand at the shrine. Press {key} to pray for a gift."),
                Tone::Notable,
            );
        }
        for landmark in journey::discoveries(before, self.seen()) {
            self.say(format!("You find the {}.", landmark.name()), Tone::Notable);
        }
        Some(outcome)
    }

    /// Follows each command: the next hint is chosen, and the run is saved.
    fn conclude(&mut self, shell: &mut Shell) {
        self.tutor.follow(&self.stage.seen, shell);
        if let (Some(autosaver), true) = (&mut self.autosaver, self.unsaved) {
            self.unsaved = false;
            autosaver.save(self.stage.game(), self.stage.log.latest(usize::MAX).cloned().collect());
        }
    }
}

/// Whether an action has brought something that the player should see before the next step.
fn is_alarming(Outcome { before, events }: &Outcome, seen: &Observation) -> bool {
    let attacked = |event: &Event| match *event {
        Event::Hurt(victim, ..) | Event::Afflicted(victim, _) => victim.is_player(),
        Event::Menaced(..) | Event::Drained(_) => true,
        _ => false,
    };
    let new_threat = |monster: &Figure| {
        let old = before.monsters.iter().find(|old| old.id == monster.id);
        let hunts = |figure: &Figure| figure.awareness == Awareness::Hunting;
        old.is_none_or(|old| hunts(monster) && !hunts(old))
    };
    events.iter().any(attacked)
        || seen.monsters.iter().any(new_threat)
        || seen.here().harmful() && !before.here().harmful()
        || seen.player.is_badly_hurt() && !seen.monsters.is_empty() && seen.turn > before.turn
}
