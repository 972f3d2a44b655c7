//! Lines of text through pixman's glyph cache, which draws a whole line in one call.

use std::ptr::{null_mut, without_provenance_mut};

use deepwick::gfx::{IVec2, Rect};
use pixman::ffi::*;

use super::picture::{OVER, Picture};
use crate::peers::ahead;
use crate::workloads::scene::Scene;

pub struct Lines {
    cache: *mut pixman_glyph_cache_t,
    lines: Vec<Vec<pixman_glyph_t>>,
}

impl Lines {
    pub fn new(scene: &Scene, stencils: &[(Picture, Rect)]) -> Self {
        let cache = unsafe { pixman_glyph_cache_create() };
        // A frozen cache forgets nothing.
        unsafe { pixman_glyph_cache_freeze(cache) };
        let insert = |(code, (mask, ink)): (usize, &(Picture, Rect))| unsafe {
            let key = without_provenance_mut(code);
            pixman_glyph_cache_insert(cache, null_mut(), key, -ink.x, -ink.y, mask.image)
        };
        let cached: Vec<_> = stencils.iter().enumerate().map(insert).collect();
        let glyph = |(code, IVec2 { x, y })| pixman_glyph_t { x, y, glyph: cached[code] };
        let line = |letters: Vec<(usize, IVec2)>| letters.into_iter().map(glyph).collect();
        Self { cache, lines: ahead::letters(scene).into_iter().map(line).collect() }
    }

    pub fn draw(&self, line: usize, color: &Picture, target: &Picture) {
        let (glyphs, count) = (self.lines[line].as_ptr(), self.lines[line].len() as i32);
        unsafe {
            pixman_composite_glyphs_no_mask(
                OVER,
                color.image,
                target.image,
                0,
                0,
                0,
                0,
                self.cache,
                count,
                glyphs,
            );
        }
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        unsafe {
            pixman_glyph_cache_thaw(self.cache);
            pixman_glyph_cache_destroy(self.cache);
        }
    }
}
