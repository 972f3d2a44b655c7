//! Runs: the pieces of a paragraph, each with its own colour and perhaps its own font.

use super::Font;
use crate::gfx::Color;

/// Text in one colour. A paragraph is a slice of these, and wraps as if they were one string.
pub type Run<'a> = (&'a str, Color);

/// Text in one font and one colour. Runs on the same line share a baseline.
///
/// ```
/// use deepwick::gfx::{Align, Color, DrawList, Font, FontRun, Rect, Typeface, ivec2};
///
/// let face = Typeface::from_bytes(dejavu::sans::regular())?;
/// let (small, large) = (Font::new(&face, 12.0), Font::new(&face, 30.0));
/// let runs = [FontRun::new(&large, "42", Color::WHITE), (&small, " gold", Color::WHITE).into()];
/// let mut list = DrawList::new(ivec2(640, 480));
/// let height = list.mixed_paragraph(Rect::new(0, 0, 200, 100), Align::Left, &runs);
/// assert_eq!(height, large.cell_size().y);
/// assert_eq!(height, FontRun::measure(&runs, 200).y);
/// # Ok::<(), deepwick::gfx::FontError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FontRun<'a> {
    /// The font that it is drawn in.
    pub font: &'a Font,
    /// What it says.
    pub text: &'a str,
    /// Its colour.
    pub color: Color,
}

impl<'a> FontRun<'a> {
    /// A run of `text`.
    pub const fn new(font: &'a Font, text: &'a str, color: Color) -> Self {
        Self { font, text, color }
    }
}

impl<'a> From<(&'a Font, &'a str, Color)> for FontRun<'a> {
    fn from((font, text, color): (&'a Font, &'a str, Color)) -> Self {
        Self { font, text, color }
    }
}

/// Either kind of paragraph, so that one implementation serves both.
#[derive(Clone, Copy)]
pub(super) enum Runs<'a> {
    OneFont(&'a Font, &'a [Run<'a>]),
    Mixed(&'a [FontRun<'a>]),
}

/// A place between two characters of a paragraph.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub run: usize,
    pub byte: usize,
}

impl<'a> Runs<'a> {
    /// What is left of each run from `start` on, with where that begins.
    pub fn after(self, start: Position) -> impl Iterator<Item = (Position, FontRun<'a>)> {
        (start.run..).map_while(move |index| {
            let run = match self {
                Self::OneFont(font, runs) => {
                    runs.get(index).map(|it| FontRun::new(font, it.0, it.1))?
                }
                Self::Mixed(runs) => *runs.get(index)?,
            };
            let byte = if index == start.run { start.byte } else { 0 };
            Some((Position { run: index, byte }, FontRun { text: &run.text[byte..], ..run }))
        })
    }

    /// The parts of the runs from `start` up to `end`.
    pub fn between(self, start: Position, end: Position) -> impl Iterator<Item = FontRun<'a>> {
        self.after(start).take(end.run - start.run + 1).map(move |(at, run)| {
            let length = if at.run == end.run { end.byte - at.byte } else { run.text.len() };
            FontRun { text: &run.text[..length], ..run }
        })
    }

    /// Each character from `start` on, with its place and its font.
    pub fn characters(self, start: Position) -> impl Iterator<Item = (Position, char, &'a Font)> {
        self.after(start).flat_map(|(at, run)| {
            let place = move |offset| Position { byte: at.byte + offset, ..at };
            run.text.char_indices().map(move |(offset, it)| (place(offset), it, run.font))
        })
    }
}
