//! Panels of any size from one sprite.

use glam::IVec2;

use super::DrawList;
use crate::gfx::{Color, Rect, Sprite, Style};

/// A sprite cut three ways by three. Its corners keep their shape, and its edges and middle
/// stretch.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Image, NineSlice, Rect, Sprite, ivec2};
///
/// let art = Sprite::from(Image::from_fn(ivec2(12, 12), |_| Color::WHITE)?);
/// let panel = NineSlice::new(&art, 4);
/// let mut list = DrawList::new(ivec2(640, 480));
/// list.nine_slice(&panel, Rect::new(20, 20, 300, 200), 8, Color::WHITE);
/// assert_eq!(list.len(), 9);
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NineSlice {
    parts: [Sprite; 9],
}

impl NineSlice {
    /// Cuts `sprite` at `border` pixels from each of its edges.
    pub fn new(sprite: &Sprite, border: i32) -> Self {
        Self { parts: slices(Rect::sized(sprite.size()), border).map(|part| sprite.part(part)) }
    }
}

impl DrawList {
    /// Fills `rect` with a panel whose border is `border` pixels wide, multiplied by `tint`.
    pub fn nine_slice(&mut self, panel: &NineSlice, rect: Rect, border: i32, tint: Color) {
        for (part, rect) in panel.parts.iter().zip(slices(rect, border)) {
            self.sprite_in(part, rect, Style::tinted(tint));
        }
    }
}

/// The nine parts of `rect`, row by row. They neither overlap nor leave a gap.
pub(super) fn slices(rect: Rect, border: i32) -> [Rect; 9] {
    let size = rect.size().max(IVec2::ZERO);
    let near = IVec2::splat(border.max(0)).min(size - size / 2);
    let far = near.min(size / 2);
    let cuts = [IVec2::ZERO, near, size - far, size].map(|cut| rect.min().saturating_add(cut));
    std::array::from_fn(|index| {
        let corner = |step: usize| IVec2::new(cuts[index % 3 + step].x, cuts[index / 3 + step].y);
        Rect::between(corner(0), corner(1))
    })
}
