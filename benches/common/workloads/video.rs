//! A picture whose pixels the caller makes anew for each frame, as a video player or emulator does.
//!
//! Every renderer lends out a buffer of its own, and the pixels are written straight into it. That
//! writing is the same work for all, and is off the clock. On the clock is everything else: for us
//! `Frame::pixels_mut`, `Frame::sprite`, building the list and rendering it; for a peer, drawing
//! from the image that wraps its buffer. A plain case draws in the same way but writes only once,
//! and so makes no more calls of `Frame::pixels_mut`.

use std::rc::Rc;

use deepwick::gfx::{Color, IVec2, Rect, ivec2};

use super::art::Random;

#[derive(Clone)]
pub struct Video {
    pub size: IVec2,
    /// Where it is drawn.
    pub rect: Rect,
    /// Whether the borders of its enlarged pixels are smoothed.
    pub sharp: bool,
    pub frame: u32,
    /// Each row of each frame is a stretch of this, so making one disturbs the caches little.
    waves: Rc<[u32]>,
}

impl Video {
    pub const SMALL: IVec2 = ivec2(320, 180);
    const PERIOD: usize = 1024;

    pub fn new(size: IVec2, rect: Rect, sharp: bool, random: &mut Random) -> Self {
        let waves = [0.13, 0.17, 0.23].map(|step| (step, random.angle()));
        let pixel = |index: usize| {
            let wave =
                |(step, phase): (f32, f32)| 128.0 + 120.0 * (step * index as f32 + phase).sin();
            let [red, green, blue] = waves.map(wave);
            Color::rgb(red as u8, green as u8, blue as u8).to_hex()
        };
        let waves = (0..size.element_sum() as usize + Self::PERIOD).map(pixel).collect();
        Self { size, rect, sharp, frame: 0, waves }
    }

    pub fn at(&self, frame: u32) -> Self {
        Self { frame, ..self.clone() }
    }

    /// Writes this frame as `0x00RRGGBB`.
    pub fn paint(&self, pixels: &mut [u32]) {
        let (width, start) = (self.size.x as usize, self.frame as usize % Self::PERIOD);
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            row.copy_from_slice(&self.waves[start + y..][..width]);
        }
    }
}
