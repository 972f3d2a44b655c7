//! Doing things with light: the prompt that shows a verb's preview, and what commits it.

use super::Play;
use super::prompts::Prompt;
use crate::game::{Action, Lantern, Work};
use crate::store::Tone;
use crate::ui::context::Context;
use crate::ui::input::{Command, Intent, Verb};
use crate::world::{Direction, Pos};

impl Play {
    /// Does a verb that costs nothing, or opens the prompt of one that does.
    pub(super) fn start_verb(&mut self, verb: Verb, context: &Context) {
        match verb.first_choice(self.seen()) {
            Err(refusal) => self.say(refusal, Tone::Plain),
            Ok(
                action @ (Action::Shine(Lantern::Open | Lantern::Shuttered) | Action::TakeLantern),
            ) => match self.distant_lantern() {
                Some(pos) => self.click(pos, context),
                None => _ = self.act(action, context),
            },
            Ok(action) => self.prompt = Some(Prompt::Verb(verb, action)),
        }
    }

    /// Where the lantern lies, if that is out of reach.
    pub(super) fn distant_lantern(&self) -> Option<Pos> {
        self.seen().lantern_at.filter(|_| !self.seen().is_lantern_in_reach())
    }

    /// Takes an intent while `shown` is previewed. Returns the action once it is committed.
    pub(super) fn in_verb(
        &mut self,
        verb: Verb,
        shown: Action,
        intent: Intent,
        context: &Context,
    ) -> Option<Action> {
        let seen = self.seen();
        let aimed = |cell| verb.aimed_at(seen, cell);
        let is_free = |action| !matches!(action, Action::Work(way) if self.is_costly(way));
        let (action, commits) = match (intent, intent.command(), shown) {
            (Intent::Do(Command::Confirm), ..) => (shown, true),
            (_, Some(Command::Verb(again)), _) if again == verb => (shown, true),
            (_, Some(command @ (Command::Verb(_) | Command::SwitchLantern)), _) => {
                self.begin(context);
                self.run_command(command, context);
                return None;
            }
            (Intent::Click(_), _, Action::Flare | Action::SetDown) => (shown, true),
            (Intent::Point(Some(cell)), ..) => (aimed(cell).unwrap_or(shown), false),
            (_, Some(Command::NextTarget), _) => {
                let choices = verb.choices(seen);
                let next = choices.iter().position(|&it| it == shown).map_or(0, |at| at + 1);
                (*choices.get(next).or(choices.first()).unwrap_or(&shown), false)
            }
            (_, Some(Command::Move(way)), Action::ThrowLantern(cursor)) => {
                (aimed(cursor + way).unwrap_or(shown), false)
            }
            _ => {
                let cell = match intent {
                    Intent::Click(cell) => Some(cell),
                    Intent::Do(Command::Move(way)) => Some(seen.player.pos + way),
                    _ => None,
                };
                // A price that has not been shown is shown first.
                let chosen = cell.and_then(aimed);
                chosen.map_or((shown, false), |action| (action, action == shown || is_free(action)))
            }
        };
        if commits {
            return Some(action);
        }
        self.prompt = Some(Prompt::Verb(verb, action));
        if let (Action::ThrowLantern(cursor), Some(_)) = (action, intent.command()) {
            self.run_view.look_at(Some(cursor), context);
        }
        None
    }

    /// The work that a click on `cell` stands for. A click on ground is a step, and a step smashes
    /// a barricade.
    pub(super) fn work_by_click(&self, cell: Pos) -> Option<Direction> {
        let seen = self.seen();
        let Action::Work(way) = Verb::Work.aimed_at(seen, cell)? else { return None };
        let smashes = Work::by_step(seen.terrain(cell)?) == Some(Work::Smash);
        (seen.is_solid(cell) && !smashes).then_some(way)
    }

    /// Whether the work on the next cell takes oil, or puts out a hearth.
    fn is_costly(&self, way: Direction) -> bool {
        let seen = self.seen();
        seen.work_towards(way).is_some_and(|(_, oil)| oil > 0)
            || seen.terrain(seen.player.pos + way).is_some_and(|terrain| terrain.hearth)
    }
}
