//! The stack of offsets and scales between a caller's coordinates and the target's pixels.

use glam::{DVec2, IVec2};

use super::DrawList;
use crate::gfx::Rect;

/// A point is multiplied by `scale`, and then moved by `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    pub scale: f64,
    offset: DVec2,
    /// The offset in whole pixels, if there is no scale.
    shift: Option<IVec2>,
}

impl Transform {
    const NONE: Self = Self { scale: 1.0, offset: DVec2::ZERO, shift: Some(IVec2::ZERO) };

    fn new(scale: f64, offset: DVec2) -> Self {
        Self { scale, offset, shift: (scale == 1.0).then(|| nearest_pixel(offset)) }
    }

    #[inline]
    pub fn point(&self, point: DVec2) -> DVec2 {
        point * self.scale + self.offset
    }

    /// Each edge goes to the nearest pixel, so rectangles that touch still do.
    pub fn rect(&self, corner: IVec2, size: IVec2) -> Rect {
        if let Some(shift) = self.shift {
            return Rect::at(corner, size).offset(shift);
        }
        let (min, size) = (corner.as_dvec2(), size.as_dvec2());
        Rect::between(nearest_pixel(self.point(min)), nearest_pixel(self.point(min + size)))
    }

    /// A thickness in pixels. One that shows at all stays at least 1.
    pub fn thickness(&self, thickness: i32) -> i32 {
        ((f64::from(thickness) * self.scale + 0.5) as i32).max(thickness.signum())
    }

    /// The smallest rectangle in the caller's coordinates that covers `pixels`.
    fn undo(&self, pixels: Rect) -> Rect {
        if pixels.is_empty() {
            return Rect::default();
        }
        let undo = |corner: IVec2| (corner.as_dvec2() - self.offset) / self.scale;
        Rect::between(undo(pixels.min()).floor().as_ivec2(), undo(pixels.max()).ceil().as_ivec2())
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::NONE
    }
}

/// Halves go up, on both sides of zero, so that moving a picture never changes its shape.
#[inline]
pub(super) fn nearest_pixel(point: DVec2) -> IVec2 {
    // `floor` is a call into the C library on the oldest x86-64, and a cast checks its range. Adding
    // 1.5 times 2 to the 52nd rounds a float, and leaves the result in its lowest bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    let floor = |n: f64| {
        let n = n.clamp(i32::MIN.into(), i32::MAX.into());
        let rounded = n + ROUNDER;
        (rounded.to_bits() as i32).wrapping_sub((rounded - ROUNDER > n).into())
    };
    IVec2::new(floor(point.x + 0.5), floor(point.y + 0.5))
}

impl DrawList {
    /// Runs `draw` with everything that it adds moved by `offset`. Offsets, scales and clips nest.
    ///
    /// ```
    /// use deepwick::gfx::{Color, DrawList, Rect, ivec2};
    ///
    /// let mut list = DrawList::new(ivec2(640, 480));
    /// let (zoom, camera) = (2.0, ivec2(1000, 300));
    /// list.scaled(zoom, |list| list.shifted(-camera, |list| {
    ///     assert_eq!(list.clip(), Rect::new(1000, 300, 320, 240));
    ///     list.fill(Rect::new(1010, 310, 16, 16), Color::WHITE);
    /// }));
    /// ```
    pub fn shifted<T>(&mut self, offset: IVec2, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform.unwrap_or_default();
        self.transformed(Transform::new(outer.scale, outer.point(offset.as_dvec2())), draw)
    }

    /// Runs `draw` with everything that it adds enlarged by `scale` about the point (0, 0). Edges
    /// go to the nearest pixel, so tiles have no seams. Unless `scale` is above 0, nothing is drawn.
    pub fn scaled<T>(&mut self, scale: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform.unwrap_or_default();
        let scale = outer.scale * f64::from(scale);
        if scale > 0.0 && scale.is_finite() {
            self.transformed(Transform::new(scale, outer.offset), draw)
        } else {
            self.clipped(Rect::default(), draw)
        }
    }

    fn transformed<T>(&mut self, inner: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform.replace(inner);
        let result = draw(self);
        self.transform = outer;
        result
    }

    /// A caller's rectangle in pixels of the target.
    #[inline(always)]
    pub(super) fn to_pixels(&self, rect: Rect) -> Rect {
        match &self.transform {
            None => rect,
            Some(transform) => transform.rect(rect.min(), rect.size()),
        }
    }

    /// Pixels of the target in the caller's coordinates.
    #[inline]
    pub(super) fn to_caller(&self, pixels: Rect) -> Rect {
        self.transform.as_ref().map_or(pixels, |transform| transform.undo(pixels))
    }
}
