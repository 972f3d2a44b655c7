//! Keys, the mouse and changes of size.

use std::fmt;
use std::str::FromStr;

use glam::IVec2;

/// One thing that a user did. Positions are in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key went down.
    Key(Key),
    /// A key that is being held repeated.
    Repeat(Key),
    /// The pointer moved.
    Hover(IVec2),
    /// The main button went down.
    Press(IVec2),
    /// The main button came up.
    Release(IVec2),
    /// The wheel turned this many notches away from the user.
    Wheel(i32),
    /// The window has a new size, in device pixels, or a new hiDPI factor.
    Resize(IVec2, f32),
}

/// A key. One that types a character is known by that character, so every layout works.
///
/// It prints as its name, such as `Enter` or `F2`, and parses from that name in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the rest are named as they are on the keyboard")]
pub enum Key {
    Char(char),
    /// A function key, from 1 to 12.
    F(u8),
    /// A digit of the numpad, from 1 to 9, with Num Lock on or off.
    Pad(u8),
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Esc,
    Tab,
}

const NAMED: [(&str, Key); 12] = [
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("home", Key::Home),
    ("end", Key::End),
    ("pgup", Key::PageUp),
    ("pgdn", Key::PageDown),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("tab", Key::Tab),
    ("space", Key::Char(' ')),
];

impl FromStr for Key {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let name = word.to_ascii_lowercase();
        let numbered = |prefix, last| {
            name.strip_prefix(prefix)?.parse().ok().filter(|n| (1..=last).contains(n))
        };
        (word.parse().ok().map(Self::Char))
            .or_else(|| NAMED.iter().find(|named| named.0 == name).map(|named| named.1))
            .or_else(|| numbered("f", 12).map(Self::F))
            .or_else(|| numbered("kp", 9).map(Self::Pad))
            .ok_or_else(|| {
                let names = NAMED.map(|named| named.0).join(" ");
                format!("no key is named {word:?}; expected one character, f1 to f12, kp1 to kp9, or one of: {names}")
            })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|named| named.1 == *self), self) {
            (Some((name, _)), _) => write!(f, "{}{}", name[..1].to_ascii_uppercase(), &name[1..]),
            (_, Self::Char(character)) => write!(f, "{character}"),
            (_, Self::F(number)) => write!(f, "F{number}"),
            (_, Self::Pad(digit)) => write!(f, "kp{digit}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}
