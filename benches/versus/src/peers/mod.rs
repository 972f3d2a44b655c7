//! The other renderers.
//!
//! Their C calls are sound because each peer keeps alive the bitmaps that it has wrapped, the frame
//! outlives the peers, and whatever a library does not clip is clipped here first.

mod ahead;
mod blend2d;
mod pixman;
mod sdl;
mod simplify;

use std::rc::Rc;

use deepwick::gfx::{IVec2, Rect};

use crate::bitmap::Bitmap;
use crate::contender::Contender;
use crate::workloads::scene::Scene;

/// The longest side of a sprite that a peer has to pass through a scratch picture.
const SCRATCH: IVec2 = IVec2::splat(128);

/// Declares a struct of C functions, which are looked up by the names of its fields.
macro_rules! c_functions {
    (struct $api:ident { $(fn $name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case)]
        pub struct $api {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: libloading::Library,
        }

        impl $api {
            pub fn load(file: &str) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those in the library's headers, and it stays loaded.
                unsafe {
                    let library = libloading::Library::new(file)?;
                    Ok(Self {
                        $($name: *library.get(stringify!($name).as_bytes())?,)*
                        _library: library,
                    })
                }
            }
        }
    };
}
use c_functions;

trait Peer {
    fn version(&self) -> String;

    /// The library in each setting that could be its best for the scene.
    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender>;
}

/// Each library's name, and the library or why it could not be loaded.
pub struct Peers([(&'static str, Result<&'static dyn Peer, libloading::Error>); 4]);

impl Peers {
    pub fn load() -> Self {
        fn keep(peer: impl Peer + 'static) -> &'static dyn Peer {
            Box::leak(Box::new(peer))
        }
        Self([
            ("Blend2D", blend2d::Api::load("libblend2d.so").map(keep)),
            ("SDL2", sdl::Sdl2::load("libSDL2-2.0.so.0").map(keep)),
            ("SDL3", Ok(&sdl::Sdl3)),
            ("pixman", Ok(&pixman::Pixman)),
        ])
    }

    pub fn describe(&self) -> String {
        let each = self.0.iter().map(|(name, peer)| match peer {
            Ok(peer) => format!("{name} {}", peer.version()),
            Err(_) => format!("{name} is MISSING"),
        });
        format!("Peers: {}.", each.collect::<Vec<_>>().join(", "))
    }

    /// A warning for each library that could not be loaded.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(name, peer)| {
            let error = peer.as_ref().err()?;
            Some(format!("{name} is MISSING, so any ratio above may be too high: {error}"))
        })
    }

    pub fn contenders(&self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        let prepared = simplify::simplify(scene).map(|(scene, how)| (Rc::new(scene), how));
        let mut all = Vec::new();
        for peer in self.0.iter().filter_map(|(_, peer)| peer.as_ref().ok()) {
            all.extend(peer.contenders(scene, frame));
            let Some((prepared, how)) = &prepared else { continue };
            for mut contender in peer.contenders(prepared, frame) {
                contender.setting += &format!(", {how}");
                contender.own_scene = Some(prepared.clone());
                all.push(contender);
            }
        }
        all
    }
}

/// The source and target rectangles that are left when `area`, drawn at `at`, is cut to `bounds`.
#[inline]
fn clip(area: Rect, at: IVec2, bounds: IVec2) -> Option<(Rect, Rect)> {
    let (min, max) = (at.max(IVec2::ZERO), (at + area.size()).min(bounds));
    let size = max - min;
    (size.x > 0 && size.y > 0).then(|| (Rect::at(area.min() + min - at, size), Rect::at(min, size)))
}

/// A rectangle as Blend2D and SDL take it.
type CRect = [i32; 4];

#[inline]
fn c_rect(Rect { x, y, w, h }: Rect) -> CRect {
    [x, y, w, h]
}
