//! Sprites at any angle and scale.

use glam::{DVec2, I64Vec2, IVec2, Vec2, Vec2Swizzles, dvec2};

use super::stamp::{Mapping, Turn};
use super::transform::nearest_pixel;
use super::{DrawList, bands_of};
use crate::gfx::{Blend, Orientation, Paint, Rect, Sampling, Sprite};

/// Where a sprite's pivot goes, and how the sprite is stretched and then turned about it.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Image, Paint, Pose, Sprite, ivec2, vec2};
///
/// let ship = Sprite::from(Image::from_fn(ivec2(16, 16), |_| Color::WHITE)?).with_pivot(ivec2(8, 8));
/// let mut list = DrawList::new(ivec2(640, 480));
/// list.sprite_posed(&ship, Pose::at(vec2(320.0, 240.5)).scaled(3.0).rotated(0.4), Paint::PLAIN.sharp());
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the pivot is.
    pub at: Vec2,
    /// The factors for the width and the height. A negative one mirrors the sprite.
    pub scale: Vec2,
    /// In radians, clockwise.
    pub angle: f32,
}

impl Pose {
    /// Upright and at its own size, with the pivot on `at`.
    pub const fn at(at: Vec2) -> Self {
        Self { at, scale: Vec2::ONE, angle: 0.0 }
    }

