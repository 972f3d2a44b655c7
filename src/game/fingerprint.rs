//! Short numbers that tell two sets of rules apart, and two states of a run.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{Game, content};

/// Goes up whenever the code makes the same actions lead to another run.
const RULES_VERSION: u32 = 2;

/// The rules and the content that decide what actions lead to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    rules: u32,
    content: String,
}

impl Edition {
    /// This program's. Comments and line endings in the tables do not count.
    pub fn current() -> Self {
        let mut hash = Xxh3Default::new();
        let lines = content::TEXTS.iter().flat_map(|text| text.lines());
        lines.filter(|line| !line.starts_with("# ")).for_each(|line| hash.update(line.as_bytes()));
        Self { rules: RULES_VERSION, content: format!("{:016x}", hash.digest()) }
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

impl Game {
    /// A digest of the state, which is the same on every system within one [`Edition`].
    pub fn checksum(&self) -> u64 {
        let (floor, kit) = (&self.floor, &self.kit);
        let mut numbers = vec![self.turn as i32, self.rng.clone().bits() as i32, floor.depth];
        numbers.extend([kit.lantern as i32, kit.oil, kit.gold, kit.mended, kit.gloom]);
        numbers.extend([self.scored, self.ending.is_some(), kit.flame].map(i32::from));
        for actor in &self.actors {
            numbers.extend([actor.kind.index().into(), actor.pos.x, actor.pos.y, actor.health]);
            numbers.extend([actor.awareness as i32, actor.patience, actor.energy, actor.cooldown]);
            numbers.extend(actor.statuses.iter().flat_map(|held| [held.0 as i32, held.1.into()]));
        }
        let stacks = kit.pack.iter().chain(floor.items.iter().map(|lying| &lying.stack));
        numbers.extend(stacks.flat_map(|stack| [stack.kind.index().into(), stack.count]));
        numbers.extend(floor.items.iter().flat_map(|lying| lying.pos.to_array()));

        let mut bytes: Vec<u8> = numbers.into_iter().flat_map(i32::to_le_bytes).collect();
        bytes.extend(kit.worn.iter().flatten().map(|item| item.index()));
        bytes.extend(kit.gifts.iter().map(|gift| gift.index()));
        bytes.extend(floor.cells.values().iter().map(|cell| cell.apparent().index()));
        bytes.extend(floor.fire.values());
        bytes.extend(floor.smoke.values());
        xxh3_64(&bytes)
    }
}
