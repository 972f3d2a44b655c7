//! What the player carries and has become.

use serde::{Deserialize, Serialize};

use super::content::{Bonus, Class, Disguise, Gift, Item, Kind, RULES};
use crate::world::Rng;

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
pub enum Seen {
    /// Its kind is known.
    Known(Kind<Item>),
    /// Only its look is known.
    Unknown(Kind<Disguise>),
}

impl Seen {
    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Known(kind) => kind.name(),
            Self::Unknown(look) => look.name(),
        }
    }

    /// What sort of thing it is.
    pub fn class(self) -> Class {
        match self {
            Self::Known(kind) => kind.class,
            Self::Unknown(look) => look.class,
        }
    }

    /// Its kind, if that is known.
    pub fn kind(self) -> Option<Kind<Item>> {
        if let Self::Known(kind) = self { Some(kind) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stack {
    pub kind: Kind<Item>,
    pub count: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Kit {
    pub lantern: Lantern,
    /// The brightest setting chosen since the last turn. A glance is paid for like a turn.
    pub raised: Lantern,
    /// In hundredths, so that thrift can save part of a measure.
    pub oil: i32,
    pub gold: i32,
    pub flame: bool,
    pub pack: Vec<Stack>,
    pub worn: [Option<Kind<Item>>; 3],
    pub gifts: Vec<Kind<Gift>>,
    /// The items that are not yet known, each with its look.
    pub disguised: Vec<(Kind<Item>, Kind<Disguise>)>,
    /// Hundredths of a point of health.
    pub mended: i32,
    pub gloom: i32,
}

impl Kit {
    pub fn new(rng: &mut Rng) -> Self {
        let mut looks: Vec<Kind<Disguise>> = Kind::all().collect();
        rng.shuffle(&mut looks);
        let disguise = |item: Kind<Item>| {
            Some((item, looks.remove(looks.iter().position(|look| look.class == item.class)?)))
        };
        let mut kit = Self {
            lantern: Lantern::Open,
            raised: Lantern::Shuttered,
            oil: RULES.starting_oil * 100,
            gold: 0,
            flame: false,
            pack: Vec::new(),
            worn: [None; 3],
            gifts: Vec::new(),
            disguised: Kind::all().filter_map(disguise).collect(),
            mended: 0,
            gloom: 0,
        };
        for &kind in &RULES.starting_kit {
            kit.identify(kind);
            match kind.class.slot() {
                Some(slot) => kit.worn[slot] = Some(kind),
                None => kit.add(Stack { kind, count: 1 }),
            }
        }
        kit
    }

    pub fn bonus(&self) -> Bonus {
        let gear = self.worn.iter().flatten().map(|item| item.bonus);
        gear.chain(self.gifts.iter().map(|gift| gift.bonus))
            .fold(Bonus::default(), |sum, bonus| sum + bonus)
    }

    /// The oil in whole measures, rounded up.
    pub fn oil(&self) -> i32 {
        (self.oil + 99) / 100
    }

    /// The hundredths of a measure that a turn with the lantern at `setting` takes.
    pub fn burn(&self, setting: Lantern) -> i32 {
        let share = if self.flame { 0 } else { (100 - self.bonus().thrift).max(25) };
        RULES.lantern[setting as usize].oil * share
    }

    /// Adds or takes whole measures, as far as there are room and oil, and returns the change.
    pub fn pour(&mut self, measures: i32) -> i32 {
        let before = self.oil();
        self.oil = (self.oil + measures * 100).clamp(0, RULES.oil_capacity * 100);
        self.oil() - before
    }

    pub fn seen(&self, kind: Kind<Item>) -> Seen {
        self.disguised
            .iter()
            .find(|pair| pair.0 == kind)
            .map_or(Seen::Known(kind), |pair| Seen::Unknown(pair.1))
    }

    pub fn identify(&mut self, kind: Kind<Item>) {
        self.disguised.retain(|pair| pair.0 != kind);
    }

    pub fn has_room(&self, stack: Stack) -> bool {
        match stack.kind.class {
            Class::Gold | Class::Flame => true,
            Class::Oil => self.oil() + stack.count <= RULES.oil_capacity,
            _ => self.pack.len() < RULES.pack_slots || self.slot_of(stack.kind).is_some(),
        }
    }

    /// Whether it is gear of a kind that the player wears or carries.
    pub fn is_duplicate(&self, kind: Kind<Item>) -> bool {
        kind.class.slot().is_some()
            && (self.worn.contains(&Some(kind)) || self.slot_of(kind).is_some())
    }

    /// Whether it is a duplicate, or gear of a class that the pack has one of already.
    pub fn is_spare(&self, kind: Kind<Item>) -> bool {
        self.is_duplicate(kind)
            || kind.class.slot().is_some()
                && self.pack.iter().any(|stack| stack.kind.class == kind.class)
    }

    pub fn slot_of(&self, kind: Kind<Item>) -> Option<usize> {
        self.pack.iter().position(|stack| stack.kind == kind)
    }

    /// The pack is kept by class, and within one by arrival, so its order gives nothing away.
    pub fn add(&mut self, stack: Stack) {
        match (stack.kind.class, self.slot_of(stack.kind)) {
            (Class::Gold, _) => self.gold += stack.count,
            (Class::Oil, _) => _ = self.pour(stack.count),
            (Class::Flame, _) => self.flame = true,
            (_, Some(slot)) => self.pack[slot].count += stack.count,
            (class, None) => {
                self.pack.insert(self.pack.partition_point(|held| held.kind.class <= class), stack)
            }
        }
    }

    pub fn spend(&mut self, slot: usize) {
        self.pack[slot].count -= 1;
        self.pack.retain(|stack| stack.count > 0);
    }
}
