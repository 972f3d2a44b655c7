//! The furnace: round halls, each joined to its nearest neighbours, with pools in the large ones.

use glam::ivec2;

use super::{Ground, SIZE, dig, lay};
use crate::world::{Grid, Pos, Rng, cells_in, fov};

pub(super) fn carve(plan: &mut Grid<Ground>, rng: &mut Rng) {
    let disc = |centre: Pos, radius| {
        cells_in(centre - radius, centre + radius)
            .filter(move |&pos| fov::within(pos - centre, radius))
    };
    let mut halls: Vec<(Pos, i32)> = Vec::new();
    for _ in 0..150 {
        let radius = rng.range(3..=7);
        let centre = ivec2(
            rng.range(radius + 1..=SIZE.x - radius - 2),
            rng.range(radius + 1..=SIZE.y - radius - 2),
        );
        if halls.len() < 13
            && halls.iter().all(|&(other, reach)| !fov::within(other - centre, reach + radius + 3))
        {
            halls.push((centre, radius));
        }
    }
    for &(centre, radius) in &halls {
        lay(plan, disc(centre, radius), Ground::Floor);
        if radius >= 5 {
            lay(plan, disc(centre, radius - 2), Ground::Shallow);
            lay(
                plan,
                disc(centre + ivec2(rng.range(-1..=1), rng.range(-1..=1)), radius - 3),
                Ground::Deep,
            );
        }
    }
    for &(centre, _) in &halls {
        let mut others: Vec<Pos> = halls.iter().map(|hall| hall.0).collect();
        others.sort_by_key(|other| other.distance_squared(centre));
        // The same bend from either end keeps a pair from being joined twice.
        others
            .iter()
            .skip(1)
            .take(2)
            .for_each(|&other| dig(plan, centre, other, centre.to_array() < other.to_array()));
    }
}
