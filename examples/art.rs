//! `cargo run --example art`: packs the text grids in `assets/art` into the game's images.
//!
//! `palette.txt` has a character and a colour on each line. In the other files, `= name` is
//! followed by 16 rows of 16 characters, with further animation frames to the right.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

type Rgba = [u8; 4];
type Picture = [[Rgba; SIDE]; SIDE];
type Fallible<T> = Result<T, Box<dyn Error>>;

const SIDE: usize = 16;
const COLUMNS: usize = 16;

struct Drawing {
    name: String,
    frames: Vec<Picture>,
}

/// An image made of equal slots.
#[derive(PartialEq)]
struct Sheet {
    width: usize,
    pixels: Vec<Rgba>,
}

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")
}

fn main() -> Fallible<()> {
    let (sheet, index) = atlas()?;
    sheet.save(&assets().join("tiles.png"))?;
    pithead()?.save(&assets().join("maps/pithead.png"))?;
    Ok(fs::write(assets().join("tiles.txt"), index)?)
}

/// `tiles.png` and `tiles.txt`: every drawing doubled, inside a border that repeats its edge.
fn atlas() -> Fallible<(Sheet, String)> {
    let mut files: Vec<PathBuf> = fs::read_dir(assets().join("art/tiles"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Fallible<_>>()?;
    files.sort();
    let drawings: Vec<Drawing> = files
        .iter()
        .map(|file| read(file))
        .collect::<Fallible<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    let mut index = String::from("# Made from assets/art by `cargo run --example art`.\n");
    let mut slots = 0..;
    for Drawing { name, frames } in &drawings {
        index += name;
        for slot in slots.by_ref().take(frames.len()) {
            write!(index, " {} {}", slot % COLUMNS, slot / COLUMNS)?;
        }
        index += "\n";
    }
    Ok((Sheet::new(&drawings, 2, 1), index))
}

/// The pithead's tileset. Maps name its tiles by position, so new drawings go at the end.
fn pithead() -> Fallible<Sheet> {
    Ok(Sheet::new(&read(&assets().join("art/pithead.txt"))?, 1, 0))
}

fn read(path: &Path) -> Fallible<Vec<Drawing>> {
    let palette = palette()?;
    let text = fs::read_to_string(path)?;
    let mut lines =
        text.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let fault = |line: usize, problem: &str| format!("{}:{line}: {problem}", path.display());
    let mut drawings = Vec::new();
    while let Some((header, line)) = lines.next() {
        let name = header.strip_prefix("= ").ok_or_else(|| fault(line, "expected `= name`"))?;
        let mut frames: Vec<Picture> = Vec::new();
        for y in 0..SIDE {
            let (row, line) = lines.next().ok_or_else(|| fault(line, "expected 16 rows"))?;
            let parts: Vec<&str> = row.split_whitespace().collect();
            if y == 0 {
                frames.resize(parts.len(), Picture::default());
            }
            if parts.len() != frames.len() {
                return Err(fault(line, "expected as many frames as on the first row").into());
            }
            for (frame, part) in frames.iter_mut().zip(parts) {
                let colors: Option<Vec<Rgba>> =
                    part.chars().map(|ink| palette.get(&ink).copied()).collect();
                let colors = colors.and_then(|colors| colors.try_into().ok());
                frame[y] =
                    colors.ok_or_else(|| fault(line, "expected 16 characters of the palette"))?;
            }
        }
        drawings.push(Drawing { name: name.into(), frames });
    }
    Ok(drawings)
}

fn palette() -> Fallible<HashMap<char, Rgba>> {
    let mut palette = HashMap::from([('.', [0; 4])]);
    for line in fs::read_to_string(assets().join("art/palette.txt"))?
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        if let [ink, hex, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            palette.insert(ink.parse()?, (u32::from_str_radix(hex, 16)? << 8 | 0xff).to_be_bytes());
        }
    }
    Ok(palette)
}

impl Sheet {
    fn new(drawings: &[Drawing], zoom: usize, border: usize) -> Self {
        let pictures: Vec<&Picture> = drawings.iter().flat_map(|drawing| &drawing.frames).collect();
        let slot = SIDE * zoom + 2 * border;
        let (width, height) = (COLUMNS * slot, pictures.len().div_ceil(COLUMNS) * slot);
        let within = |at: usize| ((at % slot).saturating_sub(border) / zoom).min(SIDE - 1);
        let pixel = |index: usize| {
            let (x, y) = (index % width, index / width);
            pictures
                .get(y / slot * COLUMNS + x / slot)
                .map_or([0; 4], |picture| picture[within(y)][within(x)])
        };
        Self { width, pixels: (0..width * height).map(pixel).collect() }
    }

    fn save(&self, path: &Path) -> Fallible<()> {
        let height = self.pixels.len() / self.width;
        let mut encoder =
            png::Encoder::new(fs::File::create(path)?, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        Ok(encoder.write_header()?.write_image_data(self.pixels.as_flattened())?)
    }

    #[cfg(test)]
    fn load(path: &Path) -> Fallible<Self> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path)?)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("too large")?];
        let width = reader.next_frame(&mut bytes)?.width as usize;
        Ok(Self { width, pixels: bytes.as_chunks().0.to_vec() })
    }
}

#[test]
fn the_images_agree_with_the_text_grids() -> Fallible<()> {
    const STALE: &str = "run `cargo run --example art`";
    let (sheet, index) = atlas()?;
    assert!(sheet == Sheet::load(&assets().join("tiles.png"))?, "{STALE}");
    assert!(pithead()? == Sheet::load(&assets().join("maps/pithead.png"))?, "{STALE}");
    assert!(index.lines().eq(fs::read_to_string(assets().join("tiles.txt"))?.lines()), "{STALE}");
    Ok(())
}
