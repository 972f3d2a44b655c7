//! Finds the texels of each stamp, and keeps prepared copies of those that are worth one.
//!
//! A copy has its final size and no gaps between its rows, and what its alpha needs is known. But
//! making one costs more than drawing the stamp, so it is made only for one that is drawn
//! often, or in several frames in a row.

use fearless_simd::dispatch;
use glam::IVec2;

use super::Options;
use super::sample::Sampler;
use crate::gfx::list::stamp::{ByKey, Mapping, Stamp, Stretch};
use crate::gfx::outline::{Slab, outline};
use crate::gfx::pixels::{Opacity, Texels, View};
use crate::gfx::{DrawList, Rect, Sampling};

/// What painting needs to know of a stamp.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// From its top left corner on.
    pub texels: &'a [u32],
    pub pitch: u32,
    /// That of `texels`. If there is none, the stamp has to be sampled as it is painted.
    pub stored: Option<Opacity>,
    /// That of the stamp, once it is sampled.
    pub opacity: Opacity,
    /// The slab of each row, or none if all of it is painted.
    pub outline: &'a [Slab],
}

impl<'a> Source<'a> {
    pub fn stored(view: View<'a>, opacity: Opacity, outline: &'a [Slab]) -> Self {
        Self {
            texels: view.texels,
            pitch: view.pitch as u32,
            stored: Some(opacity),
            opacity,
            outline,
        }
    }

    /// `opacity` is that of the stamp's sprite.
    fn sampled(stamp: &Stamp, opacity: Opacity) -> Self {
        let filtered = stamp.sampling != Sampling::Nearest;
        let opacity = match (opacity, stamp.mapping) {
            (Opacity::Soft | Opacity::Stencil, _) => opacity,
            (Opacity::Opaque | Opacity::Unmasked, Mapping::Stretch(_)) => Opacity::Opaque,
            _ if filtered => Opacity::Soft,
            _ => Opacity::Cutout,
        };
        Self { texels: &[], pitch: 0, stored: None, opacity, outline: &[] }
    }
}

/// What is known of one stamp.
struct Entry {
    key: u64,
    /// Of the copy, or if there is none, of the stamp's sprite.
    opacity: Opacity,
    outline: Box<[Slab]>,
    copy: Option<(Texels, IVec2)>,
    first_frame: u64,
    last_frame: u64,
}

impl Entry {
    /// What an entry costs besides its pixels.
    const OVERHEAD: usize = 256;

    fn bytes(&self) -> usize {
        Self::OVERHEAD
            + size_of_val(&*self.outline)
            + self.copy.as_ref().map_or(0, |(texels, _)| texels.bytes())
    }

    /// The longer a stamp was in use, the longer it is kept in case it comes back.
    fn is_stale(&self, frame: u64) -> bool {
        frame - self.last_frame
            > (8 * (self.last_frame - self.first_frame)).min(Cache::MAX_IDLE_FRAMES)
    }
}

/// The entries, within a bound on memory. When it is full, those that the frame does not use are
/// dropped. A stamp that still does not fit is sampled as it is drawn, which gives the same pixels.
#[derive(Default)]
pub(super) struct Cache {
    entries: Vec<Entry>,
    by_key: ByKey<usize>,
    /// For each stamp of the current list, its entry.
    resolved: Vec<Option<usize>>,
    /// The stamps that had no entry in this frame, and in the last, and for how many frames in a row.
    newcomers: [ByKey<u8>; 2],
    /// For each stamp of the current list, how many pixels it paints, once that has been needed.
    painted: Vec<i64>,
    /// The memory of copies that were dropped in this frame, for those that are made in it.
    dropped: Vec<Texels>,
    bytes: usize,
    frame: u64,
    sampler: Sampler,
}

impl Cache {
    const MAX_IDLE_FRAMES: u64 = 512;
    /// Something that swells and shrinks often keeps its size for two frames, but seldom for four.
    const FRAMES_TO_WAIT: u8 = 4;
    /// A stamp that one frame draws this often is prepared at once.
    const MANY_USES: i64 = 8;

