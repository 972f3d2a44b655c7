//! `cargo run --manifest-path examples/winit/Cargo.toml`: a disc that follows the pointer, on winit
//! and softbuffer. It sleeps between events, and paints and presents only what has changed.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use deepwick::gfx::{Color, DrawList, IVec2, Rect, Renderer, Target, ivec2};
use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome = Result<(), Box<dyn Error>>;

#[derive(Default)]
struct App {
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    list: DrawList,
    renderer: Renderer,
    pointer: IVec2,
    /// Whether the picture has changed since it was last presented.
    moved: bool,
    failure: Option<Box<dyn Error>>,
}

fn draw(list: &mut DrawList, pointer: IVec2) {
    list.fill(list.bounds(), Color::hex(0x262436));
    list.outline(list.bounds().inset(16), 4, Color::hex(0x40e0d0));
    list.line(list.bounds().centre(), pointer, 5, Color::WHITE.with_alpha(90));
    list.circle(pointer, 24, Color::hex(0xffb040));
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Outcome {
        let window =
            Rc::new(events.create_window(Window::default_attributes().with_title("winit"))?);
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    /// Presents the `whole` picture, or else only its damage.
    fn present(&mut self, whole: bool) -> Outcome {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size = surface.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        surface.resize(width, height)?;
        let size = ivec2(size.width as i32, size.height as i32);
        self.list.reset(size);
        draw(&mut self.list, self.pointer);
        self.moved = false;

        // The buffer's age says which earlier frame it still holds, if any.
        let mut buffer = surface.buffer_mut()?;
        let age = buffer.age();
        let target = Target::new(&mut buffer, size, size.x as usize)?.aged(age);
        let damage = self.renderer.render(&self.list, target);
        if whole {
            buffer.present()?;
        } else {
            let rects: Vec<_> = damage.rects().iter().filter_map(to_softbuffer).collect();
            buffer.present_with_damage(&rects)?;
        }
        Ok(())
    }

    fn stop_on_failure(&mut self, events: &ActiveEventLoop, outcome: Outcome) {
        if let Err(failure) = outcome {
            self.failure = Some(failure);
            events.exit();
        }
    }
}

fn to_softbuffer(rect: &Rect) -> Option<softbuffer::Rect> {
    let (width, height) = (NonZeroU32::new(rect.w as u32)?, NonZeroU32::new(rect.h as u32)?);
    Some(softbuffer::Rect { x: rect.x as u32, y: rect.y as u32, width, height })
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_failure(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => {
                (self.pointer, self.moved) = (ivec2(position.x as i32, position.y as i32), true);
            }
            // The window has been uncovered or resized. The buffer may have no damage at all, but
            // the screen has lost pixels, so all of it is presented.
            WindowEvent::RedrawRequested => {
                let outcome = self.present(true);
                self.stop_on_failure(events, outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.moved {
            let outcome = self.present(false);
            self.stop_on_failure(events, outcome);
        }
    }
}

fn main() -> Outcome {
    let mut app = App::default();
    EventLoop::new()?.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}
