//! Where a line may break, by Unicode's rules, asked one character at a time.

use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::characters;

/// What may happen just before a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Break {
    /// A line may end here.
    Allowed,
    /// A line ends here only if the word is too long for one.
    IfTooLong,
    /// This is the middle of a letter.
    Never,
}

/// The library takes one string, but a paragraph is many and joining them would allocate. So this
/// keeps the few characters that the next break can depend on, and asks the library about those.
///
/// They are a letter, or a pair that the rules treat as one, each with its last mark, and a space.
#[derive(Default)]
pub(super) struct Breaker {
    /// Those characters as UTF-8, with room for one more.
    recent: [u8; 24],
    len: usize,
    /// Where the last character starts in `recent`, and its class.
    last: Option<(usize, BreakClass)>,
    /// The class of the letter in `recent`, while it is alone and could start a pair.
    single: Option<BreakClass>,
}

impl Breaker {
    /// Takes the next character, and says what may happen before it.
    #[inline]
    pub fn push(&mut self, character: char) -> Break {
        use BreakClass::*;
        let class = break_property(character.into());
        let (last_start, last) = self.last.unwrap_or((0, Space));
        let pairs = matches!(
            (self.single, class),
            (Some(HebrewLetter), Hyphen | After) | (Some(RegionalIndicator), RegionalIndicator)
        );
        // Most of a text is the inside or the end of a word, where there is no need to ask.
        let verdict = if last == Alphabetic && matches!(class, Alphabetic | Space) {
            Break::IfTooLong
        } else if last != Space && characters::is_mark(character) {
            Break::Never
        } else if self.allows(character) {
            Break::Allowed
        } else if last == ZeroWidthJoiner || pairs && class == RegionalIndicator {
            Break::Never
        } else {
            Break::IfTooLong
        };
        let start = match (last, class) {
            (Space, Space) => last_start,
            (_, Space) => self.len,
            (Space, _) => 0,
            (CombiningMark | ZeroWidthJoiner, CombiningMark | ZeroWidthJoiner) => last_start,
            (_, CombiningMark | ZeroWidthJoiner) => self.len,
            _ if pairs => self.len,
            _ => 0,
        };
        if !matches!(class, CombiningMark | ZeroWidthJoiner) {
            self.single = (start == 0).then_some(class);
        }
        self.len = start + character.encode_utf8(&mut self.recent[start..]).len();
        self.last = Some((start, class));
        verdict
    }

    #[inline(never)]
    fn allows(&mut self, character: char) -> bool {
        let end = self.len + character.encode_utf8(&mut self.recent[self.len..]).len();
        str::from_utf8(&self.recent[..end])
            .is_ok_and(|text| linebreaks(text).any(|(at, _)| at == self.len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every sequence of five characters from the classes whose rules look further back than one.
    #[test]
    fn it_agrees_with_the_library_reading_the_whole_text() {
        let alphabet: Vec<char> =
            "aא-|🇫 \u{301}\u{200d}\u{200b}\u{a0}(\"」々—字1".chars().collect();
        for number in 0..alphabet.len().pow(5) {
            let letter = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
            let text: String = (0..5).map(letter).collect();
            let mut breaker = Breaker::default();
            for (at, character) in text.char_indices() {
                let verdict = breaker.push(character);
                let allowed = linebreaks(&text).any(|(place, _)| place == at);
                let kept_whole = verdict == Break::Never && characters::is_mark(character);
                assert!(kept_whole || allowed == (verdict == Break::Allowed), "{text:?} at {at}");
            }
        }
    }
}
