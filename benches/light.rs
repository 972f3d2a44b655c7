//! `cargo bench --bench light`: whole frames of tiles under a light field, on one thread, beside a
//! `memcpy` of the frame. The view is 25 cells wide at each size. Moving lights repaint all of it.
//! An `enlarged` frame is drawn and lit at the size of its art, and then stretched over the window.

#[path = "common/timing.rs"]
#[expect(dead_code, reason = "it has no rows to choose from")]
mod timing;

use std::hint::black_box;

use deepwick::gfx::{Body, Camera, Color, Contents, DrawList, Form, Frame, IVec2, Image, Light};
use deepwick::gfx::{
    LightField, Options, Renderer, Sprite, Style, Surface, Vec2, Vec3, ivec2, vec2,
};

fn noise(number: i32) -> u32 {
    let bits = (number as u32).wrapping_mul(0x9e37_79b9);
    (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) >> 8
}

/// Somewhere in the view, going round a little circle.
fn place(index: i32, tick: i32) -> Vec2 {
    let home = vec2((noise(index) % 2500) as f32, (noise(index + 999) % 1400) as f32) / 100.0;
    home + Vec2::from_angle(index as f32 + tick as f32 / 20.0)
}

fn main() {
    println!("| lights | size | ms | times memcpy |\n| --- | --- | --- | --- |");
    let art = |index| {
        Image::from_fn(ivec2(32, 32), |at| {
            Color::hex(noise(index * 999 + at.x * 32 + at.y) & 0x3f_3f3f)
        })
    };
    let tiles: Vec<Sprite> = (0..16).map(|index| art(index).unwrap().into()).collect();
    for size in [ivec2(1600, 900), ivec2(3840, 2160)] {
        for (count, moving) in [(0, true), (3, true), (32, true), (320, true), (32, false)] {
            report(size, &tiles, count, moving, false);
        }
        report(size, &tiles, 32, true, true);
    }
}

fn report(size: IVec2, tiles: &[Sprite], count: i32, moving: bool, enlarged: bool) {
    let drawn = if enlarged { ivec2(800, 450) } else { size };
    let (mut frame, mut list, mut field) =
        (Frame::new(drawn), DrawList::new(drawn), LightField::default());
    let (mut window, mut enlargement) = (Frame::new(size), DrawList::new(size));
    let [mut renderer, mut enlarger] =
        [(); 2].map(|()| Renderer::with_options(Options { threads: 1, ..Options::default() }));
    let camera = Camera::new(list.bounds(), IVec2::splat(drawn.x / 25));
    let tile = |at: IVec2| &tiles[noise(at.x + at.y * 99) as usize % tiles.len()];
    let (source, mut copy, mut tick) = (vec![1; window.pixels().len()], Frame::new(size), 0);
    let run = |rival| {
        if rival == 1 {
            return black_box(copy.pixels_mut()).copy_from_slice(black_box(&source));
        }
        tick += i32::from(moving);
        list.reset(drawn);
        enlargement.reset(size);
        let light =
            |index| Light::point(place(index, tick), 5.0, Color::hex(noise(index)).light(4.0));
        field.lights = (0..count).map(light).collect();
        field.bodies =
            (0..16).map(|index| Body { at: place(-1 - index, tick), radius: 0.26 }).collect();
        field.update(camera.visible_cells(), |at| {
            let form =
                if noise(at.x * 77 + at.y).is_multiple_of(7) { Form::Wall } else { Form::Ground };
            Surface { relief: Some(tile(at)), ..Surface::new(form, Vec3::splat(0.3)) }
        });
        list.tiles(&camera, |at| Some((tile(at), Style::PLAIN)));
        list.light_field(&field, &camera);
        renderer.render(
            &list,
            frame.target().holding(if moving { Contents::Unknown } else { Contents::LastFrame }),
        );
        if enlarged {
            enlargement.sprite_in(&frame.sprite(), enlargement.bounds(), Style::PLAIN);
            enlarger.render(&enlargement, window.target().holding(Contents::Unknown));
        }
    };
    let [ms, memcpy] = timing::medians(2, || {}, run)[..] else { unreachable!("two were timed") };
    let state = if moving { "moving" } else { "still" };
    let how = if enlarged { ", enlarged" } else { "" };
    println!("| {count} {state}{how} | {}x{} | {ms:.3} | {:.2} |", size.x, size.y, ms / memcpy);
}
