//! A glyph's pixels, between the face that gives them and the sprite that is drawn.

use glam::IVec2;

use crate::gfx::{Color, Image, Rect, Sprite};

#[derive(Default)]
pub(super) struct Raster {
    /// Where the pixels lie, measured from the pen on the baseline.
    pub rect: Rect,
    pub pixels: Vec<Color>,
    /// If not, only the alpha of each pixel counts.
    pub colored: bool,
    pub advance: i32,
}

impl Raster {
    pub fn stencil(rect: Rect, coverage: &[u8], advance: i32) -> Self {
        let pixels = coverage.iter().map(|&alpha| Color::WHITE.with_alpha(alpha)).collect();
        Self { rect, pixels, colored: false, advance }
    }

    /// The same picture without its clear rows and columns at the edges.
    pub fn trimmed(self) -> Self {
        let inked = self.rect.points().filter(|&at| self.pixel(at).alpha() > 0);
        let corners = inked.map(|at| (at, at + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let rect = corners.map_or(Rect::default(), |(min, max)| Rect::between(min, max));
        Self { rect, pixels: rect.points().map(|at| self.pixel(at)).collect(), ..self }
    }

    /// The row below the lowest pixel that is mostly opaque.
    pub fn foot(&self) -> Option<i32> {
        self.rect.points().filter(|&at| self.pixel(at).alpha() >= 128).map(|at| at.y + 1).max()
    }

    /// The same picture at `times / over` of its size, nearest-neighbour.
    pub fn scaled(self, times: i32, over: i32) -> Self {
        if times == over {
            return self;
        }
        let old = self.rect;
        let size = (old.size() * times / over).max(old.size().min(IVec2::ONE));
        let source = |at: IVec2| old.min() + (at * 2 + 1) * old.size() / (size * 2);
        Self {
            rect: Rect::at(old.max() * times / over - size, size),
            pixels: Rect::sized(size).points().map(|at| self.pixel(source(at))).collect(),
            colored: self.colored,
            advance: self.advance * times / over,
        }
    }

    /// What lies in `bounds`, as a sprite whose pivot is `baseline` above the pen.
    pub fn sprite(&self, bounds: Rect, baseline: i32) -> Option<Sprite> {
        if self.rect.is_empty() {
            return None;
        }
        let pixel = |within: IVec2| self.pixel(bounds.min().saturating_add(within));
        let image = if self.colored {
            Image::from_fn(bounds.size(), pixel)
        } else {
            Image::stencil(bounds.size(), |within| pixel(within).alpha())
        };
        let pivot = IVec2::new(0, -baseline).saturating_sub(bounds.min());
        Some(Sprite::from(image.ok()?).with_pivot(pivot))
    }

    fn pixel(&self, at: IVec2) -> Color {
        if !self.rect.contains(at) {
            return Color::CLEAR;
        }
        let within = at - self.rect.min();
        self.pixels[(within.y * self.rect.w + within.x) as usize]
    }
}
