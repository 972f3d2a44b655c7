//! From a key or a click to what the user wants.

mod hotspot;
mod intent;
mod keymap;
mod list;
mod script;
mod verb;

pub use hotspot::{Hotspot, Hotspots};
pub use intent::Intent;
pub use keymap::{Command, Keymap};
pub use list::{ListAction, navigate_list};
pub use script::Script;
pub use verb::{Verb, work_at_hand};
