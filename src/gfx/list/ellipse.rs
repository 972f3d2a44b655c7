//! Ellipses and circles, filled and in outline.

use std::ops::Range;

use glam::IVec2;

use super::DrawList;
use super::shape::Shapes;
use crate::gfx::hash::{hash_pair, word};
use crate::gfx::{Color, Rect};

impl DrawList {
    /// Fills the ellipse that touches the sides of `rect`: each pixel whose middle is inside it.
    pub fn ellipse(&mut self, rect: Rect, color: Color) {
        self.ring(self.to_pixels(rect), i32::MAX, color);
    }

    /// Draws the border of the ellipse in `rect`, `thickness` pixels deep on the inside.
    pub fn ellipse_outline(&mut self, rect: Rect, thickness: i32, color: Color) {
        let thickness = self.transform.unwrap_or_default().thickness(thickness);
        self.ring(self.to_pixels(rect), thickness.max(0), color);
    }

    /// Fills a circle that reaches `radius` pixels past the pixel `centre`.
    pub fn circle(&mut self, centre: IVec2, radius: i32, color: Color) {
        self.ellipse(around(centre, radius), color);
    }

    /// Draws the border of the same circle.
    pub fn circle_outline(&mut self, centre: IVec2, radius: i32, thickness: i32, color: Color) {
        self.ellipse_outline(around(centre, radius), thickness, color);
    }

    /// `rect` and `thickness` are in pixels of the target.
    fn ring(&mut self, rect: Rect, thickness: i32, color: Color) {
        /// Up to this size, an ellipse is traced whole, and its spans serve all others like it.
        const SHARED: i32 = 256;
        if rect.size().max_element() > SHARED {
            return self
                .trace_shape(rect, color, |shapes, window| trace(shapes, window, rect, thickness));
        }
        let Some(area) = self.visible(rect) else { return };
        let key = hash_pair(word(rect.size().to_array()), thickness as u64);
        let spans = self.shapes.ellipses.get(&key).cloned().unwrap_or_else(|| {
            let first = self.shapes.spans.len();
            trace(&mut self.shapes, rect, rect, thickness);
            self.shapes.ellipses.insert(key, first..self.shapes.spans.len());
            first..self.shapes.spans.len()
        });
        self.add_shape(area, rect.min(), spans, color);
    }
}

fn around(centre: IVec2, radius: i32) -> Rect {
    Rect::at(centre, IVec2::ONE).inset(radius.saturating_neg())
}

/// Pushes what is inside the ellipse of `rect`, and outside the one `thickness` further in.
fn trace(shapes: &mut Shapes, window: Rect, rect: Rect, thickness: i32) {
    let inner = rect.inset(thickness);
    for y in window.y..window.bottom() {
        let (outer, hole) = (chord(rect, y), chord(inner, y));
        let hole = if hole.is_empty() { outer.end..outer.end } else { hole };
        shapes.push(window, y, outer.start..hole.start.min(outer.end));
        shapes.push(window, y, hole.end.max(outer.start)..outer.end);
    }
}

/// The columns that the ellipse in `rect` holds on row `y`.
#[inline]
fn chord(rect: Rect, y: i32) -> Range<i32> {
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
    let margin = ((w - reach) / 2) as i32;
    rect.x.saturating_add(margin)..rect.x.saturating_add(rect.w - margin)
}