    /// Brings the entries up to date for the stamps of `list`.
    pub fn prepare(&mut self, list: &DrawList, options: &Options) {
        self.frame += 1;
        self.resolve(list);
        self.painted.clear();
        self.newcomers.swap(0, 1);
        self.newcomers[0].clear();
        let (frame, mut swept, mut made_room) = (self.frame, false, false);
        for (index, stamp) in list.stamps.iter().enumerate() {
            let Some(stretch) = worth_an_entry(stamp).filter(|_| self.resolved[index].is_none())
            else {
                continue;
            };
            let frames = self.newcomers[1].get(&stamp.key).map_or(1, |frames| frames + 1);
            let mut often = || {
                if self.painted.is_empty() {
                    count_pixels(list, &mut self.painted);
                }
                let pixels =
                    stretch.size.saturating_mul(stretch.copies).as_i64vec2().element_product();
                self.painted[index] / Self::MANY_USES >= pixels
            };
            if frames < Self::FRAMES_TO_WAIT && !often() {
                self.newcomers[0].insert(stamp.key, frames);
                continue;
            }
            if !std::mem::replace(&mut swept, true) {
                self.drop_entries(list, |entry| entry.is_stale(frame));
            }
            // One stamp may not push out all the others.
            let size = size_to_copy(stamp, stretch)
                .filter(|&size| copy_bytes(size) <= options.cache_bytes / 4);
            let outline_bytes = size.unwrap_or(stamp.sprite.size()).y as usize * size_of::<Slab>();
            let bytes = Entry::OVERHEAD + outline_bytes + size.map_or(0, copy_bytes);
            if self.bytes + bytes > options.cache_bytes && !std::mem::replace(&mut made_room, true)
            {
                self.drop_entries(list, |entry| entry.last_frame < frame);
            }
            if self.bytes + bytes <= options.cache_bytes {
                let first_frame = frame - u64::from(frames - 1);
                self.resolved[index] = Some(self.insert(stamp, size, first_frame, options));
            }
        }
        if !swept && frame.is_multiple_of(64) {
            self.drop_entries(list, |entry| entry.is_stale(frame));
        }
        self.dropped.clear();
    }

