//! Saving one run while it is played.
//!
//! Two threads write. The first writes the replay and the save without waiting for the disk, so
//! they are current if the process is killed. The second syncs a backup, which is whole after a
//! power cut.

use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use super::ending::RunResult;
use super::lock::RunLock;
use super::replay_file::ReplayFile;
use super::writer::{BackgroundWriter, WriteTask};
use super::{Home, Message, RunFiles, Save, WriteFailure, WriteStatus, disk};
use crate::game::{Action, Game};

/// Records and saves one run, and keeps other copies of the game from opening it. Dropping it
/// waits for all that is left to write.
pub struct Autosaver {
    /// The actions since the last save, each with the checksum of the game that it led to.
    actions: Vec<(Action, u64)>,
    files: RunFiles,
    syncer: Arc<BackgroundWriter<PendingSync>>,
    writer: BackgroundWriter<PendingSave>,
}

/// What has happened since the last save.
struct PendingSave {
    /// Those that the replay does not have yet.
    actions: Vec<(Action, u64)>,
    game: Game,
    messages: Vec<Message>,
}

/// A save that has been written, and is waiting to be synced.
struct PendingSync {
    save: Save,
    text: String,
    /// Whether its replay was written.
    recorded: bool,
}

impl WriteTask for PendingSave {
    fn merge(mut self, later: Self) -> Self {
        self.actions.extend(later.actions);
        Self { actions: self.actions, ..later }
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
        let files = RunFiles::fresh(home, game.observe().seed);
        Self::new(files.clone(), RunLock::default(), ReplayFile::begin(files, game))
    }

    /// Carries on from `save`.
    pub(super) fn resume(files: RunFiles, run_lock: RunLock, save: &Save) -> Self {
        Self::new(files.clone(), run_lock, ReplayFile::resume(files, save))
    }

    fn new(files: RunFiles, run_lock: RunLock, replay: ReplayFile) -> Self {
        let synced_files = files.clone();
        let syncer = Arc::new(BackgroundWriter::new(move |written| sync(&synced_files, written)));
        let mut save_files =
            SaveWriter { syncer: Arc::clone(&syncer), run_lock, files: files.clone(), replay };
        let writer = BackgroundWriter::new(move |pending| save_files.write(pending));
        Self { actions: Vec::new(), files, syncer, writer }
    }

    /// Notes an action that was not refused, and `game` as it left it.
    pub fn record(&mut self, action: Action, game: &Game) {
        self.actions.push((action, game.checksum()));
    }

    /// Saves the run in the background. It waits only if the run has ended, so that killing the
    /// process cannot undo a death that has been shown.
    pub fn save(&mut self, game: &Game, messages: Vec<Message>) {
        let actions = std::mem::take(&mut self.actions);
        self.writer.submit(PendingSave { actions, game: game.clone(), messages });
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
    replay: ReplayFile,
}

impl SaveWriter {
    fn write(&mut self, pending: &mut PendingSave) -> Result<(), WriteFailure> {
        for (action, checksum) in pending.actions.drain(..) {
            self.replay.recorder.add_action(action, checksum);
        }
        let over = pending.game.is_over();
        let failure = if over { WriteFailure::Ending } else { WriteFailure::Run };
        self.run_lock.prepare_to_write(&self.files).map_err(failure)?;
        // Without the order, Continue goes by the files' times. The next save tries again.
        let _ = self.files.note_played();
        let replay = self.replay.write();
        let save = Save {
            game: pending.game.clone(),
            messages: pending.messages.clone(),
            part: self.replay.part,
            bookmark: Some(self.replay.recorder.bookmark().clone()),
        };
        let text = save.text();
        let saved = match disk::replace(&self.files.save(), &text) {
            Err(fault) if !over => return Err(WriteFailure::Run(fault)),
            written => written.is_ok(),
        };
        self.syncer.submit(PendingSync { save, text, recorded: replay.is_ok() });
        if !saved {
            self.syncer.flush();
        }
        replay.map_err(WriteFailure::Replay)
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
