//! `cargo test --test window`: the real program in a real window. It needs Xvfb and xdotool.
#![cfg(target_os = "linux")]

mod desktop;
mod keyboards;
mod kills;

use std::time::Duration;

use deepwick::app::{App, Config};
use deepwick::files::read_image;
use deepwick::gfx::{DrawList, Frame, IVec2, Renderer, Style};
use deepwick::store::Home;
use deepwick::window::{Input, Key};
use desktop::{Desktop, Process, eventually};
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, ImageFormat,
    PropMode, Window,
};
use x11rb::wrapper::ConnectionExt as _;

const GAME: [&str; 4] = ["--seed", "3", "--size", "800x600"];

impl Desktop {
    fn xdotool(&self, arguments: &str) {
        assert!(
            self.command("xdotool")
                .args(arguments.split(' '))
                .status()
                .expect("xdotool is installed")
                .success()
        );
    }

    /// Takes a window off the screen, so that another can be told from it.
    fn hide(&self, window: Window) {
        self.x.unmap_window(window).unwrap().check().unwrap();
    }

    /// Ends the X server under whatever is running on it.
    fn stop(&mut self) {
        self.server.0.kill().unwrap();
    }

    fn home(&self) -> Home {
        Home::within(self.folder.path())
    }

    fn pixels(&self, window: Window) -> Vec<u32> {
        let size = self.x.get_geometry(window).unwrap().reply().unwrap();
        let image = self
            .x
            .get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width, size.height, !0)
            .unwrap()
            .reply();
        let bytes = image.map(|image| image.data).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect()
    }

    /// Waits until the window holds exactly what `shot` writes for these arguments and keys.
    fn shows(&self, window: Window, arguments: &[&str], keys: &str) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.png");
        let mut shot = self.command(env!("CARGO_BIN_EXE_deepwick"));
        assert!(
            shot.arg("shot")
                .arg(&path)
                .args(arguments)
                .args(["--keys", keys])
                .status()
                .unwrap()
                .success()
        );
        let image = read_image(&path).unwrap();
        let (mut frame, mut list) = (Frame::new(image.size()), DrawList::new(image.size()));
        list.sprite(&image.into(), IVec2::ZERO, Style::PLAIN);
        Renderer::new().render(&list, frame.target());
        eventually(&format!("the picture of {keys:?}"), || {
            (self.pixels(window) == frame.pixels()).then_some(())
        });
    }
}

fn exits_cleanly(mut process: Process) {
    assert!(eventually("the program to end", || process.0.try_wait().unwrap()).success());
}

/// Waits for a whole second in which no thread of the process runs.
fn sleeps(process: &Process) {
    let switches = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", process.0.id())).unwrap();
        let status: String = threads
            .map(|thread| std::fs::read_to_string(thread.unwrap().path().join("status")).unwrap())
            .collect();
        status
            .lines()
            .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
            .collect::<String>()
    };
    eventually("the program to sleep", || {
        let before = switches();
        std::thread::sleep(Duration::from_secs(1));
        (switches() == before && !before.contains("running")).then_some(())
    });
}

fn plays_resizes_and_repaints(server_options: &[&str]) {
    let desktop = Desktop::new("1280x1024", server_options);
    let (process, window) = desktop.launch(&GAME);
    desktop.shows(window, &GAME, "");
    desktop.xdotool("key Left Up Next x F2 F2");
    let keys = "left up pgdn x f2 f2";
    desktop.shows(window, &GAME, keys);
    assert!(desktop.title(window).starts_with("Deepwick - floor 1, health "));

    for (width, height) in [(1001, 707), (333, 222)] {
        desktop
            .x
            .configure_window(
                window,
                &ConfigureWindowAux::new().x(0).y(0).width(width).height(height),
            )
            .unwrap();
        desktop.shows(window, &["--seed", "3", "--size", &format!("{width}x{height}")], keys);
    }
    sleeps(&process);
    desktop.hide(window);
    desktop.x.map_window(window).unwrap();
    desktop.shows(window, &["--seed", "3", "--size", "333x222"], keys);
}

#[test]
fn with_shared_memory() {
    plays_resizes_and_repaints(&[]);
}

