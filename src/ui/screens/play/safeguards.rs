//! Checks that stop a held key, a key typed ahead or a slip from costing the player the run.

use std::time::Duration;

use super::{Play, REACTION_TIME};
use crate::content::Status;
use crate::game::{Awareness, Event, Figure, Observation, travel};
use crate::ui::input::{Command, Intent};
use crate::ui::map::ActionReport;
use crate::world::Pos;

/// Something costly, which has to be asked for twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Risk {
    /// Going to a cell, leaving from it or aiming at it.
    Cell(Pos),
    /// Using the item in this place in the pack.
    Item(usize),
}

impl Play {
    /// Whether the player was warned of `risk` long enough ago to have read it. If not, the caller
    /// gives the warning.
    pub(super) fn is_confirmed(&mut self, risk: Risk, now: Duration) -> bool {
        let since = self.warned.filter(|warned| warned.0 == risk).map_or(now, |warned| warned.1);
        let confirmed = now >= since + REACTION_TIME;
        self.warned = (!confirmed).then_some((risk, since));
        confirmed
    }

    /// Whether the player has just been warned of `risk`.
    pub(super) fn is_warned_of(&self, risk: Risk) -> bool {
        self.warned.is_some_and(|warned| warned.0 == risk)
    }

    /// Whether this would choose a gift before the offer could have been read.
    pub(super) fn is_too_soon_for_a_gift(&self, intent: Intent, now: Duration) -> bool {
        matches!(intent, Intent::Choose(_) | Intent::Do(Command::Confirm))
            && self.offered.is_some_and(|offered| now < offered + REACTION_TIME)
    }

    /// Whether this is a step that was held, typed or clicked through an alarm.
    pub(super) fn is_blocked_by_alarm(&self, intent: Intent, now: Duration) -> bool {
        let held = matches!(intent, Intent::Again(_));
        let alarmed = self.alarm.is_some_and(|alarm| held || now < alarm + REACTION_TIME);
        intent.command().is_none_or(Command::repeats)
            && (alarmed || held && self.seen().player.is_badly_hurt())
    }

    /// The cell and the warning, for a command that is costly enough to be asked for twice.
    pub(super) fn warning_for(&self, command: Command) -> Option<(Pos, &'static str)> {
        let content = &*self.seen().content;
        let (seen, here) = (self.seen(), self.seen().player.pos);
        match command {
            Command::Move(way) if seen.foe_towards(way).is_none() => {
                let cell = seen.cells.get(here + way)?;
                let warning = if cell.is_harmful(content) && !seen.here().is_harmful(content) {
                    "That way is harmful. Step again if you mean it."
                } else if seen.player.is(Status::Burning) && seen.terrain(here + way)?.fuel > 0 {
                    "You are on fire, and that would burn. Step again if you mean it."
                } else if cell.wanted && travel::has_flame(seen, cell) {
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
    pub(super) fn would_light_or_smash(&self, command: Command) -> bool {
        let Command::Move(way) = command else { return false };
        let ahead = self.seen().terrain(self.seen().player.pos + way);
        ahead.is_some_and(|terrain| terrain.kindled.or(terrain.smashed).is_some())
    }
}

/// Whether an action has brought something that the player should see before the next step.
pub(super) fn is_alarming(
    ActionReport { before, events, .. }: &ActionReport,
    seen: &Observation,
) -> bool {
    let content = &*seen.content;
    let attacked = |event: &Event| match *event {
        Event::Hurt { victim, .. } | Event::Afflicted { creature: victim, .. } => {
            victim.id.is_hero()
        }
        Event::Menaced { .. } | Event::Drained(_) => true,
        _ => false,
    };
    let new_threat = |monster: &Figure| {
        let old = before.monsters.iter().find(|old| old.id == monster.id);
        let hunts = |figure: &Figure| figure.awareness == Awareness::Hunting;
        old.is_none_or(|old| hunts(monster) && !hunts(old))
    };
    events.iter().any(attacked)
        || seen.monsters.iter().any(new_threat)
        || seen.here().is_harmful(content) && !before.here().is_harmful(content)
        || seen.player.is_badly_hurt() && !seen.monsters.is_empty() && seen.turn > before.turn
}
