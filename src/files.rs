//! Reading users' files within stated limits, and writing pictures.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::fault::Fault;
use crate::gfx::{Atlas, Frame, Image, ImageError, Typeface};

/// The most mebibytes in a file of any kind.
const MAX_MIB: u64 = 64;
/// The most in a `.toml`, whose parser takes many times a file's size in memory.
const MAX_TOML_MIB: u64 = 1;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let unreadable = |error| Fault::new(path, format!("cannot be read: {error}"));
    let most = if extension(path) == "toml" { MAX_TOML_MIB } else { MAX_MIB };
    let limit = most << 20;
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no length to check, so the read is bounded too.
    if file.metadata().map_err(unreadable)?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limit
    {
        return Err(Fault::new(path, format!("too large; expected at most {most} MiB")));
    }
    Ok(bytes)
}

pub(crate) fn read_text(path: &Path) -> Result<String, Fault> {
    Ok(decode_text(&read(path)?))
}

/// Text with any byte-order mark, and with every line ending made `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The end of a file's name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// An image in any format that stb_image reads.
pub fn read_image(path: &Path) -> Result<Image, Fault> {
    decode_image(path, &read(path)?)
}

/// The image that the `bytes` of the file at `path` hold.
pub(crate) fn decode_image(path: &Path, bytes: &[u8]) -> Result<Image, Fault> {
    let size = Image::measure(bytes).map_err(|error| Fault::new(path, error))?;
    // stb_image inflates all of a PNG's data, however little of it is needed. No pixel takes more
    // than 8 bytes, or 9 with its share of the rows' filters.
    let most = size.element_product() as u64 * 9 + (1 << 20);
    if png_inflates_past(bytes, most) {
        let problem = format!("far more data than its {}x{} pixels need", size.x, size.y);
        return Err(Fault::new(path, ImageError::Unreadable(problem)));
    }
    Image::decode(bytes).map_err(|error| Fault::new(path, error))
}

fn png_inflates_past(bytes: &[u8], most: u64) -> bool {
    let (mut rest, mut data) =
        (bytes.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default(), Vec::new());
    // A chunk is a length, a name, its data and a checksum.
    while let Some((length, named)) = rest.split_first_chunk()
        && let Some((name, body)) = named.split_first_chunk()
        && let Some((body, after)) = body.split_at_checked(u32::from_be_bytes(*length) as usize)
    {
        if name == b"IDAT" {
            data.extend_from_slice(body);
        }
        rest = after.get(4..).unwrap_or_default();
    }
    let mut plain = flate2::bufread::ZlibDecoder::new(&data[..]).take(most + 1);
    std::io::copy(&mut plain, &mut std::io::sink()).is_ok_and(|length| length > most)
}

/// A font that can write the interface.
pub(crate) fn read_typeface(path: &Path) -> Result<Typeface, Fault> {
    let face = Typeface::from_bytes(&read(path)?).map_err(|e| Fault::new(path, e))?;
    match ('a'..='z').chain('A'..='Z').chain('0'..='9').find(|&letter| !face.draws(letter)) {
        Some(letter) => Err(Fault::new(
            path,
            format!("no outline for {letter:?}; expected a font with Latin letters and digits"),
        )),
        None => Ok(face),
    }
}

/// The atlas that an index such as `tiles.txt` makes of the `.png` beside it.
pub(crate) fn read_atlas(index: &Path) -> Result<Atlas, Fault> {
    let text = read_text(index)?;
    let image = read_image(&index.with_extension("png"))?;
    Atlas::parse(&image, &text).map_err(|error| Fault::at(index, error.line, error.problem))
}

/// Writes a frame as a PNG file.
pub fn write_png(path: &Path, frame: &Frame) -> Result<(), Fault> {
    let write = || -> Result<(), png::EncodingError> {
        let size = frame.size();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let rgb = |pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8];
        let pixels: Vec<[u8; 3]> = frame.pixels().iter().map(rgb).collect();
        encoder.write_header()?.write_image_data(pixels.as_flattened())?;
        Ok(std::fs::write(path, bytes)?)
    };
    write().map_err(|error| Fault::unwritable(path, error))
}
