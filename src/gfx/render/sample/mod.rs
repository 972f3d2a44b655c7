//! Works out the pixels of a stamp from its sprite, for the cache or as it is painted.
//!
//! `stretch` does sprites that stay on the pixel grid, by the tables of `axis`. `turn` does the rest.

mod axis;
mod stretch;
mod turn;

use std::ops::Range;

use fearless_simd::{dispatch, u32x4, u32x8, u32x16};

use super::SimdLevel;
use crate::gfx::Rect;
use crate::gfx::list::stamp::{Mapping, Stamp};
use stretch::Stretcher;

/// Runs SIMD code with `$vector` as the widest vector that the processor has. Unlike arithmetic,
/// picking lanes does not split well into narrower vectors.
macro_rules! natively {
    ($level:expr, $simd:ident, $vector:ident => $body:expr) => {
        dispatch!($level.0, $simd => match native_lanes($simd) {
            16 => {
                type $vector<S> = u32x16<S>;
                $body
            }
            8 => {
                type $vector<S> = u32x8<S>;
                $body
            }
            _ => {
                type $vector<S> = u32x4<S>;
                $body
            }
        })
    };
}

#[inline(always)]
fn native_lanes<S: fearless_simd::Simd>(_: S) -> usize {
    <S::u32s as fearless_simd::SimdBase<S>>::LEN
}

/// Samples some columns of one stamp at a time.
#[derive(Default)]
pub(super) struct Sampler {
    level: SimdLevel,
    /// The stamp's key, and the columns.
    started: Option<(u64, Range<i32>)>,
    stretcher: Stretcher,
}

impl Sampler {
    /// The most pixels that are written at once.
    pub const LANES: usize = 16;

    /// Gets ready for the columns of `part`.
    pub fn start(&mut self, level: SimdLevel, stamp: &Stamp, part: Rect) {
        let (columns, wanted) = (part.x..part.right(), Some((stamp.key, part.x..part.right())));
        self.level = level;
        if std::mem::replace(&mut self.started, wanted) != self.started
            && let Mapping::Stretch(stretch) = &stamp.mapping
        {
            natively!(level, simd, V => self.stretcher.start::<_, V<_>>(simd, stamp, stretch, columns));
        }
    }

    /// Writes `rows` of the stamp that was started to `out`, one every `pitch` pixels. A row of less
    /// than [`Self::LANES`] pixels may be followed by junk up to that length.
    pub fn rows(&mut self, stamp: &Stamp, rows: Range<i32>, out: &mut [u32], pitch: usize) {
        let Some((_, columns)) = self.started.clone() else { return };
        match &stamp.mapping {
            Mapping::Stretch(stretch) => {
                natively!(self.level, simd, V => self.stretcher.rows::<_, V<_>>(simd, stamp, stretch, rows, out, pitch))
            }
            Mapping::Turn(turn) => {
                let part =
                    Rect::new(columns.start, rows.start, columns.len() as i32, rows.len() as i32);
                natively!(self.level, simd, V => turn::sample::<_, V<_>>(simd, stamp, turn, part, out, pitch))
            }
        }
    }
}
