//! Saving one run while it is played.
//!
//! Two threads write. The first writes the save without waiting for the disk, so it is whole and
//! current if the process is killed. The second syncs a backup, which is whole after a power cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::ending::RunResult;
use super::lock::RunLock;
use super::writer::{BackgroundWriter, WriteTask};
use super::{Home, Message, Recorder, RunFiles, Save, WriteFailure, WriteStatus, disk};
use crate::fault::Fault;
use crate::game::{Action, Game};

/// Records and saves one run, and keeps other copies of the game from opening it. Dropping it
/// waits for all that is left to write.
pub struct Autosaver {
    recorder: Recorder,
    part: u32,
    /// The latest part whose file was found to be cut, deleted or closed to writing.
    lost_part: Arc<AtomicU32>,
    files: RunFiles,
    syncer: Arc<BackgroundWriter<PendingSync>>,
    writer: BackgroundWriter<PendingSave>,
}

/// What has happened since the last save.
struct PendingSave {
    /// The replay's lines up to the save's bookmark.
    lines: String,
    save: Arc<Save>,
}

/// A save that has been written, and is waiting to be synced.
struct PendingSync {
    save: Arc<Save>,
    text: String,
    /// Whether its replay was written.
    recorded: bool,
}

impl WriteTask for PendingSave {
    fn merge(self, later: Self) -> Self {
        if self.save.part == later.save.part {
            Self { lines: self.lines + &later.lines, ..later }
        } else {
            later
        }
    }
}

impl WriteTask for PendingSync {
    fn merge(self, later: Self) -> Self {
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

impl Autosaver {
    /// Starts on a new run.
    pub fn begin(home: &Home, game: &Game) -> Self {
        let seed = game.observe().seed;
        Self::new(
            RunFiles::fresh(home, seed),
            RunLock::default(),
            Recorder::new(game.content(), seed),
            1,
        )
    }

    /// Carries on from `save`. If its replay is gone, damaged, read-only or of other rules, that file
    /// is left as it is, and a new part starts from the snapshot.
    pub(super) fn resume(files: RunFiles, run_lock: RunLock, save: &Save) -> Self {
        let recorder = Recorder { bookmark: save.bookmark.clone(), lines: String::new() };
        let mut autosaver = Self::new(files, run_lock, recorder, save.part);
        let replay = autosaver.files.replay(save.part);
        if !save.bookmark.can_continue(save.game.content(), &replay) || disk::open(&replay).is_err()
        {
            autosaver.start_part(&save.game, 1);
        }
        autosaver
    }

    fn new(files: RunFiles, run_lock: RunLock, recorder: Recorder, part: u32) -> Self {
        let lost_part = Arc::new(AtomicU32::new(0));
        let synced_files = files.clone();
        let syncer = Arc::new(BackgroundWriter::new(move |written| sync(&synced_files, written)));
        let mut save_files = SaveWriter {
            syncer: Arc::clone(&syncer),
            run_lock,
            files: files.clone(),
            lost_part: Arc::clone(&lost_part),
        };
        Self {
            recorder,
            part,
            lost_part,
            files,
            syncer,
            writer: BackgroundWriter::new(move |pending| save_files.write(pending)),
        }
    }

    /// Records from `game` on, in the first part from `earliest` that has no file.
    fn start_part(&mut self, game: &Game, earliest: u32) {
        let free = (earliest..=u32::MAX).find(|&part| !self.files.replay(part).exists());
        self.part = free.unwrap_or(u32::MAX);
        self.recorder = Recorder::starting(game.content(), game.observe().seed, Some(game));
    }

    /// Notes an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        self.recorder.record(action, game);
    }

    /// Saves the run in the background. It waits only if the run has ended, so that killing the
    /// process cannot undo a death that has been shown.
    pub fn save(&mut self, game: &Game, messages: Vec<Message>) {
        if self.lost_part.load(Ordering::Relaxed) == self.part {
            self.start_part(game, self.part.saturating_add(1));
        }
        let bookmark = self.recorder.bookmark.clone();
        let save = Arc::new(Save { game: game.clone(), messages, part: self.part, bookmark });
        self.writer.submit(PendingSave { lines: std::mem::take(&mut self.recorder.lines), save });
        if game.is_over() {
            self.writer.flush();
        }
    }

    /// Waits until everything has been written, or has failed to be.
    pub fn flush(&self) -> WriteStatus {
        self.writer.flush();
        self.syncer.flush();
        self.status()
    }

    /// How saving is going.
    pub fn status(&self) -> WriteStatus {
        self.writer.status().combine(self.syncer.status())
    }

    /// The name that the run's files and its score share.
    pub fn name(&self) -> &str {
        &self.files.name
    }
}

/// The state of the thread that writes. The lock is released after the syncing thread has finished.
struct SaveWriter {
    syncer: Arc<BackgroundWriter<PendingSync>>,
    run_lock: RunLock,
    files: RunFiles,
    lost_part: Arc<AtomicU32>,
}

impl SaveWriter {
    fn write(&mut self, PendingSave { lines, save }: &PendingSave) -> Result<(), WriteFailure> {
        let over = save.game.is_over();
        let failure = if over { WriteFailure::Ending } else { WriteFailure::Run };
        self.run_lock.prepare_to_write(&self.files).map_err(failure)?;
        // Without the order, Continue goes by the files' times. The next save tries again.
        let _ = self.files.note_played();
        let replay = self.extend_replay(lines, save);
        let text = save.text();
        let saved = match disk::replace(&self.files.save(), &text) {
            Err(fault) if !over => return Err(WriteFailure::Run(fault)),
            written => written.is_ok(),
        };
        self.syncer.submit(PendingSync {
            save: Arc::clone(save),
            text,
            recorded: replay == Ok(true),
        });
        if !saved {
            self.syncer.flush();
        }
        replay.map(drop).map_err(WriteFailure::Replay)
    }

    /// Says whether it could be extended. If not, the next save starts a new part.
    fn extend_replay(&self, lines: &str, save: &Save) -> Result<bool, Fault> {
        let path = self.files.replay(save.part);
        let offset = save.bookmark.length - lines.len() as u64;
        let unusable = match path.metadata() {
            Ok(about) => about.len() < offset || disk::open(&path).is_err(),
            Err(_) => offset > 0,
        };
        if unusable {
            self.lost_part.store(save.part, Ordering::Relaxed);
            return Ok(false);
        }
        disk::write_from(&path, offset, &format!("{lines}{}", save.bookmark.closing_line()))
            .map(|()| true)
    }
}

/// Makes the replay and the backup safe from a power cut. An ended run keeps its files until its
/// score and summary are safe, so if this is interrupted, the next start finishes it.
fn sync(files: &RunFiles, written: &PendingSync) -> Result<(), WriteFailure> {
    let PendingSync { save, text, recorded } = written;
    let replay = if *recorded { disk::sync(&files.replay(save.part)) } else { Ok(()) };
    if save.game.is_over()
        && let Some(outcome) = RunResult::of(&save.game.observe())
    {
        // These only help after an interruption, so the records are written even if they fail.
        let _ = files.mark_ended(&outcome);
        let _ = disk::replace_durably(&files.backup(), text);
        files.finish_run(&outcome, Some(save)).map_err(WriteFailure::Ending)?;
    } else {
        disk::replace_durably(&files.backup(), text).map_err(WriteFailure::Run)?;
    }
    replay.map_err(WriteFailure::Replay)
}
