//! Rectangles of whole pixels or cells.

use glam::{IVec2, ivec2};

/// A rectangle. One without a positive width and height is empty. All arithmetic saturates.
///
/// ```
/// use deepwick::gfx::Rect;
///
/// let overlap = Rect::new(0, 0, 10, 10).intersect(Rect::new(6, -4, 10, 10));
/// assert_eq!(overlap, Rect::new(6, 0, 4, 6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// A rectangle from its left, top, width and height.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle from its top left corner and its size.
    #[inline]
    pub const fn at(corner: IVec2, size: IVec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// A rectangle of this size at the origin.
    #[inline]
    pub const fn sized(size: IVec2) -> Self {
        Self::at(IVec2::ZERO, size)
    }

    /// The rectangle from `min` up to, but not including, `max`.
    #[inline]
    pub fn between(min: IVec2, max: IVec2) -> Self {
        Self::at(min, max.saturating_sub(min))
    }

    /// The top left corner.
    #[inline]
    pub const fn min(self) -> IVec2 {
        ivec2(self.x, self.y)
    }

    /// The first point past the bottom right corner.
    #[inline]
    pub const fn max(self) -> IVec2 {
        ivec2(self.right(), self.bottom())
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> IVec2 {
        ivec2(self.w, self.h)
    }

    /// The first column past the right edge.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the bottom edge.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The middle, rounded towards the top left.
    pub fn centre(self) -> IVec2 {
        self.min().saturating_add(self.size() / 2)
    }

    /// Whether it holds no point.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it holds `point`.
    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// What lies in both.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self::between(self.min().max(other.min()), self.max().min(other.max()))
    }

    /// The same rectangle, moved.
    #[inline]
    pub fn offset(self, by: IVec2) -> Self {
        Self::at(self.min().saturating_add(by), self.size())
    }

    /// The rectangle with `margin` taken off each side. A negative margin grows it.
    pub fn inset(self, margin: i32) -> Self {
        let margin = IVec2::splat(margin);
        Self::at(
            self.min().saturating_add(margin),
            self.size().saturating_sub(margin).saturating_sub(margin),
        )
    }

    /// A rectangle of `size` in the middle of this one.
    pub fn centred(self, size: IVec2) -> Self {
        Self::at(self.min().saturating_add(self.size().saturating_sub(size) / 2), size)
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        let bottom = if self.is_empty() { self.y } else { self.bottom() };
        (self.y..bottom).flat_map(move |y| (self.x..self.right()).map(move |x| ivec2(x, y)))
    }
}

impl From<[i32; 4]> for Rect {
    /// From its left, top, width and height.
    fn from([x, y, w, h]: [i32; 4]) -> Self {
        Self::new(x, y, w, h)
    }
}
