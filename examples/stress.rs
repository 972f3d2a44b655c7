//! `cargo run --release --example stress [COUNT]`: bouncing sprites. The title has the time that
//! building the list and drawing it take. Up and Down double and halve the count.

use std::time::{Duration, Instant};

use deepwick::gfx::{Atlas, Color, DrawList, Frame, IVec2, Image, Renderer, Style, ivec2};
use minifb::{Key, KeyRepeat, Window, WindowOptions};

const SIZE: IVec2 = ivec2(1280, 720);
const MOST: u32 = 1 << 20;

/// Where sprite `index` is after `tick` frames of bouncing between the edges.
fn position(index: u32, tick: i32) -> IVec2 {
    let noise = |salt: u32| {
        let bits = (index ^ salt).wrapping_mul(0x9e37_79b9);
        ((bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as i32
    };
    let start = ivec2(noise(0x1000_0000), noise(0x2000_0000));
    let speed = ivec2(noise(0x3000_0000), noise(0x4000_0000)) % 4 + 1;
    let room = SIZE - 32;
    ((start + speed * tick) % (2 * room) - room).abs()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut count: u32 = std::env::args().nth(1).map_or(Ok(10_000), |count| count.parse())?;
    let image = Image::decode(include_bytes!("../assets/tiles.png"))?;
    let atlas = Atlas::parse(&image, include_str!("../assets/tiles.txt"))?;
    let names = ["player", "giant-white-rat", "jackal", "kobold", "goblin"];
    let cast: Vec<_> = names.iter().filter_map(|name| atlas.get(name)).collect();

    let (width, height) = (SIZE.x as usize, SIZE.y as usize);
    let mut window = Window::new("Stress", width, height, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut frame, mut list, mut renderer) =
        (Frame::new(SIZE), DrawList::new(SIZE), Renderer::new());

    for tick in 0..1 << 28 {
        if !window.is_open() || window.is_key_down(Key::Escape) {
            break;
        }
        let pressed = |key| u32::from(window.is_key_pressed(key, KeyRepeat::No));
        count = (count.min(MOST) << pressed(Key::Up) >> pressed(Key::Down)).clamp(1, MOST);

        let (start, time) = (Instant::now(), Duration::from_millis(16) * tick as u32);
        list.reset(SIZE);
        list.fill(list.bounds(), Color::hex(0x262436));
        for index in 0..count {
            let sprite = cast[index as usize % cast.len()].frame(time);
            list.sprite(sprite, position(index, tick), Style::PLAIN);
        }
        renderer.render(&list, frame.target());
        if tick % 30 == 0 {
            window.set_title(&format!("{count} sprites in {:.2?}", start.elapsed()));
        }
        window.update_with_buffer(frame.pixels(), width, height)?;
    }
    Ok(())
}
