//! Filled polygons, traced row by row.

use glam::{DVec2, Vec2};

use super::DrawList;
use super::shape::Shapes;
use crate::gfx::{Color, Rect};

/// A side of a polygon that crosses the middle of at least one visible row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The first such row, and the first after them.
    top: i32,
    bottom: i32,
    upper_end: DVec2,
    /// How far it moves to the right for each row.
    slope: f64,
    /// 1 if the outline runs down it, and -1 if up.
    winding: i32,
    /// The first column to its right, on the row that is being traced.
    column: i32,
}

impl Edge {
    #[inline(always)]
    fn column_at(&self, y: i32) -> i32 {
        first_pixel_from(self.upper_end.x + (f64::from(y) + 0.5 - self.upper_end.y) * self.slope)
    }
}

impl DrawList {
    /// Fills each pixel whose middle the outline through `points` goes round. The outline may be
    /// concave and may cross itself. Polygons that share a side neither overlap nor leave a gap.
    /// If a point is not finite, nothing is drawn.
    ///
    /// ```
    /// use deepwick::gfx::{Color, DrawList, ivec2, vec2};
    ///
    /// let mut list = DrawList::new(ivec2(640, 480));
    /// list.polygon(&[vec2(10.0, 90.0), vec2(50.0, 10.5), vec2(90.0, 90.0)], Color::WHITE);
    /// ```
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        let transform = self.transform.unwrap_or_default();
        self.fill_polygon(points.iter().map(|point| transform.point(point.as_dvec2())), color);
    }

    /// The same for points in pixels of the target.
    pub(super) fn fill_polygon(
        &mut self,
        points: impl Iterator<Item = DVec2> + Clone,
        color: Color,
    ) {
        if !points.clone().all(DVec2::is_finite) {
            return;
        }
        let widen = |(min, max): (DVec2, DVec2), point| (min.min(point), max.max(point));
        let (min, max) = points.clone().fold((DVec2::MAX, DVec2::MIN), widen);
        let [min, max] = [min, max].map(|corner| corner.to_array().map(first_pixel_from).into());
        self.trace_shape(Rect::between(min, max), color, |shapes, window| {
            let mut edges = std::mem::take(&mut shapes.edges);
            edges.clear();
            let sides = points.clone().zip(points.clone().skip(1).chain(points.take(1)));
            edges.extend(sides.filter_map(|(from, to)| edge(from, to, window)));
            trace(shapes, window, &mut edges);
            shapes.edges = edges;
        });
    }
}

fn edge(from: DVec2, to: DVec2, window: Rect) -> Option<Edge> {
    let (upper_end, lower_end, winding) =
        if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
    let top = first_pixel_from(upper_end.y).max(window.y);
    let bottom = first_pixel_from(lower_end.y).min(window.bottom());
    let way = lower_end - upper_end;
    (top < bottom).then(|| Edge {
        top,
        bottom,
        upper_end,
        slope: way.x / way.y,
        winding,
        column: 0,
    })
}

/// Goes down the window from one end of an edge to the next.
fn trace(shapes: &mut Shapes, window: Rect, edges: &mut [Edge]) {
    edges.sort_unstable_by_key(|edge| edge.top);
    // The edges that cross row `y` are those from `ended` up to `begun`.
    let (mut ended, mut begun, mut y) = (0, 0, window.y);
    while ended < edges.len() {
        begun += edges[begun..].iter().take_while(|edge| edge.top <= y).count();
        let mut until = edges.get(begun).map_or(window.bottom(), |next| next.top);
        let crossing = ended..begun;
        for index in crossing {
            if edges[index].bottom <= y {
                edges.swap(ended, index);
                ended += 1;
            } else {
                until = until.min(edges[index].bottom);
            }
        }
        match &mut edges[ended..begun] {
            [one, other] => {
                for y in y..until {
                    let (a, b) = (one.column_at(y), other.column_at(y));
                    shapes.push(window, y, a.min(b)..a.max(b));
                }
            }
            crossing => (y..until).for_each(|y| trace_row(shapes, window, crossing, y)),
        }
        y = until;
    }
}

fn trace_row(shapes: &mut Shapes, window: Rect, edges: &mut [Edge], y: i32) {
    edges.iter_mut().for_each(|edge| edge.column = edge.column_at(y));
    edges.sort_unstable_by_key(|edge| edge.column);
    let (mut winding, mut start) = (0, 0);
    for edge in edges {
        if winding == 0 {
            start = edge.column;
        }
        winding += edge.winding;
        if winding == 0 {
            shapes.push(window, y, start..edge.column);
        }
    }
}

/// The first row or column of any target whose middle is at or past `position`.
#[inline(always)]
fn first_pixel_from(position: f64) -> i32 {
    let middle = (position - 0.5).clamp(0.0, 65_536.0);
    middle as i32 + i32::from(f64::from(middle as i32) < middle)
}
