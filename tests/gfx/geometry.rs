//! Shapes, pivots, the camera and the light map.

use deepwick::gfx::{
    Camera, Color, IVec2, Image, LightMap, NineSlice, Orientation, Rect, Sample, Sprite, Style,
    Vec2, ivec2, vec2,
};
use proptest::prelude::*;

use crate::scenes::{extreme, extreme_rect};
use crate::{picture, sketch};

const WHITE: Color = Color::WHITE;

fn sprite(rows: &[&str]) -> Sprite {
    let ink = |at: IVec2| {
        if rows[at.y as usize].as_bytes()[at.x as usize] == b'#' { WHITE } else { Color::CLEAR }
    };
    Image::from_fn(ivec2(rows[0].len() as i32, rows.len() as i32), ink).unwrap().into()
}

#[test]
fn a_line_is_the_same_from_either_end() {
    for (a, b) in [(ivec2(0, 0), ivec2(6, 2)), (ivec2(6, 2), ivec2(0, 0))] {
        assert_eq!(
            sketch(ivec2(7, 3), |list| list.line(a, b, 1, WHITE)),
            ["##.....", "..###..", ".....##"]
        );
    }
    let steep = sketch(ivec2(4, 4), |list| list.line(ivec2(2, 0), ivec2(1, 3), 1, WHITE));
    assert_eq!(steep, ["..#.", "..#.", ".#..", ".#.."]);
}

#[test]
fn a_thick_line_is_equally_thick_at_every_angle() {
    let level = sketch(ivec2(6, 4), |list| list.line(ivec2(1, 2), ivec2(4, 2), 2, WHITE));
    assert_eq!(level, ["......", ".####.", ".####.", "......"]);
    for degrees in (0..360).step_by(5) {
        let way = (Vec2::from_angle((degrees as f32).to_radians()) * 80.0).as_ivec2();
        let pixels =
            picture(ivec2(200, 200), |list| list.line(ivec2(100, 100), way + 100, 9, WHITE));
        let thickness = pixels.iter().filter(|&&pixel| pixel != 0).count() as f32
            / (way.as_vec2().length() + 1.0);
        assert!((thickness - 9.0).abs() < 0.4, "{thickness} at {degrees} degrees");
    }
}

#[test]
fn polygons_that_share_a_side_cover_each_pixel_once() {
    let corners = [vec2(0.0, 0.0), vec2(30.0, 0.0), vec2(30.0, 40.0), vec2(0.0, 40.0)];
    for middle in [vec2(15.0, 20.0), vec2(7.5, 7.5), vec2(22.31, 35.9)] {
        let pixels = picture(ivec2(30, 40), |list| {
            (0..4).for_each(|n| {
                list.polygon(&[corners[n], corners[(n + 1) % 4], middle], WHITE.with_alpha(128))
            });
        });
        assert_eq!(pixels, [0x80_8080; 1200]);
    }
}

#[test]
fn circles_are_round() {
    let disc = sketch(ivec2(7, 7), |list| list.circle(ivec2(3, 3), 3, WHITE));
    assert_eq!(disc, ["..###..", ".#####.", "#######", "#######", "#######", ".#####.", "..###.."]);
    let ring = sketch(ivec2(7, 7), |list| list.circle_outline(ivec2(3, 3), 3, 1, WHITE));
    assert_eq!(ring, ["..###..", ".#...#.", "#.....#", "#.....#", "#.....#", ".#...#.", "..###.."]);
}

#[test]
fn an_outline_lies_inside_its_rectangle() {
    let frame = sketch(ivec2(5, 4), |list| list.outline(Rect::new(1, 0, 4, 3), 1, WHITE));
    assert_eq!(frame, [".####", ".#..#", ".####", "....."]);
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let panel = NineSlice::new(&sprite(&["#.#", ".#.", "#.."]), 1);
    let drawn = sketch(ivec2(5, 4), |list| list.nine_slice(&panel, list.bounds(), 1, WHITE));
    assert_eq!(drawn, ["#...#", ".###.", ".###.", "#...."]);
}

#[test]
fn a_sprite_turns_about_its_pivot() {
    let flag = sprite(&["##", "#.", "#."]).with_pivot(ivec2(0, 3));
    let turned = |orientation| {
        sketch(ivec2(6, 5), |list| {
            list.sprite(&flag, ivec2(3, 3), Style::PLAIN.oriented(orientation))
        })
    };
    let upright = Orientation::UPRIGHT;
    assert_eq!(turned(upright), ["...##.", "...#..", "...#..", "......", "......"]);
    assert_eq!(turned(upright.flipped_x()), [".##...", "..#...", "..#...", "......", "......"]);
    assert_eq!(turned(upright.turned(1)), ["......", "......", "......", "...###", ".....#"]);
}

