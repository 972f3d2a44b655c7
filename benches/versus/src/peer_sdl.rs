//! The workloads through SDL3's surface blitter. The calls are sound because no surface is ever
//! freed, SDL clips each blit, and the target's pixels are borrowed for the whole of each frame.

use std::ptr::null;

use deepwick::gfx::{Color, IVec2, Rect};
use sdl3_sys::everything::*;

use crate::workloads::{Art, Draw, Kind, TILE, Workload};
use crate::{Contender, argb, glyph_masks, ink_bounds, light_image, premultiplied};

type Surface = *mut SDL_Surface;

/// How sprites that are not opaque are stored.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Straight,
    Premultiplied,
    /// Untinted ones are run-length encoded. SDL cannot tint those.
    Encoded,
    /// Cut-outs have a colour key and are encoded; the rest are straight.
    Keyed,
}

pub fn contenders(workload: &Workload, size: IVec2) -> [Contender<'_>; 4] {
    let settings = [
        ("straight alpha", Storage::Straight),
        ("premultiplied", Storage::Premultiplied),
        ("RLE alpha", Storage::Encoded),
        ("RLE colour key", Storage::Keyed),
    ];
    settings.map(|(setting, storage)| Contender {
        library: "SDL3",
        setting,
        draw: Box::new(prepare(workload, size, storage)),
    })
}

fn prepare(workload: &Workload, size: IVec2, storage: Storage) -> impl FnMut(&mut [u32]) {
    // Switching a surface between tinted and plain makes SDL choose its blitter again.
    let both = |art| [load(art, storage, false), load(art, storage, true)];
    let sprites: Vec<[Surface; 2]> = workload.art.iter().map(both).collect();
    let cell = workload.font.cell_size();
    let glyph = |mask: &Vec<u8>| {
        let pixels = mask.iter().map(|&ink| Color::WHITE.with_alpha(ink)).collect();
        (load(&Art { kind: Kind::Soft, size: cell, pixels }, storage, true), ink_bounds(mask, cell))
    };
    let glyphs: Vec<_> = glyph_masks(workload).iter().map(glyph).collect();
    let light = light_image(workload, size).map(|(grid, pixels)| {
        let enlarged = surface(SDL_PIXELFORMAT_XRGB8888, grid * TILE, SDL_BLENDMODE_MOD, &[]);
        (surface(SDL_PIXELFORMAT_XRGB8888, grid, SDL_BLENDMODE_NONE, &pixels), enlarged)
    });
    // A new target would make SDL encode every sprite again, so it is made once for each buffer.
    let mut wrapped: Option<(*mut u32, Surface)> = None;

    move |pixels| unsafe {
        let bits = pixels.as_mut_ptr();
        let target =
            wrapped.filter(|known| known.0 == bits).map(|known| known.1).unwrap_or_else(|| {
                SDL_CreateSurfaceFrom(
                    size.x,
                    size.y,
                    SDL_PIXELFORMAT_XRGB8888,
                    bits.cast(),
                    size.x * 4,
                )
            });
        wrapped = Some((bits, target));
        for draw in &workload.draws {
            match *draw {
                Draw::Sprite { art, rect, tint } => {
                    let sprite = sprites[art][usize::from(tint != Color::WHITE)];
                    if tint != Color::WHITE {
                        set_tint(sprite, tint);
                    }
                    if rect.size() == workload.art[art].size {
                        SDL_BlitSurface(sprite, null(), target, &sdl(rect));
                    } else {
                        SDL_StretchSurface(
                            sprite,
                            null(),
                            target,
                            &sdl(rect),
                            SDL_SCALEMODE_NEAREST,
                        );
                    }
                }
                Draw::Cell { at, character, color, background } => {
                    let (glyph, ink) = glyphs[character as usize];
                    SDL_FillSurfaceRect(target, &sdl(Rect::at(at, cell)), background.to_hex());
                    set_tint(glyph, color);
                    SDL_BlitSurface(glyph, &sdl(ink), target, &sdl(ink.offset(at)));
                }
            }
        }
        if let Some((grid, enlarged)) = light {
            SDL_StretchSurface(grid, null(), enlarged, null(), SDL_SCALEMODE_LINEAR);
            SDL_BlitSurface(enlarged, &sdl(Rect::at(IVec2::splat(TILE / 2), size)), target, null());
        }
    }
}

fn load(art: &Art, storage: Storage, tinted: bool) -> Surface {
    const KEY: u32 = 0x00ff_00ff;
    let make = |format, blend, convert: fn(Color) -> u32| {
        let pixels: Vec<u32> = art.pixels.iter().copied().map(convert).collect();
        surface(format, art.size, blend, &pixels)
    };
    match (art.kind, storage) {
        (Kind::Opaque, _) => make(SDL_PIXELFORMAT_XRGB8888, SDL_BLENDMODE_NONE, argb),
        (Kind::Cutout, Storage::Keyed) if !tinted => {
            let keyed = |color: Color| if color.alpha() == 0 { KEY } else { color.to_hex() };
            let surface = make(SDL_PIXELFORMAT_XRGB8888, SDL_BLENDMODE_NONE, keyed);
            assert!(unsafe {
                SDL_SetSurfaceColorKey(surface, true, KEY) && SDL_SetSurfaceRLE(surface, true)
            });
            surface
        }
        (_, Storage::Premultiplied) => {
            make(SDL_PIXELFORMAT_ARGB8888, SDL_BLENDMODE_BLEND_PREMULTIPLIED, premultiplied)
        }
        _ => {
            let surface = make(SDL_PIXELFORMAT_ARGB8888, SDL_BLENDMODE_BLEND, argb);
            assert!(unsafe { SDL_SetSurfaceRLE(surface, storage == Storage::Encoded && !tinted) });
            surface
        }
    }
}

fn surface(format: SDL_PixelFormat, size: IVec2, blend: SDL_BlendMode, pixels: &[u32]) -> Surface {
    unsafe {
        let surface = SDL_CreateSurface(size.x, size.y, format);
        assert!(!surface.is_null() && SDL_SetSurfaceBlendMode(surface, blend));
        for (y, row) in pixels.chunks(size.x as usize).enumerate() {
            let start = (*surface).pixels.byte_add(y * (*surface).pitch as usize);
            start.cast::<u32>().copy_from(row.as_ptr(), row.len());
        }
        surface
    }
}

fn set_tint(surface: Surface, tint: Color) {
    let [red, green, blue, _] = tint.channels();
    unsafe { SDL_SetSurfaceColorMod(surface, red, green, blue) };
}

fn sdl(Rect { x, y, w, h }: Rect) -> SDL_Rect {
    SDL_Rect { x, y, w, h }
}
