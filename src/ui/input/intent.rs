//! What a key or a click means, given the key map and what was drawn under the pointer.

use super::{Command, Hotspot, Keymap, Verb};
use crate::window::Input;
use crate::world::Pos;

/// What the user wants, however it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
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
    /// The pointer is over this verb's button.
    PointAtVerb(Verb),
    Click(Pos),
    /// Notches of the wheel, away from the user.
    Scroll(i32),
}

impl Intent {
    pub fn from_input(input: Input, hotspot: Option<Hotspot>, keys: &Keymap) -> Option<Self> {
        match (input, hotspot) {
            (Input::Key(key), _) => keys.command(key).map(Self::Do),
            (Input::Repeat(key), _) => keys.command(key).filter(|it| it.repeats()).map(Self::Again),
            (Input::Press(_), Some(Hotspot::Button(intent))) => Some(intent),
            (Input::Press(at), Some(Hotspot::Map(camera))) => Some(Self::Click(camera.cell_at(at))),
            (Input::Hover(at), Some(Hotspot::Map(camera))) => {
                Some(Self::Point(Some(camera.cell_at(at))))
            }
            (Input::Hover(_), Some(Hotspot::Button(Self::Click(pos)))) => {
                Some(Self::Point(Some(pos)))
            }
            (Input::Hover(_), Some(Hotspot::Button(Self::Do(Command::Verb(verb))))) => {
                Some(Self::PointAtVerb(verb))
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
