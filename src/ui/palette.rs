//! The interface's colours. Those of monsters and terrain are in the content tables.

use crate::gfx::Color;

pub const PANEL: Color = Color::hex(0x14_101c);
pub const RULE: Color = Color::hex(0x3c_3c50);
pub const TROUGH: Color = Color::hex(0x26_2436);
pub const SHADE: Color = Color::rgba(6, 4, 10, 170);

pub const TEXT: Color = Color::hex(0xd7_d7cd);
pub const FAINT: Color = Color::hex(0x94_98a8);
pub const BRIGHT: Color = Color::hex(0xff_fcf0);
pub const GOLD: Color = Color::hex(0xff_bc3c);
pub const DANGER: Color = Color::hex(0xff_7a6a);
pub const GOOD: Color = Color::hex(0x8c_d47c);

pub const HEALTH: Color = Color::hex(0xa0_2c34);

/// Multiplies cells that are remembered and not in sight.
pub const MEMORY: Color = Color::rgb(150, 160, 210);
/// Stands in for a tile that no atlas has.
pub const MISSING: Color = Color::hex(0xff_40c0);

/// The light over the pithead, away from its lamps and beside them.
pub const NIGHT: Color = Color::rgb(96, 108, 170);
pub const LAMPLIGHT: Color = Color::rgb(255, 236, 200);

pub const OIL: Color = Color::hex(0x8a_5a14);
pub const GLOOM: Color = Color::hex(0x5a_3484);
/// The light of a cell that is seen and has none of its own.
pub const AMBIENT: Color = Color::rgb(104, 98, 112);
/// Cells in sight get this much more of themselves before they are lit, so light can brighten.
pub const GAIN: Color = Color::rgb(215, 205, 180);
pub const FIRE: Color = Color::hex(0xff_b040);
pub const SMOKE: Color = Color::hex(0xb4_b8c4);
