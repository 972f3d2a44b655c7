//! Keeps stamps ready to blit, within a bound on memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::resample::Rows;
use crate::gfx::Rect;
use crate::gfx::color::CLEAR_TEXEL;
use crate::gfx::image::Opacity;
use crate::gfx::list::command::{Stamp, StampKey};

/// A stamp at its final size, classed by the kernel that it needs.
pub(super) struct Prepared {
    pub rows: Rows,
    pub opacity: Opacity,
    /// The rows from the first to the last that is not wholly clear.
    pub inked: Range<i32>,
    key: StampKey,
    bytes: usize,
    last_frame: u64,
}

/// Prepared stamps. When it is full, those that the frame does not use are dropped. A stamp that
/// still does not fit is resampled band by band as it is drawn, which gives the same pixels.
#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<Prepared>,
    by_key: FxHashMap<StampKey, usize>,
    /// For each stamp of the current list, its entry.
    resolved: Vec<Option<usize>>,
    bytes: usize,
    frame: u64,
    columns: Vec<usize>,
}

impl Cache {
    /// What an entry costs besides its pixels.
    const OVERHEAD: usize = 256;
    /// A stamp that has not been drawn for this many frames is dropped in time, full or not.
    const MEMORY: u64 = 512;

    /// Makes ready the stamps of a list, in at most `budget` bytes.
    pub fn prepare(&mut self, stamps: &[Stamp], budget: usize) {
        self.frame += 1;
        if self.frame.is_multiple_of(Self::MEMORY) {
            self.keep_since(self.frame - Self::MEMORY);
        }
        self.resolve(stamps);
        let cost = |stamp| Rows::bytes_for(stamp).saturating_add(Self::OVERHEAD);
        // One stamp may not push out all the others, nor outgrow its 32-bit row offsets.
        let worthwhile = |bytes: &usize| *bytes <= (budget / 4).min(u32::MAX as usize);
        let missing = stamps.iter().zip(&self.resolved).filter(|(_, entry)| entry.is_none());
        let wanted = missing.map(|(stamp, _)| cost(stamp)).filter(worthwhile);
        if wanted.fold(self.bytes, usize::saturating_add) > budget {
            self.keep_since(self.frame);
            self.resolve(stamps);
        }
        for (index, stamp) in stamps.iter().enumerate() {
            if self.resolved[index].is_none() {
                let bytes = cost(stamp);
                let fits = worthwhile(&bytes) && self.bytes + bytes <= budget;
                let repeated = self.by_key.get(&stamp.key).copied();
                self.resolved[index] = repeated.or_else(|| fits.then(|| self.insert(stamp, bytes)));
            }
        }
    }

    /// The prepared form of the current list's stamp of this index.
    #[inline(always)]
    pub fn get(&self, stamp: u32) -> Option<&Prepared> {
        self.resolved[stamp as usize].map(|entry| &self.entries[entry])
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn resolve(&mut self, stamps: &[Stamp]) {
        self.resolved.clear();
        self.resolved.extend(stamps.iter().map(|stamp| self.by_key.get(&stamp.key).copied()));
        for &entry in self.resolved.iter().flatten() {
            self.entries[entry].last_frame = self.frame;
        }
    }

    fn keep_since(&mut self, frame: u64) {
        self.entries.retain(|entry| entry.last_frame >= frame);
        self.by_key.clear();
        self.by_key.extend(self.entries.iter().map(|entry| entry.key).zip(0..));
        self.bytes = self.entries.iter().map(|entry| entry.bytes).sum();
    }

    fn insert(&mut self, stamp: &Stamp, bytes: usize) -> usize {
        let mut rows = Rows::default();
        rows.resample(stamp, Rect::sized(stamp.size), &mut self.columns);
        let opacity = match stamp.sprite.image().opacity() {
            Opacity::Cutout | Opacity::Soft => Opacity::of(rows.texels()),
            throughout => throughout,
        };
        let clear = if opacity == Opacity::Stencil { 0 } else { CLEAR_TEXEL };
        let has_ink = |&y: &i32| {
            rows.source(0, y as usize).texels[..stamp.size.x as usize]
                .iter()
                .any(|&texel| texel != clear)
        };
        let inked = (0..stamp.size.y).find(has_ink).unwrap_or(0)
            ..(0..stamp.size.y).rfind(has_ink).map_or(0, |last| last + 1);
        self.bytes += bytes;
        self.by_key.insert(stamp.key, self.entries.len());
        self.entries.push(Prepared {
            rows,
            opacity,
            inked,
            key: stamp.key,
            bytes,
            last_frame: self.frame,
        });
        self.entries.len() - 1
    }
}
