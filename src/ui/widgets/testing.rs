//! For tests: draws a frame, and tells where its text went.

use std::cell::RefCell;
use std::time::Duration;

use glam::IVec2;

use super::painter::TextRecorder;
use super::{Clock, Painter};
use crate::ui::context::{Art, Context, Settings, Theme, pixel_font};
use crate::ui::input::Hotspots;

use crate::game::tests::CONTENT;
use crate::gfx::{Align, Color, DrawList, Font, Frame, Rect, Renderer, Run, Typeface};

/// One block of text.
#[derive(Debug)]
pub struct TextBlock {
    pub text: String,
    pub rect: Rect,
    pub colors: Vec<Color>,
    /// Whether all of it is drawn.
    pub whole: bool,
}

#[derive(Default)]
struct TextLog {
    blocks: RefCell<Vec<TextBlock>>,
    hide_text: bool,
}

impl TextRecorder for TextLog {
    fn record(&self, clip: Rect, font: &Font, rect: Rect, align: Align, runs: &[Run]) -> bool {
        let size = font.measure(runs, rect.w);
        let text: String = runs.iter().map(|run| run.0).collect();
        let indent = match align {
            Align::Left => 0,
            Align::Centre => (rect.w - size.x) / 2,
            Align::Right => rect.w - size.x,
        };
        let used = Rect::at(rect.min() + IVec2::X * indent, size);
        if !clip.is_empty() && !text.trim().is_empty() {
            let colors =
                runs.iter().filter(|run| !run.0.trim().is_empty()).map(|run| run.1).collect();
            let whole = used.intersect(rect).intersect(clip) == used;
            self.blocks.borrow_mut().push(TextBlock { text, rect: used, colors, whole });
        }
        !self.hide_text
    }

    fn cover(&self) {
        self.blocks.borrow_mut().clear();
    }
}

/// The default settings and the built-in art, in a window of `size`.
pub fn context(size: IVec2) -> Context {
    let face = Typeface::from_bytes(dejavu::sans_mono::regular()).unwrap();
    Context::new(
        CONTENT.clone(),
        Theme::new(face, Some(pixel_font()), size),
        Art::built_in(&CONTENT),
        None,
        Settings::default(),
    )
}

fn draw_list(
    context: &Context,
    after: Duration,
    log: &TextLog,
    draw: impl FnOnce(&mut Painter),
) -> (DrawList, Hotspots) {
    let clock = Clock::new(context.now + after, context.now, false);
    let mut list = DrawList::new(context.theme.size);
    let mut hotspots = Hotspots::default();
    let mut painter = Painter::new(&mut list, context, &clock, None, &mut hotspots);
    painter.recorder = Some(log);
    draw(&mut painter);
    (list, hotspots)
}

fn render(list: &DrawList) -> Frame {
    let mut frame = Frame::new(list.bounds().size());
    Renderer::new().render(list, frame.target());
    frame
}

/// The text that `draw` writes at rest, except what a dialog then dims.
pub fn lay_out(context: &Context, draw: impl FnOnce(&mut Painter)) -> Vec<TextBlock> {
    let log = TextLog::default();
    draw_list(context, Clock::SETTLED, &log, draw);
    log.blocks.take()
}

/// What `draw` paints `after` the present, and its text.
pub fn paint(
    context: &Context,
    after: Duration,
    draw: impl FnOnce(&mut Painter),
) -> (Frame, Vec<TextBlock>) {
    let log = TextLog::default();
    let frame = render(&draw_list(context, after, &log, draw).0);
    (frame, log.blocks.take())
}

/// The frame at rest, and what can be clicked on it.
pub fn paint_with_hotspots(
    context: &Context,
    draw: impl FnOnce(&mut Painter),
) -> (Frame, Hotspots) {
    let (list, hotspots) = draw_list(context, Clock::SETTLED, &TextLog::default(), draw);
    (render(&list), hotspots)
}

/// The frame at rest without its text, which shows what is behind each letter.
pub fn paint_without_text(context: &Context, draw: impl FnOnce(&mut Painter)) -> Frame {
    let log = TextLog { hide_text: true, ..TextLog::default() };
    render(&draw_list(context, Clock::SETTLED, &log, draw).0)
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
