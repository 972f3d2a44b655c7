//! A stamp is a sprite at one size and angle. A list holds each once, however often it is drawn.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::{I64Vec2, IVec2};

use crate::gfx::hash::{SPREAD, hash_all, word};
use crate::gfx::{Orientation, Sampling, Sprite};

#[derive(Clone, Debug)]
pub(in crate::gfx) struct Stamp {
    /// Equal for stamps that have the same pixels.
    pub key: u64,
    pub sprite: Sprite,
    pub sampling: Sampling,
    pub mapping: Mapping,
    /// Whether a prepared copy of it may be worth keeping.
    pub lasts: bool,
}

/// Where each pixel of a stamp comes from in its sprite.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) enum Mapping {
    Stretch(Stretch),
    Turn(Turn),
}

/// A sprite stretched over a rectangle.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) struct Stretch {
    pub size: IVec2,
    pub orientation: Orientation,
    /// How many copies lie side by side, across and down. More than one make a small pattern into a
    /// tile that is worth a command.
    pub copies: IVec2,
    /// How much of the top and left is cut off, where the whole is too large for a command.
    pub skipped: IVec2,
}

/// A sprite at any angle. Positions in the sprite are in texels, with `fraction_bits` of fraction.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) struct Turn {
    /// The position of the middle of the stamp's top left pixel.
    pub start: I64Vec2,
    /// The change from one pixel to the next on its right, and to the next below.
    pub across: IVec2,
    pub down: IVec2,
    pub fraction_bits: u32,
    /// For each axis of the sprite, by how many sixteenths to steepen the mix of two texels.
    pub sharpness: IVec2,
}

impl Stretch {
    #[inline(always)]
    pub fn new(size: IVec2, orientation: Orientation) -> Self {
        Self { size, orientation, copies: IVec2::ONE, skipped: IVec2::ZERO }
    }
}

impl Stamp {
    /// The key of one whole copy of a sprite, of less than 65,536 pixels a side. Every sprite that
    /// is drawn needs this, so it takes one multiplication.
    #[inline(always)]
    pub fn quick_key(sprite: &Sprite, size: IVec2, turn: Orientation, sampling: Sampling) -> u64 {
        let choices = u64::from(turn.bits()) << 32 | (sampling as u64) << 40;
        sprite.hash() ^ (size.x as u64 | (size.y as u64) << 16 | choices).wrapping_mul(SPREAD)
    }

    /// The key of any stamp.
    pub fn key(sprite: &Sprite, sampling: Sampling, mapping: &Mapping) -> u64 {
        let pair = |pair: IVec2| word(pair.to_array());
        let words = match *mapping {
            Mapping::Stretch(Stretch { size, orientation, copies, skipped }) => {
                [pair(size), orientation.bits().into(), pair(copies), pair(skipped), 0, 0]
            }
            Mapping::Turn(Turn { start, across, down, fraction_bits, sharpness }) => {
                let (x, y) = (start.x as u64, start.y as u64);
                [x, y, pair(across), pair(down), fraction_bits.into(), pair(sharpness)]
            }
        };
        hash_all([sprite.hash(), sampling as u64].into_iter().chain(words))
    }

    /// Whether its pixels are just its sprite's texels.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self.mapping, Mapping::Stretch(Stretch { size, orientation, copies, skipped })
            if skipped == IVec2::ZERO && size == self.sprite.size() && orientation == Orientation::UPRIGHT && copies == IVec2::ONE)
    }
}

/// Where each stamp that may be drawn more than once is in its list.
#[derive(Clone, Debug, Default)]
pub(super) struct StampIndex {
    all: ByKey<u32>,
    /// Each key has one slot here, so that finding it takes one comparison. The first to need a
    /// slot keeps it.
    slots: Vec<(u64, u32)>,
}

impl StampIndex {
    const SLOT_BITS: u32 = 12;

    /// Finds most stamps, quickly.
    #[inline(always)]
    pub fn guess(&self, key: u64) -> Option<u32> {
        self.slots.get(Self::slot(key)).filter(|slot| slot.0 == key).map(|slot| slot.1)
    }

    /// `add` puts a new stamp in the list, and gives its index.
    #[inline]
    pub fn get_or_add(&mut self, key: u64, add: impl FnOnce() -> u32) -> u32 {
        *self.all.entry(key).or_insert_with(|| {
            let index = add();
            self.slots.resize(1 << Self::SLOT_BITS, (0, 0));
            if let slot @ (0, _) = &mut self.slots[Self::slot(key)] {
                *slot = (key, index);
            }
            index
        })
    }

    pub fn clear(&mut self) {
        for (key, _) in self.all.drain() {
            self.slots[Self::slot(key)].0 = 0;
        }
    }

    #[inline(always)]
    fn slot(key: u64) -> usize {
        (key >> (u64::BITS - Self::SLOT_BITS)) as usize
    }
}

/// A map whose keys are hashes already.
pub(in crate::gfx) type ByKey<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub(in crate::gfx) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = hash_all(bytes.iter().map(|&byte| byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, key: u64) {
        // The map looks first at the low bits, and a product mixes only the high ones well.
        self.0 = key.rotate_left(32);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
