//! However it is configured, the renderer gives the reference's bytes.

use deepwick::gfx::{
    Blend, Color, Contents, DrawList, IVec2, Image, Options, Orientation, Rect, Renderer,
    SimdLevel, Sprite, Style, Target, ivec2,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::{self, Art, Draw, Op};

const ARTS: usize = 4;
/// Fills the gap after each row, which must never be written.
const GUARD: u32 = 0x00ab_cdef;

pub fn color() -> impl Strategy<Value = Color> + Clone {
    let alpha = prop_oneof![3 => Just(255), 1 => Just(0), 2 => any::<u8>()];
    let any_color = (any::<u32>(), alpha).prop_map(|(rgb, a)| Color::hex(rgb).with_alpha(a));
    prop_oneof![1 => Just(Color::WHITE), 2 => any_color]
}

/// Opaque, cut-out or soft, sometimes with rows that repeat.
fn art() -> impl Strategy<Value = Art> {
    (1..50, 1..40, 0..3, 1..3, any::<u32>()).prop_map(|(w, h, kind, repeat, seed)| {
        let pixel = |at: IVec2| {
            let noise = (seed ^ (at.x + at.y / repeat * 64) as u32).wrapping_mul(0x9e37_79b9);
            let noise = (noise ^ noise >> 15).wrapping_mul(0x85eb_ca6b);
            let alpha = [255, (noise >> 31) as u8 * 255, (noise >> 24) as u8];
            Color::hex(noise).with_alpha(alpha[kind as usize])
        };
        Art { size: ivec2(w, h), pixels: Rect::sized(ivec2(w, h)).points().map(pixel).collect() }
    })
}

pub fn extreme() -> impl Strategy<Value = i32> + Clone {
    let edges =
        vec![i32::MIN, i32::MIN + 1, -1 << 30, -40_000, -1, 0, 1, 40_000, 1 << 30, i32::MAX];
    prop_oneof![select(edges), any::<i32>(), -50..150]
}

pub fn extreme_rect() -> impl Strategy<Value = Rect> + Clone {
    [extreme(), extreme(), extreme(), extreme()].prop_map(|[x, y, w, h]| Rect::new(x, y, w, h))
}

fn rect() -> impl Strategy<Value = Rect> + Clone {
    prop_oneof![
        10 => (-40..130, -40..90, 0..90, 0..70).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h)),
        3 => (0..100, 0..70, 1..6, 1..6).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h)),
        3 => (0..4, 0..3).prop_map(|(x, y)| Rect::new(x * 32, y * 32, 32, 32)),
        1 => (8..30).prop_map(|n| Rect::new(-1 << n, -1 << n, 3 << (n - 1), 3 << (n - 1))),
        1 => extreme_rect(),
    ]
}

fn draw() -> impl Strategy<Value = (Draw, bool)> {
    let everything = Rect::new(0, 0, 1000, 1000);
    let blend = prop_oneof![4 => Just(Blend::Over), 1 => Just(Blend::Add), 1 => color().prop_map(Blend::Onto)];
    let view = prop_oneof![2 => Just(everything), 1 => rect()];
    let sprite = (0..ARTS, view, any::<bool>(), prop_oneof![Just(0), 0..4], color(), blend)
        .prop_map(|(art, view, flip, turns, tint, blend)| Op::Sprite {
            art,
            view,
            flip,
            turns,
            tint,
            blend,
        });
    let light = [color(), color(), color(), color()].prop_map(Op::Light);
    let op = prop_oneof![1 => color().prop_map(Op::Fill), 4 => sprite, 1 => light];
    let clip = prop_oneof![3 => Just(everything), 1 => rect()];
    ((op, rect(), clip).prop_map(|(op, rect, clip)| Draw { op, rect, clip }), any::<bool>())
}

/// A first list, then lists that each differ a little from the one before.
fn frames() -> impl Strategy<Value = (Vec<Art>, Vec<Vec<Draw>>)> {
    let edits = vec(vec((0..5, any::<Index>(), draw()), 0..3), 1..4);
    (vec(art(), ARTS), vec(draw(), 1..24), edits).prop_map(|(art, first, edits)| {
        let settle = |(mut draw, unscaled): (Draw, bool)| {
            if let (Op::Sprite { art: index, .. }, true) = (draw.op, unscaled) {
                draw.rect = Rect::at(draw.rect.min(), art[index].size);
            }
            draw
        };
        let mut frames = vec![first.into_iter().map(settle).collect::<Vec<_>>()];
        for edits in edits {
            let mut next = frames[frames.len() - 1].clone();
            for (kind, place, draw) in edits {
                let (index, draw) = (place.index(next.len()), settle(draw));
                match kind {
                    0 => next.insert(index, draw),
                    1 if next.len() > 1 => drop(next.remove(index)),
                    2 => next.swap(0, index),
                    3 => next[index].rect = next[index].rect.offset(IVec2::X),
                    _ => next[index].op = draw.op,
                }
            }
            frames.push(next);
        }
        (art, frames)
    })
}

