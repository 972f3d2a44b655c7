//! One picture with each of the renderer's operations. It is drawn here, and on wasm32.

use deepwick::gfx::{Align, Blend, Camera, Color, DrawList, Font, Frame, IVec2, Image, LightMap};
use deepwick::gfx::{NineSlice, Orientation, Paint, Pose, Rect, Renderer, Sample, Sprite, Style};
use deepwick::gfx::{Typeface, ivec2, vec2};

const AMBER: Color = Color::hex(0xffb040);
const TEAL: Color = Color::hex(0x40e0d0);
const CELL: i32 = 96;

type Draw<'a> = &'a dyn Fn(&mut DrawList);

fn art(side: i32, color: impl FnMut(IVec2) -> Color) -> Sprite {
    Sprite::from(Image::from_fn(IVec2::splat(side), color).unwrap())
}

/// A letter F, so that every flip and turn shows.
fn figure() -> Sprite {
    let parts = [Rect::new(3, 2, 3, 12), Rect::new(3, 2, 10, 3), Rect::new(3, 7, 7, 3)];
    let inside = |at: IVec2| parts.iter().any(|part| part.contains(at));
    let color =
        |at: IVec2| AMBER.mix(TEAL, (at.y * 16) as u8).with_alpha(255 * u8::from(inside(at)));
    art(16, color).with_pivot(ivec2(8, 8))
}

pub fn draw() -> Frame {
    let face = Typeface::from_bytes(dejavu::sans::regular()).unwrap();
    let (font, console) = (Font::new(&face, 13.0), Font::in_cells(&face, 14.0, ivec2(12, 18)));
    let tile =
        art(16, |at| Color::hex(if (at.x / 8 + at.y / 8) % 2 == 0 { 0x405070 } else { 0x8090b0 }));
    let glow = art(64, |at| TEAL.with_alpha((255 - (at - 32).length_squared() / 4).max(0) as u8));
    let (figure, mut renderer) = (figure(), Renderer::new());

    let mut canvas = Frame::transparent(ivec2(40, 40));
    let mut list = DrawList::new(canvas.size());
    list.circle(ivec2(20, 20), 18, Color::WHITE.with_alpha(110));
    list.sprite(&figure, ivec2(20, 20), Style::PLAIN);
    renderer.render(&list, canvas.target());

    // Each is drawn within `area`, whose middle is (0, 0).
    let (area, middle) = (Rect::new(-36, -36, 72, 72), Pose::default().scaled(3.7));
    let posed =
        |list: &mut DrawList, pose: Pose, paint: Paint| list.sprite_posed(&figure, pose, paint);
    let over_tiles = |list: &mut DrawList, paint: Paint| {
        list.repeat(&tile, area, ivec2(3, 5), Style::PLAIN);
        list.sprite(&glow, ivec2(-32, -32), paint);
    };
    let operations: [(&str, Draw); 18] = [
        ("nearest", &|list| posed(list, middle, Paint::PLAIN)),
        ("sharp", &|list| posed(list, middle, Paint::PLAIN.sharp())),
        ("smooth", &|list| posed(list, middle, Paint::PLAIN.smooth())),
        ("turned", &|list| posed(list, middle.rotated(0.5), Paint::PLAIN)),
        ("turned, sharp", &|list| posed(list, middle.rotated(0.5), Paint::PLAIN.sharp())),
        ("quarter turn", &|list| {
            posed(
                list,
                middle,
                Style::tinted(TEAL).oriented(Orientation::UPRIGHT.turned(1)).into(),
            );
        }),
        ("flash", &|list| posed(list, middle, Paint::PLAIN.flashed(Color::WHITE.with_alpha(170)))),
        ("over", &|list| over_tiles(list, Paint::PLAIN)),
        ("add", &|list| over_tiles(list, Style::PLAIN.blended(Blend::Add).into())),
        ("multiply", &|list| over_tiles(list, Paint::PLAIN.multiplied())),
        ("canvas", &|list| list.sprite_in(&canvas.sprite(), area, Paint::PLAIN.smooth())),
        ("nine slice", &|list| list.nine_slice(&NineSlice::new(&tile, 4), area, 6, AMBER)),
        ("polygon", &|list| {
            let star = [(0.0, -36.0), (21.0, 30.0), (-34.5, -11.0), (34.5, -11.0), (-21.0, 30.0)];
            list.polygon(&star.map(|(x, y)| vec2(x, y)), AMBER);
        }),
        ("lines", &|list| {
            for (end, thickness) in [((34, -30), 1), ((34, 0), 5), ((24, 24), 5), ((-30, 34), 5)] {
                list.line(ivec2(-30, -30), end.into(), thickness, TEAL.with_alpha(200));
            }
        }),
        ("ellipses", &|list| {
            list.ellipse(Rect::new(-34, -16, 68, 32), AMBER);
            list.circle_outline(IVec2::ZERO, 30, 5, TEAL.with_alpha(160));
        }),
        ("tiles, light", &|list| {
            let (camera, mut light) = (Camera::new(area, ivec2(24, 24)), LightMap::default());
            list.tiles(&camera, |_| Some((&tile, Style::PLAIN)));
            light.fill(camera.visible_cells(), |at| {
                Sample::Open(Color::WHITE.mix(Color::hex(0x401000), (at.element_sum() * 60) as u8))
            });
            list.light_map(&light, &camera);
        }),
        ("paragraph", &|list| {
            let runs = [("The wick ", Color::WHITE), ("burns low", AMBER), (" — свет!", TEAL)];
            list.paragraph(&font, area, Align::Centre, &runs);
        }),
        ("cells", &|list| {
            list.cells(&console, area.min(), ivec2(6, 4), |at| {
                (
                    ['@', '╬', 'g', '▒', ' '][(at.x + at.y * 2) as usize % 5],
                    AMBER,
                    Color::hex(0x203050),
                )
            });
        }),
    ];

    let mut frame = Frame::new(ivec2(6, 3) * CELL + ivec2(0, 8));
    list.reset(frame.size());
    list.fill(list.bounds(), Color::hex(0x14141c));
    for (cell, (name, draw)) in Rect::new(0, 0, 6, 3).points().zip(operations) {
        list.shifted(cell * CELL + ivec2(CELL / 2, 44), |list| {
            draw(list);
            list.text(&font, ivec2(-font.width(name) / 2, 39), name, Color::WHITE);
        });
    }
    renderer.render(&list, frame.target());
    frame
}
