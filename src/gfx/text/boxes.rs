//! Box-drawing and block characters as rectangles. A font's glyphs for them often leave gaps.

use glam::{IVec2, ivec2};

use crate::gfx::Rect;

/// The arms of U+2500 to U+257F: up, right, down and left, each 0 for none, 1 for light, 2 for
/// heavy or 3 for double. Dashed lines and diagonals are left to the font.
const ARMS: &str = "\
    0101 0202 1010 2020 ---- ---- ---- ---- ---- ---- ---- ---- 0110 0210 0120 0220 \
    0011 0012 0021 0022 1100 1200 2100 2200 1001 1002 2001 2002 1110 1210 2110 1120 \
    2120 2210 1220 2220 1011 1012 2011 1021 2021 2012 1022 2022 0111 0112 0211 0212 \
    0121 0122 0221 0222 1101 1102 1201 1202 2101 2102 2201 2202 1111 1112 1211 1212 \
    2111 1121 2121 2112 2211 1122 1221 2212 1222 2122 2221 2222 ---- ---- ---- ---- \
    0303 3030 0310 0130 0330 0013 0031 0033 1300 3100 3300 1003 3001 3003 1310 3130 \
    3330 1013 3031 3033 0313 0131 0333 1303 3101 3303 1313 3131 3333 0110 0011 1001 \
    1100 ---- ---- ---- 0001 1000 0100 0010 0002 2000 0200 0020 0201 1020 0102 2010";

const DOUBLE: i32 = 3;

/// The quarters that U+2596 to U+259F fill, as bits in reading order.
const QUARTERS: [u8; 10] = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

/// The coverage of each pixel of a cell, if `character` is one that is drawn here.
pub(super) fn draw(character: char, cell: IVec2) -> Option<Vec<u8>> {
    let code = (character as usize).checked_sub(0x2500).filter(|&code| code < 0xa0)?;
    let mut mask = Mask::new(cell);
    let eighths = |left, top, right, bottom| {
        Rect::between(cell * ivec2(left, top) / 8, cell * ivec2(right, bottom) / 8)
    };
    let n = code as i32 % 16;
    match code {
        ..0x80 => {
            let digits =
                ARMS.as_bytes()[code * 5..].first_chunk().filter(|arms| arms[0] != b'-')?;
            mask.lines(digits.map(|digit| i32::from(digit - b'0')));
        }
        0x80 => mask.set(eighths(0, 0, 8, 4), 255),
        0x81..=0x88 => mask.set(eighths(0, 8 - n, 8, 8), 255),
        0x89..=0x8f => mask.set(eighths(0, 0, 16 - n, 8), 255),
        0x90 => mask.set(eighths(4, 0, 8, 8), 255),
        0x91..=0x93 => mask.set(Rect::sized(cell), 64 * n as u8),
        0x94 => mask.set(eighths(0, 0, 8, 1), 255),
        0x95 => mask.set(eighths(7, 0, 8, 8), 255),
        _ => {
            for quarter in (0..4).filter(|quarter| QUARTERS[code - 0x96] >> quarter & 1 == 1) {
                let (x, y) = (quarter % 2 * 4, quarter / 2 * 4);
                mask.set(eighths(x, y, x + 4, y + 4), 255);
            }
        }
    }
    Some(mask.coverage)
}

/// The hollow box that stands for a character that the font lacks.
pub(super) fn missing(cell: IVec2) -> Vec<u8> {
    let mut mask = Mask::new(cell);
    let outer = Rect::sized(cell).centred(cell * 2 / 3);
    mask.set(outer, 255);
    mask.set(outer.inset(mask.stroke()), 0);
    mask.coverage
}

struct Mask {
    size: IVec2,
    coverage: Vec<u8>,
}

impl Mask {
    fn new(size: IVec2) -> Self {
        Self { size, coverage: vec![0; size.element_product() as usize] }
    }

    fn set(&mut self, rect: Rect, coverage: u8) {
        for at in rect.intersect(Rect::sized(self.size)).points() {
            self.coverage[(at.y * self.size.x + at.x) as usize] = coverage;
        }
    }

    /// The width of a light line.
    fn stroke(&self) -> i32 {
        (self.size.min_element() / 9).max(1)
    }

    /// A double line is a triple-width one with its middle carved out.
    fn lines(&mut self, arms: [i32; 4]) {
        let arm = |side: usize| arms[side % 4];
        let crossed = |side: usize| arm(side + 1).max(arm(side + 3));
        for side in 0..4 {
            self.set(self.arm(side, arm(side), crossed(side)), 255);
        }
        for side in (0..4).filter(|&side| arm(side) == DOUBLE) {
            self.set(self.arm(side, 1, 1), 0);
        }
        // The carving cuts single lines too. Only one that ends against a double line stays cut.
        let ends = |side: usize| arm(side + 2) == 0 && arm(side + 1) == arm(side + 3);
        for side in (0..4).filter(|&side| arm(side) != DOUBLE && !ends(side)) {
            self.set(self.arm(side, arm(side), crossed(side)), 255);
        }
    }

    /// An arm `weight` strokes wide, from one side through a crossing line `crossed` strokes wide.
    fn arm(&self, side: usize, weight: i32, crossed: i32) -> Rect {
        let upright = side.is_multiple_of(2);
        let strokes = if upright { ivec2(weight, crossed) } else { ivec2(crossed, weight) };
        let hub = Rect::sized(self.size).centred(strokes * self.stroke());
        match side {
            0 => Rect::between(ivec2(hub.x, 0), hub.max()),
            1 => Rect::between(hub.min(), ivec2(self.size.x, hub.bottom())),
            2 => Rect::between(hub.min(), ivec2(hub.right(), self.size.y)),
            _ => Rect::between(ivec2(0, hub.y), hub.max()),
        }
    }
}
