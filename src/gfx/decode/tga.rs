//! TGA files, through the `image` crate.

use std::io::{Cursor, Read};

use glam::{IVec2, ivec2};
use image::codecs::tga::TgaDecoder;
use image::{ExtendedColorType, ImageDecoder};

use super::{ends_early, image_crate_error, read_samples, to_texels};
use crate::gfx::ImageError;

/// A TGA file has no signature, so it is known by a type and a depth that make sense.
pub(super) fn is_plausible(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 1, 1 | 9, ..] | [_, 0 | 1, 2 | 3 | 10 | 11, ..])
        && matches!(bytes.get(16), None | Some(8 | 15 | 16 | 24 | 32))
}

pub(super) fn size(bytes: &[u8]) -> Result<IVec2, ImageError> {
    let (width, height) = decoder(bytes)?.dimensions();
    Ok(ivec2(width as i32, height as i32))
}

pub(super) fn texels(bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
    let decoder = decoder(bytes)?;
    let five_bits = decoder.original_color_type() == ExtendedColorType::Rgb5x1;
    let (mut samples, channels) = read_samples(decoder)?;
    if five_bits {
        // The decoder rounds to nearest. A map's colour key must match exactly, and the keys of
        // existing maps were chosen from colours that are rounded down.
        samples.iter_mut().for_each(|sample| *sample = (u16::from(*sample >> 3) * 255 / 31) as u8);
    }
    Ok(to_texels(&samples, channels))
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let (header, rest) = bytes.split_first_chunk::<18>().ok_or_else(ends_early)?;
    let mut header = *header;
    // Encoders fill in the count of alpha bits carelessly, and the decoder refuses one that does
    // not suit the depth. It needs the count only for grey with alpha.
    let [_, _, kind, .., depth, flags] = &mut header;
    *flags = *flags & 0xf0 | if matches!((*kind, *depth), (3 | 11, 16)) { 8 } else { 0 };
    TgaDecoder::new(Cursor::new(header).chain(rest)).map_err(image_crate_error)
}
