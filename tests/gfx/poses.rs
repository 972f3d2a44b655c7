//! Turned and scaled sprites, and the stack of offsets and scales, against plain geometry.

use std::f32::consts::FRAC_PI_2;

use deepwick::gfx::{
    Color, DrawList, IVec2, Image, Orientation, Paint, Pose, Rect, Sampling, Sprite, Style, Vec2,
    ivec2, vec2,
};
use proptest::prelude::*;

use crate::picture;
use crate::scenes::{extreme, extreme_rect};

const SIZE: IVec2 = ivec2(100, 100);

/// Its red is 1, and its green and blue are ten times its column and its row.
fn chart(size: IVec2) -> Sprite {
    Image::from_fn(size, |at| Color::rgb(1, at.x as u8 * 10, at.y as u8 * 10)).unwrap().into()
}

#[test]
fn a_quarter_turn_by_angle_is_exact() {
    let sprite = chart(ivec2(7, 20)).with_pivot(ivec2(2, 17));
    for (quarters, sampling) in
        (1..5).flat_map(|n| [Sampling::Nearest, Sampling::Smooth].map(|it| (n, it)))
    {
        let (at, angle) = (ivec2(50, 40), quarters as f32 * FRAC_PI_2);
        let turned = Style::PLAIN.oriented(Orientation::UPRIGHT.turned(quarters));
        let by_angle = picture(SIZE, |list| {
            list.sprite_posed(
                &sprite,
                Pose::from(at).rotated(angle),
                Paint::PLAIN.sampled(sampling),
            )
        });
        let exact = picture(SIZE, |list| list.sprite(&sprite, at, turned));
        let near = |(a, b): (&u32, &u32)| {
            a.to_be_bytes()
                .iter()
                .zip(b.to_be_bytes())
                .all(|(a, b)| a.abs_diff(b) <= u8::from(sampling == Sampling::Smooth))
        };
        assert!(by_angle.iter().zip(&exact).all(near), "{quarters} quarters, {sampling:?}");
    }
}

#[test]
fn a_scaled_figure_turns_round_on_its_pivot() {
    let figure = chart(ivec2(9, 12)).with_pivot(ivec2(3, 12));
    let pose = Pose::at(vec2(50.0, 60.0)).scaled(2.5);
    let facing = |orientation| {
        picture(SIZE, |list| list.sprite_posed(&figure, pose, Style::PLAIN.oriented(orientation)))
    };
    let mut mirrored = facing(Orientation::UPRIGHT);
    mirrored.chunks_mut(100).for_each(<[u32]>::reverse);
    assert!(mirrored == facing(Orientation::UPRIGHT.flipped_x()));
    assert!(
        mirrored
            == picture(SIZE, |list| list.sprite_posed(
                &figure,
                pose.stretched(vec2(-1.0, 1.0)),
                Style::PLAIN
            ))
    );
}

#[test]
fn a_sharp_enlargement_gives_every_texel_the_same_area_and_is_exact_at_whole_scales() {
    let enlarged = |lit: i32, width: i32| {
        let stripe =
            Image::from_fn(ivec2(5, 1), |at| Color::hex(if at.x == lit { 200 } else { 0 }))
                .unwrap();
        picture(ivec2(width, 1), |list| {
            list.sprite_in(&stripe.into(), list.bounds(), Paint::PLAIN.sharp())
        })
    };
    for lit in 0..5 {
        let pixels = enlarged(lit, 12);
        assert!(pixels.iter().sum::<u32>().abs_diff(480) <= 1, "{pixels:?}");
        assert!(pixels.iter().filter(|&&pixel| pixel % 200 != 0).count() <= 2);
        assert_eq!(enlarged(lit, 15).iter().filter(|&&pixel| pixel == 200).count(), 3);
    }
}

#[test]
fn smooth_sampling_takes_nothing_from_a_neighbour_in_the_sheet() {
    let sheet = Image::from_fn(ivec2(6, 6), |at| {
        Color::hex(if Rect::new(2, 2, 2, 2).contains(at) { 0xff } else { 0xff_0000 })
    })
    .unwrap();
    let sprite = Sprite::new(&sheet, Rect::new(2, 2, 2, 2));
    for angle in [0.0, 0.3] {
        let pose = Pose::at(vec2(30.0, 30.0)).scaled(9.0).rotated(angle);
        let pixels = picture(SIZE, |list| list.sprite_posed(&sprite, pose, Paint::PLAIN.smooth()));
        assert_eq!(pixels.iter().max(), Some(&0xff));
    }
}

/// One of each kind of thing, `scale` times as large, with its corner on `at`.
fn sampler(list: &mut DrawList, at: IVec2, scale: i32) {
    let (sprite, amber) = (chart(ivec2(5, 4)), Color::hex(0xffb040));
    let rect = |x, y, w, h| Rect::at(at + ivec2(x, y) * scale, ivec2(w, h) * scale);
    let point = |x: f32, y: f32| at.as_vec2() + vec2(x, y) * scale as f32;
    list.fill(rect(0, 0, 9, 3), amber);
    list.sprite_in(&sprite, rect(1, 4, 5, 4), Style::PLAIN);
    list.outline(rect(10, 0, 8, 8), scale, amber);
    list.clipped(rect(0, 10, 6, 9), |list| {
        list.ellipse_outline(rect(0, 10, 9, 9), 2 * scale, amber)
    });
    list.polygon(&[point(10.0, 10.0), point(19.0, 12.0), point(12.0, 19.0)], amber);
    list.sprite_posed(
        &sprite,
        Pose::at(point(24.0, 4.0)).scaled(scale as f32).rotated(1.0),
        Style::PLAIN,
    );
    list.light(rect(0, 0, 30, 9), [amber, Color::WHITE, Color::WHITE, amber]);
}

