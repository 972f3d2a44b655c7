//! The part of Blend2D's C interface that is used, and its images and contexts as Rust values.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use deepwick::gfx::{Color, IVec2, Rect, Vec2};

use crate::bitmap::{Bitmap, argb};
use crate::peers::{CRect, c_functions, c_rect};

/// Every Blend2D object is a handle of 16 bytes, which may be moved.
#[derive(Default)]
#[repr(C, align(16))]
pub struct Handle([u64; 2]);

#[repr(C)]
pub struct Points(*const [f64; 2], usize);

c_functions! {
    struct Api {
        fn bl_runtime_query_info(u32, *mut [u32; 32]) -> u32;
        fn bl_image_init_as_from_data(*mut Handle, i32, i32, Format, *mut u32, isize, u32, *const c_void, *mut c_void) -> u32;
        fn bl_image_destroy(*mut Handle) -> u32;
        fn bl_pattern_init_as(*mut Handle, *const Handle, *const CRect, u32, *const [f64; 6]) -> u32;
        fn bl_pattern_destroy(*mut Handle) -> u32;
        fn bl_context_init_as(*mut Handle, *mut Handle, *const [u32; 8]) -> u32;
        fn bl_context_destroy(*mut Handle) -> u32;
        fn bl_context_flush(*mut Handle, u32) -> u32;
        fn bl_context_set_comp_op(*mut Handle, Operator) -> u32;
        fn bl_context_set_hint(*mut Handle, u32, u32) -> u32;
        fn bl_context_blit_image_i(*mut Handle, *const [i32; 2], *const Handle, *const CRect) -> u32;
        fn bl_context_blit_scaled_image_i(*mut Handle, *const CRect, *const Handle, *const CRect) -> u32;
        fn bl_context_apply_transform_op(*mut Handle, u32, *const [f64; 6]) -> u32;
        fn bl_context_clear_all(*mut Handle) -> u32;
        fn bl_context_fill_all_ext(*mut Handle, *const Handle) -> u32;
        fn bl_context_fill_geometry_rgba32(*mut Handle, u32, *const Points, u32) -> u32;
        fn bl_context_fill_rect_i_rgba32(*mut Handle, *const CRect, u32) -> u32;
        fn bl_context_fill_mask_i_rgba32(*mut Handle, *const [i32; 2], *const Handle, *const CRect, u32) -> u32;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    Premultiplied = 1,
    Opaque = 2,
    Mask = 3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Operator {
    Over = 0,
    Copy = 1,
    Add = 12,
    Modulate = 14,
}

pub struct Image {
    api: &'static Api,
    handle: Handle,
    pub size: IVec2,
    _owned: Option<Bitmap>,
}

impl Image {
    /// `size` is the bitmap's, except in a mask.
    pub fn wrap(api: &'static Api, bitmap: &Bitmap, size: IVec2, format: Format) -> Self {
        const READ_AND_WRITE: u32 = 3;
        let (mut handle, pitch) = (Handle::default(), bitmap.pitch() as isize);
        let init = api.bl_image_init_as_from_data;
        let result = unsafe {
            init(
                &mut handle,
                size.x,
                size.y,
                format,
                bitmap.bits,
                pitch,
                READ_AND_WRITE,
                null(),
                null_mut(),
            )
        };
        assert_eq!(result, 0, "Blend2D refused an image");
        Self { api, handle, size, _owned: None }
    }

    pub fn own(api: &'static Api, bitmap: Bitmap, size: IVec2, format: Format) -> Self {
        let mut image = Self::wrap(api, &bitmap, size, format);
        image._owned = Some(bitmap);
        image
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        unsafe { (self.api.bl_image_destroy)(&mut self.handle) };
    }
}

pub struct Context {
    api: &'static Api,
    handle: Handle,
    operator: Operator,
    _target: Image,
}

impl Context {
    /// A `queued` context gathers commands, and runs them band by band on the caller's thread.
    pub fn new(mut target: Image, queued: bool) -> Self {
        let (api, mut handle) = (target.api, Handle::default());
        // The second field is the number of threads, which counts the caller's.
        let options = [0, u32::from(queued), 0, 0, 0, 0, 0, 0];
        let result = unsafe { (api.bl_context_init_as)(&mut handle, &mut target.handle, &options) };
        assert_eq!(result, 0, "Blend2D refused a context");
        Self { api, handle, operator: Operator::Over, _target: target }
    }

    #[inline]
    pub fn set_operator(&mut self, operator: Operator) {
        if std::mem::replace(&mut self.operator, operator) != operator {
            unsafe { (self.api.bl_context_set_comp_op)(&mut self.handle, operator) };
        }
    }

    pub fn set_bilinear(&mut self, bilinear: bool) {
        const PATTERN_QUALITY: u32 = 2;
        unsafe {
            (self.api.bl_context_set_hint)(&mut self.handle, PATTERN_QUALITY, bilinear.into())
        };
    }

    /// Turns what is drawn next about the origin, and then moves the origin to `centre`.
    #[inline]
    pub fn set_pose(&mut self, centre: Vec2, angle: f32) {
        const ASSIGN: u32 = 1;
        let (sin, cos) = angle.sin_cos();
        let matrix = [cos, sin, -sin, cos, centre.x, centre.y].map(f64::from);
        unsafe { (self.api.bl_context_apply_transform_op)(&mut self.handle, ASSIGN, &matrix) };
    }

    pub fn clear(&mut self) {
        unsafe { (self.api.bl_context_clear_all)(&mut self.handle) };
    }

    pub fn repeat(&mut self, image: &Image, origin: IVec2) {
        const REPEAT: u32 = 1;
        let (mut pattern, matrix) =
            (Handle::default(), [1, 0, 0, 1, origin.x, origin.y].map(f64::from));
        unsafe {
            (self.api.bl_pattern_init_as)(&mut pattern, &image.handle, null(), REPEAT, &matrix);
            (self.api.bl_context_fill_all_ext)(&mut self.handle, &pattern);
            (self.api.bl_pattern_destroy)(&mut pattern);
        }
    }

    /// Blend2D always anti-aliases.
    #[inline]
    pub fn polygon(&mut self, points: &[[f64; 2]], color: Color) {
        const POLYGON: u32 = 16;
        let (fill, points) =
            (self.api.bl_context_fill_geometry_rgba32, Points(points.as_ptr(), points.len()));
        unsafe { fill(&mut self.handle, POLYGON, &points, argb(color)) };
    }

    /// With no `area`, Blend2D skips a check and draws the whole image.
    #[inline]
    pub fn blit(&mut self, image: &Image, area: Option<&CRect>, at: IVec2) {
        let (blit, area) = (self.api.bl_context_blit_image_i, area.map_or(null(), |area| area));
        unsafe { blit(&mut self.handle, &at.to_array(), &image.handle, area) };
    }

    #[inline]
    pub fn stretch(&mut self, image: &Image, rect: Rect) {
        let stretch = self.api.bl_context_blit_scaled_image_i;
        unsafe { stretch(&mut self.handle, &c_rect(rect), &image.handle, null()) };
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        let fill = self.api.bl_context_fill_rect_i_rgba32;
        unsafe { fill(&mut self.handle, &c_rect(rect), argb(color)) };
    }

    #[inline]
    pub fn fill_mask(&mut self, mask: &Image, at: IVec2, color: Color) {
        let fill = self.api.bl_context_fill_mask_i_rgba32;
        unsafe { fill(&mut self.handle, &at.to_array(), &mask.handle, null(), argb(color)) };
    }

    /// Returns when every pixel is written.
    pub fn finish(&mut self) {
        const WAIT: u32 = 1 << 31;
        unsafe { (self.api.bl_context_flush)(&mut self.handle, WAIT) };
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        unsafe { (self.api.bl_context_destroy)(&mut self.handle) };
    }
}
