//! However it is configured, the renderer gives the reference's bytes.

use deepwick::gfx::{
    Camera, Color, Contents, DrawList, IVec2, Image, Options, Rect, Renderer, SimdLevel, Style,
    Target, ivec2,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::reference;
use crate::scenes::{describe, frames, images};

/// Fills the gap after each row, which must never change.
const GUARD: u32 = 0x9cab_cdef;

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn every_configuration_equals_the_reference(
        (art, frames) in frames(),
        size in (1..180, 1..100).prop_map(IVec2::from),
        gap in 0..3_usize,
        band_height in prop_oneof![Just(32), 1..=32_usize],
        threads in 1..=4_usize,
        cache_bytes in select(vec![0, 30_000, 1 << 24, 1 << 24]),
        contents in select(vec![Contents::Unknown, Contents::LastFrame, Contents::LastFrame, Contents::Backdrop]),
        buffers in 1..=3_usize,
        has_alpha: bool,
        rehearsals in select(vec![0, 3]),
    ) {
        let (images, stride) = (images(&art), size.x as usize + gap);
        let place = |at: IVec2| at.y as usize * stride + at.x as usize;
        let blank = vec![vec![GUARD; stride * size.y as usize]; buffers];
        let options = |simd| Options { simd, threads, pixels_per_thread: 1, band_height, cache_bytes };
        let start = |simd| (simd, Renderer::with_options(options(simd)), blank.clone());
        let mut rivals: Vec<_> = SimdLevel::available().into_iter().map(start).collect();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut list, mut expected) = (DrawList::new(size), blank.clone());
        let inverted = if has_alpha { 0xff00_0000 } else { 0 };

        for (number, draws) in frames.iter().enumerate() {
            let (turn, before) = (number % buffers, expected.clone());
            let (held, shown) = (&before[turn], &before[(turn + buffers - 1) % buffers]);
            let expected = &mut expected[turn];
            for at in Rect::sized(size).points() {
                let start = if contents == Contents::Backdrop { held[place(at)] } else { 0 };
                expected[place(at)] = reference::pixel(&art, draws, at, start ^ inverted) ^ inverted;
            }
            list.reset(size);
            describe(&mut list, &images, draws);
            for (simd, renderer, all) in &mut rivals {
                // Sprites are prepared once they have been drawn in a few frames.
                for _ in 0..if number == 0 { rehearsals } else { 0 } {
                    renderer.render(&list, Target::new(&mut [0], IVec2::ONE, 1).unwrap());
                }
                let pixels = &mut all[turn];
                let mut target = Target::new(pixels, size, stride).unwrap().holding(contents);
                if has_alpha {
                    target = target.with_alpha();
                }
                if contents == Contents::LastFrame && buffers > 1 {
                    target = target.aged(if number < buffers { 0 } else { buffers as u8 });
                }
                let damage = pool.install(|| renderer.render(&list, target).rects().to_vec());
                let wrong = (0..pixels.len()).find(|&index| pixels[index] != expected[index]);
                let wrong = wrong.map(|i| format!("{:08x}, not {:08x}, at {}, {}", pixels[i], expected[i], i % stride, i / stride));
                prop_assert_eq!(wrong, None, "{}, frame {}", simd, number);
                prop_assert!(renderer.cache_bytes() <= cache_bytes);
                for at in Rect::sized(size).points() {
                    let reported = damage.iter().filter(|rect| rect.contains(at)).count();
                    let same = [held, shown].iter().all(|it| it[place(at)] == expected[place(at)]);
                    prop_assert!(reported == 1 || reported == 0 && same);
                }
            }
        }
    }
}

#[test]
fn an_unchanged_frame_writes_no_pixel() {
    let size = ivec2(70, 50);
    let (mut list, mut renderer, mut pixels) = (DrawList::new(size), Renderer::new(), [0; 3500]);
    list.fill(Rect::new(3, 3, 60, 40), Color::WHITE);
    renderer
        .render(&list, Target::new(&mut pixels, size, 70).unwrap().holding(Contents::LastFrame));
    pixels.fill(GUARD);
    let target = Target::new(&mut pixels, size, 70).unwrap().holding(Contents::LastFrame);
    assert!(renderer.render(&list, target).is_empty());
    assert_eq!(pixels, [GUARD; 3500]);
}

