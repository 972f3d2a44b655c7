//! The questions that a run asks: which item, which cell, which gift.

use std::time::Duration;

use super::Play;
use crate::game::content::{Aim, Class, RULES};
use crate::game::travel::Goal;
use crate::game::{Action, Area, Seen, throwing};
use crate::ui::keymap::Command;
use crate::ui::widgets::Dialog;
use crate::ui::{Key, describe, palette, scene};
use crate::world::{Direction, Pos, distance};

const THROW: Key = Key::Char('t');
const DROP: Key = Key::Char('p');

/// Each holds what is selected.
#[derive(Clone, Copy)]
pub(super) enum Prompt {
    Pack(usize),
    Shrine(usize),
    Cell(Purpose, Pos),
}

/// What a cell is being chosen for. Items are named by their place in the pack.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Look,
    Use(usize),
    Throw(usize),
}

impl Play {
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some() && self.is_living()
    }

    /// Opens the prompt that a command calls for, if it calls for one.
    pub(super) fn ask(&mut self, command: Command) {
        match command {
            Command::Pack => self.prompt = Some(Prompt::Pack(0)),
            Command::PickUp => self.prompt = Some(Prompt::Shrine(0)),
            Command::Look => self.point(Purpose::Look),
            Command::Fire => {
                let held = |wanted| self.seen.pack.iter().any(|held| held.0 == Seen::Known(wanted));
                let ready = |(item, _): &(Seen, i32)| {
                    item.kind().is_some_and(|kind| kind.recovered || kind.ammo.is_some_and(held))
                };
                match self.seen.pack.iter().position(ready) {
                    Some(slot) => self.point(Purpose::Use(slot)),
                    None => self.log.say("You have no knife, and no bow with arrows. Other missiles are in the pack.", palette::TEXT),
                }
            }
            _ => {}
        }
    }

    fn point(&mut self, purpose: Purpose) {
        let nearest = self.seen.monsters.first().unwrap_or(&self.seen.player);
        self.prompt = Some(Prompt::Cell(purpose, nearest.pos));
    }

    /// Takes a key while a prompt is open.
    pub fn answer(&mut self, key: Key, now: Duration) {
        let (Some(prompt), command) = (self.prompt.take(), Command::of(key)) else { return };
        let moved = |index: usize, count: usize| match command {
            Some(Command::Move(Direction::North)) => (index + count.max(1) - 1) % count.max(1),
            Some(Command::Move(Direction::South) | Command::NextTarget) => {
                (index + 1) % count.max(1)
            }
            _ => index,
        };
        let (confirmed, slots) = (command == Some(Command::Confirm), self.seen.pack.len());
        let action = match prompt {
            _ if command == Some(Command::Cancel) => return,
            Prompt::Pack(_) if command == Some(Command::Pack) => return,
            Prompt::Pack(slot) if slot < slots && key == THROW => {
                return self.point(Purpose::Throw(slot));
            }
            Prompt::Pack(slot) if key == DROP => Action::Drop(slot),
            Prompt::Pack(slot)
                if confirmed && self.area(Purpose::Use(slot), self.seen.player.pos).is_some() =>
            {
                return self.point(Purpose::Use(slot));
            }
            Prompt::Pack(slot) if confirmed => Action::Use(slot, None),
            Prompt::Pack(slot) => return self.prompt = Some(Prompt::Pack(moved(slot, slots))),
            Prompt::Shrine(choice) if confirmed => Action::Choose(choice),
            Prompt::Shrine(choice) => {
                return self.prompt = Some(Prompt::Shrine(moved(
                    choice,
                    self.seen.offer.as_ref().map_or(0, |offer| offer.gifts.len()),
                )));
            }
            Prompt::Cell(Purpose::Look, _) if command == Some(Command::Look) => return,
            Prompt::Cell(Purpose::Look, pos) if confirmed => {
                return self.travel(Goal::Cell(pos), now);
            }
            Prompt::Cell(Purpose::Use(slot), pos)
                if confirmed || command == Some(Command::Fire) =>
            {
                Action::Use(slot, Some(pos))
            }
            Prompt::Cell(Purpose::Throw(slot), pos) if confirmed || key == THROW => {
                Action::Throw(slot, pos)
            }
            Prompt::Cell(purpose, pos) => {
                return self.prompt = Some(Prompt::Cell(purpose, self.moved_cursor(pos, command)));
            }
        };
        self.log.age();
        self.act(action, now);
        if matches!(action, Action::Choose(_))
            && self.seen.offer.as_ref().is_some_and(|offer| offer.price <= self.seen.gold)
        {
            self.prompt = Some(Prompt::Shrine(0));
        }
    }

    fn moved_cursor(&self, pos: Pos, command: Option<Command>) -> Pos {
        let seen = &self.seen;
        match command {
            Some(Command::Move(way)) if seen.cells.contains(pos + way) => pos + way,
            Some(Command::NextTarget) => {
                let notable = |cell: &crate::game::Known| {
                    cell.item.is_some()
                        || cell.terrain.is_some_and(|terrain| {
                            matches!(
                                terrain.id(),
                                "stairs" | "shrine" | "way-out" | "brazier" | "lit-brazier"
                            )
                        })
                };
                let mut places: Vec<Pos> = seen
                    .cells
                    .find(notable)
                    .filter(|&place| seen.monster_at(place).is_none())
                    .collect();
                places.sort_by_key(|&place| distance(place, seen.player.pos));
                let targets: Vec<Pos> =
                    seen.monsters.iter().map(|monster| monster.pos).chain(places).collect();
                let next = targets
                    .iter()
                    .position(|&target| target == pos)
                    .map_or(0, |index| (index + 1) % targets.len());
                targets.get(next).copied().unwrap_or(pos)
            }
            _ => pos,
        }
    }

    /// Where an item would go, if it is one that is aimed.
    pub(super) fn area(&self, purpose: Purpose, target: Pos) -> Option<Area> {
        let (Purpose::Use(slot) | Purpose::Throw(slot)) = purpose else { return None };
        let kind = self.seen.pack.get(slot)?.0.kind();
        let own = kind
            .and_then(|kind| kind.row().power.as_ref())
            .filter(|power| matches!(power.aim, Aim::Bolt | Aim::Beam));
        let as_made = matches!(purpose, Purpose::Use(_))
            || kind.is_some_and(|kind| {
                kind.class == Class::Missile && kind.ammo.is_none() && own.is_some()
            });
        if as_made {
            own.map(|power| self.seen.area(power, target))
        } else {
            Some(self.seen.area(&throwing(), target))
        }
    }

    /// What takes the place of the log while a cell is being chosen: the keys, and the cell.
    pub(super) fn guidance(&self) -> Option<[String; 2]> {
        let Some(Prompt::Cell(purpose, pos)) = self.prompt else { return None };
        let [confirm, next, cancel] =
            [Command::Confirm, Command::NextTarget, Command::Cancel].map(Command::key);
        let does = match purpose {
            Purpose::Look => "travels there".into(),
            Purpose::Use(slot) => format!("uses the {}", self.seen.pack[slot].0.name()),
            Purpose::Throw(slot) => format!("throws the {}", self.seen.pack[slot].0.name()),
        };
        let about = match (purpose, self.seen.monster_at(pos)) {
            (Purpose::Look, _) => describe::cell(&self.seen, pos),
            _ if self.endangers_player() => "You would be caught in it yourself.".into(),
            (Purpose::Use(slot) | Purpose::Throw(slot), target) => {
                let at = target.map(|foe| {
                    format!(
                        "At the {}, health {}, defence {}. ",
                        foe.kind.name(),
                        foe.health,
                        foe.kind.defence
                    )
                });
                at.unwrap_or_default() + &describe::item(self.seen.pack[slot].0)
            }
        };
        Some([
            format!(
                "Move the cursor, or {next} for the next thing. {confirm} {does}. {cancel} goes back."
            ),
            about,
        ])
    }

    /// Whether what is being aimed would land on the player too.
    pub(super) fn endangers_player(&self) -> bool {
        let Some(Prompt::Cell(purpose, pos)) = self.prompt else { return false };
        pos != self.seen.player.pos
            && self
                .area(purpose, pos)
                .is_some_and(|area| area.cells.contains(&self.seen.player.pos))
    }

    pub fn dialog(&self) -> Option<Dialog> {
        let seen = &self.seen;
        let choice =
            |chosen: bool| if chosen { (">", palette::BRIGHT) } else { (" ", palette::FAINT) };
        let dialog = match self.prompt? {
            Prompt::Cell(..) => return None,
            Prompt::Pack(selected) => {
                let mut dialog = Dialog::new(
                    format!("Pack {}/{}", seen.pack.len(), RULES.pack_slots),
                    palette::GOLD,
                    62,
                );
                for (slot, &(item, count)) in seen.pack.iter().enumerate() {
                    let (cursor, color) = choice(slot == selected);
                    dialog = dialog.row(
                        format!("{cursor} {}", scene::looks(item).1),
                        describe::stack(item, count),
                        color,
                    );
                }
                if let Some(&(item, _)) = seen.pack.get(selected) {
                    dialog = dialog.gap().text(describe::item(item));
                    if let Some(worn) = item.class().slot().and_then(|place| seen.worn[place]) {
                        dialog = dialog.row(
                            "",
                            format!(
                                "It would replace your {}, which gives {}.",
                                worn.name(),
                                describe::bonus(&worn.bonus)
                            ),
                            palette::FAINT,
                        );
                    }
                }
                let total = describe::sentence(&format!(
                    "gear and gifts give you {}",
                    describe::bonus(&seen.bonus)
                ));
                dialog
                    .gap()
                    .row("", total, palette::FAINT)
                    .gap()
                    .key(Command::Confirm.key(), "use or wear")
                    .beside(THROW, "throw")
                    .key(DROP, "put down")
                    .beside(Command::Cancel.key(), "close")
            }
            Prompt::Shrine(selected) => {
                let offer = seen.offer.as_ref()?;
                let terms = match offer.price {
                    0 => "Choose one gift. It is yours for the rest of the run.".into(),
                    price => format!("A second gift costs {price} gold. You have {}.", seen.gold),
                };
                let mut dialog = Dialog::new("A shrine", palette::GOLD, 62).text(terms).gap();
                for (index, gift) in offer.gifts.iter().enumerate() {
                    let (cursor, color) = choice(index == selected);
                    dialog = dialog.row(
                        cursor,
                        format!("{}: {}", gift.name(), describe::bonus(&gift.bonus)),
                        color,
                    );
                }
                dialog
                    .gap()
                    .key(Command::Confirm.key(), "take it")
                    .beside(Command::Cancel.key(), "not now")
            }
        };
        Some(dialog)
    }
}
