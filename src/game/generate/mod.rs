//! Plans a floor from a seed and the floor's id, and from nothing else.

pub(super) mod pieces;
mod scenery;
mod stock;

use super::floor::Cell;
use super::{Awareness, Blueprint, FloorId, Placement};
use crate::content::{Class, Content, Id, Monster, Region, Trait};
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::Ground;
use crate::world::{Grid, Pos, Rng, cells_in, distance};

/// No monster starts this near to the hero.
const CLEARING: i32 = 9;
/// The way on is the farthest of this many cells.
const GOAL_CHOICES: usize = 12;

/// A floor while it is being planned.
struct Draft<'a> {
    content: &'a Content,
    region: &'a Region,
    blueprint: Blueprint,
    /// What the region's generator made of each cell.
    shape: Grid<Ground>,
    /// The cells of set pieces, which later steps must leave alone.
    taken: Grid<bool>,
    rng: Rng,
}

pub(super) fn floor(content: &Content, seed: u64, id: FloorId) -> Blueprint {
    let (mut rng, region) = (Rng::new(seed, id.depth as u64), &content[id.region]);
    let shape = region.layout.generate(&mut rng);
    let terrain = shape.map(|ground| match ground {
        Ground::Rock => content.rules.terrain.wall,
        Ground::Floor | Ground::Passage => content.rules.terrain.floor,
        Ground::Shallow => region.shallow,
        Ground::Deep => region.deep,
        Ground::Bridge => region.bridge,
    });
    let mut blueprint = Blueprint { terrain, ..Blueprint::empty(content, id, shape.size()) };
    rng.shuffle(&mut blueprint.gifts);
    let mut draft = Draft { content, region, blueprint, taken: shape.map(|_| false), shape, rng };
    draft.place_pieces();
    draft.place_scenery();
    let (goal, mut spots) = draft.place_ends();
    draft.place_items(&mut spots);
    draft.place_monsters(goal, spots);
    draft.blueprint
}

impl Draft<'_> {
    fn footing(&self, pos: Pos) -> Footing {
        Cell::new(self.content, self.blueprint.terrain[pos]).footing(self.content)
    }

    /// The floor as it is to one who will cross nothing harmful, hidden or barred.
    fn safe_footing(&self) -> Grid<Footing> {
        self.blueprint.terrain.map(|&terrain| {
            match Cell::new(self.content, terrain).footing(self.content) {
                Footing::Open(2..) => Footing::Gap,
                footing => footing,
            }
        })
    }

    /// Places the start, the way on and the shrine. Returns the way on, and the free cells that can
    /// be reached, in a random order.
    fn place_ends(&mut self) -> (Pos, Vec<Pos>) {
        let rules = &self.content.rules;
        let is_bare =
            |&pos: &Pos| !self.taken[pos] && self.blueprint.terrain[pos] == rules.terrain.floor;
        let mut spots: Vec<Pos> =
            self.shape.find(|&ground| ground == Ground::Floor).filter(is_bare).collect();
        if spots.len() < GOAL_CHOICES {
            // Ground cover and set pieces have taken nearly all of the bare floor.
            spots = self.safe_footing().find(|&footing| footing == Footing::Open(1)).collect();
        }
        self.rng.shuffle(&mut spots);
        let monsters = &self.blueprint.monsters;
        let room =
            |&pos: &Pos| monsters.iter().map(|it| distance(it.pos, pos)).fold(CLEARING, i32::min);
        let start = spots.iter().copied().max_by_key(room).expect("every layout has open ground");
        let flow = Flow::towards(self.safe_footing(), [start]);
        spots.retain(|&pos| flow.cost(pos).is_some_and(|cost| cost > 0));
        let farthest =
            (0..spots.len().min(GOAL_CHOICES)).max_by_key(|&index| flow.cost(spots[index]));
        let goal = farthest.map_or(start, |index| spots.swap_remove(index));

        self.blueprint.start = start;
        if self.blueprint.id.below(self.content).is_some() {
            self.blueprint.terrain[goal] = rules.terrain.stairs;
        } else {
            self.blueprint.terrain[start] = rules.terrain.way_out;
            self.place_item(goal, &[Class::Flame]);
        }
        if let Some(pos) = spots.pop() {
            self.blueprint.terrain[pos] = rules.terrain.shrine;
        }
        (goal, spots)
    }

    fn place_items(&mut self, spots: &mut Vec<Pos>) {
        let supplies = [Class::Missile, Class::Wand, Class::Potion, Class::Scroll, Class::Tool];
        let gear = [Class::Weapon, Class::Armour, Class::Lens];
        for (count, classes) in [
            (self.region.oil_cans, &[Class::Oil][..]),
            (self.region.gold, &[Class::Gold]),
            (self.region.supplies, &supplies),
            (self.region.gear, &gear),
        ] {
            for pos in spots.split_off(spots.len().saturating_sub(count as usize)) {
                self.place_item(pos, classes);
            }
        }
    }

    fn place_item(&mut self, pos: Pos, classes: &[Class]) {
        let stacks = stock::items(self.content, self.blueprint.id, classes, &mut self.rng);
        self.blueprint.items.extend(stacks.into_iter().map(|stack| (pos, stack)));
    }

    fn place_monsters(&mut self, goal: Pos, mut spots: Vec<Pos>) {
        let (content, id, start) = (self.content, self.blueprint.id, self.blueprint.start);
        if let Some(boss) =
            content.ids::<Monster>().find(|&kind| content[kind].boss_of == Some(id.depth))
        {
            self.place_group(boss, goal, Awareness::Asleep);
        }
        let is_far = |&pos: &Pos| distance(pos, start) > CLEARING + 2;
        spots.retain(is_far);
        let pools: Vec<Pos> =
            self.blueprint.terrain.find(|&it| content[it].wet).filter(is_far).collect();
        let groups = self.region.monsters + id.depth - self.region.floors.least;
        for spot in spots.into_iter().take(groups as usize) {
            let Some(kind) = stock::monster(content, id, &mut self.rng) else { break };
            let lair = if content[kind].traits.has(Trait::Aquatic) {
                self.rng.pick(&pools)
            } else {
                Some(spot)
            };
            let asleep = self.rng.chance(content.rules.asleep_percent);
            if let Some(lair) = lair {
                self.place_group(
                    kind,
                    lair,
                    if asleep { Awareness::Asleep } else { Awareness::Wandering },
                );
            }
        }
    }

    /// Puts a monster, its kin and its escort on the free cells round `lair`.
    fn place_group(&mut self, kind: Id<Monster>, lair: Pos, awareness: Awareness) {
        let leader = &self.content[kind];
        let is_free = |&pos: &Pos| {
            let Some(terrain) = self.blueprint.terrain.get(pos).map(|&it| &self.content[it]) else {
                return false;
            };
            let fits = if leader.traits.has(Trait::Aquatic) {
                terrain.wet
            } else {
                self.footing(pos) == Footing::Open(1) && !terrain.opaque
            };
            fits && pos != self.blueprint.start
                && self.blueprint.monsters.iter().all(|it| it.pos != pos)
        };
        let places: Vec<Pos> = cells_in(lair - 1, lair + 1).filter(is_free).collect();
        let members = std::iter::repeat_n(kind, self.rng.range(leader.group.range()) as usize)
            .chain(leader.escort);
        self.blueprint.monsters.extend(members.zip(places).map(|(kind, pos)| Placement {
            kind,
            pos,
            awareness,
        }));
    }
}
