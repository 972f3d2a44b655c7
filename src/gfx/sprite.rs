//! Sprites: views into images, the eight ways to turn them, and frame animation.

use std::time::Duration;

use glam::{IVec2, Vec2Swizzles, ivec2};

use super::{Image, Rect};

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
}

impl Sprite {
    /// The part of `image` under `view`, with its pivot at the top left.
    pub fn new(image: &Image, view: Rect) -> Self {
        let view = view.intersect(Rect::sized(image.size()));
        let view = if view.is_empty() { Rect::default() } else { view };
        let view = [view.x, view.y, view.w, view.h].map(|n| n as u16);
        Self { image: image.clone(), view, pivot: IVec2::ZERO }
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

    /// The rectangle that it fills when enlarged by `scale` with its pivot on `at`.
    pub fn scaled_at(&self, at: IVec2, scale: f32) -> Rect {
        let scaled = |length: IVec2| (length.as_vec2() * scale).round().as_ivec2();
        Rect::at(at.saturating_sub(scaled(self.pivot)), scaled(self.size()))
    }

    /// The rectangle that it fills when turned about its pivot, which is on `at`.
    #[inline]
    pub(super) fn turned_at(&self, at: IVec2, turn: Orientation) -> Rect {
        if turn == Orientation::UPRIGHT {
            return Rect::at(at.saturating_sub(self.pivot), self.size());
        }
        let (size, pivot) = (turn.swap(self.size()), turn.swap(self.pivot));
        let mirrored = size.saturating_sub(pivot);
        let pivot = ivec2(
            if turn.flips_x() { mirrored.x } else { pivot.x },
            if turn.flips_y() { mirrored.y } else { pivot.y },
        );
        Rect::at(at.saturating_sub(pivot), size)
    }

    #[inline]
    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    #[inline]
    pub(super) fn view(&self) -> Rect {
        let [x, y, w, h] = self.view.map(i32::from);
        Rect::new(x, y, w, h)
    }

    /// The view as one number, which is 0 when the view is empty.
    #[inline]
    pub(super) fn view_bits(&self) -> u64 {
        bytemuck::cast(self.view)
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self::new(&image, Rect::sized(image.size()))
    }
}

/// One of the eight ways to flip and turn a sprite. Each method applies after those before it.
///
/// ```
/// use deepwick::gfx::Orientation;
///
/// assert_eq!(Orientation::UPRIGHT.turned(2), Orientation::UPRIGHT.flipped_x().flipped_y());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// As the image has it.
    pub const UPRIGHT: Self = Self(0);

    // The swap of axes happens first, and then the flips.
    const FLIP_X: u8 = 1;
    const FLIP_Y: u8 = 2;
    const SWAP: u8 = 4;

    /// Mirrored left to right.
    pub const fn flipped_x(self) -> Self {
        Self(self.0 ^ Self::FLIP_X)
    }

    /// Mirrored top to bottom.
    pub const fn flipped_y(self) -> Self {
        Self(self.0 ^ Self::FLIP_Y)
    }

    /// Mirrored in the diagonal through the top left corner.
    pub const fn transposed(self) -> Self {
        Self((!self.0 & Self::SWAP) | (self.0 & Self::FLIP_X) << 1 | (self.0 & Self::FLIP_Y) >> 1)
    }

    /// Turned clockwise by a number of quarter turns.
    pub fn turned(self, quarters: i32) -> Self {
        (0..quarters.rem_euclid(4)).fold(self, |turn, _| turn.transposed().flipped_x())
    }

    pub(super) const fn flips_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    pub(super) const fn flips_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }

    /// Whether it exchanges a sprite's width and height.
    pub const fn swaps_axes(self) -> bool {
        self.0 & Self::SWAP != 0
    }

    pub(super) fn swap(self, pair: IVec2) -> IVec2 {
        if self.swaps_axes() { pair.yx() } else { pair }
    }

    pub(super) const fn bits(self) -> u8 {
        self.0
    }
}

/// Sprites shown in a loop, each for its own time. It is a function of time, and holds no clock.
///
/// ```
/// use deepwick::gfx::{Animation, Color, Image, Sprite, ivec2};
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let square = |side| Image::from_fn(ivec2(side, side), |_| Color::WHITE).map(Sprite::from);
/// let pulse = Animation::new([(square(4)?, ms(100)), (square(6)?, ms(50))]).unwrap();
/// assert_eq!(pulse.frame(ms(120)).size().x, 6);
/// assert_eq!(pulse.next_change(ms(120)), Some(ms(150)));
/// # Ok::<(), deepwick::gfx::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    /// Each sprite, with the millisecond of the loop at which it ends. Never empty.
    frames: Vec<(Sprite, u64)>,
}

impl Animation {
    /// A loop of frames, each lasting at least a millisecond; `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, Duration)>) -> Option<Self> {
        let mut end = 0;
        let timed = |(sprite, length): (Sprite, Duration)| {
            end += length.as_millis().clamp(1, u32::MAX.into()) as u64;
            (sprite, end)
        };
        let frames: Vec<_> = frames.into_iter().map(timed).collect();
        (!frames.is_empty()).then_some(Self { frames })
    }

    /// The sprite that shows at `time`.
    #[inline]
    pub fn frame(&self, time: Duration) -> &Sprite {
        match self.frames.as_slice() {
            [(only, _)] => only,
            frames => &frames[self.locate(time).0].0,
        }
    }

    /// The first moment after `time` at which another frame shows, if there is more than one.
    pub fn next_change(&self, time: Duration) -> Option<Duration> {
        (self.frames.len() > 1).then(|| {
            let (index, loop_start) = self.locate(time);
            Duration::from_millis(loop_start.saturating_add(self.frames[index].1))
        })
    }

    /// The index of the frame at `time`, and the millisecond at which its loop began.
    fn locate(&self, time: Duration) -> (usize, u64) {
        let now = time.as_millis() as u64;
        let phase = now % self.frames[self.frames.len() - 1].1;
        (self.frames.partition_point(|&(_, end)| end <= phase), now - phase)
    }
}

impl From<Sprite> for Animation {
    fn from(still: Sprite) -> Self {
        Self { frames: vec![(still, 1)] }
    }
}
