//! Image files of every format: sound, cut, damaged and too large.

use deepwick::gfx::{Color, Image, ImageError, Rect, Style, ivec2};
use gif::Frame;
use proptest::prelude::*;

use crate::encoders::{bmp, gif, os2_bmp, png, png_chunk, tga, zlib, zlib_bomb};
use crate::picture;

const RED: u32 = 0xff_0000;
const BLUE: u32 = 0xff;
/// What [`pixels`] shows where an image is transparent.
const BEHIND: u32 = 0xff00;
/// Red and then blue, as a palette in each order of channels.
const RGB: &[u8] = &[255, 0, 0, 0, 0, 255];
const BGR: &[u8] = &[0, 0, 255, 255, 0, 0];

/// Both are 24 by 20, and the colour at (x, y) is (10x, 12y, 128).
const JPEGS: [(&str, &[u8]); 2] = [
    ("baseline JPEG", include_bytes!("images/baseline.jpg")),
    ("progressive JPEG", include_bytes!("images/progressive.jpg")),
];

fn pixels(file: &[u8]) -> Result<Vec<u32>, ImageError> {
    let image = Image::decode(file)?;
    Ok(picture(image.size(), |list| {
        list.fill(list.bounds(), Color::hex(BEHIND));
        list.sprite(&image.clone().into(), ivec2(0, 0), Style::PLAIN);
    }))
}

fn refusal(cause: &str) -> Result<Vec<u32>, ImageError> {
    Err(ImageError::Unreadable(cause.into()))
}

/// Files of 2 by 2 pixels with a palette of red and blue. The top right pixel is blue, the bottom
/// right has the index `last`, and the others are red.
fn palette_files(last: u8) -> Vec<(&'static str, Vec<u8>)> {
    let png = |depth, interlaced, rows: &[u8]| {
        png([2, 2], [depth, 3, interlaced], &[(b"PLTE", RGB), (b"IDAT", &zlib(rows))])
    };
    let bmp = |height, depth, compression, data: &[u8]| {
        bmp([2, height], depth, compression, &[RED, BLUE], data)
    };
    let frame = Frame::from_indexed_pixels(2, 2, [0, 1, 0, last], None);
    vec![
        ("8-bit PNG", png(8, 0, &[0, 0, 1, 0, 0, last])),
        ("2-bit PNG", png(2, 0, &[0, 1 << 4, 0, last << 4])),
        ("interlaced PNG", png(8, 1, &[0, 0, 0, 1, 0, 0, last])),
        ("GIF", gif([2, 2], RGB, std::slice::from_ref(&frame))),
        ("interlaced GIF", gif([2, 2], RGB, &[Frame { interlaced: true, ..frame.clone() }])),
        ("animated GIF", gif([2, 2], RGB, &[frame, Frame::from_indexed_pixels(1, 1, [1], None)])),
        ("8-bit BMP", bmp(2, 8, 0, &[0, last, 0, 0, 0, 1])),
        ("4-bit BMP", bmp(2, 4, 0, &[last, 0, 0, 0, 1])),
        ("top-down BMP", bmp(-2, 8, 0, &[0, 1, 0, 0, 0, last])),
        ("8-bit run-length BMP", bmp(2, 8, 1, &[1, 0, 1, last, 0, 0, 1, 0, 1, 1, 0, 1])),
        ("4-bit run-length BMP", bmp(2, 4, 2, &[2, last, 0, 0, 2, 1, 0, 1])),
        ("OS/2 BMP", os2_bmp([2, 2], 8, BGR, &[0, last, 0, 0, 0, 1])),
        ("palette TGA", tga(1, [2, 2], 8, BGR, &[0, 1, 0, last])),
        ("run-length palette TGA", tga(9, [2, 2], 8, BGR, &[2, 0, 1, 0, 0x80, last])),
    ]
}

