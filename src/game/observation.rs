//! What the player knows. The interface and the bots see nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::aim::struck_cells;
use super::lantern::LanternLight;
use super::light::{glow_of_cell, glows_of_creature};
use super::rules::{lantern, shrine};
use super::state::State;
use super::{ApparentItem, Area, Ending, Figure, Lantern, LightLevel, Work};
use crate::content::{
    Content, Entry, Gift, Glow, Id, Item, Passage, Power, Region, Terrain, Trait,
};
use crate::world::{Direction, Grid, Pos, distance};

/// Everything that the player knows at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    /// What its ids stand for. A player can look any row up.
    pub content: Arc<Content>,
    /// The seed of the run.
    pub seed: u64,
    /// How many turns have passed.
    pub turn: u32,
    /// The floor, from 1.
    pub depth: i32,
    /// Its region.
    pub region: Id<Region>,
    /// False once the map has been revealed.
    pub scored: bool,
    /// The floor as the player remembers it.
    pub cells: Grid<KnownCell>,
    /// The player.
    pub player: Figure,
    /// The monsters in sight, nearest first.
    pub monsters: Vec<Figure>,
    /// The lantern as it shines.
    pub lantern: Lantern,
    /// Where it is, if it is not carried.
    pub lantern_at: Option<Pos>,
    /// The light by which monsters see the player this turn.
    pub exposure: LightLevel,
    /// Whether the lantern has been opened this turn, which shuttering it does not undo.
    pub glanced: bool,
    /// Whether the player is beside a hearth.
    pub by_hearth: bool,
    /// The oil that is left.
    pub oil: i32,
    /// The hundredths of a measure that the lantern burns in a turn.
    pub burn: i32,
    /// The gold that is held.
    pub gold: i32,
    /// How near the dark is to sending a hunter after one who has no oil, in percent.
    pub gloom: i32,
    /// Whether the Flame is held.
    pub flame: bool,
    /// The rows of the pack, each with its count. A row whose count is 0 is empty.
    pub pack: Vec<(ApparentItem, i32)>,
    /// The weapon, the armour and the lens.
    pub worn: [Option<Id<Item>>; 3],
    /// The gifts, in the order in which they came.
    pub gifts: Vec<Id<Gift>>,
    /// Whether this floor's shrine has given its free gift.
    pub gifted: bool,
    /// What the shrine underfoot offers.
    pub offer: Option<Offer>,
    /// How the run ended, once it has.
    pub ending: Option<Ending>,
}

/// What the player knows of one cell. Out of sight, only the terrain and the item are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownCell {
    /// What was there when it was last seen.
    pub terrain: Option<Id<Terrain>>,
    /// The top item that lay there.
    pub item: Option<ApparentItem>,
    /// Whether it held something new that the player had room for.
    pub wanted: bool,
    /// Whether it is seen now.
    pub in_sight: bool,
    /// How much light it has.
    pub light: LightLevel,
    /// How much it would have without the lantern.
    pub ambient: LightLevel,
    /// The colour of that light.
    pub glow: [u8; 3],
    /// Whether it burns.
    pub fire: bool,
    /// Whether it holds smoke.
    pub smoke: bool,
    /// Whether a blow or a blast is about to land on it.
    pub marked: bool,
}

impl KnownCell {
    /// Its terrain, if that is worth going to from across the floor.
    pub fn landmark(&self, content: &Content) -> Option<Id<Terrain>> {
        self.terrain.filter(|&terrain| content[terrain].landmark)
    }

    /// Whether standing there is known to do harm.
    pub fn is_harmful(&self, content: &Content) -> bool {
        self.fire || self.marked || self.terrain.is_some_and(|terrain| content[terrain].harmful())
    }
}

/// A shrine's choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// The gifts, of which one may be taken.
    pub gifts: Vec<Id<Gift>>,
    /// The gold that it costs.
    pub price: i32,
}

impl Observation {
    pub(super) fn of(state: &State) -> Self {
        let (content, hero, body) = (&state.content, &state.hero, state.body());
        let player = Figure::of(state, body);
        let shown = state.actors.monsters().filter(|monster| state.shows(monster));
        let mut monsters: Vec<Figure> = shown.map(|monster| Figure::of(state, monster)).collect();
        monsters.sort_unstable_by_key(|monster| {
            (distance(monster.pos, player.pos), monster.pos.to_array())
        });
        Self {
            content: Arc::clone(content),
            seed: state.seed,
            turn: state.turn,
            depth: state.floor.id.depth,
            region: state.floor.id.region,
            scored: state.scored,
            cells: state.floor.known.clone(),
            monsters,
            lantern: state.lantern(),
            oil: hero.oil(),
            lantern_at: hero.lantern_at,
            exposure: state.exposure(body),
            glanced: hero.glanced,
            by_hearth: state.is_by_hearth(body.pos),
            burn: hero.burn(&player.stats.bonus),
            gold: hero.gold,
            gloom: hero.gloom * 100 / content.rules.gloom_limit,
            flame: hero.flame,
            pack: hero.pack.iter().map(|stack| (hero.seen(stack.kind), stack.count)).collect(),
            worn: body.equipment.worn(),
            gifts: body.equipment.gifts().to_vec(),
            gifted: state.floor.given > 0,
            offer: shrine::offer(state),
            ending: state.ending,
            player,
        }
    }

