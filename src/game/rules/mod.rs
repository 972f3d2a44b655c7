//! What each action does, and what each turn does by itself.

pub(super) mod combat;
mod effects;
mod items;
mod movement;
mod shrine;
mod upkeep;
pub(super) mod warnings;

use super::content::Status;
use super::{Action, Cause, Ending, Event, Game, Lantern, PLAYER, Refusal};

impl Game {
    /// Does one action for the player or for a monster. It checks before it changes anything.
    pub(super) fn perform(&mut self, actor: usize, action: Action) -> Result<(), Refusal> {
        let stunned = self.actors[actor].is(Status::Stunned);
        match action {
            Action::Shine(_) if stunned => Err(Refusal::Stunned),
            _ if stunned && action.takes_turn() => {
                if actor == PLAYER {
                    self.events.push(Event::Struggled(Status::Stunned));
                }
                Ok(())
            }
            Action::Step(direction) => self.step(actor, direction),
            Action::Wait => Ok(()),
            Action::Invoke(target) => {
                let kind = self.actors[actor].kind;
                self.actors[actor].cooldown = kind.power.as_ref().ok_or(Refusal::NoUse)?.cooldown;
                self.invoke(Cause::Monster(kind), Some(actor), self.actors[actor].pos, target);
                Ok(())
            }
            _ if actor != PLAYER => Err(Refusal::NoUse),
            Action::Descend => self.descend(),
            Action::Shine(setting) => self.shine(setting),
            Action::PickUp => self.pick_up(),
            Action::Use(slot, target) => self.use_item(slot, target),
            Action::Throw(slot, target) => self.throw(slot, target),
            Action::Drop(slot) => self.drop_item(slot),
            Action::Choose(choice) => self.choose(choice),
            Action::GiveUp => {
                self.ending = Some(Ending::GaveUp);
                Ok(())
            }
            Action::Reveal => {
                self.scored = false;
                self.map_floor();
                Ok(())
            }
        }
    }

    fn shine(&mut self, setting: Lantern) -> Result<(), Refusal> {
        match setting {
            _ if self.kit.flame => return Err(Refusal::Unquenchable),
            Lantern::Shuttered => {}
            _ if self.kit.oil == 0 => return Err(Refusal::NoOil),
            _ if self.player().is(Status::Snuffed) => return Err(Refusal::Snuffed),
            _ => {}
        }
        self.kit.lantern = setting;
        self.kit.raised = self.kit.raised.max(setting);
        Ok(())
    }
}
