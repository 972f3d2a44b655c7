//! Several fonts on one line: fallback chains, and a font for each run.

use deepwick::gfx::{Align, Color, Font, FontRun, IVec2, Sprite, ivec2};

use super::{MONO, SANS, WHITE, art, strip, written};
use crate::{picture, sketch};

/// A font whose one glyph is a bar that fills its line, with `ascent` of it above the baseline.
fn bar(character: char, ascent: i32, height: i32) -> Font {
    let sprite = Sprite::from(art(&vec!["#"; height as usize], WHITE, Color::CLEAR));
    Font::from_sprites([(character, sprite, 1)], height).unwrap().with_baseline(ascent)
}

#[test]
fn letters_stand_on_the_baseline() {
    for font in [Font::new(&SANS, 20.0), Font::in_cells(&MONO, 20.0, ivec2(14, 40))] {
        let foot = written(&font, "H").iter().rposition(|row| row.contains('#')).unwrap();
        assert_eq!(foot as i32 + 1, font.baseline());
    }
}

#[test]
fn a_chain_shares_a_baseline_and_its_line_holds_every_font() {
    let rest = bar('b', 3, 3).with_fallback(&bar('c', 1, 3)).with_fallback(&bar('a', 2, 2));
    let font = bar('a', 1, 1).with_fallback(&rest);
    assert_eq!(written(&font, "abc"), [".#.", ".#.", "###", "..#", "..#"]);
    assert_eq!(font.baseline(), 3);
    assert!(font.has_glyph('c') && !font.has_glyph('d'));
}

#[test]
fn a_fallback_keeps_its_kerning() {
    let sans = Font::new(&SANS, 40.0);
    let font = bar('a', 1, 1).with_fallback(&sans);
    for _ in 0..2 {
        assert_eq!(font.width("AVa"), sans.width("AV") + 1);
    }
}

#[test]
fn a_fallback_glyph_is_made_to_fit_a_cell() {
    let cells = strip(&["....", "#...", "#...", "...."], "H");
    let ring = strip(&["####", "#..#", "#..#", "####"], "o");
    let font = cells.with_fallback(&ring.enlarged(3));
    assert_eq!(written(&font, "Ho"), ["....####", "#...#..#", "#...#..#", "....####"]);

    // Cut off and not shrunk, the hexagon would miss the cell altogether.
    let font = strip(&["."], "a").enlarged(12).with_fallback(&Font::new(&SANS, 90.0));
    let hexagon = written(&font, "⬡");
    assert_eq!((font.cell_size(), &hexagon[6][5..7]), (ivec2(12, 12), ".."));
    assert!(hexagon.iter().filter(|row| row.contains(['#', '+'])).count() >= 10, "{hexagon:#?}");
}

#[test]
fn runs_share_a_baseline_and_each_line_is_as_tall_as_its_fonts() {
    let (small, tall, deep) = (bar('a', 1, 1), bar('b', 2, 2), bar('c', 1, 2));
    let runs =
        [(&small, "a", WHITE), (&tall, "b", WHITE), (&deep, "c", WHITE), (&small, " aa", WHITE)];
    let runs = runs.map(FontRun::from);
    let drawn =
        sketch(ivec2(3, 4), |list| _ = list.mixed_paragraph(list.bounds(), Align::Left, &runs));
    assert_eq!(drawn, [".#.", "###", "..#", "##."]);
    assert_eq!(FontRun::measure(&runs, 3), ivec2(3, 4));
    let line = sketch(ivec2(3, 3), |list| {
        assert_eq!(list.mixed_text(IVec2::ZERO, &runs[..3]), ivec2(3, 0));
    });
    assert_eq!(line, drawn[..3]);
}

#[test]
fn kerning_crosses_runs_of_one_font_only() {
    let (font, other, size) = (Font::new(&SANS, 40.0), Font::new(&SANS, 41.0), ivec2(80, 50));
    let clone = font.clone();
    let runs = |second| [FontRun::new(&font, "A", WHITE), FontRun::new(second, "V", WHITE)];
    let whole = picture(size, |list| _ = list.text(&font, IVec2::ZERO, "AV", WHITE));
    assert!(picture(size, |list| _ = list.mixed_text(IVec2::ZERO, &runs(&clone))) == whole);
    assert_eq!(FontRun::measure(&runs(&other), 99).x, font.width("A") + other.width("V"));
}
