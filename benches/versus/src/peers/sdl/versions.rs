//! The calls that SDL2 and SDL3 have in common, under one set of names.

use std::ffi::c_void;
use std::ptr::null;

use deepwick::gfx::Rect;
use sdl3_sys::everything::*;

use super::renderer::{Renderer, Vertex};
use crate::bitmap::Bitmap;
use crate::peers::{CRect, c_functions, c_rect};
use crate::workloads::scene::Scene;

pub type Surface = *mut c_void;

/// The two versions number these alike.
#[derive(Clone, Copy)]
pub enum Format {
    Opaque = 0x1616_1804,
    Translucent = 0x1636_2004,
}

/// The two versions number these alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Copy = 0,
    Blend = 1,
    Add = 2,
    Modulate = 4,
    /// Only in SDL3.
    BlendPremultiplied = 0x10,
}

/// Every call needs surfaces that the same version made, and that are still alive.
pub trait Sdl: 'static {
    const NAME: &str;
    const HAS_PREMULTIPLIED: bool;

    fn number(&self) -> [i32; 3];
    /// Its software renderer, if it has one and the scene needs it.
    fn renderer(&'static self, _scene: &Scene, _frame: &Bitmap) -> Option<Renderer> {
        None
    }

    unsafe fn wrap(&self, bitmap: &Bitmap, format: Format) -> Surface;
    unsafe fn free(&self, surface: Surface);
    unsafe fn set_mode(&self, surface: Surface, mode: Mode);
    unsafe fn set_key(&self, surface: Surface, key: u32);
    unsafe fn encode(&self, surface: Surface);
    unsafe fn set_tint(&self, surface: Surface, tint: [u8; 4]);
    unsafe fn set_opacity(&self, surface: Surface, opacity: u8);
    unsafe fn fill(&self, surface: Surface, rect: Rect, pixel: u32);
    /// Does not clip.
    unsafe fn blit(&self, source: Surface, from: Rect, target: Surface, to: Rect);
    /// Stretches the whole source to the nearest texel.
    unsafe fn blit_scaled(&self, source: Surface, target: Surface, to: Rect);
    /// Stretches the whole source bilinearly. It neither clips nor blends.
    unsafe fn stretch_smoothly(&self, source: Surface, target: Surface, to: Rect);
}

// SDL2 is loaded at run time because its symbols clash with those of the static SDL3.
c_functions! {
    struct Sdl2 {
        fn SDL_GetVersion(*mut [u8; 3]);
        fn SDL_CreateRGBSurfaceWithFormatFrom(*mut u32, i32, i32, i32, i32, u32) -> Surface;
        fn SDL_FreeSurface(Surface);
        fn SDL_SetSurfaceBlendMode(Surface, u32) -> i32;
        fn SDL_SetColorKey(Surface, i32, u32) -> i32;
        fn SDL_SetSurfaceRLE(Surface, i32) -> i32;
        fn SDL_SetSurfaceColorMod(Surface, u8, u8, u8) -> i32;
        fn SDL_SetSurfaceAlphaMod(Surface, u8) -> i32;
        fn SDL_FillRect(Surface, *const CRect, u32) -> i32;
        fn SDL_LowerBlit(Surface, *mut CRect, Surface, *mut CRect) -> i32;
        fn SDL_UpperBlitScaled(Surface, *const CRect, Surface, *mut CRect) -> i32;
        fn SDL_SoftStretchLinear(Surface, *const CRect, Surface, *const CRect) -> i32;
        fn SDL_CreateSoftwareRenderer(Surface) -> *mut c_void;
        fn SDL_DestroyRenderer(*mut c_void);
        fn SDL_CreateTextureFromSurface(*mut c_void, Surface) -> *mut c_void;
        fn SDL_SetTextureScaleMode(*mut c_void, u32) -> i32;
        fn SDL_RenderCopyExF(*mut c_void, *mut c_void, *const CRect, *const [f32; 4], f64,
            *const [f32; 2], u32) -> i32;
        fn SDL_RenderGeometry(*mut c_void, *const c_void, *const Vertex, i32, *const i32, i32) -> i32;
        fn SDL_RenderFlush(*mut c_void) -> i32;
    }
}

impl Sdl for Sdl2 {
    const NAME: &str = "SDL2";
    const HAS_PREMULTIPLIED: bool = false;

    fn renderer(&'static self, scene: &Scene, frame: &Bitmap) -> Option<Renderer> {
        Renderer::new(self, scene, frame)
    }

    fn number(&self) -> [i32; 3] {
        let mut number = [0; 3];
        unsafe { (self.SDL_GetVersion)(&mut number) };
        number.map(i32::from)
    }

