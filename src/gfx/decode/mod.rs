//! Turns image files into texels, with decoders that report a cut or damaged file.
//!
//! Each format has a module with two functions. `size` reads only the header. `texels` decodes the
//! pixels, row by row from the top, and is called only once the size is known to be within limits.

mod bmp;
mod gif;
mod jpeg;
mod png;
mod tga;

use std::fmt::Display;
use std::io;

use glam::IVec2;
use image::ImageDecoder;

use super::{Color, ImageError};

/// A kind of image file that can be decoded.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Bmp,
    Gif,
    Jpeg,
    Png,
    Tga,
}

impl Format {
    /// Recognises a file by its first bytes.
    pub fn of(bytes: &[u8]) -> Result<Self, ImageError> {
        match bytes {
            [] => Err(unreadable("it is empty")),
            [b'B', b'M', ..] => Ok(Self::Bmp),
            [b'G', b'I', b'F', b'8', ..] => Ok(Self::Gif),
            [0xff, 0xd8, ..] => Ok(Self::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Ok(Self::Png),
            _ if tga::is_plausible(bytes) => Ok(Self::Tga),
            _ => Err(unreadable("unknown image type")),
        }
    }

    /// The size that the header claims.
    pub fn size(self, bytes: &[u8]) -> Result<IVec2, ImageError> {
        match self {
            Self::Bmp => bmp::size(bytes),
            Self::Gif => gif::size(bytes),
            Self::Jpeg => jpeg::size(bytes),
            Self::Png => png::size(bytes),
            Self::Tga => tga::size(bytes),
        }
    }

    /// One texel for each pixel of [`Self::size`].
    pub fn texels(self, bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
        match self {
            Self::Bmp => bmp::texels(bytes),
            Self::Gif => gif::texels(bytes),
            Self::Jpeg => jpeg::texels(bytes),
            Self::Png => png::texels(bytes),
            Self::Tga => tga::texels(bytes),
        }
    }
}

/// Converts pixels of 1 to 4 `channels`, a byte each: grey, grey and alpha, RGB or RGBA.
pub(super) fn to_texels(samples: &[u8], channels: usize) -> Vec<u32> {
    fn convert<const N: usize>(samples: &[u8], color: impl Fn([u8; N]) -> Color) -> Vec<u32> {
        samples.as_chunks().0.iter().map(|&pixel| color(pixel).to_texel()).collect()
    }
    match channels {
        1 => convert(samples, |[grey]| Color::rgb(grey, grey, grey)),
        2 => convert(samples, |[grey, alpha]| Color::rgba(grey, grey, grey, alpha)),
        3 => convert(samples, |[r, g, b]| Color::rgb(r, g, b)),
        _ => convert(samples, |[r, g, b, a]| Color::rgba(r, g, b, a)),
    }
}

/// The texel of a palette index. The PNG, GIF and BMP decoders would give an index past the palette
/// a colour of their own, so they are asked for indices instead.
fn look_up(palette: &[u32], index: u8) -> Result<u32, ImageError> {
    palette.get(usize::from(index)).copied().ok_or_else(|| {
        unreadable(format!("colour {index} is past the end of its palette of {}", palette.len()))
    })
}

/// Runs a decoder of the `image` crate, and gives its samples and how many make a pixel.
fn read_samples(decoder: impl ImageDecoder) -> Result<(Vec<u8>, usize), ImageError> {
    let channels = decoder.color_type().channel_count().into();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(image_crate_error)?;
    Ok((samples, channels))
}

fn image_crate_error(error: image::ImageError) -> ImageError {
    match error {
        image::ImageError::IoError(error) => io_error(error),
        // The source is the cause, without a prefix that names the format.
        other => unreadable(std::error::Error::source(&other).unwrap_or(&other)),
    }
}

fn io_error(error: io::Error) -> ImageError {
    if error.kind() == io::ErrorKind::UnexpectedEof { ends_early() } else { unreadable(error) }
}

fn ends_early() -> ImageError {
    unreadable("it ends early")
}

/// A decoder's message may quote the file, so control characters are taken out.
fn unreadable(cause: impl Display) -> ImageError {
    let cause = cause.to_string().replace(char::is_control, " ");
    ImageError::Unreadable(cause.trim_end_matches([' ', '.']).into())
}
