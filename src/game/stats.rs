//! The one source of a creature's numbers.

use crate::content::{Bonus, Content, Dice, Gift, Id, Item, Monster, Status, Trait, Traits};

/// The gear and the gifts that a creature has.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Equipment {
    worn: [Option<Id<Item>>; 3],
    gifts: Vec<Id<Gift>>,
    /// The sum of those, kept because nearly every rule asks for it.
    bonus: Bonus,
}

impl Equipment {
    pub fn new(content: &Content, worn: [Option<Id<Item>>; 3], gifts: Vec<Id<Gift>>) -> Self {
        let gear = worn.iter().flatten().map(|&item| content[item].bonus);
        let bonus = gear
            .chain(gifts.iter().map(|&gift| content[gift].bonus))
            .fold(Bonus::default(), |sum, it| sum + it);
        Self { worn, gifts, bonus }
    }

    /// What a creature of this kind starts with.
    pub fn of_kind(content: &Content, kind: Id<Monster>) -> Self {
        let in_slot = |slot| {
            content[kind]
                .gear
                .iter()
                .copied()
                .find(|&item| content[item].class.slot() == Some(slot))
        };
        Self::new(content, std::array::from_fn(in_slot), Vec::new())
    }

    /// The weapon, the armour and the lens.
    pub fn worn(&self) -> [Option<Id<Item>>; 3] {
        self.worn
    }

    pub fn weapon(&self) -> Option<Id<Item>> {
        self.worn[0]
    }

    pub fn gifts(&self) -> &[Id<Gift>] {
        &self.gifts
    }

    /// Puts on an item, or nothing, and returns what was worn in its place.
    pub fn wear(
        &mut self,
        content: &Content,
        slot: usize,
        item: Option<Id<Item>>,
    ) -> Option<Id<Item>> {
        let old = std::mem::replace(&mut self.worn[slot], item);
        *self = Self::new(content, self.worn, std::mem::take(&mut self.gifts));
        old
    }

    pub fn add_gift(&mut self, content: &Content, gift: Id<Gift>) {
        self.gifts.push(gift);
        self.bonus = self.bonus + content[gift].bonus;
    }
}

/// A creature's numbers, with all that it wears and all that it is under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// The most health that it can have.
    pub full_health: i32,
    /// What its blow deals before defence. With a most of 0 it strikes none.
    pub damage: Dice,
    /// What it takes off each blow.
    pub defence: i32,
    /// Its actions for each hundred of an ordinary creature's.
    pub speed: i32,
    /// How far it sees what is brightly lit.
    pub sight: i32,
    /// What sets it apart.
    pub traits: Traits,
    /// What its gear and gifts add up to. The numbers above include it.
    pub bonus: Bonus,
}

impl Stats {
    #[inline]
    pub(super) fn of(kind: &Monster, equipment: &Equipment, statuses: &[(Status, u8)]) -> Self {
        let (bonus, is) = (equipment.bonus, |status| statuses.iter().any(|held| held.0 == status));
        let least = (kind.damage.least + bonus.damage).max(0);
        let most = (kind.damage.most + bonus.damage + bonus.spread).max(least).max(1);
        let traits = kind.traits.union(bonus.traits);
        let speed = if is(Status::Roused) { kind.speed.max(100) } else { kind.speed };
        Self {
            full_health: (kind.health + bonus.health).max(1),
            damage: if kind.damage.most == 0 { kind.damage } else { Dice { least, most } },
            defence: kind.defence + bonus.defence,
            speed: if is(Status::Hasted) { 2 * speed } else { speed },
            sight: kind.sight,
            traits: if is(Status::FireWarded) { traits.with(Trait::Fireproof) } else { traits },
            bonus,
        }
    }

    /// Its actions for each hundred of the hero's turns.
    pub fn pace(&self, hero: &Self) -> i32 {
        self.speed * 100 / hero.speed
    }
}
