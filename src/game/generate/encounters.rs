//! Gives each room that is not a set piece its part: the start, the way on, the shrine, and in all
//! but the first, monsters, a flame to use and something worth taking.

use super::{Draft, safe_footing, stock};
use crate::content::{Class, Id, Monster, Trait};
use crate::game::{Awareness, Placement};
use crate::world::flow::Flow;
use crate::world::{Pos, distance};

/// The most monsters in one room.
const MOST_IN_A_ROOM: usize = 5;
/// The strength of a sleeping room, against one that is awake. It is worth not waking.
const SLEEPERS_PERCENT: i32 = 160;
/// The chance that a room whose monsters keep no flame has a cold brazier.
const BRAZIER_PERCENT: i32 = 50;

impl Draft<'_> {
    pub(super) fn place_encounters(&mut self) {
        let mut rooms = self.plain_rooms();
        let [first, last] = self.place_ends(&rooms);
        rooms.retain(|&room| room != first);
        self.place_fixture(self.content.rules.terrain.brazier, first);
        let shrine_room = rooms.iter().copied().find(|&room| room != last).unwrap_or(last);
        if let Some(pos) = self.take_cell(shrine_room) {
            self.blueprint.terrain[pos] = self.content.rules.terrain.shrine;
        }
        self.place_items(&rooms);
        for room in 0..self.rooms.len() {
            if room != first && self.rooms[room].wants_monsters {
                self.place_monsters(room, room == last);
            }
        }
        for &guard in &self.region.guards {
            self.place_guard(guard, first);
        }
    }

    /// The cells of a room that nothing starts on.
    pub(super) fn free_cells(&self, room: usize) -> Vec<Pos> {
        let is_free = |&pos: &Pos| {
            self.blueprint.monsters.iter().all(|it| it.pos != pos)
                && self.blueprint.items.iter().all(|it| it.0 != pos)
        };
        self.rooms[room].cells.iter().copied().filter(is_free).collect()
    }

    /// A free cell, on which nothing else will then be put.
    fn take_cell(&mut self, room: usize) -> Option<Pos> {
        let pos = self.rng.pick(&self.free_cells(room))?;
        self.rooms[room].cells.retain(|&cell| cell != pos);
        Some(pos)
    }

    /// Puts the start and the way on in the two rooms that are the longest walk apart.
    fn place_ends(&mut self, rooms: &[usize]) -> [usize; 2] {
        let (roles, footing) =
            (&self.content.rules.terrain, safe_footing(self.content, &self.blueprint));
        let spots: Vec<(usize, Pos)> =
            rooms.iter().filter_map(|&room| Some((room, self.take_cell(room)?))).collect();
        let farthest = |from: Pos| {
            let flow = Flow::towards(footing.clone(), [from]);
            *spots.iter().max_by_key(|spot| flow.cost(spot.1)).expect("a floor has plain rooms")
        };
        let (first, start) = farthest(spots[0].1);
        let (last, goal) = farthest(start);
        self.blueprint.start = start;
        if self.blueprint.id.below(self.content).is_some() {
            self.blueprint.terrain[goal] = roles.stairs;
        } else {
            self.blueprint.terrain[start] = roles.way_out;
            self.place_item(goal, &[Class::Flame]);
        }
        [first, last]
    }

    /// Deals the floor's items round its rooms.
    fn place_items(&mut self, rooms: &[usize]) {
        let supplies = [Class::Missile, Class::Wand, Class::Potion, Class::Scroll, Class::Tool];
        let gear = [Class::Weapon, Class::Armour, Class::Lens];
        let stock = [
            (self.region.gear, &gear[..]),
            (self.region.oil_cans, &[Class::Oil]),
            (self.region.supplies, &supplies),
            (self.region.gold, &[Class::Gold]),
        ];
        let stock = stock
            .into_iter()
            .flat_map(|(count, classes)| std::iter::repeat_n(classes, count as usize));
        for (classes, &room) in stock.zip(rooms.iter().rev().cycle()) {
            if let Some(pos) = self.rng.pick(&self.free_cells(room)) {
                self.place_item(pos, classes);
            }
        }
    }

    fn place_item(&mut self, pos: Pos, classes: &[Class]) {
        let stacks = stock::items(self.content, self.blueprint.id, classes, &mut self.rng);
        self.blueprint.items.extend(stacks.into_iter().map(|stack| (pos, stack)));
    }

    /// Fills a room with one faction, until their health adds up to the floor's strength.
    fn place_monsters(&mut self, room: usize, has_way_on: bool) {
        let (content, id) = (self.content, self.blueprint.id);
        let is_wet = |&pos: &Pos| content[self.blueprint.terrain[pos]].wet;
        let has_water = self.rooms[room].cells.iter().any(is_wet);
        let fits = |kind: &Monster| has_water || !kind.traits.has(Trait::Aquatic);
        let boss = content
            .ids::<Monster>()
            .find(|&kind| has_way_on && content[kind].boss_of == Some(id.depth));
        let Some(leader) = boss.or_else(|| stock::monster(content, id, fits, &mut self.rng)) else {
            return;
        };

        let faction = content[leader].faction.unwrap_or(content.rules.wild_faction);
        let brazier = self.rng.chance(BRAZIER_PERCENT).then_some(content.rules.terrain.brazier);
        if let Some(flame) =
            content[faction].flame.or(brazier).filter(|_| !self.rooms[room].is_piece)
        {
            self.place_fixture(flame, room);
        }
        let [base, growth] = self.region.strength.map(i32::from);
        let asleep = boss.is_some() || self.rng.chance(content.rules.asleep_percent);
        let share = if asleep && boss.is_none() { SLEEPERS_PERCENT } else { 100 };
        let mut left = (base + growth * (id.depth - self.region.floors.least)) * share / 100;
        let residents =
            self.blueprint.monsters.iter().filter(|it| self.rooms[room].cells.contains(&it.pos));
        left -= residents.map(|it| content[it.kind].health).sum::<i32>();
        let (mut kinds, mut next) = (Vec::new(), Some(leader).filter(|_| left > 0));
        while let Some(kind) = next.filter(|_| kinds.len() < MOST_IN_A_ROOM) {
            let count = self.rng.range(content[kind].group.range()) as usize;
            for member in std::iter::repeat_n(kind, count).chain(content[kind].escort) {
                left -= content[member].health;
                kinds.push(member);
            }
            let joins = |kind: &Monster| {
                fits(kind) && kind.faction == content[leader].faction && kind.health <= 2 * left
            };
            next = stock::monster(content, id, joins, &mut self.rng);
        }
        let awareness = if asleep { Awareness::Asleep } else { Awareness::Wandering };
        for kind in kinds.into_iter().take(MOST_IN_A_ROOM) {
            let swims = content[kind].traits.has(Trait::Aquatic);
            let mut places = self.free_cells(room);
            places.retain(|&pos| !swims || content[self.blueprint.terrain[pos]].wet);
            if let Some(pos) = self.rng.pick(&places) {
                self.blueprint.monsters.push(Placement::new(kind, pos, awareness));
            }
        }
    }

    /// A guard walks between two rooms that are joined, and keeps away from the start.
    fn place_guard(&mut self, kind: Id<Monster>, start: usize) {
        let pairs = self
            .rooms
            .iter()
            .enumerate()
            .flat_map(|(one, room)| room.neighbours.iter().map(move |&other| [one, other]));
        let mut pairs: Vec<[usize; 2]> = pairs.filter(|pair| !pair.contains(&start)).collect();
        self.rng.shuffle(&mut pairs);
        // A guard who walked in on an enemy, or on a set piece, would settle it before the hero came.
        let faction_of = |kind: Id<Monster>| {
            self.content[kind].faction.unwrap_or(self.content.rules.wild_faction)
        };
        let trouble = |&room: &usize| {
            let room = &self.rooms[room];
            let is_enemy = |it: &Placement| {
                room.cells.contains(&it.pos)
                    && self.content.are_enemies(faction_of(kind), faction_of(it.kind))
            };
            usize::from(room.is_piece) * 2
                + usize::from(self.blueprint.monsters.iter().any(is_enemy))
        };
        let Some(pair) =
            pairs.into_iter().min_by_key(|pair| pair.iter().map(trouble).sum::<usize>())
        else {
            return;
        };
        let [Some(pos), Some(end)] = pair.map(|room| self.take_cell(room)) else { return };
        if distance(pos, end) > 1 {
            self.blueprint.monsters.push(Placement {
                route: Some([pos, end]),
                ..Placement::new(kind, pos, Awareness::Wandering)
            });
        }
    }
}
