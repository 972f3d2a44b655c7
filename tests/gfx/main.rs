//! The renderer, tested through its public interface against one plain scalar reference.

mod accuracy;
mod allocation;
mod assets;
mod canvases;
mod decoding;
mod encoders;
mod exactness;
mod field;
mod geometry;
mod grids;
mod poses;
mod reference;
mod scenes;
mod text;

use deepwick::gfx::{DrawList, Frame, IVec2, Renderer};
use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that runs the same cases every time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The pixels of a picture drawn from scratch.
fn picture(size: IVec2, draw: impl FnOnce(&mut DrawList)) -> Vec<u32> {
    let (mut frame, mut list) = (Frame::new(size), DrawList::new(size));
    draw(&mut list);
    Renderer::new().render(&list, frame.target());
    frame.pixels().to_vec()
}

/// The same picture as text: `.` for black, `#` for white and `+` for anything else.
fn sketch(size: IVec2, draw: impl FnOnce(&mut DrawList)) -> Vec<String> {
    let mark = |pixel: &u32| match pixel {
        0 => '.',
        0xff_ffff => '#',
        _ => '+',
    };
    picture(size, draw).chunks(size.x as usize).map(|row| row.iter().map(mark).collect()).collect()
}
