//! Keeping one run on disk while it is played.
//!
//! Two threads write. The quick one never waits for the disk, so the save is whole and current when
//! the process is killed. The sure one waits for it, so the backup is whole after a power cut.

use std::fs::File;
use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::scores::record_ending;
use super::worker::{Job, Worker};
use super::{Home, Message, Progress, Recorder, RunFiles, Save, disk};
use crate::fault::Fault;
use crate::game::{Action, Game};

/// Records and saves one run, and keeps other copies of the game from opening it. Dropping it
/// waits for all that is left to write.
pub struct Keeper {
    recorder: Recorder,
    part: u32,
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

/// A save, and its text.
struct Written(Arc<Save>, String);

impl Job for Turn {
    fn then(self, later: Self) -> Self {
        Self { lines: self.lines + &later.lines, ..later }
    }
}

impl Job for Written {
    fn then(self, later: Self) -> Self {
        later
    }
}

impl RunFiles {
    /// Files that no other run has.
    pub(super) fn fresh(home: &Home, seed: u64) -> Self {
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
        Self::new(RunFiles::fresh(home, seed), None, Recorder::new(seed), 1)
    }

    /// Carries on from `save`. If its replay is gone, damaged or of other rules, that is left as it
    /// is, and a new part starts from the snapshot.
    pub(super) fn resume(files: RunFiles, lock: Option<File>, save: &Save) -> Self {
        if save.bookmark.fits(&files.replay(save.part)) {
            let recorder = Recorder { bookmark: save.bookmark.clone(), lines: String::new() };
            return Self::new(files, lock, recorder, save.part);
        }
        let part = (1..).find(|&part| !files.replay(part).exists()).expect("parts never run out");
        Self::new(files, lock, Recorder::starting(save.game.observe().seed, Some(&save.game)), part)
    }

    fn new(files: RunFiles, lock: Option<File>, recorder: Recorder, part: u32) -> Self {
        let copy = files.clone();
        let sure = Arc::new(Worker::new(move |written| make_sure(&copy, written)));
        let mut quick = Quick { sure: Arc::clone(&sure), lock, files: files.clone() };
        Self { recorder, part, files, sure, quick: Worker::new(move |turn| quick.write(turn)) }
    }

    /// Notes an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        self.recorder.record(action, game);
    }

    /// Saves the run in the background. Only its ending is waited for, so that no death is shown
    /// that a kill could undo.
    pub fn keep(&mut self, game: &Game, messages: Vec<Message>) {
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

/// What the quick thread owns. The lock is dropped after the sure thread has finished.
struct Quick {
    sure: Arc<Worker<Written>>,
    lock: Option<File>,
    files: RunFiles,
}

impl Quick {
    fn write(&mut self, Turn { lines, save }: &Turn) -> Result<(), Fault> {
        let files = &self.files;
        if self.lock.is_none() {
            self.lock = Some(disk::lock(&files.lock())?.ok_or_else(|| files.taken())?);
        }
        let offset = save.bookmark.length - lines.len() as u64;
        let ending = format!("{lines}{}", save.bookmark.closing());
        let recorded = disk::write_from(&files.replay(save.part), offset, &ending);
        let text = save.text();
        let mut saved = disk::replace(&files.save(), &text);
        if saved.is_err() && save.game.is_over() {
            // A full disk does not undo a death.
            saved = disk::remove(&files.backup()).and_then(|()| disk::remove(&files.save()));
        }
        saved?;
        self.sure.give(Written(Arc::clone(save), text));
        recorded
    }
}

/// An ended save stays until its records are safe, so whatever stops this, the next start ends it.
fn make_sure(files: &RunFiles, Written(save, text): &Written) -> Result<(), Fault> {
    let recorded = disk::sync(&files.replay(save.part));
    if !save.game.is_over() {
        return disk::replace_durably(&files.backup(), text).and(recorded);
    }
    disk::remove(&files.backup())?;
    record_ending(files, save)?;
    [files.save(), files.lock()].iter().try_for_each(|path| disk::remove(path)).and(recorded)
}
