//! Light, and what the player sees by it.

use glam::IVec2;

use super::content::{Class, Glow, RULES, Status};
use super::{Event, Game, Known, Lantern, PLAYER};
use crate::world::{Direction, Grid, Pos, cells_in, distance, fov};

/// How much light a cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    /// It is seen only from the next cell.
    #[default]
    Dark,
    /// It is seen from afar.
    Dim,
    /// It also heals the player, and shows traps and secret doors.
    Lit,
}

const FIRE: Glow = Glow { radius: 3, color: [200, 90, 24], bright: true };
const RESIN: Glow = Glow { radius: 2, color: [230, 200, 110], bright: true };
const FLAME: Glow = Glow { radius: 6, color: [255, 230, 170], bright: true };
/// The farthest that any terrain shines.
const TERRAIN_REACH: i32 = 5;
/// How near an open lantern must be to show a secret door. A flare shows it from anywhere.
const SEARCH_REACH: i32 = 2;
/// A monster that has been out of sight for longer than this is news when it comes back.
const FORGET: u32 = 8;

/// What follows from the state, and is worked out afresh by [`Game::look`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Senses {
    /// The level and the colour of each cell's light. It is right only near the player.
    light: Grid<(Light, [u8; 3])>,
    /// Whether each cell has a line of sight to the player, lit or not.
    line: Grid<bool>,
    /// The cells for which that holds.
    in_line: Vec<Pos>,
    /// Which source last lit each cell, so that none lights one twice.
    stamps: Grid<u32>,
    stamp: u32,
}

impl Senses {
    pub fn new(size: IVec2) -> Self {
        Self {
            light: Grid::new(size, Default::default()),
            line: Grid::new(size, false),
            in_line: Vec::new(),
            stamps: Grid::new(size, 0),
            stamp: 0,
        }
    }

    pub fn light(&self, pos: Pos) -> Light {
        self.light[pos].0
    }

    pub fn in_line(&self, pos: Pos) -> bool {
        self.line[pos]
    }

