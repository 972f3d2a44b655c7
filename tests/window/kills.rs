//! The real process, ended without warning. `KILLS=1000` takes more moments than the usual 36.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use deepwick::content::Content;
use deepwick::store::{Replay, Save, read_scores};
use deepwick::world::Rng;

use crate::desktop::{Desktop, Process, eventually};
use crate::{GAME, sleeps};

impl Desktop {
    fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.home().data.join(folder)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// The turns of the runs that can be continued, none of which may have a fault.
    fn saved_turns(&self) -> Vec<u32> {
        let deepwick::store::SavedRuns { runs, faults, .. } =
            self.home().saved_runs(&Content::built_in(), usize::MAX);
        assert!(faults.is_empty(), "{faults:?}");
        runs.iter().map(|run| run.seen.turn).collect()
    }

    /// How many runs have ended, and the turn of the one that lives.
    fn standing(&self) -> (usize, Option<u32>) {
        let living = self.saved_turns();
        assert!(living.len() <= 1);
        let scores = read_scores(&self.home().scores()).unwrap_or_default();
        assert!(scores.1.is_empty(), "{:?}", scores.1);
        (scores.0.len(), living.first().copied())
    }

    /// The turn of the living run's save as it is on the disk now, while its game may be running.
    fn written_turn(&self) -> Option<u32> {
        let is_save = |path: &PathBuf| path.extension().is_some_and(|it| it == "save");
        let save =
            Save::read(&Content::built_in(), &self.files("saves").into_iter().find(is_save)?)
                .ok()?;
        (!save.game.is_over()).then(|| save.game.turn())
    }

    /// Checks that the living run goes on with no complaint, and that its replay leads to its save.
    fn check_replay(&self) {
        let Some(run) = self.home().saved_runs(&Content::built_in(), 1).runs.pop() else { return };
        let run = run.resume().unwrap();
        assert!(
            run.notice.is_none() && run.autosaver.flush().failure.is_none(),
            "{:?}",
            run.notice
        );
        let path = self.home().data.join(format!("replays/{}.replay", run.autosaver.name()));
        assert_eq!(
            Replay::verify(&Content::built_in(), &path).unwrap().last,
            run.save.game.observe().as_recorded()
        );
    }
}

#[test]
fn no_kill_loses_or_damages_a_run() {
    let kills = std::env::var("KILLS").map_or(36, |kills| kills.parse().unwrap());
    let (desktop, mut rng) = (Desktop::new("1280x1024", &[]), Rng::new(6, 0));
    let mut standing = (0, None);
    let mut pause =
        move |most: i32| std::thread::sleep(Duration::from_micros(rng.below(most) as u64));
    for kill in 0..kills {
        let (mut written, arguments) = (None, ["--size", "800x600"]);
        let process = if kill % 6 == 5 {
            Process(
                desktop.command(env!("CARGO_BIN_EXE_deepwick")).args(arguments).spawn().unwrap(),
            )
        } else {
            let (process, window) = desktop.launch(&arguments);
            desktop.tap(" ");
            eventually("the run", || desktop.title(window).contains("floor").then_some(()));
            for _ in 0..kill % 7 {
                pause(20_000);
                desktop.tap(".c");
                written = desktop.written_turn();
            }
            process
        };
        pause(if written.is_none() { 40_000 } else { 4000 });
        drop(process);

        let before = std::mem::replace(&mut standing, desktop.standing());
        let least = before.max((before.0, written));
        assert!(standing >= least, "kill {kill} went from {least:?} back to {standing:?}");
        desktop.check_replay();
    }
    assert!(standing > (0, Some(0)));
    assert!(desktop.files("saves").iter().all(|path| !path.to_str().unwrap().contains("damaged")));
    desktop
        .files("replays")
        .iter()
        .for_each(|path| _ = Replay::verify(&Content::built_in(), path).unwrap());
}

#[test]
fn a_kill_at_rest_and_a_lost_display_both_keep_the_last_turn() {
    let mut desktop = Desktop::new("1280x1024", &[]);
    let (process, window) = desktop.launch(&GAME);
    desktop.tap("...");
    desktop.shows(window, &GAME, ". . .");
    sleeps(&process);
    drop(process);
    assert_eq!(desktop.saved_turns(), [3]);

    let (mut process, _) = desktop.launch(&GAME[2..]);
    desktop.tap(" .");
    eventually("the turn", || desktop.written_turn().filter(|&turn| turn == 4));
    desktop.stop();
    eventually("the program to end", || process.0.try_wait().unwrap());
    assert_eq!(desktop.saved_turns(), [4]);
}

#[test]
fn a_kill_does_not_undo_a_death_that_was_shown() {
    let desktop = Desktop::new("1280x1024", &[]);
    let (process, window) = desktop.launch(&GAME);
    desktop.tap("xxx");
    eventually("the death", || {
        desktop.tap(".");
        desktop.title(window).contains("health 0/").then_some(())
    });
    drop(process);
    assert_eq!(desktop.standing(), (1, None));
}

#[test]
fn two_copies_each_keep_their_own_run() {
    let desktop = Desktop::new("1280x1024", &[]);
    let (first, window) = desktop.launch(&GAME);
    desktop.tap("..");
    desktop.shows(window, &GAME, ". .");
    desktop.hide(window);
    let (second, window) = desktop.launch(&GAME[2..]);
    desktop.tap(" ");
    eventually("the run", || desktop.title(window).contains("floor").then_some(()));
    [&first, &second].into_iter().for_each(sleeps);
    drop((first, second));
    assert_eq!(desktop.saved_turns(), [0, 2]);
}

#[test]
fn leaving_with_a_run_unsaved_says_so_and_exits_with_1() {
    let desktop = Desktop::new("1280x1024", &[]);
    std::fs::write(desktop.home().data.join("saves"), "a file where the folder should be").unwrap();
    let mut command = desktop.command(env!("CARGO_BIN_EXE_deepwick"));
    let (mut process, _) = desktop.open(command.args(GAME).stderr(Stdio::piped()));
    desktop.xdotool("key period Escape q Return");
    let status = eventually("the program to end", || process.0.try_wait().unwrap());
    let said = std::io::read_to_string(process.0.stderr.take().unwrap()).unwrap();
    assert!(status.code() == Some(1) && said.contains("unsaved. Saving has failed"), "{said}");
}
