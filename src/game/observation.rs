//! What the player knows. The interface and the bots see nothing else.

use super::ai::pace;
use super::aim::struck_cells;
use super::content::{
    Bonus, Gift, Item, Kind, Monster, Passage, Power, RULES, Region, Status, Terrain, Trait,
};
use super::{Area, Awareness, Ending, Game, Lantern, Light, Odds, PLAYER, Seen};
use crate::world::{Direction, Grid, Pos, distance};

/// Everything that the player knows at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The seed of the run.
    pub seed: u64,
    /// How many turns have passed.
    pub turn: u32,
    /// The floor, from 1.
    pub depth: i32,
    /// Its region.
    pub region: Kind<Region>,
    /// False once the map has been revealed.
    pub scored: bool,
    /// The floor as the player remembers it.
    pub cells: Grid<Known>,
    /// The player.
    pub player: Figure,
    /// The monsters in sight, nearest first.
    pub monsters: Vec<Figure>,
    /// The lantern as it shines.
    pub lantern: Lantern,
    /// The oil that is left.
    pub oil: i32,
    /// The hundredths of a measure that the lantern burns in a turn.
    pub burn: i32,
    /// The gold that is held.
    pub gold: i32,
    /// How near the dark is to sending a hunter, in percent.
    pub gloom: i32,
    /// Whether the Flame is held.
    pub flame: bool,
    /// What is in the pack, and how many of each.
    pub pack: Vec<(Seen, i32)>,
    /// The weapon, the armour and the lens.
    pub worn: [Option<Kind<Item>>; 3],
    /// The gifts, in the order in which they came.
    pub gifts: Vec<Kind<Gift>>,
    /// What gear and gifts add up to.
    pub bonus: Bonus,
    /// Whether this floor's shrine has given its free gift.
    pub gifted: bool,
    /// What the shrine underfoot offers.
    pub offer: Option<Offer>,
    /// How the run ended, once it has.
    pub ending: Option<Ending>,
}

/// What the player knows of one cell. Out of sight, only the terrain and the item are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// What was there when it was last seen.
    pub terrain: Option<Kind<Terrain>>,
    /// The top item that lay there.
    pub item: Option<Seen>,
    /// Whether it held something new that the player had room for.
    pub wanted: bool,
    /// Whether it is seen now.
    pub in_sight: bool,
    /// How much light it has.
    pub light: Light,
    /// The colour of that light.
    pub glow: [u8; 3],
    /// Whether it burns.
    pub fire: bool,
    /// Whether it holds smoke.
    pub smoke: bool,
    /// Whether a blow or a blast is about to land on it.
    pub marked: bool,
}

impl Known {
    /// Its terrain, if that is worth going to from across the floor.
    pub fn landmark(&self) -> Option<Kind<Terrain>> {
        self.terrain.filter(|terrain| terrain.landmark)
    }

    /// Whether standing there is known to do harm.
    pub fn harmful(&self) -> bool {
        self.fire || self.marked || self.terrain.is_some_and(|terrain| terrain.harmful())
    }
}

/// A creature in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Tells it from the others, from one observation to the next. The player's is 0.
    pub id: u32,
    /// What it is.
    pub kind: Kind<Monster>,
    /// Where it is.
    pub pos: Pos,
    /// The health that it has left.
    pub health: i32,
    /// The most that it can have.
    pub full_health: i32,
    /// Which way it last moved or struck.
    pub faces_left: bool,
    /// What it knows of the player.
    pub awareness: Awareness,
    /// Each with the turns that are left of it.
    pub statuses: Vec<(Status, u8)>,
    /// The player's odds of striking it now.
    pub struck: Odds,
    /// Whether that blow would take it by surprise.
    pub unaware: bool,
    /// Its odds of striking the player now.
    pub strikes: Odds,
}

impl Figure {
    /// The fewest turns in which its blows could kill `player`, once it is in reach.
    pub fn turns_to_kill(&self, player: &Figure) -> Option<i32> {
        let pace = pace(self.kind, self.is(Status::Hasted), player.is(Status::Hasted));
        // A monster whose pace is not a whole number of actions may have most of one in hand.
        let banked = if pace % 100 == 0 { 0 } else { 99 };
        Some((self.strikes.fewest_blows(player.health)? * 100 - banked + pace - 1) / pace.max(1))
    }

    /// Whether it has a third of its health or less.
    pub fn is_badly_hurt(&self) -> bool {
        self.health <= self.full_health / 3
    }

    /// Whether it has a status.
    pub fn is(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.0 == status)
    }
}

