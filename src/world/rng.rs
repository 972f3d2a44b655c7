//! Random numbers that are the same on every system.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::{Deserialize, Serialize};

/// A PCG generator. Nothing here depends on the width of `usize`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// One of the independent streams that a seed has.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Neighbouring seeds and streams start out alike, so both are scrambled first.
        let mut scrambler = Pcg32::new(seed, stream);
        Self(Pcg32::new(scrambler.next_u64() ^ seed, scrambler.next_u64()))
    }

    /// Any 32 bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to, but not including, `limit`; 0 if that is not positive.
    pub fn below(&mut self, limit: i32) -> i32 {
        ((u64::from(self.bits()) * limit.max(0) as u64) >> 32) as i32
    }

    /// A number in `range`; its start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, if there are any.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as i32) as usize).copied()
    }

    /// One of `items`, each as likely as its weight says.
    pub fn weighted<T>(&mut self, mut items: impl Iterator<Item = (T, i32)> + Clone) -> Option<T> {
        let mut left = self.below(items.clone().map(|(_, weight)| weight).sum());
        items.find_map(|(item, weight)| {
            left -= weight;
            (left < 0).then_some(item)
        })
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as i32 + 1) as usize);
        }
    }
}
