//! PNG files, through the `png` crate, which inflates no more data than the pixels need.

use std::io::Cursor;

use glam::IVec2;
use png::{ColorType, DecodeOptions, Decoder, DecodingError, Info, Transformations};

use super::{io_error, look_up, to_texels, unreadable};
use crate::gfx::{Color, ImageError};

pub(super) fn size(bytes: &[u8]) -> Result<IVec2, ImageError> {
    if bytes.get(12..16) == Some(b"CgBI") {
        return Err(unreadable("Apple's CgBI variant of PNG is not supported"));
    }
    let (width, height) = decoder(bytes).read_header_info().map_err(error)?.size();
    Ok(IVec2::from_array([width, height].map(|side| side.try_into().unwrap_or(i32::MAX))))
}

pub(super) fn texels(bytes: &[u8]) -> Result<Vec<u32>, ImageError> {
    let mut decoder = decoder(bytes);
    if decoder.read_header_info().map_err(error)?.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(error)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(error)?;
    reader.finish().map_err(error)?;
    // A damaged animation can have a first frame that does not fill the buffer.
    samples.truncate(frame.buffer_size());
    if frame.color_type != ColorType::Indexed {
        return Ok(to_texels(&samples, frame.color_type.samples()));
    }

    let palette = palette(reader.info());
    let (width, bits) = (frame.width as usize, frame.bit_depth as usize);
    let mut texels = Vec::with_capacity(width * frame.height as usize);
    for row in samples.chunks(frame.line_size) {
        // Indices are packed into bytes from the highest bit down.
        for bit in (0..width * bits).step_by(bits) {
            texels.push(look_up(&palette, row[bit / 8] << (bit % 8) >> (8 - bits))?);
        }
    }
    Ok(texels)
}

fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut options = DecodeOptions::default();
    options.set_ignore_adler32(false);
    // Transparency is in an ancillary chunk, so skipping a damaged one could change the picture.
    options.set_skip_ancillary_crc_failures(false);
    // Neither is used, and both can be compressed.
    options.set_ignore_text_chunk(true);
    options.set_ignore_iccp_chunk(true);
    Decoder::new_with_options(Cursor::new(bytes), options)
}

fn palette(info: &Info) -> Vec<u32> {
    let (colors, _) = info.palette.as_deref().unwrap_or_default().as_chunks::<3>();
    let alphas = info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
    colors.iter().zip(alphas).map(|(&[r, g, b], &a)| Color::rgba(r, g, b, a).to_texel()).collect()
}

fn error(error: DecodingError) -> ImageError {
    match error {
        DecodingError::IoError(error) => io_error(error),
        other => unreadable(with_plain_chunk_names(&other.to_string())),
    }
}

/// Shortens each `ChunkType { type: IHDR, critical: true, .. }` in a message to `IHDR`.
fn with_plain_chunk_names(message: &str) -> String {
    let mut parts = message.split("ChunkType { type: ");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, flags) = part.split_once(", critical").unwrap_or((part, ""));
        plain.extend([name, flags.split_once(" }").unwrap_or_default().1]);
    }
    plain
}
