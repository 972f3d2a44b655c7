//! Characters that text treats specially.

use unicode_linebreak::{BreakClass, break_property};

/// Whether it draws nothing and takes no room: soft hyphens, zero-width spaces, joiners, direction
/// marks, variation selectors, tags and the byte order mark.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xad | 0x34f | 0x61c | 0x180b..=0x180f | 0x200b..=0x200f | 0x202a..=0x202e
            | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xfff9..=0xfffb
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// Whether it ends a line.
pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether it is a space that is dropped at the end of a line. A no-break space is not.
pub(super) fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// Whether it is part of the letter before it, as an accent is.
pub(super) fn is_mark(character: char) -> bool {
    use BreakClass::*;
    match break_property(character.into()) {
        CombiningMark | ZeroWidthJoiner | EmojiModifier | HangulVJamo | HangulTJamo => true,
        // This class holds both the letters and the marks of Thai, Lao, Myanmar, Khmer and Tai.
        ComplexContext => matches!(
            u32::from(character),
            0xe31 | 0xe33..=0xe3a | 0xe47..=0xe4e | 0xeb1 | 0xeb3..=0xebc | 0xec8..=0xece
                | 0x102b..=0x103e | 0x1056..=0x1059 | 0x105e..=0x1060 | 0x1062..=0x1064
                | 0x1067..=0x106d | 0x1071..=0x1074 | 0x1082..=0x108d | 0x108f | 0x109a..=0x109d
                | 0x17b4..=0x17d3 | 0x17dd | 0x1a55..=0x1a7c
        ),
        // Marks that span two letters, and the voicing marks of half-width kana.
        _ => matches!(u32::from(character), 0x35c..=0x362 | 0xff9e | 0xff9f),
    }
}

/// A commoner character that looks the same, for a font that lacks this one.
pub(super) fn look_alike(character: char) -> Option<char> {
    match character {
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{2010}' | '\u{2011}' => Some('-'),
        _ => None,
    }
}
