//! Short numbers that tell two sets of rules apart, and two states of a run.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Lantern;
use super::state::State;
use crate::content::Content;
use crate::world::{Pos, Rng};

/// Goes up whenever the code makes the same actions lead to another run.
const RULES_VERSION: u32 = 3;

/// The rules and the content that decide what actions lead to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    rules: u32,
    content: String,
}

impl Edition {
    /// This program's rules, with `content`.
    pub fn of(content: &Content) -> Self {
        Self { rules: RULES_VERSION, content: format!("{:016x}", content.hash()) }
    }

    /// Which release plays by it, in words.
    pub fn release(&self) -> String {
        match (self.rules, self.content.as_str()) {
            (1, "b9a557f90920cda2") => "Deepwick 0.1".into(),
            _ => format!("a build that has {self}"),
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rules {} with content {}", self.rules, self.content)
    }
}

pub(super) fn checksum(state: &State, rng: &Rng) -> u64 {
    let (floor, hero) = (&state.floor, &state.hero);
    let mut numbers = vec![state.turn as i32, rng.clone().bits() as i32, floor.id.depth];
    let setting = match hero.lantern {
        Lantern::Shuttered => -2,
        Lantern::Open => -1,
        Lantern::Hooded(way) => way as i32,
    };
    numbers.extend(hero.lantern_at.iter().flat_map(Pos::to_array));
    numbers.extend([setting, hero.oil, hero.gold, hero.mended, hero.gloom]);
    numbers.extend([state.scored, state.ending.is_some(), hero.flame].map(i32::from));
    for actor in state.actors.all() {
        numbers.extend([actor.kind.index() as i32, actor.pos.x, actor.pos.y, actor.health]);
        numbers.extend([actor.awareness as i32, actor.patience, actor.energy, actor.cooldown]);
        numbers.extend(actor.statuses.iter().flat_map(|held| [held.0 as i32, held.1.into()]));
    }
    let stacks = hero.pack.iter().chain(floor.items.iter().map(|item| &item.stack));
    numbers.extend(stacks.flat_map(|stack| [stack.kind.index() as i32, stack.count]));
    numbers.extend(floor.items.iter().flat_map(|item| item.pos.to_array()));

    let equipment = &state.body().equipment;
    let mut bytes: Vec<u8> = numbers.into_iter().flat_map(i32::to_le_bytes).collect();
    bytes.extend(equipment.worn().iter().flatten().map(|item| item.index() as u8));
    bytes.extend(equipment.gifts().iter().map(|gift| gift.index() as u8));
    bytes.extend(
        floor.cells.values().iter().map(|cell| cell.apparent(&state.content).index() as u8),
    );
    bytes.extend(floor.fire.values());
    bytes.extend(floor.smoke.values());
    xxh3_64(&bytes)
}
