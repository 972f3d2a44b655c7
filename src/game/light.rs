//! How much light each cell has, and of what colour. The rules ask with the truth, and a preview
//! with what is known.

use serde::{Deserialize, Serialize};

use super::lantern::{Beam, Lantern, LanternLight, Ray, round_rays};
use super::state::State;
use crate::content::{Class, Content, Glow, Monster, Status, Terrain, Trait};
use crate::world::{Grid, Pos};

const FIRE: Glow = Glow { radius: 3, color: [200, 90, 24], bright: true };
const RESIN: Glow = Glow { radius: 2, color: [230, 200, 110], bright: true };
const FLAME: Glow = Glow { radius: 6, color: [255, 230, 170], bright: true };

/// How much light a cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LightLevel {
    /// It is seen only from the next cell.
    #[default]
    Dark,
    /// It is seen from afar.
    Dim,
    /// It also heals the hero, and shows traps and secret doors.
    Lit,
}

/// The light on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellLight {
    pub level: LightLevel,
    /// What the level would be without the lantern.
    pub ambient: LightLevel,
    pub color: [u8; 3],
    pub beam: Option<Beam>,
    /// Which source last lit it, so that none lights it twice.
    last_source: u16,
}

/// The light on a floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lighting {
    cells: Grid<CellLight>,
    sources: u16,
}

/// The light of a cell's own.
pub(super) fn glow_of_cell(terrain: &Terrain, burns: bool) -> Option<Glow> {
    if burns { Some(FIRE) } else { terrain.glow }
}

/// The lights that a creature carries. A follower hides its own while the lantern is shuttered.
pub(super) fn glows_of_creature(
    kind: &Monster,
    lantern: Lantern,
    is: impl Fn(Status) -> bool,
) -> impl Iterator<Item = Glow> {
    let hidden = kind.traits.has(Trait::Follower) && lantern == Lantern::Shuttered;
    let own = kind.glow.filter(|_| !hidden && !is(Status::Snuffed));
    [own, is(Status::Burning).then_some(FIRE), is(Status::Marked).then_some(RESIN)]
        .into_iter()
        .flatten()
}

impl Lighting {
    pub fn dark(size: Pos) -> Self {
        Self { cells: Grid::new(size, CellLight::default()), sources: 0 }
    }

    pub fn of(state: &State) -> Self {
        let (content, floor) = (&*state.content, &state.floor);
        let mut lighting = Self::dark(floor.cells.size());
        let opaque = |pos| floor.stops_light(pos);
        let mut add = |pos, glow| lighting.add(pos, glow, opaque);
        let cells = floor.cells.values().iter().zip(floor.fire.values());
        for ((cell, &fire), pos) in cells.zip(floor.cells.positions()) {
            if let Some(glow) = glow_of_cell(&content[cell.terrain], fire > 0) {
                add(pos, glow);
            }
        }
        floor.lamps.iter().for_each(|&(pos, glow, _)| add(pos, glow));
        for item in floor.items.iter().filter(|item| content[item.stack.kind].class == Class::Flame)
        {
            add(item.pos, FLAME);
        }
        for actor in state.actors.all().iter().filter(|actor| actor.is_alive()) {
            glows_of_creature(&content[actor.kind], state.lantern(), |status| actor.is(status))
                .for_each(|glow| add(actor.pos, glow));
        }
        let terrain = |pos| Some(&*content[floor.cells.get(pos)?.terrain]);
        lighting.add_lantern(content, state.lantern_light(), opaque, terrain);
        lighting
    }

    pub fn level(&self, pos: Pos) -> LightLevel {
        self.cells[pos].level
    }

    pub fn at(&self, pos: Pos) -> CellLight {
        self.cells[pos]
    }

    /// Adds a source other than the lantern.
    pub fn add(&mut self, from: Pos, glow: Glow, opaque: impl Fn(Pos) -> bool) {
        self.sources = self.sources.wrapping_add(1);
        let core = glow.bright.then_some(glow.radius * 2 / 3);
        round_rays(from, glow.radius, core, opaque, |ray| {
            if let Some(cell) = self.catch(ray, glow.color) {
                cell.ambient = cell.level;
            }
        });
    }

    /// Adds the lantern, which has to come last.
    pub fn add_lantern<'a>(
        &mut self,
        content: &Content,
        lantern: LanternLight,
        opaque: impl Fn(Pos) -> bool,
        terrain: impl Fn(Pos) -> Option<&'a Terrain>,
    ) {
        self.sources = self.sources.wrapping_add(1);
        let color = content.rules.lantern.color;
        lantern.cast(content, opaque, |pos| terrain(pos)?.mirror, |ray| _ = self.catch(ray, color));
    }

    /// Puts a ray on its cell, unless the present source has lit that already.
    #[inline]
    fn catch(&mut self, ray: Ray, color: [u8; 3]) -> Option<&mut CellLight> {
        if self.cells.get(ray.pos)?.last_source == self.sources {
            return None;
        }
        let cell = &mut self.cells[ray.pos];
        cell.last_source = self.sources;
        cell.level = cell.level.max(ray.level);
        cell.beam = ray.beam;
        let sum: [i32; 3] = std::array::from_fn(|channel| {
            i32::from(cell.color[channel]) + ((i32::from(color[channel]) * ray.strength) >> 8)
        });
        // Light that is too bright keeps its hue, or a field of fire would be white.
        cell.color = match sum.into_iter().fold(255, i32::max) {
            255 => sum.map(|channel| channel as u8),
            peak => sum.map(|channel| (channel * 255 / peak) as u8),
        };
        Some(cell)
    }
}
