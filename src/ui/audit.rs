//! For tests: draws a frame, and tells where its text went.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use glam::IVec2;

use super::{Art, Clock, Painter, Shell, Targets, Theme};
use crate::gfx::{Align, Color, DrawList, Font, Frame, Rect, Renderer, Run, Typeface};

/// One block of text.
#[derive(Debug)]
pub struct Written {
    pub text: String,
    pub rect: Rect,
    pub colors: Vec<Color>,
    /// Whether all of it is drawn.
    pub whole: bool,
}

thread_local! {
    static WRITTEN: RefCell<Vec<Written>> = const { RefCell::new(Vec::new()) };
    static INKLESS: Cell<bool> = const { Cell::new(false) };
}

pub fn shell(size: IVec2) -> Shell {
    let face = Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap();
    Shell::new(Theme::new(face, size), Art::built_in(), None, None)
}

fn listed(shell: &Shell, after: Duration, draw: impl FnOnce(&mut Painter)) -> DrawList {
    let clock = Clock::new(shell.now + after, shell.now, false);
    let mut list = DrawList::new(shell.theme.size);
    forget();
    draw(&mut Painter::new(&mut list, shell, &clock, None, &mut Targets::default()));
    list
}

/// The text that `draw` writes at rest, except what a dialog then dims.
pub fn lay_out(shell: &Shell, draw: impl FnOnce(&mut Painter)) -> Vec<Written> {
    listed(shell, Clock::SETTLED, draw);
    WRITTEN.take()
}

/// What `draw` paints `after` the present, and its text.
pub fn paint(
    shell: &Shell,
    after: Duration,
    draw: impl FnOnce(&mut Painter),
) -> (Frame, Vec<Written>) {
    let mut frame = Frame::new(shell.theme.size);
    Renderer::new().render(&listed(shell, after, draw), frame.target());
    (frame, WRITTEN.take())
}

/// The frame at rest without its text, which shows what is behind each letter.
pub fn paint_without_text(shell: &Shell, draw: impl FnOnce(&mut Painter)) -> Frame {
    INKLESS.set(true);
    let (frame, _) = paint(shell, Clock::SETTLED, draw);
    INKLESS.set(false);
    frame
}

pub fn forget() {
    WRITTEN.take();
}

/// Notes text that is about to be drawn, and returns what to draw.
pub fn note<'a>(
    clip: Rect,
    font: &Font,
    rect: Rect,
    align: Align,
    runs: &[Run<'a>],
) -> Vec<Run<'a>> {
    let (size, text) =
        (font.measure(runs, rect.w), runs.iter().map(|run| run.0).collect::<String>());
    // The third and last alignment is a whole spare width along.
    let used = Rect::at(rect.min() + IVec2::X * (rect.w - size.x) * align as i32 / 2, size);
    if !clip.is_empty() && !text.trim().is_empty() {
        let colors = runs.iter().filter(|run| !run.0.trim().is_empty()).map(|run| run.1).collect();
        let whole = used.intersect(rect).intersect(clip) == used;
        WRITTEN.with_borrow_mut(|all| all.push(Written { text, rect: used, colors, whole }));
    }
    runs.iter()
        .map(|&(text, color)| (text, if INKLESS.get() { Color::CLEAR } else { color }))
        .collect()
}

/// The relative luminance of a pixel, as WCAG defines it.
pub fn luminance(pixel: u32) -> f32 {
    let linear = |shift: u32| match (pixel >> shift & 0xff) as f32 / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)
}

/// The contrast ratio of two luminances.
pub fn contrast(a: f32, b: f32) -> f32 {
    (a.max(b) + 0.05) / (a.min(b) + 0.05)
}

pub fn pixels_in(frame: &Frame, rect: Rect) -> impl Iterator<Item = u32> {
    rect.points().map(|at| frame.pixels()[(at.y * frame.size().x + at.x) as usize])
}
