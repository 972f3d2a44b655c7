//! The ways of reaching memory that safe, portable SIMD lacks. This is all of the renderer's
//! `unsafe` code. None of it changes a result, and where a processor has no such way, none is used.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::Range;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use fearless_simd::prelude::*;

/// The pixels in a cache line.
pub(super) const CACHE_LINE: usize = 16;

/// How many pixels lie between the start of `pixels` and the first cache line that starts in them.
#[inline(always)]
pub(super) fn to_cache_line(pixels: &[u32]) -> usize {
    pixels.as_ptr().addr().wrapping_neg() / 4 % CACHE_LINE
}

/// Asks for the cache line of `items[index]` ahead of its use. The index may be out of range.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has the instruction. It is a hint, and never faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}

/// The rows of a rectangle of texels, each with its row of a rectangle of pixels. The bounds are
/// checked once: checking each row takes as long as painting it.
pub(super) struct RowPairs<'a> {
    texels: *const u32,
    pitch: usize,
    pixels: *mut u32,
    stride: usize,
    width: usize,
    rows: Range<usize>,
    borrowed: PhantomData<&'a mut [u32]>,
}

impl<'a> RowPairs<'a> {
    /// Each rectangle starts where its slice does, and has a row every so many items. It panics
    /// unless both lie within their slices and have a row, and the rows of pixels do not overlap.
    #[inline(always)]
    pub fn new(
        (texels, pitch): (&'a [u32], u32),
        (pixels, stride): (&'a mut [u32], usize),
        width: u16,
        height: u8,
    ) -> Self {
        let (pitch, width, above) = (pitch as usize, usize::from(width), height.wrapping_sub(1));
        let fits = |len: usize, step: usize| {
            step.checked_mul(above.into()).is_some_and(|last| last <= len && width <= len - last)
        };
        assert!(fits(texels.len(), pitch) && fits(pixels.len(), stride) && width <= stride);
        let (texels, pixels) = (texels.as_ptr(), pixels.as_mut_ptr());
        let rows = 0..usize::from(above) + 1;
        Self { texels, pitch, pixels, stride, width, rows, borrowed: PhantomData }
    }

    /// The distance from one row of texels to the next, and from one row of pixels.
    #[inline(always)]
    pub fn steps(&self) -> (usize, usize) {
        (self.pitch, self.stride)
    }
}

impl<'a> Iterator for RowPairs<'a> {
    type Item = (&'a [u32], &'a mut [u32]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let y = self.rows.next()?;
        // SAFETY: `new` has checked that every row lies within the borrowed slices. Rows of pixels
        // do not overlap, and each is given out once.
        unsafe {
            let texels = from_raw_parts(self.texels.add(y * self.pitch), self.width);
            Some((texels, from_raw_parts_mut(self.pixels.add(y * self.stride), self.width)))
        }
    }
}

/// Copies rows straight to main memory. An ordinary store first reads the cache line that it is
/// about to replace, and pushes something else out of the cache.
pub(super) struct Streamer<'a>(PhantomData<*mut &'a mut [u32]>);

impl<'a> Streamer<'a> {
    /// Runs `copy`, and waits until all that it has copied is written.
    #[inline(always)]
    pub fn with(copy: impl FnOnce(&Self)) {
        copy(&Self(PhantomData));
    }

    /// Copies the bits in `mask`. Nobody can look at `row` until the streamer is gone.
    #[inline(always)]
    pub fn copy(&self, texels: &[u32], row: &'a mut [u32], mask: u32) {
        let plainly = |from: &[u32], to: &mut [u32]| {
            from.iter().zip(to).for_each(|(texel, pixel)| *pixel = texel & mask);
        };
        let (texels, start) = (&texels[..row.len()], to_cache_line(row).min(row.len()));
        let (before, rest) = row.split_at_mut(start);
        let (lines, after) = rest.as_chunks_mut::<CACHE_LINE>();
        let (from, last) = texels[start..].as_chunks::<CACHE_LINE>();
        plainly(texels, before);
        plainly(last, after);
        for (from, to) in from.iter().zip(lines) {
            #[cfg(not(target_arch = "x86_64"))]
            plainly(from, to);
            #[cfg(target_arch = "x86_64")]
            for x in [0, 4, 8, 12] {
                // SAFETY: Every x86-64 processor has these instructions. Both lines hold a vector
                // at `x`, and `to` is aligned. It stays borrowed until `drop` has run the fence.
                unsafe {
                    let vector = _mm_loadu_si128(from.as_ptr().add(x).cast());
                    let masked = _mm_and_si128(vector, _mm_set1_epi32(mask as i32));
                    _mm_stream_si128(to.as_mut_ptr().add(x).cast(), masked);
                }
            }
        }
    }
}

impl Drop for Streamer<'_> {
    fn drop(&mut self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: Every x86-64 processor has the instruction.
        unsafe {
            _mm_sfence();
        }
    }
}

