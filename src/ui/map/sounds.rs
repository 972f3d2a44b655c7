//! Which sounds go with an action and its events.

use crate::game::content::{Class, Effect};
use crate::game::{Cause, Event, Lantern, Observation};
use crate::sound::Sound;

pub fn of_turn(
    before: &Observation,
    after: &Observation,
    events: &[Event],
) -> impl Iterator<Item = Sound> {
    let moved = before.depth == after.depth && before.player.pos != after.player.pos;
    let trodden =
        before.cells.get(after.player.pos).and_then(|cell| cell.terrain).filter(|_| moved);
    let step = trodden.map(|terrain| match terrain {
        _ if terrain.wet => Sound::Splash,
        _ if terrain.opaque => Sound::Door,
        _ => Sound::Step,
    });
    let lantern = (before.lantern != after.lantern).then_some(match after.lantern {
        Lantern::Shuttered => Sound::Shutter,
        Lantern::Open => Sound::Open,
        Lantern::Flaring => Sound::Flare,
    });
    step.into_iter().chain(lantern).chain(events.iter().filter_map(|&event| sound(event)))
}

fn sound(event: Event) -> Option<Sound> {
    Some(match event {
        Event::Hurt(kind, ..) if kind.is_player() => Sound::Hurt,
        Event::Hurt(..) => Sound::Hit,
        Event::Died(kind, _) if kind.is_player() => Sound::Death,
        Event::Died(..) => Sound::Kill,
        Event::Missed(..) => Sound::Miss,
        Event::Flew(cause, from, to, radius) => power(cause, from != to, radius)?,
        Event::Worked(terrain) if terrain.glow.is_some() => Sound::Ignite,
        Event::Worked(_) => Sound::Door,
        Event::Took(item, _) => match item.class() {
            Class::Gold => Sound::Coin,
            Class::Oil => Sound::Pour,
            Class::Flame => Sound::Gift,
            _ => Sound::Pickup,
        },
        Event::Used(item) if item.class == Class::Potion => Sound::Pour,
        Event::Used(item) if matches!(item.class, Class::Scroll | Class::Wand) => Sound::Magic,
        Event::Wore(_) | Event::Dropped(_) => Sound::Pickup,
        Event::Gifted(_) => Sound::Gift,
        Event::Noticed(_) | Event::Menaced(..) => Sound::Alert,
        Event::Faltering | Event::OilLow | Event::GloomGathers | Event::Hunted => Sound::Warning,
        Event::Descended(_) => Sound::Stairs,
        Event::Escaped => Sound::Victory,
        _ => return None,
    })
}

fn power(cause: Cause, flies: bool, radius: i32) -> Option<Sound> {
    let harms = |effect: &Effect| matches!(effect, Effect::Scorch(_) | Effect::Damage(_));
    match cause.power() {
        Some(power) if radius > 0 && power.effects.iter().any(harms) => Some(Sound::Blast),
        _ => flies.then_some(Sound::Shoot),
    }
}
