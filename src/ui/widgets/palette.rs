//! The interface's colours, and their contrast. Those of monsters and terrain are in the content
//! tables.

use crate::gfx::Color;
use crate::store::Tone;

pub const PANEL: Color = Color::hex(0x14_101c);
/// Behind text that lies on the map. Over white it still leaves `FAINT` a contrast of 4.5.
pub const PLATE: Color = Color::rgba(20, 16, 28, 226);
/// A hollow in a panel.
pub const WELL: Color = Color::hex(0x0a_0810);
pub const RULE: Color = Color::hex(0x3c_3c50);
pub const TRACK: Color = Color::hex(0x26_2436);
/// Behind the row that is chosen.
pub const CHOSEN: Color = Color::hex(0x34_2a30);
pub const SHADE: Color = Color::rgba(6, 4, 10, 150);

pub const TEXT: Color = Color::hex(0xd7_d7cd);
pub const FAINT: Color = Color::hex(0x9c_a0b0);
/// The words of a button that would be refused.
pub const DISABLED: Color = Color::hex(0x80_8294);
pub const BRIGHT: Color = Color::hex(0xff_fcf0);
pub const GOLD: Color = Color::hex(0xff_bc3c);
pub const DANGER: Color = Color::hex(0xff_7a6a);
pub const GOOD: Color = Color::hex(0x8c_d47c);

pub const HEALTH: Color = Color::hex(0xa0_2c34);
pub const OIL: Color = Color::hex(0x8a_5a14);
pub const GLOOM: Color = Color::hex(0x5a_3484);

/// The colour of remembered cells, and of shadows.
pub const MEMORY: Color = Color::rgb(150, 160, 210);
/// The light in shadows, and on remembered ground. It is cold, to set off the flames.
pub const SHADOW: Color = Color::rgb(122, 146, 222);
/// That of a cell that is seen and has no light of its own.
pub const AMBIENT: Color = Color::rgb(220, 205, 215);
/// The rim round a figure that stands in the dark, and in the light.
pub const RIM: Color = Color::rgb(178, 184, 212);
pub const LIT_RIM: Color = Color::rgb(240, 180, 110);
/// Marks the cells on which the player would be noticed. No loot has this colour.
pub const WATCHED: Color = Color::rgb(214, 200, 255);
pub const FRONTIER: Color = Color::rgb(70, 66, 84);
pub const FIRE: Color = Color::hex(0xff_b040);
pub const SMOKE: Color = Color::hex(0xb4_b8c4);
/// Stands in for a tile that no atlas has.
pub const MISSING: Color = Color::hex(0xff_40c0);

/// The light over the pithead, away from its lamps and beside them, and on the morning of a win.
pub const NIGHT: Color = Color::rgb(96, 108, 170);
pub const LAMPLIGHT: Color = Color::rgb(255, 236, 200);
pub const DAWN: Color = Color::rgb(255, 190, 130);

pub fn of_tone(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Notable => GOLD,
        Tone::Good => GOOD,
        Tone::Bad => DANGER,
    }
}

/// `color`, made as much paler as it takes to be read on `ground`. It uses integers and a gamma of
/// 2, so that it is the same on every system, and so it asks for more than 4.5 to 1.
pub fn legible(color: Color, ground: Color) -> Color {
    let brightness = |color: Color| {
        let [red, green, blue, _] = color.channels().map(|channel| u32::from(channel).pow(2));
        (21 * red + 72 * green + 7 * blue) / 100 + 255 * 255 / 20
    };
    let mut paler = (0..=255).step_by(15).map(|amount| color.mix(Color::WHITE, amount));
    paler.find(|&color| brightness(color) * 4 >= brightness(ground) * 21).unwrap_or(Color::WHITE)
}
