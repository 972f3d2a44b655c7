//! Key hints.

use crate::ui::input::{Command, Hotspot, Keymap};

/// A key and what it does. A click on it does the same.
pub struct Hint {
    pub key: String,
    pub does: String,
    pub hotspot: Hotspot,
}

impl Keymap {
    pub fn hint(&self, command: Command, does: impl Into<String>) -> Hint {
        Hint { key: self.label(command), does: does.into(), hotspot: command.into() }
    }
}

impl Hint {
    /// Hints as one line of plain text.
    pub fn across(hints: &[Self]) -> String {
        hints.iter().map(Self::to_string).collect::<Vec<_>>().join("   ")
    }
}

impl std::fmt::Display for Hint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.key, self.does)
    }
}
