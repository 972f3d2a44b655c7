//! pixman's images as Rust values.

use std::ptr::{null, null_mut};

use deepwick::gfx::{Color, IVec2, Rect, Vec2};
use pixman::ffi::*;

use crate::bitmap::{Bitmap, argb, premultiplied};
use crate::peers::clip;
use crate::workloads::scene::Polygon;

pub type Format = pixman_format_code_t;
pub const OPAQUE: Format = pixman_format_code_t_PIXMAN_x8r8g8b8;
pub const TRANSLUCENT: Format = pixman_format_code_t_PIXMAN_a8r8g8b8;
pub const MASK: Format = pixman_format_code_t_PIXMAN_a8;
pub const ONE_BIT_MASK: Format = pixman_format_code_t_PIXMAN_a1;

pub type Operator = pixman_op_t;
pub const COPY: Operator = pixman_op_t_PIXMAN_OP_SRC;
pub const OVER: Operator = pixman_op_t_PIXMAN_OP_OVER;
pub const ADD: Operator = pixman_op_t_PIXMAN_OP_ADD;
pub const MULTIPLY: Operator = pixman_op_t_PIXMAN_OP_MULTIPLY;
pub const IN_REVERSE: Operator = pixman_op_t_PIXMAN_OP_IN_REVERSE;

pub struct Picture {
    pub image: *mut pixman_image_t,
    pub size: IVec2,
    bits: *mut u32,
    _owned: Option<Bitmap>,
}

impl Picture {
    /// `size` is the bitmap's, except in a mask.
    pub fn wrap(bitmap: &Bitmap, size: IVec2, format: Format) -> Self {
        let bits = bitmap.bits;
        let image =
            unsafe { pixman_image_create_bits(format, size.x, size.y, bits, bitmap.pitch()) };
        assert!(!image.is_null(), "pixman refused an image");
        Self { image, size, bits, _owned: None }
    }

    pub fn own(bitmap: Bitmap, size: IVec2, format: Format) -> Self {
        let mut picture = Self::wrap(&bitmap, size, format);
        picture._owned = Some(bitmap);
        picture
    }

    /// pixman takes one repeating pixel for a solid colour. Rewriting it saves making new images.
    pub fn solid() -> Self {
        Self::own(Bitmap::new(IVec2::ONE), IVec2::ONE, TRANSLUCENT).repeating()
    }

    #[inline]
    pub fn colored(&self, color: Color) -> &Self {
        let pixel = if color.alpha() == 255 { argb(color) } else { premultiplied(color) };
        unsafe { self.bits.write(pixel) };
        self
    }

    pub fn repeating(self) -> Self {
        unsafe { pixman_image_set_repeat(self.image, pixman_repeat_t_PIXMAN_REPEAT_NORMAL) };
        self
    }

    /// Extends its edge pixels outwards.
    pub fn padded(self) -> Self {
        unsafe { pixman_image_set_repeat(self.image, pixman_repeat_t_PIXMAN_REPEAT_PAD) };
        self
    }

    /// As a mask, it then has an alpha for each channel.
    pub fn per_channel(self) -> Self {
        unsafe { pixman_image_set_component_alpha(self.image, 1) };
        self
    }

    pub fn bilinear(self) -> Self {
        let filter = pixman_filter_t_PIXMAN_FILTER_BILINEAR;
        unsafe { pixman_image_set_filter(self.image, filter, null(), 0) };
        self
    }

    /// Sets the steps in this picture for a pixel across and down, and the point at the corner.
    #[inline]
    pub fn set_transform(&self, across: Vec2, down: Vec2, corner: Vec2) {
        let rows = [[across.x, down.x, corner.x], [across.y, down.y, corner.y], [0.0, 0.0, 1.0]];
        let matrix = rows.map(|row| row.map(fixed));
        unsafe { pixman_image_set_transform(self.image, &pixman_transform_t { matrix }) };
    }

