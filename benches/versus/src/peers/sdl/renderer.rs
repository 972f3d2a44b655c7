//! Turned sprites and polygons, which SDL draws only through its software renderer.
//!
//! This is SDL2's. SDL3's cannot be built without its video subsystem and the X11 headers.

use std::ffi::c_void;
use std::ptr::null;

use super::surface::{Storage, Surface};
use super::versions::{Format, Mode, Sdl2};
use crate::bitmap::Bitmap;
use crate::contender::{Draw, Unable};
use crate::workloads::art::Art;
use crate::workloads::scene::{Filter, Layer, Polygon, Scene, Turned};

#[repr(C)]
pub struct Vertex {
    position: [f32; 2],
    color: [u8; 4],
    texel: [f32; 2],
}

pub struct Renderer {
    sdl: &'static Sdl2,
    raw: *mut c_void,
    /// The renderer frees them.
    textures: Vec<*mut c_void>,
    /// Every triangle of the scene's polygons.
    vertices: Vec<Vertex>,
    _target: Surface<Sdl2>,
}

impl Renderer {
    pub fn new(sdl: &'static Sdl2, scene: &Scene, frame: &Bitmap) -> Option<Self> {
        let (smooth, polygons) = match &scene.layers[..] {
            [Layer::Turned(filter, _)] => (*filter == Filter::Smooth, &[][..]),
            [Layer::Polygons(polygons)] => (false, &polygons[..]),
            _ => return None,
        };
        let target = Surface::wrap(sdl, frame, Format::Opaque, Mode::Copy);
        let raw = unsafe { (sdl.SDL_CreateSoftwareRenderer)(target.raw) };
        assert!(!raw.is_null(), "SDL2 refused a renderer");
        let texture = |art: &Art| unsafe {
            let surface = Surface::load(sdl, art, Storage::Straight);
            let texture = (sdl.SDL_CreateTextureFromSurface)(raw, surface.raw);
            (sdl.SDL_SetTextureScaleMode)(texture, smooth.into());
            texture
        };
        let textures = scene.art.iter().map(texture).collect();
        let vertices = polygons.iter().flat_map(vertices).collect();
        Some(Self { sdl, raw, textures, vertices, _target: target })
    }

    fn turn(&self, scene: &Scene, &Turned { sprite, centre, angle }: &Turned) {
        let (texture, size) = (self.textures[sprite as usize], scene.art[sprite as usize].size);
        // SDL rounds the corner down, so it is rounded to the nearest pixel here.
        let corner = (centre - size.as_vec2() / 2.0).round();
        let rect = [corner.x, corner.y, size.x as f32, size.y as f32];
        let degrees = f64::from(angle.to_degrees());
        unsafe {
            (self.sdl.SDL_RenderCopyExF)(self.raw, texture, null(), &rect, degrees, null(), 0)
        };
    }
}

fn vertices(polygon: &Polygon) -> impl Iterator<Item = Vertex> {
    // SDL rounds these down too.
    polygon.triangles().flatten().map(|point| Vertex {
        position: point.round().to_array(),
        color: polygon.color.channels(),
        texel: [0.0; 2],
    })
}

impl Draw for Renderer {
    fn draw(&mut self, scene: &Scene, _: &mut Bitmap) -> Result<(), Unable> {
        if let [Layer::Turned(_, turned)] = &scene.layers[..] {
            turned.iter().for_each(|one| self.turn(scene, one));
        } else {
            let (vertices, count) = (self.vertices.as_ptr(), self.vertices.len() as i32);
            unsafe { (self.sdl.SDL_RenderGeometry)(self.raw, null(), vertices, count, null(), 0) };
        }
        unsafe { (self.sdl.SDL_RenderFlush)(self.raw) };
        Ok(())
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        unsafe { (self.sdl.SDL_DestroyRenderer)(self.raw) };
    }
}