    unsafe fn wrap(&self, bitmap: &Bitmap, format: Format) -> Surface {
        let (create, size) = (self.SDL_CreateRGBSurfaceWithFormatFrom, bitmap.size);
        unsafe { create(bitmap.bits, size.x, size.y, 32, bitmap.pitch(), format as u32) }
    }

    unsafe fn free(&self, surface: Surface) {
        unsafe { (self.SDL_FreeSurface)(surface) };
    }

    unsafe fn set_mode(&self, surface: Surface, mode: Mode) {
        unsafe { (self.SDL_SetSurfaceBlendMode)(surface, mode as u32) };
    }

    unsafe fn set_key(&self, surface: Surface, key: u32) {
        unsafe { (self.SDL_SetColorKey)(surface, 1, key) };
    }

    unsafe fn encode(&self, surface: Surface) {
        unsafe { (self.SDL_SetSurfaceRLE)(surface, 1) };
    }

    unsafe fn set_tint(&self, surface: Surface, [red, green, blue, _]: [u8; 4]) {
        unsafe { (self.SDL_SetSurfaceColorMod)(surface, red, green, blue) };
    }

    unsafe fn set_opacity(&self, surface: Surface, opacity: u8) {
        unsafe { (self.SDL_SetSurfaceAlphaMod)(surface, opacity) };
    }

    unsafe fn fill(&self, surface: Surface, rect: Rect, pixel: u32) {
        unsafe { (self.SDL_FillRect)(surface, &c_rect(rect), pixel) };
    }

    unsafe fn blit(&self, source: Surface, from: Rect, target: Surface, to: Rect) {
        unsafe { (self.SDL_LowerBlit)(source, &mut c_rect(from), target, &mut c_rect(to)) };
    }

    unsafe fn blit_scaled(&self, source: Surface, target: Surface, to: Rect) {
        unsafe { (self.SDL_UpperBlitScaled)(source, null(), target, &mut c_rect(to)) };
    }

    unsafe fn stretch_smoothly(&self, source: Surface, target: Surface, to: Rect) {
        unsafe { (self.SDL_SoftStretchLinear)(source, null(), target, &c_rect(to)) };
    }
}

pub struct Sdl3;

impl Sdl for Sdl3 {
    const NAME: &str = "SDL3";
    const HAS_PREMULTIPLIED: bool = true;

    fn number(&self) -> [i32; 3] {
        [SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_MICRO_VERSION]
    }

    unsafe fn wrap(&self, bitmap: &Bitmap, format: Format) -> Surface {
        let (format, size) = (SDL_PixelFormat(format as _), bitmap.size);
        unsafe {
            SDL_CreateSurfaceFrom(size.x, size.y, format, bitmap.bits.cast(), bitmap.pitch()).cast()
        }
    }

    unsafe fn free(&self, surface: Surface) {
        unsafe { SDL_DestroySurface(surface.cast()) };
    }

    unsafe fn set_mode(&self, surface: Surface, mode: Mode) {
        unsafe { SDL_SetSurfaceBlendMode(surface.cast(), SDL_BlendMode(mode as u32)) };
    }

    unsafe fn set_key(&self, surface: Surface, key: u32) {
        unsafe { SDL_SetSurfaceColorKey(surface.cast(), true, key) };
    }

    unsafe fn encode(&self, surface: Surface) {
        unsafe { SDL_SetSurfaceRLE(surface.cast(), true) };
    }

    unsafe fn set_tint(&self, surface: Surface, [red, green, blue, _]: [u8; 4]) {
        unsafe { SDL_SetSurfaceColorMod(surface.cast(), red, green, blue) };
    }

    unsafe fn set_opacity(&self, surface: Surface, opacity: u8) {
        unsafe { SDL_SetSurfaceAlphaMod(surface.cast(), opacity) };
    }

    unsafe fn fill(&self, surface: Surface, rect: Rect, pixel: u32) {
        unsafe { SDL_FillSurfaceRect(surface.cast(), &sdl(rect), pixel) };
    }

    unsafe fn blit(&self, source: Surface, from: Rect, target: Surface, to: Rect) {
        unsafe { SDL_BlitSurfaceUnchecked(source.cast(), &sdl(from), target.cast(), &sdl(to)) };
    }

    unsafe fn blit_scaled(&self, source: Surface, target: Surface, to: Rect) {
        let nearest = SDL_SCALEMODE_NEAREST;
        unsafe { SDL_BlitSurfaceScaled(source.cast(), null(), target.cast(), &sdl(to), nearest) };
    }

    unsafe fn stretch_smoothly(&self, source: Surface, target: Surface, to: Rect) {
        let linear = SDL_SCALEMODE_LINEAR;
        unsafe { SDL_StretchSurface(source.cast(), null(), target.cast(), &sdl(to), linear) };
    }
}

fn sdl(Rect { x, y, w, h }: Rect) -> SDL_Rect {
    SDL_Rect { x, y, w, h }
}
