//! Scales, flips and quarter turns.
//!
//! Every row picks the same columns. The texels for one vector of pixels nearly always lie close
//! together, so they are loaded at once and put in order by one shuffle.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Sampler;
use super::axis::{Axis, Tap};
use crate::gfx::Sampling;
use crate::gfx::list::stamp::{Stamp, Stretch};
use crate::gfx::render::vector::{
    Channels, Ramp, Vector, expose, join, mix_channels, shuffle, split,
};

type Lanes = [u32; Sampler::LANES];

/// The tables for some columns of any sprite that is stretched in one way.
#[derive(Default)]
pub(super) struct Stretcher {
    /// What the tables were made for.
    made_for: Option<(Axis, Sampling, Range<i32>)>,
    groups: Vec<Group>,
    reach: Reach,
}

/// The pixels of one vector.
#[derive(Clone, Copy)]
struct Group {
    /// The first of them, counted from the first that is sampled.
    x: u32,
    /// Where the first texel that any of them needs is.
    base: u32,
    /// The two texels that each mixes, counted from there.
    picks: [Lanes; 2],
    /// The second one's share.
    weights: Lanes,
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
    /// Makes the tables, unless they are already right.
    #[inline(always)]
    pub fn start<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        axis: Axis,
        sampling: Sampling,
        columns: Range<i32>,
    ) {
        let wanted = Some((axis, sampling, columns.clone()));
        if self.made_for == wanted {
            return;
        }
        self.made_for = wanted;
        self.groups.clear();
        let mut furthest = 0;
        for x in (0..columns.len()).step_by(V::LEN) {
            // The last group steps back to fit, and a narrow one repeats its last column.
            let x = x.min(columns.len().saturating_sub(V::LEN));
            let [mut first, mut second, mut weights] = [Lanes::default(); 3];
            for lane in 0..V::LEN {
                let column = (columns.start + (x + lane) as i32).min(columns.end - 1);
                let tap = axis.tap(column, sampling);
                (first[lane], second[lane]) = (tap.first, tap.second);
                weights[lane] = tap.weight * 0x1_0001;
            }
            let base = load::<S, V>(simd, &first).reduce_min();
            furthest = furthest.max(load::<S, V>(simd, &second).reduce_max() - base);
            let picks = [first, second].map(|places| places.map(|place| place.wrapping_sub(base)));
            self.groups.push(Group { x: x as u32, base, picks, weights });
        }
        self.reach = match furthest as usize / V::LEN {
            0 => Reach::OneVector,
            1 => Reach::TwoVectors,
            _ => Reach::Anywhere,
        };
    }

    /// Writes some rows of a stamp. It goes down a few rows of one vector at a time, so that what
    /// those share stays in registers. With `EXPOSE`, the rows are light that multiplies `out`.
    #[inline(always)]
    pub fn rows<S: Simd, V: Vector<S>, const EXPOSE: bool>(
        &self,
        simd: S,
        stamp: &Stamp,
        stretch: &Stretch,
        rows: Range<i32>,
        out: &mut [u32],
        pitch: usize,
    ) {
        let (axis, texels) = (Axis::of(stamp, stretch, 1), stamp.sprite.texels().texels);
        let mask = stamp.sprite.pixels().opacity.mask();
        let (mut taps, enlarged) = ([Tap::default(); 32], axis.doubles());
        // Memory follows a few long rows better than many.
        let at_once = if self.groups.len() * V::LEN > 256 { 8 } else { taps.len() };
        for top in rows.clone().step_by(at_once) {
            let taps = &mut taps[..at_once.min((rows.end - top) as usize)];
            for (tap, y) in taps.iter_mut().zip(top..) {
                *tap = axis.tap(y, stamp.sampling);
            }
            for (index, group) in self.groups.iter().enumerate() {
                let texels = &texels[group.base as usize..];
                let out = &mut out[(top - rows.start) as usize * pitch + group.x as usize..];
                let strip = Strip { group, texels, mask, taps, out, pitch };
                match (stamp.sampling, self.reach) {
                    (_, reach) if EXPOSE => {
                        strip.expose::<S, V>(simd, reach, (index * V::LEN) as u32 - group.x);
                    }
                    (Sampling::Nearest, Reach::OneVector) if enlarged => {
                        strip.pick::<S, V, true>(simd, Reach::OneVector)
                    }
                    (Sampling::Nearest, Reach::OneVector) => {
                        strip.pick::<S, V, false>(simd, Reach::OneVector)
                    }
                    (Sampling::Nearest, Reach::TwoVectors) => {
                        strip.pick::<S, V, false>(simd, Reach::TwoVectors)
                    }
                    (Sampling::Nearest, Reach::Anywhere) => {
                        strip.pick::<S, V, false>(simd, Reach::Anywhere)
                    }
                    (_, reach) => strip.mix::<S, V>(simd, reach),
                }
            }
        }
    }
}

