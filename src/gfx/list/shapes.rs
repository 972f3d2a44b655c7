//! Lines, outlines and ellipses, cut into fills that do not overlap, so translucent ones are even.
//! Only visible rows are visited, however large the shape.

use std::ops::Range;

use glam::{IVec2, Vec2Swizzles};

use super::DrawList;
use super::nine_slice::slices;
use crate::gfx::{Color, Rect};

impl DrawList {
    /// Draws the border of `rect`, `thickness` pixels deep on the inside.
    pub fn outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        for (index, part) in slices(rect, thickness).into_iter().enumerate() {
            if index != 4 {
                self.fill(part, color);
            }
        }
    }

    /// Draws a line that includes both its ends. `thickness` is measured along whichever axis the
    /// line crosses more squarely.
    pub fn line(&mut self, from: IVec2, to: IVec2, thickness: i32, color: Color) {
        let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let upright = |point: IVec2| if steep { point.yx() } else { point };
        let (a, b) = (upright(from), upright(to));
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let first = a.x.max(upright(self.clip.min()).x);
        let end = b.x.saturating_add(1).min(upright(self.clip.max()).x);
        // Bresenham's walk, started at the first visible column.
        let (run, rise) = (i64::from(b.x.abs_diff(a.x).max(1)), i64::from(b.y) - i64::from(a.y));
        let skipped = 2 * i128::from(rise) * i128::from(first.abs_diff(a.x)) + i128::from(run);
        let mut y = i64::from(a.y) + skipped.div_euclid((2 * run).into()) as i64;
        let mut error = skipped.rem_euclid((2 * run).into()) as i64;
        let across = |_| {
            let top = (y as i32).saturating_sub(thickness / 2);
            error += 2 * rise;
            let step = i64::from(error >= 2 * run) - i64::from(error < 0);
            (y, error) = (y + step, error - step * 2 * run);
            top
        };
        for_each_equal_range(first..end, across, |along, y| {
            let corner = upright(IVec2::new(along.start, y));
            let size = upright(IVec2::new(along.len() as i32, thickness));
            self.fill(Rect::at(corner, size), color);
        });
    }

    /// Fills the ellipse that touches the sides of `rect`: each pixel whose middle is inside it.
    pub fn ellipse(&mut self, rect: Rect, color: Color) {
        self.ring(rect, Rect::default(), color);
    }

    /// Draws the border of the ellipse in `rect`, `thickness` pixels deep on the inside.
    pub fn ellipse_outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        self.ring(rect, rect.inset(thickness.max(0)), color);
    }

    /// Fills a circle that reaches `radius` pixels past the pixel `centre`.
    pub fn circle(&mut self, centre: IVec2, radius: i32, color: Color) {
        self.ellipse(around(centre, radius), color);
    }

    /// Draws the border of the same circle.
    pub fn circle_outline(&mut self, centre: IVec2, radius: i32, thickness: i32, color: Color) {
        self.ellipse_outline(around(centre, radius), thickness, color);
    }

    /// Fills what is inside the ellipse of `outer` and outside that of `hole`.
    fn ring(&mut self, outer: Rect, hole: Rect, color: Color) {
        let (visible, clip) = (outer.intersect(self.clip), self.clip);
        if visible.is_empty() {
            return;
        }
        let chords = |y| (chord(outer, y, clip), chord(hole, y, clip));
        for_each_equal_range(visible.y..visible.bottom(), chords, |rows, (outer, hole)| {
            let hole = if hole.is_empty() { outer.end..outer.end } else { hole };
            let sides =
                [outer.start..hole.start.min(outer.end), hole.end.max(outer.start)..outer.end];
            for side in sides {
                let (width, height) = (side.len() as i32, rows.len() as i32);
                self.fill(Rect::new(side.start, rows.start, width, height), color);
            }
        });
    }
}

fn around(centre: IVec2, radius: i32) -> Rect {
    Rect::at(centre, IVec2::ONE).inset(radius.saturating_neg())
}

/// The columns within `clip` that the ellipse in `rect` holds on row `y`.
#[inline]
fn chord(rect: Rect, y: i32, clip: Rect) -> Range<i32> {
    if rect.is_empty() || y < rect.y || y >= rect.bottom() {
        return 0..0;
    }
    // In half pixels from the centre, a pixel is inside when (dx / w)² + (dy / h)² <= 1.
    let (w, h) = (rect.w as u128, rect.h as u128);
    let dy = (2 * u128::from(y.abs_diff(rect.y)) + 1).abs_diff(h);
    let fits = |dx: u128| (dx * h).pow(2) <= w * w * (h * h - dy * dy);
    // Floating point lands within one of the answer, and whole numbers then make it exact.
    let (above, below) = ((h - dy) as u64 as f64, (h + dy) as u64 as f64);
    let guess = u128::from(((above * below).sqrt() * f64::from(rect.w) / f64::from(rect.h)) as u32);
    let reach = guess + u128::from(fits(guess + 1)) - u128::from(!fits(guess));
    let margin = ((w - reach) / 2) as i64;
    let column = |x: i64| (i64::from(rect.x) + x).clamp(clip.x.into(), clip.right().into()) as i32;
    column(margin)..column(i64::from(rect.w) - margin)
}

/// Splits `range` into the longest stretches over which `value` stays the same.
fn for_each_equal_range<T: PartialEq>(
    range: Range<i32>,
    mut value: impl FnMut(i32) -> T,
    mut each: impl FnMut(Range<i32>, T),
) {
    if range.is_empty() {
        return;
    }
    let (mut start, mut shared) = (range.start, value(range.start));
    for at in range.start + 1..range.end {
        let next = value(at);
        if next != shared {
            each(std::mem::replace(&mut start, at)..at, std::mem::replace(&mut shared, next));
        }
    }
    each(start..range.end, shared);
}
