//! How far two pictures of a scene differ, and how far they may.

use std::fmt;

use deepwick::gfx::Color;

use crate::workloads::art::Kind;
use crate::workloads::scene::{Effect, Filter, Layer, Scene};

/// A pixel's error is the greatest difference in any of its channels, from 0 to 255.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The error that any pixel may have.
    error: u8,
    /// The percentage of pixels that may have more.
    percent: f64,
    /// A picture that is this many pixels out of place has to fail.
    pub noticed_shift: usize,
    /// The bits of a pixel that count.
    channels: u32,
}

impl Tolerance {
    /// Our own pictures, where there is no `peer`, have to be identical.
    pub fn of(scene: &Scene, peer: Option<&str>) -> Self {
        let channels = if scene.has_alpha() { u32::MAX } else { 0x00ff_ffff };
        let mut tolerance = Self { error: 0, percent: 0.0, noticed_shift: 1, channels };
        let Some(peer) = peer else { return tolerance };
        for layer in &scene.layers {
            let (error, percent) = Self::of_layer(scene, layer, peer);
            tolerance.error = tolerance.error.max(error);
            tolerance.percent += percent;
            tolerance.noticed_shift = match layer {
                // Bilinear is not quite the same picture, so only a whole texel can be noticed.
                Layer::Video(video) if video.sharp => (video.rect.w / video.size.x + 1) as usize,
                Layer::Turned(..) | Layer::Polygons(_) | Layer::Lines(_) if peer == "SDL2" => 3,
                _ => 1,
            };
        }
        tolerance
    }

    /// The error that any pixel may have, and the percentage that may have more.
    fn of_layer(scene: &Scene, layer: &Layer, peer: &str) -> (u8, f64) {
        let soft = scene.art.iter().any(|art| art.kind == Kind::Soft);
        let sdl2 = peer == "SDL2";
        // The error of one blend, and of a pile of them. SDL rounds down, so its errors add up.
        let (once, piled) = match peer {
            "SDL2" => (2, 12),
            "SDL3" => (2, 6),
            _ => (1, 3),
        };
        match layer {
            Layer::Sprites(_) if soft => (piled, 0.0),
            Layer::Sprites(placed) if placed.iter().any(|one| one.tint != Color::WHITE) => (1, 0.0),
            // The peers enlarge bilinearly, which is up to half a texel from sharp.
            Layer::Video(video) if video.sharp => (16, 8.0),
            Layer::Sprites(_)
            | Layer::Part(_)
            | Layer::Circles(_)
            | Layer::Repeat { .. }
            | Layer::Video(_)
            | Layer::Clear => (0, 0.0),
            Layer::Cells(_) => (once, 0.0),
            // Letters can overlap.
            Layer::Text(_) => (once + 2, 0.0),
            Layer::Blended(Effect::Add | Effect::Flash(255), _) => (0, 0.0),
            Layer::Blended(Effect::Flash(_), _) => (once + 1, 0.0),
            Layer::Blended(Effect::Multiply, _) => (4 * once, 0.0),
            Layer::Canvas { .. } => (piled + 1, 0.0),
            // The peers interpolate with weights of 7 or 8 bits, and then multiply.
            Layer::Light(_) => (once + 3, 0.0),
            // SDL2 cuts a sprite that crosses the frame's edge to whole texels, which moves them.
            Layer::Stretched(Filter::Nearest, _) if sdl2 => (0, 1.5),
            // A pixel's middle can fall on the border of two texels.
            Layer::Stretched(Filter::Nearest, _) | Layer::Camera { .. } => (0, 0.05),
            // SDL2's renderer moves sprites and corners to whole pixels.
            Layer::Turned(..) if sdl2 => (64, 4.5),
            Layer::Polygons(_) | Layer::Lines(_) if sdl2 => (128, 2.2),
            Layer::Turned(Filter::Nearest, _) => (0, 0.5),
            Layer::Stretched(Filter::Smooth, _) | Layer::Turned(Filter::Smooth, _) => {
                (piled + 3, 0.1)
            }
            // An anti-aliased edge is at most half way from a hard one, except at corners.
            Layer::Polygons(_) | Layer::Lines(_) => (128, 0.05),
        }
    }

    pub fn allows(self, difference: &Difference) -> bool {
        difference.percent <= self.percent
    }
}

pub struct Difference {
    worst: u8,
    mean: f64,
    /// The percentage of pixels whose error is above the tolerance's.
    percent: f64,
    tolerance: Tolerance,
}

impl Difference {
    pub fn between(a: &[u32], b: &[u32], tolerance: Tolerance) -> Self {
        const CHUNK: usize = 1024;
        let channels = tolerance.channels;
        let (mut worst, mut sum, mut above) = (0, 0.0, 0.0);
        for (a, b) in a.chunks(CHUNK).zip(b.chunks(CHUNK)) {
            let (mut chunk_sum, mut chunk_above) = (0, 0);
            for (a, b) in a.iter().zip(b) {
                let (a, b) = ((a & channels).to_le_bytes(), (b & channels).to_le_bytes());
                let error = (0..4).map(|index| a[index].abs_diff(b[index])).fold(0, u8::max);
                worst = worst.max(error);
                chunk_sum += u32::from(error);
                chunk_above += u32::from(error > tolerance.error);
            }
            sum += f64::from(chunk_sum);
            above += f64::from(chunk_above);
        }
        let count = a.len() as f64;
        Self { worst, mean: sum / count, percent: 100.0 * above / count, tolerance }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { worst, mean, percent, tolerance: Tolerance { error, percent: allowed, .. } } =
            self;
        write!(f, "worst {worst}, mean {mean:.2}, ")?;
        write!(f, "{percent:.4}% off by more than {error} ({allowed}% may be)")
    }
}