    /// The rows of the pack that hold something: the row, the item and the count.
    pub fn held(&self) -> impl Iterator<Item = (usize, ApparentItem, i32)> + Clone {
        self.pack
            .iter()
            .enumerate()
            .filter(|(_, row)| row.1 > 0)
            .map(|(slot, &(item, count))| (slot, item, count))
    }

    /// What is in one row of the pack.
    pub fn item_in(&self, slot: usize) -> Option<ApparentItem> {
        self.pack.get(slot).filter(|row| row.1 > 0).map(|row| row.0)
    }

    /// The work that can be done on the next cell, and the oil that it takes.
    pub fn work_towards(&self, way: Direction) -> Option<(Work, i32)> {
        let pos = self.player.pos + way;
        let terrain = self
            .terrain(pos)
            .filter(|_| !way.cuts_corner(self.player.pos, |pos| self.is_solid(pos)))?;
        let work = Work::on(terrain, self.cells[pos].fire)?;
        let blocked = self.monster_at(pos).is_some()
            || self.cells[pos].item.is_some()
            || self.lantern_at == Some(pos);
        (work != Work::Shut || !blocked).then_some((work, work.oil(terrain)))
    }

    /// Whether the lantern lies where it can be taken back from.
    pub fn is_lantern_in_reach(&self) -> bool {
        self.lantern_at.is_some_and(|pos| {
            lantern::is_in_reach(&self.content, self.player.pos, pos, &self.cells)
        })
    }

    /// The enemies in sight, nearest first.
    pub fn enemies(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.monsters.iter().filter(|monster| monster.hostile)
    }

    /// The terrain that a cell is known to have.
    #[inline]
    pub fn terrain(&self, pos: Pos) -> Option<&Entry<Terrain>> {
        Some(&self.content[self.cells.get(pos)?.terrain?])
    }

    /// Whether standing on a cell is known to do harm.
    pub fn is_harmful(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.is_harmful(&self.content))
    }

    /// The light that a cell is known to give.
    pub fn glow_at(&self, pos: Pos) -> Option<Glow> {
        glow_of_cell(self.terrain(pos)?, self.cells[pos].fire)
    }

    /// The lights that a figure carries, besides the lantern.
    pub fn glows_of(&self, figure: &Figure) -> impl Iterator<Item = Glow> {
        glows_of_creature(&self.content[figure.kind], self.lantern, |status| figure.is(status))
    }

    /// How far the lantern reaches. It is `None` while it is shuttered.
    pub fn lantern_glow(&self) -> Option<Glow> {
        let color = self.content.rules.lantern.color;
        Some(Glow { radius: self.lantern_light().reach(&self.content)?, color, bright: true })
    }

    pub(super) fn lantern_light(&self) -> LanternLight {
        LanternLight {
            pos: self.lantern_at.unwrap_or(self.player.pos),
            setting: self.lantern,
            carried: self.lantern_at.is_none(),
            has_flame: self.flame,
            lens: self.player.stats.bonus.radius,
        }
    }

    /// What is known of the player's own cell.
    pub fn here(&self) -> &KnownCell {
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
        Some(self.terrain(pos)?.passage)
    }

    /// The monster that the player expects a step this way to strike.
    pub fn foe_towards(&self, way: Direction) -> Option<&Figure> {
        let (solid, opaque) = (|pos| self.is_solid(pos), |pos| self.stops_light(pos));
        let mut cells =
            struck_cells(self.player.pos, way, self.player.has(Trait::Reach), solid, opaque);
        cells.find_map(|pos| self.monster_at(pos)).filter(|monster| monster.hostile)
    }

    /// The items in sight, nearest first.
    pub fn items_in_sight(&self) -> Vec<(Pos, ApparentItem)> {
        let places = self.cells.find(|cell| cell.in_sight && cell.item.is_some());
        let mut items: Vec<(Pos, ApparentItem)> =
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
        !self.cells.contains(pos) || self.terrain(pos).is_some_and(|terrain| terrain.opaque)
    }

    /// Whether a cell is known to stop light and sight.
    pub(super) fn stops_light(&self, pos: Pos) -> bool {
        self.stops_missiles(pos) || self.cells[pos].smoke
    }

    /// Gold, and more for each floor and for the Flame brought out.
    pub fn score(&self) -> i32 {
        let flame =
            if self.ending == Some(Ending::Won) { self.content.rules.flame_score } else { 0 };
        self.gold + self.content.rules.floor_score * self.depth + flame
    }
}
