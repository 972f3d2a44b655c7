//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// A problem with a file. It prints as `file:line: what is wrong, and what was expected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    file: PathBuf,
    line: Option<usize>,
    problem: String,
}

impl Fault {
    /// The most faults that are listed for one file.
    pub const MOST_LISTED: usize = 20;

    /// A problem with a file as a whole.
    pub fn new(file: impl AsRef<Path>, problem: impl fmt::Display) -> Self {
        Self { file: file.as_ref().into(), line: None, problem: problem.to_string() }
    }

    /// A problem on one line, counted from 1.
    pub fn at(file: impl AsRef<Path>, line: usize, problem: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(file, problem) }
    }

    /// A failure to write a file.
    pub fn unwritable(file: impl AsRef<Path>, error: impl fmt::Display) -> Self {
        Self::new(file, format!("cannot be written: {error}"))
    }

    /// The same problem, on another line.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Its line, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The same problem, and what follows from it.
    pub fn and(self, sequel: impl fmt::Display) -> Self {
        Self { problem: format!("{}; {sequel}", self.problem), ..self }
    }

    /// A problem at a byte offset into the file's `text`.
    pub fn at_byte(
        file: impl AsRef<Path>,
        text: &str,
        offset: usize,
        problem: impl fmt::Display,
    ) -> Self {
        Self::at(file, 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), problem)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let text = format!("{}{line}: {}", self.file.display(), self.problem);
        f.write_str(&printable(&text))
    }
}

impl std::error::Error for Fault {}

/// Replaces control characters, so that text from a file cannot drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
