//! Reading users' files within stated limits, and writing pictures.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::fault::Fault;
use crate::gfx::{Atlas, Frame, Image, Typeface};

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

/// A PNG, BMP, GIF, JPEG or TGA image.
pub fn read_image(path: &Path) -> Result<Image, Fault> {
    Image::decode(&read(path)?).map_err(|error| Fault::new(path, error))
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
