//! The reference against true arithmetic.

use deepwick::gfx::{Color, Rect, ivec2};
use proptest::prelude::*;

use crate::reference::{add, flash, ink, lit, multiply, over, rgb};

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

/// Checks `operation` against `truth`, which works in fractions of one, over a dense grid.
fn within_one(operation: impl Fn([u8; 3]) -> [u8; 3], truth: impl Fn([f64; 3]) -> f64) {
    for a in 0..=255 {
        for b in 0..=255 {
            for c in (0..=255).step_by(15) {
                let exact = (truth([a, b, c].map(|n| f64::from(n) / 255.0)) * 255.0).round();
                let got = operation([a, b, c])[0];
                assert!((f64::from(got) - exact).abs() <= 1.0, "{a} {b} {c}: {got}, not {exact}");
            }
        }
    }
}

#[test]
fn blending_is_within_one() {
    within_one(
        |[source, alpha, under]| over(grey(source).with_alpha(alpha), Color::WHITE, [under; 3]),
        |[source, alpha, under]| source * alpha + under * (1.0 - alpha),
    );
}

#[test]
fn tinting_is_within_one() {
    within_one(
        |[source, tint, under]| over(grey(source), grey(tint), [under; 3]),
        |[source, tint, _]| source * tint,
    );
}

#[test]
fn opacity_is_within_one() {
    within_one(
        |[source, opacity, under]| over(grey(source), Color::WHITE.with_alpha(opacity), [under; 3]),
        |[source, opacity, under]| source * opacity + under * (1.0 - opacity),
    );
}

#[test]
fn a_glyph_is_within_one() {
    within_one(
        |[coverage, color, under]| ink(coverage, grey(color), [under; 3]),
        |[coverage, color, under]| color * coverage + under * (1.0 - coverage),
    );
}

#[test]
fn adding_is_within_one() {
    within_one(
        |[source, tint, under]| add(grey(source), grey(tint), [under; 3]),
        |[source, tint, under]| (source * tint + under).min(1.0),
    );
}

#[test]
fn multiplying_is_within_one() {
    within_one(
        |[source, alpha, under]| multiply(grey(source).with_alpha(alpha), Color::WHITE, [under; 3]),
        |[source, alpha, under]| under * (source * alpha + 1.0 - alpha),
    );
}

#[test]
fn flashing_is_within_one_and_a_silhouette_is_exact() {
    within_one(
        |[source, amount, color]| {
            flash(grey(source), Color::WHITE, grey(color).with_alpha(amount), [0; 3])
        },
        |[source, amount, color]| source * (1.0 - amount) + color * amount,
    );
    assert!(
        (0..=255).all(|level| flash(grey(99), Color::WHITE, grey(level), [7; 3]) == [level; 3])
    );
}

#[test]
fn the_tone_curve_is_within_one() {
    within_one(
        |[art, level, _]| [crate::reference::field::exposed(art, level); 3],
        |[art, level, _]| {
            let lit = (art * level * 255.0 / 64.0).min(2.0);
            lit - lit * lit / 4.0
        },
    );
}

#[test]
fn white_and_full_alpha_and_no_alpha_are_exact() {
    for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
        assert_eq!(over(grey(a), Color::WHITE, [b; 3]), [a; 3]);
        assert_eq!(over(grey(a).with_alpha(0), grey(a), [b; 3]), [b; 3]);
        assert_eq!(over(grey(a), Color::WHITE.with_alpha(0), [b; 3]), [b; 3]);
        let at = ivec2(0, a.into());
        assert_eq!(lit([Color::WHITE; 4], Rect::new(0, 0, 1, 256), at, [b; 3]), [b; 3]);
    }
}

#[test]
fn slow_light_passes_through_every_level() {
    let corners = [Color::BLACK, Color::BLACK, Color::WHITE, Color::WHITE];
    let level = |y| lit(corners, Rect::new(0, 0, 1, 2000), ivec2(0, y), [255; 3])[0];
    assert_eq!((level(0), level(1999)), (0, 255));
    assert!((1..2000).all(|y| level(y).abs_diff(level(y - 1)) <= 1));
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn light_is_within_one(levels: [u8; 4], under: u8, w in 1..300, h in 1..300, top in 0..32, x in 0..300) {
        let (rect, x) = (Rect::new(0, top, w, h), x % w);
        let [a, b, c, d] = levels.map(f64::from);
        for y in 0..h {
            let (u, v) = ((f64::from(x) + 0.5) / f64::from(w), (f64::from(y) + 0.5) / f64::from(h));
            let light = (a + (b - a) * u) * (1.0 - v) + (c + (d - c) * u) * v;
            let got = lit(levels.map(grey), rect, ivec2(x, top + y), rgb(grey(under)))[0];
            prop_assert!((f64::from(got) - (light * f64::from(under) / 255.0).round()).abs() <= 1.0);
        }
    }
}
