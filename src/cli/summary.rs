//! What `check` and `replay` print about a file that they could read.

use std::fmt;
use std::path::Path;

use crate::fault::{self, Fault};

/// A line that says what a file is, and any further lines about it.
pub(super) struct Summary {
    heading: String,
    /// Mistakes that do not stop the file from being used.
    warnings: Vec<Fault>,
    /// Lines that list what the file holds or lacks.
    details: Vec<String>,
}

impl Summary {
    pub fn new(file: &Path, heading: impl fmt::Display) -> Self {
        Self { heading: line(file, heading), warnings: Vec::new(), details: Vec::new() }
    }

    pub fn with_warnings(self, warnings: Vec<Fault>) -> Self {
        Self { warnings, ..self }
    }

    pub fn add_detail(&mut self, file: &Path, text: impl fmt::Display) {
        self.details.push(line(file, text));
    }
}

fn line(file: &Path, text: impl fmt::Display) -> String {
    fault::printable(&format!("{}: {text}", file.display()))
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        for warning in &self.warnings {
            writeln!(f, "{warning}")?;
        }
        self.details.iter().try_for_each(|detail| writeln!(f, "{detail}"))
    }
}
