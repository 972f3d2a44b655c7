//! Which key means what.

use super::Key::{self, Char, F, Pad};
use crate::game::Lantern;
use crate::world::Direction::{self, *};

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Move(Direction),
    Wait,
    Stairs,
    Explore,
    Rest,
    Shine(Lantern),
    Shutter,
    Pack,
    Fire,
    PickUp,
    Look,
    NextTarget,
    Reveal,
    NextView,
    Reload,
    NewRun,
    Help,
    Confirm,
    Cancel,
}

/// Each command, its keys, and its line on the help page.
pub(super) const BINDINGS: &[(Command, &[Key], &str)] = &[
    (Command::Move(North), &[Key::Up, Char('w'), Char('k'), Pad(8)], ""),
    (Command::Move(South), &[Key::Down, Char('s'), Char('j'), Pad(2)], ""),
    (Command::Move(West), &[Key::Left, Char('a'), Char('h'), Pad(4)], ""),
    (Command::Move(East), &[Key::Right, Char('d'), Char('l'), Pad(6)], ""),
    (Command::Move(NorthWest), &[Key::Home, Char('y'), Pad(7)], ""),
    (Command::Move(NorthEast), &[Key::PageUp, Char('u'), Pad(9)], ""),
    (Command::Move(SouthWest), &[Key::End, Char('b'), Pad(1)], ""),
    (Command::Move(SouthEast), &[Key::PageDown, Char('n'), Pad(3)], ""),
    (Command::Wait, &[Char('.'), Pad(5)], "wait a turn"),
    (Command::Shine(Lantern::Shuttered), &[Char('1')], "shutter the lantern"),
    (Command::Shine(Lantern::Open), &[Char('2')], "open it"),
    (Command::Shine(Lantern::Flaring), &[Char('3')], "flare it"),
    (Command::Shutter, &[Char('c')], "shutter or open it"),
    (Command::Pack, &[Char('i')], "pack"),
    (Command::Fire, &[Char('f')], "shoot or throw"),
    (Command::PickUp, &[Char('g')], "pick up, or pray"),
    (Command::Look, &[Char('v')], "look, or travel"),
    (Command::NextTarget, &[Key::Tab], ""),
    (Command::Rest, &[Char('r')], "rest until healed"),
    (Command::Explore, &[Char('x')], "explore"),
    (Command::Stairs, &[Char('>')], "take or find stairs"),
    (Command::Reveal, &[F(1)], "reveal map (unscored)"),
    (Command::NextView, &[F(2)], "next view"),
    (Command::Reload, &[F(5)], "reload tiles"),
    (Command::NewRun, &[Char('R')], "new run"),
    (Command::Help, &[Char('?')], "help"),
    (Command::Confirm, &[Key::Enter], ""),
    (Command::Cancel, &[Key::Esc], "close, or pause"),
];

impl Command {
    /// What `key` is bound to. A capital that is not bound acts as its small letter.
    pub fn of(key: Key) -> Option<Self> {
        let find =
            |key| BINDINGS.iter().find(|binding| binding.1.contains(&key)).map(|binding| binding.0);
        find(key).or_else(|| {
            if let Char(letter) = key { find(Char(letter.to_ascii_lowercase())) } else { None }
        })
    }

    /// The key to show for it.
    pub fn key(self) -> Key {
        BINDINGS.iter().find(|binding| binding.0 == self).expect("every command is bound").1[0]
    }

    /// Whether holding its key does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Wait)
    }
}
