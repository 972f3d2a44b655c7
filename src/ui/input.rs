//! What a user does, whatever window or script it comes from.

use std::fmt;
use std::str::FromStr;

use glam::{IVec2, ivec2};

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

impl Key {
    /// Its name in a script or a settings file.
    pub(super) fn word(self) -> String {
        match self {
            Self::Char(character) if character != ' ' => character.into(),
            named => named.to_string().to_lowercase(),
        }
    }
}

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

/// Input written as words, such as `right*20 f2 click:100,80`. Its positions are logical pixels.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Input>);

impl Script {
    /// The most inputs that a script may hold, with its repeats written out.
    const MAX_INPUTS: usize = 100_000;

    /// The inputs, for a window whose hiDPI factor is `scale`.
    pub fn inputs(&self, scale: f32) -> impl Iterator<Item = Input> {
        let device = move |at: IVec2| (at.as_vec2() * scale).as_ivec2();
        self.0.iter().map(move |&input| match input {
            Input::Hover(at) => Input::Hover(device(at)),
            Input::Press(at) => Input::Press(device(at)),
            Input::Release(at) => Input::Release(device(at)),
            other => other,
        })
    }
}

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut inputs = Vec::new();
        for word in text.split_whitespace() {
            let (body, times) = match word.rsplit_once('*') {
                Some((body, times)) if !body.is_empty() => (
                    body,
                    times.parse().map_err(|_| {
                        format!("{word:?} has no count; expected the form right*20")
                    })?,
                ),
                _ => (word, 1),
            };
            let point = |pair: &str| {
                let parsed = pair
                    .split_once(',')
                    .and_then(|(x, y)| Some(ivec2(x.parse().ok()?, y.parse().ok()?)));
                parsed.ok_or_else(|| {
                    format!("{word:?} has no position; expected the form click:100,80")
                })
            };
            let once = match body.split_once(':') {
                Some(("hover", at)) => vec![Input::Hover(point(at)?)],
                Some(("wheel", notches)) => {
                    vec![Input::Wheel(notches.parse().map_err(|_| {
                        format!("{word:?} has no count; expected the form wheel:-2")
                    })?)]
                }
                Some(("click", at)) => [Input::Hover, Input::Press, Input::Release]
                    .into_iter()
                    .map(|input| point(at).map(input))
                    .collect::<Result<_, _>>()?,
                _ => vec![Input::Key(body.parse()?)],
            };
            if once.len().saturating_mul(times) > Self::MAX_INPUTS - inputs.len() {
                return Err(format!("too many keys; expected at most {}", Self::MAX_INPUTS));
            }
            inputs.extend(once.repeat(times));
        }
        Ok(Self(inputs))
    }
}
