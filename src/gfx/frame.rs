//! A picture that can be drawn into, and drawn.

use std::sync::Arc;

use glam::IVec2;

use super::color::CLEAR_TEXEL;
use super::pixels::{Opacity, Pixels, Texels, next_id};
use super::render::Fingerprint;
use super::target::{Format, Owner};
use super::{Contents, Image, Sprite, Target};

/// A picture that lasts between frames: what a window shows, or a canvas to draw as a sprite.
///
/// It remembers what was drawn into it, so any renderer repaints only what differs from that.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Frame, Renderer, Style, ivec2};
///
/// let (mut canvas, mut screen) = (Frame::transparent(ivec2(16, 16)), Frame::new(ivec2(64, 64)));
/// let (mut list, mut renderer) = (DrawList::new(canvas.size()), Renderer::new());
/// list.circle(ivec2(8, 8), 6, Color::WHITE);
/// renderer.render(&list, canvas.target());
/// assert_eq!(canvas.image().color(ivec2(0, 0)), Some(Color::CLEAR));
///
/// list.reset(screen.size());
/// list.sprite_in(&canvas.sprite(), list.bounds(), Style::PLAIN);
/// renderer.render(&list, screen.target());
/// assert_eq!(screen.pixels()[32 * 64 + 32], 0xffffff);
/// ```
#[doc(alias = "Canvas")]
#[derive(Clone)]
pub struct Frame {
    pixels: Arc<Pixels>,
    fingerprint: Fingerprint,
    /// The pixels that were left to a sprite at the last change, to be used again at the next.
    spare: Option<Arc<Pixels>>,
}

impl Frame {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 16_384;

    /// A black picture. Its sides are clamped to between 1 and [`Frame::MAX_SIDE`].
    pub fn new(size: IVec2) -> Self {
        Self::filled(size, Opacity::Unmasked, 0)
    }

    /// A clear picture, which keeps the alpha of what is drawn into it.
    pub fn transparent(size: IVec2) -> Self {
        Self::filled(size, Opacity::Soft, CLEAR_TEXEL)
    }

    /// The width and height.
    pub fn size(&self) -> IVec2 {
        self.pixels.size
    }

    /// The pixels as `0x00RRGGBB`, row by row with no gaps. In a [transparent](Self::transparent)
    /// frame they are premultiplied, and the top byte is 255 minus alpha.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels.texels
    }

    /// The pixels, to write by other means. The next frame is repainted in full. Unless the frame
    /// is transparent, its sprite ignores their top byte.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.fingerprint.forget();
        let pixels = unshare(&mut self.pixels, &mut self.spare);
        pixels.id = next_id();
        &mut pixels.texels
    }

    /// Lends the picture to a renderer.
    pub fn target(&mut self) -> Target<'_> {
        let Pixels { id, size, opacity, texels, .. } = unshare(&mut self.pixels, &mut self.spare);
        Target {
            pixels: texels,
            size: *size,
            stride: size.x as usize,
            format: if opacity.hides() { Format::Opaque } else { Format::Texels },
            contents: Contents::LastFrame,
            owner: Owner::Frame { fingerprint: &mut self.fingerprint, id },
        }
    }

    /// The picture as it is now. Nothing is copied, unless the frame is changed while the image, a
    /// sprite of it or a list that draws it still exists.
    pub fn image(&self) -> Image {
        Image(self.pixels.clone())
    }

    /// All of its [`image`](Self::image).
    pub fn sprite(&self) -> Sprite {
        self.image().into()
    }

    fn filled(size: IVec2, opacity: Opacity, texel: u32) -> Self {
        let size = size.clamp(IVec2::ONE, IVec2::splat(Self::MAX_SIDE));
        let texels = Texels::filled(size.element_product() as usize, texel);
        let pixels = Arc::new(Pixels::new(size, opacity, texels));
        Self { pixels, fingerprint: Fingerprint::default(), spare: None }
    }
}

/// Makes `pixels` the frame's alone, by copying them if they are shared.
fn unshare<'a>(pixels: &'a mut Arc<Pixels>, spare: &mut Option<Arc<Pixels>>) -> &'a mut Pixels {
    if Arc::strong_count(pixels) > 1 {
        let mut copy = spare.take().unwrap_or_else(|| pixels.clone());
        match Arc::get_mut(&mut copy) {
            Some(unused) => {
                unused.id = pixels.id;
                unused.texels.copy_from_slice(&pixels.texels);
            }
            None => copy = Arc::new(Pixels::clone(pixels)),
        }
        *spare = Some(std::mem::replace(pixels, copy));
    }
    Arc::make_mut(pixels)
}

impl From<&Image> for Frame {
    /// A copy of an image. It is transparent unless all of the image is opaque. To draw over it,
    /// say that its target holds a [`Contents::Backdrop`].
    fn from(image: &Image) -> Self {
        let opacity = if image.0.opacity.hides() { Opacity::Unmasked } else { Opacity::Soft };
        let pixels = Arc::new(Pixels::new(image.size(), opacity, image.0.texels.clone()));
        Self { pixels, fingerprint: Fingerprint::default(), spare: None }
    }
}

impl From<Frame> for Image {
    fn from(frame: Frame) -> Self {
        Self(frame.pixels)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame({}x{})", self.size().x, self.size().y)
    }
}
