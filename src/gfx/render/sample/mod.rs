//! Works out the pixels of a stamp from its sprite, for the cache or as it is painted.
//!
//! `stretch` does sprites that stay on the pixel grid, by the tables of `axis`. `turn` does the rest.

mod axis;
mod stretch;
mod turn;

use fearless_simd::{dispatch, u32x4, u32x8, u32x16};

use super::SimdLevel;
use crate::gfx::Rect;
use crate::gfx::list::stamp::{Mapping, Stamp};
use axis::Axis;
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
    /// Sprites of one width share their tables, so a few sets are kept, by width. The first serves
    /// all that are wide.
    stretchers: Vec<Stretcher>,
}

impl Sampler {
    /// The most pixels that are written at once.
    pub const LANES: usize = 16;
    /// The tables of a narrower part than this are kept.
    const NARROW: usize = 128;

    /// Writes `part` of a stamp to `out`, with a row every `pitch` pixels. A row of a turned stamp
    /// may be followed by junk up to a multiple of [`Self::LANES`] pixels, and any row up to that many.
    pub fn sample(
        &mut self,
        level: SimdLevel,
        stamp: &Stamp,
        part: Rect,
        out: &mut [u32],
        pitch: usize,
    ) {
        self.write::<false>(level, stamp, part, out, pitch);
    }

    /// Multiplies `out` by `part` of a stamp of light, which is stretched and at least
    /// [`Self::LANES`] wide. Each sample is then made ready once, for all the rows under it.
    pub fn expose(
        &mut self,
        level: SimdLevel,
        stamp: &Stamp,
        part: Rect,
        out: &mut [u32],
        pitch: usize,
    ) {
        self.write::<true>(level, stamp, part, out, pitch);
    }

    #[inline]
    fn write<const EXPOSE: bool>(
        &mut self,
        level: SimdLevel,
        stamp: &Stamp,
        part: Rect,
        out: &mut [u32],
        pitch: usize,
    ) {
        match &stamp.mapping {
            Mapping::Stretch(stretch) => {
                self.stretchers.resize_with(Self::NARROW, Stretcher::default);
                let slot = if (part.w as usize) < Self::NARROW { part.w as usize } else { 0 };
                let (stretcher, axis) = (&mut self.stretchers[slot], Axis::of(stamp, stretch, 0));
                let (columns, rows) = (part.x..part.right(), part.y..part.bottom());
                natively!(level, simd, V => {
                    stretcher.start::<_, V<_>>(simd, axis, stamp.sampling, columns);
                    stretcher.rows::<_, V<_>, EXPOSE>(simd, stamp, stretch, rows, out, pitch);
                });
            }
            Mapping::Turn(_) if EXPOSE => unreachable!("light is never turned"),
            Mapping::Turn(turn) => {
                natively!(level, simd, V => turn::sample::<_, V<_>>(simd, stamp, turn, part, out, pitch));
            }
        }
    }
}