    /// The source of each stamp of the list that was last prepared.
    pub fn sources<'a>(&'a self, list: &'a DrawList) -> impl Iterator<Item = Source<'a>> {
        list.stamps.iter().zip(&self.resolved).map(|(stamp, entry)| {
            let (sprite, image) = (&stamp.sprite, stamp.sprite.pixels());
            let (opacity, outline) = match entry.map(|entry| &self.entries[entry]) {
                Some(Entry { copy: Some((texels, size)), opacity, outline, .. }) => {
                    let view =
                        View { texels: texels.padded(), pitch: size.x as usize, size: *size };
                    return Source::stored(view, *opacity, outline);
                }
                Some(entry) => (entry.opacity, &*entry.outline),
                None => (image.opacity, &[][..]),
            };
            if stamp.is_plain() {
                Source::stored(sprite.texels(), opacity, outline)
            } else {
                Source::sampled(stamp, opacity)
            }
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Finds the entry of each stamp that has one, and marks it as used in this frame.
    fn resolve(&mut self, list: &DrawList) {
        self.resolved.clear();
        let find = |stamp: &Stamp| {
            worth_an_entry(stamp).and_then(|_| self.by_key.get(&stamp.key).copied())
        };
        self.resolved.extend(list.stamps.iter().map(find));
        for &entry in self.resolved.iter().flatten() {
            self.entries[entry].last_frame = self.frame;
        }
    }

    fn drop_entries(&mut self, list: &DrawList, unwanted: impl Fn(&Entry) -> bool) {
        let before = self.entries.len();
        for entry in self.entries.extract_if(.., |entry| unwanted(entry)) {
            self.bytes -= entry.bytes();
            self.dropped.extend(entry.copy.map(|(texels, _)| texels));
        }
        if self.entries.len() < before {
            self.by_key.clear();
            self.by_key.extend(self.entries.iter().map(|entry| entry.key).zip(0..));
            self.resolve(list);
        }
    }

    /// Makes an entry, with a copy if it is given a `size`.
    fn insert(
        &mut self,
        stamp: &Stamp,
        size: Option<IVec2>,
        first_frame: u64,
        options: &Options,
    ) -> usize {
        let copy = size.map(|size| {
            let close_enough = |texels: &Texels| texels.bytes() == copy_bytes(size);
            let mut texels = self
                .dropped
                .pop()
                .filter(close_enough)
                .unwrap_or_else(|| Texels::filled(copy_len(size), 0));
            texels.reuse(size.element_product() as usize);
            let (whole, pitch) = (Rect::sized(size), size.x as usize);
            self.sampler.sample(options.simd, stamp, whole, texels.padded_mut(), pitch);
            (texels, size)
        });
        let view = match &copy {
            Some((texels, size)) => View { texels, pitch: size.x as usize, size: *size },
            None => stamp.sprite.texels(),
        };
        let opacity = match stamp.sprite.pixels().opacity {
            Opacity::Unmasked if copy.is_some() => Opacity::Opaque,
            Opacity::Cutout | Opacity::Soft => dispatch!(options.simd.0, _ => view.opacity()),
            opacity => opacity,
        };
        let stored = copy.is_some() || stamp.is_plain();
        let outline = if stored && !opacity.hides() { outline(view) } else { Box::default() };
        let entry =
            Entry { key: stamp.key, opacity, outline, copy, first_frame, last_frame: self.frame };
        self.bytes += entry.bytes();
        self.by_key.insert(stamp.key, self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }
}

/// Adds up the area of each stamp's commands.
fn count_pixels(list: &DrawList, painted: &mut Vec<i64>) {
    painted.resize(list.stamps.len(), 0);
    for command in list.bins.iter().flat_map(|bin| &bin.commands).filter(|it| it.op.draws_stamp()) {
        painted[command.index as usize] += command.area.pixels() as i64;
    }
}

#[inline]
fn worth_an_entry(stamp: &Stamp) -> Option<&Stretch> {
    match &stamp.mapping {
        Mapping::Stretch(stretch) if stamp.lasts => Some(stretch),
        _ => None,
    }
}

/// The size of a stamp's copy, unless it is quicker to do without. A whole image is as good as a
/// copy already. A large copy has to come from far memory, which is slower than stretching a small sprite again.
fn size_to_copy(stamp: &Stamp, stretch: &Stretch) -> Option<IVec2> {
    if stamp.is_plain() && stamp.sprite.size() == stamp.sprite.pixels().size {
        return None;
    }
    let size = stretch.size.saturating_mul(stretch.copies);
    let quick_to_sample = stamp.sampling == Sampling::Nearest && !stretch.orientation.swaps_axes();
    let most = if stamp.is_plain() || quick_to_sample { 128 * 128 } else { i64::MAX };
    let fits = size.max_element() <= i16::MAX.into() && size.as_i64vec2().element_product() <= most;
    fits.then_some(size)
}

/// The room that a copy is given. It is rounded up, so that a copy can take over the memory of one
/// of nearly the same size, as in a zoom.
fn copy_len(size: IVec2) -> usize {
    let texels = size.element_product() as usize;
    texels.next_multiple_of((texels.next_power_of_two() / 8).max(1))
}

fn copy_bytes(size: IVec2) -> usize {
    (copy_len(size) + Texels::EXTRA).saturating_mul(4)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Color, Image, Sprite, Style, ivec2};

    /// A list that draws `uses` times each of the first `cells` of a sheet. Only their third row is
    /// drawn, and the last column of the sheet is soft.
    fn list(sheet: &Image, cells: std::ops::Range<i32>, uses: u32) -> DrawList {
        let mut list = DrawList::new(ivec2(4, 4));
        for cell in cells.flat_map(|cell| (0..uses).map(move |_| cell)) {
            list.sprite(
                &Sprite::new(sheet, Rect::new(4 * cell, 0, 4, 4)),
                IVec2::ZERO,
                Style::PLAIN,
            );
        }
        list
    }

    fn sheet() -> Image {
        let alpha = |at: IVec2| if at.x == 20 { 9 } else { 255 * u8::from(at.y == 2) };
        Image::from_fn(ivec2(21, 4), |at| Color::WHITE.with_alpha(alpha(at))).unwrap()
    }

    #[test]
    fn a_stamp_is_prepared_when_it_is_drawn_often_or_in_several_frames() {
        for (uses, frames) in [(7, 4), (8, 1)] {
            let (mut cache, list) = (Cache::default(), list(&sheet(), 0..1, uses));
            for _ in 0..frames {
                assert_eq!(cache.bytes(), 0);
                cache.prepare(&list, &Options::default());
            }
            let source = cache.sources(&list).next().unwrap();
            assert_eq!((source.stored, source.pitch), (Some(Opacity::Cutout), 4));
        }
    }

    #[test]
    fn a_full_cache_drops_only_what_the_frame_does_not_use() {
        let (sheet, each) = (sheet(), copy_bytes(ivec2(4, 4)) + Entry::OVERHEAD);
        let (mut cache, options) =
            (Cache::default(), Options { cache_bytes: 4 * each + 99, ..Options::default() });
        (0..9).for_each(|_| cache.prepare(&list(&sheet, 0..5, 8), &options));
        assert_eq!(
            cache.resolved.iter().map(Option::is_some).collect::<Vec<_>>(),
            [true, true, true, true, false]
        );
        cache.prepare(&list(&sheet, 3..5, 8), &options);
        assert!(cache.resolved.iter().all(Option::is_some));
        assert_eq!(cache.bytes(), 2 * each);
    }

    #[test]
    fn a_stamp_is_kept_longer_the_longer_it_was_used() {
        for (frames, idle, stays) in [(1, 64, false), (100, 400, true), (1000, 600, false)] {
            let (mut cache, used) = (Cache::default(), list(&sheet(), 0..1, 8));
            (0..frames).for_each(|_| cache.prepare(&used, &Options::default()));
            (0..idle).for_each(|_| cache.prepare(&DrawList::default(), &Options::default()));
            assert_eq!(cache.bytes() > 0, stays, "{frames} frames");
        }
    }
}
