//! Fonts from sheets and sprites.

use deepwick::gfx::{
    Align, CP437, Color, DrawList, Font, FontError, FontRun, IVec2, Image, Sheet, Sprite, ivec2,
};
use proptest::prelude::*;

use super::{MONO, WHITE, art, strip, written};
use crate::picture;
use crate::scenes::extreme_rect;

const MAGENTA: Color = Color::hex(0xff_00ff);
const LETTERS: [&str; 3] = ["#.#..#.....", "###..#.....", "........#.."];

fn letters() -> Sheet {
    let image = art(&LETTERS, WHITE, Color::CLEAR);
    Sheet::spaced(&image, ivec2(3, 3), IVec2::ZERO, ivec2(1, 0)).unwrap()
}

#[test]
fn a_sheet_gives_a_fixed_width_font() {
    let font = Font::from_sheet(&letters(), "Hi,").unwrap();
    assert_eq!(written(&font, "iH ,"), [".#.#.#......", ".#.###......", ".........#.."]);
    assert_eq!((font.cell_size(), font.baseline()), (ivec2(3, 3), 2));
    assert_eq!(font.measure(&[("Hi Hi", WHITE)], 9), ivec2(6, 6));
}

#[test]
fn a_faint_shadow_does_not_move_the_baseline() {
    let image = art(&["#", "#", "."], WHITE, WHITE.with_alpha(30));
    let font = Font::from_sprites([('H', image.into(), 1)], 3).unwrap();
    assert_eq!(font.baseline(), 2);
}

#[test]
fn a_proportional_font_is_as_wide_as_its_ink() {
    let font = Font::from_sheet_proportional(&letters(), "Hi,", 1).unwrap();
    assert_eq!(written(&font, "iH\u{a0},"), ["#.#.#.....", "#.###.....", "........#."]);
}

#[test]
fn enlarging_makes_each_pixel_a_square() {
    let font = Font::from_sheet_proportional(&letters(), "Hi,", 1).unwrap().enlarged(2);
    let [top, middle, bottom] = ["##..##......", "######......", "........##.."];
    assert_eq!(written(&font, "H,"), [top, top, middle, middle, bottom, bottom]);
    assert_eq!(font.baseline(), 4);
    assert!(font.enlarged(i32::MAX).cell_size().max_element() <= Font::MAX_SIZE);
}

#[test]
fn a_newline_among_the_characters_skips_to_the_next_row() {
    let sheet = Sheet::new(&art(&["..", "#.", "..", ".#"], WHITE, Color::CLEAR), IVec2::ONE);
    assert_eq!(
        written(&Font::from_sheet(&sheet.unwrap(), "a\nbc\n\nde").unwrap(), "abcde"),
        [".#..#"]
    );
}

#[test]
fn sprites_are_placed_by_their_pivots_and_advances() {
    let dot = Sprite::from(art(&["#"], Color::BLACK, Color::CLEAR));
    let glyphs = [('\'', dot.clone(), 1), ('.', dot.with_pivot(ivec2(-1, -2)), 3)];
    assert_eq!(
        written(&Font::from_sprites(glyphs, 3).unwrap(), "'.'"),
        ["#...#", ".....", "..#.."]
    );
}

#[test]
fn cp437_sheets_look_the_same_on_any_background() {
    // Each cell shows its own number in binary, except that the space is empty.
    let inked = |at: IVec2| {
        let number = at.y * 16 + at.x / 8;
        number != 32 && number >> (7 - at.x % 8) & 1 == 1
    };
    let (gold, blue) = (Color::hex(0xff_c000), Color::hex(0x40));
    for ink in [WHITE, Color::hex(0xa8_a8a8)] {
        for paper in [Color::CLEAR, MAGENTA, Color::BLACK, Color::hex(0x03_0503)] {
            let image = Image::from_fn(ivec2(128, 16), |at| if inked(at) { ink } else { paper });
            let font = Font::cp437(&image.unwrap()).unwrap();
            let known = [1, 31, 65, 127, 128, 176, 206, 225, 225, 254];
            let all = CP437.into_iter().zip(0..).filter(|&(character, _)| character != ' ');
            for (character, number) in "☺▼A⌂Ç░╬ßβ■".chars().zip(known).chain(all) {
                let bit = |x: i32| if number >> (7 - x) & 1 == 1 { gold } else { blue }.to_hex();
                let drawn = picture(ivec2(8, 1), |list| {
                    list.cell(&font, IVec2::ZERO, character, gold, blue)
                });
                assert!(drawn.into_iter().eq((0..8).map(bit)), "{character}: {ink:?} on {paper:?}");
            }
        }
    }
}