/// The picture of `palette_files(1)` in every lossless variant. No file ends in padding.
fn lossless_files() -> Vec<(&'static str, Vec<u8>)> {
    let padded = [BGR, &[0, 0], BGR].concat();
    let rows = zlib(&[&[0], RGB, &[0], RGB].concat());
    let masks = [0xf800, 0x7e0, 0x1f];
    let mut files = palette_files(1);
    files.extend([
        ("RGB PNG", png([2, 2], [8, 2, 0], &[(b"IDAT", &rows)])),
        ("1-bit BMP", bmp([2, 2], 1, 0, &[RED, BLUE], &[0x40, 0, 0, 0, 0x40])),
        ("masked BMP", bmp([2, 2], 16, 3, &masks, &[0, 0xf8, 0x1f, 0].repeat(2))),
        ("24-bit BMP", bmp([2, 2], 24, 0, &[], &padded)),
        ("32-bit BMP", bmp([2, 2], 32, 0, &[], &[0, 0, 255, 0, 255, 0, 0, 0].repeat(2))),
        ("24-bit OS/2 BMP", os2_bmp([2, 2], 24, &[], &padded)),
        ("TGA", tga(2, [2, 2], 24, &[], &BGR.repeat(2))),
        ("run-length TGA", tga(10, [2, 2], 24, &[], &[&[1], BGR].concat().repeat(2))),
    ]);
    files
}

fn sound_files() -> Vec<(&'static str, Vec<u8>)> {
    lossless_files().into_iter().chain(JPEGS.map(|(name, file)| (name, file.to_vec()))).collect()
}

#[test]
fn every_lossless_variant_gives_its_pixels() {
    for (name, file) in lossless_files() {
        assert_eq!(Image::measure(&file), Ok(ivec2(2, 2)), "{name}");
        assert_eq!(pixels(&file), Ok(vec![RED, BLUE, RED, BLUE]), "{name}");
    }
}

#[test]
fn a_jpeg_gives_nearly_its_pixels() {
    for (name, file) in JPEGS {
        assert_eq!(Image::measure(file), Ok(ivec2(24, 20)));
        for (at, pixel) in Rect::new(0, 0, 24, 20).points().zip(pixels(file).unwrap()) {
            let wanted = [0, 10 * at.x as u8, 12 * at.y as u8, 128];
            let near = pixel.to_be_bytes().iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 12);
            assert!(near, "{name} has {pixel:06x} at {at}");
        }
    }
}

#[test]
fn transparency_is_kept() {
    let chunks = [(b"PLTE", RGB), (b"tRNS", &[0]), (b"IDAT", &zlib(&[0, 0, 1]))];
    // A GIF's transparent index needs no colour, so it may be past the palette.
    let frame = Frame::from_indexed_pixels(2, 1, [3, 1], Some(3));
    let inset = Frame { left: 1, ..Frame::from_indexed_pixels(1, 1, [1], None) };
    let bgra = [9, 9, 9, 0, 255, 0, 0, 255];
    for file in [
        png([2, 1], [8, 3, 0], &chunks),
        gif([2, 1], RGB, &[frame]),
        gif([2, 1], RGB, &[inset]),
        bmp([2, 1], 32, 0, &[], &bgra),
        tga(2, [2, 1], 32, &[], &bgra),
    ] {
        assert_eq!(pixels(&file), Ok(vec![BEHIND, BLUE]), "{file:?}");
    }
    assert_eq!(pixels(&tga(3, [2, 1], 16, &[], &[9, 0, 7, 255])), Ok(vec![BEHIND, 0x07_0707]));
}

#[test]
fn five_bit_channels_keep_the_values_that_colour_keys_name() {
    let pixel = (3_u16 << 10 | 7 << 5 | 28).to_le_bytes();
    assert_eq!(pixels(&bmp([1, 1], 16, 0, &[], &pixel)), Ok(vec![0x18_39e7]));
    assert_eq!(pixels(&tga(2, [1, 1], 16, &[], &pixel)), Ok(vec![0x18_39e6]));
}

#[test]
fn a_file_cut_anywhere_ends_early() {
    for (name, file) in sound_files() {
        // Fewer than four bytes do not tell the format.
        (0..4).for_each(|length| assert!(Image::decode(&file[..length]).is_err()));
        for length in 4..file.len() {
            assert_eq!(pixels(&file[..length]), refusal("it ends early"), "{name} at {length}");
        }
    }
}

