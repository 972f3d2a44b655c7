//! `cargo bench --bench screens`: what a player waits for, from an input to its finished frame,
//! through `App`. The floors come from a bot's run, and nothing was tuned to them.

#[path = "common/timing.rs"]
#[expect(dead_code, reason = "nothing here is timed in turns")]
mod timing;

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use deepwick::app::{App, Config};
use deepwick::bot::{self, PlayStyle};
use deepwick::content::Content;
use deepwick::game::{Action, Game, Snapshot};
use deepwick::gfx::{IVec2, ivec2};
use deepwick::store::{Autosaver, Home};
use deepwick::ui::Script;
use deepwick::window::{Input, Key};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);
const SEED: u64 = 0;
const WINDOWS: [(IVec2, f32); 3] =
    [(ivec2(800, 600), 1.0), (ivec2(1600, 900), 1.0), (ivec2(3840, 2160), 2.4)];

fn main() {
    // The program makes its pool in the same way.
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().unwrap();
    let winner =
        (0..).find(|&seed| bot::play(&CONTENT, PlayStyle::Adaptive, seed, |_, _| {}).won).unwrap();
    let (mut floors, last_floor) = (vec![Game::new(&CONTENT, winner); 12], Folder::new());
    let mut autosaver = Autosaver::begin(&last_floor.home, &floors[0]);
    bot::play(&CONTENT, PlayStyle::Adaptive, winner, |action, game| {
        if !game.is_over() {
            autosaver.record(action, game);
            floors[game.depth() as usize - 1] = game.clone();
        }
    });
    autosaver.save(&floors[11], Vec::new());
    drop(autosaver);

    if timing::selected("screens") {
        screens(&alone(&floors[4]), &last_floor.home);
    }
    if timing::selected("saving") {
        saving(&alone(&floors[4]));
    }
    if timing::selected("hours") {
        hours();
    }
}

struct Folder {
    home: Home,
    _folder: TempDir,
}

impl Folder {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        Self { home: Home::within(folder.path()), _folder: folder }
    }
}

fn edited(game: &Game, edit: impl FnOnce(&mut Value)) -> Game {
    CONTENT.with_names(|| {
        let mut stored = serde_json::to_value(Snapshot::of(game)).unwrap();
        edit(&mut stored);
        serde_json::from_value::<Snapshot>(stored).unwrap().restore(&CONTENT).unwrap()
    })
}

/// The floor with no monsters and endless oil, so that it can be played for as long as it takes.
fn alone(game: &Game) -> Game {
    edited(game, |stored| {
        stored["actors"].as_array_mut().unwrap().truncate(1);
        (stored["hero"]["oil"], stored["hero"]["lantern"]) = (json!(1_000_000), json!("open"));
        stored["hero"]["gifts"] = json!(["cinder-skin"]);
    })
}

/// The game in a window, saving as it goes.
struct Session {
    app: App,
    now: Duration,
}

impl Session {
    fn launch(home: &Home, (size, scale): (IVec2, f32)) -> Self {
        let mut app = App::new(&Config { home: Some(home.clone()), ..Config::default() }).unwrap();
        app.handle(Input::Resize(size, scale));
        app.frame(Duration::ZERO);
        Self { app, now: Duration::ZERO }
    }

    fn of(game: &Game, window: (IVec2, f32), keys: &str) -> (Self, Folder) {
        let folder = Folder::new();
        Autosaver::begin(&folder.home, game).save(game, Vec::new());
        let mut session = Self::launch(&folder.home, window);
        session.press(&format!("enter {keys}"));
        (session, folder)
    }

    /// The milliseconds from an input to its first frame, after a pause in which all came to rest.
    fn give(&mut self, input: Input) -> f64 {
        self.now += Duration::from_secs(3);
        self.app.frame(self.now);
        let start = Instant::now();
        self.app.handle(input);
        self.app.frame(self.now);
        start.elapsed().as_secs_f64() * 1e3
    }

    /// The time of the last of `keys`.
    fn press(&mut self, keys: &str) -> f64 {
        keys.parse::<Script>()
            .unwrap()
            .inputs(1.0)
            .map(|input| self.give(input))
            .last()
            .unwrap_or(0.0)
    }
}

