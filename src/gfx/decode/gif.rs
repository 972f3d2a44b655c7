//! The first frame of a GIF file, through the `gif` crate.

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError};
use glam::{IVec2, ivec2};

use super::{ends_early, io_error, look_up, to_texels, unreadable};
use crate::gfx::ImageError;
use crate::gfx::color::CLEAR_TEXEL;

pub(super) fn size(bytes: &[u8]) -> Result<IVec2, ImageError> {
    let decoder = decoder(bytes)?;
    Ok(ivec2(decoder.width().into(), decoder.height().into()))
}

pub(super) fn texels(bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
    let mut decoder = decoder(bytes)?;
    let frame = decoder.next_frame_info().map_err(error)?;
    let frame = frame.ok_or_else(|| unreadable("it has no frames"))?.clone();
    let palette = to_texels(decoder.palette().map_err(error)?, 3);
    let mut indices = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut indices).map_err(error)?;
    // The other frames are not used, but a file that is cut among them is still cut.
    while decoder.next_frame_info().map_err(error)?.is_some() {}

    let width = usize::from(decoder.width());
    let mut texels = vec![background(&decoder); width * usize::from(decoder.height())];
    let rows = texels.chunks_mut(width).skip(frame.top.into());
    for (row, indices) in rows.zip(indices.chunks(usize::from(frame.width).max(1))) {
        for (texel, &index) in row[frame.left.into()..].iter_mut().zip(indices) {
            let clear = frame.transparent == Some(index);
            *texel = if clear { CLEAR_TEXEL } else { look_up(&palette, index)? };
        }
    }
    Ok(texels)
}

fn decoder(bytes: &[u8]) -> Result<Decoder<&[u8]>, ImageError> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    // A frame must lie within the image, so the limit on the image's size bounds it too.
    options.check_frame_consistency(true);
    options.read_info(bytes).map_err(error)
}

/// What shows round a frame that is smaller than the image. Encoders write index 0 for "none".
fn background(decoder: &Decoder<&[u8]>) -> u32 {
    let palette = to_texels(decoder.global_palette().unwrap_or_default(), 3);
    let index = decoder.bg_color().filter(|&index| index > 0);
    index.and_then(|index| palette.get(index).copied()).unwrap_or(CLEAR_TEXEL)
}

fn error(error: DecodingError) -> ImageError {
    match error {
        DecodingError::UnexpectedEof => ends_early(),
        DecodingError::Io(error) => io_error(error),
        other => unreadable(other),
    }
}