/// A few rows of one group.
struct Strip<'a> {
    group: &'a Group,
    texels: &'a [u32],
    /// The bits of a texel that mean anything.
    mask: u32,
    /// One for each row.
    taps: &'a [Tap],
    out: &'a mut [u32],
    pitch: usize,
}

impl Strip<'_> {
    /// Takes each pixel from one texel. `REUSE` picks a row only once, however often it repeats.
    #[inline(always)]
    fn pick<S: Simd, V: Vector<S>, const REUSE: bool>(self, simd: S, reach: Reach) {
        let picks = load::<S, V>(simd, &self.group.picks[0]);
        let (mut picked, mut held, mut to) = (picks, u32::MAX, 0);
        for tap in self.taps {
            if !REUSE || held != tap.first {
                picked = reach.pick(self.texels, tap.first as usize, picks) & self.mask;
                held = tap.first;
            }
            picked.store_slice(&mut self.out[to..to + V::LEN]);
            to += self.pitch;
        }
    }

    /// Multiplies each pixel by one texel, but for the first few, which the last group has `done`.
    #[inline(always)]
    fn expose<S: Simd, V: Vector<S>>(self, simd: S, reach: Reach, done: u32) {
        let (picks, mut to) = (load::<S, V>(simd, &self.group.picks[0]), 0);
        let is_new = V::from_fn(simd, |lane| lane as u32).simd_ge(done);
        let (mut light, mut held) = (split(picks), u32::MAX);
        for tap in self.taps {
            if held != tap.first {
                (light, held) =
                    (split(reach.pick(self.texels, tap.first as usize, picks)), tap.first);
            }
            let row = &mut self.out[to..to + V::LEN];
            let (old, new) = (V::from_slice(simd, row), expose(V::from_slice(simd, row), light));
            if done == 0 { new } else { is_new.select(new, old) }.store_slice(row);
            to += self.pitch;
        }
    }

    /// Mixes each pixel from four texels: first across, and then down.
    #[inline(always)]
    fn mix<S: Simd, V: Vector<S>>(self, simd: S, reach: Reach) {
        let mut below = split(V::splat(simd, 0));
        // The two rows of the sprite that were last mixed across, and where they are.
        let (mut ramp, mut held, mut to) = (Ramp::new(below, below), [u32::MAX; 2], 0);
        for tap in self.taps {
            if held != [tap.first, tap.second] {
                let above = if held[1] == tap.first {
                    below
                } else {
                    self.mix_across::<S, V>(simd, reach, tap.first)
                };
                below = self.mix_across::<S, V>(simd, reach, tap.second);
                (ramp, held) = (Ramp::new(above, below), [tap.first, tap.second]);
            }
            let mixed: V = join(ramp.at(V::Halves::splat(simd, tap.weight as u16)));
            (mixed & self.mask).store_slice(&mut self.out[to..to + V::LEN]);
            to += self.pitch;
        }
    }

    #[inline(always)]
    fn mix_across<S: Simd, V: Vector<S>>(
        &self,
        simd: S,
        reach: Reach,
        row: u32,
    ) -> Channels<V::Halves> {
        let (Group { picks, weights, .. }, texels) = (self.group, self.texels);
        let first: V = reach.pick(texels, row as usize, load(simd, &picks[0]));
        let second: V = reach.pick(texels, row as usize, load(simd, &picks[1]));
        mix_channels(split(first), split(second), load::<S, V>(simd, weights).bitcast())
    }
}

impl Reach {
    #[inline(always)]
    fn pick<S: Simd, V: Vector<S>>(self, texels: &[u32], row: usize, picks: V) -> V {
        let simd = picks.token();
        match self {
            Self::OneVector => shuffle(V::from_slice(simd, &texels[row..row + V::LEN]), picks),
            Self::TwoVectors => {
                let (first, second) = texels[row..row + 2 * V::LEN].split_at(V::LEN);
                let (first, second) = (V::from_slice(simd, first), V::from_slice(simd, second));
                // A shuffle does not look at the bit that tells the two apart.
                let in_first = picks.simd_lt(V::LEN as u32);
                in_first.select(shuffle(first, picks), shuffle(second, picks))
            }
            Self::Anywhere => V::from_fn(simd, |lane| texels[row + picks[lane] as usize]),
        }
    }
}

/// The first vector of a slice.
#[inline(always)]
fn load<S: Simd, V: Vector<S>>(simd: S, lanes: &[u32]) -> V {
    V::from_slice(simd, &lanes[..V::LEN])
}
