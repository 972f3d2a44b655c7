//! How a renderer goes about its work. None of it changes a pixel.

use fearless_simd::Level;

use crate::gfx::list::command::BAND_HEIGHT;

/// A renderer's settings. They affect speed and memory, and never the picture.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The instruction set. The default is the best that this processor has.
    pub simd: SimdLevel,
    /// The most threads to use, from rayon's current pool. The default is no limit. More than one
    /// are used only while that is measured to be quicker.
    pub threads: usize,
    /// How many repainted pixels make another thread worth waking.
    pub pixels_per_thread: usize,
    /// How many rows are painted at a time, from 1 to 32. The default is 32.
    pub band_height: usize,
    /// The most memory for prepared sprites. The default is 32 MiB.
    pub cache_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            simd: SimdLevel::default(),
            threads: usize::MAX,
            pixels_per_thread: 300_000,
            band_height: BAND_HEIGHT,
            cache_bytes: 32 << 20,
        }
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(in crate::gfx) Level);

impl SimdLevel {
    /// All of them, from the oldest to the best.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if !best.is_fallback() {
            let levels = [
                best.as_sse2().map(fearless_simd::Simd::level),
                best.as_sse4_2().map(fearless_simd::Simd::level),
                best.as_avx2().map(fearless_simd::Simd::level),
                best.as_avx512().map(fearless_simd::Simd::level),
            ];
            return levels.into_iter().flatten().map(Self).collect();
        }
        vec![Self(best)]
    }
}

impl Default for SimdLevel {
    /// The best.
    fn default() -> Self {
        Self(Level::new())
    }
}

impl std::fmt::Display for SimdLevel {
    /// Its name, such as `Avx2`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let debug = format!("{:?}", self.0);
        f.write_str(debug.split('(').next().unwrap_or_default())
    }
}
