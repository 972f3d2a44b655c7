//! Fonts and layout.

use std::sync::LazyLock;

use deepwick::gfx::{Align, Color, DrawList, Font, Rect, Typeface, ivec2};
use proptest::prelude::*;

use crate::exactness::extreme_rect;
use crate::{picture, sketch};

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
fn a_cell_equals_a_glyph_over_a_fill() {
    let (font, back) = (Font::in_cells(&MONO, 17.0, ivec2(21, 20)), Color::hex(0x20_4060));
    for character in ['@', ' ', 'g', '字'] {
        let fast =
            picture(ivec2(21, 20), |list| list.cell(&font, ivec2(0, 0), character, WHITE, back));
        let slow = picture(ivec2(21, 20), |list| {
            list.fill(list.bounds(), back);
            list.glyph(&font, ivec2(0, 0), character, WHITE);
        });
        assert_eq!(fast, slow);
        assert_eq!(fast.iter().all(|&pixel| pixel == back.to_hex()), character == ' ');
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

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