#[test]
fn offsets_and_scales_nest_and_apply_to_everything() {
    let stacked = picture(SIZE, |list| {
        list.shifted(ivec2(-4, 5), |list| {
            list.scaled(3.0, |list| list.shifted(ivec2(2, 1), |list| sampler(list, IVec2::ZERO, 1)))
        });
        assert_eq!(list.clip(), Rect::sized(SIZE));
    });
    assert!(stacked == picture(SIZE, |list| sampler(list, ivec2(2, 8), 3)));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_turned_sprite_has_the_texel_that_geometry_puts_under_each_pixel(
        angle in -7.0..7_f32,
        scale in (0.3..4_f32, 0.3..4_f32).prop_map(Vec2::from),
        at in (0.0..99_f32, 0.0..99_f32).prop_map(Vec2::from),
    ) {
        let sprite = chart(ivec2(25, 12)).with_pivot(ivec2(5, 9));
        let pose = Pose { at, scale, angle };
        let [nearest, smooth] = [Paint::PLAIN, Paint::PLAIN.smooth()].map(|paint| picture(SIZE, |list| list.sprite_posed(&sprite, pose, paint)));
        for (pixel, (nearest, smooth)) in Rect::sized(SIZE).points().zip(nearest.into_iter().zip(smooth)) {
            let texel = Vec2::from_angle(-angle).rotate(pixel.as_vec2() + 0.5 - at) / scale + vec2(5.0, 9.0);
            let whole = texel.floor().as_ivec2();
            if (texel - texel.round()).abs().min_element() > 0.001 {
                let inside = Rect::new(0, 0, 25, 12).contains(whole);
                prop_assert_eq!(nearest, if inside { 1 << 16 | (whole.x as u32 * 10) << 8 | (whole.y as u32 * 10) } else { 0 });
            }
            if Rect::new(1, 1, 23, 10).contains(whole) {
                let got = vec2((smooth >> 8 & 255) as f32, (smooth & 255) as f32);
                prop_assert!(got.abs_diff_eq((texel - 0.5) * 10.0, 1.0));
            }
        }
    }

    #[test]
    fn tiles_under_any_scale_have_no_seams(scale in 0.3..5_f32, offset in (-99..99, -99..99).prop_map(IVec2::from)) {
        let pixels = picture(SIZE, |list| list.scaled(scale, |list| list.shifted(offset, |list| {
            let first = list.clip().min().div_euclid(IVec2::splat(7));
            for cell in Rect::between(first, list.clip().max() / 7 + 1).points() {
                list.fill(Rect::at(cell * 7, IVec2::splat(7)), Color::WHITE.with_alpha(128));
            }
        })));
        prop_assert!(pixels.iter().all(|&pixel| pixel == 0x80_8080));
    }

    #[test]
    fn no_pose_or_transform_panics_or_leaves_its_clip(
        numbers in proptest::array::uniform6(prop_oneof![proptest::num::f32::ANY, -3.0..3_f32, 0.0..1e-4_f32, 0.0..1e9_f32]),
        rect in extreme_rect(),
        n in extreme(),
        sampling in proptest::sample::select(vec![Sampling::Nearest, Sampling::Smooth, Sampling::Sharp]),
    ) {
        let [x, y, wide, tall, angle, zoom] = numbers;
        let (sprite, paint) = (chart(ivec2(5, 4)), Paint::PLAIN.sampled(sampling));
        let draw = |list: &mut DrawList| {
            for sprite in [sprite.clone(), sprite.clone().with_pivot(rect.min())] {
                list.sprite_posed(&sprite, Pose { at: vec2(x, y), scale: vec2(wide, tall), angle }, paint);
                list.sprite_posed(&sprite, Pose::at(vec2(x, y)).scaled(wide), paint);
            }
            list.repeat(&sprite, rect, ivec2(n, n), paint);
            list.repeat(&sprite, list.clip(), rect.min(), paint);
            list.polygon(&[vec2(x, y), vec2(wide, tall), vec2(angle, zoom)], Color::WHITE);
            list.line(rect.min(), rect.size(), n, Color::WHITE);
            list.outline(rect, n, Color::WHITE);
            list.ellipse_outline(rect, n, Color::WHITE);
        };
        let clip = Rect::new(2, 3, 40, 37);
        let pixels = picture(SIZE, |list| list.clipped(clip, |list| {
            draw(list);
            list.scaled(zoom, |list| list.shifted(ivec2(n, 0), draw));
        }));
        prop_assert!(Rect::sized(SIZE).points().zip(pixels).all(|(at, pixel)| pixel == 0 || clip.contains(at)));
    }
}
