//! Keeps sprites at the size and orientation in which they are drawn, within a bound on memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::resample::Rows;
use crate::gfx::Rect;
use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::image::Opacity;
use crate::gfx::list::command::{ScaledSprite, SpriteKey};

/// A sprite at its final size, with what is needed to choose its kernel.
pub(super) struct Prepared {
    pub rows: Rows,
    pub opacity: Opacity,
    /// The rows from the first to the last that is not wholly clear.
    pub drawn_rows: Range<i32>,
    key: SpriteKey,
    bytes: usize,
    last_frame: u64,
}

/// Prepared sprites. When it is full, those that the frame does not use are dropped. A sprite that
/// still does not fit is resampled band by band as it is drawn, which gives the same pixels.
#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<Prepared>,
    by_key: FxHashMap<SpriteKey, usize>,
    /// For each sprite of the current list, its entry.
    resolved: Vec<Option<usize>>,
    bytes: usize,
    frame: u64,
    /// Scratch space for resampling.
    columns: Vec<usize>,
}

impl Cache {
    /// What an entry costs besides its pixels.
    const OVERHEAD: usize = 256;
    /// Once in this many frames, the sprites that were not drawn in any of them are dropped, even
    /// if the cache has room.
    const MAX_IDLE_FRAMES: u64 = 512;

    /// Prepares the sprites of a list, in at most `budget` bytes.
    pub fn prepare(&mut self, sprites: &[ScaledSprite], budget: usize) {
        self.frame += 1;
        if self.frame.is_multiple_of(Self::MAX_IDLE_FRAMES) {
            self.keep_since(self.frame - Self::MAX_IDLE_FRAMES);
        }
        self.resolve(sprites);
        let cost = |scaled| Rows::bytes_for(scaled).saturating_add(Self::OVERHEAD);
        // One sprite may not push out all the others, nor outgrow its 32-bit row offsets.
        let worthwhile = |bytes: &usize| *bytes <= (budget / 4).min(u32::MAX as usize);
        let missing = sprites.iter().zip(&self.resolved).filter(|(_, entry)| entry.is_none());
        let wanted = missing.map(|(scaled, _)| cost(scaled)).filter(worthwhile);
        if wanted.fold(self.bytes, usize::saturating_add) > budget {
            self.keep_since(self.frame);
            self.resolve(sprites);
        }
        for (index, scaled) in sprites.iter().enumerate() {
            if self.resolved[index].is_none() {
                let bytes = cost(scaled);
                let fits = worthwhile(&bytes) && self.bytes + bytes <= budget;
                let repeated = self.by_key.get(&scaled.key).copied();
                self.resolved[index] =
                    repeated.or_else(|| fits.then(|| self.insert(scaled, bytes)));
            }
        }
    }

    /// The prepared form of the current list's sprite of this index.
    #[inline(always)]
    pub fn get(&self, sprite: u32) -> Option<&Prepared> {
        self.resolved[sprite as usize].map(|entry| &self.entries[entry])
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Finds the entry of each of `sprites` that has one, and marks it as used in this frame.
    fn resolve(&mut self, sprites: &[ScaledSprite]) {
        self.resolved.clear();
        self.resolved.extend(sprites.iter().map(|scaled| self.by_key.get(&scaled.key).copied()));
        for &entry in self.resolved.iter().flatten() {
            self.entries[entry].last_frame = self.frame;
        }
    }

    /// Drops the entries that were last used before `frame`.
    fn keep_since(&mut self, frame: u64) {
        self.entries.retain(|entry| entry.last_frame >= frame);
        self.by_key.clear();
        self.by_key.extend(self.entries.iter().map(|entry| entry.key).zip(0..));
        self.bytes = self.entries.iter().map(|entry| entry.bytes).sum();
    }

    fn insert(&mut self, scaled: &ScaledSprite, bytes: usize) -> usize {
        let mut rows = Rows::default();
        rows.resample(scaled, Rect::sized(scaled.size), &mut self.columns);
        let opacity = match scaled.sprite.image().opacity() {
            Opacity::Cutout | Opacity::Soft => Opacity::of(rows.texels()),
            throughout => throughout,
        };
        let clear = if opacity == Opacity::Stencil { 0 } else { CLEAR_TEXEL };
        let is_drawn = |&y: &i32| {
            rows.source(0, y as usize).texels[..scaled.size.x as usize]
                .iter()
                .any(|&texel| texel != clear)
        };
        let drawn_rows = (0..scaled.size.y).find(is_drawn).unwrap_or(0)
            ..(0..scaled.size.y).rfind(is_drawn).map_or(0, |last| last + 1);
        self.bytes += bytes;
        self.by_key.insert(scaled.key, self.entries.len());
        self.entries.push(Prepared {
            rows,
            opacity,
            drawn_rows,
            key: scaled.key,
            bytes,
            last_frame: self.frame,
        });
        self.entries.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, DrawList, IVec2, Image, Style, ivec2};

    /// A new sprite of 4 by 4 pixels.
    fn sprite(color: impl FnMut(IVec2) -> Color) -> ScaledSprite {
        let mut list = DrawList::new(ivec2(4, 4));
        list.sprite(&Image::from_fn(ivec2(4, 4), color).unwrap().into(), IVec2::ZERO, Style::PLAIN);
        list.sprites.remove(0)
    }

    #[test]
    fn a_prepared_sprite_knows_its_opacity_and_which_rows_are_drawn() {
        let mut cache = Cache::default();
        cache.prepare(&[sprite(|at| if at.y == 2 { Color::WHITE } else { Color::CLEAR })], 1 << 20);
        let prepared = cache.get(0).unwrap();
        assert_eq!((prepared.opacity, &prepared.drawn_rows), (Opacity::Cutout, &(2..3)));
    }

    #[test]
    fn a_full_cache_drops_only_what_the_frame_does_not_use() {
        let sprites = [(); 5].map(|()| sprite(|_| Color::WHITE));
        let each = Rows::bytes_for(&sprites[0]) + Cache::OVERHEAD;
        let mut cache = Cache::default();
        cache.prepare(&sprites, 4 * each);
        assert!(cache.get(3).is_some() && cache.get(4).is_none());
        cache.prepare(&sprites[3..], 4 * each);
        assert!(cache.get(0).is_some() && cache.get(1).is_some());
        assert_eq!(cache.bytes(), 2 * each);
    }

    #[test]
    fn an_idle_sprite_stays_for_a_while_and_then_goes() {
        let mut cache = Cache::default();
        cache.prepare(&[sprite(|_| Color::WHITE)], 1 << 20);
        for stays in [true, false] {
            (0..Cache::MAX_IDLE_FRAMES).for_each(|_| cache.prepare(&[], 1 << 20));
            assert_eq!(cache.bytes() > 0, stays);
        }
    }
}
