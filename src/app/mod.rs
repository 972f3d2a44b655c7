//! The whole program without a window: input and time go in, and pixels and sounds come out.

mod requests;
mod settings_file;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::content::Content;
use crate::fault::Fault;
use crate::files;
use crate::gfx::{DrawList, Frame, IVec2, Rect, Renderer, Typeface, ivec2};
use crate::sound::Sound;
use crate::store::{Home, Replay, Save, Tone, WriteFailure};
use crate::ui::context::{Art, Context, Theme, ViewKind, pixel_font};
use crate::ui::input::Hotspots;
use crate::ui::screens::{MainScreen, MapViewer, ReplayViewer, Screen, Start};
use crate::ui::widgets::{Clock, Painter, Profile};
use crate::window::Input;
use settings_file::SettingsFile;

/// How to start the game.
#[derive(Clone, Debug)]
pub struct Config {
    /// What the game is made of.
    pub content: Arc<Content>,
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
    /// A font file, which is used whatever the settings say.
    pub font: Option<PathBuf>,
    /// Whether a pack that cannot be read is only reported in the message log.
    pub tolerate_bad_pack: bool,
}

impl Default for Config {
    /// The title screen of the built-in game, with nothing stored.
    fn default() -> Self {
        Self {
            content: Content::built_in(),
            seed: None,
            save: None,
            entropy: 0,
            home: None,
            view: None,
            tiles: None,
            font: None,
            tolerate_bad_pack: false,
        }
    }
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
    screen: Box<dyn Screen>,
    context: Context,
    settings_file: SettingsFile,
    /// The folder of the pack of tiles, if there is one.
    pack: Option<PathBuf>,
    /// The sounds that have yet to be played.
    sounds: BTreeSet<Sound>,
    profiling: bool,
    finished: bool,
    list: DrawList,
    hotspots: Hotspots,
    /// The time for which `hotspots` was laid out, unless input may have moved them since.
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
            (Some(path), _) => Start::Save(Box::new(Save::read(&config.content, path)?)),
            (None, Some(seed)) => Start::Seed(seed),
            (None, None) => Start::Title,
        };
        Self::showing(config, |context, faults| {
            MainScreen::new(start, config.entropy, faults, context)
        })
    }

    /// The viewer of the map at `path`, and the map's warnings.
    pub fn map(
        path: PathBuf,
        tile_size: i32,
        config: &Config,
    ) -> Result<(Self, Vec<Fault>), Fault> {
        let viewer = MapViewer::open(path, tile_size)?;
        let warnings = viewer.warnings().to_vec();
        Ok((Self::showing(config, |_, _| viewer)?, warnings))
    }

    /// The viewer of a replay.
    pub fn replay(replay: Replay, config: &Config) -> Result<Self, Fault> {
        Self::showing(config, |_, faults| ReplayViewer::new(replay, faults))
    }

    /// The screen is given the mistakes in the settings and the pack, to show to the player.
    fn showing<A: Screen + 'static>(
        config: &Config,
        screen: impl FnOnce(&Context, &[Fault]) -> A,
    ) -> Result<Self, Fault> {
        let content = Arc::clone(&config.content);
        let read_face = || match &config.font {
            Some(path) => files::read_typeface(path),
            None => {
                Ok(Typeface::from_bytes(dejavu::sans_mono::regular()).expect("the built-in font"))
            }
        };
        // The font and the art are most of the wait for the first picture.
        let (mut art, face) = std::thread::scope(|scope| {
            let face = scope.spawn(read_face);
            (Art::built_in(&content), face.join().expect("reading a font does not panic"))
        });
        let theme = Theme::new(face?, config.font.is_none().then(pixel_font), Self::SIZE);
        let (mut settings, mut faults) = settings_file::read(config.home.as_ref());
        settings.view = config.view.unwrap_or(settings.view);
        match config.tiles.as_deref().map(|pack| Art::with_pack(&content, pack)) {
            None => {}
            Some(Ok(with_pack)) => art = with_pack,
            Some(Err(fault)) if config.tolerate_bad_pack => {
                // Glyphs stand in until the pack is fixed and reloaded.
                settings.view = ViewKind::Glyph;
                faults.push(fault);
            }
            Some(Err(fault)) => return Err(fault),
        }
        let context = Context::new(content, theme, art, config.home.clone(), settings);
        Ok(Self {
            screen: Box::new(screen(&context, &faults)),
            context,
            settings_file: SettingsFile::new(config.home.as_ref()),
            pack: config.tiles.clone(),
            sounds: BTreeSet::new(),
            profiling: false,
            finished: false,
            list: DrawList::new(Self::SIZE),
            hotspots: Hotspots::default(),
            laid_out: None,
            pointer: None,
            canvas: Canvas::new(),
            profiled: None,
            last_input: None,
            present_time: Duration::ZERO,
        })
    }

    /// Moves the clock on to `now` without drawing, so that the next input has its true time.
    pub(crate) fn advance(&mut self, now: Duration) {
        self.context.now = self.context.now.max(now);
        let requests = self.screen.advance(&self.context);
        self.carry_out(requests);
    }

    /// Takes one input a second after the last, so that it is not ignored as typed ahead.
    pub fn handle_after_pause(&mut self, input: Input) {
        self.advance(self.context.now + Duration::from_secs(1));
        self.handle(input);
    }

    /// Takes one input. Nothing is drawn until the next [`frame`](Self::frame).
    pub fn handle(&mut self, input: Input) {
        self.last_input = None;
        let mut hotspot = None;
        match input {
            Input::Resize(size, scale) => {
                self.context.resize(size.clamp(IVec2::ONE, IVec2::splat(Frame::MAX_SIDE)), scale)
            }
            Input::Key(_) | Input::Repeat(_) => self.pointer = None,
            Input::Hover(at) | Input::Press(at) => {
                if self.laid_out != Some(self.context.now) {
                    self.lay_out(self.context.now);
                }
                self.pointer = Some(at);
                hotspot = self.hotspots.at(at);
            }
            Input::Release(_) | Input::Wheel(_) => {}
        }
        if !matches!(input, Input::Hover(_)) {
            self.laid_out = None;
        }
        let requests = self.screen.handle(input, hotspot, &self.context);
        self.carry_out(requests);
        self.report_settings_failure();
    }

    /// Draws the picture at `now`, which is counted from any fixed moment and never goes back.
    pub fn frame(&mut self, now: Duration) -> Picture<'_> {
        self.advance(now);
        self.report_settings_failure();
        let start = Instant::now();
        let last_input = *self.last_input.get_or_insert(self.context.now);
        let clock = self.lay_out(last_input);
        let build_time = start.elapsed();
        if !self.profiling && self.profiled.take().is_some() {
            // The window holds the overlay, so all of it has to be shown afresh.
            self.canvas = Canvas::new();
        }
        self.canvas.render(&self.list);
        if self.profiling {
            let profile =
                Profile::new(&self.canvas.renderer, &self.list, build_time, self.present_time);
            profile.draw(&mut Painter::new(
                &mut self.list,
                &self.context,
                &clock,
                None,
                &mut self.hotspots,
            ));
            self.profiled.get_or_insert_with(Canvas::new).render(&self.list);
        }
        let Canvas { frame, renderer } = self.profiled.as_ref().unwrap_or(&self.canvas);
        Picture { frame, damage: renderer.damage().rects(), wake: clock.wake() }
    }

    /// The picture once every animation has ended.
    pub fn settle(&mut self) -> &Frame {
        let last_input = *self.last_input.get_or_insert(self.context.now);
        self.frame(last_input + Clock::SETTLED).frame
    }

    /// The sounds to start now, each with its volume from 0 to 100.
    pub fn sounds(&mut self) -> impl Iterator<Item = (Sound, u8)> + use<> {
        let volume = self.context.settings().volume as u8;
        std::mem::take(&mut self.sounds).into_iter().map(move |sound| (sound, volume))
    }

    /// Says how long the last picture took to show, for the profiler.
    pub(crate) fn presented(&mut self, time: Duration) {
        self.present_time = time;
    }

    /// The window's title.
    pub fn title(&self) -> String {
        self.screen.title()
    }

    /// What is on the screen, as plain text.
    pub fn text(&self) -> String {
        self.screen.text(&self.context)
    }

    /// Whether the user has asked to leave.
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// Makes a last attempt at all that has yet to be stored, and returns what still is not.
    pub fn close(self) -> Vec<WriteFailure> {
        self.screen.flush().into_iter().chain(self.settings_file.flush()).collect()
    }

    /// Fills the list and the hotspots for the present moment.
    fn lay_out(&mut self, last_input: Duration) -> Clock {
        let clock =
            Clock::new(self.context.now, last_input, self.context.settings().reduced_motion);
        if self.settings_file.is_busy() {
            clock.poll_soon();
        }
        self.list.reset(self.context.theme.size);
        self.hotspots.clear();
        self.screen.draw(&mut Painter::new(
            &mut self.list,
            &self.context,
            &clock,
            self.pointer,
            &mut self.hotspots,
        ));
        self.laid_out = Some(self.context.now);
        clock
    }

    fn report_settings_failure(&mut self) {
        if let Some(failure) = self.settings_file.new_failure() {
            self.screen.tell(failure.to_string(), Tone::Bad);
        }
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
