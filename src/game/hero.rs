//! What only the hero has: the lantern, its oil, gold and the pack.

use serde::{Deserialize, Serialize};

use super::stats::Equipment;
use crate::content::{Bonus, Class, Content, Disguise, Id, Item};
use crate::world::Rng;

/// The most gold, and the most of one item in a heap.
pub(super) const MOST_OF_ANYTHING: i32 = 1_000_000;

/// The lantern's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lantern {
    /// Shows only the next cells, and burns nothing.
    Shuttered,
    /// Lights a room.
    Open,
    /// Lights a hall, and dazzles things of the dark.
    Flaring,
}

/// An item as far as the player can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ApparentItem {
    /// Its kind is known.
    Known(Id<Item>),
    /// Only its look is known.
    Unknown(Id<Disguise>),
}

impl ApparentItem {
    /// What players call it.
    pub fn name(self, content: &Content) -> &str {
        match self {
            Self::Known(kind) => &content[kind].name,
            Self::Unknown(look) => &content[look].name,
        }
    }

    /// What sort of thing it is.
    pub fn class(self, content: &Content) -> Class {
        match self {
            Self::Known(kind) => content[kind].class,
            Self::Unknown(look) => content[look].class,
        }
    }

    /// Its kind, if that is known.
    pub fn kind(self) -> Option<Id<Item>> {
        if let Self::Known(kind) = self { Some(kind) } else { None }
    }
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// Which item.
    pub kind: Id<Item>,
    /// How many, or for a wand, its charges.
    pub count: i32,
}

impl Stack {
    pub(super) fn grow(&mut self, count: i32) {
        self.count = (self.count + count).min(MOST_OF_ANYTHING);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hero {
    pub lantern: Lantern,
    /// The brightest setting chosen since the last turn. A glance is paid for like a turn.
    pub raised: Lantern,
    /// In hundredths, so that thrift can save part of a measure.
    pub oil: i32,
    pub gold: i32,
    pub flame: bool,
    pub pack: Vec<Stack>,
    /// The items that are not yet known, each with its look.
    pub disguised: Vec<(Id<Item>, Id<Disguise>)>,
    /// Hundredths of a point of health.
    pub mended: i32,
    pub gloom: i32,
}

impl Hero {
    /// A hero with an empty pack, to whom every potion and scroll is unknown.
    pub fn new(content: &Content, rng: &mut Rng) -> Self {
        let mut looks: Vec<Id<Disguise>> = content.ids().collect();
        rng.shuffle(&mut looks);
        let disguise = |item: Id<Item>| {
            let fitting =
                looks.iter().position(|&look| content[look].class == content[item].class)?;
            Some((item, looks.remove(fitting)))
        };
        Self {
            lantern: Lantern::Open,
            raised: Lantern::Shuttered,
            oil: content.rules.starting_oil * 100,
            gold: 0,
            flame: false,
            pack: Vec::new(),
            disguised: content.ids().filter_map(disguise).collect(),
            mended: 0,
            gloom: 0,
        }
    }

    /// The oil in whole measures, rounded up.
    pub fn oil(&self) -> i32 {
        (self.oil + 99) / 100
    }

    /// The hundredths of a measure that a turn with the lantern at `setting` takes.
    pub fn burn(&self, content: &Content, bonus: &Bonus, setting: Lantern) -> i32 {
        let share = if self.flame { 0 } else { (100 - bonus.thrift).max(25) };
        content.rules.lantern[setting as usize].oil * share
    }

    /// Adds or takes whole measures, as far as there are room and oil, and returns the change.
    pub fn pour(&mut self, content: &Content, measures: i32) -> i32 {
        let before = self.oil();
        self.oil = (self.oil + measures * 100).clamp(0, content.rules.oil_capacity * 100);
        self.oil() - before
    }

    pub fn seen(&self, kind: Id<Item>) -> ApparentItem {
        let disguise = self.disguised.iter().find(|pair| pair.0 == kind);
        disguise.map_or(ApparentItem::Known(kind), |pair| ApparentItem::Unknown(pair.1))
    }

    pub fn identify(&mut self, kind: Id<Item>) {
        self.disguised.retain(|pair| pair.0 != kind);
    }

    pub fn has_room(&self, content: &Content, stack: Stack) -> bool {
        match content[stack.kind].class {
            Class::Gold | Class::Flame => true,
            Class::Oil => self.oil() + stack.count <= content.rules.oil_capacity,
            _ => {
                self.pack.len() < content.rules.pack_slots.into()
                    || self.slot_of(stack.kind).is_some()
            }
        }
    }

    /// Whether it is gear of a kind that is worn or carried.
    pub fn is_duplicate(&self, content: &Content, equipment: &Equipment, kind: Id<Item>) -> bool {
        content[kind].class.slot().is_some()
            && (equipment.worn().contains(&Some(kind)) || self.slot_of(kind).is_some())
    }

    /// Whether it is a duplicate, or gear of a class that the pack has one of already.
    pub fn is_spare(&self, content: &Content, equipment: &Equipment, kind: Id<Item>) -> bool {
        let class = content[kind].class;
        self.is_duplicate(content, equipment, kind)
            || class.slot().is_some()
                && self.pack.iter().any(|stack| content[stack.kind].class == class)
    }

    pub fn slot_of(&self, kind: Id<Item>) -> Option<usize> {
        self.pack.iter().position(|stack| stack.kind == kind)
    }

    /// The pack is kept by class, and within one by arrival, so its order gives nothing away.
    pub fn add(&mut self, content: &Content, stack: Stack) {
        match (content[stack.kind].class, self.slot_of(stack.kind)) {
            (Class::Gold, _) => self.gold = (self.gold + stack.count).min(MOST_OF_ANYTHING),
            (Class::Oil, _) => _ = self.pour(content, stack.count),
            (Class::Flame, _) => self.flame = true,
            (_, Some(slot)) => self.pack[slot].grow(stack.count),
            (class, None) => {
                let slot = self.pack.partition_point(|held| content[held.kind].class <= class);
                self.pack.insert(slot, stack);
            }
        }
    }

    pub fn spend(&mut self, slot: usize) {
        self.pack[slot].count -= 1;
        self.pack.retain(|stack| stack.count > 0);
    }
}
