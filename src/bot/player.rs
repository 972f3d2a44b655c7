//! One player: which of its parts decides, and how it sets the lantern first.

use super::choice::{Choice, has_light};
use super::memory::Memory;
use super::novice::Novice;
use super::{PlayStyle, errands, fight, pack, random, shutter};
use crate::content::Status;
use crate::game::{Action, Lantern, Observation};
use crate::world::Rng;

/// One player of one run.
#[derive(Debug)]
pub struct Bot {
    style: PlayStyle,
    rng: Rng,
    novice: Novice,
    memory: Memory,
    /// The action that it chose before it set the lantern for it, and on which turn.
    planned: Option<(Action, u32)>,
    /// The turn on which it last opened the lantern.
    looked: u32,
    /// Its last action, and the turn of it.
    last: Option<(Action, u32)>,
}

impl Bot {
    /// A bot for one run. `seed` matters only to the random style.
    pub fn new(style: PlayStyle, seed: u64) -> Self {
        Self {
            style,
            rng: Rng::new(seed, u64::MAX),
            novice: Novice::default(),
            memory: Memory::default(),
            planned: None,
            looked: 0,
            last: None,
        }
    }

    /// The next action.
    pub fn decide(&mut self, seen: &Observation) -> Action {
        let mut action = match self.style {
            PlayStyle::Random => return random::anything(seen, &mut self.rng),
            PlayStyle::Novice => self.novice.decide(seen),
            _ => self.choose(seen),
        };
        // An action that takes a turn, and is wanted again on the same one, has been refused.
        if self.last == Some((action, seen.turn)) && action.takes_turn() {
            let can_work = |way| {
                seen.is_solid(seen.player.pos + way)
                    && seen.work_towards(way).is_some_and(|(_, oil)| oil <= seen.oil)
            };
            action = match action {
                Action::Step(way) if self.style.uses_hands() && can_work(way) => Action::Work(way),
                _ => Action::Wait,
            };
        }
        self.last = Some((action, seen.turn));
        action
    }

    fn choose(&mut self, seen: &Observation) -> Action {
        self.memory.note(seen);
        if let Some((action, _)) = self.planned.take().filter(|&(_, turn)| turn == seen.turn) {
            return action;
        }
        let (action, wanted) = self.plan(seen);
        let strobes = self.style == PlayStyle::Strobe
            && wanted == Lantern::Open
            && shutter::is_between_glances(seen, self.looked);
        let setting = if strobes { Lantern::Shuttered } else { self.style.allowed(wanted) };
        let is_free = !seen.flame && !seen.player.is(Status::Stunned);
        if setting == seen.lantern || !has_light(seen) || !is_free {
            return action;
        }
        // After opening the lantern it thinks again about what that shows, but only once in a turn.
        if setting != Lantern::Open || self.looked == seen.turn {
            self.planned = Some((action, seen.turn));
        }
        if setting == Lantern::Open {
            self.looked = seen.turn;
        }
        Action::Shine(setting)
    }

    fn plan(&mut self, seen: &Observation) -> Choice {
        let (style, memory) = (self.style, &mut self.memory);
        if let Some(choice) = fight::plan(seen, style, memory.is_patient(seen) && !seen.flame) {
            return choice;
        }
        let idle = (Action::Wait, Lantern::Open);
        if seen.flame {
            return errands::go_on(seen)
                .or_else(|| errands::roam(seen, style, memory))
                .unwrap_or(idle);
        }
        let chore = || {
            (style != PlayStyle::Bump)
                .then(|| errands::worship(seen).or_else(|| pack::chore(seen)))?
        };
        let (action, light) = errands::fetch_lantern(seen)
            .or_else(chore)
            .map(|action| (action, seen.lantern))
            .or_else(|| errands::rest(seen, style, memory))
            .or_else(|| errands::stalk(seen, style, memory))
            .or_else(|| errands::roam(seen, style, memory))
            .unwrap_or(idle);
        (action, shutter::light_for(seen, memory, action, light))
    }
}
