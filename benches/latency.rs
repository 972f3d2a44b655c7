//! `cargo bench --bench latency`: the real program under Xvfb. It measures launch to first
//! picture, resident memory, and the time from a key press until the X server has all of the
//! first frame of a step on a revealed floor. The run is saved after each step, as always.

#[cfg(target_os = "linux")]
#[path = "../tests/window/desktop.rs"]
#[expect(dead_code, reason = "only the tests end the server early")]
mod desktop;
#[cfg(target_os = "linux")]
#[path = "common/timing.rs"]
#[expect(dead_code, reason = "nothing here is timed in turns")]
mod timing;

#[cfg(not(target_os = "linux"))]
fn main() {
    panic!("this benchmark needs Linux and Xvfb");
}

#[cfg(target_os = "linux")]
fn main() {
    println!(
        "| window | view | first picture ms | resident MiB | repainted | key to pixels, median ms |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for (screen, size, scale) in [("1600x900", "1600x900", "1"), ("3840x2160", "1600x900", "2.4")] {
        for view in ["tile", "glyph"] {
            x11::measure(
                screen,
                &["--seed", &x11::open_seed(), "--size", size, "--scale", scale, "--view", view],
            );
        }
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::time::{Duration, Instant};

    use deepwick::content::Content;
    use deepwick::game::{Action, Game};
    use deepwick::world::Direction;
    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::damage::{ConnectionExt, ReportLevel};
    use x11rb::protocol::xproto::{ConnectionExt as _, ImageFormat};

    use crate::desktop::{Desktop, eventually};
    use crate::timing::percentile;

    const PACES: usize = 30;

    /// The first seed whose player can pace up and down unmolested, away from the map's sides.
    pub fn open_seed() -> String {
        let suits = |&seed: &u64| {
            let mut game = Game::new(&Content::built_in(), seed);
            [Direction::East, Direction::West].repeat(PACES).into_iter().all(|way| {
                let stepped = game.apply(Action::Step(way)).is_ok();
                let seen = game.observe();
                stepped
                    && seen.offer.is_none()
                    && seen.monsters.is_empty()
                    && seen.player.pos.x.abs_diff(seen.cells.size().x / 2) < 2
            })
        };
        (0..).find(suits).expect("seeds never run out").to_string()
    }

    pub fn measure(screen: &str, arguments: &[&str]) {
        let desktop = Desktop::new(screen, &[]);
        let launch = Instant::now();
        let (process, window) = desktop.launch(arguments);
        let size = desktop.x.get_geometry(window).unwrap().reply().unwrap();
        eventually("the first picture", || {
            // The strip is there, whereas a corner may be unexplored and so stay black.
            let (x, y) = (size.width as i16 / 2, size.height as i16 - 1);
            let pixel = desktop
                .x
                .get_image(ImageFormat::Z_PIXMAP, window, x, y, 1, 1, 0xff_ffff)
                .unwrap()
                .reply()
                .unwrap();
            pixel.data.iter().any(|&byte| byte != 0).then_some(())
        });
        let first_picture = launch.elapsed().as_secs_f64() * 1e3;

        // With the map revealed, a step that scrolls repaints all that it moves.
        assert!(
            desktop.command("xdotool").args(["key", "F1", "Return"]).status().unwrap().success()
        );
        desktop.x.damage_query_version(1, 1).unwrap().reply().unwrap();
        desktop
            .x
            .damage_create(desktop.x.generate_id().unwrap(), window, ReportLevel::RAW_RECTANGLES)
            .unwrap()
            .check()
            .unwrap();
        settle(&desktop);
        let (mut times, mut areas) = (Vec::new(), Vec::new());
        for key in desktop.codes_of("lh").repeat(PACES) {
            let pressed = Instant::now();
            desktop.chord(&[key]);
            let (last, area) =
                burst(&desktop, Duration::from_secs(1)).expect("a step changes the picture");
            settle(&desktop);
            times.push((last - pressed).as_secs_f64() * 1e3);
            areas.push(area * 100.0 / f64::from(size.width) / f64::from(size.height));
        }

        let status = std::fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        println!(
            "| {screen} | {} | {first_picture:.0} | {:.0} | {:.0}% | {:.2} |",
            arguments[arguments.len() - 1],
            peak.unwrap() / 1024.0,
            percentile(&mut areas, 50),
            percentile(&mut times, 50),
        );
    }

    /// Waits until the camera has eased to a stop, and only idle animation is left.
    fn settle(desktop: &Desktop) {
        while burst(desktop, Duration::from_millis(40)).is_some() {}
    }

    /// When the last pixels of the next frame arrived, and how many there were in all.
    fn burst(desktop: &Desktop, patience: Duration) -> Option<(Instant, f64)> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        const QUIET: Duration = Duration::from_millis(8);
        let mut burst: Option<(Instant, f64)> = None;
        loop {
            while let Some(event) = desktop.x.poll_for_event().unwrap() {
                if let Event::DamageNotify(damage) = event {
                    let area = f64::from(damage.area.width) * f64::from(damage.area.height);
                    burst = Some((Instant::now(), burst.map_or(0.0, |burst| burst.1) + area));
                }
            }
            let patience =
                Timespec::try_from(if burst.is_some() { QUIET } else { patience }).unwrap();
            if poll(&mut [PollFd::new(desktop.x.stream(), PollFlags::IN)], Some(&patience)).unwrap()
                == 0
            {
                return burst;
            }
        }
    }
}
