//! Pixels in and out, frames as sprites, and buffers that take turns.

use deepwick::gfx::{
    Color, Contents, DrawList, Frame, Image, PixelsError, Rect, Renderer, Style, Target, ivec2,
};

use crate::picture;

const RED: Color = Color::hex(0xff_0000);

/// A list of three cells in a row, of which one is red.
fn red_cell(cell: i32) -> DrawList {
    let mut list = DrawList::new(ivec2(96, 32));
    list.fill(Rect::new(cell * 32, 0, 32, 32), RED);
    list
}

#[test]
fn bytes_come_back_as_they_went_in_and_a_wrong_length_is_named() {
    let bytes = [1, 2, 3, 255, 255, 0, 255, 9, 0, 0, 0, 0];
    let image = Image::from_rgba(ivec2(3, 1), &bytes).unwrap();
    assert_eq!(image.to_rgba(), bytes);
    assert_eq!([1, 3].map(|x| image.color(ivec2(x, 0))), [Some(Color::rgba(255, 0, 255, 9)), None]);
    assert_eq!(
        Image::from_rgba(ivec2(2, 2), &bytes).unwrap_err(),
        PixelsError::Length { given: 12, needed: 16 }
    );
    assert!(matches!(Image::from_pixels(ivec2(0, 1), &[]), Err(PixelsError::Size(_))));
    let junk_on_top = Image::from_pixels(ivec2(1, 1), &[0xff01_0203]).unwrap();
    assert_eq!(junk_on_top.to_rgba(), [1, 2, 3, 255]);
}

#[test]
fn a_canvas_shows_each_change_and_a_sprite_keeps_the_picture_that_it_was_made_from() {
    let (mut canvas, mut screen) = (Frame::new(ivec2(1, 1)), Frame::new(ivec2(2, 2)));
    let (mut list, mut renderer, first) = (DrawList::default(), Renderer::new(), canvas.sprite());
    for level in 1..6 {
        canvas.pixels_mut()[0] = 0xff00_0000 | level;
        list.reset(screen.size());
        list.sprite_in(&canvas.sprite(), list.bounds(), Style::PLAIN);
        renderer.render(&list, screen.target());
        assert_eq!(screen.pixels(), [level; 4]);
    }
    assert_eq!(picture(ivec2(1, 1), |list| list.sprite(&first, ivec2(0, 0), Style::PLAIN)), [0]);
}

#[test]
fn a_canvas_damages_the_screen_only_when_it_is_drawn_differently() {
    let (mut canvas, mut screen) = (Frame::transparent(ivec2(96, 32)), Frame::new(ivec2(96, 32)));
    let (mut list, mut renderer) = (DrawList::default(), Renderer::new());
    for (cell, damaged) in [(0, true), (0, false), (1, true), (1, false), (1, false), (0, true)] {
        renderer.render(&red_cell(cell), canvas.target());
        list.reset(screen.size());
        list.fill(list.bounds(), Color::hex(7));
        list.sprite(&canvas.sprite(), ivec2(0, 0), Style::PLAIN);
        assert_eq!(!renderer.render(&list, screen.target()).is_empty(), damaged);
        assert_eq!(
            [0, 1].map(|n| screen.pixels()[n * 32]),
            [0, 1].map(|n| if n == cell { 0xff_0000 } else { 7 })
        );
    }
}

#[test]
fn a_transparent_frame_and_a_target_with_alpha_keep_the_alpha_of_what_is_drawn() {
    let (mut frame, mut list, mut pixels) =
        (Frame::transparent(ivec2(3, 1)), DrawList::new(ivec2(3, 1)), [9; 3]);
    list.fill(Rect::new(0, 0, 2, 1), RED.with_alpha(128));
    list.fill(Rect::new(0, 0, 1, 1), RED.with_alpha(128));
    Renderer::new().render(&list, frame.target());
    assert_eq!(frame.image().to_rgba(), [255, 0, 0, 192, 255, 0, 0, 128, 0, 0, 0, 0]);
    Renderer::new().render(&list, Target::new(&mut pixels, ivec2(3, 1), 3).unwrap().with_alpha());
    assert_eq!(pixels, [0xc0c0_0000, 0x8080_0000, 0]);
}

#[test]
fn two_renderers_on_one_frame_leave_no_stale_pixel() {
    let (mut frame, mut renderers) =
        (Frame::new(ivec2(96, 32)), [Renderer::new(), Renderer::new()]);
    for turn in [0, 1, 0, 1] {
        renderers[turn].render(&red_cell(turn as i32), frame.target());
        assert_eq!([0, 1].map(|cell| frame.pixels()[cell * 32] != 0), [turn == 0, turn == 1]);
    }
    renderers[0].render(&red_cell(2), frame.target().holding(Contents::Backdrop));
    renderers[1].render(&red_cell(1), frame.target());
    assert_eq!(frame.pixels()[64], 0);
}

#[test]
fn buffers_in_turn_repaint_only_what_differs_from_them_or_from_the_screen() {
    let size = ivec2(96, 32);
    for count in [2, 3] {
        let (mut frames, mut slices) = (vec![Frame::new(size); count], vec![[0; 3072]; count]);
        let mut renderers = [Renderer::new(), Renderer::new()];
        // The red cell stands, blinks elsewhere for one frame, and stands again.
        for number in 0..12 {
            let (list, turn) = (red_cell((number == 5).into()), number % count);
            let age = if number < count { 0 } else { count as u8 };
            let lent = Target::new(&mut slices[turn], size, 96).unwrap().aged(age);
            let cells = match number {
                _ if number < count => 3,
                _ if [5, 6, 5 + count].contains(&number) => 2,
                _ => 0,
            };
            for (renderer, target) in renderers.iter_mut().zip([frames[turn].target(), lent]) {
                assert_eq!(renderer.render(&list, target).pixels(), cells * 1024, "frame {number}");
            }
        }
    }
}

#[test]
fn the_public_types_have_the_usual_traits() {
    fn shareable<T: Clone + Send + Sync + std::fmt::Debug>(_: T) {}
    shareable((
        Frame::from(&Frame::new(ivec2(1, 1)).image()),
        Renderer::default(),
        DrawList::default(),
    ));
    assert_eq!((Style::default(), Color::default()), (Style::PLAIN, Color::from([0; 4])));
}
