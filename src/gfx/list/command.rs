//! What a draw list is made of: commands, each cut to one band of rows and kept in its bin.

use glam::{IVec2, ivec2};

use crate::gfx::memory::prefetch;
use crate::gfx::{Color, Rect};

/// The rows in a band. A set of them fits the bits of a `u32`, and a band of a wide target fits a
/// processor's second-level cache.
pub(in crate::gfx) const BAND_HEIGHT: usize = 32;

/// The commands that touch one band, from back to front.
#[derive(Clone, Debug, Default)]
pub(in crate::gfx) struct Bin {
    pub commands: Vec<Command>,
    /// The sum of their areas.
    pub pixels: usize,
}

impl Bin {
    #[inline(always)]
    pub fn push(&mut self, command: Command) {
        // Dozens of bins grow at once, which is more than the processor follows by itself.
        prefetch(&self.commands, self.commands.len() + 6);
        self.commands.push(command);
    }
}

/// One operation on one area of a band.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(in crate::gfx) struct Command {
    pub area: Area,
    pub op: Op,
    /// Where the top left corner of its stamp or shape is, in the same terms as `area`.
    pub origin: [i16; 2],
    /// Which of the list's stamps, gradients or spans it draws.
    pub index: u32,
    /// The tint of a stamp, or the colour of a fill or a shape.
    pub color: Color,
    /// See [`Op`].
    pub extra: u32,
}

impl Command {
    /// A command that is still to be given its place.
    #[inline(always)]
    pub fn new(op: Op, index: u32, color: Color, extra: u32) -> Self {
        Self { area: Area::default(), op, origin: [0; 2], index, color, extra }
    }

    /// The same for a fill, unless it would not show.
    #[inline(always)]
    pub fn fill(color: Color) -> Option<Self> {
        let op = if color.alpha() == 255 { Op::Fill } else { Op::FadeFill };
        (color.alpha() != 0).then_some(Self::new(op, 0, color, color.to_hex()))
    }

    /// The part of its stamp or shape that it draws.
    #[inline(always)]
    pub fn part(&self) -> Rect {
        let origin = IVec2::from(self.origin.map(i32::from));
        Rect::at(self.area.corner() - origin, self.area.size())
    }
}

/// What a command does. All but the first four draw a stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gfx) enum Op {
    /// With an opaque colour, which `extra` repeats.
    Fill,
    /// With a translucent colour.
    FadeFill,
    /// Fills as many spans as `extra` says.
    Shape,
    /// Multiplies by a gradient.
    Light,
    /// With no tint.
    Plain,
    /// With an opaque tint.
    Tint,
    /// With a translucent tint.
    Fade,
    /// With no tint.
    Add,
    TintAdd,
    /// With an opaque tint, over the colour `extra`.
    Onto,
    /// With a translucent tint, over the colour `extra`.
    FadeOnto,
    /// With no tint.
    Multiply,
    TintMultiply,
    /// With an opaque tint, and the colour `extra` added as far as the stamp is opaque.
    Flash,
    /// The same with a translucent tint.
    FadeFlash,
    /// Multiplies by light, of which 64 is 1.
    Expose,
}

impl Op {
    #[inline(always)]
    pub fn draws_stamp(self) -> bool {
        !matches!(self, Self::Fill | Self::FadeFill | Self::Shape | Self::Light)
    }

    /// Every one, in order.
    pub const ALL: [Self; 16] = {
        use Op::*;
        [
            Fill,
            FadeFill,
            Shape,
            Light,
            Plain,
            Tint,
            Fade,
            Add,
            TintAdd,
            Onto,
            FadeOnto,
            Multiply,
            TintMultiply,
            Flash,
            FadeFlash,
            Expose,
        ]
    };
}

/// A rectangle by its edges, in columns of the target and rows of one band. The right and bottom
/// edges are outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(in crate::gfx) struct Area {
    pub left: u16,
    pub right: u16,
    pub top: u8,
    pub bottom: u8,
}

impl Area {
    /// `rect` must lie within a band.
    #[inline(always)]
    pub fn of(rect: Rect) -> Self {
        let (right, bottom) = (rect.x + rect.w, rect.y + rect.h);
        Self { left: rect.x as u16, right: right as u16, top: rect.y as u8, bottom: bottom as u8 }
    }

    #[inline(always)]
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    #[inline(always)]
    pub fn corner(self) -> IVec2 {
        ivec2(self.left.into(), self.top.into())
    }

    #[inline(always)]
    pub fn size(self) -> IVec2 {
        ivec2(self.width() as i32, self.height() as i32)
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        usize::from(self.right - self.left)
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        usize::from(self.bottom - self.top)
    }

    #[inline(always)]
    pub fn pixels(self) -> usize {
        self.width() * self.height()
    }

    /// One bit for each of its rows. It must have some.
    #[inline(always)]
    pub fn row_bits(self) -> u32 {
        u32::MAX >> (BAND_HEIGHT - self.height()) << self.top
    }

    /// Whether `next` has the same rows, and starts where this ends.
    #[inline(always)]
    pub fn is_followed_by(self, next: Self) -> bool {
        (self.right, self.top, self.bottom) == (next.left, next.top, next.bottom)
    }
}

/// Part of one row of a shape, measured from the shape's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gfx) struct Span {
    pub y: u16,
    pub left: u16,
    pub right: u16,
}

/// Light that varies bilinearly across `rect`.
#[derive(Clone, Copy, Debug)]
pub(in crate::gfx) struct Gradient {
    pub rect: Rect,
    /// Top left, top right, bottom left, bottom right.
    pub corners: [Color; 4],
}
