//! How writing is going, and what is at stake when it fails.

use crate::fault::Fault;

/// The state of everything that is being written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WriteStatus {
    /// Whether something has yet to be tried.
    pub busy: bool,
    /// Why the last attempt failed. It will be made again.
    pub failure: Option<WriteFailure>,
}

/// A write that has failed, by what it was for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteFailure {
    /// The latest turns of a living run.
    #[error("Saving has failed: {0}")]
    Run(Fault),
    /// The score or the summary of a run that has ended.
    #[error("The end of the run is not fully recorded: {0}")]
    Ending(Fault),
    /// The replay alone.
    #[error("The run is saved, but not its replay: {0}")]
    Replay(Fault),
    /// A change of settings.
    #[error("Changes to the settings are not being stored: {0}")]
    Settings(Fault),
}

impl WriteStatus {
    /// The status of both, with the failure that matters more.
    pub fn combine(self, other: Self) -> Self {
        let failures = self.failure.into_iter().chain(other.failure);
        let failure = failures.min_by_key(|failure| matches!(failure, WriteFailure::Replay(_)));
        Self { busy: self.busy || other.busy, failure }
    }
}
