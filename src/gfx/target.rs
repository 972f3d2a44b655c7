//! Where pixels go: memory that is lent to a renderer for one frame.

use glam::IVec2;

use super::render::Fingerprint;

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
    pub(super) format: Format,
    pub(super) contents: Contents,
    pub(super) owner: Owner<'a>,
}

/// What the top byte of a target's pixels means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    /// Nothing. The picture starts from black.
    #[default]
    Opaque,
    /// Transparency, as in a texel. The picture starts from clear.
    Texels,
    /// Alpha. The picture starts from clear.
    Argb,
}

/// Whose memory a target is, which decides how a renderer can know what it holds.
#[derive(Debug)]
pub(super) enum Owner<'a> {
    /// The caller's. It holds the last frame only if it is at the last frame's address.
    Caller,
    /// A swap chain's. It holds what was drawn this many frames ago, or with 0, anything.
    SwapChain(usize),
    /// A [`Frame`](super::Frame)'s, which carries its own fingerprint.
    Frame { fingerprint: &'a mut Fingerprint, id: &'a mut u64 },
}

/// What a [`Target`] holds before it is drawn into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    /// Anything. Every pixel is painted, starting from black, and changes are not tracked.
    #[default]
    Unknown,
    /// Exactly what this renderer drew last. From the second such frame in a row, only what has
    /// changed is painted. For buffers that take turns, see [`Target::aged`].
    LastFrame,
    /// A picture to draw on top of. Pixels that nothing visible touches are kept, all 32 bits.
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
                format: Format::Opaque,
                contents: Contents::Unknown,
                owner: Owner::Caller,
            }),
            _ => Err(error),
        }
    }

    /// Says what the pixels hold.
    pub fn holding(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    /// Says that the pixels are one of several buffers that take turns, and hold what this renderer
    /// drew `age` frames ago: 1 for the last frame, 2 for the one before, and 0 if that is not known.
    /// This is the age that softbuffer and EGL give. A [`Frame`](super::Frame) needs no age.
    pub fn aged(self, age: u8) -> Self {
        match self.owner {
            Owner::Frame { .. } => self,
            _ => {
                Self { owner: Owner::SwapChain(age.into()), contents: Contents::LastFrame, ..self }
            }
        }
    }

    /// Says that the pixels are premultiplied `0xAARRGGBB`, as for a see-through window or a
    /// texture. The picture then starts from clear, not black. A [`Frame`](super::Frame) keeps the
    /// format that it was made with.
    pub fn with_alpha(self) -> Self {
        match self.owner {
            Owner::Frame { .. } => self,
            _ => Self { format: Format::Argb, ..self },
        }
    }
}
