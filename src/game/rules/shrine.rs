//! Shrines: one gift of three for nothing, and a second for gold.

use crate::game::content::{Gift, Kind, RULES};
use crate::game::floor::Cell;
use crate::game::{Event, Game, Offer, PLAYER, Refusal};

const CHOICES: usize = 3;

impl Game {
    pub(in crate::game) fn offer(&self) -> Option<Offer> {
        let floor = &self.floor;
        (floor.terrain(self.player().pos).id() == "shrine").then(|| {
            let unspent = |gift: &Kind<Gift>| {
                self.kit.gifts.iter().filter(|held| *held == gift).count() < gift.limit
            };
            let gifts =
                floor.gifts.iter().copied().filter(unspent).take(CHOICES - floor.given).collect();
            let [base, per_floor] = RULES.shrine_price;
            Offer {
                gifts,
                price: if floor.given == 0 { 0 } else { base + per_floor * floor.depth },
            }
        })
    }

    pub(super) fn choose(&mut self, choice: usize) -> Result<(), Refusal> {
        let offer = self.offer().ok_or(Refusal::NoGift)?;
        let gift = *offer.gifts.get(choice).ok_or(Refusal::NoGift)?;
        if self.kit.gold < offer.price {
            return Err(Refusal::NoGold);
        }
        self.kit.gold -= offer.price;
        self.bestow(gift);
        self.floor.gifts.retain(|&other| other != gift);
        self.floor.given += 1;
        if offer.price > 0 {
            self.floor.set(self.player().pos, Cell::new(Kind::named("spent-shrine")));
        }
        Ok(())
    }

    pub(super) fn bestow(&mut self, gift: Kind<Gift>) {
        self.kit.gifts.push(gift);
        self.heal(PLAYER, gift.bonus.health);
        self.events.push(Event::Gifted(gift));
    }
}
