//! Random pictures for the workloads to draw.

use deepwick::gfx::{Color, IVec2, Rect, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// What a picture's alpha is like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Opaque,
    /// A blob that covers about half of the picture.
    Cutout,
    Soft,
}

/// What a picture's colours are like.
#[derive(Clone, Copy)]
pub enum Texture {
    /// Every pixel differs from its neighbours, so that any misplaced one shows.
    Noise,
    /// Waves, for renderers that may sample a little apart.
    Waves,
}

/// A picture, for each renderer to load in its own way.
#[derive(Clone)]
pub struct Art {
    pub kind: Kind,
    pub size: IVec2,
    pub pixels: Vec<Color>,
}

impl Art {
    pub fn from_fn(size: IVec2, color: impl FnMut(IVec2) -> Color) -> Self {
        let pixels: Vec<Color> = Rect::sized(size).points().map(color).collect();
        let kind = if pixels.iter().all(|pixel| pixel.alpha() == 255) {
            Kind::Opaque
        } else if pixels.iter().all(|pixel| matches!(pixel.alpha(), 0 | 255)) {
            Kind::Cutout
        } else {
            Kind::Soft
        };
        Self { kind, size, pixels }
    }

    pub fn random(kind: Kind, texture: Texture, size: IVec2, random: &mut Random) -> Self {
        let (lobes, phase) = (2.0 + random.below(4) as f32, random.angle());
        let waves = [(); 3].map(|()| (Vec2::from_angle(random.angle()) * 0.25, random.angle()));
        Self::from_fn(size, |at| {
            let color = match texture {
                Texture::Noise => random.color(),
                Texture::Waves => {
                    let [red, green, blue] = waves.map(|(step, phase)| {
                        (128.0 + 120.0 * (step.dot(at.as_vec2()) + phase).sin()) as u8
                    });
                    Color::rgb(red, green, blue)
                }
            };
            let from_centre = (at.as_vec2() + 0.5) / size.as_vec2() - 0.5;
            let edge = || 0.395 + 0.08 * (from_centre.to_angle() * lobes + phase).sin();
            color.with_alpha(match kind {
                Kind::Opaque => 255,
                Kind::Cutout => 255 * u8::from(from_centre.length() < edge()),
                Kind::Soft => (250.0 - 340.0 * from_centre.length()) as u8,
            })
        })
    }

    /// The picture laid over an opaque colour.
    pub fn over(&self, under: Color) -> Self {
        Self::from_fn(self.size, |at| {
            let pixel = self.pixel(at);
            under.mix(pixel.with_alpha(255), pixel.alpha())
        })
    }

    pub fn pixel(&self, at: IVec2) -> Color {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }
}

/// Random values that are the same for the same seed.
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit as u32) as i32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 16) as f32 / 65536.0
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    pub fn point(&mut self, limit: IVec2) -> IVec2 {
        IVec2::new(self.below(limit.x), self.below(limit.y))
    }

    pub fn color(&mut self) -> Color {
        Color::hex(self.0.next_u32())
    }

    /// A colour in `percent` of calls, and otherwise white.
    pub fn tint(&mut self, percent: i32) -> Color {
        if self.below(100) < percent { self.color() } else { Color::WHITE }
    }
}
