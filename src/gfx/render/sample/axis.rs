//! Which texels a row or a column of a stretched sprite takes its colour from.

use crate::gfx::Sampling;
use crate::gfx::list::stamp::{Stamp, Stretch};

/// One direction of a stretched sprite.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axis {
    /// In pixels.
    length: i32,
    /// In texels.
    natural: i32,
    /// How far apart in memory two texels are.
    spacing: u32,
    flipped: bool,
    repeats: bool,
    skipped: i32,
    /// A pixel's middle is `first + pixel * step` texels in, less a half.
    first: f64,
    step: f64,
}

/// Two texels, by their distance in memory from the first, and how to mix them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tap {
    pub first: u32,
    pub second: u32,
    /// The second's share, out of 256.
    pub weight: u32,
}

impl Axis {
    /// The direction across the target for 0, and down it for 1.
    #[inline(always)]
    pub fn of(stamp: &Stamp, stretch: &Stretch, axis: usize) -> Self {
        let in_image = axis ^ usize::from(stretch.orientation.swaps_axes());
        let (length, natural) = (stretch.size[axis], stamp.sprite.size()[in_image]);
        let per_pixel = 1.0 / f64::from(length);
        Self {
            length,
            natural,
            spacing: if in_image == 0 { 1 } else { stamp.sprite.pixels().size.x as u32 },
            flipped: stretch.orientation.flips().test(axis),
            repeats: stretch.copies[axis] > 1,
            skipped: stretch.skipped[axis],
            // No middle but a tie is within a quarter of a step of a texel's edge, so moving all
            // back by that much sends ties to the lower texel, and leaves room for rounding.
            first: (f64::from(natural) / 2.0 - 0.25) * per_pixel - 0.5,
            step: f64::from(natural) * per_pixel,
        }
    }

    /// Whether each texel covers at least two pixels.
    #[inline(always)]
    pub fn doubles(&self) -> bool {
        self.length / 2 >= self.natural
    }

    /// Where the texel under the middle of pixel `at` is.
    #[inline(always)]
    fn nearest(&self, at: i32) -> u32 {
        // Adding 1.5 times 2 to the 52nd rounds a float, and leaves the result in its lowest bits.
        let position = f64::from(self.upright(at)) * self.step + self.first;
        (position + 6_755_399_441_055_744.0).to_bits() as u32 * self.spacing
    }

    /// The texels that pixel `at` is mixed from. Past the sprite's edge, the edge goes on.
    #[inline(always)]
    pub fn tap(&self, at: i32, sampling: Sampling) -> Tap {
        if sampling == Sampling::Nearest {
            return Tap { first: self.nearest(at), second: self.nearest(at), weight: 0 };
        }
        let [at, length, natural] = [self.upright(at), self.length, self.natural].map(|n| n as u64);
        let (first, weight) = if sampling == Sampling::Sharp && length >= natural {
            // The share of the pixel that lies past the end of the texel in which it starts.
            let first = at * natural / length;
            let past = ((at + 1) * natural).saturating_sub((first + 1) * length);
            (first, if past == 0 { 0 } else { (256 * past + natural / 2) / natural })
        } else {
            let position = ((2 * at + 1) * natural).saturating_sub(length) * 128 / length;
            (position / 256, position % 256)
        };
        let place = |texel: u64| texel.min(natural - 1) as u32 * self.spacing;
        Tap { first: place(first), second: place(first + 1), weight: weight as u32 }
    }

    /// Pixel `at` of the stamp, as a pixel of one copy of the sprite that is not flipped.
    #[inline(always)]
    fn upright(&self, at: i32) -> i32 {
        let at = if self.repeats { at % self.length } else { at + self.skipped };
        if self.flipped { self.length - 1 - at } else { at }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::list::stamp::Mapping;
    use crate::gfx::{Color, Image, Orientation, ivec2};

    fn axis(natural: i32, length: i32) -> Axis {
        let sprite = Image::from_fn(ivec2(natural, 1), |_| Color::WHITE).unwrap().into();
        let stretch = Stretch::new(ivec2(length, 1), Orientation::UPRIGHT);
        let stamp = Stamp {
            key: 0,
            sprite,
            sampling: Sampling::Nearest,
            mapping: Mapping::Stretch(stretch),
            lasts: true,
        };
        Axis::of(&stamp, &stretch, 0)
    }

    #[test]
    fn floats_find_exactly_the_texel_under_each_middle_and_a_tie_takes_the_first() {
        let sizes = [1, 2, 3, 4, 7, 16, 48, 100, 1081, 16_384];
        for (natural, length) in sizes
            .into_iter()
            .flat_map(|n| [&sizes[..], &[i32::MAX]].concat().into_iter().map(move |l| (n, l)))
        {
            let axis = axis(natural, length);
            for at in
                (0..length.min(2000)).flat_map(|at| [at, length - 1 - at, length / 2 - at / 2])
            {
                let exact = ((2 * at as u64 + 1) * natural as u64 - 1) / (2 * length as u64);
                assert_eq!(u64::from(axis.nearest(at)), exact, "{at} of {natural} over {length}");
            }
        }
    }

    #[test]
    fn sharp_sampling_mixes_only_the_pixel_that_lies_across_an_edge() {
        let taps = [0, 1, 2, 3, 4].map(|at| axis(2, 5).tap(at, Sampling::Sharp));
        assert_eq!(
            taps.map(|tap| (tap.first, tap.weight)),
            [(0, 0), (0, 0), (0, 128), (1, 0), (1, 0)]
        );
    }
}
