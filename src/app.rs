//! The whole program without a window: input and time go in, and pixels and sounds come out.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::fault::Fault;
use crate::files;
use crate::gfx::{DrawList, Frame, IVec2, Rect, Renderer, Typeface, ivec2};
use crate::sound::Sound;
use crate::store::{Home, Replay, Save, Tone, WriteFailure};
use crate::ui::profiler::Profile;
use crate::ui::projector::Projector;
use crate::ui::screens::{Screens, Start};
use crate::ui::viewer::Viewer;
use crate::ui::{Activity, Art, Clock, Painter, Shell, Targets, Theme, ViewKind};
use crate::window::Input;

/// How to start the game.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Goes straight into the run of this seed, in place of the title screen.
    pub seed: Option<u64>,
    /// Or goes on from this save, which is only read.
    pub save: Option<PathBuf>,
    /// Decides the seeds of all other runs.
    pub entropy: u64,
    /// Where runs, scores and settings are stored. With `None`, nothing is read or written.
    pub home: Option<Home>,
    /// The view to start in, in place of the one in the settings.
    pub view: Option<ViewKind>,
    /// A folder with a pack of tiles.
    pub tiles: Option<PathBuf>,
    /// A font file.
    pub font: Option<PathBuf>,
    /// Whether a pack that cannot be read is only reported in the message log.
    pub tolerate_bad_pack: bool,
}

