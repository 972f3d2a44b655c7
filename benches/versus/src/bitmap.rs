//! Pixels that C libraries may keep a pointer to.

use deepwick::gfx::{Color, IVec2};

use crate::workloads::art::Art;
use crate::workloads::scene::Scene;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u32; 16]);

/// Rows with no gaps, which start on a cache line and never move.
pub struct Bitmap {
    pub size: IVec2,
    pub bits: *mut u32,
    _storage: Vec<CacheLine>,
}

impl Bitmap {
    pub fn new(size: IVec2) -> Self {
        // The spare line is for libraries that read a vector past the end.
        let mut storage = vec![CacheLine([0; 16]); size.element_product() as usize / 16 + 2];
        Self { size, bits: storage.as_mut_ptr().cast(), _storage: storage }
    }

    pub fn of(art: &Art, convert: impl Fn(Color) -> u32) -> Self {
        let mut bitmap = Self::new(art.size);
        for (pixel, &color) in bitmap.pixels().iter_mut().zip(&art.pixels) {
            *pixel = convert(color);
        }
        bitmap
    }

    /// The alpha of `art` in bytes, four to each of the bitmap's pixels.
    pub fn mask(art: &Art) -> Self {
        let mut bitmap = Self::new(art.size.with_x((art.size.x + 3) / 4));
        let words = art.pixels.chunks(art.size.x as usize).flat_map(|row| row.chunks(4));
        for (word, colors) in bitmap.pixels().iter_mut().zip(words) {
            let alpha = |index| colors.get(index).map_or(0, |color: &Color| color.alpha());
            *word = u32::from_ne_bytes(std::array::from_fn(alpha));
        }
        bitmap
    }

    /// Writes the pixels of the scene's video, if it has one.
    pub fn paint_video(&mut self, scene: &Scene) {
        if let Some(video) = scene.video() {
            video.paint(self.pixels());
        }
    }

    /// The bytes from one row to the next.
    pub fn pitch(&self) -> i32 {
        self.size.x * 4
    }

    pub fn pixels(&mut self) -> &mut [u32] {
        // SAFETY: the storage holds this many, and no library runs while they are borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.bits, self.size.element_product() as usize) }
    }
}

pub fn argb(color: Color) -> u32 {
    color.to_hex() | u32::from(color.alpha()) << 24
}

pub fn premultiplied(color: Color) -> u32 {
    let alpha = color.alpha();
    argb(color.times(Color::rgb(alpha, alpha, alpha)))
}
