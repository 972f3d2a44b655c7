//! Flooded works: chambers on a lattice, joined by channels with a towpath.

use glam::{IVec2, ivec2};

use super::{Ground, SIZE, dig, lay};
use crate::world::{Grid, Pos, Rng, cells_in};

const LATTICE: IVec2 = ivec2(5, 3);

pub(super) fn carve(plan: &mut Grid<Ground>, rng: &mut Rng) {
    let pitch = SIZE / LATTICE;
    let centre = |node: Pos| node * pitch + pitch / 2;
    let mut dry_ways = Vec::new();
    for node in cells_in(Pos::ZERO, LATTICE - 1) {
        for way in [IVec2::X, IVec2::Y].into_iter().filter(|&way| (node + way).cmplt(LATTICE).all())
        {
            let (from, to, side) = (centre(node), centre(node + way), IVec2::ONE - way);
            match rng.below(10) {
                0..4 => {
                    lay(plan, cells_in(from - side, to - side), Ground::Floor);
                    lay(plan, cells_in(from, to), Ground::Shallow);
                    lay(plan, cells_in(from + side, to + side * 2), Ground::Deep);
                }
                4..8 => dry_ways.push((from, to)),
                _ => {}
            }
        }
    }
    for middle in cells_in(Pos::ZERO, LATTICE - 1).map(centre) {
        let reach = ivec2(rng.range(3..=5), rng.range(2..=4));
        lay(plan, cells_in(middle - reach, middle + reach), Ground::Floor);
        if reach.y > 2 && rng.chance(60) {
            lay(plan, cells_in(middle - reach + 1, middle + reach - 1), Ground::Shallow);
            lay(plan, cells_in(middle - reach + 2, middle + reach - 2), Ground::Deep);
        }
    }
    for (from, to) in dry_ways {
        dig(plan, from, to, true);
    }
}