#[test]
fn another_buffer_is_painted_in_full_whatever_it_is_said_to_hold() {
    let size = ivec2(2, 1);
    let (mut list, mut renderer) = (DrawList::new(size), Renderer::new());
    list.fill(Rect::new(0, 0, 1, 1), Color::WHITE);
    let mut buffers = [[GUARD; 2]; 2];
    for pixels in &mut buffers {
        renderer.render(&list, Target::new(pixels, size, 2).unwrap().holding(Contents::LastFrame));
    }
    assert_eq!(buffers, [[0xff_ffff, 0]; 2]);
}

#[test]
fn a_list_and_a_target_of_different_sizes_meet_at_the_top_left() {
    let mut list = DrawList::new(ivec2(100, 1));
    list.fill(Rect::new(1, 0, 500, 500), Color::WHITE);
    let mut pixels = [GUARD; 4];
    Renderer::new().render(&list, Target::new(&mut pixels, ivec2(2, 2), 2).unwrap());
    assert_eq!(pixels, [0, 0xff_ffff, 0, 0]);
}

#[test]
fn a_target_must_fit_its_slice_and_may_be_empty() {
    assert!(Target::new(&mut [0; 4], ivec2(2, 2), 3).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(2, 2), 1).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(-1, 2), 2).is_err());
    assert!(Target::new(&mut [0; 4], ivec2(2, 3), usize::MAX).is_err());
    let list = DrawList::new(ivec2(9, 9));
    for (size, stride, painted) in
        [(ivec2(0, 9), 0, 0), (ivec2(9, 0), 9, 0), (ivec2(4, 1), usize::MAX, 4)]
    {
        let mut pixels = [0; 4];
        let target = Target::new(&mut pixels, size, stride).unwrap();
        assert_eq!(Renderer::new().render(&list, target).pixels(), painted);
    }
}

/// Only a target too large for the processor's cache is painted with prefetching.
#[test]
fn a_very_large_target_gets_the_same_pixels_as_a_small_one() {
    let mut runner = proptest::test_runner::TestRunner::new(crate::seeded(12));
    let (small, large) = (ivec2(180, 100), ivec2(2100, 2000));
    let same = |(art, frames): (Vec<_>, Vec<Vec<_>>)| {
        let [small, large] = [small, large].map(|size| {
            let pixels = crate::picture(size, |list| describe(list, &images(&art), &frames[0]));
            Rect::sized(small)
                .points()
                .map(|at| pixels[(at.y * size.x + at.x) as usize])
                .collect::<Vec<_>>()
        });
        prop_assert!(small == large);
        Ok(())
    };
    runner.run(&frames(), same).unwrap();
}

/// Such a target's opaque pictures and tiles are streamed to memory, where they are aligned.
#[test]
fn a_very_large_target_is_covered_exactly_by_a_picture_or_by_tiles() {
    let size = ivec2(2112, 2000);
    let color = |at: IVec2| Color::hex((at.x * 7919 + at.y * 104_729) as u32);
    for (side, offset) in [(2200, 0), (2200, 5), (32, 0), (32, 5)] {
        let sprite = Image::from_fn(IVec2::splat(side), color).unwrap().into();
        let camera =
            Camera::new(Rect::sized(size), IVec2::splat(side)).scrolled_by(IVec2::splat(offset));
        let pixels =
            crate::picture(size, |list| list.tiles(&camera, |_| Some((&sprite, Style::PLAIN))));
        let wanted = Rect::sized(size).points().map(|at| color((at + offset) % side).to_hex());
        assert!(pixels.into_iter().eq(wanted), "{side} pixels, {offset} off the grid");
    }
}
