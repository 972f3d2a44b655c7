//! The places on the screen that answer to the pointer.

use glam::IVec2;

use super::{Command, Intent};
use crate::gfx::{Camera, Rect};
use crate::window::Key;

/// Something on the screen that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotspot {
    /// A hint or a button, on which a click gives this intent.
    Button(Intent),
    /// A hint for a key that is not in the key map.
    Key(Key),
    /// A map, which stands for whichever cell is under the pointer.
    Map(Camera),
    /// The face of a panel, which keeps clicks from what is under it.
    Panel,
}

/// The hotspots of one frame, from back to front.
#[derive(Default)]
pub struct Hotspots(Vec<(Rect, Hotspot)>);

impl Hotspots {
    pub fn add(&mut self, rect: Rect, hotspot: Hotspot) {
        self.0.push((rect, hotspot));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The front one at `pixel`.
    pub fn at(&self, pixel: IVec2) -> Option<Hotspot> {
        self.0.iter().rfind(|(rect, _)| rect.contains(pixel)).map(|found| found.1)
    }
}

impl From<Command> for Hotspot {
    fn from(command: Command) -> Self {
        Self::Button(Intent::Do(command))
    }
}
