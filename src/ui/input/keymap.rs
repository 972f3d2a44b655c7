//! Which key means what.

use super::Verb;
use crate::window::Key::{self, Char, F, Pad};
use crate::world::Direction::{self, *};

/// What a key, or a click on its hint, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    Wait,
    Verb(Verb),
    SwitchLantern,
    Explore,
    Rest,
    Stairs,
    PickUp,
    Fire,
    Pack,
    /// Uses one of the first rows of the pack, or in the pack, moves a row there.
    QuickSlot(usize),
    Character,
    Throw,
    Drop,
    Look,
    /// Or, where there is nothing to choose, attack the nearest enemy.
    NextTarget,
    Map,
    Describe,
    Messages,
    ZoomIn,
    ZoomOut,
    Mute,
    Options,
    Reveal,
    NextView,
    Profiler,
    Scores,
    Reload,
    SavedRuns,
    NewRun,
    SameSeed,
    FloorBack,
    Quit,
    Help,
    Confirm,
    Cancel,
}

/// Each command, its name in the settings file, what it does, and its own keys.
const TABLE: &[(Command, &str, &str, &[Key])] = &[
    (Command::Move(NorthWest), "north-west", "north-west", &[Key::Home, Char('y'), Pad(7)]),
    (Command::Move(North), "north", "north", &[Key::Up, Char('w'), Char('k'), Pad(8)]),
    (Command::Move(NorthEast), "north-east", "north-east", &[Key::PageUp, Char('u'), Pad(9)]),
    (Command::Move(West), "west", "west", &[Key::Left, Char('a'), Char('h'), Pad(4)]),
    (Command::Wait, "wait", "wait", &[Char('.'), Pad(5)]),
    (Command::Move(East), "east", "east", &[Key::Right, Char('d'), Char('l'), Pad(6)]),
    (Command::Move(SouthWest), "south-west", "south-west", &[Key::End, Char('b'), Pad(1)]),
    (Command::Move(South), "south", "south", &[Key::Down, Char('s'), Char('j'), Pad(2)]),
    (Command::Move(SouthEast), "south-east", "south-east", &[Key::PageDown, Char('n'), Pad(3)]),
    (Command::Verb(Verb::Shutter), "shutter", "shutter lantern", &[Char('1')]),
    (Command::Verb(Verb::Open), "open", "open lantern", &[Char('2')]),
    (Command::Verb(Verb::Flare), "flare", "flare lantern", &[Char('3')]),
    (Command::Verb(Verb::Hood), "hood", "aim the beam", &[Char('4')]),
    (Command::Verb(Verb::SetDown), "set-down", "set down, take back", &[Char('5')]),
    (Command::Verb(Verb::Throw), "throw-lantern", "throw lantern", &[Char('6')]),
    (Command::Verb(Verb::Work), "work", "work the next cell", &[Char('C')]),
    (Command::SwitchLantern, "switch-lantern", "shutter or open", &[Char('c')]),
    (Command::Explore, "explore", "explore", &[Char('x')]),
    (Command::Rest, "rest", "rest", &[Char('r')]),
    (Command::Stairs, "stairs", "stairs", &[Char('>')]),
    (Command::PickUp, "pick-up", "pick up", &[Char('g')]),
    (Command::Fire, "shoot", "shoot", &[Char('f')]),
    (Command::Pack, "pack", "pack", &[Char('i')]),
    (Command::QuickSlot(0), "quick-1", "quick slot A", &[Char('7')]),
    (Command::QuickSlot(1), "quick-2", "quick slot B", &[Char('8')]),
    (Command::QuickSlot(2), "quick-3", "quick slot C", &[Char('9')]),
    (Command::Character, "character", "character sheet", &[Char('@')]),
    (Command::Throw, "throw", "throw from pack", &[Char('t')]),
    (Command::Drop, "put-down", "put down from pack", &[Char('p')]),
    (Command::Look, "look", "look", &[Char('v')]),
    (Command::NextTarget, "next-target", "attack, next target", &[Key::Tab]),
    (Command::Map, "map", "map", &[Char('m')]),
    (Command::Describe, "describe", "describe in words", &[Char('e')]),
    (Command::Messages, "messages", "messages", &[Char('M')]),
    (Command::ZoomIn, "zoom-in", "zoom in", &[Char('+'), Char('=')]),
    (Command::ZoomOut, "zoom-out", "zoom out", &[Char('-')]),
    (Command::Mute, "mute", "mute", &[Char('0')]),
    (Command::Options, "settings", "settings", &[Char('o')]),
    (Command::Reveal, "reveal", "reveal (unscored)", &[F(1)]),
    (Command::NextView, "next-view", "next view", &[F(2)]),
    (Command::Profiler, "frame-times", "frame times", &[F(3)]),
    (Command::Scores, "scores", "high scores", &[F(4)]),
    (Command::Reload, "reload", "reload tiles", &[F(5)]),
    (Command::SavedRuns, "saved-runs", "saved runs", &[F(6)]),
    (Command::NewRun, "new-run", "new run", &[Char('R')]),
    (Command::SameSeed, "same-seed", "same seed again", &[Char('z')]),
    (Command::FloorBack, "floor-back", "replay: floor back", &[Char('<')]),
    (Command::Quit, "quit", "quit from a menu", &[Char('q')]),
    (Command::Help, "help", "help", &[Char('?')]),
    (Command::Confirm, "confirm", "confirm", &[Key::Enter, Char(' ')]),
    (Command::Cancel, "cancel", "close, or menu", &[Key::Esc]),
];

