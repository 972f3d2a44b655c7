//! A row of a dialog.

use super::{Icon, palette};
use crate::gfx::Color;

/// One of a dialog's choices.
pub struct DialogRow {
    pub(super) icon: Option<Icon>,
    /// The key that selects it, with a space after it.
    pub(super) key: String,
    pub(super) text: String,
    pub(super) color: Color,
    /// What stands at its right end.
    pub(super) value: String,
    pub(super) adjustable: bool,
}

impl DialogRow {
    pub fn new(text: impl Into<String>, value: impl ToString) -> Self {
        Self {
            icon: None,
            key: String::new(),
            text: text.into(),
            color: palette::TEXT,
            value: value.to_string(),
            adjustable: false,
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn key(self, key: char) -> Self {
        Self { key: format!("{key} "), ..self }
    }

    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same row with arrows that step its value.
    pub fn adjustable(self) -> Self {
        Self { adjustable: true, ..self }
    }

    /// Its value as plain text.
    pub(super) fn printed_value(&self) -> String {
        if self.adjustable { format!("‹ {:^7} ›", self.value) } else { self.value.clone() }
    }
}