/// A shrine's choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The gifts, of which one may be taken.
    pub gifts: Vec<Kind<Gift>>,
    /// The gold that it costs.
    pub price: i32,
}

impl Observation {
    /// What is known of the player's own cell.
    pub fn here(&self) -> &Known {
        &self.cells[self.player.pos]
    }

    /// The monster that is seen on a cell.
    pub fn monster_at(&self, pos: Pos) -> Option<&Figure> {
        self.monsters.iter().find(|monster| monster.pos == pos)
    }

    /// Whether a cell is known to be one that can be stood on.
    pub fn is_ground(&self, pos: Pos) -> bool {
        self.passage(pos) == Some(Passage::Open)
    }

    /// Whether a cell's corner cannot be cut, as far as is known.
    pub fn is_solid(&self, pos: Pos) -> bool {
        self.passage(pos).is_none_or(|passage| passage == Passage::Solid)
    }

    pub(super) fn passage(&self, pos: Pos) -> Option<Passage> {
        Some(self.cells.get(pos)?.terrain?.passage)
    }

    /// The monster that the player expects a step this way to strike.
    pub fn foe_towards(&self, way: Direction) -> Option<&Figure> {
        let opaque =
            |pos| self.cells[pos].smoke || self.cells[pos].terrain.is_some_and(|it| it.opaque);
        let reach = self.bonus.traits.has(Trait::Reach);
        struck_cells(self.player.pos, way, reach, |pos| self.is_solid(pos), opaque)
            .find_map(|pos| self.monster_at(pos))
    }

    /// The items in sight, nearest first.
    pub fn items_in_sight(&self) -> Vec<(Pos, Seen)> {
        let places = self.cells.find(|cell| cell.in_sight && cell.item.is_some());
        let mut items: Vec<(Pos, Seen)> =
            places.filter_map(|pos| Some((pos, self.cells[pos].item?))).collect();
        items.sort_unstable_by_key(|&(pos, _)| (distance(pos, self.player.pos), pos.y, pos.x));
        items
    }

    /// Where the player expects a power to go. Cells that have never been seen are taken to be open.
    pub fn area(&self, power: &Power, target: Pos) -> Area {
        let occupied = |pos| self.monster_at(pos).is_some();
        Area::of(power, self.player.pos, target, |pos| self.stops_missiles(pos), occupied)
    }

    /// Whether a cell is known to stop missiles and blasts.
    pub(super) fn stops_missiles(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_none_or(|cell| cell.terrain.is_some_and(|terrain| terrain.opaque))
    }

    /// Gold, and more for each floor and for the Flame brought out.
    pub fn score(&self) -> i32 {
        let flame = if self.ending == Some(Ending::Won) { RULES.flame_score } else { 0 };
        self.gold + RULES.floor_score * self.depth + flame
    }
}

impl Game {
    /// What the player knows now.
    pub fn observe(&self) -> Observation {
        let (kit, player) = (&self.kit, self.figure(PLAYER));
        let mut monsters: Vec<Figure> = self
            .monsters()
            .into_iter()
            .filter(|&index| self.shows(index))
            .map(|index| self.figure(index))
            .collect();
        monsters.sort_unstable_by_key(|monster| {
            (distance(monster.pos, player.pos), monster.pos.to_array())
        });
        Observation {
            seed: self.seed,
            turn: self.turn,
            depth: self.floor.depth,
            region: self.floor.region,
            scored: self.scored,
            cells: self.floor.known.clone(),
            player,
            monsters,
            lantern: self.lantern(),
            oil: kit.oil(),
            burn: kit.burn(self.lantern()),
            gold: kit.gold,
            gloom: kit.gloom * 100 / RULES.gloom_limit,
            flame: kit.flame,
            pack: kit.pack.iter().map(|stack| (kit.seen(stack.kind), stack.count)).collect(),
            worn: kit.worn,
            gifts: kit.gifts.clone(),
            bonus: kit.bonus(),
            gifted: self.floor.given > 0,
            offer: self.offer(),
            ending: self.ending,
        }
    }

    pub(super) fn figure(&self, index: usize) -> Figure {
        let actor = &self.actors[index];
        Figure {
            id: actor.id,
            kind: actor.kind,
            pos: actor.pos,
            health: actor.health,
            full_health: self.full_health(index),
            faces_left: actor.faces_left,
            awareness: actor.awareness,
            statuses: actor.statuses.clone(),
            struck: self.odds(PLAYER, index),
            unaware: actor.unaware(),
            strikes: self.odds(index, PLAYER),
        }
    }
}
