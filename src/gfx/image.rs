//! Immutable images, decoded from a file or made from a function.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

use super::color::CLEAR_TEXEL;
use super::decode::Format;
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
    /// The file is cut short, damaged or in another format. The text gives the cause.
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

    /// Decodes a PNG, BMP, GIF, JPEG or TGA file. Of an animation, it takes the first frame.
    ///
    /// The file need not be trusted. One that is cut short or damaged is refused, and the size is
    /// checked before any memory is set aside for pixels.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let size = Self::measure(bytes)?;
        let texels = Format::of(bytes)?.texels(bytes)?;
        if texels.len() != size.element_product() as usize {
            return Err(ImageError::Unreadable("its header gives the wrong size".into()));
        }
        Ok(Self::from_texels(size, texels))
    }

    /// Decodes a picture that is compiled into the program. Never give it a user's file.
    ///
    /// This is the only use of stb_image. It makes up the pixels that a damaged file lacks, so it
    /// gets only bytes that we made, which a test also puts through [`Self::decode`].
    #[cfg(feature = "game")]
    pub(crate) fn decode_built_in(bytes: &'static [u8]) -> Option<Self> {
        use stb_image::image::{LoadResult, load_from_memory_with_depth};

        let LoadResult::ImageU8(decoded) = load_from_memory_with_depth(bytes, 4, true) else {
            return None;
        };
        let size = validate_size(IVec2::new(decoded.width as i32, decoded.height as i32)).ok()?;
        Some(Self::from_texels(size, super::decode::to_texels(&decoded.data, 4)))
    }

    /// Reads an image file's size from its header and checks it, decoding nothing.
    pub fn measure(bytes: &[u8]) -> Result<IVec2, ImageError> {
        validate_size(Format::of(bytes)?.size(bytes)?)
    }

    /// Makes an image by asking `color` for each pixel, row by row.
    pub fn from_fn(size: IVec2, color: impl FnMut(IVec2) -> Color) -> Result<Self, ImageError> {
        let mut texels = Vec::with_capacity(validate_size(size)?.element_product() as usize);
        Rect::sized(size).points().map(color).for_each(|color| texels.push(color.to_texel()));
        Ok(Self::from_texels(size, texels))
    }

    /// A copy in which every opaque pixel of the colour `key` is transparent.
    pub fn keyed(&self, key: Color) -> Self {
        let clear_key = |&texel: &u32| if texel == key.to_hex() { CLEAR_TEXEL } else { texel };
        Self::from_texels(self.size, self.texels.iter().map(clear_key).collect())
    }

    /// The width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The colour of the pixel at `at`, with straight alpha, or `None` outside the image.
    pub fn color(&self, at: IVec2) -> Option<Color> {
        let index = Rect::sized(self.size).contains(at).then(|| at.y * self.size.x + at.x)?;
        let [transparency, red, green, blue] = self.texels[index as usize].to_be_bytes();
        let alpha = u32::from(!transparency);
        let straight = |channel: u8| ((u32::from(channel) * 255 + alpha / 2) / alpha.max(1)) as u8;
        Some(Color::rgba(straight(red), straight(green), straight(blue), !transparency))
    }

    /// A shape to be drawn in a tint's colour, such as a glyph. It cannot be drawn additively.
    pub(super) fn stencil(size: IVec2, coverage: impl Fn(IVec2) -> u8) -> Result<Self, ImageError> {
        let weight = |coverage: u8| (u32::from(coverage) + u32::from(coverage >> 7)) * 0x1_0001;
        let texels = Rect::sized(validate_size(size)?).points().map(coverage).map(weight).collect();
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

fn validate_size(size: IVec2) -> Result<IVec2, ImageError> {
    let fits = size.min_element() > 0
        && size.max_element() <= Image::MAX_SIDE
        && size.element_product() <= Image::MAX_PIXELS;
    if fits { Ok(size) } else { Err(ImageError::Size(size)) }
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

#[cfg(all(test, feature = "game"))]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_art_is_sound_and_both_decoders_agree_on_it() {
        let bytes = include_bytes!("../../assets/tiles.png");
        let (trusting, strict) =
            (Image::decode_built_in(bytes).unwrap(), Image::decode(bytes).unwrap());
        assert_eq!(trusting.size(), strict.size());
        assert!(trusting.texels() == strict.texels());
    }
}
