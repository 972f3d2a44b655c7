//! Fonts and layout.

mod bitmap;
mod fallback;
mod sharing;
mod wrapping;

use std::sync::LazyLock;

use deepwick::gfx::{
    Align, Color, DrawList, Font, Frame, IVec2, Image, Options, Rect, Renderer, Sheet, SimdLevel,
    Typeface, ivec2,
};
use proptest::prelude::*;

use crate::scenes::{color, extreme_rect};
use crate::{picture, reference, sketch};

const WHITE: Color = Color::WHITE;
static MONO: LazyLock<Typeface> =
    LazyLock::new(|| Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap());
static SANS: LazyLock<Typeface> =
    LazyLock::new(|| Typeface::from_bytes(dejavu::sans::regular()).unwrap());

/// An image from rows of text: `#` is `ink`, `r` is red, `-` is mid grey, and the rest is `paper`.
fn art(rows: &[&str], ink: Color, paper: Color) -> Image {
    let pixel = |at: IVec2| match rows[at.y as usize].as_bytes()[at.x as usize] {
        b'#' => ink,
        b'r' => Color::hex(0xff_0000),
        b'-' => Color::hex(0x80_8080),
        _ => paper,
    };
    Image::from_fn(ivec2(rows[0].len() as i32, rows.len() as i32), pixel).unwrap()
}

/// A fixed-width font from one row of cells.
fn strip(rows: &[&str], characters: &str) -> Font {
    let image = art(rows, WHITE, Color::CLEAR);
    let cell = image.size() / ivec2(characters.chars().count() as i32, 1);
    Font::from_sheet(&Sheet::new(&image, cell).unwrap(), characters).unwrap()
}

/// One line of white text, in a picture of just its size.
fn written(font: &Font, text: &str) -> Vec<String> {
    let size = ivec2(font.width(text), font.cell_size().y);
    sketch(size, |list| _ = list.text(font, IVec2::ZERO, text, WHITE))
}

#[test]
fn invisible_characters_draw_nothing_and_take_no_room() {
    let hidden = "\u{feff}A\u{200b}\u{ad}\u{200d}\u{fe0f}\u{2060}\u{200e}\u{e0100}V";
    let fonts =
        [Font::new(&SANS, 40.0), Font::in_cells(&MONO, 8.0, ivec2(6, 10)), strip(&["#.#."], "AV")];
    for font in fonts {
        assert_eq!(written(&font, hidden), written(&font, "AV"));
    }
}

#[test]
fn a_proportional_font_is_spaced_and_kerned() {
    let font = Font::new(&SANS, 40.0);
    assert!(font.width("ii") < font.width("W"));
    assert!(font.width("AV") < font.width("A") + font.width("V"));
}

#[test]
fn each_run_has_its_own_colour() {
    let font = Font::in_cells(&MONO, 8.0, ivec2(1, 1));
    let runs = [("█", Color::hex(0xff_0000)), ("██", Color::hex(0xff))];
    let pixels =
        picture(ivec2(2, 2), |list| _ = list.paragraph(&font, list.bounds(), Align::Left, &runs));
    assert_eq!(pixels, [0xff_0000, 0xff, 0xff, 0]);
}

#[test]
fn box_characters_join() {
    let font = Font::in_cells(&MONO, 5.0, ivec2(5, 5));
    let drawn = sketch(ivec2(20, 5), |list| _ = list.text(&font, ivec2(0, 0), "╔╤╣┘", WHITE));
    let expected = [
        "...........#.#...#..",
        ".###########.#...#..",
        ".#...........#.###..",
        ".#.#########.#......",
        ".#.#...#...#.#......",
    ];
    assert_eq!(drawn, expected);
    for size in 7..40 {
        let font = Font::new(&MONO, size as f32);
        let rule = sketch(font.cell_size() * ivec2(4, 1), |list| {
            _ = list.text(&font, ivec2(0, 0), "─┼┴─", WHITE)
        });
        assert!(rule.iter().any(|row| row.bytes().all(|mark| mark == b'#')), "a seam at {size}");
    }
}

#[test]
fn a_missing_character_is_a_hollow_box() {
    let font = Font::in_cells(&MONO, 6.0, ivec2(6, 6));
    let drawn = sketch(ivec2(6, 6), |list| list.glyph(&font, ivec2(0, 0), '字', WHITE));
    assert_eq!(drawn, ["......", ".####.", ".#..#.", ".#..#.", ".####.", "......"]);
}

/// What fontdue gives for a character, centred in a cell on the baseline that its metrics imply.
fn coverage(character: char, size: f32, cell: IVec2) -> Vec<u8> {
    static FACE: LazyLock<fontdue::Font> = LazyLock::new(|| {
        fontdue::Font::from_bytes(dejavu::sans_mono::regular(), Default::default()).unwrap()
    });
    let (line, (metrics, bitmap)) =
        (FACE.horizontal_line_metrics(size).unwrap(), FACE.rasterize(character, size));
    let baseline =
        line.ascent.round() as i32 + (cell.y - line.new_line_size.round() as i32).div_euclid(2);
    let (w, h) = (metrics.width as i32, metrics.height as i32);
    let ink = Rect::new((cell.x - w) / 2, baseline - h - metrics.ymin, w, h);
    let level = |at: IVec2| {
        if ink.contains(at) { bitmap[((at.y - ink.y) * w + at.x - ink.x) as usize] } else { 0 }
    };
    Rect::sized(cell).points().map(level).collect()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_cell_equals_the_reference_at_every_level(
        character in proptest::char::range(' ', '~'),
        size in 6..50_u8,
        cell in (1..50, 1..50).prop_map(IVec2::from),
        (color, background) in (color(), color()),
    ) {
        let font = Font::in_cells(&MONO, size.into(), cell);
        let under = reference::over(background, WHITE, [0; 3]);
        let pixel = |coverage| Color::from(reference::ink(coverage, color, under)).to_hex();
        let expected: Vec<u32> = coverage(character, size.into(), cell).into_iter().map(pixel).collect();
        for simd in SimdLevel::available() {
            let (mut frame, mut list) = (Frame::new(cell), DrawList::new(cell));
            list.cell(&font, IVec2::ZERO, character, color, background);
            Renderer::with_options(Options { simd, ..Options::default() }).render(&list, frame.target());
            prop_assert_eq!(frame.pixels(), &expected);
        }
    }

    #[test]
    fn any_text_at_any_size_measures_as_it_draws(text in "[ a\n\t─-▟\\PC]{0,6}", size: f32, rect in extreme_rect(), cells: bool) {
        let font = if cells { Font::in_cells(&MONO, size, rect.size().min(ivec2(99, 99))) } else { Font::new(&MONO, size) };
        let height = DrawList::new(ivec2(50, 50)).paragraph(&font, rect, Align::Centre, &[(&text, WHITE)]);
        prop_assert_eq!(height, font.measure(&[(&text, WHITE)], rect.w).y);
    }
}
