//! Makes a floor from a seed and a depth, and from nothing else.

mod pieces;
mod scenery;

use super::Awareness;
use super::content::{Class, Item, Kind, Monster, RULES, Region, Trait};
use super::floor::{Cell, Floor};
use super::kit::Stack;
use crate::world::flow::{Flow, Footing};
use crate::world::mapgen::Ground;
use crate::world::{Grid, Pos, Rng, cells_in, distance};

/// No monster starts this near to the player.
const CLEARING: i32 = 9;

pub(super) struct Furnished {
    pub floor: Floor,
    pub start: Pos,
    pub monsters: Vec<(Kind<Monster>, Pos, Awareness)>,
}

struct Site {
    floor: Floor,
    plan: Grid<Ground>,
    /// The cells of set pieces, and others that later steps must leave alone.
    taken: Grid<bool>,
    monsters: Vec<(Kind<Monster>, Pos, Awareness)>,
    rng: Rng,
}

pub(super) fn floor(seed: u64, depth: i32) -> Furnished {
    let (mut rng, region) = (Rng::new(seed, depth as u64), Region::of(depth));
    let plan = region.layout.generate(&mut rng);
    let [wall, open] = ["wall", "floor"].map(Kind::named);
    let cells = plan.map(|ground| {
        Cell::new(match ground {
            Ground::Rock => wall,
            Ground::Floor | Ground::Passage => open,
            Ground::Shallow => region.shallow,
            Ground::Deep => region.deep,
            Ground::Bridge => region.bridge,
        })
    });
    let mut site = Site {
        floor: Floor::new(depth, cells),
        taken: plan.map(|_| false),
        plan,
        monsters: Vec::new(),
        rng,
    };
    site.rng.shuffle(&mut site.floor.gifts);
    site.place_pieces();
    site.place_scenery();
    let start = site.populate();
    Furnished { floor: site.floor, start, monsters: site.monsters }
}

/// The floor as it is to one who will cross nothing harmful, hidden or barred.
pub(super) fn safe_footing(floor: &Floor) -> Grid<Footing> {
    floor
        .footing()
        .map(|&footing| if matches!(footing, Footing::Open(2..)) { Footing::Gap } else { footing })
}

impl Site {
    /// Places the start, the way on, the shrine, items and monsters, and returns the start.
    fn populate(&mut self) -> Pos {
        let (region, depth, plain) = (self.floor.region, self.floor.depth, Kind::named("floor"));
        let mut spots: Vec<Pos> = self
            .plan
            .find(|&ground| ground == Ground::Floor)
            .filter(|&pos| !self.taken[pos] && self.floor.terrain(pos) == plain)
            .collect();
        self.rng.shuffle(&mut spots);
        let elbow_room = |pos: &&Pos| {
            self.monsters
                .iter()
                .map(|monster| distance(monster.1, **pos))
                .min()
                .unwrap_or(CLEARING)
                .min(CLEARING)
        };
        let start = *spots.iter().max_by_key(elbow_room).expect("a floor has open ground");
        let flow = Flow::towards(safe_footing(&self.floor), [start]);
        spots.retain(|&pos| flow.cost(pos).is_some_and(|cost| cost > 0));
        let farthest = (0..spots.len().min(12))
            .max_by_key(|&index| flow.cost(spots[index]))
            .expect("and more than one cell of it");
        let goal = spots.swap_remove(farthest);
        if depth < RULES.floors {
            self.floor.set(goal, Cell::new(Kind::named("stairs")));
        } else {
            self.floor.set(start, Cell::new(Kind::named("way-out")));
            self.put_item(goal, &[Class::Flame]);
        }
        spots.pop().inspect(|&pos| self.floor.set(pos, Cell::new(Kind::named("shrine"))));

        let supplies = [Class::Missile, Class::Wand, Class::Potion, Class::Scroll, Class::Tool];
        let gear = [Class::Weapon, Class::Armour, Class::Lens];
        for (count, classes) in [
            (region.oil_cans, &[Class::Oil][..]),
            (region.gold, &[Class::Gold]),
            (region.supplies, &supplies),
            (region.gear, &gear),
        ] {
            spots
                .split_off(spots.len().saturating_sub(count as usize))
                .into_iter()
                .for_each(|pos| self.put_item(pos, classes));
        }

        if let Some(boss) = Kind::<Monster>::all().find(|kind| kind.boss_of == Some(depth)) {
            self.put_group(boss, goal, Awareness::Asleep);
        }
        spots.retain(|&pos| distance(pos, start) > CLEARING + 2);
        let pools: Vec<Pos> = self
            .floor
            .cells
            .find(|cell| cell.terrain.wet)
            .filter(|&pos| distance(pos, start) > CLEARING + 2)
            .collect();
        for lair in spots.into_iter().take((region.monsters + depth - region.floors.least) as usize)
        {
            let Some(kind) = self.native() else { break };
            let lair =
                if kind.traits.has(Trait::Aquatic) { self.rng.pick(&pools) } else { Some(lair) };
            let awareness = if self.rng.chance(RULES.asleep_percent) {
                Awareness::Asleep
            } else {
                Awareness::Wandering
            };
            lair.inspect(|&lair| self.put_group(kind, lair, awareness));
        }
        start
    }

    fn native(&mut self) -> Option<Kind<Monster>> {
        let lives_here = |kind: &Kind<Monster>| {
            kind.floors.is_some_and(|floors| floors.range().contains(&self.floor.depth))
        };
        self.rng.weighted(Kind::<Monster>::all().filter(lives_here).map(|kind| (kind, kind.weight)))
    }

    /// Puts a monster, its kin and its escort on the free cells round `lair`.
    fn put_group(&mut self, kind: Kind<Monster>, lair: Pos, awareness: Awareness) {
        let swims = kind.traits.has(Trait::Aquatic);
        let free = |&pos: &Pos| {
            let fits = if swims {
                self.floor.terrain(pos).wet
            } else {
                self.floor.footing()[pos] == Footing::Open(1) && !self.floor.screens(pos)
            };
            fits && self.monsters.iter().all(|monster| monster.1 != pos)
        };
        let places: Vec<Pos> = cells_in(lair - 1, lair + 1).filter(free).collect();
        let members = std::iter::repeat_n(kind, self.rng.range(kind.group.range()) as usize)
            .chain(kind.escort);
        self.monsters.extend(members.zip(places).map(|(kind, pos)| (kind, pos, awareness)));
    }

    /// Puts down an item of one of `classes`. Those with no weight come only when asked for alone.
    fn put_item(&mut self, pos: Pos, classes: &[Class]) {
        let found_here = |item: &Kind<Item>| {
            classes.contains(&item.class) && item.first_floor <= self.floor.depth
        };
        let chosen = self
            .rng
            .weighted(Kind::<Item>::all().filter(found_here).map(|item| (item, item.weight)));
        let chosen = chosen.or_else(|| Kind::all().find(found_here));
        for kind in chosen.and_then(|item| item.comes_with).into_iter().chain(chosen) {
            self.floor.drop(pos, Stack { kind, count: self.rng.range(kind.count.range()) }, false);
        }
    }
}
