//! `cargo bench --bench blit [NAME...]`: megapixels a second for each kernel and for whole frames,
//! on one thread, beside a `memcpy` of the frame. Building the draw list is always on the clock.

#[path = "common/timing.rs"]
mod timing;
#[path = "common/workloads/mod.rs"]
#[expect(dead_code, unused_imports, reason = "some of it is there for the comparison with peers")]
mod workloads;

use std::hint::black_box;

use deepwick::gfx::{
    Align, Blend, Color, Contents, DrawList, Font, Frame, IVec2, NineSlice, Options, Orientation,
    Rect, Renderer, SimdLevel, Style, Typeface, ivec2,
};
use workloads::recorder::Recorder;
use workloads::rows::Workload;
use workloads::scene::{Layer, Scene};
use workloads::{SIZES, TILE};

fn main() {
    println!(
        "| benchmark | size | ms | Mpixel/s | times memcpy |\n| --- | --- | --- | --- | --- |"
    );
    let best = Options::default().simd;
    for size in SIZES {
        for workload in Workload::all().filter(|workload| timing::selected(workload.name)) {
            let scene = workload.scene(size, 0);
            // Those that move or have alpha are timed by `cargo versus --ours`.
            if scene.motion.is_none() && !scene.has_alpha() {
                report_scene(workload.name, &scene, best);
            }
        }
        damage(size);
    }
    features(SIZES[0], best);
    if timing::selected("levels") {
        let scene = scene("lit-frame", SIZES[0]);
        for level in SimdLevel::available() {
            report_scene(&format!("lit-frame, {level}"), &scene, level);
        }
    }
}

fn scene(name: &str, size: IVec2) -> Scene {
    Workload::all().find(|workload| workload.name == name).expect("a workload").scene(size, 0)
}

/// Frames that differ little from the one before.
fn damage(size: IVec2) {
    for (name, changes) in [("unchanged", 0), ("20-cells", 20)] {
        if !timing::selected(name) {
            continue;
        }
        let mut scene = scene("frame", size);
        let mut recorder = Recorder::new(&scene, Options::default());
        report(name, size, Options::default().simd, Contents::LastFrame, |list| {
            let Layer::Sprites(floor) = &mut scene.layers[0] else {
                unreachable!("it has a floor")
            };
            let tiles = floor.len();
            for change in 0..changes {
                floor[change * 7919 % tiles].sprite ^= 1;
            }
            recorder.record(&scene, list);
        });
    }
}

/// Every other operation, once on each tile of the frame.
fn features(size: IVec2, level: SimdLevel) {
    let soft = Recorder::new(&scene("tiles-soft", size), Options::default()).sprites;
    let opaque = Recorder::new(&scene("tiles-32", size), Options::default()).sprites;
    let panel = NineSlice::new(&opaque[0], 8);
    let face = Typeface::from_bytes(dejavu::sans::regular()).expect("a valid font");
    let font = Font::new(&face, 13.0);
    let (amber, smoke) = (Color::hex(0xffb040), Color::rgba(40, 50, 90, 128));
    let lamp = [amber, Color::WHITE, Color::hex(0x203060), amber];
    let each_tile = |name: &str, draw: &dyn Fn(&mut DrawList, Rect, usize)| {
        if timing::selected(name) {
            report(name, size, level, Contents::Backdrop, |list| {
                list.reset(size);
                for (index, cell) in Rect::sized((size + TILE - 1) / TILE).points().enumerate() {
                    draw(list, Rect::at(cell * TILE, IVec2::splat(TILE)), index * 37 % 64);
                }
            });
        }
    };
    each_tile("fill", &|list, rect, _| list.fill(rect, amber));
    each_tile("translucent-fill", &|list, rect, _| list.fill(rect, smoke));
    each_tile("opacity", &|list, rect, n| list.sprite_in(&soft[n], rect, Style::PLAIN.opacity(99)));
    each_tile("tinted-additive", &|list, rect, n| {
        list.sprite_in(&soft[n], rect, Style::tinted(amber).blended(Blend::Add));
    });
    each_tile("turned", &|list, rect, n| {
        let turn = Orientation::UPRIGHT.flipped_x().turned(rect.x / TILE);
        list.sprite_in(&opaque[n], rect, Style::PLAIN.oriented(turn));
    });
    each_tile("light", &|list, rect, _| list.light(rect, lamp));
    each_tile("nine-slice", &|list, rect, _| list.nine_slice(&panel, rect, 8, Color::WHITE));
    each_tile("outline", &|list, rect, _| list.outline(rect, 2, amber));
    each_tile("line", &|list, rect, n| {
        list.line(rect.min(), rect.min() + ivec2(31, n as i32 / 2), 1, amber);
    });
    each_tile("circle", &|list, rect, _| list.ellipse(rect, smoke));
    each_tile("circle-outline", &|list, rect, _| list.ellipse_outline(rect, 2, amber));
    each_tile("paragraph", &|list, rect, _| {
        list.paragraph(&font, rect, Align::Centre, &[("Wick ", amber), ("oil", Color::WHITE)]);
    });
}

fn one_thread(simd: SimdLevel) -> Options {
    Options { simd, threads: 1, ..Options::default() }
}

fn report_scene(name: &str, scene: &Scene, simd: SimdLevel) {
    let mut recorder = Recorder::new(scene, one_thread(simd));
    report(name, scene.size, simd, scene.contents, |list| recorder.record(scene, list));
}

fn report(
    name: &str,
    size: IVec2,
    simd: SimdLevel,
    contents: Contents,
    mut build: impl FnMut(&mut DrawList),
) {
    let mut renderer = Renderer::with_options(one_thread(simd));
    let (mut frame, mut list) = (Frame::new(size), DrawList::new(size));
    let source = vec![0x0012_3456; frame.pixels().len()];
    let mut copy = Frame::new(size);
    let run = |rival| match rival {
        0 => {
            build(&mut list);
            renderer.render(&list, frame.target().holding(contents));
        }
        _ => black_box(copy.pixels_mut()).copy_from_slice(black_box(&source)),
    };
    let [ms, memcpy] = timing::medians(2, || {}, run)[..] else { unreachable!("two were timed") };
    let rate = source.len() as f64 / ms / 1e3;
    println!("| {name} | {}x{} | {ms:.3} | {rate:.0} | {:.2} |", size.x, size.y, ms / memcpy);
}
