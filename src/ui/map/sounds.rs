//! Which sounds go with an action and its events.

use std::mem::discriminant;

use crate::content::{Class, Content, Effect};
use crate::game::{Cause, Event, Lantern, Observation, Work};
use crate::sound::Sound;

pub fn of_turn(
    before: &Observation,
    after: &Observation,
    events: &[Event],
) -> impl Iterator<Item = Sound> {
    let moved = before.depth == after.depth && before.player.pos != after.player.pos;
    let trodden = before.terrain(after.player.pos).filter(|_| moved);
    let step = trodden.map(|terrain| match terrain {
        _ if terrain.wet => Sound::Splash,
        _ if terrain.opaque => Sound::Door,
        _ => Sound::Step,
    });
    let lantern = (discriminant(&before.lantern) != discriminant(&after.lantern)).then_some(
        match after.lantern {
            Lantern::Shuttered => Sound::Shutter,
            Lantern::Open | Lantern::Hooded(_) => Sound::Open,
        },
    );
    step.into_iter()
        .chain(lantern)
        .chain(events.iter().filter_map(|&event| sound(&after.content, event)))
}

fn sound(content: &Content, event: Event) -> Option<Sound> {
    Some(match event {
        Event::Hurt { victim, .. } if victim.id.is_hero() => Sound::Hurt,
        Event::Hurt { .. } => Sound::Hit,
        Event::Died { creature } if creature.id.is_hero() => Sound::Death,
        Event::Died { .. } => Sound::Kill,
        Event::Missed { .. } => Sound::Miss,
        Event::Flew { cause, from, to, radius } => power(content, cause, from != to, radius)?,
        Event::Worked { work: Work::Kindle | Work::Burn, .. } => Sound::Ignite,
        Event::Worked { work: Work::Snuff, .. } => Sound::Shutter,
        Event::Worked { .. } | Event::GateOpened => Sound::Door,
        Event::Flared { .. } => Sound::Flare,
        Event::LanternLeft { from, to } if from != to => Sound::Shoot,
        Event::LanternLeft { .. } | Event::LanternTaken | Event::TookOff(_) => Sound::Pickup,
        Event::Rescued { .. } | Event::Joined { .. } => Sound::Gift,
        Event::Took { item, .. } => match item.class(content) {
            Class::Gold => Sound::Coin,
            Class::Oil => Sound::Pour,
            Class::Flame => Sound::Gift,
            _ => Sound::Pickup,
        },
        Event::Used(item) if content[item].class == Class::Potion => Sound::Pour,
        Event::Used(item) if matches!(content[item].class, Class::Scroll | Class::Wand) => {
            Sound::Magic
        }
        Event::Wore(_) | Event::Dropped(_) => Sound::Pickup,
        Event::Gifted(_) => Sound::Gift,
        Event::Noticed { .. } | Event::Menaced { .. } => Sound::Alert,
        Event::BadlyHurt | Event::OilLow | Event::Hunted => Sound::Warning,
        Event::Descended(_) => Sound::Stairs,
        Event::Escaped => Sound::Victory,
        _ => return None,
    })
}

fn power(content: &Content, cause: Cause, flies: bool, radius: i32) -> Option<Sound> {
    let harms = |effect: &Effect| matches!(effect, Effect::Scorch(_) | Effect::Damage(_));
    match cause.power(content) {
        Some(power) if radius > 0 && power.effects.iter().any(harms) => Some(Sound::Blast),
        _ => flies.then_some(Sound::Shoot),
    }
}
