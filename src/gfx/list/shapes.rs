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
        let run = i128::from(b.x.abs_diff(a.x)).max(1);
        let rise = i128::from(b.y) - i128::from(a.y);
        let first = a.x.max(upright(self.clip.min()).x);
        let end = b.x.saturating_add(1).min(upright(self.clip.max()).x);
        let across = |x: i32| {
            let offset = (2 * rise * i128::from(x.abs_diff(a.x)) + run).div_euclid(2 * run);
            ((i128::from(a.y) + offset) as i32).saturating_sub(thickness / 2)
        };
        for (along, y) in runs(first..end, across) {
            let corner = upright(IVec2::new(along.start, y));
            let size = upright(IVec2::new(along.len() as i32, thickness));
            self.fill(Rect::at(corner, size), color);
        }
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
        for (rows, (outer, hole)) in runs(visible.y..visible.bottom(), chords) {
            let hole = if hole.is_empty() { outer.end..outer.end } else { hole };
            for side in
                [outer.start..hole.start.min(outer.end), hole.end.max(outer.start)..outer.end]
            {
                self.fill(
                    Rect::new(side.start, rows.start, side.len() as i32, rows.len() as i32),
                    color,
                );
            }
        }
    }
}

fn around(centre: IVec2, radius: i32) -> Rect {
    Rect::at(centre, IVec2::ONE).inset(radius.saturating_neg())
}

/// The columns within `clip` that the ellipse in `rect` holds on row `y`.
fn chord(rect: Rect, y: i32, clip: Rect) -> Range<i32> {
    if rect.is_empty() || y < rect.y || y >= rect.bottom() {
        return 0..0;
    }
    // In half pixels from the centre, a pixel is inside when (dx / w)² + (dy / h)² <= 1.
    let (w, h) = (rect.w as u128, rect.h as u128);
    let dy = (2 * u128::from(y.abs_diff(rect.y)) + 1).abs_diff(h);
    let reach = (w * w * (h * h - dy * dy) / (h * h)).isqrt();
    let margin = ((w - reach) / 2) as i64;
    let column = |x: i64| (i64::from(rect.x) + x).clamp(clip.x.into(), clip.right().into()) as i32;
    column(margin)..column(i64::from(rect.w) - margin)
}

/// Splits `range` into the longest stretches over which `value` stays the same.
fn runs<T: PartialEq>(
    range: Range<i32>,
    value: impl Fn(i32) -> T,
) -> impl Iterator<Item = (Range<i32>, T)> {
    let mut values = range.map(move |at| (at, value(at))).peekable();
    std::iter::from_fn(move || {
        let (start, shared) = values.next()?;
        let mut end = start + 1;
        while values.next_if(|(_, next)| *next == shared).is_some() {
            end += 1;
        }
        Some((start..end, shared))
    })
}
