//! Measuring, wrapping and aligning text, without allocating.

use glam::{IVec2, ivec2};

use super::Font;
use super::font::Glyph;
use crate::gfx::{Color, DrawList, Rect, Style};

/// Text in one colour. A paragraph is a slice of these, and wraps as if they were one string.
pub type Run<'a> = (&'a str, Color);

/// Where a line sits in the width that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Against the left edge.
    Left,
    /// In the middle.
    Centre,
    /// Against the right edge.
    Right,
}

impl Font {
    /// The width of `text` on one line.
    pub fn width(&self, text: &str) -> i32 {
        let mut pen = Pen::new(self);
        text.chars().for_each(|character| pen.advance(character, |_, _| {}));
        pen.x
    }

    /// The size that [`DrawList::paragraph`] fills with `runs`, given `width`.
    pub fn measure(&self, runs: &[Run], width: i32) -> IVec2 {
        let grow = |size: IVec2, line: Line<_>| {
            ivec2(size.x.max(line.width), size.y.saturating_add(self.cell_size().y))
        };
        lines(self, letters(runs), width).fold(IVec2::ZERO, grow)
    }
}

impl DrawList {
    /// Draws one line with its top left corner on `at`, and returns where the next word would go.
    pub fn text(&mut self, font: &Font, at: IVec2, text: &str, color: Color) -> IVec2 {
        self.letters(font, at, text.chars().map(|character| (character, color)))
    }

    /// Draws `runs` down from the top of `rect`, wrapped to its width, and returns their height.
    ///
    /// Lines break at spaces and at `\n`, and inside a word that is too long for a line. Those
    /// that would not fit whole in `rect` are counted and not drawn.
    ///
    /// ```
    /// use deepwick::gfx::{Align, Color, DrawList, Font, Rect, Typeface, ivec2};
    ///
    /// let font = Font::new(&Typeface::from_bytes(dejavu::sans::regular())?, 16.0);
    /// let runs = [("The ", Color::WHITE), ("jackal", Color::hex(0xcd9650)), (" bites.", Color::WHITE)];
    /// let mut list = DrawList::new(ivec2(640, 480));
    /// let height = list.paragraph(&font, Rect::new(0, 0, 100, 480), Align::Centre, &runs);
    /// assert_eq!(height, 2 * font.cell_size().y);
    /// # Ok::<(), deepwick::gfx::FontError>(())
    /// ```
    pub fn paragraph(&mut self, font: &Font, rect: Rect, align: Align, runs: &[Run]) -> i32 {
        let mut height: i32 = 0;
        for line in lines(font, letters(runs), rect.w) {
            let spare = rect.w.saturating_sub(line.width);
            let indent = match align {
                Align::Left => 0,
                Align::Centre => spare / 2,
                Align::Right => spare,
            };
            let at = rect.min().saturating_add(ivec2(indent, height));
            height = height.saturating_add(font.cell_size().y);
            if height <= rect.h {
                self.letters(font, at, line.letters.take(line.count));
            }
        }
        height
    }

    fn letters(&mut self, font: &Font, at: IVec2, letters: impl Iterator<Item = Letter>) -> IVec2 {
        let mut pen = Pen::new(font);
        for (character, color) in letters {
            pen.advance(character, |glyph, x| {
                if let Some(sprite) = &glyph.sprite {
                    self.sprite(sprite, at.saturating_add(ivec2(x, 0)), Style::tinted(color));
                }
            });
        }
        at.saturating_add(ivec2(pen.x, 0))
    }
}

type Letter = (char, Color);

fn letters<'a>(runs: &'a [Run]) -> impl Iterator<Item = Letter> + Clone + 'a {
    let all = runs.iter().flat_map(|&(text, color)| text.chars().map(move |c| (c, color)));
    all.filter(|&(character, _)| character != '\r')
}

/// Moves along a line. Measuring and drawing both use it, so they cannot disagree.
struct Pen<'a> {
    font: &'a Font,
    x: i32,
    previous: Option<u16>,
}

impl<'a> Pen<'a> {
    fn new(font: &'a Font) -> Self {
        Self { font, x: 0, previous: None }
    }

    /// Moves past `character`, after calling `place` with its glyph and where that starts.
    #[inline]
    fn advance(&mut self, character: char, place: impl FnOnce(&Glyph, i32)) {
        self.font.with_glyph(character, |glyph| {
            let start = self.x.saturating_add(self.font.kerning(self.previous, glyph.index));
            place(glyph, start);
            (self.x, self.previous) = (start.saturating_add(glyph.advance), glyph.index);
        });
    }
}

/// The first `count` of `letters`.
struct Line<I> {
    letters: I,
    count: usize,
    width: i32,
}

fn lines<I>(font: &Font, mut rest: I, width: i32) -> impl Iterator<Item = Line<I>>
where
    I: Iterator<Item = Letter> + Clone,
{
    std::iter::from_fn(move || {
        rest.clone().next()?;
        let letters = rest.clone();
        let mut pen = Pen::new(font);
        // Two places where the line could end, each as a count of letters and a width: after the
        // last letter that is not a space, and after the last whole word.
        let (mut trimmed, mut last_word) = ((0, 0), None);
        let mut used = 0;
        for (character, _) in letters.clone() {
            if character == '\n' {
                used += 1;
                break;
            }
            pen.advance(character, |_, _| {});
            if character == ' ' {
                last_word = (trimmed.0 > 0).then_some((trimmed, used + 1));
            } else if pen.x > width && used > 0 {
                (trimmed, used) = last_word.unwrap_or((trimmed, used));
                break;
            } else {
                trimmed = (used + 1, pen.x);
            }
            used += 1;
        }
        rest.nth(used - 1);
        Some(Line { letters, count: trimmed.0, width: trimmed.1 })
    })
}