/// Copies to `row` those of `texels` whose top bit is clear, without reading `row`. It does nothing
/// and returns false unless the processor does this quickly: AVX2 has a masked store too, but it is
/// several times slower than reading the row.
#[inline(always)]
pub(super) fn copy_opaque<S: Simd>(simd: S, texels: &[u32], row: &mut [u32]) -> bool {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx512().is_some() && !row.is_empty() {
        let (texels, mut x) = (&texels[..row.len()], 0);
        let (from, to) = (texels.as_ptr().cast::<i32>(), row.as_mut_ptr().cast::<i32>());
        // SAFETY: The level proves that the processor has AVX-512. The loop's vectors lie within
        // both slices, and the last touches only the lanes of `rest`, which do.
        unsafe {
            let zero = _mm512_setzero_si512();
            while x + 16 < row.len() {
                let vector = _mm512_loadu_epi32(from.add(x));
                _mm512_mask_storeu_epi32(to.add(x), _mm512_cmpge_epi32_mask(vector, zero), vector);
                x += 16;
            }
            let rest = u16::MAX >> (x + 16 - row.len());
            let vector = _mm512_maskz_loadu_epi32(rest, from.add(x));
            _mm512_mask_storeu_epi32(
                to.add(x),
                _mm512_mask_cmpge_epi32_mask(rest, vector, zero),
                vector,
            );
        }
        return true;
    }
    let _ = (simd, texels, row);
    false
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use fearless_simd::dispatch;

    use super::*;
    use crate::gfx::SimdLevel;

    #[test]
    fn rows_are_given_only_if_they_lie_within_their_slices_and_apart() {
        let copied = |pitch: u32, stride: usize, width: u16, height: u8| {
            let mut pixels = [0; 6];
            RowPairs::new((&[1, 2, 3, 4], pitch), (&mut pixels, stride), width, height)
                .for_each(|(texels, row)| row.copy_from_slice(texels));
            pixels
        };
        assert_eq!(copied(2, 4, 2, 2), [1, 2, 0, 0, 3, 4]);
        for (pitch, stride, width, height) in
            [(3, 4, 2, 2), (2, 5, 2, 2), (2, 1, 2, 2), (2, 4, 2, 0), (0, usize::MAX / 2 + 1, 1, 3)]
        {
            assert!(catch_unwind(|| copied(pitch, stride, width, height)).is_err());
        }
    }

    #[test]
    fn a_streamed_row_of_any_length_and_place_is_copied_exactly() {
        let texels: Vec<u32> = (0x101..0x150).collect();
        for (start, length) in (0..17).flat_map(|start| (0..60).map(move |length| (start, length)))
        {
            let mut pixels = [0; 80];
            let row = &mut pixels[start..start + length];
            Streamer::with(|streamer| streamer.copy(&texels, row, 0xff));
            let wanted =
                |x: usize| if (start..start + length).contains(&x) { x - start + 1 } else { 0 };
            assert_eq!(pixels, std::array::from_fn(|x| wanted(x) as u32));
        }
    }

    #[test]
    fn a_masked_copy_writes_only_opaque_texels_and_only_within_its_row() {
        let texels: Vec<u32> = (0..50).map(|x| if x % 3 == 0 { 0xff00_0000 } else { x }).collect();
        for (level, width) in
            SimdLevel::available().into_iter().flat_map(|it| (1..50).map(move |w| (it, w)))
        {
            let mut row = [99; 50];
            let copied = dispatch!(level.0, simd => copy_opaque(simd, &texels, &mut row[..width]));
            assert_eq!(copied, level.to_string() == "Avx512");
            let wanted =
                |x: usize| if copied && x < width && !x.is_multiple_of(3) { x as u32 } else { 99 };
            assert_eq!(row, std::array::from_fn(wanted), "{level}, {width} wide");
        }
    }
}
