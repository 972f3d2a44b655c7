//! Measuring text and wrapping it into lines, without allocating.

use glam::{IVec2, ivec2};

use super::breaks::{Break, Breaker};
use super::glyph::{Glyph, GlyphId};
use super::runs::{Position, Runs};
use super::{Font, FontRun, Run, characters};

impl Font {
    /// The width of `text` on one line.
    pub fn width(&self, text: &str) -> i32 {
        let (mut pen, mut spare) = (Pen::new(self), None);
        for character in text.chars() {
            pen.advance(self.glyph(character, &mut spare));
        }
        pen.x
    }

    /// The size that [`paragraph`](crate::gfx::DrawList::paragraph) fills with `runs`, given `width`.
    pub fn measure(&self, runs: &[Run], width: i32) -> IVec2 {
        measure(Runs::OneFont(self, runs), width)
    }
}

impl FontRun<'_> {
    /// The size that [`mixed_paragraph`](crate::gfx::DrawList::mixed_paragraph) fills with `runs`,
    /// given `width`.
    pub fn measure(runs: &[FontRun], width: i32) -> IVec2 {
        measure(Runs::Mixed(runs), width)
    }
}

fn measure(runs: Runs, width: i32) -> IVec2 {
    lines(runs, width).fold(IVec2::ZERO, |size, line| {
        ivec2(size.x.max(line.width), size.y.saturating_add(line.height()))
    })
}

/// Moves along a line. Measuring and drawing both use it, so they cannot disagree.
pub(super) struct Pen<'a> {
    font: &'a Font,
    pub x: i32,
    previous: GlyphId,
}

impl<'a> Pen<'a> {
    #[inline]
    pub fn new(font: &'a Font) -> Self {
        Self { font, x: 0, previous: GlyphId::default() }
    }

    /// Sets the font of the glyphs to come. There is no kerning from one font to another.
    #[inline]
    pub fn set_font(&mut self, font: &'a Font) {
        if !self.font.is(font) {
            (self.font, self.previous) = (font, GlyphId::default());
        }
    }

    /// Moves past `glyph`, and returns where it starts.
    #[inline]
    pub fn advance(&mut self, glyph: &Glyph) -> i32 {
        if glyph.is_nothing() {
            return self.x;
        }
        let start = self.x.saturating_add(self.font.kerning(self.previous, glyph.id));
        (self.x, self.previous) = (start.saturating_add(glyph.advance), glyph.id);
        start
    }
}

/// One line of a paragraph, without its trailing spaces.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub start: Position,
    pub end: Position,
    pub width: i32,
    /// How far the line reaches above its baseline.
    pub ascent: i32,
    descent: i32,
}

impl Line {
    pub fn height(&self) -> i32 {
        self.ascent + self.descent
    }

    fn empty(start: Position, font: &Font) -> Self {
        let (ascent, descent) = (font.baseline(), font.cell_size().y - font.baseline());
        Self { start, end: start, width: 0, ascent, descent }
    }

    /// Takes in everything up to a character of `font` that ends at `end`, `width` from the start.
    fn extend(&mut self, end: Position, width: i32, font: &Font) {
        self.ascent = self.ascent.max(font.baseline());
        self.descent = self.descent.max(font.cell_size().y - font.baseline());
        (self.end, self.width) = (end, width);
    }
}

/// The lines of `runs` wrapped to `width`. Only the word that overflows a line is read again.
pub(super) fn lines(runs: Runs, width: i32) -> impl Iterator<Item = Line> {
    let mut start = Some(Position::default());
    std::iter::from_fn(move || {
        let (line, next) = first_line(runs, start?, width)?;
        start = next;
        Some(line)
    })
}

/// The line that begins at `start`, and where the next one begins if there is more text.
fn first_line(runs: Runs, start: Position, width: i32) -> Option<(Line, Option<Position>)> {
    let mut rest = runs.characters(start).peekable();
    let &(start, _, font) = rest.peek()?;
    let (mut line, mut pen) = (Line::empty(start, font), Pen::new(font));
    let (mut breaker, mut spare) = (Breaker::default(), None);
    // Two ways to end the line: after the last whole word, and after the last whole letter.
    let (mut after_word, mut after_letter) = (None, None);
    while let Some((at, character, font)) = rest.next() {
        if characters::is_line_end(character) {
            rest.next_if(|next| character == '\r' && next.1 == '\n');
            return Some((line, rest.peek().map(|next| next.0)));
        }
        let verdict = breaker.push(character);
        if verdict == Break::Allowed && line.width > 0 {
            after_word = Some((line, Some(at)));
        }
        let (before, glyph) = (pen.x, font.glyph(character, &mut spare));
        pen.set_font(font);
        pen.advance(glyph);
        if glyph.is_nothing() || characters::is_breaking_space(character) {
            continue;
        }
        if verdict != Break::Never && before > 0 {
            after_letter = Some((line, Some(at)));
        }
        if pen.x > width
            && let Some(ending) = after_word.or(after_letter)
        {
            return Some(ending);
        }
        line.extend(Position { byte: at.byte + character.len_utf8(), ..at }, pen.x, font);
    }
    Some((line, None))
}