    fn shine(&mut self, from: Pos, glow: Glow, level: Light, opaque: impl Fn(Pos) -> bool) {
        self.stamp = self.stamp.wrapping_add(1);
        let (core, span) = (glow.radius * 2 / 3, (glow.radius + 1).pow(2));
        let per_unit = (1 << 16) / span;
        fov::cast(from, glow.radius, opaque, |pos| {
            if self.stamps.contains(pos)
                && std::mem::replace(&mut self.stamps[pos], self.stamp) != self.stamp
            {
                let (light, color) = &mut self.light[pos];
                *light = (*light).max(if glow.bright && fov::within(pos - from, core) {
                    Light::Lit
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
            }
        });
    }
}

impl Game {
    /// The lantern as it shines, whatever it has been set to.
    pub(super) fn lantern(&self) -> Lantern {
        match self.kit.lantern {
            _ if self.kit.flame => Lantern::Flaring,
            _ if self.kit.oil == 0 || self.player().is(Status::Snuffed) => Lantern::Shuttered,
            setting => setting,
        }
    }

    /// The light by which monsters see the player.
    pub(super) fn exposure(&self) -> Light {
        if self.player().is(Status::Shadowed) && !self.kit.flame {
            Light::Dark
        } else {
            self.senses.light(self.player().pos)
        }
    }

    /// Whether the player can see a creature.
    pub(super) fn shows(&self, actor: usize) -> bool {
        let creature = &self.actors[actor];
        let shadowed = creature.is(Status::Shadowed)
            && !fov::within(creature.pos - self.player().pos, self.dark_sight());
        actor == PLAYER
            || self.floor.known[creature.pos].in_sight && !shadowed
            || creature.exposed > 0 && self.senses.in_line(creature.pos)
    }

    /// How far the player sees with no light.
    fn dark_sight(&self) -> i32 {
        let player = self.player();
        if player.is(Status::NightEyed) {
            player.kind.sight
        } else {
            1 + self.kit.bonus().night_sight
        }
    }

    /// Works out the light and what is in sight, and remembers it.
    pub(super) fn look(&mut self) {
        self.trace_lines();
        self.cast_light();
        let dark_sight = self.dark_sight();
        for index in 0..self.senses.in_line.len() {
            let pos = self.senses.in_line[index];
            let (light, glow) = self.light_on(pos);
            if light > Light::Dark || fov::within(pos - self.player().pos, dark_sight) {
                self.see(pos, light, glow);
            }
        }
        self.note_things();
    }

    fn trace_lines(&mut self) {
        let (here, sight) = (self.player().pos, self.player().kind.sight);
        let (Senses { line, in_line, .. }, floor) = (&mut self.senses, &mut self.floor);
        for pos in in_line.drain(..) {
            line[pos] = false;
            let Known { terrain, item, wanted, .. } = floor.known[pos];
            floor.known[pos] = Known { terrain, item, wanted, ..Known::default() };
        }
        // Smoke hides the player from all but the next cells, as it hides them from the player.
        let sight = if floor.smoke[here] > 0 { 1 } else { sight };
        fov::cast(
            here,
            sight,
            |pos| floor.opaque(pos),
            |pos| {
                if line.contains(pos) && !std::mem::replace(&mut line[pos], true) {
                    in_line.push(pos);
                }
            },
        );
    }

    fn cast_light(&mut self) {
        let (here, lantern) = (self.player().pos, self.lantern());
        let lens = if lantern == Lantern::Shuttered { 0 } else { self.kit.bonus().radius };
        let radius = RULES.lantern[lantern as usize].radius + lens;
        let (senses, floor) = (&mut self.senses, &self.floor);
        let opaque = |pos| floor.opaque(pos);
        senses.light.values_mut().fill(Default::default());
        match lantern {
            Lantern::Shuttered => senses.shine(
                here,
                Glow { radius, color: RULES.lantern_color.map(|c| c / 3), bright: false },
                Light::Dark,
                opaque,
            ),
            _ => senses.shine(
                here,
                Glow { radius, color: RULES.lantern_color, bright: true },
                Light::Dim,
                opaque,
            ),
        }

        let (min, max) = senses
            .in_line
            .iter()
            .fold((here, here), |(min, max), &pos| (min.min(pos), max.max(pos)));
        let mut source = |pos: Pos, glow: Glow| {
            if distance(pos, pos.clamp(min, max)) <= glow.radius {
                senses.shine(pos, glow, Light::Dim, opaque);
            }
        };
        for pos in cells_in(
            (min - TERRAIN_REACH).max(Pos::ZERO),
            (max + TERRAIN_REACH).min(floor.cells.size() - 1),
        ) {
            if let Some(glow) =
                if floor.fire[pos] > 0 { Some(FIRE) } else { floor.terrain(pos).glow }
            {
                source(pos, glow);
            }
        }
        floor.lamps.iter().for_each(|&(pos, glow, _)| source(pos, glow));
        floor
            .items
            .iter()
            .filter(|lying| lying.stack.kind.class == Class::Flame)
            .for_each(|lying| source(lying.pos, FLAME));
        for actor in self.actors.iter().filter(|actor| actor.alive()) {
            let glows = [
                actor.kind.glow,
                actor.is(Status::Burning).then_some(FIRE),
                actor.is(Status::Marked).then_some(RESIN),
            ];
            glows.into_iter().flatten().for_each(|glow| source(actor.pos, glow));
        }
    }

    /// A wall has only the light that reaches the side from which it is seen.
    fn light_on(&self, pos: Pos) -> (Light, [u8; 3]) {
        let (senses, here) = (&self.senses, self.player().pos);
        if !self.floor.opaque(pos) || pos == here {
            return senses.light[pos];
        }
        let nearer = |&near: &Pos| {
            near.distance_squared(here) < pos.distance_squared(here)
                && senses.line.get(near) == Some(&true)
        };
        let faces = Direction::ALL
            .into_iter()
            .map(|way| pos + way)
            .filter(nearer)
            .filter(|&near| near == here || !self.floor.opaque(near));
        faces.map(|near| senses.light[near]).max().unwrap_or_default().min(senses.light[pos])
    }

    fn see(&mut self, pos: Pos, light: Light, glow: [u8; 3]) {
        let cell = self.floor.cells[pos];
        if cell.hidden && light == Light::Lit {
            let close = distance(pos, self.player().pos) <= SEARCH_REACH
                || self.lantern() == Lantern::Flaring;
            if (close || !cell.terrain.opaque) && self.floor.unmask(pos) {
                self.events.push(Event::Found(cell.terrain));
            }
        }
        let floor = &mut self.floor;
        let (terrain, fire, smoke) =
            (Some(floor.cells[pos].apparent()), floor.fire[pos] > 0, floor.smoke[pos] > 0);
        floor.known[pos] =
            Known { terrain, in_sight: true, light, glow, fire, smoke, ..Known::default() };
    }

    /// Adds the items, marked cells and monsters that are in sight.
    fn note_things(&mut self) {
        self.note_items(|known| known.in_sight);
        let floor = &mut self.floor;
        for &pos in floor.pending.iter().flat_map(|pending| &pending.area.cells) {
            if !floor.solid(pos) && floor.known[pos].in_sight {
                floor.known[pos].marked = true;
            }
        }
        for index in self.monsters() {
            if self.shows(index)
                && self.actors[index]
                    .last_seen
                    .replace(self.turn)
                    .is_none_or(|turn| turn + FORGET < self.turn)
            {
                self.events.push(Event::Spotted(self.actors[index].kind));
            }
        }
    }

    fn note_items(&mut self, shown: impl Fn(&Known) -> bool) {
        for lying in &self.floor.items {
            let known = &mut self.floor.known[lying.pos];
            // Whatever lands on the Flame, it shows through.
            if shown(known) && known.item.is_none_or(|item| item.class() != Class::Flame) {
                known.item = Some(self.kit.seen(lying.stack.kind));
                known.wanted |= !lying.shunned
                    && self.kit.has_room(lying.stack)
                    && !self.kit.is_duplicate(lying.stack.kind);
            }
        }
    }

    /// Remembers every item, every open cell and the walls that touch one, with no disguises.
    pub(super) fn map_floor(&mut self) {
        let floor = &mut self.floor;
        floor.cells.positions().for_each(|pos| _ = floor.unmask(pos));
        for pos in floor.cells.positions() {
            if cells_in(pos - 1, pos + 1).any(|near| !floor.solid(near)) {
                floor.known[pos].terrain = Some(floor.terrain(pos));
            }
        }
        self.note_items(|_| true);
        self.events.push(Event::Mapped);
    }
}