#[test]
fn a_map_smaller_than_the_viewport_is_centred() {
    let camera =
        Camera::new(Rect::new(10, 10, 100, 100), ivec2(10, 10)).centred_on(vec2(99.0, 99.0));
    assert_eq!(camera.clamped_to(ivec2(4, 30)).cell_rect(ivec2(0, 29)), Rect::new(40, 100, 10, 10));
}

/// Lights a white picture by a map: `*` is a lit floor, `.` a dark one, `#` a wall and `?` sealed.
fn lit_scene(rows: &[&str]) -> Vec<String> {
    let cells = ivec2(rows[0].len() as i32, rows.len() as i32);
    let mut light = LightMap::default();
    light.fill(Rect::sized(cells), |at| match rows[at.y as usize].as_bytes()[at.x as usize] {
        b'*' => Sample::Open(WHITE),
        b'.' => Sample::Open(Color::BLACK),
        b'#' => Sample::Wall(WHITE),
        _ => Sample::Sealed(Color::BLACK),
    });
    sketch(cells * 2, |list| {
        list.fill(list.bounds(), WHITE);
        list.light_map(&light, &Camera::new(list.bounds(), ivec2(2, 2)));
    })
}

#[test]
fn light_spreads_over_open_floor_only() {
    assert_eq!(lit_scene(&["*.."])[0], "++++..");
    assert_eq!(lit_scene(&["*#."])[0], "##++..");
    assert_eq!(lit_scene(&["*?."])[0], "##....");
    let diagonal = lit_scene(&["*#", "#."]);
    assert_eq!((&diagonal[1][..2], &diagonal[2][2..]), ("##", ".."));
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn an_ellipse_is_the_pixels_whose_middles_it_holds(x in -20..20, y in -20..20, w in 1..60, h in 1..60) {
        let size = ivec2(30, 30);
        let pixels = picture(size, |list| list.ellipse(Rect::new(x, y, w, h), WHITE));
        for (at, pixel) in Rect::sized(size).points().zip(pixels) {
            let (dx, dy) = (2 * (at.x - x) + 1 - w, 2 * (at.y - y) + 1 - h);
            prop_assert_eq!(pixel != 0, (dx * h).pow(2) + (dy * w).pow(2) <= (w * h).pow(2));
        }
    }

    #[test]
    fn no_shape_paints_a_pixel_twice_or_minds_its_size(
        rect in prop_oneof![extreme_rect(), (-9..20, -9..20, 0..40, 0..40).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))],
        n in prop_oneof![extreme(), 0..6],
        scale: f32,
        shape in 0..7,
    ) {
        let (half, dot) = (WHITE.with_alpha(128), sprite(&["###", "###", "###"]).with_pivot(rect.size()));
        let pixels = picture(ivec2(30, 30), |list| match shape {
            0 => list.line(rect.min(), rect.size(), n, half),
            1 => list.outline(rect, n, half),
            2 => list.ellipse_outline(rect, n, half),
            3 => list.circle_outline(rect.min(), rect.w, n, half),
            4 => list.nine_slice(&NineSlice::new(&dot, rect.h), rect, n, half),
            5 => list.sprite(&dot, rect.min(), Style::tinted(half).oriented(Orientation::UPRIGHT.turned(n))),
            _ => list.sprite_in(&dot, dot.scaled_at(rect.min(), scale), Style::tinted(half)),
        });
        prop_assert!(pixels.iter().all(|&pixel| pixel == 0 || pixel == 0x80_8080));
    }

    #[test]
    fn cells_tile_the_screen(cell in (1..70, 1..70), x in -500.0..500_f32, y in -500.0..500_f32, pixel in (7..207, 9..109)) {
        let camera = Camera::new(Rect::new(7, 9, 200, 100), cell.into()).centred_on(vec2(x, y));
        let (pixel, at) = (IVec2::from(pixel), camera.cell_at(pixel.into()));
        prop_assert!(camera.cell_rect(at).contains(pixel) && camera.visible_cells().contains(at));
        prop_assert_eq!(camera.cell_rect(at).max(), camera.cell_rect(at + 1).min());
        prop_assert_eq!(camera.to_screen(camera.to_world(pixel)), pixel);
    }

    #[test]
    fn an_extreme_camera_lights_only_its_viewport(viewport in extreme_rect(), other in extreme_rect(), x: f32) {
        let camera = Camera::new(viewport, other.size()).centred_on(vec2(x, x)).clamped_to(other.min());
        let mut light = LightMap::default();
        light.fill(Rect::at(camera.visible_cells().min(), other.size().min(ivec2(9, 9))), |_| Sample::Open(Color::BLACK));
        let pixels = picture(ivec2(9, 9), |list| {
            list.fill(list.bounds(), WHITE);
            list.light_map(&light, &camera);
        });
        prop_assert!(Rect::new(0, 0, 9, 9).points().zip(pixels).all(|(at, pixel)| pixel != 0 || viewport.contains(at)));
    }
}
