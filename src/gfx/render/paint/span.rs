//! Runs a kernel along one span of pixels. There is a loop-free way for each class of short widths.
//! Vectors overlap at the end of a span, so no width needs a scalar loop for the pixels left over.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

use super::kernel::{Factors, Kernel, Texels};
use crate::gfx::render::memory::copy_opaque;
use crate::gfx::render::vector::Vector;

/// The widths that one piece of code paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Widths {
    Under4,
    Under8,
    Just8,
    Under16,
    Just16,
    Under32,
    Just32,
    Wider,
}

impl Widths {
    #[inline(always)]
    pub fn of(width: usize) -> Self {
        match width {
            ..4 => Self::Under4,
            4..8 => Self::Under8,
            8 => Self::Just8,
            9..16 => Self::Under16,
            16 => Self::Just16,
            17..32 => Self::Under32,
            32 => Self::Just32,
            _ => Self::Wider,
        }
    }

    /// `width`, which is of this class, in a form from which the compiler learns its range.
    #[inline(always)]
    pub fn known(self, width: usize) -> usize {
        match self {
            Self::Under4 => width.clamp(1, 3),
            Self::Under8 => width.clamp(4, 7),
            Self::Just8 => 8,
            Self::Under16 => width.clamp(9, 15),
            Self::Just16 => 16,
            Self::Under32 => width.clamp(17, 31),
            Self::Just32 => 32,
            Self::Wider => width.max(33),
        }
    }
}

/// Paints `row` from as many `texels`. Callers give `widths` as a constant, which leaves one arm.
#[inline(always)]
pub(super) fn paint_span<S: Simd, K: Kernel>(
    simd: S,
    widths: Widths,
    factors: Factors,
    texels: &[u32],
    row: &mut [u32],
) {
    if K::TEXELS == Texels::OpaqueCopied && copy_opaque(simd, texels, row) {
        return;
    }
    match widths {
        Widths::Under4 => tiny_span::<S, K>(simd, factors, texels, row),
        Widths::Under8 => halves::<S, K, u32x4<S>>(
            simd,
            factors,
            texels,
            [0, row.len() - 4],
            [0, row.len() - 4],
            row,
        ),
        Widths::Just8 => compute::<S, K, u32x8<S>>(simd, factors, texels, row, 0).store_slice(row),
        Widths::Under16 => halves::<S, K, u32x8<S>>(
            simd,
            factors,
            texels,
            [0, row.len() - 8],
            [0, row.len() - 8],
            row,
        ),
        Widths::Just16 => {
            compute::<S, K, u32x16<S>>(simd, factors, texels, row, 0).store_slice(row)
        }
        Widths::Under32 | Widths::Just32 | Widths::Wider => {
            long_span::<S, K>(simd, factors, texels, row)
        }
    }
}

#[inline(always)]
fn compute<S: Simd, K: Kernel, V: Vector<S>>(
    simd: S,
    factors: Factors,
    texels: &[u32],
    row: &[u32],
    x: usize,
) -> V {
    let lanes = x..x + V::LEN;
    K::apply(factors, V::from_slice(simd, &texels[lanes.clone()]), V::from_slice(simd, &row[lanes]))
}

/// Paints two places as the halves of one vector: the two ends of a short row, or two rows. Both
/// are read before either is written, so where they overlap, no pixel is blended twice.
#[inline(always)]
pub(super) fn halves<S: Simd, K: Kernel, Half>(
    simd: S,
    factors: Factors,
    texels: &[u32],
    from: [usize; 2],
    to: [usize; 2],
    pixels: &mut [u32],
) where
    Half: Vector<S> + SimdCombine<S, Combined: Vector<S> + SimdSplit<S, Split = Half>>,
{
    let (first, second) = K::apply(
        factors,
        load_halves::<S, Half>(simd, texels, from),
        load_halves::<S, Half>(simd, pixels, to),
    )
    .split();
    first.store_slice(&mut pixels[to[0]..to[0] + Half::LEN]);
    second.store_slice(&mut pixels[to[1]..to[1] + Half::LEN]);
}

#[inline(always)]
fn load_halves<S: Simd, Half: Vector<S> + SimdCombine<S>>(
    simd: S,
    pixels: &[u32],
    [first, second]: [usize; 2],
) -> Half::Combined {
    Half::from_slice(simd, &pixels[first..first + Half::LEN])
        .combine(Half::from_slice(simd, &pixels[second..second + Half::LEN]))
}

/// A row of more than one vector. The last ends where the row ends, so it may overlap the one
/// before. It is computed first and stored last.
#[inline(always)]
fn long_span<S: Simd, K: Kernel>(simd: S, factors: Factors, texels: &[u32], row: &mut [u32]) {
    let last = row.len() - 16;
    let tail: u32x16<S> = compute::<S, K, _>(simd, factors, texels, row, last);
    let mut x = 0;
    while x < last {
        let body: u32x16<S> = compute::<S, K, _>(simd, factors, texels, row, x);
        body.store_slice(&mut row[x..x + 16]);
        x += 16;
    }
    tail.store_slice(&mut row[last..]);
}

/// A row of one to three pixels: its first, middle and last are all of them.
#[inline(always)]
fn tiny_span<S: Simd, K: Kernel>(simd: S, factors: Factors, texels: &[u32], row: &mut [u32]) {
    let (middle, last) = (row.len() / 2, row.len() - 1);
    let texels = u32x4::simd_from(simd, [texels[0], texels[middle], texels[last], 0]);
    let under = u32x4::simd_from(simd, [row[0], row[middle], row[last], 0]);
    [row[0], row[middle], row[last], _] = K::apply(factors, texels, under).to_array();
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::kernel::Add;
    use super::*;
    use crate::gfx::Color;
    use crate::gfx::list::command::{Command, Op};

    #[test]
    fn each_pixel_of_a_span_of_any_width_is_blended_once() {
        let texels: Vec<u32> = (1..=70).collect();
        let white = Add::factors(&Command::new(Op::Add, 0, Color::WHITE, 0));
        for width in 1..=70 {
            let (widths, mut pixels) = (Widths::of(width), [100; 72]);
            assert_eq!(widths.known(width), width);
            let row = &mut pixels[1..=width];
            dispatch!(Level::new(), simd => paint_span::<_, Add>(simd, widths, white, &texels[..width], row));
            let wanted = std::array::from_fn(|x| if x <= width { 100 + x as u32 } else { 100 });
            assert_eq!(pixels, wanted, "{width} wide");
        }
    }
}
