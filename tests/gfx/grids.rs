//! A layer that is drawn by one call has the pixels of one call for each cell.

use deepwick::gfx::{
    Camera, Color, DrawList, Font, IVec2, Image, Orientation, Rect, Sprite, Style, Typeface, ivec2,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::picture;
use crate::scenes::{color, extreme, extreme_rect};

const SIZE: IVec2 = ivec2(110, 90);

fn point(range: std::ops::Range<i32>) -> impl Strategy<Value = IVec2> {
    (range.clone(), range).prop_map(IVec2::from)
}

/// A clip, an offset and a scale.
fn setting() -> impl Strategy<Value = (Rect, IVec2, f32)> {
    let clip = (point(-20..40), point(0..140)).prop_map(|(at, size)| Rect::at(at, size));
    (clip, point(-30..30), select(vec![1.0, 1.0, 1.0, 1.3]))
}

fn drawn((clip, offset, scale): (Rect, IVec2, f32), draw: impl FnOnce(&mut DrawList)) -> Vec<u32> {
    picture(SIZE, |list| {
        list.fill(list.bounds(), Color::hex(0x203040));
        list.clipped(clip, |list| list.shifted(offset, |list| list.scaled(scale, draw)));
    })
}

/// One of `choices` for each cell.
fn pick<T>(choices: &[T], cell: IVec2) -> &T {
    &choices[cell.x.wrapping_add(cell.y.wrapping_mul(5)) as u32 as usize % choices.len()]
}

fn sprites() -> [Sprite; 3] {
    let art = |at: IVec2| Color::hex((at.x * 7919 + at.y * 104_729) as u32);
    let opaque = Image::from_fn(ivec2(16, 16), art).unwrap();
    let soft = Image::from_fn(ivec2(9, 20), |at| art(at).with_alpha(at.x as u8 * 30)).unwrap();
    [Sprite::new(&opaque, Rect::default()), opaque.into(), soft.into()]
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn tiles_equal_sprites(
        setting in setting(),
        (corner, size, cell, scroll) in (point(-20..40), point(0..140), point(3..70), point(-999..999)),
        choices in vec((0..4_usize, color(), 0..4), 1..9),
    ) {
        let (sprites, camera) = (sprites(), Camera::new(Rect::at(corner, size), cell).scrolled_by(scroll));
        let tile = |cell| {
            let &(sprite, tint, turns) = pick(&choices, cell);
            Some((sprites.get(sprite)?, Style::tinted(tint).oriented(Orientation::UPRIGHT.turned(turns))))
        };
        let one_by_one = drawn(setting, |list| list.clipped(camera.viewport(), |list| {
            for cell in camera.visible_cells().points() {
                if let Some((sprite, style)) = tile(cell) {
                    list.sprite_in(sprite, camera.cell_rect(cell), style);
                }
            }
        }));
        prop_assert!(drawn(setting, |list| list.tiles(&camera, tile)) == one_by_one);
    }

    #[test]
    fn a_grid_of_cells_equals_single_cells(
        setting in setting(),
        (at, size, in_cells) in (point(-40..40), point(0..12), any::<bool>()),
        choices in vec((select(vec![' ', 'W', 'j', '╬']), color(), color()), 1..9),
    ) {
        thread_local! {
            static FACE: Typeface = Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap();
        }
        let font = FACE.with(|face| {
            if in_cells { Font::in_cells(face, 16.0, ivec2(12, 20)) } else { Font::new(face, 16.0) }
        });
        let one_by_one = drawn(setting, |list| {
            for cell in Rect::sized(size).points() {
                let &(character, color, background) = pick(&choices, cell);
                list.cell(&font, at + cell * font.cell_size(), character, color, background);
            }
        });
        let at_once = drawn(setting, |list| list.cells(&font, at, size, |cell| *pick(&choices, cell)));
        prop_assert!(at_once == one_by_one);
    }

    #[test]
    fn any_camera_visits_no_more_cells_than_the_picture_has_pixels(
        viewport in extreme_rect(),
        [width, height, x, y] in [extreme(), extreme(), extreme(), extreme()],
    ) {
        let (sprites, mut visits) = (sprites(), 0);
        let camera = Camera::new(viewport, ivec2(width, height)).scrolled_by(ivec2(x, y));
        picture(SIZE, |list| list.tiles(&camera, |_| {
            visits += 1;
            Some((&sprites[1], Style::PLAIN))
        }));
        prop_assert!(visits <= SIZE.element_product());
    }
}
