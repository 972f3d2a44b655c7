//! Runs a kernel along rows of pixels. There is a loop-free way for each class of short widths.
//! Vectors overlap at the end of a span, so no width needs a scalar loop for the pixels left over.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8, u32x16};

use super::kernel::{Factors, Kernel, Texels};
use crate::gfx::memory::{CACHE_LINE, RowPairs, copy_opaque, prefetch};
use crate::gfx::render::vector::{HalfVector, Vector};

/// How far down a wide sprite is fetched while it is painted.
pub(super) const ROWS_AHEAD: usize = 4;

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
    pub fn of(width: u16) -> Self {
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
    pub fn known(self, width: u16) -> u16 {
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

/// Paints a rectangle. Callers give `widths` and `fetch_ahead` as constants, which leaves one loop
/// with no decisions.
#[inline(always)]
pub(super) fn paint_rows<S: Simd, K: Kernel>(
    simd: S,
    widths: Widths,
    factors: Factors,
    mut rows: RowPairs,
    fetch_ahead: bool,
) {
    let (pitch, stride) = rows.steps();
    let below = fetch_ahead.then_some([pitch, stride].map(|step| step.wrapping_mul(ROWS_AHEAD)));
    while let Some((texels, row)) = rows.next() {
        if K::TEXELS == Texels::OpaqueCopied && copy_opaque(simd, texels, row) {
            for x in (0..row.len() + CACHE_LINE).step_by(CACHE_LINE) {
                fetch::<K>(below, texels, row, x);
            }
            continue;
        }
        match widths {
            Widths::Under4 => tiny_span::<S, K>(simd, factors, texels, row),
            Widths::Under8 => both_ends::<S, K, u32x4<S>>(simd, factors, texels, row),
            Widths::Just8 => {
                // Two rows share a vector, where there is arithmetic to save.
                let second = if K::BLENDS && S::u32s::LEN == 16 { rows.next() } else { None };
                let Some((more_texels, second_row)) = second else {
                    compute::<S, K, u32x8<S>>(simd, factors, texels, row, 0).store_slice(row);
                    continue;
                };
                let halves: (u32x8<S>, _) =
                    two_at_once::<S, K, _>(simd, factors, [texels, more_texels], [row, second_row]);
                halves.0.store_slice(row);
                halves.1.store_slice(second_row);
            }
            Widths::Under16 => both_ends::<S, K, u32x8<S>>(simd, factors, texels, row),
            Widths::Just16 => {
                compute::<S, K, u32x16<S>>(simd, factors, texels, row, 0).store_slice(row);
            }
            Widths::Under32 | Widths::Just32 | Widths::Wider => {
                long_span::<S, K>(simd, factors, texels, row, below);
            }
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

/// Computes the starts of two rows as the halves of one vector.
#[inline(always)]
fn two_at_once<S: Simd, K: Kernel, Half: HalfVector<S>>(
    simd: S,
    factors: Factors,
    texels: [&[u32]; 2],
    under: [&[u32]; 2],
) -> (Half, Half) {
    let [a, b, c, d] = [texels[0], texels[1], under[0], under[1]].map(|row| &row[..Half::LEN]);
    let texels = Half::from_slice(simd, a).combine(Half::from_slice(simd, b));
    let under = Half::from_slice(simd, c).combine(Half::from_slice(simd, d));
    K::apply(factors, texels, under).split()
}

/// A row of between one and two halves. Both ends are read before either is written, so where they
/// overlap, no pixel is blended twice.
#[inline(always)]
fn both_ends<S: Simd, K: Kernel, Half: HalfVector<S>>(
    simd: S,
    factors: Factors,
    texels: &[u32],
    row: &mut [u32],
) {
    let last = row.len() - Half::LEN;
    let (start, end): (Half, Half) =
        two_at_once::<S, K, _>(simd, factors, [texels, &texels[last..]], [row, &row[last..]]);
    start.store_slice(&mut row[..Half::LEN]);
    end.store_slice(&mut row[last..]);
}

/// A row of more than one vector. The last ends where the row ends, so it may overlap the one
/// before. It is computed first and stored last.
#[inline(always)]
fn long_span<S: Simd, K: Kernel>(
    simd: S,
    factors: Factors,
    texels: &[u32],
    row: &mut [u32],
    below: Option<[usize; 2]>,
) {
    let (last, before) = (row.len() - 16, (row.len() - 1) & !15);
    fetch::<K>(below, texels, row, before);
    fetch::<K>(below, texels, row, row.len() - 1);
    let tail: u32x16<S> = compute::<S, K, _>(simd, factors, texels, row, last);
    let (from, to) = (texels[..before].as_chunks::<16>().0, row[..before].as_chunks_mut::<16>().0);
    for (texels, pixels) in from.iter().zip(to) {
        fetch::<K>(below, texels, pixels, 0);
        compute::<S, K, u32x16<S>>(simd, factors, texels, pixels, 0).store_array(pixels);
    }
    tail.store_slice(&mut row[last..]);
}

/// Asks for the texel and the pixel that lie the distances `below` past `x`.
#[inline(always)]
fn fetch<K: Kernel>(below: Option<[usize; 2]>, texels: &[u32], row: &[u32], x: usize) {
    if let Some([in_texels, in_pixels]) = below {
        if K::TEXELS != Texels::Ignored {
            prefetch(texels, in_texels.wrapping_add(x));
        }
        prefetch(row, in_pixels.wrapping_add(x));
    }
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
            let rows = RowPairs::new((&texels, 0), (&mut pixels[1..], 71), width, 1);
            dispatch!(Level::new(), simd => paint_rows::<_, Add>(simd, widths, white, rows, true));
            let wanted =
                std::array::from_fn(|x| if x <= width.into() { 100 + x as u32 } else { 100 });
            assert_eq!(pixels, wanted, "{width} wide");
        }
    }
}
