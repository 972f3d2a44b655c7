//! Sprites: views into images.

use glam::{IVec2, Vec2};

use super::hash::hash_pair;
use super::pixels::{Pixels, View};
use super::{Image, Orientation, Rect};

/// A rectangle of an [`Image`], with a pivot by which it is placed. Cheap to make and to clone.
///
/// ```
/// use deepwick::gfx::{Color, Image, Rect, Sprite, ivec2};
///
/// let sheet = Image::from_fn(ivec2(64, 32), |_| Color::WHITE)?;
/// let tree = Sprite::new(&sheet, Rect::new(32, 0, 16, 32)).with_pivot(ivec2(8, 32));
/// assert_eq!(tree.scaled_at(ivec2(100, 100), 1.5), Rect::new(88, 52, 24, 48));
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sprite {
    image: Image,
    /// The left, top, width and height within the image.
    view: [u16; 4],
    pivot: IVec2,
    /// Equal for sprites that have the same pixels.
    hash: u64,
}

impl Sprite {
    /// The part of `image` under `view`, with its pivot at the top left.
    pub fn new(image: &Image, view: Rect) -> Self {
        let view = view.intersect(Rect::sized(image.size()));
        let view = if view.is_empty() { Rect::default() } else { view };
        let view = [view.x, view.y, view.w, view.h].map(|n| n as u16);
        let hash = hash_pair(image.0.id, bytemuck::cast(view));
        Self { image: image.clone(), view, pivot: IVec2::ZERO, hash }
    }

    /// The same sprite, placed by the point `pivot` pixels from its top left corner.
    pub fn with_pivot(self, pivot: IVec2) -> Self {
        Self { pivot, ..self }
    }

    /// A part of this sprite, measured from its top left corner.
    pub fn part(&self, part: Rect) -> Self {
        Self::new(&self.image, part.offset(self.view().min()).intersect(self.view()))
    }

    /// The width and height in the image.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.view().size()
    }

    /// The point by which it is placed, from its top left corner.
    pub fn pivot(&self) -> IVec2 {
        self.pivot
    }

    /// The rectangle that it fills when upright and enlarged by `scale`, with its pivot on `at`.
    /// For a sprite that flips or turns, use [`oriented_at`](Self::oriented_at), or draw it with
    /// [`DrawList::sprite_posed`](super::DrawList::sprite_posed).
    pub fn scaled_at(&self, at: IVec2, scale: f32) -> Rect {
        self.oriented_at(at, Vec2::splat(scale), Orientation::UPRIGHT)
    }

    /// The rectangle that it fills when it is flipped and turned about its pivot, which is on `at`,
    /// and then stretched by `scale`.
    pub fn oriented_at(&self, at: IVec2, scale: Vec2, orientation: Orientation) -> Rect {
        let scaled =
            |length: IVec2| (orientation.swap(length).as_vec2() * scale).round().as_ivec2();
        place(at, scaled(self.size()), scaled(self.pivot), orientation)
    }

    /// The same at its own size.
    #[inline(always)]
    pub(super) fn turned_at(&self, at: IVec2, turn: Orientation) -> Rect {
        if turn == Orientation::UPRIGHT
            && let Some(corner) = at.checked_sub(self.pivot)
        {
            return Rect::at(corner, self.size());
        }
        place(at, turn.swap(self.size()), turn.swap(self.pivot), turn)
    }

    /// The same sprite, counted as equal to any other that is given this `key`.
    pub(super) fn known_as(self, key: u64) -> Self {
        Self { hash: key, ..self }
    }

    /// The image of which it is a part.
    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    /// That image's pixels.
    #[inline]
    pub(super) fn pixels(&self) -> &Pixels {
        &self.image.0
    }

    #[inline]
    pub(super) fn texels(&self) -> View<'_> {
        self.pixels().view().part(self.view())
    }

    #[inline]
    pub(super) fn view(&self) -> Rect {
        let [x, y, w, h] = self.view.map(i32::from);
        Rect::new(x, y, w, h)
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }
}

/// The rectangle of `size` whose `pivot`, once it is mirrored, is on `at`.
fn place(at: IVec2, size: IVec2, pivot: IVec2, orientation: Orientation) -> Rect {
    let pivot = IVec2::select(orientation.flips(), size.saturating_sub(pivot), pivot);
    Rect::at(at.saturating_sub(pivot), size)
}

impl From<&Image> for Sprite {
    fn from(image: &Image) -> Self {
        Self::new(image, Rect::sized(image.size()))
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::from(&image)
    }
}
