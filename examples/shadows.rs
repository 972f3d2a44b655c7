//! `cargo run --release --example shadows`: a light on the pointer, among walls and round bodies.
//! Hold the left button for a beam.

use std::time::{Duration, Instant};

use deepwick::gfx::{Atlas, Body, Camera, Color, DrawList, Form, Frame, IVec2, Image, Light};
use deepwick::gfx::{LightField, Rect, Renderer, Style, Surface, Vec2, ivec2, vec2};
use minifb::{Key, MouseButton, MouseMode, Window, WindowOptions};

const MAP: [&str; 11] = [
    "####################",
    "#..........#.......#",
    "#..##...#..#..#.#..#",
    "#..##..............#",
    "#.......#..#..#.#..#",
    "#..........#.......#",
    "####..########..####",
    "#..................#",
    "#...#...#...#...#..#",
    "#..................#",
    "####################",
];
const AMBER: Color = Color::hex(0xffd696);
const VIOLET: Color = Color::hex(0xb478ff);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let image = Image::decode(include_bytes!("../assets/tiles.png"))?;
    let atlas = Atlas::parse(&image, include_str!("../assets/tiles.txt"))?;
    let art = |name| atlas.get(name).map(|tile| tile.frame(Duration::ZERO)).ok_or("no such tile");
    let (face, top) = (art("wall/mine/front/0")?, art("wall/mine/top/0")?);
    let (floor, goblin) = (art("floor/mine/0")?, art("goblin")?);
    let is_open = |at: IVec2| {
        MAP.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize)) == Some(&b'.')
    };
    let tile =
        |at| [[top, face], [floor; 2]][is_open(at) as usize][is_open(at + IVec2::Y) as usize];

    let mut window = Window::new("Shadows", 1280, 704, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut frame, mut renderer) = (Frame::new(ivec2(1280, 704)), Renderer::new());
    let (mut list, mut field) = (DrawList::new(frame.size()), LightField::default());
    let (camera, start) = (Camera::new(list.bounds(), ivec2(64, 64)), Instant::now());
    let around =
        |at: Vec2, cells: i32| Rect::at(camera.to_screen(at), IVec2::ZERO).inset(-32 * cells);

    while window.is_open() && !window.is_key_down(Key::Escape) {
        list.reset(frame.size());
        let turn = Vec2::from_angle(start.elapsed().as_secs_f32());
        let pointer = Vec2::from(window.get_mouse_pos(MouseMode::Clamp).unwrap_or_default());
        let lamp = Light::point(camera.to_world(pointer.as_ivec2()), 10.0, AMBER.light(12.0));
        let lamp =
            if window.get_mouse_down(MouseButton::Left) { lamp.aimed(turn, 1.0) } else { lamp };
        let wisp = Light::point(vec2(15.5, 3.5) + turn * 2.2, 7.0, VIOLET.light(14.0));
        field.lights = vec![lamp, wisp];
        field.bodies = [vec2(6.5, 3.5), vec2(10.5 + turn.x * 5.0, 7.5)]
            .map(|at| Body { at, radius: 0.26 })
            .into();
        field.update(camera.visible_cells(), |at| {
            let form = if is_open(at) { Form::Ground } else { Form::Wall };
            Surface {
                relief: Some(tile(at)),
                ..Surface::new(form, Color::hex(0x8090d0).light(1.0))
            }
        });

        list.tiles(&camera, |at| Some((tile(at), Style::PLAIN)));
        list.light_field(&field, &camera);
        // What comes after the field is above the light.
        for body in &field.bodies {
            list.sprite_in(goblin, around(body.at, 1), Style::PLAIN);
        }
        list.glow(around(lamp.at, 2), AMBER);
        list.glow(around(wisp.at, 2), VIOLET);

        renderer.render(&list, frame.target());
        window.update_with_buffer(frame.pixels(), 1280, 704)?;
    }
    Ok(())
}
