//! `cargo run --example lit_scene`: animated tiles under a moving light, in a minifb window.

use std::time::Instant;

use deepwick::gfx::{Atlas, Camera, Color, DrawList, Frame, Image, LightMap, Rect, Renderer};
use deepwick::gfx::{Sample, Style, Vec2, ivec2, vec2};
use minifb::{Key, Window, WindowOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let image = Image::decode(include_bytes!("../assets/tiles.png"))?;
    let atlas = Atlas::parse(&image, include_str!("../assets/tiles.txt"))?;
    let tile = |name| atlas.get(name).ok_or("no such tile");
    let (wall, floor, miner) = (tile("wall")?, tile("floor")?, tile("player")?);

    let mut window = Window::new("Lit scene", 960, 576, WindowOptions::default())?;
    window.set_target_fps(60);
    let mut frame = Frame::new(ivec2(960, 576));
    let mut list = DrawList::new(frame.size());
    let (mut renderer, mut light) = (Renderer::new(), LightMap::default());
    let camera = Camera::new(list.bounds(), ivec2(64, 64));
    let (cells, start) = (camera.visible_cells(), Instant::now());

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let time = start.elapsed();
        let lamp = vec2(7.5, 4.5) + vec2(5.0, 2.5) * Vec2::from_angle(time.as_secs_f32());

        list.reset(frame.size());
        for cell in cells.points() {
            let ground = if cells.inset(1).contains(cell) { floor } else { wall };
            list.sprite_in(ground.frame(time), camera.cell_rect(cell), Style::PLAIN);
        }
        light.fill(cells, |cell| {
            let darkness = 45.0 * lamp.distance(cell.as_vec2() + 0.5);
            Sample::Open(Color::hex(0xfff0d0).mix(Color::hex(0x202848), darkness as u8))
        });
        list.light_map(&light, &camera);
        // What comes after the light is above it.
        let place = Rect::at(camera.to_screen(lamp - 0.5), camera.cell_size());
        list.sprite_in(miner.frame(time), place, Style::PLAIN);

        renderer.render(&list, frame.target());
        window.update_with_buffer(frame.pixels(), 960, 576)?;
    }
    Ok(())
}
