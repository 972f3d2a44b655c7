//! Colours, and the integer arithmetic on them that every kernel shares.

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// ```
/// use deepwick::gfx::Color;
///
/// let amber = Color::rgb(255, 176, 64);
/// assert_eq!(amber, Color::hex(0xffb040));
/// assert_eq!(amber.times(Color::WHITE), amber);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color(u32);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Opaque white. As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xff_ffff);
    /// Nothing at all. This is the default.
    pub const CLEAR: Self = Self(0);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    /// A colour whose `alpha` runs from 0, invisible, to 255, opaque.
    #[inline]
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self(u32::from_be_bytes([alpha, red, green, blue]))
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    /// The colour as an output pixel, `0x00RRGGBB`.
    #[inline]
    pub const fn to_hex(self) -> u32 {
        self.0 & 0xff_ffff
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn channels(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }

    /// How opaque the colour is.
    #[inline]
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The same colour with another alpha.
    #[inline]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self(self.to_hex() | (alpha as u32) << 24)
    }

    /// The product of two colours, as when one lights the other.
    #[inline]
    pub fn times(self, other: Self) -> Self {
        self.zip(other, product)
    }

    /// The sum of two colours, as far as white, as when two lights meet.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    /// The colour that lies `amount / 255` of the way to `other`.
    #[inline]
    pub fn mix(self, other: Self, amount: u8) -> Self {
        let amount = u32::from(amount);
        self.zip(other, |a, b| {
            ((u32::from(a) * (255 - amount) + u32::from(b) * amount + 127) / 255) as u8
        })
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u8, u8) -> u8) -> Self {
        let channel = |shift: u32| {
            u32::from(join((self.0 >> shift) as u8, (other.0 >> shift) as u8)) << shift
        };
        Self(channel(24) | channel(16) | channel(8) | channel(0))
    }

    /// The colour as `0xAARRGGBB`.
    #[inline]
    pub(super) const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The form in which images are stored: premultiplied, under a top byte of `255 - alpha`.
    #[inline(always)]
    pub(super) fn to_texel(self) -> u32 {
        // Two channels at a time, rounded exactly as `product` does. A loop of this is vectorised.
        let times_alpha = |pair: u32| {
            let sum = (pair & 0xff_00ff) * (self.0 >> 24) + 0x80_0080;
            (sum + (sum >> 8 & 0xff_00ff)) >> 8 & 0xff_00ff
        };
        !self.0 & CLEAR_TEXEL | times_alpha(self.0) | times_alpha(self.0 >> 8 & 0xff) << 8
    }

    /// The colour whose texel is nearest to `texel`.
    pub(super) fn from_texel(texel: u32) -> Self {
        let [alpha, red, green, blue] = (texel ^ CLEAR_TEXEL).to_be_bytes();
        let whole = u32::from(alpha);
        let straight = |channel: u8| {
            (u32::from(channel) * 255 + whole / 2).checked_div(whole).map_or(0, |n| n.min(255))
                as u8
        };
        Self::rgba(straight(red), straight(green), straight(blue), alpha)
    }
}

/// The texel of [`Color::CLEAR`].
pub(super) const CLEAR_TEXEL: u32 = 0xff00_0000;

#[inline]
fn product(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

impl From<[u8; 3]> for Color {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::rgb(red, green, blue)
    }
}

impl From<[u8; 4]> for Color {
    fn from([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::rgba(red, green, blue, alpha)
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        color.channels()
    }
}

impl std::fmt::Debug for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}{:02x}", self.to_hex(), self.alpha())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_texel_is_the_rounded_product_and_survives_being_read_back() {
        for (level, alpha) in (0..=255).flat_map(|level| (0..=255).map(move |alpha| (level, alpha)))
        {
            let texel = Color::rgba(level, !level, level / 2, alpha).to_texel();
            let [red, green, blue] = [level, !level, level / 2].map(|c| product(c, alpha));
            assert_eq!(texel.to_be_bytes(), [!alpha, red, green, blue]);
            assert_eq!(Color::from_texel(texel).to_texel(), texel);
        }
    }
}
