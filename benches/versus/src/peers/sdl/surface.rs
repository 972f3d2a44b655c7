//! SDL's surfaces as Rust values, and the ways to store art in them.

use deepwick::gfx::{Color, IVec2, Rect};

use super::versions::{self, Format, Mode, Sdl};
use crate::bitmap::{Bitmap, argb, premultiplied};
use crate::peers::clip;
use crate::workloads::art::{Art, Kind};

/// How art that is not opaque is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Straight,
    Premultiplied,
    /// Run-length encoded.
    Encoded,
    /// Cut-outs have a colour key, and the rest are straight.
    Keyed,
    /// Cut-outs have a colour key and are encoded, and the rest are straight.
    KeyedAndEncoded,
}

impl Storage {
    /// How art with an alpha channel is blended.
    pub fn mode(self) -> Mode {
        if self == Self::Premultiplied { Mode::BlendPremultiplied } else { Mode::Blend }
    }

    /// SDL cannot tint or scale what is encoded.
    pub fn unencoded(self) -> Self {
        match self {
            Self::Encoded | Self::KeyedAndEncoded => Self::Straight,
            _ => self,
        }
    }
}

pub struct Surface<S: Sdl> {
    sdl: &'static S,
    pub raw: versions::Surface,
    pub size: IVec2,
    _owned: Option<Bitmap>,
}

impl<S: Sdl> Surface<S> {
    pub fn wrap(sdl: &'static S, bitmap: &Bitmap, format: Format, mode: Mode) -> Self {
        let raw = unsafe { sdl.wrap(bitmap, format) };
        assert!(!raw.is_null(), "{} refused a surface", S::NAME);
        unsafe { sdl.set_mode(raw, mode) };
        Self { sdl, raw, size: bitmap.size, _owned: None }
    }

    pub fn own(sdl: &'static S, bitmap: Bitmap, format: Format, mode: Mode) -> Self {
        let mut surface = Self::wrap(sdl, &bitmap, format, mode);
        surface._owned = Some(bitmap);
        surface
    }

    pub fn load(sdl: &'static S, art: &Art, storage: Storage) -> Self {
        // Black is the key, so black art is made one step bluer.
        const KEY: u32 = 0;
        let own = |format, mode, convert: fn(Color) -> u32| {
            Self::own(sdl, Bitmap::of(art, convert), format, mode)
        };
        let (surface, encoded) = match (art.kind, storage) {
            (Kind::Opaque, _) => (own(Format::Opaque, Mode::Copy, argb), false),
            (Kind::Cutout, Storage::Keyed | Storage::KeyedAndEncoded) => {
                let keyed = |color: Color| {
                    if color.alpha() == 0 { KEY } else { argb(color).max(0xff00_0001) }
                };
                let surface = own(Format::Opaque, Mode::Copy, keyed);
                unsafe { sdl.set_key(surface.raw, KEY) };
                (surface, storage == Storage::KeyedAndEncoded)
            }
            (_, Storage::Premultiplied) => {
                (own(Format::Translucent, Mode::BlendPremultiplied, premultiplied), false)
            }
            _ => (own(Format::Translucent, Mode::Blend, argb), storage == Storage::Encoded),
        };
        if encoded {
            unsafe { sdl.encode(surface.raw) };
        }
        surface
    }

    /// Any opacity that it sets stays for later, opaque tints.
    #[inline]
    pub fn tinted(&self, tint: Color) -> &Self {
        unsafe { self.sdl.set_tint(self.raw, tint.channels()) };
        if tint.alpha() < 255 {
            unsafe { self.sdl.set_opacity(self.raw, tint.alpha()) };
        }
        self
    }

    #[inline]
    pub fn fill(&self, rect: Rect, pixel: u32) {
        unsafe { self.sdl.fill(self.raw, rect, pixel) };
    }

    /// Clipping here and using SDL's unchecked blit is faster than its checked one.
    #[inline]
    pub fn blit(&self, source: &Self, area: Rect, at: IVec2) {
        if let Some((from, to)) = clip(area, at, self.size) {
            unsafe { self.sdl.blit(source.raw, from, self.raw, to) };
        }
    }

    #[inline]
    pub fn blit_scaled(&self, source: &Self, rect: Rect) {
        unsafe { self.sdl.blit_scaled(source.raw, self.raw, rect) };
    }

    /// Replaces `rect`, which must be within this surface.
    #[inline]
    pub fn stretch_smoothly(&self, source: &Self, rect: Rect) {
        unsafe { self.sdl.stretch_smoothly(source.raw, self.raw, rect) };
    }
}

impl<S: Sdl> Drop for Surface<S> {
    fn drop(&mut self) {
        unsafe { self.sdl.free(self.raw) };
    }
}
