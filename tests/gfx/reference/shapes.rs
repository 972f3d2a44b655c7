//! Which pixels a shape holds.

use deepwick::gfx::{IVec2, Rect, Vec2};

pub fn in_ring(rect: Rect, thickness: i32, at: IVec2) -> bool {
    in_ellipse(rect, at) && !in_ellipse(rect.inset(thickness), at)
}

fn in_ellipse(rect: Rect, at: IVec2) -> bool {
    let [w, h, x, y] =
        [rect.w, rect.h, at.x.wrapping_sub(rect.x), at.y.wrapping_sub(rect.y)].map(i128::from);
    rect.contains(at)
        && ((2 * x + 1 - w) * h).pow(2) + ((2 * y + 1 - h) * w).pow(2) <= (w * h).pow(2)
}

/// Points that are given as fractions of `rect`.
pub fn spread<const N: usize>(points: [Vec2; N], rect: Rect) -> [Vec2; N] {
    points.map(|point| rect.min().as_vec2() + point * rect.size().as_vec2())
}

/// Counts the sides that pass to the left of the pixel's middle, going down and going up.
pub fn in_polygon(points: &[Vec2], at: IVec2) -> bool {
    let middle = at.as_dvec2() + 0.5;
    let crossing = |index: usize| {
        let (from, to) = (points[index].as_dvec2(), points[(index + 1) % points.len()].as_dvec2());
        let (upper, lower, way) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let x = upper.x + (middle.y - upper.y) * ((lower.x - upper.x) / (lower.y - upper.y));
        if (upper.y..lower.y).contains(&middle.y) && x <= middle.x { way } else { 0 }
    };
    (0..points.len()).map(crossing).sum::<i32>() != 0
}