#[test]
fn an_index_past_the_palette_is_refused() {
    for (name, file) in palette_files(2) {
        let cause = if name.ends_with("TGA") {
            "Invalid color map index"
        } else {
            "colour 2 is past the end of its palette of 2"
        };
        assert_eq!(pixels(&file), refusal(cause), "{name}");
    }
}

#[test]
fn a_changed_byte_anywhere_in_a_png_is_refused() {
    let chunks = [(b"PLTE", RGB), (b"tRNS", &[0]), (b"IDAT", &zlib(&[0, 0, 1]))];
    let file = png([2, 1], [8, 3, 0], &chunks);
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1;
        assert!(Image::decode(&damaged).is_err(), "byte {at}");
    }
    let mut damaged = file;
    damaged[19] = 1;
    let said = Image::decode(&damaged).unwrap_err().to_string();
    assert!(said.contains("(CRC error") && said.contains("decoding IHDR chunk)"), "{said}");
}

#[test]
fn a_huge_image_is_refused_from_its_header() {
    for size @ [width, height] in [[16_385_u16, 1], [9000, 9000], [65_535, 65_535]] {
        let mut jpeg = JPEGS[0].1.to_vec();
        let frame_header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        jpeg[frame_header + 5..][..4]
            .copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
        let too_large = ImageError::Size(ivec2(width.into(), height.into()));
        for file in [
            jpeg,
            png(size.map(u32::from), [8, 6, 0], &[(b"IDAT", &zlib(&[]))]),
            gif(size, RGB, &[Frame::from_indexed_pixels(1, 1, [1], None)]),
            bmp(size.map(i32::from), 24, 0, &[], &[]),
            tga(2, size, 32, &[], &[]),
        ] {
            assert_eq!(Image::measure(&file).unwrap_err(), too_large);
            assert_eq!(Image::decode(&file).unwrap_err(), too_large);
        }
    }
    for file in [png([1 << 30; 2], [8, 6, 0], &[]), bmp([1 << 30; 2], 24, 0, &[], &[])] {
        assert_eq!(pixels(&file), Err(ImageError::Size(ivec2(1 << 30, 1 << 30))));
    }
}

#[test]
fn a_small_image_takes_little_memory_whatever_else_its_file_holds() {
    let bomb = zlib_bomb();
    let profile = [b"name\0\0", &bomb[..]].concat();
    let surplus = png([16, 16], [8, 0, 0], &[(b"iCCP", &profile), (b"IDAT", &bomb)]);
    // Apple's variant has no zlib header.
    let mut apple = png([16, 16], [8, 0, 0], &[(b"IDAT", &bomb[2..])]);
    apple.splice(8..8, png_chunk(b"CgBI", &[0x50, 0, 0x20, 2]));
    let mut huge_frame = gif([1, 1], RGB, &[Frame::from_indexed_pixels(1, 1, [1], None)]);
    let descriptor = huge_frame.iter().position(|&byte| byte == b',').unwrap();
    huge_frame[descriptor + 5..][..4].fill(0xff);
    for (file, wanted) in [
        (surplus, Ok(vec![0; 256])),
        (apple, refusal("Apple's CgBI variant of PNG is not supported")),
        (huge_frame, refusal("frame descriptor is out-of-bounds")),
    ] {
        let heap = allocation_counter::measure(|| drop(Image::decode(&file)));
        assert!(heap.bytes_max < 1 << 20, "{heap:?}");
        assert_eq!(pixels(&file), wanted);
    }
}

#[test]
fn a_file_in_no_accepted_format_says_so() {
    assert_eq!(pixels(b""), refusal("it is empty"));
    let radiance = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x80";
    for file in [&b"some notes about a picture"[..], &[0; 64], b"P6 1 1 255\nabc", radiance] {
        assert_eq!(pixels(file), refusal("unknown image type"));
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_damage_gives_an_image_of_the_measured_size_or_an_error(
        (_, mut file) in prop::sample::select(sound_files()),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut file) = *byte);
        if let Ok(image) = Image::decode(&file) {
            prop_assert_eq!(Image::measure(&file), Ok(image.size()));
        }
    }
}
