//! Runs a kernel over a block, one span (a row of the block) at a time. Vectors overlap at the end
//! of a span, so no width needs a scalar loop for the pixels left over.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

use super::kernel::{Kernel, Pixels};
use crate::gfx::Target;

/// A rectangle of a band.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The index of its first pixel.
    pub start: usize,
    pub width: u16,
    pub height: u16,
}

/// The texels for a [`Block`]. A row that repeats the one above is stored once.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    /// Starts with the block's first texel.
    pub texels: &'a [u32],
    /// The distance between stored rows.
    pub pitch: u32,
    /// Bit `y` is set if row `y + 1` is the next stored row, and clear if it repeats row `y`.
    pub steps: u32,
}

impl Source<'static> {
    /// For kernels that ignore their texels. The compiler drops the loads.
    pub const NONE: Self = Self { texels: &[0; Target::MAX_SIDE as usize], pitch: 0, steps: 0 };
}

/// Picks the vector widths once for the block, so that each loop is free of decisions.
#[inline(always)]
pub(super) fn run_kernel<S: Simd, K: Kernel>(
    simd: S,
    kernel: K,
    source: Source,
    block: Block,
    pixels: &mut [u32],
    stride: usize,
) {
    let Source { texels, pitch, mut steps } = source;
    let width = usize::from(block.width);
    macro_rules! each_row {
        ($width:expr, $span:expr) => {{
            let (mut from, mut to) = (0_u32, block.start);
            for _ in 0..block.height {
                let start = from as usize;
                $span(simd, kernel, &texels[start..start + $width], &mut pixels[to..to + $width]);
                from += (steps & 1) * pitch;
                steps >>= 1;
                to += stride;
            }
        }};
    }
    match width {
        32 => each_row!(32, short_span::<S, u32x16<S>, u32x16<S>>),
        33.. => each_row!(width, long_span),
        21.. => each_row!(width, short_span::<S, u32x16<S>, u32x16<S>>),
        17.. => each_row!(width, short_span::<S, u32x16<S>, u32x4<S>>),
        9.. => each_row!(width, narrow_span::<S, u32x8<S>>),
        4.. => each_row!(width, narrow_span::<S, u32x4<S>>),
        _ => each_row!(width, tiny_span),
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
fn short_span<S: Simd, Head: Pixels<S>, Tail: Pixels<S>>(
    simd: S,
    kernel: impl Kernel,
    texels: &[u32],
    row: &mut [u32],
) {
    let last = row.len() - Tail::LEN;
    let head: Head = compute(simd, kernel, texels, row, 0);
    let tail: Tail = compute(simd, kernel, texels, row, last);
    head.store_slice(&mut row[..Head::LEN]);
    tail.store_slice(&mut row[last..]);
}

/// The same for a row whose two vectors fit side by side in one, and are computed together.
#[inline(always)]
fn narrow_span<S: Simd, Half>(simd: S, kernel: impl Kernel, texels: &[u32], row: &mut [u32])
where
    Half: Pixels<S> + SimdCombine<S, Combined: Pixels<S> + SimdSplit<S, Split = Half>>,
{
    let last = row.len() - Half::LEN;
    let texels = Half::from_slice(simd, &texels[..Half::LEN])
        .combine(Half::from_slice(simd, &texels[last..]));
    let under =
        Half::from_slice(simd, &row[..Half::LEN]).combine(Half::from_slice(simd, &row[last..]));
    let (head, tail) = kernel.apply(texels, under).split();
    head.store_slice(&mut row[..Half::LEN]);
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::kernel::{Add, Replace, Weights};
    use super::*;
    use crate::gfx::Color;

    #[test]
    fn each_pixel_of_a_span_of_any_width_is_blended_once() {
        let texels: Vec<u32> = (1..=70).collect();
        let (source, add) =
            (Source { texels: &texels, pitch: 0, steps: 0 }, Add(Weights::of(Color::WHITE)));
        for width in 1..=70 {
            let (block, mut pixels) = (Block { start: 1, width, height: 1 }, [100; 72]);
            dispatch!(Level::new(), simd => run_kernel(simd, add, source, block, &mut pixels, 72));
            let wanted =
                std::array::from_fn(|x| if x <= width.into() { 100 + x as u32 } else { 100 });
            assert_eq!(pixels, wanted, "{width} wide");
        }
    }

    #[test]
    fn a_stored_row_repeats_until_its_step() {
        let source = Source { texels: &[1, 2], pitch: 1, steps: 0b10 };
        let (block, mut pixels) = (Block { start: 0, width: 1, height: 3 }, [0; 6]);
        dispatch!(Level::new(), simd => run_kernel(simd, Replace, source, block, &mut pixels, 2));
        assert_eq!(pixels, [1, 0, 1, 0, 2, 0]);
    }
}
