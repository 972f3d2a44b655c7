//! Drawing text: a character, a cell, a line or a paragraph.

use glam::{IVec2, ivec2};

use super::layout::{Pen, lines};
use super::runs::Runs;
use super::{Font, FontRun, Run};
use crate::gfx::list::command::Command;
use crate::gfx::{Blend, Camera, Color, DrawList, Rect, Style};

/// Where a line sits in the width that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Centre,
    /// Against the right edge.
    Right,
}

impl DrawList {
    /// Draws one character, with the top left corner of its line or cell on `at`.
    #[inline]
    pub fn glyph(&mut self, font: &Font, at: IVec2, character: char, color: Color) {
        if let Some(sprite) = &font.glyph(character, &mut None).sprite {
            self.sprite(sprite, at, Style::tinted(color));
        }
    }

    /// Draws one character over a cell of `background`. With opaque colours and a font from
    /// [`Font::in_cells`], [`Font::from_sheet`] or [`Font::cp437`], each pixel is written once and
    /// none is read.
    #[inline]
    pub fn cell(
        &mut self,
        font: &Font,
        at: IVec2,
        character: char,
        color: Color,
        background: Color,
    ) {
        let cell = Rect::at(at, font.cell_size());
        match &font.glyph(character, &mut None).sprite {
            Some(sprite) if font.in_cells && background.alpha() & color.alpha() == 255 => {
                self.sprite_in(sprite, cell, onto(color, background));
            }
            sprite => {
                self.fill(cell, background);
                if let Some(sprite) = sprite {
                    self.sprite(sprite, at, Style::tinted(color));
                }
            }
        }
    }

    /// Draws a grid of [`cell`](Self::cell)s, `size` across and down, with its top left corner on
    /// `at`. `cell` gives the character, colour and background of each one that is within the clip.
    pub fn cells(
        &mut self,
        font: &Font,
        at: IVec2,
        size: IVec2,
        mut cell: impl FnMut(IVec2) -> (char, Color, Color),
    ) {
        let camera = Camera::new(Rect::at(at, IVec2::ZERO), font.cell_size());
        // A glyph of any other font may reach into the clip from a cell outside it.
        let near = self.cells_in_clip(&camera).inset(if font.in_cells { 0 } else { -2 });
        let cells = near.intersect(Rect::sized(size));
        let Some(grid) = self.even_grid(&camera, cells).filter(|_| font.in_cells) else {
            for place in cells.points() {
                let (character, color, background) = cell(place);
                self.cell(font, camera.cell_rect(place).min(), character, color, background);
            }
            return;
        };
        let mut spare = None;
        self.add_grid(grid, |list, place| {
            let (character, color, background) = cell(place);
            match &font.glyph(character, &mut spare).sprite {
                None => Command::fill(background),
                Some(sprite) if background.alpha() & color.alpha() == 255 => {
                    list.command_for(sprite, font.cell_size(), onto(color, background).into())
                }
                Some(sprite) => {
                    list.fill(camera.cell_rect(place), background);
                    list.command_for(sprite, font.cell_size(), Style::tinted(color).into())
                }
            }
        });
    }

    /// Draws one line with its top left corner on `at`, and returns where the next word would go.
    pub fn text(&mut self, font: &Font, at: IVec2, text: &str, color: Color) -> IVec2 {
        let mut pen = Pen::new(font);
        self.text_run(&mut pen, at, FontRun { font, text, color });
        at.saturating_add(ivec2(pen.x, 0))
    }

    /// Like [`text`](Self::text), with a font for each run. They share the lowest of their baselines.
    pub fn mixed_text(&mut self, at: IVec2, runs: &[FontRun]) -> IVec2 {
        let baseline = runs.iter().map(|run| run.font.baseline()).max().unwrap_or(0);
        at.saturating_add(ivec2(self.runs_on_baseline(at, baseline, runs.iter().copied()), 0))
    }

    /// Draws `runs` down from the top of `rect`, wrapped to its width, and returns their height.
    ///
    /// Lines break where Unicode allows, at `\n`, and inside a word that is too long for a line.
    ///
    /// The first line is always drawn. If `rect` is lower than that line, the line overhangs it
    /// equally above and below, or starts at its top if it has no height at all. Later lines that
    /// would not fit whole in `rect` are counted and not drawn.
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
        self.wrapped_runs(rect, align, Runs::OneFont(font, runs))
    }

    /// Like [`paragraph`](Self::paragraph), with a font for each run. Each line is as tall as the
    /// fonts on it need.
    pub fn mixed_paragraph(&mut self, rect: Rect, align: Align, runs: &[FontRun]) -> i32 {
        self.wrapped_runs(rect, align, Runs::Mixed(runs))
    }

    fn wrapped_runs(&mut self, rect: Rect, align: Align, runs: Runs) -> i32 {
        let mut height: i32 = 0;
        for line in lines(runs, rect.w) {
            let mut top = height;
            height = height.saturating_add(line.height());
            if height > rect.h && top > 0 {
                continue;
            }
            if (1..height).contains(&rect.h) {
                top = (rect.h - height) / 2;
            }
            let spare = rect.w.saturating_sub(line.width);
            let indent = match align {
                Align::Left => 0,
                Align::Centre => spare / 2,
                Align::Right => spare,
            };
            let at = rect.min().saturating_add(ivec2(indent, top));
            self.runs_on_baseline(at, line.ascent, runs.between(line.start, line.end));
        }
        height
    }

    /// Draws runs that stand `baseline` below `at`, and returns their width.
    fn runs_on_baseline<'a>(
        &mut self,
        at: IVec2,
        baseline: i32,
        runs: impl Iterator<Item = FontRun<'a>>,
    ) -> i32 {
        let mut pen = None;
        for run in runs.filter(|run| !run.text.is_empty()) {
            let top = at.saturating_add(ivec2(0, baseline - run.font.baseline()));
            self.text_run(pen.get_or_insert_with(|| Pen::new(run.font)), top, run);
        }
        pen.map_or(0, |pen| pen.x)
    }

    /// Draws `run` where `pen` has got to, on a line whose top left corner is `at`.
    fn text_run<'a>(&mut self, pen: &mut Pen<'a>, at: IVec2, run: FontRun<'a>) {
        let mut spare = None;
        pen.set_font(run.font);
        for character in run.text.chars() {
            let glyph = run.font.glyph(character, &mut spare);
            let x = pen.advance(glyph);
            if let Some(sprite) = &glyph.sprite {
                self.sprite(sprite, at.saturating_add(ivec2(x, 0)), Style::tinted(run.color));
            }
        }
    }
}

/// A glyph and its background in one pass.
#[inline(always)]
fn onto(color: Color, background: Color) -> Style {
    Style::tinted(color).blended(Blend::Onto(background))
}
