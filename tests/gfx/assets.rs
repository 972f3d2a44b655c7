//! Images, sheets, atlases and fonts, sound and damaged.

use std::time::Duration;

use deepwick::gfx::{
    Atlas, Color, IVec2, Image, ImageError, Sheet, Sprite, Style, Typeface, ivec2,
};
use proptest::prelude::*;

use crate::encoders::tga;
use crate::picture;

fn drawn(sprite: &Sprite) -> Vec<u32> {
    picture(sprite.size(), |list| list.sprite(sprite, ivec2(0, 0), Style::PLAIN))
}

/// Three slots by two. Each pixel's green and blue are its own position.
fn sheet() -> Image {
    Image::from_fn(ivec2(102, 68), |at| Color::rgb(0, at.x as u8, at.y as u8)).unwrap()
}

#[test]
fn decoding_keeps_colour_and_alpha_and_a_key_removes_a_colour() {
    let image = Image::decode(&tga(2, [2, 1], 32, &[], &[3, 2, 1, 255, 0, 0, 200, 128])).unwrap();
    assert_eq!(drawn(&image.clone().into()), [0x01_0203, 0x64_0000]);
    assert_eq!(drawn(&image.keyed(Color::hex(0x01_0203)).into()), [0, 0x64_0000]);
}

#[test]
fn other_files_are_neither_images_nor_fonts() {
    for bytes in [&b""[..], b"wall 0 0", &dejavu::sans_mono::regular()[..900]] {
        assert!(matches!(Image::decode(bytes), Err(ImageError::Unreadable(_))));
        assert!(Typeface::from_bytes(bytes).is_err());
    }
}

#[test]
fn a_tile_starts_inside_the_border_of_its_slot() {
    let index = "# tiles\n\nWall\t2 1 # stone\r\ntorch 0 0 1 0\ntile-size 8\ndot 1 1";
    let atlas = Atlas::parse(&sheet(), index).unwrap();
    let corner = |name, time| {
        let sprite = atlas.get(name).unwrap().frame(time);
        (sprite.size().x, drawn(sprite)[0])
    };
    assert_eq!(corner("wall", Duration::ZERO), (32, 69 << 8 | 35));
    assert_eq!(corner("torch", Atlas::FRAME_TIME), (32, 35 << 8 | 1));
    assert_eq!(corner("torch", Atlas::FRAME_TIME * 2), (32, 1 << 8 | 1));
    assert_eq!(corner("dot", Duration::ZERO), (8, 11 << 8 | 11));
}

#[test]
fn a_pack_replaces_every_variant_of_its_names() {
    let mut atlas =
        Atlas::parse(&sheet(), "wall 0 0\nwall/top/1 1 0\nwallow 2 0\nfloor/1 0 1").unwrap();
    atlas.overlay(Atlas::parse(&sheet(), "wall 2 1").unwrap());
    assert_eq!(
        atlas.names().map(|(name, _)| name).collect::<Vec<_>>(),
        ["floor/1", "wall", "wallow"]
    );
    assert_eq!(drawn(atlas.nearest("wall/top/1").unwrap().frame(Duration::ZERO))[0], 69 << 8 | 35);
}

#[test]
fn a_mistake_in_an_index_names_its_line_and_cause() {
    for (line, cause) in [
        ("floor", "expected `name column row`"),
        ("floor 1", "expected `name column row`"),
        ("floor 1 -1", "\"-1\" is not a whole number"),
        ("floor 3 0", "slot 3 0 is outside the image, which has 3 columns and 2 rows"),
        ("floor 0 4000000000", "outside the image"),
        ("WALL 1 1", "already named on line 1"),
        ("tile-size 0", "expected 1 to 1024"),
        (&"w".repeat(101), "too long; expected at most 100 characters"),
    ] {
        let error = Atlas::parse(&sheet(), &format!("wall 0 0\n\n{line}")).unwrap_err();
        assert!(error.line == 3 && error.problem.contains(cause), "{line}: {error}");
    }
}

#[test]
fn only_tiles_and_frames_count_towards_the_limit() {
    let index = |frames| format!("tile-size 8\ntorch{}", " 0 0".repeat(frames));
    assert!(Atlas::parse(&sheet(), &index(Atlas::MAX_FRAMES)).is_ok());
    let error = Atlas::parse(&sheet(), &index(Atlas::MAX_FRAMES * 2)).unwrap_err();
    assert_eq!(error.to_string(), "line 2: too many tiles; expected at most 65536");
}

#[test]
fn a_sheet_is_cut_by_cell_size_margin_and_spacing() {
    let cells = Sheet::spaced(&sheet(), ivec2(30, 20), ivec2(3, 1), ivec2(2, 3)).unwrap();
    assert_eq!((cells.columns(), cells.rows(), cells.count()), (3, 3, 9));
    let corner = |sprite: Sprite| (sprite.size(), drawn(&sprite)[0]);
    assert_eq!(cells.get(5).map(corner), Some((ivec2(30, 20), 67 << 8 | 24)));
    assert_eq!(cells.at(ivec2(2, 1)).map(corner), cells.get(5).map(corner));
    assert!(cells.iter().map(corner).eq((0..9).flat_map(|index| cells.get(index)).map(corner)));
    assert!(cells.get(9).or(cells.at(ivec2(3, 0))).or(cells.at(ivec2(-1, 1))).is_none());
}

#[test]
fn a_sheet_says_whether_its_grid_fits_exactly() {
    let fits = |numbers: [i32; 3]| {
        let [cell, margin, spacing] = numbers.map(IVec2::splat);
        Sheet::spaced(&sheet(), cell, margin, spacing).unwrap().fits_exactly()
    };
    assert!(fits([34, 0, 0]) && fits([32, 1, 2]) && fits([33, 0, 1]) && fits([32, 2, 2]));
    assert!(!fits([32, 0, 0]) && !fits([51, 0, 0]));
}

#[test]
fn a_sheet_with_no_cell_says_why() {
    for (numbers, message) in [
        ([0, 0, 0], "cells of 0x0 pixels; expected at least 1 a side"),
        ([8, -1, 0], "a margin of -1x-1 pixels; expected 0 or more"),
        ([8, 0, -8], "a spacing of -8x-8 pixels; expected 0 or more"),
        ([64, 5, 0], "no cell of 64x64 pixels fits in an image of 102x68 after a margin of 5x5"),
    ] {
        let [cell, margin, spacing] = numbers.map(IVec2::splat);
        assert_eq!(
            Sheet::spaced(&sheet(), cell, margin, spacing).unwrap_err().to_string(),
            message
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn any_numbers_give_whole_cells_or_an_error(
        numbers in proptest::array::uniform6(prop_oneof![6 => 0..40, 1 => any::<i32>(), 1 => Just(i32::MAX)]),
    ) {
        let [cell, margin, spacing] = [0, 2, 4].map(|at| ivec2(numbers[at], numbers[at + 1]));
        if let Ok(cells) = Sheet::spaced(&sheet(), cell, margin, spacing) {
            cells.fits_exactly();
            prop_assert!(cells.count() > 0 && cells.iter().all(|sprite| sprite.size() == cell));
        }
    }

    #[test]
    fn any_index_gives_tiles_or_a_line(index in "((tile-size|a|a/b|#|[0-9]{1,11}|[0-2]|\\PC)[ \t\n]){0,14}") {
        match Atlas::parse(&sheet(), &index) {
            Ok(atlas) => prop_assert!(atlas.names().count() <= index.lines().count()),
            Err(error) => prop_assert!((1..=index.lines().count()).contains(&error.line)),
        }
    }
}