fn median(times: usize, sample: impl FnMut(usize) -> f64) -> f64 {
    timing::percentile(&mut (0..times).map(sample).collect::<Vec<_>>(), 50)
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn screens(caves: &Game, last_floor: &Home) {
    println!("| ms | 800x600 | 1600x900 | 3840x2160 |\n| --- | --- | --- | --- |");
    let row = |name: &str, time: &dyn Fn((IVec2, f32)) -> f64| {
        println!(
            "| {name} | {} |",
            WINDOWS.map(|window| format!("{:.2}", time(window))).join(" | ")
        );
    };
    let repeated = |name: &str, game: &Game, first: &str, keys: [&str; 2]| {
        row(name, &|window| {
            let (mut session, _folder) = Session::of(game, window, first);
            median(41, |index| session.press(keys[index % 2]))
        });
    };
    row("start-up to the title", &|window| {
        median(9, |_| timed(|| drop(Session::launch(last_floor, window))))
    });
    row("Continue, on the last floor", &|window| {
        median(9, |_| Session::launch(last_floor, window).press("enter"))
    });
    for (view, keys) in [("tile", ""), ("block", "f2"), ("glyph", "f2 f2")] {
        repeated(
            &format!("a step, {view} view"),
            caves,
            &format!("f1 enter {keys}"),
            ["left", "right"],
        );
    }
    repeated("a step, zoomed right out", caves, "f1 enter -*3", ["left", "right"]);
    let burning = edited(caves, |stored| {
        let cells = stored["fire"]["size"]
            .as_array()
            .unwrap()
            .iter()
            .map(|side| side.as_u64().unwrap())
            .product::<u64>();
        (stored["fire"]["values"], stored["fire"]["stretches"]) =
            (json!([250]), json!([[0, cells]]));
    });
    repeated("a step, with the floor on fire", &burning, "f1 enter", ["left", "right"]);
    repeated("pointing at a cell", caves, "f1 enter", ["hover:300,220", "hover:480,340"]);
    repeated("aiming the lantern", caves, "f1 enter 6", ["left", "right"]);
    repeated("zooming", caves, "f1 enter", ["+", "-"]);
    repeated("changing the view", caves, "f1 enter", ["f2", "f2"]);
    for (screen, key) in [
        ("pack", "i"),
        ("character sheet", "@"),
        ("full map", "m"),
        ("help", "?"),
        ("messages", "M"),
        ("settings", "o"),
        ("scores", "f4"),
    ] {
        let open = format!("esc {key}");
        repeated(
            &format!("opening the {screen}"),
            caves,
            &format!("f1 enter {} {key}", "1 2 . ".repeat(3)),
            [&open, &open],
        );
    }
    row("resizing", &|(size, scale)| {
        let (mut session, _folder) = Session::of(caves, (size, scale), "f1 enter");
        median(41, |index| session.give(Input::Resize(size - index as i32, scale)))
    });
    row("exploring a floor, slowest key", &|window| {
        let (mut session, _folder) = Session::of(&alone(&Game::new(&CONTENT, SEED)), window, "");
        (0..60).map(|_| session.press("enter x")).fold(0.0, f64::max)
    });
}

fn saving(game: &Game) {
    println!(
        "\n| turns recorded | in the game's thread, ms | until it is on the disk, ms |\n| --- | --- | --- |"
    );
    let (folder, mut game) = (Folder::new(), game.clone());
    let (mut autosaver, start) = (Autosaver::begin(&folder.home, &game), game.turn());
    for turns in [100, 9900] {
        while game.turn() < start + turns {
            game.apply(Action::Wait).unwrap();
            autosaver.record(Action::Wait, &game);
        }
        let mut whole = Vec::new();
        let own = median(41, |_| {
            game.apply(Action::Wait).unwrap();
            let own = timed(|| {
                autosaver.record(Action::Wait, &game);
                autosaver.save(&game, Vec::new());
            });
            whole.push(own + timed(|| assert_eq!(autosaver.flush().failure, None)));
            own
        });
        println!("| {turns} | {own:.3} | {:.2} |", timing::percentile(&mut whole, 50));
    }
}

/// Random play at two keys a second, through deaths, menus and every view, with its frames.
fn hours() {
    println!("\n| hours of play | resident MiB |\n| --- | --- |");
    let (folder, mut rng) = (Folder::new(), deepwick::world::Rng::new(1, 0));
    let mut session = Session::launch(&folder.home, WINDOWS[1]);
    let keys: Vec<char> = "xxxxx>>hjklyubnhjklyubn.123456C789@rgi  m?eM+-".chars().collect();
    for half_hour in 1..=6 {
        for _ in 0..3600 {
            let key = if rng.chance(3) { Key::F(2) } else { Key::Char(rng.pick(&keys).unwrap()) };
            session.app.handle(Input::Key(key));
            for _ in 0..2 {
                session.now += Duration::from_millis(250);
                session.app.frame(session.now);
            }
        }
        let status =
            std::fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
        let resident = status.lines().find_map(|line| {
            line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        println!("| {} | {:.0} |", f64::from(half_hour) / 2.0, resident.unwrap() / 1024.0);
    }
}
