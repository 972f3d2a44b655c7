//! Commands that take many steps, and what a click on the map means.

use super::Play;
use super::prompts::Prompt;
use super::tutorial::Tutorial;
use crate::content::{Class, Id, Terrain};
use crate::game::travel::{self, Goal, Planner, Stop};
use crate::game::{Action, Creature, Event, Figure, Observation};
use crate::store::Tone;
use crate::ui::context::Context;
use crate::ui::input::{Command, Verb};
use crate::ui::map::ActionReport;
use crate::ui::text::describe;
use crate::world::{Direction, Pos, distance};

/// The most turns in one journey.
const MAX_STEPS: usize = 500;

impl Play {
    /// Takes steps until there is a reason to stop, which is then the last line of the log.
    pub(super) fn travel(&mut self, goal: Goal, context: &Context) {
        self.warned = None;
        // The monsters that were on the screen, or marked on it, when the player asked to go.
        let mut known: Vec<Figure> =
            self.seen().monsters.iter().chain(self.run_view.last_seen()).cloned().collect();
        for steps in 0..MAX_STEPS {
            let next = Planner::new(self.seen(), &known).next_step(goal);
            let action = match next {
                Ok(action) => action,
                Err(stop) => return self.explain(stop, steps == 0, context),
            };
            let Some(report) = self.act(action, context) else { return };
            if !self.is_uneventful(&report) {
                return;
            }
            for monster in self.run_view.seen.monsters.iter().filter(|it| it.hostile) {
                let Some(old) = known.iter_mut().find(|old| old.id == monster.id) else {
                    let Figure { id, kind, pos, .. } = *monster;
                    let spotted = Event::Spotted { monster: Creature { id, kind, pos } };
                    if !report
                        .events
                        .iter()
                        .any(|it| matches!(it, Event::Spotted { monster } if monster.id == id))
                    {
                        self.run_view.log.report(&context.content, spotted, context.keys());
                    }
                    return;
                };
                old.clone_from(monster);
            }
            if Tutorial::is_worth_a_stop(&report.before, self.seen(), context) {
                return self.say("You stop to look at something new.", Tone::Plain);
            }
        }
        self.say("You pause for breath.", Tone::Plain);
    }

    /// Says why a journey has stopped, or with `at_once`, why it would not start.
    fn explain(&mut self, stop: Stop, at_once: bool, context: &Context) {
        let content = &*context.content;
        let key = context.keys().label(Command::Stairs);
        let mut words = describe::stop(content, stop);
        if let (Stop::Explored, Some(shut)) = (stop, describe::still_shut(self.seen())) {
            words = format!("{words} {shut}");
        }
        let is_full = self.seen().held().count() >= usize::from(content.rules.pack_slots);
        if stop == Stop::Explored
            && is_full
            && self.seen().cells.values().iter().any(|cell| cell.item.is_some())
        {
            words += " Your pack is full, so you have left things lying.";
        }
        match stop {
            Stop::Explored if self.planner().next_step(Goal::Onward).is_ok() => {
                self.say(format!("{words} Press {key} for the way on."), Tone::Plain)
            }
            Stop::Threat(kind) if at_once => self.say(
                format!("Not with the {} so near. Fight it, or step away.", content[kind].name),
                Tone::Plain,
            ),
            Stop::Arrived if self.is_on_stairs() => {
                self.say(format!("{words} Press {key} to go on."), Tone::Notable)
            }
            _ => self.say(words, Tone::Plain),
        }
    }

    fn planner(&self) -> Planner<'_> {
        Planner::new(self.seen(), self.run_view.last_seen())
    }

    /// Whether a step brought nothing to stop for, monsters in sight apart.
    fn is_uneventful(&self, ActionReport { before, events, .. }: &ActionReport) -> bool {
        let content = &*self.seen().content;
        let is_minor = |event: &Event| match event {
            Event::Took { item, .. } => matches!(item.class(content), Class::Gold | Class::Oil),
            // Whether these can get at the player is for the next step to find out.
            Event::Spotted { .. } | Event::Noticed { .. } | Event::Lured { .. } => true,
            Event::Joined { .. } => true,
            _ => false,
        };
        let at_shrine =
            self.seen().offer.is_some() && before.offer.is_none() && !self.seen().gifted;
        !at_shrine && events.iter().all(is_minor) && discoveries(before, self.seen()).is_empty()
    }

    /// Strikes the nearest enemy, or takes a step towards it.
    pub(super) fn attack_nearest(&mut self, context: &Context) {
        match travel::attack_nearest(self.seen()) {
            Some(way) => self.run_command(Command::Move(way), context),
            None if self.seen().enemies().next().is_none() => {
                self.say("No enemy is in sight.", Tone::Plain)
            }
            None => self.say("You know no safe way to an enemy.", Tone::Plain),
        }
    }

    pub(super) fn click(&mut self, cell: Pos, context: &Context) {
        // Work that a step does is left to the step, which names its price.
        if let Some(way) = self.work_by_click(cell).filter(|&way| self.work_by_step(way).is_none())
        {
            self.prompt = Some(Prompt::Verb(Verb::Work, Action::Work(way)));
            return;
        }
        match self.meaning_of_click(cell) {
            Some(command) => self.run_command(command, context),
            None => self.travel(Goal::Cell(cell), context),
        }
    }

    /// The one command that a click on `cell` stands for, or `None` if it is a place to travel to.
    fn meaning_of_click(&self, cell: Pos) -> Option<Command> {
        let (seen, here) = (self.seen(), self.seen().player.pos);
        if cell == here {
            return Some(match seen.here().item {
                _ if seen.lantern_at == Some(here) => Command::PickUp,
                _ if self.is_on_stairs() => Command::Stairs,
                None if seen.offer.is_none() => Command::Wait,
                _ => Command::PickUp,
            });
        }
        let way = Direction::towards(here, cell)?;
        let foe = seen.monster_at(cell).is_some_and(|monster| monster.hostile);
        let reaches = seen.foe_towards(way).is_some_and(|struck| struck.pos == cell);
        let round_corner = way.cuts_corner(here, |pos| seen.is_solid(pos));
        if (distance(here, cell) == 1 || reaches) && !round_corner {
            return Some(Command::Move(way));
        }
        // In danger a click is one step, as a key is, so that the mouse can close in or flee.
        let halted =
            matches!(self.planner().next_step(Goal::Cell(cell)), Err(Stop::Threat(_) | Stop::Harm));
        let first = *self.way_to(cell).first().filter(|_| foe || halted)?;
        Direction::towards(here, first).map(Command::Move)
    }

    /// The cells that travelling to `cell` would go through.
    pub(super) fn way_to(&self, cell: Pos) -> Vec<Pos> {
        self.planner().way_to(cell).unwrap_or_default()
    }
}

/// The landmarks that have come into sight for the first time.
pub fn discoveries(before: &Observation, after: &Observation) -> Vec<Id<Terrain>> {
    let content = &*after.content;
    let pairs = before
        .cells
        .values()
        .iter()
        .zip(after.cells.values())
        .filter(|_| before.depth == after.depth);
    pairs
        .filter(|(old, new)| old.terrain.is_none() && new.in_sight)
        .filter_map(|(_, new)| new.landmark(content))
        .collect()
}
