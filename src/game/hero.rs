//! What only the hero has: the lantern, its oil, gold and the pack.

use serde::{Deserialize, Serialize};

use super::stats::Equipment;
use super::{Lantern, Refusal};
use crate::content::{Bonus, Class, Content, Disguise, Id, Item};
use crate::world::{Pos, Rng};

/// The most gold, and the most of one item in a heap.
pub(super) const MOST_OF_ANYTHING: i32 = 1_000_000;

/// The first rows of the pack, which keep their place for an item that has run out.
pub const QUICK_SLOTS: usize = 3;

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
    /// Where the lantern is, if it is not carried.
    pub lantern_at: Option<Pos>,
    /// Whether it has been opened this turn. Those who saw it know where the hero is until the turn
    /// is over, so shuttering it again hides nothing.
    pub glanced: bool,
    /// In hundredths, so that thrift can save part of a measure.
    pub oil: i32,
    pub gold: i32,
    pub flame: bool,
    /// Rows never move. One whose count is 0 is empty.
    pub pack: Vec<Stack>,
    /// The items that are not yet known, each with its look.
    pub disguised: Vec<(Id<Item>, Id<Disguise>)>,
    /// Hundredths of a point of health.
    pub mended: i32,
    /// The turns since the oil ran out, or since the last hunter came.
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
            lantern_at: None,
            glanced: false,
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

    /// The hundredths of a measure that a turn takes, whatever is done with the lantern.
    pub fn burn(&self, bonus: &Bonus) -> i32 {
        if self.flame { 0 } else { (100 - bonus.thrift).max(25) }
    }

    /// Spends oil, or refuses if there is too little.
    pub fn pay(&mut self, content: &Content, measures: i32) -> Result<(), Refusal> {
        if self.oil() < measures {
            return Err(Refusal::NoOil);
        }
        self.pour(content, -measures);
        Ok(())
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
            _ => self.row_for(content, stack.kind).is_some(),
        }
    }

    /// The row that has or last had this kind, or else an empty one, with the quick slots last.
    fn row_for(&self, content: &Content, kind: Id<Item>) -> Option<usize> {
        let is_empty = |&row: &usize| self.pack.get(row).is_none_or(|stack| stack.count == 0);
        let rows = 0..usize::from(content.rules.pack_slots).max(self.pack.len());
        let is_kept = |&row: &usize| row < QUICK_SLOTS.min(self.pack.len());
        let last_had = || self.pack.iter().position(|stack| stack.kind == kind);
        self.slot_of(kind).or_else(last_had).or_else(|| rows.filter(is_empty).min_by_key(is_kept))
    }

    /// What is in a row of the pack.
    pub fn held(&self, slot: usize) -> Result<Stack, Refusal> {
        self.pack.get(slot).copied().filter(|stack| stack.count > 0).ok_or(Refusal::NoItem)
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
                && self
                    .pack
                    .iter()
                    .any(|stack| stack.count > 0 && content[stack.kind].class == class)
    }

    pub fn slot_of(&self, kind: Id<Item>) -> Option<usize> {
        self.pack.iter().position(|stack| stack.kind == kind && stack.count > 0)
    }

    /// Takes in something that there is room for.
    pub fn add(&mut self, content: &Content, stack: Stack) {
        match content[stack.kind].class {
            Class::Gold => self.gold = (self.gold + stack.count).min(MOST_OF_ANYTHING),
            Class::Oil => _ = self.pour(content, stack.count),
            Class::Flame => (self.flame, self.lantern_at) = (true, None),
            _ => match self.row_for(content, stack.kind).and_then(|row| self.pack.get_mut(row)) {
                Some(row) => {
                    row.kind = stack.kind;
                    row.grow(stack.count);
                }
                None => self.pack.push(stack),
            },
        }
    }

    pub fn spend(&mut self, slot: usize) {
        self.pack[slot].count -= 1;
    }
}
