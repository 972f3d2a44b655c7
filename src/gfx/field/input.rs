//! What a light field is made from. Places and lengths are in cells, and amounts of light are
//! linear: 1 shows the art about as it was drawn.

use glam::{Vec2, Vec3};

use crate::gfx::{Color, Sprite};

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is. The middle of the cell (0, 0) is (0.5, 0.5).
    pub at: Vec2,
    /// Where it has faded to nothing, up to [`Light::MAX_RADIUS`].
    pub radius: f32,
    /// Its red, green and blue at the source. See [`Color::light`].
    pub amount: Vec3,
    /// The part of the circle that it shines into, if not all.
    pub cone: Option<Cone>,
}

/// The directions in which a [`Light`] shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// Its middle. The length does not matter.
    pub towards: Vec2,
    /// The angle from one side to the other, in radians.
    pub spread: f32,
}

impl Light {
    /// The furthest that a light reaches.
    pub const MAX_RADIUS: f32 = 64.0;

    /// A light that shines all round.
    pub const fn point(at: Vec2, radius: f32, amount: Vec3) -> Self {
        Self { at, radius, amount, cone: None }
    }

    /// The same light, confined to a [`Cone`].
    pub const fn aimed(self, towards: Vec2, spread: f32) -> Self {
        Self { cone: Some(Cone { towards, spread }), ..self }
    }

    /// The same within its limits, unless it gives no light.
    pub(super) fn checked(self) -> Option<Self> {
        let amount = bounded(self.amount);
        (is_in_range(self.at) && self.radius >= 0.01 && amount != Vec3::ZERO).then_some(Self {
            radius: self.radius.min(Self::MAX_RADIUS),
            amount,
            ..self
        })
    }

    /// The share of its light that is left at a distance whose square is `squared`.
    #[inline(always)]
    pub fn falloff(&self, squared: f32) -> f32 {
        let left = (1.0 - squared * self.per_squared_radius()).max(0.0);
        left * left / (1.0 + squared * SPREADING)
    }

    #[inline(always)]
    pub(super) fn per_squared_radius(&self) -> f32 {
        1.0 / (self.radius * self.radius)
    }
}

/// How fast light thins out with the square of the distance, whatever its radius.
pub(super) const SPREADING: f32 = 0.07;

/// Something round, such as a figure. Its shadow is not quite black, and fades over a few cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its middle.
    pub at: Vec2,
    /// A light that is inside it ignores it.
    pub radius: f32,
}

/// How a cell meets light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// It is lit, and lets light pass. It darkens at the foot of a wall.
    #[default]
    Ground,
    /// It stops light. If there is ground below it, its face takes the light at its foot. Its top
    /// is lit near any ground.
    Wall,
    /// A wall that is lit all over from any side, such as a door.
    Block,
    /// It is black, and lets light pass. The cells round it fade into it.
    Void,
}

impl Form {
    #[inline(always)]
    pub(super) fn stops_light(self) -> bool {
        matches!(self, Self::Wall | Self::Block)
    }
}

/// One cell of a light field.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    /// How it meets light.
    pub form: Form,
    /// The light that it has whatever shines on it. It blends into that of the next cells.
    pub ambient: Vec3,
    /// If the middle of ground would be darker than this, light of this colour makes up the rest.
    pub least: Vec3,
    /// If it would be brighter than this [`brightness`], the lights are dimmed there. With `least`,
    /// it keeps the picture true to a game's rules of light. Neither counts the shadows of bodies.
    pub most: f32,
    /// Art whose bright parts count as raised, so that their sides catch the light.
    pub relief: Option<&'a Sprite>,
}

impl Surface<'_> {
    /// A flat surface with no limits on its light.
    pub const fn new(form: Form, ambient: Vec3) -> Self {
        Self { form, ambient, least: Vec3::ZERO, most: f32::MAX, relief: None }
    }
}

impl Color {
    /// The light of this colour, for a [`LightField`](super::LightField). White at a `strength` of 1
    /// is 1 in each channel.
    pub fn light(self, strength: f32) -> Vec3 {
        let [red, green, blue, _] = self.channels().map(|channel| f32::from(channel) / 255.0);
        Vec3::new(red * red, green * green, blue * blue) * strength
    }
}

/// How bright an amount of light looks.
#[inline]
pub fn brightness(light: Vec3) -> f32 {
    0.25 * light.x + 0.65 * light.y + 0.1 * light.z
}

/// `light` within what a field can add up. Whatever is not a number counts as none.
pub(super) fn bounded(light: Vec3) -> Vec3 {
    light.map(|channel| if channel > 1e-6 { channel.min(1000.0) } else { 0.0 })
}

/// Whether a place is near enough to (0, 0) for an `f32` to tell samples apart.
pub(super) fn is_in_range(at: Vec2) -> bool {
    at.x.abs() < 100_000.0 && at.y.abs() < 100_000.0
}
