//! A private X server with the real program running on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::{TempDir, tempdir};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, MapState, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

/// A process that ends when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub x: RustConnection,
    pub root: Window,
    display: String,
    pub server: Process,
    /// Where the program stores things.
    pub folder: TempDir,
}

impl Desktop {
    /// Starts Xvfb with a screen such as `1600x900`.
    pub fn new(screen: &str, options: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{screen}x24"),
        ])
        .args(options);
        let mut server = Process(
            xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb starts")
            .unwrap();
        let display = format!(":{number}");
        let (x, screen) = x11rb::connect(Some(&display)).unwrap();
        Self { root: x.setup().roots[screen].root, x, display, server, folder: tempdir().unwrap() }
    }

    /// A program that will run on this desktop.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("XMODIFIERS", "@im=absent");
        command.env("DEEPWICK_HOME", self.folder.path());
        command
    }

    /// Starts the program, and gives its window the keyboard.
    pub fn launch(&self, arguments: &[&str]) -> (Process, Window) {
        self.open(self.command(env!("CARGO_BIN_EXE_deepwick")).args(arguments))
    }

    /// The same, for a command that is made up already.
    pub fn open(&self, command: &mut Command) -> (Process, Window) {
        let process = Process(command.spawn().unwrap());
        let shown = |&window: &Window| {
            let attributes = self.x.get_window_attributes(window).unwrap().reply();
            attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE)
                && !self.title(window).is_empty()
        };
        let window = eventually("a window", || {
            self.x.query_tree(self.root).unwrap().reply().unwrap().children.into_iter().find(shown)
        });
        self.x.set_input_focus(InputFocus::POINTER_ROOT, window, 0_u32).unwrap().check().unwrap();
        (process, window)
    }

    pub fn title(&self, window: Window) -> String {
        let reply = self
            .x
            .get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 256)
            .unwrap()
            .reply();
        reply.map(|reply| String::from_utf8_lossy(&reply.value).into_owned()).unwrap_or_default()
    }

    /// Presses and releases the key of each lower-case letter, as fast as the server takes them.
    pub fn tap(&self, letters: &str) {
        self.codes_of(letters).into_iter().for_each(|code| self.chord(&[code]));
    }

    /// The key of each lower-case letter.
    pub fn codes_of(&self, letters: &str) -> Vec<u8> {
        let setup = self.x.setup();
        let map = self
            .x
            .get_keyboard_mapping(setup.min_keycode, setup.max_keycode - setup.min_keycode)
            .unwrap()
            .reply()
            .unwrap();
        let code = |letter: char| {
            let mut keys = map.keysyms.chunks(map.keysyms_per_keycode.into());
            setup.min_keycode + keys.position(|symbols| symbols[0] == letter as u32).unwrap() as u8
        };
        letters.chars().map(code).collect()
    }

    /// Presses keys by their codes, and releases them in the opposite order.
    pub fn chord(&self, codes: &[u8]) {
        let presses = codes.iter().map(|code| (KEY_PRESS_EVENT, code));
        for (event, &code) in
            presses.chain(codes.iter().rev().map(|code| (KEY_RELEASE_EVENT, code)))
        {
            self.x.xtest_fake_input(event, code, 0, 0_u32, 0, 0, 0).unwrap();
        }
        self.x.flush().unwrap();
    }
}

/// Asks until there is an answer. The deadline is only there to end a test that has failed.
pub fn eventually<T>(wanted: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {wanted}");
        std::thread::sleep(Duration::from_millis(2));
    }
}
