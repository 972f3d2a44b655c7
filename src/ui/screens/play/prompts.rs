//! The questions that a run asks: which item, which cell, which gift.

use super::Play;
use super::safeguards::Risk;
use crate::content::Terrain;
use crate::game::{Action, ApparentItem, Area};
use crate::store::Tone;
use crate::ui::context::Context;
use crate::ui::input::{Command, Intent, ListAction, Verb, navigate_list};
use crate::world::{Pos, distance};

/// Each holds what is selected.
#[derive(Clone, Copy)]
pub(super) enum Prompt {
    Pack(usize),
    Shrine(usize),
    Cell(TargetPurpose, Pos),
    /// With the action that is previewed.
    Verb(Verb, Action),
}

/// What a cell is being chosen for. Items are named by their place in the pack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TargetPurpose {
    Look,
    /// Looking, on a map of the whole floor.
    WholeMap,
    Use(usize),
    Throw(usize),
}

impl Play {
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some() && self.is_living()
    }

    /// Opens the prompt that a command calls for, if it calls for one.
    pub(super) fn open_prompt(&mut self, command: Command, context: &Context) {
        let content = &*context.content;
        let seen = &self.run_view.seen;
        self.prompt = match command {
            Command::Pack | Command::Throw | Command::Drop => {
                Some(Prompt::Pack(seen.held().next().map_or(0, |held| held.0)))
            }
            Command::Look => Some(self.cell_prompt(TargetPurpose::Look)),
            Command::Map => Some(Prompt::Cell(TargetPurpose::WholeMap, seen.player.pos)),
            Command::Fire => {
                let held = |wanted| seen.held().any(|held| held.1 == ApparentItem::Known(wanted));
                let ready = |(_, item, _): &(usize, ApparentItem, i32)| {
                    item.kind().is_some_and(|kind| {
                        content[kind].recovered || content[kind].ammo.is_some_and(held)
                    })
                };
                let slot = seen.held().find(ready).map(|held| held.0);
                if slot.is_none() {
                    let key = context.keys().label(Command::Pack);
                    self.say(format!("You have no knife, and no bow with arrows. {key} shows what else you could throw."), Tone::Plain);
                }
                slot.map(|slot| self.cell_prompt(TargetPurpose::Use(slot)))
            }
            _ => None,
        };
    }

    pub(super) fn cell_prompt(&self, purpose: TargetPurpose) -> Prompt {
        Prompt::Cell(purpose, self.seen().enemies().next().unwrap_or(&self.seen().player).pos)
    }

    /// Takes an intent while a prompt is open.
    pub(super) fn handle_prompt(&mut self, prompt: Prompt, intent: Intent, context: &Context) {
        self.prompt = None;
        let action = match prompt {
            _ if intent == Intent::Do(Command::Cancel) => None,
            Prompt::Pack(slot) => self.in_pack(slot, intent, context),
            Prompt::Verb(verb, action) => self.in_verb(verb, action, intent, context),
            Prompt::Shrine(mut choice) => {
                let count = self.seen().offer.as_ref().map_or(0, |offer| offer.gifts.len());
                let chosen =
                    matches!(navigate_list(&mut choice, count, intent), ListAction::Chosen(_));
                if chosen {
                    Some(Action::Choose(choice))
                } else {
                    self.prompt = Some(Prompt::Shrine(choice));
                    None
                }
            }
            Prompt::Cell(purpose, cursor) => self.on_map(purpose, cursor, intent, context),
        };
        if self.prompt.is_none() {
            self.warned = None;
            self.run_view.look_at(None, context);
        }
        if let Some(action) = action {
            self.begin(context);
            self.act(action, context);
            // The list is not opened again, or a double click would buy from it.
            if let (Action::Choose(_), Some(offer)) = (action, &self.run_view.seen.offer) {
                let key = context.keys().label(Command::PickUp);
                self.say(
                    format!(
                        "A second gift costs {} gold. Press {key} to pray for it.",
                        offer.price
                    ),
                    Tone::Notable,
                );
            }
        }
    }

    fn on_map(
        &mut self,
        purpose: TargetPurpose,
        cursor: Pos,
        intent: Intent,
        context: &Context,
    ) -> Option<Action> {
        let inside = |pos: Pos| self.seen().cells.contains(pos);
        let (cursor, chosen) = match (intent, intent.command(), purpose) {
            (Intent::Click(cell), ..) if inside(cell) => (cell, true),
            (Intent::Point(Some(cell)), ..) if inside(cell) => (cell, false),
            (_, Some(Command::Look), TargetPurpose::Look)
            | (_, Some(Command::Map), TargetPurpose::WholeMap) => {
                return None;
            }
            (_, Some(Command::Move(way)), _) if inside(cursor + way) => (cursor + way, false),
            (_, Some(Command::NextTarget), _) => (self.next_target(cursor), false),
            (_, Some(Command::Confirm), _)
            | (_, Some(Command::Fire), TargetPurpose::Use(_))
            | (_, Some(Command::Throw), TargetPurpose::Throw(_)) => (cursor, true),
            (_, Some(Command::QuickSlot(again)), TargetPurpose::Use(slot)) => {
                (cursor, again == slot)
            }
            _ => (cursor, false),
        };
        let caught = self.area(purpose, cursor).is_some_and(|area| area.catches_user(cursor));

        match purpose {
            _ if !chosen || caught && !self.is_confirmed(Risk::Cell(cursor), context.now) => {
                self.prompt = Some(Prompt::Cell(purpose, cursor));
                if intent.command().is_some() && purpose != TargetPurpose::WholeMap {
                    self.run_view.look_at(Some(cursor), context);
                }
            }
            TargetPurpose::Use(slot) => return Some(Action::Use(slot, Some(cursor))),
            TargetPurpose::Throw(slot) => return Some(Action::Throw(slot, cursor)),
            TargetPurpose::Look | TargetPurpose::WholeMap if cursor == self.seen().player.pos => {}
            TargetPurpose::Look | TargetPurpose::WholeMap => {
                self.begin(context);
                self.click(cursor, context);
                if self.warned.is_some() {
                    self.prompt = Some(Prompt::Cell(purpose, cursor));
                }
            }
        }
        None
    }

    /// The enemies come first, and then whatever else is worth a look, nearest first.
    fn next_target(&self, cursor: Pos) -> Pos {
        let seen = self.seen();
        let is_device = |it: &Terrain| {
            it.kindled.or(it.doused).or(it.turned).or(it.in_beam).or(it.unlocked).is_some()
        };
        let is_notable = |&pos: &Pos| match seen.monster_at(pos) {
            Some(monster) => !monster.hostile,
            None => {
                seen.cells[pos].item.is_some()
                    || seen.lantern_at == Some(pos)
                    || seen.terrain(pos).is_some_and(|it| it.landmark || is_device(it))
            }
        };
        let mut places: Vec<Pos> = seen.cells.positions().filter(is_notable).collect();
        places.sort_by_key(|&place| distance(place, seen.player.pos));
        let targets: Vec<Pos> = seen.enemies().map(|monster| monster.pos).chain(places).collect();
        let next = targets
            .iter()
            .position(|&target| target == cursor)
            .map_or(0, |index| (index + 1) % targets.len());
        targets.get(next).copied().unwrap_or(cursor)
    }

    /// Where an item would go, if it is one that is aimed.
    pub(super) fn area(&self, purpose: TargetPurpose, target: Pos) -> Option<Area> {
        let content = &*self.seen().content;
        let (TargetPurpose::Use(slot) | TargetPurpose::Throw(slot)) = purpose else { return None };
        let kind = self.seen().item_in(slot)?.kind().map(|kind| &content[kind]);
        let as_made = matches!(purpose, TargetPurpose::Use(_))
            || kind.is_some_and(|kind| kind.is_made_to_throw());
        let power = if as_made { kind?.power.as_ref()? } else { &content.rules.throw };
        power.is_aimed().then(|| self.seen().area(power, target))
    }
}
