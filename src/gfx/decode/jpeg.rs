//! JPEG files, through `zune-jpeg` in its strict mode.

use glam::{IVec2, ivec2};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{ends_early, to_texels, unreadable};
use crate::gfx::ImageError;

pub(super) fn size(bytes: &[u8]) -> Result<IVec2, ImageError> {
    let mut decoder = decoder(bytes);
    decoder.decode_headers().map_err(error)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok(ivec2(width as i32, height as i32))
}

pub(super) fn texels(bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
    let samples = decoder(bytes).decode().map_err(error)?;
    Ok(to_texels(&samples, 3))
}

fn decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    // The decoder's own limits are lifted, so that a huge image is reported with its size.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn error(error: DecodeErrors) -> ImageError {
    match error {
        _ if error.is_recoverable_eof() => ends_early(),
        // These two would be printed in quotation marks.
        DecodeErrors::Format(cause) => unreadable(cause),
        DecodeErrors::FormatStatic(cause) => unreadable(cause),
        other => unreadable(other),
    }
}
