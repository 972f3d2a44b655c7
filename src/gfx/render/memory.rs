//! The ways of reaching memory that safe, portable SIMD lacks. This is all of the renderer's
//! `unsafe` code. None of it changes a result, and where a processor has no such way, none is used.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::Simd;

/// Asks for the cache line of `pixels[index]` ahead of its use. The index may be out of range.
#[inline(always)]
pub(super) fn prefetch(pixels: &[u32], index: usize) {
    let address = pixels.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: Every x86-64 processor has the instruction. It is a hint, and never faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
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
    use fearless_simd::dispatch;

    use super::*;
    use crate::gfx::SimdLevel;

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
