//! What a draw list is made of: the three operations that the renderer executes.

use glam::{IVec2, ivec2};

use crate::gfx::{Blend, Color, Orientation, Rect, Sprite};

/// One operation on one area of the target.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) struct DrawCommand {
    pub area: ScreenRect,
    /// A hash of the area and of everything about the operation that affects a pixel.
    pub hash: u64,
    pub op: Op,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) enum Op {
    Fill(Color),
    /// The list's sprite of this index, with its top left corner on `origin`.
    Sprite {
        index: u32,
        origin: IVec2,
        tint: Color,
        blend: Blend,
    },
    /// Multiplies by the list's gradient of this index.
    Light(u32),
}

/// A rectangle within the target, by its edges. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gfx) struct ScreenRect {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl ScreenRect {
    /// `rect` must lie within a target.
    #[inline]
    pub fn of(rect: Rect) -> Self {
        let [left, top, right, bottom] =
            [rect.x, rect.y, rect.x + rect.w, rect.y + rect.h].map(|edge| edge as u16);
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    #[inline(always)]
    pub fn corner(self) -> IVec2 {
        ivec2(self.left.into(), self.top.into())
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        usize::from(self.right - self.left)
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        usize::from(self.bottom - self.top)
    }

    #[inline(always)]
    pub fn pixels(self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    pub fn bits(self) -> u64 {
        bytemuck::cast([self.left, self.top, self.right, self.bottom])
    }
}

/// A sprite at one size and orientation: the unit that the renderer prepares and caches.
#[derive(Clone, Debug)]
pub(in crate::gfx) struct ScaledSprite {
    pub key: SpriteKey,
    pub sprite: Sprite,
    pub size: IVec2,
    pub orientation: Orientation,
}

/// Equal for sprites that have the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gfx) struct SpriteKey(u64, u64, u64);

impl std::hash::Hash for SpriteKey {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest());
    }
}

impl SpriteKey {
    #[inline]
    pub fn new(sprite: &Sprite, size: IVec2, orientation: Orientation) -> Self {
        let source = sprite.image().id() << 3 | u64::from(orientation.bits());
        Self(source, sprite.view_bits(), point_bits(size))
    }

    #[inline]
    pub fn digest(self) -> u64 {
        hash_pair(hash_pair(self.0, self.1), self.2)
    }
}

/// Light that varies bilinearly across `rect`.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) struct Gradient {
    pub rect: Rect,
    /// Top left, top right, bottom left, bottom right.
    pub corners: [Color; 4],
}

/// Hashes two words into one, by folding their 128-bit product. The constants, digits of pi and
/// e, keep either factor from being small.
#[inline(always)]
pub(in crate::gfx) fn hash_pair(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0xb7e1_5162_8aed_2a6b);
    product as u64 ^ (product >> 64) as u64
}

#[inline]
pub(super) fn point_bits(point: IVec2) -> u64 {
    bytemuck::cast(point.to_array())
}

#[inline]
pub(super) fn color_bits(a: Color, b: Color) -> u64 {
    bytemuck::cast([a.bits(), b.bits()])
}
