//! Scales, flips and quarter turns.
//!
//! Every row picks the same columns. The texels for one vector of pixels nearly always lie close
//! together, so they are loaded at once and put in order by one shuffle.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Sampler;
use super::axis::Axis;
use crate::gfx::Sampling;
use crate::gfx::list::stamp::{Stamp, Stretch};
use crate::gfx::render::vector::{Vector, mix, split};

type Lanes = [u32; Sampler::LANES];

/// The tables for some columns of a stamp.
#[derive(Default)]
pub(super) struct Stretcher {
    groups: Vec<Group>,
    /// For filtering, the second texel of each pixel, and the two rows that were last mixed.
    blends: Vec<Blend>,
    reach: Reach,
}

/// The pixels of one vector.
#[derive(Clone, Copy)]
struct Group {
    /// The first of them, counted from the first that is sampled.
    x: u32,
    /// Where the first texel that any of them needs is.
    base: u32,
    /// What each picks, counted from there: bytes for a shuffle, or else texels.
    picks: Lanes,
}

#[derive(Clone, Copy)]
struct Blend {
    picks: Lanes,
    weights: Lanes,
    rows: [Lanes; 2],
}

/// How far apart the texels of a group may be.
#[derive(Clone, Copy, Default, PartialEq)]
enum Reach {
    #[default]
    OneVector,
    TwoVectors,
    Anywhere,
}

impl Stretcher {
    #[inline(always)]
    pub fn start<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        stamp: &Stamp,
        stretch: &Stretch,
        columns: Range<i32>,
    ) {
        let (axis, width) = (Axis::of(stamp, stretch, 0), columns.len());
        self.groups.clear();
        self.blends.clear();
        let mut furthest = 0;
        for x in (0..width).step_by(V::LEN) {
            // The last group steps back to fit, and a narrow one repeats its last column.
            let x = x.min(width.saturating_sub(V::LEN));
            let column = |lane: usize| (columns.start + (x + lane) as i32).min(columns.end - 1);
            let [mut first, mut second, mut weights] = [Lanes::default(); 3];
            if stamp.sampling == Sampling::Nearest {
                for (lane, first) in first.iter_mut().enumerate().take(V::LEN) {
                    *first = axis.nearest(column(lane));
                }
                second = first;
            } else {
                for lane in 0..V::LEN {
                    let tap = axis.tap(column(lane), stamp.sampling);
                    (first[lane], second[lane], weights[lane]) =
                        (tap.first, tap.second, tap.weight * 0x1_0001);
                }
            }
            let base = load::<S, V>(simd, &first).reduce_min();
            furthest = furthest.max(load::<S, V>(simd, &second).reduce_max() - base);
            self.groups.push(Group { x: x as u32, base, picks: first });
            if stamp.sampling != Sampling::Nearest {
                self.blends.push(Blend { picks: second, weights, rows: Default::default() });
            }
        }
        self.reach = match furthest as usize / V::LEN {
            0 => Reach::OneVector,
            1 => Reach::TwoVectors,
            _ => Reach::Anywhere,
        };
        for (index, group) in self.groups.iter_mut().enumerate() {
            self.reach.encode::<S, V>(simd, &mut group.picks, group.base);
            if let Some(blend) = self.blends.get_mut(index) {
                self.reach.encode::<S, V>(simd, &mut blend.picks, group.base);
            }
        }
    }

    #[inline(always)]
    pub fn rows<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        stamp: &Stamp,
        stretch: &Stretch,
        rows: Range<i32>,
        out: &mut [u32],
        pitch: usize,
    ) {
        let (axis, texels) = (Axis::of(stamp, stretch, 1), stamp.sprite.texels().texels);
        let mask = stamp.sprite.pixels().opacity.mask();
        // Which row of the sprite each of a blend's two rows holds.
        let mut held = [None; 2];
        for (y, to) in rows.zip((0..).step_by(pitch)) {
            let out = &mut out[to..];
            if stamp.sampling == Sampling::Nearest {
                let row = &texels[axis.nearest(y) as usize..];
                for group in &self.groups {
                    let picked: V =
                        self.reach.pick(simd, &row[group.base as usize..], &group.picks);
                    (picked & mask).store_slice(&mut out[group.x as usize..][..V::LEN]);
                }
                continue;
            }
            let tap = axis.tap(y, stamp.sampling);
            let wanted = [tap.first, if tap.weight == 0 { tap.first } else { tap.second }];
            let mut slots = [0; 2];
            for (index, row) in wanted.into_iter().enumerate() {
                slots[index] = held
                    .iter()
                    .position(|&held| held == Some(row))
                    .unwrap_or(usize::from(held[0] == Some(wanted[1 - index])));
                if held[slots[index]].replace(row) != Some(row) {
                    self.mix_across::<S, V>(simd, &texels[row as usize..], mask, slots[index]);
                }
            }
            let weight = V::Halves::splat(simd, tap.weight as u16);
            for (group, blend) in self.groups.iter().zip(&self.blends) {
                let (above, below): (V, V) =
                    (load(simd, &blend.rows[slots[0]]), load(simd, &blend.rows[slots[1]]));
                mix::<S, V>(split(above), split(below), weight)
                    .store_slice(&mut out[group.x as usize..][..V::LEN]);
            }
        }
    }

    /// Filters one row of the sprite to its new width, into one of the rows of each blend.
    #[inline(always)]
    fn mix_across<S: Simd, V: Vector<S>>(&mut self, simd: S, row: &[u32], mask: u32, slot: usize) {
        for (group, blend) in self.groups.iter().zip(&mut self.blends) {
            let near = &row[group.base as usize..];
            let (first, second): (V, V) = (
                self.reach.pick(simd, near, &group.picks),
                self.reach.pick(simd, near, &blend.picks),
            );
            let mixed: V =
                mix(split(first), split(second), load::<S, V>(simd, &blend.weights).bitcast());
            (mixed & mask).store_slice(&mut blend.rows[slot][..V::LEN]);
        }
    }
}

impl Reach {
    /// Turns the places of texels into picks from `base`.
    #[inline(always)]
    fn encode<S: Simd, V: Vector<S>>(self, simd: S, places: &mut Lanes, base: u32) {
        let texels = load::<S, V>(simd, places) - base;
        let picks =
            if self == Self::Anywhere { texels } else { texels * 0x0404_0404 + 0x0302_0100 };
        picks.store_slice(&mut places[..V::LEN]);
    }

    #[inline(always)]
    fn pick<S: Simd, V: Vector<S>>(self, simd: S, texels: &[u32], picks: &Lanes) -> V {
        let bytes = load::<S, V>(simd, picks).to_bytes();
        match self {
            Self::OneVector => load::<S, V>(simd, texels).swizzle_dyn(bytes),
            Self::TwoVectors => load::<S, V>(simd, texels)
                .concat_swizzle_dyn(load::<S, V>(simd, &texels[V::LEN..]), bytes),
            Self::Anywhere => V::from_fn(simd, |lane| texels[picks[lane] as usize]),
        }
    }
}

/// The first vector of a slice.
#[inline(always)]
fn load<S: Simd, V: Vector<S>>(simd: S, lanes: &[u32]) -> V {
    V::from_slice(simd, &lanes[..V::LEN])
}
