//! Shrines: one gift of three for nothing, and a second for gold.

use super::Turn;
use crate::content::{Gift, Id};
use crate::game::floor::MOST_THINGS;
use crate::game::state::State;
use crate::game::{ActorId, Event, Offer, Refusal};

const CHOICES: usize = 3;
/// How many gifts a floor's shrines give.
const GIFTS: usize = 2;

/// What the shrine under the hero offers.
pub(in crate::game) fn offer(state: &State) -> Option<Offer> {
    let (content, floor, body) = (&state.content, &state.floor, state.body());
    if floor.terrain(body.pos) != content.rules.terrain.shrine || floor.given >= GIFTS {
        return None;
    }
    let is_left = |&gift: &Id<Gift>| {
        body.equipment.gifts().iter().filter(|&&held| held == gift).count() < content[gift].limit
    };
    let [base, per_floor] = content.rules.shrine_price.map(i32::from);
    Some(Offer {
        gifts: floor.gifts.iter().copied().filter(is_left).take(CHOICES - floor.given).collect(),
        price: if floor.given == 0 { 0 } else { base + per_floor * floor.id.depth },
    })
}

pub(super) fn choose(turn: &mut Turn, choice: usize) -> Result<(), Refusal> {
    let offer = offer(turn.state).ok_or(Refusal::NoGift)?;
    let gift = *offer.gifts.get(choice).ok_or(Refusal::NoGift)?;
    if turn.state.hero.gold < offer.price {
        return Err(Refusal::NoGold);
    }
    turn.state.hero.gold -= offer.price;
    bestow(turn, gift);
    let (here, floor) = (turn.state.body().pos, &mut turn.state.floor);
    floor.gifts.retain(|&other| other != gift);
    floor.given += 1;
    if floor.given == GIFTS {
        floor.set(turn.content, here, turn.content.rules.terrain.spent_shrine);
    }
    Ok(())
}

pub(super) fn bestow(turn: &mut Turn, gift: Id<Gift>) {
    let body = &mut turn.state.actors[ActorId::HERO];
    if body.equipment.gifts().len() < MOST_THINGS {
        body.equipment.add_gift(turn.content, gift);
        body.heal(turn.content, turn.content[gift].bonus.health);
        turn.events.push(Event::Gifted(gift));
    }
}
