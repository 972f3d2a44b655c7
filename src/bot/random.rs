//! A bot that does anything at all, to find panics and hangs.

use glam::ivec2;

use crate::game::{Action, Lantern, Observation};
use crate::world::{Direction, Rng};

pub(super) fn anything(seen: &Observation, rng: &mut Rng) -> Action {
    let (slot, cell) =
        (rng.below(13) as usize, seen.player.pos + ivec2(rng.range(-9..=9), rng.range(-9..=9)));
    let way = Direction::ALL[rng.below(8) as usize];
    let lantern = [Lantern::Shuttered, Lantern::Open, Lantern::Hooded(way)][slot % 3];
    let others = [
        Action::Wait,
        Action::Descend,
        Action::Shine(lantern),
        Action::Flare,
        Action::SetDown,
        Action::ThrowLantern(cell),
        Action::TakeLantern,
        Action::Work(way),
        Action::TakeOff(slot % 4),
        Action::SwapRows(slot, way as usize),
        Action::PickUp,
        Action::Use(slot, None),
        Action::Use(slot, Some(cell)),
        Action::Throw(slot, cell),
        Action::Drop(slot),
        Action::Choose(slot % 4),
        Action::Invoke(cell),
    ];
    let choices = if rng.chance(70) { &Direction::ALL.map(Action::Step)[..] } else { &others };
    rng.pick(choices).unwrap_or(Action::Wait)
}