    #[inline]
    pub fn set_scale(&self, step: Vec2, corner: Vec2) {
        self.set_transform(step * Vec2::X, step * Vec2::Y, corner);
    }

    /// Draws into `to`, starting at the point `from` of both the source and the mask.
    #[inline]
    pub fn composite(
        &self,
        op: Operator,
        source: &Self,
        mask: Option<&Self>,
        from: IVec2,
        to: Rect,
    ) {
        let (mask, IVec2 { x, y }) = (mask.map_or(null_mut(), |mask| mask.image), from);
        unsafe {
            pixman_image_composite32(
                op,
                source.image,
                mask,
                self.image,
                x,
                y,
                x,
                y,
                to.x,
                to.y,
                to.w,
                to.h,
            );
        }
    }

    /// Stretches the whole of `source` over `rect`.
    #[inline]
    pub fn stretch(&self, op: Operator, source: &Self, rect: Rect) {
        source.set_scale(source.size.as_vec2() / rect.size().as_vec2(), Vec2::ZERO);
        self.composite(op, source, None, IVec2::ZERO, rect);
    }

    /// Draws `source` turned about its middle, which lands on `centre`.
    #[inline]
    pub fn turn(&self, source: &Self, centre: Vec2, angle: f32) {
        let (across, half) = (Vec2::from_angle(-angle), source.size.as_vec2() / 2.0);
        let reach = Vec2::new(across.abs().dot(half), across.perp().abs().dot(half));
        let (min, max) = ((centre - reach).floor(), (centre + reach).ceil());
        source.set_transform(across, across.perp(), half + across.rotate(min - centre));
        self.composite(
            OVER,
            source,
            None,
            IVec2::ZERO,
            Rect::between(min.as_ivec2(), max.as_ivec2()),
        );
    }

    /// Fills a polygon of at most 8 corners, through a mask of `format`.
    pub fn polygon(&self, polygon: &Polygon, color: &Self, format: Format) {
        let triangle = |corners: [Vec2; 3]| {
            let [p1, p2, p3] =
                corners.map(|at| pixman_point_fixed_t { x: fixed(at.x), y: fixed(at.y) });
            pixman_triangle_t { p1, p2, p3 }
        };
        let (mut triangles, mut count) = ([triangle([Vec2::ZERO; 3]); 6], 0);
        for corners in polygon.triangles() {
            triangles[count] = triangle(corners);
            count += 1;
        }
        let (count, triangles) = (count as i32, triangles.as_ptr());
        unsafe {
            pixman_composite_triangles(
                OVER,
                color.image,
                self.image,
                format,
                0,
                0,
                0,
                0,
                count,
                triangles,
            )
        };
    }

    /// Copies without the search for a fast path that compositing makes.
    #[inline]
    pub fn copy(&self, source: &Self, area: Rect, at: IVec2) {
        let Some((from, Rect { x, y, w, h })) = clip(area, at, self.size) else { return };
        let (source_stride, stride) = (source.size.x, self.size.x);
        let done = unsafe {
            pixman_blt(
                source.bits,
                self.bits,
                source_stride,
                stride,
                32,
                32,
                from.x,
                from.y,
                x,
                y,
                w,
                h,
            )
        };
        if done == 0 {
            self.composite(COPY, source, None, from.min(), Rect { x, y, w, h });
        }
    }

    #[inline]
    pub fn fill(&self, rect: Rect, pixel: u32) {
        if let Some((_, Rect { x, y, w, h })) = clip(rect, rect.min(), self.size) {
            unsafe { pixman_fill(self.bits, self.size.x, 32, x, y, w, h, pixel) };
        }
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        unsafe { pixman_image_unref(self.image) };
    }
}

/// Rounds down, so that a pixel's middle on the border of two texels takes the earlier, as ours does.
#[inline]
fn fixed(number: f32) -> pixman_fixed_t {
    (number * 65536.0).floor() as i32
}
