//! pixman, and the settings in which it runs.

mod drawer;
mod picture;
mod text;

use std::ffi::CStr;

use super::{Peer, ahead};
use crate::bitmap::Bitmap;
use crate::contender::{Contender, Role};
use crate::workloads::scene::{Layer, Scene};
use drawer::Drawer;
use picture::{Format, MASK, ONE_BIT_MASK, OPAQUE, TRANSLUCENT};

pub struct Pixman;

/// pixman has no tint. These are the two ways to make one from its operators.
#[derive(Clone, Copy, PartialEq)]
enum Tinting {
    /// Darken by the sprite's alpha, then add the tint through the sprite. Both have SIMD paths.
    Add,
    /// Multiply the sprite by the tint as a mask, through a scratch picture if it is not opaque.
    Mask,
}

#[derive(Clone, Copy)]
struct Setting {
    /// The format of the frame and of opaque art. Some fast paths need it to have alpha.
    opaque: Format,
    tinting: Tinting,
    polygon_mask: Format,
}

impl Peer for Pixman {
    fn version(&self) -> String {
        unsafe { CStr::from_ptr(pixman::ffi::pixman_version_string()) }.to_string_lossy().into()
    }

    fn contenders(&'static self, scene: &Scene, frame: &Bitmap) -> Vec<Contender> {
        let mut all = Vec::new();
        for (format, opaque) in [("XRGB", OPAQUE), ("ARGB", TRANSLUCENT)] {
            let usual = Setting { opaque, tinting: Tinting::Add, polygon_mask: ONE_BIT_MASK };
            let mut add = |note: &str, setting| {
                let drawer = Drawer::new(scene, frame, setting);
                all.push(Contender::new(Role::Peer("pixman"), format!("{format}{note}"), drawer));
            };
            add("", usual);
            if ahead::has_tints(scene) {
                add(", tint by a mask", Setting { tinting: Tinting::Mask, ..usual });
            }
            if let [Layer::Polygons(_)] = scene.layers[..] {
                add(", anti-aliased", Setting { polygon_mask: MASK, ..usual });
            }
        }
        all
    }
}
