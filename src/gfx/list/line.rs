//! Straight lines.

use glam::{DVec2, IVec2, Vec2Swizzles};

use super::DrawList;
use super::shape::Shapes;
use super::transform::nearest_pixel;
use crate::gfx::{Color, Rect};

impl DrawList {
    /// Draws a line that includes both its end pixels, and is equally thick at every angle. Its
    /// ends are cut square. At a thickness of 1 it is the usual single chain of pixels.
    pub fn line(&mut self, from: IVec2, to: IVec2, thickness: i32, color: Color) {
        let transform = self.transform.unwrap_or_default();
        let [from, to] = [from, to].map(|end| transform.point(end.as_dvec2() + 0.5));
        match transform.thickness(thickness) {
            ..=0 => {}
            1 => {
                let [from, to] = [from, to].map(|middle| nearest_pixel(middle - 0.5));
                let bounds = Rect::between(
                    from.min(to).max(IVec2::ZERO),
                    from.max(to).saturating_add(IVec2::ONE),
                );
                self.trace_shape(bounds, color, |shapes, window| {
                    trace_thin(shapes, window, from, to)
                });
            }
            thickness => {
                let way = to - from;
                let way = if way == DVec2::ZERO { DVec2::X } else { way / way.length() };
                let (ahead, aside) =
                    (way * (transform.scale / 2.0), way.perp() * (f64::from(thickness) / 2.0));
                let (start, end) = (from - ahead, to + ahead);
                self.fill_polygon(
                    [start - aside, end - aside, end + aside, start + aside].into_iter(),
                    color,
                );
            }
        }
    }
}

/// Bresenham's walk, started at the edge of the window.
fn trace_thin(shapes: &mut Shapes, window: Rect, from: IVec2, to: IVec2) {
    let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
    let upright = |point: IVec2| if steep { point.yx() } else { point };
    let (a, b) = (upright(from), upright(to));
    let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
    let (first, end) = (upright(window.min()).x, upright(window.max()).x);
    let (run, rise) = (i64::from(b.x.abs_diff(a.x).max(1)), i64::from(b.y) - i64::from(a.y));
    let skipped = 2 * i128::from(rise) * i128::from(first.abs_diff(a.x)) + i128::from(run);
    let mut across = i64::from(a.y) + skipped.div_euclid((2 * run).into()) as i64;
    let mut error = skipped.rem_euclid((2 * run).into()) as i64;
    let (first_span, mut start) = (shapes.spans.len(), first);
    for along in first..end {
        error += 2 * rise;
        let step = i64::from(error >= 2 * run) - i64::from(error < 0);
        let here = across as i32;
        if steep {
            shapes.push(window, along, here..here.saturating_add(1));
        } else if step != 0 || along + 1 == end {
            if (window.y..window.bottom()).contains(&here) {
                shapes.push(window, here, start..along + 1);
            }
            start = along + 1;
        }
        (across, error) = (across + step, error - step * 2 * run);
    }
    if !steep && rise < 0 {
        shapes.spans[first_span..].reverse();
    }
}
