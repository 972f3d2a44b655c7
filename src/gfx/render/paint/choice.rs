//! Picks the cheapest way to paint a command that gives the same pixels as the most general one.

use crate::gfx::list::command::{Command, Op};
use crate::gfx::pixels::Opacity;
use crate::gfx::render::cache::Source;

/// How a command is painted. All but the last three name a [kernel](super::kernel).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Fill,
    FadeFill,
    Replace,
    Tint,
    Cutout,
    TintCutout,
    Over,
    TintOver,
    FadeOver,
    Add,
    TintAdd,
    TintOnto,
    FadeOnto,
    Multiply,
    TintMultiply,
    Flash,
    Expose,
    Ink,
    FadeInk,
    InkOnto,
    Shape,
    Light,
    /// The stamp is sampled first, and a kernel is chosen for the result.
    Sample,
}

/// What a source may have stored, in the order of the table's columns.
const STORED: [Option<Opacity>; 6] = {
    use Opacity::*;
    [Some(Opaque), Some(Cutout), Some(Soft), Some(Stencil), Some(Unmasked), None]
};

/// [`Method::choose`] for every case, so that a mixture of commands costs no branches.
static TABLE: [[Method; 8]; Op::ALL.len()] = {
    let mut table = [[Method::Sample; 8]; Op::ALL.len()];
    let mut case = 0;
    while case < Op::ALL.len() * STORED.len() {
        let (op, stored) = (Op::ALL[case / STORED.len()], STORED[case % STORED.len()]);
        table[op as usize][column(stored)] = Method::choose(op, stored);
        case += 1;
    }
    table
};

#[inline(always)]
const fn column(stored: Option<Opacity>) -> usize {
    match stored {
        Some(opacity) => opacity as usize,
        None => STORED.len() - 1,
    }
}

impl Method {
    #[inline(always)]
    pub fn of(command: &Command, sources: &[Source]) -> Self {
        // A command that draws no stamp has the same method in every column.
        let stored = sources.get(command.index as usize).and_then(|source| source.stored);
        TABLE[command.op as usize][column(stored)]
    }

    pub const fn choose(op: Op, stored: Option<Opacity>) -> Self {
        use Opacity::*;
        match (op, stored) {
            (Op::Fill, _) => Self::Fill,
            (Op::FadeFill, _) => Self::FadeFill,
            (Op::Shape, _) => Self::Shape,
            (Op::Light, _) => Self::Light,
            (Op::Expose, Some(_)) => Self::Expose,
            (Op::Plain, Some(Opaque | Unmasked)) => Self::Replace,
            (Op::Tint, Some(Opaque | Unmasked)) => Self::Tint,
            // The other kernels read the top byte, which sampling puts right.
            (_, Some(Unmasked) | None) => Self::Sample,
            (Op::Plain, Some(Cutout)) => Self::Cutout,
            (Op::Tint | Op::Flash, Some(Opaque | Cutout)) => Self::TintCutout,
            (Op::Plain, Some(Soft)) => Self::Over,
            (Op::Plain | Op::Tint, Some(Stencil)) => Self::Ink,
            (Op::Fade, Some(Stencil)) => Self::FadeInk,
            (Op::Onto, Some(Stencil)) => Self::InkOnto,
            (Op::Tint, _) => Self::TintOver,
            (Op::Fade, _) => Self::FadeOver,
            (Op::Add, _) => Self::Add,
            (Op::TintAdd, _) => Self::TintAdd,
            (Op::Onto, _) => Self::TintOnto,
            (Op::FadeOnto, _) => Self::FadeOnto,
            (Op::Multiply, _) => Self::Multiply,
            (Op::TintMultiply, _) => Self::TintMultiply,
            (Op::Flash | Op::FadeFlash, _) => Self::Flash,
        }
    }
}

/// Whether a command completely hides what is under it.
#[inline(always)]
pub(super) fn hides(command: &Command, sources: &[Source]) -> bool {
    let opaque = sources.get(command.index as usize).is_some_and(|source| source.opacity.hides());
    matches!(command.op, Op::Fill | Op::Onto | Op::FadeOnto)
        | matches!(command.op, Op::Plain | Op::Tint) & opaque
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprite_gets_the_cheapest_kernel_that_is_right() {
        for (op, stored, method) in [
            (Op::Plain, Some(Opacity::Opaque), Method::Replace),
            (Op::Tint, Some(Opacity::Unmasked), Method::Tint),
            (Op::Fade, Some(Opacity::Opaque), Method::FadeOver),
            (Op::Fade, Some(Opacity::Unmasked), Method::Sample),
            (Op::Plain, Some(Opacity::Cutout), Method::Cutout),
            (Op::Tint, Some(Opacity::Cutout), Method::TintCutout),
            (Op::Tint, Some(Opacity::Stencil), Method::Ink),
            (Op::Flash, None, Method::Sample),
            (Op::Light, None, Method::Light),
        ] {
            assert_eq!(TABLE[op as usize][column(stored)], method, "{op:?} of {stored:?}");
        }
    }
}
