//! A font's memory, and sharing it between clones and threads.

use allocation_counter::measure;
use deepwick::gfx::{Align, DrawList, Font, FontRun, IVec2, ivec2};

use super::{MONO, SANS, WHITE, strip, written};

#[test]
fn threads_share_a_font() {
    let text = "AVATAR, Жук ╬ 𠀀";
    let (font, expected) = (Font::new(&SANS, 20.0), written(&Font::new(&SANS, 20.0), text));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(written(&font, text), expected));
        }
    });
}

#[test]
fn a_clone_draws_known_glyphs_without_allocating() {
    let font = strip(&["#"], "a").enlarged(9).with_fallback(&Font::new(&SANS, 12.0));
    let (other, mut list) = (Font::new(&SANS, 20.0), DrawList::new(ivec2(200, 200)));
    let mut draw = |font: &Font| {
        let text = "a Жук-╬ 灯り。\u{200b}𠀀";
        list.reset(ivec2(200, 200));
        let runs = [FontRun::new(font, text, WHITE), FontRun::new(&other, text, WHITE)];
        list.mixed_paragraph(list.bounds(), Align::Left, &runs);
    };
    draw(&font);
    assert_eq!(measure(|| draw(&font.clone())).count_total, 0);
}

#[test]
fn glyphs_stay_within_16_mib_and_are_still_right_after_that() {
    for (side, count) in [(256, 200), (1, 150_000)] {
        let new = || Font::in_cells(&MONO, 200.0, IVec2::splat(side));
        let font = new();
        let fill =
            || ('Ā'..).take(count).for_each(|it| _ = font.width(it.encode_utf8(&mut [0; 4])));
        // Making one glyph needs a little on top.
        let peak = measure(fill).bytes_max;
        assert!(peak < 17 << 20, "{peak} bytes");
        assert!(written(&font, "Ā@") == written(&new(), "Ā@"));
        assert_eq!(measure(|| _ = font.width("Ā@")).count_total, 0);
    }
}
