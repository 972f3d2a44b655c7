//! Code page 437, the character set of the IBM PC, and fonts from sheets in its order.

use super::error::Problem;
use super::{Font, FontError};
use crate::gfx::{Image, Sheet};

/// The character that each byte shows in code page 437, with the symbols at 1 to 31 and 127.
///
/// ```
/// assert_eq!([1, 65, 219].map(|byte| deepwick::gfx::CP437[byte]), ['☺', 'A', '█']);
/// ```
#[rustfmt::skip]
pub const CP437: [char; 256] = [
    '\0', '☺', '☻', '♥', '♦', '♣', '♠', '•', '◘', '○', '◙', '♂', '♀', '♪', '♫', '☼',
    '►', '◄', '↕', '‼', '¶', '§', '▬', '↨', '↑', '↓', '→', '←', '∟', '↔', '▲', '▼',
    ' ', '!', '"', '#', '$', '%', '&', '\'', '(', ')', '*', '+', ',', '-', '.', '/',
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ':', ';', '<', '=', '>', '?',
    '@', 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J', 'K', 'L', 'M', 'N', 'O',
    'P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X', 'Y', 'Z', '[', '\\', ']', '^', '_',
    '`', 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o',
    'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z', '{', '|', '}', '~', '⌂',
    'Ç', 'ü', 'é', 'â', 'ä', 'à', 'å', 'ç', 'ê', 'ë', 'è', 'ï', 'î', 'ì', 'Ä', 'Å',
    'É', 'æ', 'Æ', 'ô', 'ö', 'ò', 'û', 'ù', 'ÿ', 'Ö', 'Ü', '¢', '£', '¥', '₧', 'ƒ',
    'á', 'í', 'ó', 'ú', 'ñ', 'Ñ', 'ª', 'º', '¿', '⌐', '¬', '½', '¼', '¡', '«', '»',
    '░', '▒', '▓', '│', '┤', '╡', '╢', '╖', '╕', '╣', '║', '╗', '╝', '╜', '╛', '┐',
    '└', '┴', '┬', '├', '─', '┼', '╞', '╟', '╚', '╔', '╩', '╦', '╠', '═', '╬', '╧',
    '╨', '╤', '╥', '╙', '╘', '╒', '╓', '╫', '╪', '┘', '┌', '█', '▄', '▌', '▐', '▀',
    'α', 'ß', 'Γ', 'π', 'Σ', 'σ', 'µ', 'τ', 'Φ', 'Θ', 'Ω', 'δ', '∞', 'φ', 'ε', '∩',
    '≡', '±', '≥', '≤', '⌠', '⌡', '÷', '≈', '°', '∙', '·', '√', 'ⁿ', '²', '■', '\u{a0}',
];

/// Other characters that a cell stands for: beta, mu, the ohm sign and so on.
const ALIASES: [(char, u8); 9] = [
    ('\u{3b2}', 225),
    ('\u{3bc}', 230),
    ('\u{2126}', 234),
    ('∑', 228),
    ('∅', 237),
    ('\u{3d5}', 237),
    ('∈', 238),
    ('▶', 16),
    ('◀', 17),
];

impl Font {
    /// A fixed-width font from an image of 16 by 16 cells in the order of [`CP437`].
    ///
    /// Text is given in Unicode, as for any font. Colours are treated as in
    /// [`from_sheet`](Self::from_sheet).
    ///
    /// ```
    /// use deepwick::gfx::{Color, DrawList, Font, Image, ivec2};
    ///
    /// # let image = Image::from_fn(ivec2(128, 256), |_| Color::BLACK)?;
    /// let font = Font::cp437(&image)?.enlarged(2);
    /// assert_eq!(font.cell_size(), ivec2(16, 32));
    /// DrawList::new(ivec2(640, 480)).cell(&font, ivec2(0, 0), '☺', Color::WHITE, Color::BLACK);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cp437(image: &Image) -> Result<Self, FontError> {
        let cell = image.size() / 16;
        let sheet = Sheet::new(image, cell).ok().filter(|_| cell * 16 == image.size());
        let sheet = sheet.ok_or(FontError(Problem::NotCp437(image.size())))?;
        let named = CP437.iter().copied().zip(0..=255).chain(ALIASES);
        let cells =
            named.filter_map(|(character, byte)| Some((character, sheet.get(byte.into())?)));
        Self::fixed_width(&sheet, cells.collect())
    }
}