/// The program. The window, `shot` and the tests all drive it in the same way. Dropping it waits
/// for whatever has yet to be stored.
///
/// ```
/// use deepwick::app::{App, Config};
/// use deepwick::window::{Input, Key};
///
/// let mut app = App::new(&Config { seed: Some(1), ..Config::default() })?;
/// app.handle(Input::Key(Key::Char('.')));
/// assert_eq!(app.settle().size().x, 1600);
/// assert!(app.text().contains("turn 1"));
/// # Ok::<(), deepwick::fault::Fault>(())
/// ```
pub struct App {
    activity: Box<dyn Activity>,
    shell: Shell,
    list: DrawList,
    targets: Targets,
    /// The time for which `targets` was laid out, unless input may have moved them since.
    laid_out: Option<Duration>,
    /// Where the pointer is, unless a key has been pressed since it moved.
    pointer: Option<IVec2>,
    canvas: Canvas,
    /// Holds the picture with the profiler over it, so that the overlay does not measure itself.
    profiled: Option<Canvas>,
    /// `None` when there has been input since the last frame.
    last_input: Option<Duration>,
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
        let start = match (&config.save, config.seed) {
            (Some(path), _) => Start::Save(Box::new(Save::read(path)?)),
            (None, Some(seed)) => Start::Seed(seed),
            (None, None) => Start::Title,
        };
        Self::showing(config, |shell| Screens::new(start, config.entropy, shell))
    }

    /// The viewer of the map at `path`, and the map's warnings.
    pub fn map(
        path: PathBuf,
        tile_size: i32,
        config: &Config,
    ) -> Result<(Self, Vec<Fault>), Fault> {
        let viewer = Viewer::open(path, tile_size)?;
        let warnings = viewer.warnings().to_vec();
        Ok((Self::showing(config, |_| viewer)?, warnings))
    }

    /// The viewer of a replay.
    pub fn replay(replay: Replay, config: &Config) -> Result<Self, Fault> {
        Self::showing(config, |_| Projector::new(replay))
    }

    fn showing<A: Activity + 'static>(
        config: &Config,
        activity: impl FnOnce(&mut Shell) -> A,
    ) -> Result<Self, Fault> {
        let read_face = || match &config.font {
            Some(path) => files::read_typeface(path),
            None => {
                Ok(Typeface::from_bytes(dejavu::sans_mono::regular()).expect("the built-in font"))
            }
        };
        // The font and the art are most of the wait for the first picture.
        let (art, face) = std::thread::scope(|scope| {
            let face = scope.spawn(read_face);
            (Art::built_in(), face.join().expect("reading a font does not panic"))
        });
        let mut shell =
            Shell::new(Theme::new(face?, Self::SIZE), art, config.home.clone(), config.view);
        match config.tiles.clone().map(|folder| shell.use_pack(folder)) {
            Some(Err(fault)) if config.tolerate_bad_pack => shell.tell(fault, Tone::Bad),
            other => other.unwrap_or(Ok(()))?,
        }
        let mut app = Self {
            activity: Box::new(activity(&mut shell)),
            shell,
            list: DrawList::new(Self::SIZE),
            targets: Targets::default(),
            laid_out: None,
            pointer: None,
            canvas: Canvas::new(),
            profiled: None,
            last_input: None,
            present_time: Duration::ZERO,
        };
        app.pass_notices();
        Ok(app)
    }

    /// Moves the clock on to `now` without drawing, so that the next input has its true time.
    pub(crate) fn advance(&mut self, now: Duration) {
        self.shell.now = self.shell.now.max(now);
        self.activity.advance(&mut self.shell);
    }

    /// Takes one input from someone who has stopped to look first, as `shot` does.
    pub fn handle_after_pause(&mut self, input: Input) {
        self.advance(self.shell.now + Duration::from_secs(1));
        self.handle(input);
    }

    /// Takes one input. Nothing is drawn until the next [`frame`](Self::frame).
    pub fn handle(&mut self, input: Input) {
        self.last_input = None;
        let mut target = None;
        match input {
            Input::Resize(size, scale) => {
                self.shell.resize(size.clamp(IVec2::ONE, IVec2::splat(Frame::MAX_SIDE)), scale)
            }
            Input::Key(_) | Input::Repeat(_) => self.pointer = None,
            Input::Hover(at) | Input::Press(at) => {
                if self.laid_out != Some(self.shell.now) {
                    self.lay_out(self.shell.now);
                }
                (self.pointer, target) = (Some(at), self.targets.at(at));
            }
            Input::Release(_) | Input::Wheel(_) => {}
        }
        if !matches!(input, Input::Hover(_)) {
            self.laid_out = None;
        }
        self.activity.handle(input, target, &mut self.shell);
        self.pass_notices();
    }

    /// Draws the picture at `now`, which is counted from any fixed moment and never goes back.
    pub fn frame(&mut self, now: Duration) -> Picture<'_> {
        self.advance(now);
        self.pass_notices();
        let (start, last_input) = (Instant::now(), *self.last_input.get_or_insert(self.shell.now));
        let clock = self.lay_out(last_input);
        let build_time = start.elapsed();
        if !self.shell.profiling && self.profiled.take().is_some() {
            // The window holds the overlay, so all of it has to be shown afresh.
            self.canvas = Canvas::new();
        }
        self.canvas.render(&self.list);
        if self.shell.profiling {
            let profile =
                Profile::of(&self.canvas.renderer, &self.list, build_time, self.present_time);
            profile.draw(&mut Painter::new(
                &mut self.list,
                &self.shell,
                &clock,
                None,
                &mut self.targets,
            ));
            self.profiled.get_or_insert_with(Canvas::new).render(&self.list);
        }
        let Canvas { frame, renderer } = self.profiled.as_ref().unwrap_or(&self.canvas);
        Picture { frame, damage: renderer.damage().rects(), wake: clock.wake() }
    }

    /// The picture once every animation has ended.
    pub fn settle(&mut self) -> &Frame {
        let last_input = *self.last_input.get_or_insert(self.shell.now);
        self.frame(last_input + Clock::SETTLED).frame
    }

    /// The sounds to start now, each with its volume from 0 to 100.
    pub fn sounds(&mut self) -> impl Iterator<Item = (Sound, u8)> + use<> {
        let volume = self.shell.settings().volume as u8;
        std::mem::take(&mut self.shell.sounds).into_iter().map(move |sound| (sound, volume))
    }

    /// Says how long the last picture took to show, for the profiler.
    pub(crate) fn presented(&mut self, time: Duration) {
        self.present_time = time;
    }

    /// The window's title.
    pub fn title(&self) -> String {
        self.activity.title()
    }

    /// What is on the screen, as plain text.
    pub fn text(&self) -> String {
        self.activity.text(&self.shell)
    }

    /// Whether the user has asked to leave.
    pub fn finished(&self) -> bool {
        self.shell.finished
    }

    /// Makes a last attempt at all that has yet to be stored, and returns what still is not.
    pub fn close(self) -> Vec<WriteFailure> {
        self.activity.unsaved().into_iter().chain(self.shell.unsaved()).collect()
    }

    /// Fills the list and the targets for the present moment.
    fn lay_out(&mut self, last_input: Duration) -> Clock {
        let clock = self.shell.clock(last_input);
        self.list.reset(self.shell.theme.size);
        self.targets.0.clear();
        self.activity.draw(&mut Painter::new(
            &mut self.list,
            &self.shell,
            &clock,
            self.pointer,
            &mut self.targets,
        ));
        self.laid_out = Some(self.shell.now);
        clock
    }

    fn pass_notices(&mut self) {
        self.shell
            .take_notices()
            .into_iter()
            .for_each(|(text, tone)| self.activity.tell(text, tone));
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
