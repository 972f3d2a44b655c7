//! Where pixels go: a borrowed [`Target`], or a [`Frame`] that owns them.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

/// The caller's pixels, lent for one frame.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Rect, Renderer, Target, ivec2};
///
/// let mut pixels = [7; 6];
/// let mut list = DrawList::new(ivec2(2, 2));
/// list.fill(Rect::new(1, 0, 1, 2), Color::WHITE);
/// Renderer::new().render(&list, Target::new(&mut pixels, ivec2(2, 2), 3)?);
/// assert_eq!(pixels, [0, 0xffffff, 7, 0, 0xffffff, 7]);
/// # Ok::<(), deepwick::gfx::TargetError>(())
/// ```
#[derive(Debug)]
pub struct Target<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) size: IVec2,
    pub(super) stride: usize,
    pub(super) contents: Contents,
    /// Differs for each [`Frame`], even at the same address, and after each call of
    /// [`Frame::pixels_mut`]. It is 0 for any other target.
    generation: u64,
}

/// Identifies a target's memory: its address, size, stride and generation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TargetId(usize, IVec2, usize, u64);

/// What a [`Target`] holds before it is drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Anything. Every pixel is painted, starting from black, and changes are not tracked.
    Unknown,
    /// Exactly what this renderer drew last. From the second such frame in a row, only what has
    /// changed is painted.
    LastFrame,
    /// A picture to draw on top of. Pixels that the list does not touch are kept.
    Backdrop,
}

/// The slice is too short for its size and stride, or the size is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{pixels} pixels cannot hold {}x{} at a stride of {stride}", size.x, size.y)]
pub struct TargetError {
    pixels: usize,
    size: IVec2,
    stride: usize,
}

impl<'a> Target<'a> {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 32_767;

    /// Rows of `size.x` pixels that start every `stride` pixels, holding [`Contents::Unknown`].
    pub fn new(pixels: &'a mut [u32], size: IVec2, stride: usize) -> Result<Self, TargetError> {
        let error = TargetError { pixels: pixels.len(), size, stride };
        if size.min_element() < 0 || size.max_element() > Self::MAX_SIDE {
            return Err(error);
        }
        let (width, height) = (size.x as usize, size.y as usize);
        let needed = match height.checked_sub(1) {
            Some(above) if width > 0 => above.saturating_mul(stride).saturating_add(width),
            _ => 0,
        };
        match pixels.get_mut(..needed) {
            Some(pixels) if stride >= width => Ok(Self {
                pixels,
                size,
                stride: stride.min(needed),
                contents: Contents::Unknown,
                generation: 0,
            }),
            _ => Err(error),
        }
    }

    /// Says what the pixels hold.
    pub fn holding(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    pub(super) fn id(&self) -> TargetId {
        TargetId(self.pixels.as_ptr().addr(), self.size, self.stride, self.generation)
    }
}

/// A picture that lasts between frames, so that only its changes are repainted.
///
/// Its pixels start on a cache line, which makes tiles faster to write.
#[derive(Debug)]
pub struct Frame {
    storage: Vec<u32>,
    size: IVec2,
    generation: u64,
}

impl Frame {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 16_384;
    const CACHE_LINE: usize = 64;

    /// A black picture. Its sides are clamped to between 1 and [`Frame::MAX_SIDE`].
    pub fn new(size: IVec2) -> Self {
        let size = size.clamp(IVec2::ONE, IVec2::splat(Self::MAX_SIDE));
        let storage = vec![0; size.element_product() as usize + Self::CACHE_LINE / 4];
        Self { storage, size, generation: next_generation() }
    }

    /// The width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The pixels as `0x00RRGGBB`, row by row with no gaps.
    pub fn pixels(&self) -> &[u32] {
        &self.storage[self.range()]
    }

    /// The pixels, to write by other means. The next frame is repainted in full.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.generation = next_generation();
        let range = self.range();
        &mut self.storage[range]
    }

    /// Lends the picture to a renderer. Each new loan must go to the same one, or else follow a
    /// call of [`pixels_mut`](Self::pixels_mut).
    pub fn target(&mut self) -> Target<'_> {
        let (range, size, generation) = (self.range(), self.size, self.generation);
        let stride = size.x as usize;
        Target {
            pixels: &mut self.storage[range],
            size,
            stride,
            contents: Contents::LastFrame,
            generation,
        }
    }

    fn range(&self) -> std::ops::Range<usize> {
        let start = self.storage.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE / 4;
        start..start + self.size.element_product() as usize
    }
}

fn next_generation() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
