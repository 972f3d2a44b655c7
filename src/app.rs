//! The whole program without a window: input and time go in, and pixels come out.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::fault::Fault;
use crate::files;
use crate::gfx::{DrawList, Frame, IVec2, Rect, Renderer, Typeface, ivec2};
use crate::ui::profiler::Profile;
use crate::ui::screens::Screens;
use crate::ui::viewer::Viewer;
use crate::ui::{Activity, Clock, Input, Key, Theme, ViewKind};

/// How to start the game.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Goes straight into the run of this seed, in place of the title screen.
    pub seed: Option<u64>,
    /// Decides the seeds of all other runs.
    pub entropy: u64,
    /// The view to start in.
    pub view: Option<ViewKind>,
    /// A folder with a pack of tiles.
    pub tiles: Option<PathBuf>,
    /// A font file.
    pub font: Option<PathBuf>,
    /// Whether a pack that cannot be read is only reported in the message log.
    pub forgiving: bool,
}

/// The program. The window, `shot` and the tests all drive it in the same way.
///
/// ```
/// use deepwick::app::{App, Config};
/// use deepwick::ui::{Input, Key};
///
/// let mut app = App::new(&Config { seed: Some(1), ..Config::default() })?;
/// app.handle(Input::Key(Key::Char('.')));
/// assert_eq!(app.settle().size().x, 1600);
/// assert!(app.text().contains("turn 1"));
/// # Ok::<(), deepwick::fault::Fault>(())
/// ```
pub struct App {
    activity: Box<dyn Activity>,
    theme: Theme,
    list: DrawList,
    canvas: Canvas,
    /// Holds the picture with the profiler over it, so that the overlay does not measure itself.
    profiled: Option<Canvas>,
    /// `None` when there has been input since the last frame.
    last_input: Option<Duration>,
    now: Duration,
    present_time: Duration,
}

struct Canvas {
    frame: Frame,
    renderer: Renderer,
}

/// One frame, ready to show.
pub struct Picture<'a> {
    /// The pixels.
    pub frame: &'a Frame,
    /// Those that differ from the last picture.
    pub damage: &'a [Rect],
    /// When to ask for another, unless input comes first. `None` means never.
    pub wake: Option<Duration>,
}

impl App {
    /// The size of the window, in logical pixels, until an [`Input::Resize`] says otherwise.
    pub const SIZE: IVec2 = ivec2(1600, 900);

    /// The game.
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let screens = Screens::new(
            config.seed,
            config.entropy,
            config.view.unwrap_or_default(),
            config.tiles.as_deref(),
        );
        match screens.pack_fault() {
            Some(fault) if !config.forgiving => Err(fault.clone()),
            _ => Self::showing(Box::new(screens), config),
        }
    }

    /// The viewer of the map at `path`, and the map's warnings. Of `config`, only the font counts.
    pub fn map(
        path: PathBuf,
        tile_size: i32,
        config: &Config,
    ) -> Result<(Self, Vec<Fault>), Fault> {
        let viewer = Viewer::open(path, tile_size)?;
        let warnings = viewer.warnings().to_vec();
        Ok((Self::showing(Box::new(viewer), config)?, warnings))
    }

    fn showing(activity: Box<dyn Activity>, config: &Config) -> Result<Self, Fault> {
        let face = match &config.font {
            Some(path) => files::read_typeface(path)?,
            None => Typeface::from_bytes(dejavu::sans_mono::regular()).expect("the built-in font"),
        };
        Ok(Self {
            activity,
            theme: Theme::new(face, Self::SIZE, 1.0),
            list: DrawList::new(Self::SIZE),
            canvas: Canvas::new(),
            profiled: None,
            last_input: None,
            now: Duration::ZERO,
            present_time: Duration::ZERO,
        })
    }

    /// Moves the clock on to `now` without drawing, so that the next input has its true time.
    pub fn advance(&mut self, now: Duration) {
        self.now = self.now.max(now);
    }

    /// Takes one input from someone who has stopped to look first, as `shot` does.
    pub fn handle_deliberate(&mut self, input: Input) {
        self.now += Duration::from_secs(1);
        self.handle(input);
    }

    /// Takes one input. Nothing is drawn until the next [`frame`](Self::frame).
    pub fn handle(&mut self, input: Input) {
        self.last_input = None;
        match input {
            Input::Resize(size, scale) => {
                self.theme.resize(size.clamp(IVec2::ONE, IVec2::splat(Frame::MAX_SIDE)), scale);
            }
            Input::Key(Key::F(3)) => {
                if self.profiled.take().is_none() {
                    self.profiled = Some(Canvas::new());
                } else {
                    self.canvas.frame.pixels_mut();
                }
            }
            input => self.activity.handle(input, &self.theme, self.now),
        }
    }

    /// Draws the picture at `now`, which is counted from any fixed moment and never goes back.
    pub fn frame(&mut self, now: Duration) -> Picture<'_> {
        self.advance(now);
        let now = self.now;
        let clock = Clock::new(now, *self.last_input.get_or_insert(now));
        let start = Instant::now();
        self.list.reset(self.theme.size);
        self.activity.draw(&mut self.list, &self.theme, &clock);
        let build_time = start.elapsed();
        self.canvas.render(&self.list);
        if let Some(profiled) = &mut self.profiled {
            Profile::of(&self.canvas.renderer, &self.list, build_time, self.present_time)
                .draw(&mut self.list, &self.theme);
            profiled.render(&self.list);
        }
        let Canvas { frame, renderer } = self.profiled.as_ref().unwrap_or(&self.canvas);
        Picture { frame, damage: renderer.damage().rects(), wake: clock.wake() }
    }

    /// The picture once every animation has ended.
    pub fn settle(&mut self) -> &Frame {
        let last_input = *self.last_input.get_or_insert(self.now);
        self.frame(self.now.max(last_input + Clock::SETTLED)).frame
    }

    /// Says how long the last picture took to show, for the profiler.
    pub fn presented(&mut self, time: Duration) {
        self.present_time = time;
    }

    /// The window's title.
    pub fn title(&self) -> String {
        self.activity.title()
    }

    /// What is on the screen, as plain text.
    pub fn text(&self) -> String {
        self.activity.text(&self.theme)
    }

    /// Whether the user has asked to leave.
    pub fn finished(&self) -> bool {
        self.activity.finished()
    }
}

impl Canvas {
    fn new() -> Self {
        Self { frame: Frame::new(IVec2::ONE), renderer: Renderer::new() }
    }

    fn render(&mut self, list: &DrawList) {
        if self.frame.size() != list.bounds().size() {
            self.frame = Frame::new(list.bounds().size());
        }
        self.renderer.render(list, self.frame.target());
    }
}
