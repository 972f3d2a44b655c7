//! A CPU sprite renderer. It knows nothing of the game, and needs no window.
//!
//! Each frame, describe the whole picture in a [`DrawList`]. A [`Renderer`] works out what changed
//! since the last frame and repaints that, into a [`Frame`] or any `&mut [u32]` (see [`Target`]).
//!
//! ```
//! use deepwick::gfx::{Color, DrawList, Frame, Image, Renderer, Sprite, Style, ivec2};
//!
//! let gem = Sprite::from(Image::from_fn(ivec2(8, 8), |_| Color::WHITE)?);
//! let mut frame = Frame::new(ivec2(320, 200));
//! let mut list = DrawList::new(frame.size());
//! let mut renderer = Renderer::new();
//!
//! list.sprite(&gem, ivec2(10, 10), Style::tinted(Color::hex(0x40e0d0)));
//! renderer.render(&list, frame.target());
//! assert_eq!(frame.pixels()[10 * 320 + 10], 0x40e0d0);
//!
//! // The same picture again costs no pixels.
//! assert!(renderer.render(&list, frame.target()).is_empty());
//! # Ok::<(), deepwick::gfx::ImageError>(())
//! ```
//!
//! Output pixels are `0x00RRGGBB`. Every processor and every [`Options`] gives the same bytes.

mod animation;
mod atlas;
mod camera;
mod clock;
mod color;
mod decode;
mod field;
mod frame;
mod hash;
mod image;
mod light;
mod list;
mod memory;
mod orientation;
mod outline;
mod pixels;
mod rect;
mod render;
mod sheet;
mod sprite;
mod style;
mod target;
mod text;

pub use animation::Animation;
pub use atlas::{Atlas, AtlasError};
pub use camera::Camera;
pub use color::Color;
pub use field::{Body, Cone, Form, Light, LightField, Surface, brightness};
pub use frame::Frame;
pub use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
pub use image::{Image, ImageError, PixelsError};
pub use light::{LightMap, Sample};
pub use list::{DrawList, NineSlice, Pose};
pub use orientation::Orientation;
pub use rect::Rect;
pub use render::{Damage, Options, Renderer, SimdLevel, Timings};
pub use sheet::{Sheet, SheetError};
pub use sprite::Sprite;
pub use style::{Blend, Paint, Sampling, Style};
pub use target::{Contents, Target, TargetError};
pub use text::{Align, CP437, Font, FontError, FontRun, Run, Typeface};
