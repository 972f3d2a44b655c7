//! What each action does, and what each turn does by itself.
//!
//! A rule that only asks takes the [`State`], or less. One that changes things takes the [`Turn`].

pub(super) mod awareness;
mod combat;
mod effects;
pub(super) mod fire;
pub(super) mod ground;
mod items;
pub(super) mod lantern;
pub(super) mod movement;
pub(super) mod odds;
mod powers;
pub(super) mod shrine;
mod upkeep;
mod warnings;

use std::sync::Arc;

use super::ai::{self, Paths};
use super::state::State;
use super::{Action, ActorId, Ending, Event, Lantern, Refusal, sight};
use crate::content::{Content, Status};
use crate::world::Rng;
use warnings::Warnings;

/// What one action costs a monster.
const ACTION_ENERGY: i32 = 100;

/// One action of the player's while it is being played out.
pub(super) struct Turn<'a> {
    /// The state's own content, borrowed apart so that rows can be read while the state changes.
    content: &'a Content,
    state: &'a mut State,
    rng: &'a mut Rng,
    /// What the player has noticed so far.
    events: Vec<Event>,
    warnings: Warnings,
}

impl<'a> Turn<'a> {
    pub fn new(content: &'a Content, state: &'a mut State, rng: &'a mut Rng) -> Self {
        Self { warnings: Warnings::of(state), content, state, rng, events: Vec::new() }
    }

    /// Reports something about a creature, if the player can see it.
    fn report_if_seen(&mut self, id: ActorId, event: Event) {
        if self.state.shows(&self.state.actors[id]) {
            self.events.push(event);
        }
    }
}

pub(super) fn play_turn(
    state: &mut State,
    rng: &mut Rng,
    action: Action,
) -> Result<Vec<Event>, Refusal> {
    if state.ending.is_some() {
        return Err(Refusal::Over);
    }
    let content = Arc::clone(&state.content);
    let turn = &mut Turn::new(&content, state, rng);
    perform(turn, ActorId::HERO, action)?;
    ground::follow_light(turn.state, &mut turn.events);
    if action == Action::Shine(Lantern::Open) {
        awareness::startle(turn);
    }
    if action.takes_turn() && turn.state.ending.is_none() {
        powers::land_pending(turn);
        run_monsters(turn);
        upkeep::run(turn);
        turn.state.turn += 1;
        ground::follow_light(turn.state, &mut turn.events);
    }
    turn.state.actors.retain(|actor| actor.is_alive());
    Ok(std::mem::take(&mut turn.events))
}

/// Does one action for the hero or for a monster. It checks before it changes anything.
fn perform(turn: &mut Turn, id: ActorId, action: Action) -> Result<(), Refusal> {
    let stunned = turn.state.actors[id].is(Status::Stunned);
    match action {
        Action::Shine(Lantern::Open | Lantern::Shuttered) if stunned => {
            return Err(Refusal::Stunned);
        }
        _ if stunned && action.takes_turn() => lose_turn(turn, id, Status::Stunned),
        Action::Step(way) => movement::step(turn, id, way)?,
        Action::Wait => {}
        Action::Invoke(target) => powers::use_own(turn, id, target)?,
        Action::Work(way) if !id.is_hero() => lantern::meddle(turn, id, way)?,
        // The rest need the lantern, the pack or a player.
        _ if !id.is_hero() => return Err(Refusal::NoUse),
        Action::Descend => movement::descend(turn)?,
        Action::Shine(setting) => lantern::shine(turn.state, setting)?,
        Action::Flare => lantern::flare(turn)?,
        Action::SetDown => lantern::set_down(turn)?,
        Action::ThrowLantern(target) => lantern::throw(turn, target)?,
        Action::TakeLantern => lantern::take_back(turn)?,
        Action::Work(way) => ground::work(turn, way)?,
        Action::TakeOff(place) => items::take_off(turn, place)?,
        Action::SwapRows(one, other) => items::swap_rows(turn.state, one, other)?,
        Action::PickUp => items::pick_up(turn)?,
        Action::Use(slot, target) => items::use_item(turn, slot, target)?,
        Action::Throw(slot, target) => items::throw(turn, slot, target)?,
        Action::Drop(slot) => items::put_down(turn, slot)?,
        Action::Choose(choice) => shrine::choose(turn, choice)?,
        Action::GiveUp => turn.state.ending = Some(Ending::GaveUp),
        Action::Reveal => {
            turn.state.scored = false;
            sight::map_floor(turn.state);
            turn.events.push(Event::Mapped);
        }
    }
    Ok(())
}

fn lose_turn(turn: &mut Turn, id: ActorId, to: Status) {
    if id.is_hero() {
        turn.events.push(Event::Struggled(to));
    }
}

/// Each monster notices what it can, and then decides and acts as often as its speed allows.
fn run_monsters(turn: &mut Turn) {
    let (mut paths, hero) = (Paths::default(), turn.state.stats(ActorId::HERO));
    for id in turn.state.actors.monster_ids() {
        lantern::dazzle_if_in_beam(turn, id);
        awareness::update(turn, id);
        turn.state.actors[id].energy += turn.state.stats(id).pace(&hero);
        loop {
            let monster = &mut turn.state.actors[id];
            if monster.energy < ACTION_ENERGY || !monster.is_alive() || turn.state.ending.is_some()
            {
                break;
            }
            monster.energy -= ACTION_ENERGY;
            let (place, cooldown) = (monster.pos, monster.cooldown);
            monster.cooldown -= cooldown.min(1);
            let decision = ai::decide(turn.state, &turn.state.actors[id], &mut paths, turn.rng);
            if let Some(path) = decision.path {
                turn.state.actors[id].path = path;
            }
            let action = warnings::telegraph_attack(turn, id, decision.action);
            // A monster whose action is refused just stands there.
            let _ = perform(turn, id, action);
            // A blow that has to be wound up is not made ready on the move. Otherwise a player who
            // kept walking would meet nothing but blows that can be stepped away from.
            let monster = &mut turn.state.actors[id];
            if monster.pos != place
                && turn.content[monster.kind].power.as_ref().is_some_and(|it| it.delay > 0)
            {
                monster.cooldown = monster.cooldown.max(cooldown);
            }
        }
    }
}
