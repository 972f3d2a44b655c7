//! How much light each cell has, and of what colour.

use super::state::State;
use super::{ActorId, Lantern};
use crate::content::{Class, Glow, Status, Terrain};
use crate::world::{Grid, Pos, cells_in, distance, fov};

const FIRE: Glow = Glow { radius: 3, color: [200, 90, 24], bright: true };
const RESIN: Glow = Glow { radius: 2, color: [230, 200, 110], bright: true };
const FLAME: Glow = Glow { radius: 6, color: [255, 230, 170], bright: true };

/// How much light a cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightLevel {
    /// It is seen only from the next cell.
    #[default]
    Dark,
    /// It is seen from afar.
    Dim,
    /// It also heals the hero, and shows traps and secret doors.
    Lit,
}

/// The light on a floor. Only the sources that could light a cell in the hero's line of sight count.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lighting {
    cells: Grid<(LightLevel, [u8; 3])>,
    /// Which source last lit each cell, so that none lights one twice.
    last_source: Grid<u16>,
    sources: u16,
}

impl Lighting {
    /// Works it out from the state, whose lines of sight have to be up to date.
    pub fn of(state: &State) -> Self {
        let (content, floor, here) = (&*state.content, &state.floor, state.body().pos);
        let size = floor.cells.size();
        let mut lighting = Self {
            cells: Grid::new(size, Default::default()),
            last_source: Grid::new(size, 0),
            sources: 0,
        };
        let opaque = |pos| floor.stops_light(pos);
        let (lantern, level) = lantern_glow(state);
        lighting.shine(here, lantern, level, opaque);

        let seen = state.lines.cells().iter();
        let (min, max) = seen.fold((here, here), |(min, max), &pos| (min.min(pos), max.max(pos)));
        let mut add = |pos: Pos, glow: Glow| {
            if distance(pos, pos.clamp(min, max)) <= glow.radius {
                lighting.shine(pos, glow, LightLevel::Dim, opaque);
            }
        };
        let glows = content.rows::<Terrain>().filter_map(|(_, terrain)| terrain.glow);
        let reach = glows.fold(FIRE.radius, |reach, glow| reach.max(glow.radius));
        for pos in cells_in((min - reach).max(Pos::ZERO), (max + reach).min(size - 1)) {
            if let Some(glow) =
                if floor.fire[pos] > 0 { Some(FIRE) } else { content[floor.terrain(pos)].glow }
            {
                add(pos, glow);
            }
        }
        floor.lamps.iter().for_each(|&(pos, glow, _)| add(pos, glow));
        for item in floor.items.iter().filter(|item| content[item.stack.kind].class == Class::Flame)
        {
            add(item.pos, FLAME);
        }
        for actor in state.actors.all().iter().filter(|actor| actor.is_alive()) {
            let burning = actor.is(Status::Burning).then_some(FIRE);
            let marked = actor.is(Status::Marked).then_some(RESIN);
            [content[actor.kind].glow, burning, marked]
                .into_iter()
                .flatten()
                .for_each(|glow| add(actor.pos, glow));
        }
        lighting
    }

    pub fn level(&self, pos: Pos) -> LightLevel {
        self.cells[pos].0
    }

    /// The level and the colour.
    pub fn at(&self, pos: Pos) -> (LightLevel, [u8; 3]) {
        self.cells[pos]
    }

    /// Adds one source. Outside its bright core, it gives `level`.
    fn shine(&mut self, from: Pos, glow: Glow, level: LightLevel, opaque: impl Fn(Pos) -> bool) {
        self.sources = self.sources.wrapping_add(1);
        let (core, span) = (glow.radius * 2 / 3, (glow.radius + 1).pow(2));
        let per_unit = (1 << 16) / span;
        fov::cast(from, glow.radius, opaque, |pos| {
            if !self.cells.contains(pos) || self.last_source[pos] == self.sources {
                return;
            }
            self.last_source[pos] = self.sources;
            let (light, color) = &mut self.cells[pos];
            *light = (*light).max(if glow.bright && fov::within(pos - from, core) {
                LightLevel::Lit
            } else {
                level
            });
            let strength = ((span - (pos - from).length_squared()) * per_unit) >> 8;
            let sum: [i32; 3] = std::array::from_fn(|channel| {
                i32::from(color[channel])
                    + ((i32::from(glow.color[channel]) * strength * strength) >> 16)
            });
            // Light that is too bright keeps its hue, or a field of fire would be white.
            *color = match sum.into_iter().fold(255, i32::max) {
                255 => sum.map(|channel| channel as u8),
                peak => sum.map(|channel| (channel * 255 / peak) as u8),
            };
        });
    }
}

/// The lantern's glow, and the level of its outer part.
fn lantern_glow(state: &State) -> (Glow, LightLevel) {
    let (rules, lantern) = (&state.content.rules, state.lantern());
    let radius = rules.lantern[lantern as usize].radius;
    if lantern == Lantern::Shuttered {
        return (
            Glow { radius, color: rules.lantern_color.map(|it| it / 3), bright: false },
            LightLevel::Dark,
        );
    }
    let radius = (radius + state.stats(ActorId::HERO).bonus.radius).clamp(1, 30);
    (Glow { radius, color: rules.lantern_color, bright: true }, LightLevel::Dim)
}