impl Command {
    /// Every command, in the order of the help page.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        TABLE[self.row()].1
    }

    /// What it does, in a word or two.
    pub fn does(self) -> &'static str {
        TABLE[self.row()].2
    }

    /// Whether holding its key does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Wait | Self::NextTarget)
    }

    /// Whether menus need it to be usable by keyboard.
    pub fn is_essential(self) -> bool {
        matches!(self, Self::Confirm | Self::Cancel)
    }

    fn row(self) -> usize {
        TABLE.iter().position(|row| row.0 == self).expect("every command is in the table")
    }
}

/// The keys of each command. No key has two commands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<Vec<Key>>);

impl Default for Keymap {
    fn default() -> Self {
        Self(TABLE.iter().map(|row| row.3.to_vec()).collect())
    }
}

impl Keymap {
    /// The most keys that one command has.
    pub const MAX_KEYS: usize = 8;

    /// What `key` asks for. A capital that is not bound acts as its small letter.
    pub fn command(&self, key: Key) -> Option<Command> {
        self.owner(key).or_else(|| match key {
            Char(letter) => self.owner(Char(letter.to_lowercase().next()?)),
            _ => None,
        })
    }

    /// The command that has exactly this key.
    pub fn owner(&self, key: Key) -> Option<Command> {
        Command::all().zip(&self.0).find(|(_, keys)| keys.contains(&key)).map(|found| found.0)
    }

    /// A command's keys. Hints show the first.
    pub fn keys(&self, command: Command) -> &[Key] {
        &self.0[command.row()]
    }

    /// Gives a command these keys and no others, taking them from whatever had them.
    pub fn bind(&mut self, command: Command, keys: Vec<Key>) {
        self.0.iter_mut().for_each(|held| held.retain(|key| !keys.contains(key)));
        self.0[command.row()] = keys;
    }

    /// The essential command that has no key, if there is one.
    pub fn essential_without_key(&self) -> Option<Command> {
        Command::all().find(|&command| command.is_essential() && self.keys(command).is_empty())
    }

    /// The name of the key to show for a command.
    pub fn label(&self, command: Command) -> String {
        self.keys(command).first().map_or("(no key)".into(), Key::to_string)
    }

    /// The names of all its keys.
    pub fn labels(&self, command: Command) -> String {
        match self.keys(command) {
            [] => self.label(command),
            keys => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
        }
    }
}
