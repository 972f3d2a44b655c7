//! How a sprite is coloured, filtered and blended.

use super::{Color, Orientation};

/// How a sprite is drawn. For filtering and effects, make it a [`Paint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Multiplies the sprite. Its alpha is the sprite's opacity.
    pub tint: Color,
    /// How the sprite is flipped and turned.
    pub orientation: Orientation,
    /// How the sprite meets what is under it.
    pub blend: Blend,
}

/// How a sprite meets what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it as far as the sprite is opaque.
    #[default]
    Over,
    /// Adds to it, as a flame does.
    Add,
    /// Replaces it with the sprite over this opaque colour, in one pass. It is for tiles and cells: a
    /// sprite that a [`Pose`](super::Pose) takes off the pixel grid is drawn `Over` instead.
    Onto(Color),
}

impl Style {
    /// The sprite as it is.
    pub const PLAIN: Self = Self::tinted(Color::WHITE);

    /// The sprite multiplied by `tint`.
    #[inline]
    pub const fn tinted(tint: Color) -> Self {
        Self { tint, orientation: Orientation::UPRIGHT, blend: Blend::Over }
    }

    /// The same style with an opacity from 0 to 255.
    #[inline]
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { tint: self.tint.with_alpha(opacity), ..self }
    }

    /// The same style with another orientation.
    #[inline]
    pub const fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// The same style with another blend.
    #[inline]
    pub const fn blended(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// A [`Style`], with a choice of sampling and an effect. Every call that takes a paint takes a
/// style too.
///
/// ```
/// use deepwick::gfx::{Color, Paint, Style};
///
/// let hurt = Paint::PLAIN.flashed(Color::WHITE.with_alpha(200));
/// let shadow = Paint::from(Style::PLAIN.opacity(90)).flashed(Color::BLACK).smooth();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub(super) style: Style,
    pub(super) sampling: Sampling,
    /// Takes the place of the style's blend.
    pub(super) effect: Option<Effect>,
}

/// How the pixels of a scaled or turned sprite are taken from its image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// Each from the nearest texel. At a fractional scale, texels come out in two sizes.
    #[default]
    Nearest,
    /// Each mixed from the four nearest texels (bilinear), for photographs and soft art.
    Smooth,
    /// For enlarged pixel art: only a pixel that lies across the edge of a texel is mixed, so all
    /// texels look the same size. At a whole scale it equals `Nearest`, and below 1, `Smooth`.
    Sharp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Flash(Color),
    Multiply,
}

impl Paint {
    /// The sprite as it is.
    pub const PLAIN: Self = Self::new(Style::PLAIN);

    /// `style`, with nearest-neighbour sampling and no effect.
    #[inline]
    pub const fn new(style: Style) -> Self {
        Self { style, sampling: Sampling::Nearest, effect: None }
    }

    /// The same paint with another sampling.
    #[inline]
    pub const fn sampled(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// The same paint with [`Sampling::Smooth`].
    #[inline]
    pub const fn smooth(self) -> Self {
        self.sampled(Sampling::Smooth)
    }

    /// The same paint with [`Sampling::Sharp`].
    #[inline]
    pub const fn sharp(self) -> Self {
        self.sampled(Sampling::Sharp)
    }

    /// Moves the tinted sprite's colours towards `color`, as far as that is opaque, and keeps its
    /// shape. An opaque colour gives a silhouette. This replaces the blend and any other effect.
    #[doc(alias = "silhouette")]
    #[inline]
    pub const fn flashed(self, color: Color) -> Self {
        Self { effect: Some(Effect::Flash(color)), ..self }
    }

    /// Multiplies what is under the sprite by it, as a shadow or stained glass does. Clear and
    /// white texels change nothing. This replaces the blend and any other effect.
    #[inline]
    pub const fn multiplied(self) -> Self {
        Self { effect: Some(Effect::Multiply), ..self }
    }
}

impl From<Style> for Paint {
    #[inline(always)]
    fn from(style: Style) -> Self {
        Self::new(style)
    }
}
