//! Light fields: against the reference, from frame to frame, and as a player would judge them.

use deepwick::gfx::{Body, Camera, Color, DrawList, Form, Frame, IVec2, Image, Light, LightField};
use deepwick::gfx::{Rect, Renderer, SimdLevel, Sprite, Surface, Vec2, Vec3, ivec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::reference::field::{Place, Stage, exposed, height};
use crate::scenes::extreme_rect;

const SIZE: IVec2 = ivec2(7, 5);
const ART: Color = Color::rgb(40, 120, 250);

fn point() -> impl Strategy<Value = Vec2> {
    let middle = (0..SIZE.x, 0..SIZE.y).prop_map(|cell| IVec2::from(cell).as_vec2() + 0.5);
    prop_oneof![middle, (0.0..7_f32, 0.0..5_f32).prop_map(Vec2::from)]
}

fn amount(most: f32) -> impl Strategy<Value = Vec3> {
    [0.1..most, 0.1..most, 0.1..most].prop_map(Vec3::from)
}

fn light() -> impl Strategy<Value = Light> {
    (point(), 0.5..7_f32, amount(6.0), proptest::option::weighted(0.3, (0.0..7_f32, 0.5..4_f32)))
        .prop_map(|(at, radius, amount, cone)| {
            let light = Light::point(at, radius, amount);
            cone.map_or(light, |(angle, spread)| light.aimed(Vec2::from_angle(angle), spread))
        })
}

fn place() -> impl Strategy<Value = Place> {
    let form = prop_oneof![12 => Just(Form::Ground), 3 => Just(Form::Wall), 1 => Just(Form::Block), 1 => Just(Form::Void)];
    let least = prop_oneof![3 => Just(Vec3::ZERO), 1 => amount(2.0)];
    (form, amount(0.5), least, select(vec![1.0, f32::MAX, f32::MAX]), any::<bool>())
        .prop_map(|(form, ambient, least, most, bumpy)| Place { form, ambient, least, most, bumpy })
}

fn stage() -> impl Strategy<Value = Stage> {
    let body = point().prop_map(|at| Body { at, radius: 0.26 });
    (
        vec(place(), SIZE.element_product() as usize),
        vec(light(), 1..4),
        vec(body, 0..3),
        proptest::option::of(point()),
        select(vec![0.0, 0.3]),
        any::<bool>(),
    )
        .prop_map(|(cells, lights, bodies, eye, unseen, cut_corners)| Stage {
            size: SIZE,
            cells,
            lights,
            bodies,
            eye,
            unseen,
            cut_corners,
        })
}

fn update(field: &mut LightField, stage: &Stage, view: Rect) {
    thread_local! {
        static BUMPS: Sprite = Image::from_fn(ivec2(16, 16), |at| Color::from([height(at); 3])).unwrap().into();
    }
    (field.lights, field.bodies, field.eye) =
        (stage.lights.clone(), stage.bodies.clone(), stage.eye);
    (field.unseen, field.cut_corners) = (stage.unseen, stage.cut_corners);
    BUMPS.with(|bumps| {
        field.update(view, |at| {
            let Place { form, ambient, least, most, bumpy } = stage.place(at);
            Surface { form, ambient, least, most, relief: bumpy.then_some(bumps) }
        });
    });
}

fn level(field: &LightField, sample: IVec2) -> Vec3 {
    (field.light_at((sample.as_vec2() + 0.5) / 16.0).map(f32::sqrt) * 64.0).round()
}

fn draw(list: &mut DrawList, field: &LightField, camera: &Camera) {
    list.fill(list.bounds(), ART);
    list.light_field(field, camera);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn each_sample_is_the_same_on_every_processor_and_within_a_level_of_the_reference(stage in stage()) {
        let fields: Vec<_> = SimdLevel::available().into_iter().map(|simd| {
            let mut field = LightField::default();
            field.simd = simd;
            update(&mut field, &stage, Rect::sized(SIZE));
            field
        }).collect();
        let reference = stage.lit();
        for sample in Rect::sized(SIZE * 16).points() {
            let (got, wanted) = (level(&fields[0], sample), reference.level(sample / 16, sample % 16));
            // A wall multiplies a level that has been rounded already.
            let slack = if stage.place(sample / 16).form == Form::Ground { 1.0 } else { 2.0 };
            prop_assert!(got.abs_diff_eq(wanted, slack), "{got}, not {wanted}, at {sample}");
            prop_assert!(fields.iter().all(|field| level(field, sample) == got));
        }
    }

    #[test]
    fn each_pixel_is_its_art_under_its_sample(stage in stage(), zoom in 1..4, scroll in 0..9) {
        let (mut field, size) = (LightField::default(), SIZE * 16 * zoom - 9);
        update(&mut field, &stage, Rect::sized(SIZE));
        let camera = Camera::new(Rect::sized(size), IVec2::splat(16 * zoom)).scrolled_by(IVec2::splat(scroll));
        let pixels = crate::picture(size, |list| draw(list, &field, &camera));
        for (at, pixel) in Rect::sized(size).points().zip(pixels) {
            let level = level(&field, (at + scroll) / zoom);
            let wanted = [0, 1, 2].map(|channel| exposed(ART.channels()[channel], level[channel] as u8));
            prop_assert_eq!(Color::hex(pixel), Color::from(wanted), "at {}", at);
        }
    }

    #[test]
    fn a_field_that_is_kept_draws_what_a_new_one_does(
        mut stage in stage(),
        edits in vec((0..7, light(), place(), 0..35_usize, 0..70), 1..8),
    ) {
        let (mut frame, mut renderer) = (Frame::new(ivec2(110, 90)), Renderer::new());
        let (mut kept, mut list) = (LightField::default(), DrawList::default());
        let mut camera = Camera::new(Rect::sized(frame.size()), ivec2(24, 24));
        for (kind, light, place, index, scroll) in edits {
            match kind {
                0 => stage.lights[0] = light,
                1 => stage.lights[0].amount = light.amount,
                2 => stage.cells[index] = place,
                3 => stage.cells[index].form = place.form,
                4 => stage.bodies.push(Body { at: light.at, radius: 0.3 }),
                5 => stage.eye = Some(light.at),
                _ => camera = camera.starting_at(vec2(scroll as f32 / 24.0, 0.3)),
            }
            list.reset(frame.size());
            let mut new = LightField::default();
            for field in [&mut kept, &mut new] {
                update(field, &stage, camera.visible_cells());
            }
            draw(&mut list, &kept, &camera);
            renderer.render(&list, frame.target());
            prop_assert!(frame.pixels() == crate::picture(frame.size(), |list| draw(list, &new, &camera)));
        }
    }

    #[test]
    fn no_number_makes_it_panic(
        [x, y, radius, amount, spread, body] in std::array::from_fn(|_| select(vec![f32::NAN, f32::INFINITY, -1e30, -3.0, 0.0, 1e-30, 0.5, 2.0, 70.0, 99_999.0])),
        view in prop_oneof![9 => Just(Rect::sized(SIZE)), 1 => extreme_rect()],
    ) {
        let (mut field, at, odd) = (LightField::default(), vec2(x, y), Vec3::splat(amount));
        field.lights = vec![Light::point(at, radius, odd), Light::point(Vec2::ONE, radius, Vec3::ONE).aimed(at, spread)];
        (field.bodies, field.eye, field.bounce) = (vec![Body { at, radius: body }], Some(at), spread);
        field.update(Rect { h: view.h.min(3), ..view }, |cell| {
            let form = if cell.x % 3 == 0 { Form::Wall } else { Form::Ground };
            Surface { form, ambient: odd, least: odd, most: body, relief: None }
        });
        prop_assert!(field.light_at(at).is_finite());
        crate::picture(ivec2(20, 20), |list| draw(list, &field, &Camera::new(list.bounds(), ivec2(9, 9))));
    }
}

/// A room with a light on each `*`, a wall on each `#` and a body on each `o`.
fn room(rows: &[&str]) -> Stage {
    let size = ivec2(rows[0].len() as i32, rows.len() as i32);
    let marks = || Rect::sized(size).points().zip(rows.iter().flat_map(|row| row.chars()));
    let all =
        |wanted| marks().filter(move |mark| mark.1 == wanted).map(|mark| mark.0.as_vec2() + 0.5);
    let ground = Place {
        form: Form::Ground,
        ambient: Vec3::ZERO,
        least: Vec3::ZERO,
        most: f32::MAX,
        bumpy: false,
    };
    Stage {
        size,
        cells: marks()
            .map(|mark| if mark.1 == '#' { Place { form: Form::Wall, ..ground } } else { ground })
            .collect(),
        lights: all('*').map(|at| Light::point(at, 9.0, Vec3::splat(4.0))).collect(),
        bodies: all('o').map(|at| Body { at, radius: 0.26 }).collect(),
        eye: None,
        unseen: 0.0,
        cut_corners: false,
    }
}

fn lit(stage: &Stage) -> LightField {
    let mut field = LightField::default();
    update(&mut field, stage, Rect::sized(stage.size));
    field
}

#[test]
fn no_light_comes_through_a_wall_and_its_near_side_is_lit() {
    let field = lit(&room(&["...#...", "...#...", "..*#...", "...#...", "...#..."].repeat(5)));
    let behind = Rect::new(4 * 16, 10 * 16, 3 * 16, 5 * 16);
    assert!(behind.points().all(|sample| level(&field, sample) == Vec3::ZERO));
    assert!(field.light_at(vec2(3.05, 12.5)).x > 8.0 * field.light_at(vec2(3.95, 12.5)).x);
}

#[test]
fn a_shadow_softens_as_it_goes_and_that_of_a_body_is_not_black() {
    let rows =
        |middle| ["........", "........", "........", middle, "........", "........", "........"];
    let [open, pillar, body] = ["*.......", "*.#.....", "*.o....."].map(|middle| {
        let mut field = LightField::default();
        field.bounce = 0.0;
        update(&mut field, &room(&rows(middle)), Rect::new(0, 0, 8, 7));
        field
    });
    let share = |field: &LightField, x: f32, y: f32| {
        field.light_at(vec2(x, y)).x / open.light_at(vec2(x, y)).x
    };
    let soft = |x| {
        (16..56).filter(|&y| (0.05..0.95).contains(&share(&pillar, x, y as f32 / 16.0))).count()
    };
    assert_eq!(share(&pillar, 4.5, 3.5), 0.0);
    assert!(soft(6.5) > soft(3.5), "{} and {}", soft(3.5), soft(6.5));
    assert!((0.2..0.5).contains(&share(&body, 3.2, 3.5)) && share(&body, 6.9, 3.5) > 0.65);
}

#[test]
fn only_the_cells_that_a_change_reaches_are_repainted() {
    let mut stage = room(&["*....#.....", ".....#...*.", ".....#....."].repeat(5));
    let (mut field, mut frame) = (LightField::default(), Frame::new(stage.size * 32));
    let (mut list, mut renderer) = (DrawList::default(), Renderer::new());
    stage.lights.drain(..4);
    stage.lights.truncate(2);
    let mut repainted = |stage: &Stage| {
        list.reset(frame.size());
        update(&mut field, stage, Rect::sized(stage.size));
        draw(&mut list, &field, &Camera::new(Rect::sized(frame.size()), ivec2(32, 32)));
        renderer.render(&list, frame.target()).rects().iter().map(|rect| rect.x).min()
    };
    assert_eq!([repainted(&stage), repainted(&stage)], [Some(0), None]);
    stage.lights[1].at.x -= 0.3;
    assert!(repainted(&stage).is_some_and(|left| left >= 3 * 32));
}
