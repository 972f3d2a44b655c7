//! The eight ways to flip and turn a sprite that keep it on the pixel grid.

use glam::{BVec2, IVec2, Vec2Swizzles};

/// One of the eight ways to flip and turn a sprite. Each method applies after those before it.
///
/// ```
/// use deepwick::gfx::Orientation;
///
/// assert_eq!(Orientation::UPRIGHT.turned(2), Orientation::UPRIGHT.flipped_x().flipped_y());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// As the image has it.
    pub const UPRIGHT: Self = Self(0);

    // The swap of axes happens first, and then the flips.
    const FLIP_X: u8 = 1;
    const FLIP_Y: u8 = 2;
    const SWAP: u8 = 4;

    /// Mirrored left to right.
    #[inline]
    pub const fn flipped_x(self) -> Self {
        Self(self.0 ^ Self::FLIP_X)
    }

    /// Mirrored top to bottom.
    #[inline]
    pub const fn flipped_y(self) -> Self {
        Self(self.0 ^ Self::FLIP_Y)
    }

    /// Mirrored in the diagonal through the top left corner.
    #[inline]
    pub const fn transposed(self) -> Self {
        Self((!self.0 & Self::SWAP) | (self.0 & Self::FLIP_X) << 1 | (self.0 & Self::FLIP_Y) >> 1)
    }

    /// Turned clockwise by a number of quarter turns.
    pub fn turned(self, quarters: i32) -> Self {
        (0..quarters.rem_euclid(4)).fold(self, |turn, _| turn.transposed().flipped_x())
    }

    /// Which axes are mirrored, after any swap.
    #[inline]
    pub(super) const fn flips(self) -> BVec2 {
        BVec2::new(self.0 & Self::FLIP_X != 0, self.0 & Self::FLIP_Y != 0)
    }

    /// Whether it exchanges a sprite's width and height.
    #[inline]
    pub const fn swaps_axes(self) -> bool {
        self.0 & Self::SWAP != 0
    }

    #[inline]
    pub(super) fn swap(self, pair: IVec2) -> IVec2 {
        if self.swaps_axes() { pair.yx() } else { pair }
    }

    #[inline]
    pub(super) const fn bits(self) -> u8 {
        self.0
    }
}
