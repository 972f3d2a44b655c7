//! `cargo bench --bench extremes`: the renderer as a library, far from the usual frame. Each job is
//! done at one size and at ten times that, on one thread, to show that time grows with the job.

#[path = "common/timing.rs"]
mod timing;

use deepwick::gfx::{
    Align, Color, Contents, DrawList, Font, Frame, IVec2, Image, Options, Rect, Renderer, Sprite,
    Style, Typeface, ivec2,
};

const SIZE: IVec2 = ivec2(1600, 900);

/// A disc with a soft rim, or with `soft` false, a square.
fn sprite(side: i32, soft: bool) -> Sprite {
    let texel = |at: IVec2| {
        let inside = 1.0 - (at * 2 + 1 - side).as_vec2().length() / side as f32;
        Color::rgba(at.x as u8, at.y as u8, 160, if soft { (inside * 900.0) as u8 } else { 255 })
    };
    Image::from_fn(IVec2::splat(side), texel).unwrap().into()
}

fn place(index: i32) -> IVec2 {
    ivec2((i64::from(index) * 7919 % 1600) as i32, (i64::from(index) * 104_729 % 900) as i32)
}

fn main() {
    println!(
        "| job | count | ms | ten times the count, ms | cache MiB |\n| --- | --- | --- | --- | --- |"
    );
    let [dot, speck, ball, sheet] = [1, 4, 32, 4096].map(|side| sprite(side, side > 1));
    let (tiles, font) = (
        [(); 64].map(|()| sprite(32, false)),
        Typeface::from_bytes(dejavu::sans::regular()).unwrap(),
    );
    let font = Font::new(&font, 14.0);
    let scatter = |name, count, sprite: &Sprite| {
        job(name, count, |list, count, _| {
            (0..count).for_each(|index| list.sprite(sprite, place(index), Style::PLAIN))
        });
    };
    scatter("1-pixel sprites", 100_000, &dot);
    scatter("4-pixel sprites", 100_000, &speck);
    scatter("32-pixel soft sprites", 10_000, &ball);
    job("4096-pixel soft sprites", 1, |list, count, _| {
        (0..count).for_each(|index| list.sprite(&sheet, -place(index) - 900, Style::PLAIN));
    });
    job("one sprite stretched over the window", 1, |list, count, _| {
        (0..count).for_each(|index| {
            list.sprite_in(&ball, Rect::sized(SIZE).inset(-1000 - index), Style::PLAIN)
        });
    });
    job("opaque layers of tiles", 10, |list, count, _| {
        (0..count).for_each(|_| cover(list, &tiles, 32))
    });
    job("translucent layers", 10, |list, count, _| {
        (0..count).for_each(|layer| list.fill(list.bounds(), Color::rgba(layer as u8, 90, 20, 30)));
    });
    let text = "The wick burns low, and the jackals know it. ".repeat(25_000);
    job("letters in one paragraph", 100_000, |list, count, _| {
        list.paragraph(
            &font,
            list.bounds(),
            Align::Left,
            &[(&text[..count as usize], Color::WHITE)],
        );
    });
    job("letters on one line", 100_000, |list, count, _| {
        list.text(&font, IVec2::ZERO, &text[..count as usize], Color::WHITE);
    });
    job("sizes that a zoom goes through", 40, |list, count, frame| {
        cover(list, &tiles, 16 + frame % count)
    });
}

fn cover(list: &mut DrawList, tiles: &[Sprite], side: i32) {
    for (cell, tile) in Rect::sized(SIZE / side + 1).points().zip(tiles.iter().cycle()) {
        list.sprite_in(tile, Rect::at(cell * side, IVec2::splat(side)), Style::PLAIN);
    }
}

/// `build` is given the list, the count and the number of the frame.
fn job(name: &str, count: i32, build: impl Fn(&mut DrawList, i32, i32)) {
    if !timing::selected(name) {
        return;
    }
    let options = Options { threads: 1, ..Options::default() };
    let mut rivals = [count, 10 * count]
        .map(|count| (count, 0, Renderer::with_options(options), DrawList::new(SIZE)));
    let mut frame = Frame::new(SIZE);
    let times = timing::medians(
        2,
        || {},
        |rival| {
            let (count, number, renderer, list) = &mut rivals[rival];
            list.reset(SIZE);
            build(list, *count, *number);
            renderer.render(list, frame.target().holding(Contents::Unknown));
            *number += 1;
        },
    );
    let cached = rivals[1].2.cache_bytes() as f64 / f64::from(1 << 20);
    println!("| {name} | {count} | {:.2} | {:.2} | {cached:.1} |", times[0], times[1]);
}
