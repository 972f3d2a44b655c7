//! Immutable images, decoded by stb_image or made from a function.

use std::ffi::{CStr, c_int};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{IVec2, ivec2};
use stb_image::image::{LoadResult, load_from_memory_with_depth};
use stb_image::stb_image::{stbi_failure_reason, stbi_info_from_memory};

use super::color::CLEAR_TEXEL;
use super::{Color, Rect};

/// Pixels that never change. Clones share them.
///
/// ```
/// use deepwick::gfx::{Color, Image, ivec2};
///
/// let ramp = Image::from_fn(ivec2(256, 1), |at| Color::rgb(at.x as u8, 0, 0))?;
/// assert_eq!(ramp.size(), ivec2(256, 1));
/// assert!(Image::decode(b"not a picture").is_err());
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone)]
pub struct Image {
    id: u64,
    size: IVec2,
    opacity: Opacity,
    texels: Arc<Vec<u32>>,
}

/// Why there is no image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// The bytes are damaged, or in no format that stb_image reads.
    #[error("not a readable image ({0}); expected PNG, BMP, GIF, JPEG or TGA")]
    Unreadable(String),
    /// The size is empty, or past [`Image::MAX_SIDE`] or [`Image::MAX_PIXELS`].
    #[error(
        "an image of {}x{} pixels; expected 1 to {} a side and at most {} in all",
        .0.x, .0.y, Image::MAX_SIDE, Image::MAX_PIXELS
    )]
    Size(IVec2),
}

impl Image {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 16_384;
    /// The most pixels in one image: 8192 by 8192.
    pub const MAX_PIXELS: i32 = 1 << 26;

    /// Decodes a PNG, BMP, GIF, JPEG or TGA file.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let size = Self::measure(bytes)?;
        if plain_length(bytes, size).is_some_and(|needed| needed > bytes.len() as u64) {
            return Err(ImageError::Unreadable("it ends early".into()));
        }
        let LoadResult::ImageU8(decoded) = load_from_memory_with_depth(bytes, 4, true) else {
            return Err(stb_failure());
        };
        let (pixels, _) = decoded.data.as_chunks::<4>();
        if pixels.len() != size.element_product() as usize {
            return Err(ImageError::Unreadable("its header gives the wrong size".into()));
        }
        let texels = pixels.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a).to_texel());
        Ok(Self::from_texels(size, texels.collect()))
    }

    /// Reads an image file's size from its header and checks it, decoding nothing.
    pub fn measure(bytes: &[u8]) -> Result<IVec2, ImageError> {
        let length = c_int::try_from(bytes.len())
            .map_err(|_| ImageError::Unreadable("2 GiB or larger".into()))?;
        let (mut width, mut height, mut channels) = (0, 0, 0);
        #[expect(unsafe_code, reason = "stb_image has no safe way to read a header")]
        // SAFETY: the pointer and length describe `bytes`, and the rest point to live integers.
        let known = unsafe {
            stbi_info_from_memory(bytes.as_ptr(), length, &mut width, &mut height, &mut channels)
        };
        // A BMP stored from the top down has a negative height.
        if known == 0 { Err(stb_failure()) } else { checked(ivec2(width, height.saturating_abs())) }
    }

    /// Makes an image by asking `color` for each pixel, row by row.
    pub fn from_fn(size: IVec2, color: impl FnMut(IVec2) -> Color) -> Result<Self, ImageError> {
        let mut texels = Vec::with_capacity(checked(size)?.element_product() as usize);
        Rect::sized(size).points().map(color).for_each(|color| texels.push(color.to_texel()));
        Ok(Self::from_texels(size, texels))
    }

    /// A copy in which every opaque pixel of the colour `key` is transparent.
    pub fn keyed(&self, key: Color) -> Self {
        let punch = |&texel: &u32| if texel == key.to_hex() { CLEAR_TEXEL } else { texel };
        Self::from_texels(self.size, self.texels.iter().map(punch).collect())
    }

    /// The width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// A shape to be drawn in a tint's colour, such as a glyph. It cannot be drawn additively.
    pub(super) fn stencil(size: IVec2, coverage: impl Fn(IVec2) -> u8) -> Result<Self, ImageError> {
        let weight = |coverage: u8| (u32::from(coverage) + u32::from(coverage >> 7)) * 0x1_0001;
        let texels = Rect::sized(checked(size)?).points().map(coverage).map(weight).collect();
        Ok(Self { opacity: Opacity::Stencil, ..Self::from_texels(size, texels) })
    }

    fn from_texels(size: IVec2, texels: Vec<u32>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, size, opacity: Opacity::of(&texels), texels: Arc::new(texels) }
    }

    /// A number that no image with other pixels has.
    pub(super) fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn opacity(&self) -> Opacity {
        self.opacity
    }

    pub(super) fn texels(&self) -> &[u32] {
        &self.texels
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

fn checked(size: IVec2) -> Result<IVec2, ImageError> {
    let fits = size.min_element() > 0
        && size.max_element() <= Image::MAX_SIDE
        && size.element_product() <= Image::MAX_PIXELS;
    if fits { Ok(size) } else { Err(ImageError::Size(size)) }
}

/// The least length of an uncompressed BMP or TGA. stb_image makes up the pixels of a shorter one.
fn plain_length(bytes: &[u8], size: IVec2) -> Option<u64> {
    let field = |at: usize, length: usize| {
        let bytes = bytes.get(at..at + length)?;
        Some(bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    };
    let (width, height) = (size.x as u64, size.y as u64);
    match bytes {
        [b'B', b'M', ..] if matches!(field(30, 4)?, 0 | 3) && field(14, 4)? >= 40 => {
            let row = (width * field(28, 2)?).div_ceil(8);
            Some(field(10, 4)? + row.next_multiple_of(4) * (height - 1) + row)
        }
        [id, mapped @ (0 | 1), 1..=3, ..] => {
            let palette = u64::from(*mapped) * field(5, 2)? * field(7, 1)?.div_ceil(8);
            Some(18 + u64::from(*id) + palette + width * height * field(16, 1)?.div_ceil(8))
        }
        _ => None,
    }
}

fn stb_failure() -> ImageError {
    #[expect(unsafe_code, reason = "stb_image has no safe way to ask why it failed")]
    // SAFETY: the reason is null or a C string in static storage, and is copied at once.
    let reason = unsafe {
        let reason = stbi_failure_reason();
        (!reason.is_null()).then(|| CStr::from_ptr(reason).to_string_lossy().into_owned())
    };
    ImageError::Unreadable(reason.filter(|r| !r.is_empty()).unwrap_or_else(|| "damaged".into()))
}

/// What a set of texels needs from a kernel, from the cheapest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opacity {
    /// Every texel hides what is under it.
    Opaque,
    /// Every texel is opaque or clear.
    Cutout,
    /// Some texels are in between.
    Soft,
    /// The texels have no colour. Each is a weight from 0 to 256, in both of its 16-bit halves.
    Stencil,
}

impl Opacity {
    pub(super) fn of(texels: &[u32]) -> Self {
        // Adding one wraps a transparency of 255 to 0, which leaves only soft texels above 1.
        let (any, soft) = texels
            .iter()
            .fold((0, 0), |(any, soft), texel| (any | texel, soft | texel.wrapping_add(1 << 24)));
        match (any >> 24, soft >> 25) {
            (0, _) => Self::Opaque,
            (_, 0) => Self::Cutout,
            _ => Self::Soft,
        }
    }
}
