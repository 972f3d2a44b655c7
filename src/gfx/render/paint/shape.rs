//! Fills the spans of a shape. They come in every width, so each is painted as whole vectors, of
//! which only the lanes within it change.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::Rows;
use super::kernel::{Factors, FadeFill, Fill, Kernel};
use crate::gfx::list::command::{Command, Span};

#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, command: &Command, spans: &[Span], rows: &mut Rows) {
    if command.color.alpha() == 255 {
        paint_spans::<S, Fill>(simd, command, spans, rows);
    } else {
        paint_spans::<S, FadeFill>(simd, command, spans, rows);
    }
}

#[inline(always)]
fn paint_spans<S: Simd, K: Kernel>(simd: S, command: &Command, spans: &[Span], rows: &mut Rows) {
    let (factors, area, [x, y]) =
        (K::factors(command), command.area, command.origin.map(i32::from));
    let (pixels, stride) = (&mut *rows.pixels, rows.stride);
    for span in spans {
        let row = y + i32::from(span.y);
        let left = (x + i32::from(span.left)).max(area.left.into());
        let right = (x + i32::from(span.right)).min(area.right.into());
        if !(area.top.into()..area.bottom.into()).contains(&row) || left >= right {
            continue;
        }
        let (mut at, mut count) = (row as usize * stride + left as usize, (right - left) as usize);
        while count > 16 {
            let vector = &mut pixels[at..at + 16];
            let under = u32x16::from_slice(simd, vector);
            K::apply(factors, under, under).store_slice(vector);
            (at, count) = (at + 16, count - 16);
        }
        match pixels[at..].first_chunk_mut() {
            Some(vector) => paint_first::<S, K>(simd, factors, count, vector),
            // The band ends within the vector.
            None => {
                let mut vector = [0; 16];
                vector[..count].copy_from_slice(&pixels[at..at + count]);
                paint_first::<S, K>(simd, factors, count, &mut vector);
                pixels[at..at + count].copy_from_slice(&vector[..count]);
            }
        }
    }
}

/// Paints the first `count` of a vector's pixels.
#[inline(always)]
fn paint_first<S: Simd, K: Kernel>(
    simd: S,
    factors: Factors,
    count: usize,
    pixels: &mut [u32; 16],
) {
    static ONES_THEN_ZEROS: [[u32; 16]; 2] = [[u32::MAX; 16], [0; 16]];
    let painted = u32x16::from_slice(simd, &ONES_THEN_ZEROS.as_flattened()[16 - count..][..16]);
    let under = u32x16::load_array_ref(simd, pixels);
    (K::apply(factors, under, under) & painted | under & !painted).store_array(pixels);
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::gfx::list::command::{Area, Op};
    use crate::gfx::{Color, Rect};

    #[test]
    fn a_span_of_any_width_changes_only_its_own_pixels_within_the_area() {
        let area = Area::of(Rect::new(2, 0, 36, 1));
        let command = Command { area, ..Command::new(Op::Shape, 0, Color::hex(1), 0) };
        for right in 2..=40 {
            let (spans, mut pixels) = ([0, 1].map(|y| Span { y, left: 1, right }), [9; 40]);
            let mut rows =
                Rows { pixels: &mut pixels, stride: 40, top: 0, traffic: Default::default() };
            dispatch!(Level::new(), simd => paint(simd, &command, &spans, &mut rows));
            let wanted = |x: usize| if (2..right.min(38).into()).contains(&x) { 1 } else { 9 };
            assert_eq!(pixels, std::array::from_fn(wanted));
        }
    }
}
