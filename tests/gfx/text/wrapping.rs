//! Where lines break, and which of them are drawn.

use std::time::{Duration, Instant};

use deepwick::gfx::{Align, DrawList, Font, Rect, ivec2};

use super::{MONO, SANS, WHITE};
use crate::{picture, sketch};

/// Checks that `text`, wrapped to `columns`, looks like `lines` drawn one by one, wherever it is
/// cut into runs.
fn wraps(text: &str, columns: i32, align: Align, lines: &[&str]) {
    let font = Font::in_cells(&MONO, 8.0, ivec2(6, 10));
    let size = ivec2(columns * 6, 60);
    let plain = picture(size, |list| {
        for (line, y) in lines.iter().zip(0..) {
            list.text(&font, ivec2(0, y * 10), line, WHITE);
        }
    });
    for (cut, _) in text.char_indices() {
        let runs = [(&text[..cut], WHITE), ("", WHITE), (&text[cut..], WHITE)];
        let wrapped = picture(size, |list| {
            let height = list.paragraph(&font, list.bounds(), align, &runs);
            assert_eq!(height, lines.len() as i32 * 10, "{runs:?}");
            assert_eq!(font.measure(&runs, size.x).y, height);
        });
        assert!(wrapped == plain, "{runs:?} should wrap as {lines:?}");
    }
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
fn japanese_wraps_between_characters_but_keeps_its_punctuation() {
    wraps("a 灯りが消える", 4, Align::Left, &["a 灯り", "が消える"]);
    wraps("油がない。走れ", 4, Align::Left, &["油がな", "い。走れ"]);
    wraps("彼は「火」だ", 3, Align::Left, &["彼は", "「火」", "だ"]);
}

#[test]
fn hyphens_and_zero_width_spaces_break_and_no_break_spaces_hold() {
    wraps("oil-lamp", 6, Align::Left, &["oil-", "lamp"]);
    wraps("oil\u{200b}lamp", 6, Align::Left, &["oil", "lamp"]);
    wraps("oil\u{ad}lamp", 6, Align::Left, &["oil", "lamp"]);
    wraps("a 10\u{a0}kg", 5, Align::Left, &["a", "10 kg"]);
    wraps("a feu  !", 7, Align::Left, &["a", "feu  !"]);
    wraps("a\u{2028}b\rc\n", 5, Align::Left, &["a", "b", "c"]);
}

#[test]
fn a_long_word_is_not_split_before_a_mark() {
    wraps("cafe\u{301}s", 4, Align::Left, &["caf", "e\u{301}s"]);
    wraps("กกกิก", 3, Align::Left, &["กก", "กิก"]);
    wraps("e\u{301}\u{302}a", 1, Align::Left, &["e", "a"]);
}

#[test]
fn the_first_line_is_always_drawn_and_later_ones_only_if_they_fit() {
    let font = Font::in_cells(&MONO, 8.0, ivec2(1, 3));
    let drawn = |height| {
        let rect = Rect::new(0, 1, 1, height);
        let draw =
            |list: &mut DrawList| _ = list.paragraph(&font, rect, Align::Left, &[("██", WHITE)]);
        sketch(ivec2(1, 7), draw).concat()
    };
    assert_eq!([6, 5, 1, 0].map(drawn), [".######", ".###...", "###....", ".###..."]);
}

#[test]
fn a_22_pixel_label_lies_inside_a_24_pixel_button() {
    let (font, button) = (Font::new(&SANS, 22.0), Rect::new(0, 4, 99, 24));
    assert!(font.cell_size().y > button.h);
    let rows = sketch(ivec2(99, 32), |list| {
        list.paragraph(&font, button, Align::Centre, &[("Play", WHITE)]);
    });
    let inked: Vec<_> = (0..32).filter(|&y| rows[y].contains(['#', '+'])).collect();
    assert!(inked.len() > 15 && inked.iter().all(|y| (4..28).contains(y)), "{inked:?}");
}

#[test]
fn wrapping_takes_time_in_proportion_to_length() {
    let (font, start) = (Font::new(&SANS, 12.0), Instant::now());
    for piece in ["a", " ", "\u{301}", "\u{200b}", "。", "( ", "🇫", "a "] {
        font.measure(&[(&piece.repeat(200_000), WHITE)], 20);
        font.measure(&vec![(piece, WHITE); 200_000], 20);
        assert!(start.elapsed() < Duration::from_secs(20), "{piece:?}");
    }
}
