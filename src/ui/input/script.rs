//! Input written as text, for `deepwick shot` and for tests.

use std::str::FromStr;

use glam::{IVec2, ivec2};

use crate::window::Input;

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
