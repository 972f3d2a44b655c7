//! What outlives the process: saves, replays, scores and settings. `docs/files.md` gives the
//! formats and the promises.

mod autosaver;
mod disk;
mod ending;
mod lock;
mod migration;
mod recent;
mod replay;
mod replay_file;
mod resume;
mod save;
mod scores;
pub mod settings;
mod write_status;
mod writer;

use std::path::{Path, PathBuf};

pub use autosaver::Autosaver;
use etcetera::BaseStrategy;
pub use replay::{OldReplay, OpenedReplay, Playhead, Recorder, Replay};
pub use resume::{ResumedRun, SavedRun, SavedRuns};
pub use save::{Message, Save, Tone};
pub use scores::{Score, read_scores};
pub use write_status::{WriteFailure, WriteStatus};

/// Where a user's files are. Nothing is created until there is something to write.
#[derive(Clone, Debug)]
pub struct Home {
    /// The folder of the settings.
    pub config: PathBuf,
    /// The folder of everything else.
    pub data: PathBuf,
}

impl Home {
    /// One folder for everything.
    pub fn within(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    /// The folder that `DEEPWICK_HOME` names, or else the system's usual places.
    pub fn locate() -> Result<Self, etcetera::HomeDirError> {
        if let Some(folder) = std::env::var_os("DEEPWICK_HOME").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::within(folder.as_ref()));
        }
        let system = etcetera::base_strategy::choose_native_strategy()?;
        // macOS keeps only property lists in its own folder for settings.
        let config =
            if cfg!(target_os = "macos") { system.data_dir() } else { system.config_dir() };
        Ok(Self { config: config.join("deepwick"), data: system.data_dir().join("deepwick") })
    }

    /// The settings file.
    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The list of finished runs.
    pub fn scores(&self) -> PathBuf {
        self.data.join("scores.jsonl")
    }

    fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }
}

/// The files of one run. No two runs share any, so none can overwrite another.
#[derive(Clone, Debug)]
struct RunFiles {
    home: Home,
    name: String,
}

impl RunFiles {
    fn save(&self) -> PathBuf {
        self.beside_save("save")
    }

    fn backup(&self) -> PathBuf {
        self.beside_save("backup")
    }

    fn lock(&self) -> PathBuf {
        self.beside_save("lock")
    }

    fn beside_save(&self, extension: &str) -> PathBuf {
        self.home.saves().join(format!("{}.{extension}", self.name))
    }

    /// A run has more than one part only if its replay could not be carried on.
    fn replay(&self, part: u32) -> PathBuf {
        let part = if part > 1 { format!("-part-{part}") } else { String::new() };
        self.home.data.join("replays").join(format!("{}{part}.replay", self.name))
    }

    fn summary(&self) -> PathBuf {
        self.home.data.join("summaries").join(format!("{}.txt", self.name))
    }
}

/// What is wrong with one line of JSON. Its own count of lines would contradict the file's.
fn json_problem(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
