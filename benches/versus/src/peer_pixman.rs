//! The workloads through pixman's C interface. The calls are sound because no picture but the
//! target is ever freed, and pixman clips what it composites.

use std::ptr::null_mut;

use deepwick::gfx::{Color, IVec2, Rect};
use pixman::ffi::*;

use crate::workloads::{Draw, Kind, TILE, Workload};
use crate::{Contender, argb, glyph_masks, ink_bounds, light_image, premultiplied};

type Picture = *mut pixman_image_t;

const OPAQUE: pixman_format_code_t = pixman_format_code_t_PIXMAN_x8r8g8b8;
const TRANSLUCENT: pixman_format_code_t = pixman_format_code_t_PIXMAN_a8r8g8b8;
const MASK: pixman_format_code_t = pixman_format_code_t_PIXMAN_a8;

/// pixman has no tint. These are the two ways to make one from its operators.
#[derive(Clone, Copy, PartialEq)]
enum Tinting {
    /// Darken by the sprite's alpha, then add the tint through the sprite. Both have SIMD paths.
    Add,
    /// Multiply the sprite by the tint as a mask, through a scratch image if it is not opaque.
    Mask,
}

struct Loaded {
    color: Picture,
    /// The same pixels, as a mask for each channel.
    channels: Picture,
    alpha: Picture,
}

pub fn contenders(workload: &Workload, size: IVec2) -> [Contender<'_>; 2] {
    [("tint by adding", Tinting::Add), ("tint by a mask", Tinting::Mask)].map(
        |(setting, tinting)| {
            let draw = prepare(workload, size, tinting);
            Contender { library: "pixman", setting, draw: Box::new(draw) }
        },
    )
}

