//! Keeping one run on disk while it is played.
//!
//! Two threads write. The quick one never waits for the disk, so the save is whole and current when
//! the process is killed. The sure one waits for it, so the backup is whole after a power cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::claim::Claim;
use super::ending::Outcome;
use super::worker::{Job, Worker};
use super::{Home, Message, Progress, Recorder, RunFiles, Save, Trouble, disk};
use crate::fault::Fault;
use crate::game::{Action, Game};

/// Records and saves one run, and keeps other copies of the game from opening it. Dropping it
/// waits for all that is left to write.
pub struct Keeper {
    recorder: Recorder,
    part: u32,
    /// The latest part whose file was found to be cut, deleted or closed to writing.
    lost_part: Arc<AtomicU32>,
    files: RunFiles,
    sure: Arc<Worker<Written>>,
    quick: Worker<Turn>,
}

/// What has happened since the last save.
struct Turn {
    /// The replay's lines up to the save's bookmark.
    lines: String,
    save: Arc<Save>,
}

/// A save that the quick thread has dealt with.
struct Written {
    save: Arc<Save>,
    text: String,
    /// Whether its replay was written.
    recorded: bool,
}

impl Job for Turn {
    fn then(self, later: Self) -> Self {
        if self.save.part == later.save.part {
            Self { lines: self.lines + &later.lines, ..later }
        } else {
            later
        }
    }
}

impl Job for Written {
    fn then(self, later: Self) -> Self {
        later
    }
}

impl RunFiles {
    /// Files that no other run has.
    fn fresh(home: &Home, seed: u64) -> Self {
        let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
        let time = humantime::format_rfc3339_seconds(now).to_string().replace([':', 'Z'], "");
        let unique = xxh3_64(format!("{now:?}{}", std::process::id()).as_bytes()) >> 40;
        Self {
            home: home.clone(),
            name: format!("{}-seed-{seed}-{unique:06x}", time.replace('T', "-")),
        }
    }
}

impl Keeper {
    /// Starts on the new run of `seed`.
    pub fn begin(home: &Home, seed: u64) -> Self {
        Self::new(RunFiles::fresh(home, seed), Claim::default(), Recorder::new(seed), 1)
    }

    /// Carries on from `save`. If its replay is gone, damaged, read-only or of other rules, that is left as it
    /// is, and a new part starts from the snapshot.
    pub(super) fn resume(files: RunFiles, claim: Claim, save: &Save) -> Self {
        let recorder = Recorder { bookmark: save.bookmark.clone(), lines: String::new() };
        let mut keeper = Self::new(files, claim, recorder, save.part);
        let replay = keeper.files.replay(save.part);
        if !save.bookmark.fits(&replay) || disk::open(&replay).is_err() {
            keeper.start_part(&save.game, 1);
        }
        keeper
    }

    fn new(files: RunFiles, claim: Claim, recorder: Recorder, part: u32) -> Self {
        let (copy, lost_part) = (files.clone(), Arc::new(AtomicU32::new(0)));
        let sure = Arc::new(Worker::new(move |written| make_sure(&copy, written)));
        let mut quick = Quick {
            sure: Arc::clone(&sure),
            claim,
            files: files.clone(),
            lost_part: Arc::clone(&lost_part),
        };
        Self {
            recorder,
            part,
            lost_part,
            files,
            sure,
            quick: Worker::new(move |turn| quick.write(turn)),
        }
    }

    /// Records from `game` on, in the first part from `earliest` that has no file.
    fn start_part(&mut self, game: &Game, earliest: u32) {
        let free = (earliest..=u32::MAX).find(|&part| !self.files.replay(part).exists());
        (self.part, self.recorder) =
            (free.unwrap_or(u32::MAX), Recorder::starting(game.observe().seed, Some(game)));
    }

    /// Notes an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        self.recorder.record(action, game);
    }

    /// Saves the run in the background. Only its ending is waited for, so that no death is shown
    /// that a kill could undo.
    pub fn keep(&mut self, game: &Game, messages: Vec<Message>) {
        if self.lost_part.load(Ordering::Relaxed) == self.part {
            self.start_part(game, self.part.saturating_add(1));
        }
        let bookmark = self.recorder.bookmark.clone();
        let save = Arc::new(Save { game: game.clone(), messages, part: self.part, bookmark });
        self.quick.give(Turn { lines: std::mem::take(&mut self.recorder.lines), save });
        if game.is_over() {
            self.quick.settle();
        }
    }

    /// Waits until everything has been written, or has failed to be.
    pub fn settle(&self) -> Progress {
        self.quick.settle();
        self.sure.settle();
        self.progress()
    }

    /// How saving is going.
    pub fn progress(&self) -> Progress {
        self.quick.progress().and(self.sure.progress())
    }

    /// The name that the run's files and its score share.
    pub fn name(&self) -> &str {
        &self.files.name
    }
}

/// What the quick thread owns. The claim is dropped after the sure thread has finished.
struct Quick {
    sure: Arc<Worker<Written>>,
    claim: Claim,
    files: RunFiles,
    lost_part: Arc<AtomicU32>,
}

impl Quick {
    fn write(&mut self, Turn { lines, save }: &Turn) -> Result<(), Trouble> {
        let over = save.game.is_over();
        self.claim.secure(&self.files).map_err(if over {
            Trouble::Ending
        } else {
            Trouble::Run
        })?;
        // Without the order, Continue goes by the files' times. The next save tries again.
        let _ = self.files.note_played();
        let (replay, text) = (self.extend_replay(lines, save), save.text());
        let saved = match disk::replace(&self.files.save(), &text) {
            Err(fault) if !over => return Err(Trouble::Run(fault)),
            written => written.is_ok(),
        };
        self.sure.give(Written { save: Arc::clone(save), text, recorded: replay == Ok(true) });
        if !saved {
            self.sure.settle();
        }
        replay.map(drop).map_err(Trouble::Replay)
    }

    /// Says whether it could be extended. If not, the next save starts a new part.
    fn extend_replay(&self, lines: &str, save: &Save) -> Result<bool, Fault> {
        let (path, offset) =
            (self.files.replay(save.part), save.bookmark.length - lines.len() as u64);
        let unusable = match path.metadata() {
            Ok(about) => about.len() < offset || disk::open(&path).is_err(),
            Err(_) => offset > 0,
        };
        if unusable {
            self.lost_part.store(save.part, Ordering::Relaxed);
            return Ok(false);
        }
        disk::write_from(&path, offset, &format!("{lines}{}", save.bookmark.closing()))
            .map(|()| true)
    }
}

/// An ended run keeps its files until its records are safe, so whatever stops this, the next start
/// finishes it.
fn make_sure(files: &RunFiles, written: &Written) -> Result<(), Trouble> {
    let Written { save, text, recorded } = written;
    let replay = if *recorded { disk::sync(&files.replay(save.part)) } else { Ok(()) };
    if save.game.is_over()
        && let Some(outcome) = Outcome::of(&save.game.observe())
    {
        // These only guard against being stopped, so the records are tried whatever comes of them.
        let _ = files.mark_ended(&outcome);
        let _ = disk::replace_durably(&files.backup(), text);
        files.finish(&outcome, Some(save)).map_err(Trouble::Ending)?;
    } else {
        disk::replace_durably(&files.backup(), text).map_err(Trouble::Run)?;
    }
    replay.map_err(Trouble::Replay)
}
