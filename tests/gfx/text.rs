//! Fonts and layout.

use std::sync::LazyLock;

use deepwick::gfx::{
    Align, Color, DrawList, Font, Frame, IVec2, Options, Rect, Renderer, SimdLevel, Typeface, ivec2,
};
use proptest::prelude::*;

use crate::scenes::{color, extreme_rect};
use crate::{picture, reference, sketch};

const WHITE: Color = Color::WHITE;
static MONO: LazyLock<Typeface> =
    LazyLock::new(|| Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap());

/// Checks that `text`, wrapped to `columns`, looks like `lines` drawn one by one.
fn wraps(text: &str, columns: i32, align: Align, lines: &[&str]) {
    let font = Font::in_cells(&MONO, 8.0, ivec2(6, 10));
    let size = ivec2(columns * 6, 60);
    let wrapped = picture(size, |list| {
        let (head, tail) = text.split_at(2);
        let height = list.paragraph(&font, list.bounds(), align, &[(head, WHITE), (tail, WHITE)]);
        assert_eq!(height, lines.len() as i32 * 10, "{text:?}");
        assert_eq!(font.measure(&[(text, WHITE)], size.x).y, height);
    });
    let plain = picture(size, |list| {
        lines
            .iter()
            .zip(0..)
            .for_each(|(line, y)| _ = list.text(&font, ivec2(0, y * 10), line, WHITE));
    });
    assert!(wrapped == plain, "{text:?} should wrap as {lines:?}");
}

#[test]
fn lines_break_at_spaces_and_newlines_and_inside_long_words() {
    wraps("the wick burns", 8, Align::Left, &["the wick", "burns"]);
    wraps("oil   lamp", 5, Align::Left, &["oil", "lamp"]);
    wraps("up\r\n\r\n  down", 9, Align::Left, &["up", "", "  down"]);
    wraps("a lamplighter", 5, Align::Left, &["a", "lampl", "ighte", "r"]);
}

#[test]
fn lines_align_without_their_trailing_spaces() {
    wraps("deep mine ox", 6, Align::Right, &["  deep", "  mine", "    ox"]);
    wraps("deep mine ox", 6, Align::Centre, &[" deep", " mine", "  ox"]);
}

#[test]
fn a_proportional_font_is_spaced_and_kerned() {
    let font = Font::new(&Typeface::from_bytes(dejavu::sans::regular()).unwrap(), 40.0);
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

#[test]
fn a_line_that_does_not_fit_is_not_drawn() {
    let font = Font::in_cells(&MONO, 8.0, ivec2(1, 2));
    let drawn = sketch(ivec2(1, 4), |list| {
        _ = list.paragraph(&font, Rect::new(0, 0, 1, 3), Align::Left, &[("██", WHITE)])
    });
    assert_eq!(drawn, ["#", "#", ".", "."]);
}
