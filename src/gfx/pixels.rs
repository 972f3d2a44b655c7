//! The pixels behind every image and frame, and what is known about their alpha.
//!
//! A stored pixel, or texel, is premultiplied, under a top byte of `255 - alpha`. An opaque texel
//! is then an output pixel as it stands, and the top byte blends like any other channel.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

use super::Rect;
use super::color::CLEAR_TEXEL;
use super::memory::{CACHE_LINE, to_cache_line};

/// A picture, row by row with no gaps.
#[derive(Clone)]
pub(super) struct Pixels {
    /// A number that no picture with other pixels has.
    pub id: u64,
    pub size: IVec2,
    pub opacity: Opacity,
    pub texels: Texels,
}

impl Pixels {
    pub fn new(size: IVec2, opacity: Opacity, texels: Texels) -> Self {
        Self { id: next_id(), size, opacity, texels }
    }

    /// All of the picture.
    pub fn view(&self) -> View<'_> {
        View { texels: self.texels.padded(), pitch: self.size.x as usize, size: self.size }
    }
}

/// A new value for [`Pixels::id`].
pub(super) fn next_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Texels that start on a cache line, and are followed by enough spare ones that two whole vectors
/// can be read from any of them.
#[derive(Default)]
pub(super) struct Texels {
    storage: Vec<u32>,
    start: usize,
    len: usize,
}

impl Texels {
    const PADDING: usize = 2 * CACHE_LINE;
    /// How many more texels are stored than asked for.
    pub const EXTRA: usize = CACHE_LINE + Self::PADDING;

    /// `len` texels, which `push` appends to the vector that it is given.
    #[inline(always)]
    pub fn build(len: usize, push: impl FnOnce(&mut Vec<u32>)) -> Self {
        let mut storage = Vec::with_capacity(len + Self::EXTRA);
        let start = to_cache_line(&storage);
        storage.resize(start, 0);
        push(&mut storage);
        storage.resize(len + Self::EXTRA, 0);
        Self { storage, start, len }
    }

    /// `len` copies of `texel`.
    pub fn filled(len: usize, texel: u32) -> Self {
        let storage = vec![texel; len + Self::EXTRA];
        Self { start: to_cache_line(&storage), storage, len }
    }

    /// Makes room for `len` texels of no particular value.
    pub fn reuse(&mut self, len: usize) {
        if self.storage.len() < len + Self::EXTRA {
            *self = Self::filled(len, 0);
        }
        self.len = len;
    }

    /// The texels and the spare ones after them.
    #[inline]
    pub fn padded(&self) -> &[u32] {
        &self.storage[self.start..]
    }

    #[inline]
    pub fn padded_mut(&mut self) -> &mut [u32] {
        &mut self.storage[self.start..]
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.storage.capacity() * 4
    }
}

impl From<Vec<u32>> for Texels {
    fn from(mut storage: Vec<u32>) -> Self {
        let len = storage.len();
        storage.reserve_exact(Self::EXTRA);
        storage.resize(len + Self::EXTRA, 0);
        let start = to_cache_line(&storage);
        storage.copy_within(..len, start);
        Self { storage, start, len }
    }
}

impl Clone for Texels {
    fn clone(&self) -> Self {
        Self::build(self.len, |storage| storage.extend_from_slice(self))
    }
}

impl Deref for Texels {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.padded()[..self.len]
    }
}

impl DerefMut for Texels {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.storage[self.start..][..self.len]
    }
}

/// A rectangle of texels.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    /// From its first texel to the end of the padding.
    pub texels: &'a [u32],
    /// The distance from one row to the next.
    pub pitch: usize,
    pub size: IVec2,
}

impl<'a> View<'a> {
    /// `part` must lie within it.
    #[inline]
    pub fn part(self, part: Rect) -> Self {
        let texels = &self.texels[part.y as usize * self.pitch + part.x as usize..];
        Self { texels, size: part.size(), ..self }
    }

    #[inline(always)]
    pub fn row(self, y: i32) -> &'a [u32] {
        &self.texels[y as usize * self.pitch..][..self.size.x as usize]
    }

    /// Looks at every texel, or at as many as it takes to find a soft one.
    #[inline(always)]
    pub fn opacity(self) -> Opacity {
        let mut all = Opacity::Opaque;
        for y in 0..self.size.y {
            all = all.max(Opacity::of(self.row(y)));
            if all == Opacity::Soft {
                break;
            }
        }
        all
    }
}

/// What a set of texels needs from a kernel. The first three are in order of cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opacity {
    /// Every texel hides what is under it.
    Opaque,
    /// Every texel is opaque or clear.
    Cutout,
    /// Some texels are in between.
    Soft,
    /// Every texel is white with some alpha, so any one channel is its coverage.
    Stencil,
    /// Every texel is opaque, whatever its top byte says. A frame's owner may write anything there.
    Unmasked,
}

impl Opacity {
    #[inline(always)]
    pub fn of(texels: &[u32]) -> Self {
        let (mut any, mut soft) = (0, 0);
        for &texel in texels {
            any |= texel;
            soft |= if texel == CLEAR_TEXEL { 0 } else { texel };
        }
        match (any >> 24, soft >> 24) {
            (0, _) => Self::Opaque,
            (_, 0) => Self::Cutout,
            _ => Self::Soft,
        }
    }

    /// Whether texels of this kind hide all that is under them.
    #[inline(always)]
    pub fn hides(self) -> bool {
        matches!(self, Self::Opaque | Self::Unmasked)
    }

    /// The bits of such a texel that mean anything.
    #[inline(always)]
    pub fn mask(self) -> u32 {
        if self == Self::Unmasked { 0xff_ffff } else { u32::MAX }
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn texels_start_on_a_cache_line_however_they_are_made() {
        let made = [Texels::filled(3, 7), vec![7; 3].into(), Texels::filled(3, 7).clone()];
        for texels in made {
            assert_eq!((&*texels, texels.as_ptr().addr() % 64), (&[7; 3][..], 0));
            assert!(texels.padded().len() >= 3 + Texels::PADDING);
        }
    }

    #[test]
    fn a_view_knows_its_own_opacity() {
        let texels = [1, CLEAR_TEXEL, CLEAR_TEXEL, 2, 3, 0x8000_0000];
        let whole = View { texels: &texels, pitch: 3, size: ivec2(3, 2) };
        let (left, middle) = (whole.part(Rect::new(0, 0, 1, 2)), whole.part(Rect::new(1, 0, 1, 2)));
        assert_eq!(
            [left, middle, whole].map(View::opacity),
            [Opacity::Opaque, Opacity::Cutout, Opacity::Soft]
        );
    }
}
