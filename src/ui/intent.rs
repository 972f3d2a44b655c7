//! What a key or a click means, given the key map and what was drawn under the pointer.

use glam::IVec2;

use super::keymap::{Command, Keymap};
use super::{Input, Key};
use crate::gfx::{Camera, Rect};
use crate::world::Pos;

/// Something on the screen that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A hint or a button, which a click makes this intent.
    Button(Intent),
    /// A hint for a key that is not in the key map.
    Key(Key),
    /// A map, which stands for whichever cell is under the pointer.
    Map(Camera),
    /// The face of a panel, which keeps clicks from what is under it.
    Panel,
}

/// What the user wants, however it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Do(Command),
    /// The same again, because a key is held.
    Again(Command),
    /// Moves a list's cursor to a row.
    Select(usize),
    /// Takes a row.
    Choose(usize),
    /// Steps a row's value up or down.
    Adjust(usize, i32),
    /// The pointer is over this cell, or over none.
    Point(Option<Pos>),
    Click(Pos),
    /// Notches of the wheel, away from the user.
    Scroll(i32),
}

/// The targets of one frame, from back to front.
#[derive(Default)]
pub(crate) struct Targets(pub Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, pixel: IVec2) -> Option<Target> {
        self.0.iter().rfind(|(rect, _)| rect.contains(pixel)).map(|found| found.1)
    }
}

impl Intent {
    pub fn of(input: Input, target: Option<Target>, keys: &Keymap) -> Option<Self> {
        match (input, target) {
            (Input::Key(key), _) => keys.command(key).map(Self::Do),
            (Input::Repeat(key), _) => keys.command(key).filter(|it| it.repeats()).map(Self::Again),
            (Input::Press(_), Some(Target::Button(intent))) => Some(intent),
            (Input::Press(at), Some(Target::Map(camera))) => Some(Self::Click(camera.cell_at(at))),
            (Input::Hover(at), Some(Target::Map(camera))) => {
                Some(Self::Point(Some(camera.cell_at(at))))
            }
            (Input::Hover(_), Some(Target::Button(Self::Click(pos)))) => {
                Some(Self::Point(Some(pos)))
            }
            (Input::Hover(_), _) => Some(Self::Point(None)),
            (Input::Wheel(notches), _) => Some(Self::Scroll(notches)),
            _ => None,
        }
    }

    /// Its command, whether fresh or held.
    pub fn command(self) -> Option<Command> {
        if let Self::Do(command) | Self::Again(command) = self { Some(command) } else { None }
    }
}

impl From<Command> for Target {
    fn from(command: Command) -> Self {
        Self::Button(Intent::Do(command))
    }
}
