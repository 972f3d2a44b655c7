//! A font's glyphs and kerning, kept so that many threads can read them without a lock.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::glyph::{Glyph, GlyphId};

const PAGE_SLOTS: usize = 256;
/// Enough for Unicode's first two planes, which hold all but the rarest characters.
const PAGES: usize = 512;
/// The budget of the table, and also of the overflow.
const HALF_BUDGET: usize = 8 << 20;

type Page = [OnceLock<Glyph>; PAGE_SLOTS];

/// Glyphs go in a table indexed by character until it has used its budget. Readers borrow from it
/// with no lock, so it cannot be emptied. Later glyphs go in a locked map that can.
pub(super) struct GlyphCache {
    table: [OnceLock<Box<Page>>; PAGES],
    overflow: Mutex<Overflow>,
}

#[derive(Default)]
struct Overflow {
    glyphs: FxHashMap<char, Glyph>,
    bytes: usize,
    /// What the table holds. It is written only under this lock.
    table_bytes: usize,
}

impl GlyphCache {
    pub fn new() -> Self {
        Self { table: [const { OnceLock::new() }; PAGES], overflow: Mutex::default() }
    }

    /// The glyph, if it is in the table.
    #[inline]
    pub fn get(&self, character: char) -> Option<&Glyph> {
        let code = character as usize;
        self.table.get(code / PAGE_SLOTS)?.get()?[code % PAGE_SLOTS].get()
    }

    /// The glyph from wherever it is kept, or else from `make`.
    pub fn get_or_insert(&self, character: char, make: impl FnOnce() -> Glyph) -> Glyph {
        let mut overflow = self.overflow.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(glyph) = self.get(character).or_else(|| overflow.glyphs.get(&character)) {
            return glyph.clone();
        }
        let (glyph, code) = (make(), character as usize);
        if let Some(page) = self.table.get(code / PAGE_SLOTS) {
            let bytes = glyph.bytes() + if page.get().is_some() { 0 } else { size_of::<Page>() };
            if overflow.table_bytes + bytes <= HALF_BUDGET {
                overflow.table_bytes += bytes;
                let page = page.get_or_init(|| Box::new([const { OnceLock::new() }; PAGE_SLOTS]));
                return page[code % PAGE_SLOTS].get_or_init(|| glyph).clone();
            }
        }
        overflow.insert(character, &glyph);
        glyph
    }
}

impl Overflow {
    fn insert(&mut self, character: char, glyph: &Glyph) {
        if glyph.bytes() > HALF_BUDGET {
            return;
        }
        if self.bytes + glyph.bytes() > HALF_BUDGET {
            (self.glyphs, self.bytes) = (FxHashMap::default(), 0);
        }
        self.bytes += glyph.bytes();
        self.glyphs.insert(character, glyph.clone());
    }
}

/// Recent pairs of glyphs, by hash, with their kerning. fontdue is slow to look them up.
///
/// A slot holds a pair above its 16-bit kerning in one word, so it needs no ordering.
pub(super) struct KerningCache([AtomicU64; 4096]);

impl KerningCache {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 4096])
    }

    /// The kerning of two glyphs of one face, from `look_up` if it is not here.
    #[inline]
    pub fn get(&self, left: GlyphId, right: GlyphId, look_up: impl FnOnce() -> i16) -> i16 {
        let pair =
            u64::from(left.face) << 32 | u64::from(left.index) << 16 | u64::from(right.index);
        let slot = &self.0[(pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize];
        let held = slot.load(Ordering::Relaxed);
        if held >> 16 == pair {
            return held as i16;
        }
        let kerning = look_up();
        slot.store(pair << 16 | u64::from(kerning as u16), Ordering::Relaxed);
        kerning
    }
}