fn prepare(workload: &Workload, size: IVec2, tinting: Tinting) -> impl FnMut(&mut [u32]) {
    let load = |art: &crate::workloads::Art| {
        let pixels: Vec<u32> = art.pixels.iter().copied().map(premultiplied).collect();
        let format = if art.kind == Kind::Opaque { OPAQUE } else { TRANSLUCENT };
        let alpha: Vec<u8> = art.pixels.iter().map(|color| color.alpha()).collect();
        Loaded {
            color: picture(format, art.size, &pixels),
            channels: per_channel(picture(TRANSLUCENT, art.size, &pixels)),
            alpha: picture(MASK, art.size, &alpha),
        }
    };
    let sprites: Vec<Loaded> = workload.art.iter().map(load).collect();
    let cell = workload.font.cell_size();
    let glyph = |mask: &Vec<u8>| (picture(MASK, cell, mask), ink_bounds(mask, cell));
    let glyphs: Vec<_> = glyph_masks(workload).iter().map(glyph).collect();
    // Colours are made ahead, and scales are set ahead, off the clock.
    let ready = |draw: &Draw| match *draw {
        Draw::Sprite { art, rect, tint } => {
            let natural = workload.art[art].size;
            if rect.size() != natural {
                scale(sprites[art].color, f64::from(natural.x) / f64::from(rect.w), 0.0);
            }
            if tinting == Tinting::Mask { per_channel(solid(tint)) } else { solid(tint) }
        }
        Draw::Cell { color, .. } => solid(color),
    };
    let colors: Vec<Picture> = workload.draws.iter().map(ready).collect();
    let (black, white) = (solid(Color::BLACK), solid(Color::WHITE));
    let scratch = picture(TRANSLUCENT, IVec2::splat(128), &[0_u32; 128 * 128]);
    let light = light_image(workload, size).map(|(grid, pixels)| {
        let light = picture(TRANSLUCENT, grid, &pixels);
        scale(light, 1.0 / f64::from(TILE), 0.5);
        unsafe {
            pixman_image_set_filter(light, pixman_filter_t_PIXMAN_FILTER_BILINEAR, null_mut(), 0)
        };
        if tinting == Tinting::Add { per_channel(light) } else { light }
    });

    move |pixels| {
        let bits = pixels.as_mut_ptr();
        let target = unsafe { pixman_image_create_bits(OPAQUE, size.x, size.y, bits, size.x * 4) };
        let fill = |rect: Rect, color: Color| {
            let Rect { x, y, w, h } = rect.intersect(Rect::sized(size));
            if w > 0 && h > 0 {
                unsafe { pixman_fill(bits, size.x, 32, x, y, w, h, argb(color)) };
            }
        };
        let (src, over, add) =
            (pixman_op_t_PIXMAN_OP_SRC, pixman_op_t_PIXMAN_OP_OVER, pixman_op_t_PIXMAN_OP_ADD);
        for (draw, &color) in workload.draws.iter().zip(&colors) {
            match *draw {
                Draw::Sprite { art, rect, tint } => {
                    let sprite = &sprites[art];
                    let opaque = workload.art[art].kind == Kind::Opaque;
                    let put =
                        |op, source, mask| composite(op, source, mask, IVec2::ZERO, target, rect);
                    match (tinting, opaque) {
                        _ if tint == Color::WHITE => {
                            put(if opaque { src } else { over }, sprite.color, null_mut())
                        }
                        (Tinting::Add, true) => {
                            fill(rect, Color::BLACK);
                            put(add, color, sprite.channels);
                        }
                        (Tinting::Add, false) => {
                            put(over, black, sprite.alpha);
                            put(add, color, sprite.channels);
                        }
                        (Tinting::Mask, true) => put(src, sprite.color, color),
                        (Tinting::Mask, false) => {
                            composite(
                                src,
                                sprite.color,
                                color,
                                IVec2::ZERO,
                                scratch,
                                Rect::sized(rect.size()),
                            );
                            put(over, scratch, null_mut());
                        }
                    }
                }
                Draw::Cell { at, character, background, .. } => {
                    let (mask, ink) = glyphs[character as usize];
                    fill(Rect::at(at, cell), background);
                    composite(over, color, mask, ink.min(), target, ink.offset(at));
                }
            }
        }
        if let Some(light) = light {
            let (op, source, mask) = match tinting {
                Tinting::Add => (pixman_op_t_PIXMAN_OP_IN_REVERSE, white, light),
                Tinting::Mask => (pixman_op_t_PIXMAN_OP_MULTIPLY, light, null_mut()),
            };
            composite(op, source, mask, IVec2::ZERO, target, Rect::sized(size));
        }
        unsafe { pixman_image_unref(target) };
    }
}

fn composite(
    op: pixman_op_t,
    source: Picture,
    mask: Picture,
    from: IVec2,
    target: Picture,
    to: Rect,
) {
    unsafe {
        pixman_image_composite32(
            op, source, mask, target, 0, 0, from.x, from.y, to.x, to.y, to.w, to.h,
        );
    }
}

fn picture<T: Copy>(format: pixman_format_code_t, size: IVec2, pixels: &[T]) -> Picture {
    unsafe {
        let picture = pixman_image_create_bits(format, size.x, size.y, null_mut(), 0);
        let (bits, stride) = (pixman_image_get_data(picture), pixman_image_get_stride(picture));
        for (y, row) in pixels.chunks(size.x as usize).enumerate() {
            bits.byte_add(y * stride as usize).cast::<T>().copy_from(row.as_ptr(), row.len());
        }
        picture
    }
}

fn solid(color: Color) -> Picture {
    let [red, green, blue, alpha] = color.channels().map(|channel| u16::from(channel) * 257);
    unsafe { pixman_image_create_solid_fill(&pixman_color_t { red, green, blue, alpha }) }
}

fn per_channel(picture: Picture) -> Picture {
    unsafe { pixman_image_set_component_alpha(picture, 1) };
    picture
}

fn scale(picture: Picture, factor: f64, shift: f64) {
    let [factor, shift, one] = [factor, shift, 1.0].map(|n| (n * 65536.0) as i32);
    let matrix = [[factor, 0, shift], [0, factor, shift], [0, 0, one]];
    unsafe { pixman_image_set_transform(picture, &pixman_transform_t { matrix }) };
}
