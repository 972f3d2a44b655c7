//! Immutable images: decoded from a file, or made from bytes or a function.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use glam::{IVec2, ivec2};

use super::color::CLEAR_TEXEL;
use super::decode::Format;
use super::pixels::{Opacity, Pixels, Texels};
use super::{Color, Rect};

/// Pixels that never change. Clones share them. For pixels that do, see [`Frame`](super::Frame).
///
/// ```
/// use deepwick::gfx::{Color, Image, ivec2};
///
/// let ramp = Image::from_fn(ivec2(256, 1), |at| Color::rgb(at.x as u8, 0, 0))?;
/// assert_eq!(ramp.color(ivec2(9, 0)), Some(Color::rgb(9, 0, 0)));
///
/// let copy = Image::from_rgba(ramp.size(), &ramp.to_rgba())?;
/// assert_eq!(copy.size(), ivec2(256, 1));
/// assert!(Image::decode(b"not a picture").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Image(pub(super) Arc<Pixels>);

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

/// Why a slice cannot be made into an image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PixelsError {
    /// The size is empty or too large.
    #[error(transparent)]
    Size(#[from] ImageError),
    /// The slice is too short or too long for the size.
    #[error("a slice of length {given}; an image of that size takes {needed}")]
    Length {
        /// The slice's length.
        given: usize,
        /// The length that it should have.
        needed: usize,
    },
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
        Ok(Self::from_texels(size, texels.into()))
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
        Some(Self::from_texels(size, super::decode::to_texels(&decoded.data, 4).into()))
    }

    /// Reads an image file's size from its header and checks it, decoding nothing.
    pub fn measure(bytes: &[u8]) -> Result<IVec2, ImageError> {
        validate_size(Format::of(bytes)?.size(bytes)?)
    }

    /// Makes an image by asking `color` for each pixel, row by row.
    pub fn from_fn(size: IVec2, mut color: impl FnMut(IVec2) -> Color) -> Result<Self, ImageError> {
        Self::from_rows(size, |y, row| row.extend((0..size.x).map(|x| color(ivec2(x, y)).bits())))
    }

    /// Makes an image from red, green, blue and straight alpha, four bytes to a pixel, row by row.
    pub fn from_rgba(size: IVec2, bytes: &[u8]) -> Result<Self, PixelsError> {
        validate_length(size, bytes.len(), 4)?;
        let (pixels, width) = (bytes.as_chunks::<4>().0, size.x as usize);
        Ok(Self::from_rows(size, |y, row| {
            let pixels = &pixels[y as usize * width..][..width];
            row.extend(pixels.iter().map(|&pixel| Color::from(pixel).bits()));
        })?)
    }

    /// Makes an opaque image from `0x00RRGGBB` pixels, row by row. The top byte is ignored.
    pub fn from_pixels(size: IVec2, pixels: &[u32]) -> Result<Self, PixelsError> {
        validate_length(size, pixels.len(), 1)?;
        let texels = Texels::build(pixels.len(), |texels| texels.extend_from_slice(pixels));
        Ok(Self(Arc::new(Pixels::new(size, Opacity::Unmasked, texels))))
    }

    /// A copy in which every opaque pixel of the colour `key` is transparent.
    pub fn keyed(&self, key: Color) -> Self {
        let clear_key = |texel: u32| if texel == key.to_hex() { CLEAR_TEXEL } else { texel };
        let texels =
            Texels::build(self.0.texels.len(), |all| all.extend(self.texels().map(clear_key)));
        Self::from_texels(self.size(), texels)
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.0.size
    }

    /// The colour of one pixel, if it is in the image.
    ///
    /// Alpha and opaque colours come back exactly. Colours are stored multiplied by their alpha, so
    /// a faint one comes back as the nearest that draws the same, and a clear one as
    /// [`Color::CLEAR`].
    pub fn color(&self, at: IVec2) -> Option<Color> {
        let Pixels { size, opacity, texels, .. } = &*self.0;
        let texel = || texels[(at.y * size.x + at.x) as usize] & opacity.mask();
        Rect::sized(*size).contains(at).then(|| Color::from_texel(texel()))
    }

    /// Every pixel's [`color`](Self::color), in the form that [`from_rgba`](Self::from_rgba) takes.
    pub fn to_rgba(&self) -> Vec<u8> {
        let pixels: Vec<[u8; 4]> = self.texels().map(|t| Color::from_texel(t).channels()).collect();
        pixels.into_flattened()
    }

    /// A shape to be drawn in a tint's colour, such as a glyph.
    pub(super) fn stencil(size: IVec2, coverage: impl Fn(IVec2) -> u8) -> Result<Self, ImageError> {
        let mut image = Self::from_fn(size, |at| Color::WHITE.with_alpha(coverage(at)))?;
        Arc::make_mut(&mut image.0).opacity = Opacity::Stencil;
        Ok(image)
    }

    /// `push_row` appends the colours of one row. Each is converted while it is still in the cache.
    fn from_rows(
        size: IVec2,
        mut push_row: impl FnMut(i32, &mut Vec<u32>),
    ) -> Result<Self, ImageError> {
        let mut opacity = Opacity::Opaque;
        let texels = Texels::build(validate_size(size)?.element_product() as usize, |texels| {
            for y in 0..size.y {
                let start = texels.len();
                push_row(y, texels);
                opacity = opacity.max(premultiply(&mut texels[start..]));
            }
        });
        Ok(Self::new(size, opacity, texels))
    }

    fn from_texels(size: IVec2, texels: Texels) -> Self {
        Self::new(size, Opacity::of(&texels), texels)
    }

    fn new(size: IVec2, opacity: Opacity, texels: Texels) -> Self {
        Self(Arc::new(Pixels::new(size, opacity, texels)))
    }

    fn texels(&self) -> impl Iterator<Item = u32> {
        let mask = self.0.opacity.mask();
        self.0.texels.iter().map(move |texel| texel & mask)
    }
}

/// Turns the bits of colours into texels.
fn premultiply(row: &mut [u32]) -> Opacity {
    dispatch!(Level::new(), _ => {
        if row.iter().fold(CLEAR_TEXEL, |all, bits| all & bits) == CLEAR_TEXEL {
            row.iter_mut().for_each(|bits| *bits ^= CLEAR_TEXEL);
            return Opacity::Opaque;
        }
        row.iter_mut().for_each(|bits| *bits = Color::from_bits(*bits).to_texel());
        Opacity::of(row)
    })
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.size().x, self.size().y)
    }
}

fn validate_size(size: IVec2) -> Result<IVec2, ImageError> {
    let fits = size.min_element() > 0
        && size.max_element() <= Image::MAX_SIDE
        && size.element_product() <= Image::MAX_PIXELS;
    if fits { Ok(size) } else { Err(ImageError::Size(size)) }
}

fn validate_length(size: IVec2, given: usize, per_pixel: usize) -> Result<(), PixelsError> {
    let needed = validate_size(size)?.element_product() as usize * per_pixel;
    if given == needed { Ok(()) } else { Err(PixelsError::Length { given, needed }) }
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
        assert!(trusting.texels().eq(strict.texels()));
    }
}
