//! Checks that stop a held key, a key typed ahead or a slip from costing the player the run.

use std::time::Duration;

use super::{Play, REACTION_TIME};
use crate::content::{Id, Power, Status, Terrain};
use crate::game::{ApparentItem, Awareness, Event, Figure, Observation, Work, travel};
use crate::ui::input::{Command, Intent, Verb};
use crate::ui::map::ActionReport;
use crate::ui::text::describe;
use crate::world::{Direction, Pos};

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
        let steps = |command: Command| {
            command.repeats()
                || command == Command::Verb(Verb::SetDown) && self.distant_lantern().is_some()
        };
        intent.command().is_none_or(steps)
            && (alarmed || held && self.seen().player.is_badly_hurt())
    }

    /// The risk and the warning, for a command that is costly enough to be asked for twice.
    pub(super) fn warning_for(&self, command: Command) -> Option<(Risk, String)> {
        let here = self.seen().player.pos;
        match command {
            Command::Move(way) if self.seen().foe_towards(way).is_none() => {
                let warning = self.price_of_step(way).or(self.harm_of_step(way).map(String::from));
                Some((Risk::Cell(here + way), warning?))
            }
            Command::Stairs if self.is_on_stairs() => {
                Some((Risk::Cell(here), self.loss_by_leaving()?))
            }
            Command::QuickSlot(slot) => Some((Risk::Item(slot), self.risk_of_quick_slot(slot)?)),
            _ => None,
        }
    }

    fn harm_of_step(&self, way: Direction) -> Option<&'static str> {
        let (seen, pos) = (self.seen(), self.seen().player.pos + way);
        let cell = seen.cells.get(pos)?;
        if cell.is_harmful(&seen.content) && !seen.here().is_harmful(&seen.content) {
            Some("That way is harmful. Step again if you mean it.")
        } else if seen.player.is(Status::Burning) && seen.terrain(pos)?.fuel > 0 {
            Some("You are on fire, and that would burn. Step again if you mean it.")
        } else if cell.wanted && travel::has_flame(seen, cell) {
            Some("Lifting the Flame wakes the whole mine. Step again if you are ready.")
        } else {
            None
        }
    }

    /// The warning for a step that would pay oil.
    fn price_of_step(&self, way: Direction) -> Option<String> {
        let (seen, content) = (self.seen(), &*self.seen().content);
        let (work, kind) = self.work_by_step(way)?;
        let (deed, terrain) = (describe::deed(content, work, kind), &content[kind]);
        let oil = Some(work.oil(terrain)).filter(|oil| (1..=seen.oil).contains(oil))?;
        Some(format!("That would {deed} for {oil} oil. Do it again if you mean it."))
    }

    /// The work that a step would do, and the terrain that it would do it to.
    pub(super) fn work_by_step(&self, way: Direction) -> Option<(Work, Id<Terrain>)> {
        let (seen, here) = (self.seen(), self.seen().player.pos);
        let kind = seen.cells.get(here + way)?.terrain?;
        let in_reach =
            seen.is_solid(here + way) && !way.cuts_corner(here, |pos| seen.is_solid(pos));
        Some((Work::by_step(&seen.content[kind]).filter(|_| in_reach)?, kind))
    }

    /// The warning for stairs that would leave the lantern or a gift behind.
    fn loss_by_leaving(&self) -> Option<String> {
        let seen = self.seen();
        let price = seen.content.rules.lantern.left_oil.min(seen.oil);
        let lantern = seen.lantern_at.map(|_| format!("Leaving the lantern costs {price} oil. "));
        let gift = self
            .is_leaving_a_gift()
            .then_some("The shrine on this floor still has its free gift. ");
        let losses = lantern.unwrap_or_default() + gift.unwrap_or_default();
        (!losses.is_empty()).then(|| losses + "Do that again to go down.")
    }

    /// Whether the player, in no hurry, has found this floor's shrine and not been to it.
    fn is_leaving_a_gift(&self) -> bool {
        let seen = self.seen();
        seen.enemies().next().is_none()
            && !seen.flame
            && self.shrine_seen != seen.depth
            && seen.cells.positions().any(|pos| travel::owes_gift(seen, pos))
    }

    /// The warning for a quick slot whose item is unknown, harms its user or takes oil. What is
    /// aimed has a prompt in its place.
    fn risk_of_quick_slot(&self, slot: usize) -> Option<String> {
        let content = &*self.seen().content;
        let item = self.seen().item_in(slot).filter(|_| !self.is_aimed(slot))?;
        let risk = match item.kind().map(|kind| content[kind].oil) {
            None => "is unknown".into(),
            Some(_) if self.would_harm(slot) => "would harm you".into(),
            Some(0) => return None,
            Some(oil) => format!("takes {oil} oil"),
        };
        Some(format!("The {} {risk}. Do that again to use it.", item.name(content)))
    }

    /// Whether using an item is known to harm its user.
    pub(super) fn would_harm(&self, slot: usize) -> bool {
        let seen = self.seen();
        let kind = seen.item_in(slot).and_then(ApparentItem::kind);
        kind.and_then(|kind| seen.content[kind].power.as_ref()).is_some_and(Power::harms_user)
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
        || seen.enemies().any(new_threat)
        || seen.here().is_harmful(content) && !before.here().is_harmful(content)
        || seen.player.is_badly_hurt() && seen.enemies().next().is_some() && seen.turn > before.turn
}
