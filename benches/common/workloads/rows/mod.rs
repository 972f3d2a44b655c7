//! Every workload, by name.

mod cliffs;
mod features;
mod sprites;

use deepwick::gfx::IVec2;

use super::composer::Composer;
use super::scene::Scene;
pub use cliffs::CLIFFS;

type Recipe = fn(&mut Composer);

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    recipe: Recipe,
}

impl Workload {
    /// All but the [`CLIFFS`].
    pub fn all() -> impl Iterator<Item = Self> {
        sprites::WORKLOADS.iter().chain(features::WORKLOADS).copied()
    }

    /// Its first frame. Each seed gives other art, places and odd sizes.
    pub fn scene(&self, size: IVec2, seed: u64) -> Scene {
        Composer::compose(size, seed, self.recipe)
    }
}

const fn row(name: &'static str, recipe: Recipe) -> Workload {
    Workload { name, recipe }
}
