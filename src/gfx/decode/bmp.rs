//! BMP files, through the `image` crate.
//!
//! That decoder cannot be asked for palette indices at every depth, nor for the alpha of a plain
//! 32-bit file. It gives both if the header says so, and so it is given an adjusted header.

use std::io::Cursor;
use std::iter::repeat_n;

use glam::{IVec2, ivec2};
use image::codecs::bmp::BmpDecoder;

use super::{ends_early, image_crate_error, look_up, read_samples, to_texels, unreadable};
use crate::gfx::{Color, ImageError};

/// Where the header starts, after the signature, the file's length and the place of the pixels.
const HEADER_START: usize = 14;
/// The length of an OS/2 header, which has 16-bit sides and no compression.
const OS2_HEADER: usize = 12;
/// The length of the first Windows header. The later ones start with the same fields.
const WINDOWS_HEADER: usize = 40;

const UNCOMPRESSED: u32 = 0;
/// Uncompressed, with a mask for each channel.
const MASKED: u32 = 3;

pub(super) fn size(bytes: &[u8]) -> Result<IVec2, ImageError> {
    Ok(Bmp::split(bytes)?.size)
}

pub(super) fn texels(bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
    let bmp = Bmp::split(bytes)?;
    match (bmp.depth, bmp.compression) {
        (..=8, _) => bmp.with_palette(),
        (32, UNCOMPRESSED) => bmp.with_alpha(),
        _ => bmp.direct(),
    }
}

/// The parts of a file, and the fields of its header that decide how it is decoded.
struct Bmp<'a> {
    /// Everything from the header up to the pixels, so with any masks or palette.
    header: &'a [u8],
    pixels: &'a [u8],
    header_length: usize,
    size: IVec2,
    depth: u32,
    compression: u32,
}

impl<'a> Bmp<'a> {
    fn split(bytes: &'a [u8]) -> Result<Self, ImageError> {
        let field = |at, length| number(bytes, at, length).ok_or_else(ends_early);
        let (pixels_start, header_length) = (field(10, 4)? as usize, field(14, 4)? as usize);
        let [width, height, depth, compression] = match header_length {
            OS2_HEADER => [field(18, 2)?, field(20, 2)?, field(24, 2)?, UNCOMPRESSED],
            WINDOWS_HEADER..=124 => [field(18, 4)?, field(22, 4)?, field(28, 2)?, field(30, 4)?],
            _ => return Err(unreadable(format!("unknown BMP header of {header_length} bytes"))),
        };
        if pixels_start < HEADER_START + header_length {
            return Err(unreadable("its pixels start inside its header"));
        }
        let (start, pixels) = bytes.split_at_checked(pixels_start).ok_or_else(ends_early)?;
        // A file stored from the top down has a negative height.
        let size = ivec2(width as i32, (height as i32).saturating_abs());
        Ok(Self { header: &start[HEADER_START..], pixels, header_length, size, depth, compression })
    }

    /// Decodes with a palette in which each grey is its own index, then looks up the real one.
    fn with_palette(&self) -> Result<Vec<u32>, ImageError> {
        let (header, entries) = self.header.split_at(self.header_length);
        let mut header = header.to_vec();
        let entry_length = if header.len() == OS2_HEADER { 3 } else { 4 };
        // A count of 0 means as many colours as the depth allows.
        let count = number(&header, 32, 4).filter(|&count| count > 0).unwrap_or(256);
        let entries = entries.chunks_exact(entry_length).take(count as usize);
        let palette: Vec<_> =
            entries.map(|bgr| Color::rgb(bgr[2], bgr[1], bgr[0]).to_texel()).collect();

        header.get_mut(32..36).unwrap_or_default().fill(0);
        header.extend((0..=255).flat_map(|index| repeat_n(index, entry_length)));
        let (samples, channels) = self.decode(&header)?;
        let mut texels = Vec::with_capacity(samples.len() / channels);
        for &index in samples.iter().step_by(channels) {
            texels.push(look_up(&palette, index)?);
        }
        Ok(texels)
    }

    /// Takes each pixel's fourth byte as alpha, unless all are 0, which means that it is unused.
    fn with_alpha(&self) -> Result<Vec<u32>, ImageError> {
        let Some(header) = self.header[..self.header_length].get(..WINDOWS_HEADER) else {
            return self.direct();
        };
        let masks = [0xff_0000_u32, 0xff00, 0xff, 0xff00_0000].map(u32::to_le_bytes);
        let mut header = [header, masks.as_flattened()].concat();
        (header[0], header[16]) = (header.len() as u8, MASKED as u8);
        let (mut samples, channels) = self.decode(&header)?;
        if samples.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) {
            samples.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        }
        Ok(to_texels(&samples, channels))
    }

    fn direct(&self) -> Result<Vec<u32>, ImageError> {
        let (mut samples, channels) = self.decode(self.header)?;
        // The decoder widens a narrow channel by rounding. A map's colour key must match exactly,
        // and the keys of existing maps were chosen from channels widened by repeating their bits.
        for channel in 0..channels {
            let bits = match (self.depth, self.compression) {
                (16, UNCOMPRESSED) => 5,
                (_, MASKED) => {
                    number(self.header, WINDOWS_HEADER + 4 * channel, 4).map_or(8, u32::count_ones)
                }
                _ => 8,
            };
            if matches!(bits, 5 | 6) {
                for sample in samples.iter_mut().skip(channel).step_by(channels) {
                    *sample = *sample & !(0xff >> bits) | *sample >> bits;
                }
            }
        }
        Ok(to_texels(&samples, channels))
    }

    /// Decodes the pixels as if they came after `header`.
    fn decode(&self, header: &[u8]) -> Result<(Vec<u8>, usize), ImageError> {
        // Some encoders leave out the padding of the last row, which loses no pixel.
        let row = (self.size.x as usize * self.depth as usize).div_ceil(8);
        let padded = matches!(self.compression, UNCOMPRESSED | MASKED);
        let padding = &[0; 3][..if padded { row.next_multiple_of(4) - row } else { 0 }];
        let pixels_start = ((HEADER_START + header.len()) as u32).to_le_bytes();
        let file = [&b"BM"[..], &[0; 8], &pixels_start, header, self.pixels, padding].concat();
        read_samples(BmpDecoder::new(Cursor::new(file)).map_err(image_crate_error)?)
    }
}

/// The little-endian number in `length` bytes.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    Some(bytes.get(at..at + length)?.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte)))
}
