//! What the renderer asks of the heap.

use allocation_counter::measure;
use deepwick::gfx::{
    Align, Camera, Color, Contents, DrawList, Font, Frame, Image, LightMap, NineSlice, Options,
    Paint, Pose, Rect, Renderer, Sample, Sprite, Style, Typeface, ivec2, vec2,
};

fn chequer(side: i32) -> Sprite {
    let color = |at: deepwick::gfx::IVec2| Color::hex((at.x * 7919 + at.y * 104_729) as u32);
    Image::from_fn(ivec2(side, side), color).unwrap().into()
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let font = Font::new(&Typeface::from_bytes(dejavu::sans::regular()).unwrap(), 14.0);
            let (sprite, mut light) = (chequer(16), LightMap::default());
            let panel = NineSlice::new(&sprite, 4);
            let mut frame = Frame::new(ivec2(640, 480));
            let mut list = DrawList::new(frame.size());
            let mut renderer =
                Renderer::with_options(Options { pixels_per_thread: 1, ..Options::default() });
            let mut draw = |tick: i32| {
                let camera = Camera::new(list.bounds(), ivec2(32, 32));
                list.reset(frame.size());
                for cell in camera.visible_cells().points() {
                    list.sprite_in(&sprite, camera.cell_rect(cell), Style::PLAIN);
                }
                light.fill(camera.visible_cells(), |cell| {
                    Sample::Open(Color::hex((cell.x + tick) as u32))
                });
                list.light_map(&light, &camera);
                list.nine_slice(&panel, Rect::new(9, 9, 200, 100), 8, Color::WHITE);
                list.circle(ivec2(300 + tick % 2, 200), 40, Color::WHITE);
                let (at, angle) = (vec2(400.0, 300.0), (1 + tick % 2) as f32);
                list.sprite_posed(&sprite, Pose::at(at).rotated(angle), Paint::PLAIN.smooth());
                list.polygon(&[at, at + 50.0, at + vec2(9.0, 80.0)], Color::WHITE);
                list.repeat(&sprite, Rect::new(0, 400, 640, 80), ivec2(tick, 0), Style::PLAIN);
                list.paragraph(
                    &font,
                    Rect::new(20, 20, 99, 80),
                    Align::Left,
                    &[("Oil runs low — hurry.", Color::WHITE)],
                );
                assert!(!renderer.render(&list, frame.target()).is_empty());
            };
            (0..12).for_each(&mut draw);
            assert_eq!(measure(|| (12..100).for_each(&mut draw)).count_total, 0);
        });
    }
}

#[test]
fn zooming_without_end_stays_within_the_cache() {
    let options = Options { threads: 1, cache_bytes: 1 << 20, ..Options::default() };
    let (sprite, mut frame) = (chequer(64), Frame::new(ivec2(64, 64)));
    let (mut list, mut renderer) = (DrawList::new(frame.size()), Renderer::with_options(options));
    let peak = measure(|| {
        for side in (1..900).chain((10..31).map(|power| 1 << power)) {
            list.reset(frame.size());
            list.sprite_in(&sprite, Rect::new(0, 0, side, side), Style::PLAIN);
            renderer.render(&list, frame.target());
        }
    });
    assert!(peak.bytes_max < (1 << 20) + 100_000, "{peak:?}");
}

#[test]
fn a_sprite_that_is_no_longer_drawn_leaves_the_cache() {
    let size = ivec2(8, 8);
    let (mut list, mut frame, mut renderer) =
        (DrawList::new(size), Frame::new(size), Renderer::new());
    list.sprite_in(&chequer(4), list.bounds(), Style::PLAIN);
    (0..200).for_each(|_| _ = renderer.render(&list, frame.target().holding(Contents::Unknown)));
    assert!(renderer.cache_bytes() > 0);
    list.reset(size);
    for _ in 0..1024 {
        renderer.render(&list, frame.target().holding(Contents::Unknown));
    }
    assert_eq!(renderer.cache_bytes(), 0);
}
