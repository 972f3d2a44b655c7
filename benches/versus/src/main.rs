//! `cargo versus [WORKLOAD...] [--cold] [--all]`: this renderer beside SDL3 and pixman.
//!
//! Each peer runs in every configuration that could be its best, and the fastest counts. `--all`
//! prints the others too, and `--cold` empties the processor's caches before each frame.

mod peer_pixman;
mod peer_sdl;
#[path = "../../common/timing.rs"]
mod timing;
#[path = "../../common/workloads.rs"]
mod workloads;

use std::hint::black_box;

use deepwick::gfx::{Color, DrawList, Frame, IVec2, Options, Rect, Renderer, Target, ivec2};
use workloads::{NAMES, SIZES, TILE, Workload};

/// The most by which a channel may differ between two renderers' pictures. SDL3 rounds down as it
/// tints, and that adds up where `scatter` piles translucent sprites on one another.
fn tolerance(workload: &str, library: &str) -> u8 {
    if (workload, library) == ("scatter", "SDL3") { 6 } else { 4 }
}

/// One renderer in one configuration, ready to draw one workload.
struct Contender<'a> {
    library: &'static str,
    setting: &'static str,
    draw: Box<dyn FnMut(&mut [u32]) + 'a>,
}

fn main() {
    let flag = |name: &str| std::env::args().any(|arg| arg == name);
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().expect("a thread pool");
    let mut ballast = vec![0_u8; if flag("--cold") { 256 << 20 } else { 0 }];
    println!("| workload | size | ours ms | peer | peer ms | ratio | ours threaded ms |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for size in SIZES {
        for name in NAMES.into_iter().filter(|name| timing::selected(name)) {
            let workload = Workload::new(name, size);
            let mut all = vec![ours(&workload, size, 1), ours(&workload, size, usize::MAX)];
            all.extend(peer_pixman::contenders(&workload, size));
            all.extend(peer_sdl::contenders(&workload, size));

            let mut frame = Frame::new(size);
            check_pictures(name, &mut all, frame.pixels_mut());
            let flush = || black_box(&mut ballast).iter_mut().for_each(|byte| *byte ^= 1);
            let ms =
                timing::medians(all.len(), flush, |index| (all[index].draw)(frame.pixels_mut()));

            let best = (2..all.len()).min_by(|&a, &b| ms[a].total_cmp(&ms[b])).expect("peers");
            let (peer, ratio) = (all[best].library, ms[best] / ms[0]);
            println!(
                "| {name} | {}x{} | {:.3} | {peer} | {:.3} | {ratio:.1} | {:.3} |",
                size.x, size.y, ms[0], ms[best], ms[1]
            );
            for (peer, ms) in all.iter().zip(&ms).skip(2).filter(|_| flag("--all")) {
                println!("| | | | {}, {} | {ms:.3} | | |", peer.library, peer.setting);
            }
        }
    }
}

/// The list is built afresh, and the whole frame repainted, every time.
fn ours(workload: &Workload, size: IVec2, threads: usize) -> Contender<'_> {
    let mut renderer = Renderer::with_options(Options { threads, ..Options::default() });
    let mut list = DrawList::new(size);
    let draw = move |pixels: &mut [u32]| {
        workload.build(&mut list);
        let target = Target::new(pixels, size, size.x as usize).expect("a whole frame");
        renderer.render(&list, target.holding(workload.contents));
    };
    Contender { library: "Deepwick", setting: "default", draw: Box::new(draw) }
}

/// Stops the run if any contender's picture differs from the first's.
fn check_pictures(name: &str, contenders: &mut [Contender], pixels: &mut [u32]) {
    let mut expected = None;
    for Contender { library, setting, draw } in contenders {
        pixels.fill(0x0030_5070);
        draw(pixels);
        let pairs = pixels.iter().zip(expected.get_or_insert_with(|| pixels.to_vec()).iter());
        let error = |(a, b): (&u32, &u32)| {
            [0, 8, 16].map(|shift| ((a >> shift) as u8).abs_diff((b >> shift) as u8))
        };
        let worst = pairs.flat_map(error).max().unwrap_or(0);
        assert!(
            worst <= tolerance(name, library),
            "{name}: {library} ({setting}) is off by {worst}"
        );
    }
}

/// The coverage of each ASCII character in a cell of the workload's font.
fn glyph_masks(workload: &Workload) -> Vec<Vec<u8>> {
    let size = workload.font.cell_size();
    let mask = |code: u8| {
        let (mut frame, mut list) = (Frame::new(size), DrawList::new(size));
        list.glyph(&workload.font, IVec2::ZERO, code.into(), Color::WHITE);
        Renderer::new().render(&list, frame.target());
        frame.pixels().iter().map(|&pixel| pixel as u8).collect()
    };
    (0..128).map(mask).collect()
}

/// The part of a glyph's cell that has ink, so that peers blend no more than they must.
fn ink_bounds(mask: &[u8], size: IVec2) -> Rect {
    let inked = || Rect::sized(size).points().zip(mask).filter(|&(_, &ink)| ink > 0).map(|p| p.0);
    Rect::between(inked().fold(size, IVec2::min), inked().fold(IVec2::ZERO, IVec2::max) + 1)
}

/// The light at every corner of the tiles, as an image: its size and its pixels.
fn light_image(workload: &Workload, size: IVec2) -> Option<(IVec2, Vec<u32>)> {
    let light = workload.light.as_ref()?;
    let cells = (size + TILE - 1) / TILE;
    let pixel = |point: IVec2| {
        let cell = point.min(cells - 1);
        let corner = (point - cell).dot(ivec2(1, 2)) as usize;
        argb(light.corners(cell).expect("light on every tile")[corner])
    };
    Some((cells + 1, Rect::sized(cells + 1).points().map(pixel).collect()))
}

fn argb(color: Color) -> u32 {
    color.to_hex() | u32::from(color.alpha()) << 24
}

fn premultiplied(color: Color) -> u32 {
    let alpha = color.alpha();
    argb(color.times(Color::rgb(alpha, alpha, alpha)))
}
