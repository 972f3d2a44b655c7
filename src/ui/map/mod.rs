//! The picture of a run. An observation becomes a `Scene`, a `View` draws that, and marks and effects
//! go over it.

mod cell_hash;
mod effects;
mod embers;
mod framing;
mod hud;
mod layout;
#[cfg(test)]
mod light_tests;
mod lighting;
mod marks;
mod motion;
mod preview_marks;
mod run_view;
mod scene;
mod sightings;
mod sounds;
#[cfg(test)]
mod tests;
mod text_map;
mod view;

pub use hud::{Hud, Note};
use layout::Panes;
pub use marks::Pointing;
pub use run_view::{ActionReport, RunView};
pub use text_map::text_map;
pub use view::next_zoom;