#[test]
fn coloured_glyphs_keep_their_colours_and_are_tinted() {
    for paper in [Color::CLEAR, MAGENTA, Color::BLACK] {
        let sheet = Sheet::new(&art(&["#..r#.r....."], WHITE, paper), ivec2(3, 1)).unwrap();
        let font = Font::from_sheet(&sheet, "A♣♥ ").unwrap();
        let drawn = picture(ivec2(6, 1), |list| {
            list.fill(list.bounds(), Color::hex(9));
            list.text(&font, IVec2::ZERO, "♣♥", Color::hex(0x80_ff00));
        });
        assert_eq!(drawn, [0x80_0000, 0x80_ff00, 9, 0x80_0000, 9, 9], "on {paper:?}");
    }
}

#[test]
fn grey_is_a_soft_edge_on_black_and_a_shade_on_magenta() {
    let drawn = |paper| {
        let sheet = Sheet::new(&art(&["#-.."], WHITE, paper), ivec2(2, 1)).unwrap();
        let font = Font::from_sheet(&sheet, "A ").unwrap();
        picture(ivec2(2, 1), |list| list.cell(&font, IVec2::ZERO, 'A', WHITE, Color::hex(0xff)))
    };
    assert_eq!(drawn(Color::BLACK), [0xff_ffff, 0x80_80ff]);
    assert_eq!(drawn(MAGENTA), [0xff_ffff, 0x80_8080]);
}

#[test]
fn a_font_that_cannot_be_made_says_why() {
    let says = |font: Result<Font, FontError>, cause: &str| {
        let message = font.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    let image = |size| Image::from_fn(size, |_| WHITE).unwrap();
    says(Font::from_sheet(&letters(), "abcd"), "no cell for 'd'; the sheet has 3 columns");
    says(Font::from_sheet(&letters(), ""), "no characters");
    says(Font::cp437(&image(ivec2(130, 128))), "130x128 pixels; expected 16 columns");
    says(Font::cp437(&image(ivec2(8, 8))), "expected 16 columns");
    says(Font::from_sprites([('a', image(ivec2(1025, 1)).into(), 1)], 8), "'a' is too large");
    says(Font::from_sprites([('a', image(IVec2::ONE).into(), 1)], 0), "a line height of 0");
}

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![6 => -3..12, 1 => any::<i32>(), 1 => Just(i32::MIN), 1 => Just(i32::MAX)]
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn any_mixture_of_fonts_measures_as_it_draws(
        texts in proptest::array::uniform3("[Hia ,\r\n─\u{301}\u{200d}\\PC]{0,4}"),
        [gap, pivot, advance, times, baseline] in proptest::array::uniform5(number()),
        rect in extreme_rect(),
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let sprite = letters().get(0).unwrap().with_pivot(IVec2::splat(pivot));
        let fonts = [
            strip(&["#"], "i").enlarged(times),
            Font::from_sheet_proportional(&letters(), "Hi,", gap).unwrap().with_baseline(baseline),
            Font::from_sprites([('a', sprite, advance)], 3).unwrap_or_else(|_| strip(&["."], "a")),
            Font::in_cells(&MONO, 30.0, rect.size().min(ivec2(9, 9))),
            Font::new(&MONO, 20.0),
        ];
        let chains = [0, 1, 2].map(|at| fonts[order[at]].with_fallback(&fonts[order[at + 1]]));
        let runs = [0, 1, 2].map(|at| FontRun::new(&chains[at], &texts[at], WHITE));
        let mut list = DrawList::new(ivec2(50, 50));
        list.mixed_text(rect.min(), &runs);
        let height = list.mixed_paragraph(rect, Align::Right, &runs);
        prop_assert_eq!(height, FontRun::measure(&runs, rect.w).y);
    }
}
