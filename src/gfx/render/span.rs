//! Runs a kernel over a block of pixels of any width, with no scalar tail.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

use super::kernel::{Kernel, Pixels};
use crate::gfx::Target;

/// A rectangle of the target, starting at the first pixel of `pixels`.
pub(super) struct Block<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

/// The texels for a [`Block`]: row `y` starts at `texels[rows[y]]`. Equal rows are stored once.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub texels: &'a [u32],
    pub rows: &'a [u32],
}

impl Source<'static> {
    /// For kernels that ignore their texels. The compiler drops the loads.
    pub const NONE: Self =
        Self { texels: &[0; Target::MAX_SIDE as usize], rows: &[0; super::MAX_BAND_HEIGHT] };
}

/// Picks the vector width once for the block, so that each loop is free of decisions.
#[inline(always)]
pub(super) fn blit<S: Simd, K: Kernel>(simd: S, kernel: K, source: Source, block: Block) {
    let Block { pixels, stride, width, height } = block;
    macro_rules! each_row {
        ($($span:tt)*) => {
            for (y, &start) in source.rows[..height].iter().enumerate() {
                let texels = &source.texels[start as usize..][..width];
                $($span)*(simd, kernel, texels, &mut pixels[y * stride..][..width]);
            }
        };
    }
    match width {
        33.. => each_row!(long_span),
        17.. => each_row!(short_span::<S, u32x16<S>, K>),
        9.. => each_row!(short_span::<S, u32x8<S>, K>),
        4.. => each_row!(short_span::<S, u32x4<S>, K>),
        _ => each_row!(tiny_span),
    }
}

#[inline(always)]
fn compute<S: Simd, P: Pixels<S>>(
    simd: S,
    kernel: impl Kernel,
    texels: &[u32],
    row: &[u32],
    x: usize,
) -> P {
    let lanes = x..x + P::LEN;
    kernel.apply(P::from_slice(simd, &texels[lanes.clone()]), P::from_slice(simd, &row[lanes]))
}

/// A row of one or two vectors. The second ends where the row ends, so it may overlap the first.
/// Both are computed before either is stored, so the overlap is not blended twice.
#[inline(always)]
fn short_span<S: Simd, P: Pixels<S>, K: Kernel>(
    simd: S,
    kernel: K,
    texels: &[u32],
    row: &mut [u32],
) {
    let last = row.len() - P::LEN;
    let head: P = compute(simd, kernel, texels, row, 0);
    let tail: P = compute(simd, kernel, texels, row, last);
    head.store_slice(&mut row[..P::LEN]);
    tail.store_slice(&mut row[last..]);
}

/// A row of many vectors, whose last overlaps as in [`short_span`].
#[inline(always)]
fn long_span<S: Simd>(simd: S, kernel: impl Kernel, texels: &[u32], row: &mut [u32]) {
    let last = row.len() - 16;
    let tail: u32x16<S> = compute(simd, kernel, texels, row, last);
    let mut x = 0;
    while x < last {
        let body: u32x16<S> = compute(simd, kernel, texels, row, x);
        body.store_slice(&mut row[x..x + 16]);
        x += 16;
    }
    tail.store_slice(&mut row[last..]);
}

/// A row of one to three pixels: its first, middle and last are all of them.
#[inline(always)]
fn tiny_span<S: Simd>(simd: S, kernel: impl Kernel, texels: &[u32], row: &mut [u32]) {
    let (middle, last) = (row.len() / 2, row.len() - 1);
    let texels = u32x4::simd_from(simd, [texels[0], texels[middle], texels[last], 0]);
    let under = u32x4::simd_from(simd, [row[0], row[middle], row[last], 0]);
    [row[0], row[middle], row[last], _] = kernel.apply(texels, under).to_array();
}
