//! The interface's own font, read from the text grids in `assets/art/font.txt`.

use glam::ivec2;

use crate::gfx::{Color, Font, Image, Sprite};

/// The height of a glyph's grid, and so of a line.
const ROWS: usize = 10;
/// How far a space moves the pen.
const SPACE: i32 = 3;

/// The font at one device pixel to each of its own.
pub fn pixel_font() -> Font {
    let lines: Vec<&str> = include_str!("../../../assets/art/font.txt").lines().collect();
    let mut glyphs = vec![(' ', sprite(&["."]), SPACE)];
    for block in lines.windows(1 + ROWS) {
        let Some(names) = block[0].strip_prefix("= ") else { continue };
        let mut rows: Vec<_> = block[1..].iter().map(|row| row.split_whitespace()).collect();
        for character in names.chars().filter(|&character| character != ' ') {
            let grid: Vec<&str> = rows.iter_mut().map(|row| row.next().expect("a grid")).collect();
            glyphs.push((character, sprite(&grid), grid[0].len() as i32 + 1));
        }
    }
    Font::from_sprites(glyphs, ROWS as i32).expect("the built-in font")
}

fn sprite(grid: &[&str]) -> Sprite {
    let image = Image::from_fn(ivec2(grid[0].len() as i32, grid.len() as i32), |at| {
        let inked = grid[at.y as usize].as_bytes()[at.x as usize] == b'#';
        if inked { Color::WHITE } else { Color::CLEAR }
    });
    image.expect("a small image").into()
}

#[test]
fn it_has_ascii_and_every_character_of_the_content_and_the_interface() {
    use std::collections::BTreeSet;
    use std::path::PathBuf;

    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let mut paths = Vec::from(["assets/content", "src/ui", "src/game"].map(|it| root.join(it)));
    let mut used = BTreeSet::from_iter(' '..='~');
    while let Some(path) = paths.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => used.extend(std::fs::read_to_string(path).unwrap().chars()),
        }
    }
    let font = pixel_font();
    let missing: String =
        used.into_iter().filter(|&it| !it.is_control() && !font.has_glyph(it)).collect();
    assert_eq!(missing, "");
    assert_eq!((font.baseline(), font.cell_size().y), (8, 10));
}