fn describe(list: &mut DrawList, images: &[Image], draws: &[Draw]) {
    for &Draw { op, rect, clip } in draws {
        list.clipped(clip, |list| match op {
            Op::Fill(color) => list.fill(rect, color),
            Op::Light(corners) => list.light(rect, corners),
            Op::Sprite { art, view, flip, turns, tint, blend } => {
                let upright = Orientation::UPRIGHT;
                let orientation = if flip { upright.flipped_x() } else { upright }.turned(turns);
                list.sprite_in(
                    &Sprite::new(&images[art], view),
                    rect,
                    Style { tint, orientation, blend },
                );
            }
        });
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_configuration_equals_the_reference(
        (art, frames) in frames(),
        size in (1..140, 1..100).prop_map(IVec2::from),
        gap in 0..3_usize,
        band_height in 1..=32_usize,
        threads in 1..=4_usize,
        cache_bytes in select(vec![0, 30_000, 1 << 24]),
        contents in select(vec![Contents::Unknown, Contents::LastFrame, Contents::LastFrame, Contents::Backdrop]),
    ) {
        let load = |art: &Art| Image::from_fn(art.size, |at| art.pixels[(at.y * art.size.x + at.x) as usize]);
        let images: Vec<Image> = art.iter().map(|art| load(art).unwrap()).collect();
        let stride = size.x as usize + gap;
        let place = |at: IVec2| at.y as usize * stride + at.x as usize;
        let blank = vec![GUARD; stride * size.y as usize];
        let options = |simd| Options { simd, threads, pixels_per_thread: 1, band_height, cache_bytes };
        let start = |simd| (simd, Renderer::with_options(options(simd)), blank.clone());
        let mut rivals: Vec<_> = SimdLevel::available().into_iter().map(start).collect();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut list, mut expected) = (DrawList::new(size), blank.clone());

        for draws in &frames {
            let before = expected.clone();
            for at in Rect::sized(size).points() {
                let start = if contents == Contents::Backdrop { before[place(at)] } else { 0 };
                expected[place(at)] = reference::pixel(&art, draws, at, start);
            }
            list.reset(size);
            describe(&mut list, &images, draws);
            for (simd, renderer, pixels) in &mut rivals {
                let target = Target::new(pixels, size, stride).unwrap().holding(contents);
                let damage = pool.install(|| renderer.render(&list, target).rects().to_vec());
                let wrong = (0..pixels.len()).find(|&index| pixels[index] != expected[index]);
                prop_assert_eq!(wrong.map(|i| (i % stride, i / stride, pixels[i], expected[i])), None, "{}", simd);
                prop_assert!(renderer.cache_bytes() <= cache_bytes);
                for at in Rect::sized(size).points() {
                    let reported = damage.iter().filter(|rect| rect.contains(at)).count();
                    prop_assert!(reported == 1 || reported == 0 && before[place(at)] == expected[place(at)]);
                }
            }
        }
    }
}

#[test]
fn an_unchanged_frame_writes_no_pixel() {
    let size = ivec2(70, 50);
    let (mut list, mut renderer, mut pixels) = (DrawList::new(size), Renderer::new(), [0; 3500]);
    list.fill(Rect::new(3, 3, 60, 40), Color::WHITE);
    renderer
        .render(&list, Target::new(&mut pixels, size, 70).unwrap().holding(Contents::LastFrame));
    pixels.fill(GUARD);
    let target = Target::new(&mut pixels, size, 70).unwrap().holding(Contents::LastFrame);
    assert!(renderer.render(&list, target).is_empty());
    assert_eq!(pixels, [GUARD; 3500]);
}

#[test]
fn another_buffer_is_painted_in_full_whatever_it_is_said_to_hold() {
    let size = ivec2(2, 1);
    let (mut list, mut renderer) = (DrawList::new(size), Renderer::new());
    list.fill(Rect::new(0, 0, 1, 1), Color::WHITE);
    let mut buffers = [[GUARD; 2]; 2];
    for pixels in &mut buffers {
        renderer.render(&list, Target::new(pixels, size, 2).unwrap().holding(Contents::LastFrame));
    }
    assert_eq!(buffers, [[0xff_ffff, 0]; 2]);
}

#[test]
fn a_list_and_a_target_of_different_sizes_meet_at_the_top_left() {
    let mut list = DrawList::new(ivec2(100, 1));
    list.fill(Rect::new(1, 0, 500, 500), Color::WHITE);
    let mut pixels = [GUARD; 4];
    Renderer::new().render(&list, Target::new(&mut pixels, ivec2(2, 2), 2).unwrap());
    assert_eq!(pixels, [0, 0xff_ffff, 0, 0]);
}

#[test]
fn a_target_must_fit_its_slice_and_may_be_empty() {
    assert!(Target::new(&mut [0; 4], ivec2(2, 2), 3).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(2, 2), 1).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(-1, 2), 2).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(2, 3), usize::MAX).is_err());
    let list = DrawList::new(ivec2(9, 9));
    for (size, stride, painted) in
        [(ivec2(0, 9), 0, 0), (ivec2(9, 0), 9, 0), (ivec2(4, 1), usize::MAX, 4)]
    {
        let mut pixels = [0; 4];
        let target = Target::new(&mut pixels, size, stride).unwrap();
        assert_eq!(Renderer::new().render(&list, target).pixels(), painted);
    }
}

/// A band takes its commands a thousand runs at a time, which the short lists above never reach.
#[test]
fn a_very_long_list_equals_its_commands_drawn_one_by_one() {
    let size = ivec2(40, 64);
    let fills = (0..30_000).map(|n: i32| {
        let color = Color::rgba(n as u8, (n / 3) as u8, 90, if n % 997 == 0 { 255 } else { 9 });
        (Rect::new(n % 37, n % 2 * 32 + n % 29, 1 + n % 5, 1 + n % 3), color)
    });
    let (mut whole, mut single, mut renderer) =
        (DrawList::new(size), DrawList::new(size), Renderer::new());
    let (mut expected, mut actual) = ([0; 2560], [GUARD; 2560]);
    for (rect, color) in fills {
        whole.fill(rect, color);
        single.reset(size);
        single.fill(rect, color);
        renderer.render(
            &single,
            Target::new(&mut expected, size, 40).unwrap().holding(Contents::Backdrop),
        );
    }
    renderer.render(&whole, Target::new(&mut actual, size, 40).unwrap());
    assert!(actual == expected);
}