#[test]
fn without_shared_memory() {
    plays_resizes_and_repaints(&["-extension", "MIT-SHM"]);
}

#[test]
fn no_key_of_a_burst_is_lost_or_reordered() {
    let desktop = Desktop::new("1280x1024", &[]);
    let letters = "hlkjyn.ubhhllkjjk.lh".repeat(25);
    // Keys typed past a new threat are dropped on purpose, so this needs a run that meets none.
    let quiet = |&seed: &u64| {
        let mut app = App::new(&Config { seed: Some(seed), ..Config::default() }).unwrap();
        letters.chars().all(|letter| {
            app.handle(Input::Key(Key::Char(letter)));
            !["You see", "shrine.", "stirs", "blow", "mean it"]
                .iter()
                .any(|alarm| app.text().contains(alarm))
        })
    };
    let seed = (0..).find(quiet).unwrap().to_string();
    let game = ["--seed", &seed, "--size", "800x600"];
    let (_process, window) = desktop.launch(&game);
    desktop.tap(&letters);
    desktop.shows(
        window,
        &game,
        &letters.chars().flat_map(|letter| [letter, ' ']).collect::<String>(),
    );
}

#[test]
fn a_held_view_key_acts_once() {
    let desktop = Desktop::new("1280x1024", &[]);
    let (_process, window) = desktop.launch(&GAME);
    desktop.xdotool("keydown F2 sleep 1.2 keyup F2 key period");
    desktop.shows(window, &GAME, "f2 .");
}

#[test]
fn the_desktops_dpi_sets_the_scale_and_its_size_the_limit() {
    let desktop = Desktop::new("1280x1024", &[]);
    let set = desktop.x.change_property8(
        PropMode::REPLACE,
        desktop.root,
        AtomEnum::RESOURCE_MANAGER,
        AtomEnum::STRING,
        b"Xft.dpi:\t144\n",
    );
    set.unwrap().check().unwrap();
    let (_process, window) = desktop.launch(&["--seed", "3", "--size", "3000x600"]);
    desktop.shows(window, &["--seed", "3", "--size", "768x600", "--scale", "1.5"], "");
}

#[test]
fn it_exits_cleanly_when_closed_and_from_the_menu() {
    let desktop = Desktop::new("1280x1024", &[]);
    let (process, window) = desktop.launch(&GAME);
    desktop.shows(window, &GAME, "");
    let atom =
        |name: &str| desktop.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let close = ClientMessageEvent::new(
        32,
        window,
        atom("WM_PROTOCOLS"),
        [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
    );
    desktop.x.send_event(false, window, EventMask::NO_EVENT, close).unwrap().check().unwrap();
    exits_cleanly(process);

    let (process, _) = desktop.launch(&GAME);
    desktop.xdotool("key Escape q");
    exits_cleanly(process);
}

#[test]
fn the_mouse_plays_the_game() {
    let desktop = Desktop::new("1280x1024", &[]);
    let (_process, window) = desktop.launch(&GAME);
    desktop.xdotool(&format!("mousemove --window {window} 200 240 click 1 click 4 sleep 0.5 mousemove --window {window} 364 535 click 1 sleep 0.5 click 1"));
    desktop.shows(window, &GAME, "click:200,240 wheel:1 click:364,535*2");
}

#[test]
fn the_mouse_drags_and_zooms_a_map() {
    let desktop = Desktop::new("1280x1024", &[]);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/pithead.tmx");
    let (_process, window) = desktop.launch(&["map", path, "--size", "800x600"]);
    desktop.xdotool(&format!("mousemove --window {window} 300 200 mousedown 1 mousemove --window {window} 200 150 mouseup 1 click 4"));
    let mut app = App::map(path.into(), 16, &Config::default()).unwrap().0;
    let (from, to) = (IVec2::new(300, 200), IVec2::new(200, 150));
    for input in [
        Input::Resize(IVec2::new(800, 600), 1.0),
        Input::Press(from),
        Input::Hover(to),
        Input::Release(to),
        Input::Wheel(1),
    ] {
        app.handle(input);
    }
    let expected = app.settle().pixels();
    eventually("the dragged map", || (desktop.pixels(window) == expected).then_some(()));
}
