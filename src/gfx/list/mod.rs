//! The draw list: a frame described in order, clipped, with no pixel written yet.

pub(super) mod command;
mod nine_slice;
mod shapes;

use glam::IVec2;

use super::{Color, Orientation, Rect, Sprite, Target};
use command::{
    DrawCommand, Gradient, Op, ScaledSprite, ScreenRect, SpriteKey, color_bits, hash_pair,
    point_bits,
};
pub use nine_slice::NineSlice;

/// Everything in one frame, from back to front. Keep one list and [`reset`](Self::reset) it for
/// each frame: it then allocates nothing.
///
/// Any coordinate and any size is allowed. What falls outside is dropped as it is added.
///
/// ```
/// use deepwick::gfx::{Color, DrawList, Rect, ivec2};
///
/// let mut list = DrawList::new(ivec2(640, 480));
/// list.clipped(Rect::new(0, 0, 100, 100), |list| {
///     list.fill(Rect::new(50, 50, 100, 100), Color::WHITE);
///     list.fill(Rect::new(200, 0, 100, 100), Color::WHITE);
/// });
/// assert_eq!(list.len(), 1);
/// ```
#[derive(Debug)]
pub struct DrawList {
    size: IVec2,
    clip: Rect,
    pub(super) commands: Vec<DrawCommand>,
    pub(super) sprites: Vec<ScaledSprite>,
    pub(super) gradients: Vec<Gradient>,
    /// By hash, the index in `sprites` at which a sprite was last added. A stale slot does no harm:
    /// the sprite is then listed twice.
    recent: Box<[u32; Self::RECENT_SLOTS]>,
}

/// How a sprite is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Multiplies the sprite. Its alpha is the sprite's opacity.
    pub tint: Color,
    /// How the sprite is flipped and turned.
    pub orientation: Orientation,
    /// How the sprite meets what is under it.
    pub blend: Blend,
}

/// How a sprite meets what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Covers it as far as the sprite is opaque.
    Over,
    /// Adds to it, as a flame does.
    Add,
    /// Replaces it with the sprite over this opaque colour, in one pass.
    Onto(Color),
}

impl Style {
    /// The sprite as it is.
    pub const PLAIN: Self = Self::tinted(Color::WHITE);

    /// The sprite multiplied by `tint`.
    pub const fn tinted(tint: Color) -> Self {
        Self { tint, orientation: Orientation::UPRIGHT, blend: Blend::Over }
    }

    /// The same style with an opacity from 0 to 255.
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { tint: self.tint.with_alpha(opacity), ..self }
    }

    /// The same style with another orientation.
    pub const fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// The same style with another blend.
    pub const fn blended(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}

impl DrawList {
    const RECENT_SLOTS: usize = 1 << 13;

    /// An empty list for a picture of `size`.
    pub fn new(size: IVec2) -> Self {
        let mut list = Self {
            size,
            clip: Rect::default(),
            commands: Vec::new(),
            sprites: Vec::new(),
            gradients: Vec::new(),
            recent: Box::new([0; Self::RECENT_SLOTS]),
        };
        list.reset(size);
        list
    }

    /// Empties the list for a new picture of `size`, and keeps its memory.
    pub fn reset(&mut self, size: IVec2) {
        self.size = size.clamp(IVec2::ZERO, IVec2::splat(Target::MAX_SIDE));
        self.clip = self.bounds();
        self.commands.clear();
        self.sprites.clear();
        self.gradients.clear();
    }

    /// The whole picture.
    pub fn bounds(&self) -> Rect {
        Rect::sized(self.size)
    }

    /// The rectangle outside which nothing is drawn at present.
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// How many operations the list holds.
    pub fn len(&self) -> usize {
        self.commands.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// Runs `draw` with everything that it adds confined to `clip`. Clips nest.
    pub fn clipped<T>(&mut self, clip: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = Some(outer.intersect(clip)).filter(|clip| !clip.is_empty()).unwrap_or_default();
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Fills a rectangle with a colour, which may be translucent.
    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        if let Some(area) = self.visible(rect)
            && color.alpha() != 0
        {
            let hash = hash_pair(area.bits(), color.bits().into());
            self.commands.push(DrawCommand { area, hash, op: Op::Fill(color) });
        }
    }

    /// Draws a sprite at its own size, with its pivot on `at`.
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, at: IVec2, style: Style) {
        self.sprite_in(sprite, sprite.turned_at(at, style.orientation), style);
    }

    /// Stretches a sprite over `rect`, nearest-neighbour. See also [`Sprite::scaled_at`].
    #[inline(always)]
    pub fn sprite_in(&mut self, sprite: &Sprite, rect: Rect, style: Style) {
        let Some(area) = self.visible(rect) else { return };
        if sprite.view_bits() == 0 {
            return;
        }
        let Style { tint, orientation, blend } = style;
        let key = SpriteKey::new(sprite, rect.size(), orientation);
        let digest = key.digest();
        let slot = digest as usize % Self::RECENT_SLOTS;
        let mut index = self.recent[slot];
        if self.sprites.get(index as usize).is_none_or(|scaled| scaled.key != key) {
            index = self.add_sprite(sprite, rect.size(), orientation);
            self.recent[slot] = index;
        }
        // An `Onto` colour is opaque, which keeps it apart from the other two codes.
        let blend_code = match blend {
            Blend::Over => Color::CLEAR,
            Blend::Add => Color::CLEAR.with_alpha(1),
            Blend::Onto(color) => color.with_alpha(255),
        };
        let place = hash_pair(area.bits(), point_bits(rect.min()));
        let hash = hash_pair(place ^ digest, color_bits(tint, blend_code));
        let op = Op::Sprite { index, origin: rect.min(), tint, blend };
        self.commands.push(DrawCommand { area, hash, op });
    }

    /// Multiplies what has been drawn in `rect` by light that varies smoothly between its
    /// `corners`: top left, top right, bottom left and bottom right. What is drawn later is above
    /// the light. A [`LightMap`](super::LightMap) lights a whole grid in this way.
    #[inline]
    pub fn light(&mut self, rect: Rect, corners: [Color; 4]) {
        if let Some(area) = self.visible(rect)
            && corners != [Color::WHITE; 4]
        {
            let [a, b, c, d] = corners;
            let place =
                hash_pair(area.bits(), hash_pair(point_bits(rect.min()), point_bits(rect.size())));
            let hash = hash_pair(place, hash_pair(color_bits(a, b), color_bits(c, d)));
            let op = Op::Light(self.gradients.len() as u32);
            self.gradients.push(Gradient { rect, corners });
            self.commands.push(DrawCommand { area, hash, op });
        }
    }

    #[inline]
    fn visible(&self, rect: Rect) -> Option<ScreenRect> {
        // The clip is within the target, so its own edges cannot overflow.
        let clip = self.clip;
        let (min, max) = (rect.min().max(clip.min()), rect.max().min(clip.min() + clip.size()));
        (min.x < max.x && min.y < max.y).then(|| ScreenRect::of(Rect::at(min, max - min)))
    }

    #[cold]
    fn add_sprite(&mut self, sprite: &Sprite, size: IVec2, orientation: Orientation) -> u32 {
        let key = SpriteKey::new(sprite, size, orientation);
        self.sprites.push(ScaledSprite { key, sprite: sprite.clone(), size, orientation });
        self.sprites.len() as u32 - 1
    }
}
