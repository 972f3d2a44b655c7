//! Key hints.

use crate::ui::context::Theme;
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
    /// The space between two hints in a row.
    pub(super) fn gap(theme: &Theme) -> i32 {
        theme.columns(3) / 2
    }

    /// The width of hints in one row.
    pub fn width(hints: &[Self], theme: &Theme) -> i32 {
        let each = hints.iter().map(|hint| theme.text.width(&hint.to_string()) + Self::gap(theme));
        (each.sum::<i32>() - Self::gap(theme)).max(0)
    }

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