    /// The same pose, enlarged by `factor`.
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec2::splat(factor))
    }

    /// The same pose, with the sprite's width and height multiplied by `factors`.
    pub fn stretched(self, factors: Vec2) -> Self {
        Self { scale: self.scale * factors, ..self }
    }

    /// The same pose, turned clockwise by `radians`.
    pub const fn rotated(self, radians: f32) -> Self {
        Self { angle: self.angle + radians, ..self }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

impl From<Vec2> for Pose {
    fn from(at: Vec2) -> Self {
        Self::at(at)
    }
}

impl From<IVec2> for Pose {
    fn from(at: IVec2) -> Self {
        Self::at(at.as_vec2())
    }
}

impl DrawList {
    /// Draws a sprite flipped as its style says, then stretched and turned, all about its pivot.
    ///
    /// A sprite that is not turned goes to the nearest whole pixels, unless it is
    /// [smooth](Sampling::Smooth) and its place has a fraction. With smooth or sharp sampling, the
    /// edges of a turned sprite are smoothed too. A pose that is not finite draws nothing.
    pub fn sprite_posed(
        &mut self,
        sprite: &Sprite,
        pose: impl Into<Pose>,
        paint: impl Into<Paint>,
    ) {
        self.pose(sprite, pose.into(), paint.into());
    }

    fn pose(&mut self, sprite: &Sprite, pose: Pose, mut paint: Paint) {
        let transform = self.transform.unwrap_or_default();
        let (at, scale) =
            (transform.point(pose.at.as_dvec2()), pose.scale.as_dvec2() * transform.scale);
        if !(at.is_finite() && scale.is_finite() && pose.angle.is_finite()) {
            return;
        }
        let orientation = &mut paint.style.orientation;
        if scale.x < 0.0 {
            *orientation = orientation.flipped_x();
        }
        if scale.y < 0.0 {
            *orientation = orientation.flipped_y();
        }
        let (orientation, scale, pixel) = (*orientation, scale.abs(), nearest_pixel(at));
        if pose.angle == 0.0 && (paint.sampling != Sampling::Smooth || pixel.as_dvec2() == at) {
            self.stretch(sprite, sprite.oriented_at(pixel, scale.as_vec2(), orientation), paint);
        } else if !sprite.view().is_empty() {
            self.turn(sprite, Axes::new(sprite, at, scale, pose.angle, orientation), paint);
        }
    }

    fn turn(&mut self, sprite: &Sprite, axes: Axes, mut paint: Paint) {
        if let Blend::Onto(_) = paint.style.blend {
            paint.style.blend = Blend::Over;
        }
        // A filtered sprite fades out over the half texel on each side of its edge.
        let margin = if paint.sampling == Sampling::Nearest { 0.0 } else { 0.5 };
        let half = sprite.size().as_dvec2() / 2.0 + margin;
        let reach = (axes.x * half.x).abs() + (axes.y * half.y).abs();
        let (min, max) = (axes.centre - reach - 0.25, axes.centre + reach + 0.25);
        let bounds = Rect::between(nearest_pixel(min.max(DVec2::ZERO)), nearest_pixel(max));
        let Some(area) = self.visible(bounds) else { return };
        let Some(turn) = axes.to_fixed_point(sprite.size(), area.min(), paint.sampling) else {
            return;
        };
        let command =
            paint.command(self.add_stamp(sprite.clone(), paint.sampling, Mapping::Turn(turn)));
        self.len += 1;
        for piece in bands_of(area) {
            let piece = axes.narrow(piece, half);
            if !piece.is_empty() {
                self.add_piece(piece, area.min(), command);
            }
        }
    }
}

/// How a turned sprite lies on the target.
struct Axes {
    /// Where its middle is.
    centre: DVec2,
    /// How far the target is crossed by one texel to the right in the image, and by one down.
    x: DVec2,
    y: DVec2,
    /// How much a step over the target changes the column in the image, and the row.
    to_column: DVec2,
    to_row: DVec2,
}

impl Axes {
    fn new(sprite: &Sprite, at: DVec2, scale: DVec2, angle: f32, orientation: Orientation) -> Self {
        // The system's own sine differs in its last bit from one system to another.
        let (sin, cos) = libm::sincos(angle.into());
        let scale = DVec2::select(orientation.flips(), -scale, scale);
        let (right, down) = (dvec2(cos, sin), dvec2(-sin, cos));
        let (scale, x, y) =
            if orientation.swaps_axes() { (scale.yx(), down, right) } else { (scale, right, down) };
        let middle = (sprite.size().as_dvec2() / 2.0 - sprite.pivot().as_dvec2()) * scale;
        Self {
            centre: at + x * middle.x + y * middle.y,
            x: x * scale.x,
            y: y * scale.y,
            to_column: x / scale.x,
            to_row: y / scale.y,
        }
    }

    /// The mapping for a stamp whose top left pixel is `corner`. There is none for a sprite that is
    /// shrunk to nothing, or whose middle is out of range.
    fn to_fixed_point(&self, size: IVec2, corner: IVec2, sampling: Sampling) -> Option<Turn> {
        let longest_step = self.to_column.abs().max(self.to_row.abs()).max_element();
        // `narrow` leaves no pixel more than 64 steps outside the sprite, so 31 bits hold them all.
        let furthest = f64::from(size.max_element()) + 64.0 * longest_step + 2.0;
        if !(furthest < f64::from(1 << 21) && self.centre.abs().max_element() < f64::from(1 << 30))
        {
            return None;
        }
        let fraction_bits = 29 - (furthest as u32).ilog2();
        let fixed = |texels: DVec2| nearest_pixel(texels * f64::from(1 << fraction_bits));
        let across = fixed(dvec2(self.to_column.x, self.to_row.x));
        let down = fixed(dvec2(self.to_column.y, self.to_row.y));
        // Steps are counted from the middle, so that rounding does not depend on the clip.
        let anchor = nearest_pixel(self.centre);
        let off = anchor.as_dvec2() + 0.5 - self.centre;
        let at_anchor =
            size.as_dvec2() / 2.0 + dvec2(self.to_column.dot(off), self.to_row.dot(off));
        let steps = I64Vec2::from(corner - anchor);
        let start = I64Vec2::from(fixed(at_anchor))
            + I64Vec2::from(across) * steps.x
            + I64Vec2::from(down) * steps.y;
        let sharpness = match sampling {
            Sampling::Sharp => nearest_pixel(dvec2(self.x.length(), self.y.length()) * 16.0),
            _ => IVec2::ZERO,
        };
        let sharpness = sharpness.clamp(IVec2::splat(16), IVec2::splat(4096));
        Some(Turn { start, across, down, fraction_bits, sharpness })
    }

    /// Cuts the sides off a piece of the sprite's bounds, where it is wholly outside the sprite.
    /// `half` is half of the sprite's size, in texels.
    fn narrow(&self, piece: Rect, half: DVec2) -> Rect {
        let rows = dvec2(piece.y.into(), piece.bottom().into()) - self.centre.y;
        let (mut left, mut right) = (f64::from(piece.x), f64::from(piece.right()));
        for (rate, half) in [(self.to_column, half.x), (self.to_row, half.y)] {
            // Two opposite edges of the sprite cross each row at `middle`, give or take `reach`.
            if rate.x != 0.0 {
                let per_texel = 1.0 / rate.x;
                let (middle, reach) =
                    (self.centre.x - rows * (rate.y * per_texel), half * per_texel.abs());
                left = left.max(middle.min_element() - reach - 0.25);
                right = right.min(middle.max_element() + reach + 0.25);
            }
        }
        let [x, right] = nearest_pixel(dvec2(left, right)).to_array();
        Rect { x, w: right.saturating_sub(x), ..piece }
    }
}
