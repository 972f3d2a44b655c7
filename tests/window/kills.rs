//! The real process, ended without warning. `KILLS=1000` takes more moments than the usual 36.

use std::time::{Duration, Instant};

use deepwick::game::Action;
use deepwick::store::{Replay, read_scores};
use deepwick::world::Rng;

use crate::desktop::{Desktop, Process, eventually};
use crate::{GAME, sleeps};

impl Desktop {
    fn files(&self, folder: &str) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(self.home().data.join(folder)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// The turns of the runs that can be continued, none of which may have a fault.
    fn saved_turns(&self) -> Vec<u32> {
        let (runs, faults) = self.home().saved_runs(usize::MAX);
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

    /// How many times the living run has set its lantern, which tells how many keys were saved.
    fn lantern_changes(&self) -> Option<usize> {
        let run =
            self.home().saved_runs(1).0.pop().filter(|run| run.seen.oil > 0)?.resume().unwrap();
        assert!(run.notice.is_none() && run.keeper.settle().trouble.is_none(), "{:?}", run.notice);
        let replay =
            Replay::verify(&self.home().data.join(format!("replays/{}.replay", run.keeper.name())))
                .unwrap();
        assert_eq!(replay.last.checksum(), run.save.game.checksum());
        Some(replay.actions.iter().filter(|action| matches!(action, Action::Shine(_))).count())
    }
}

#[test]
fn no_kill_loses_or_damages_a_run() {
    let kills = std::env::var("KILLS").map_or(36, |kills| kills.parse().unwrap());
    let (desktop, mut rng) = (Desktop::new("1280x1024", &[]), Rng::new(6, 0));
    let (mut standing, mut changes, mut oldest_lost) = ((0, None), None, Duration::ZERO);
    let mut pause =
        move |most: i32| std::thread::sleep(Duration::from_micros(rng.below(most) as u64));
    for kill in 0..kills {
        let (mut sent, arguments) = (Vec::new(), ["--size", "800x600"]);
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
                sent.push(Instant::now());
            }
            process
        };
        pause(if sent.is_empty() { 40_000 } else { 4000 });
        let killed = Instant::now();
        drop(process);

        let before = std::mem::replace(&mut standing, desktop.standing());
        assert!(standing >= before, "kill {kill} went from {before:?} back to {standing:?}");
        let earlier = std::mem::replace(&mut changes, desktop.lantern_changes());
        let saved =
            changes.zip(earlier).filter(|_| standing.0 == before.0).map(|(now, then)| now - then);
        if let Some(&first_lost) = saved.and_then(|saved| sent.get(saved)) {
            oldest_lost = oldest_lost.max(killed - first_lost);
        }
    }
    assert!(standing > (0, Some(0)));
    assert!(desktop.files("saves").iter().all(|path| !path.to_str().unwrap().contains("damaged")));
    desktop.files("replays").iter().for_each(|path| _ = Replay::verify(path).unwrap());
    println!("{kills} kills, {} deaths; the oldest key that was lost: {oldest_lost:?}", standing.0);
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
    let save = desktop
        .files("saves")
        .into_iter()
        .find(|path| path.extension().unwrap() == "save")
        .unwrap();
    eventually("the turn", || {
        deepwick::store::Save::read(&save).ok().filter(|save| save.game.turn() == 4)
    });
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
