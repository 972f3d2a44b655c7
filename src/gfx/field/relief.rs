//! The slopes of a tile, guessed from its art: what is brighter is higher.

use glam::{IVec2, ivec2};

use super::SAMPLES;
use crate::gfx::list::stamp::ByKey;
use crate::gfx::{Rect, Sprite};

/// How much brighter a sample is when it is lit from the left, and from above.
pub(super) type Slopes = [[[f32; SAMPLES]; SAMPLES]; 2];

pub(super) static FLAT: Slopes = [[[0.0; SAMPLES]; SAMPLES]; 2];

/// The slopes of the sprites that have been used, each with the sprite's hash.
#[derive(Clone, Default)]
pub(super) struct Reliefs {
    pub all: Vec<(u64, Slopes)>,
    by_hash: ByKey<u32>,
}

impl Reliefs {
    /// Past this many, which take 2 MiB, all are dropped before the next frame.
    const MOST: usize = 1024;

    pub fn begin_frame(&mut self) {
        if self.all.len() > Self::MOST {
            *self = Self::default();
        }
    }

    #[inline]
    pub fn index_of(&mut self, sprite: &Sprite) -> u32 {
        *self.by_hash.entry(sprite.hash()).or_insert_with(|| {
            self.all.push((sprite.hash(), slopes(sprite)));
            self.all.len() as u32 - 1
        })
    }
}

fn slopes(sprite: &Sprite) -> Slopes {
    const SIDE: i32 = SAMPLES as i32;
    /// Two slopes together never take all of the light.
    const STEEPEST: f32 = 0.45;
    // A tile is usually next to one like it, so its edges wrap round.
    let height = |at: IVec2| {
        let texel = (at.rem_euclid(IVec2::splat(SIDE)) * 2 + 1) * sprite.size() / (2 * SIDE);
        let color = sprite.image().color(sprite.view().min() + texel).unwrap_or_default();
        let [red, green, blue, _] = color.channels().map(i32::from);
        red + 2 * green + blue
    };
    let mean = Rect::new(0, 0, SIDE, SIDE).points().map(height).sum::<i32>() / (SIDE * SIDE);
    [IVec2::X, IVec2::Y].map(|way| {
        std::array::from_fn(|y| {
            std::array::from_fn(|x| {
                let at = ivec2(x as i32, y as i32);
                let rise = (height(at + way) - height(at - way)) as f32 / (mean + 40) as f32;
                rise.clamp(-STEEPEST, STEEPEST)
            })
        })
    })
}
